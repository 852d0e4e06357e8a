"""What the administrator's report says, as chapters of blocks for its template."""

from dataclasses import asdict
from typing import Any

from engine.core.language import later, tr
from engine.core.text import listing
from engine.reports import blocks, charts, narrative, pack_tables, pack_words, tables
from engine.reports.audit_chapter import audit_chapter, with_source
from engine.reports.audit_words import fairness_summary
from engine.reports.baseline_words import comparison
from engine.reports.blocks import Block
from engine.reports.groups import telling_gaps
from engine.reports.method_words import method_lines
from engine.reports.outline import failure_figure, list_figures, outline, roster_figures, selection_chapter
from engine.reports.phrases import (
    UNDEFINED,
    capacity_words,
    has_track_record,
    listed_count,
)
from engine.reports.staff_changes import changes_chapter
from engine.results.district import district_of
from engine.results.results import Results

_VENTILE_TERMS = later(
    "Lift is the ventile’s failure rate divided by everyone’s. Cumulative figures take the ventile together with those "
    "above it. Captured response is the share of all failures found by then. The last column is the threshold for "
    "entering the ventile."
)


def report_content(results: Results) -> dict[str, Any]:
    check = results.forecast.check
    subtitle = [tr("Checked on {years}", years=listing(check.years, 4))] if check else []
    subtitle += [tr("Capacity: {capacity}", capacity=capacity_words(results.capacity))]
    subtitle += [line.rstrip(".") for line in method_lines(results.forecast) if results.forecast.plan.adopted]
    chapters = {
        tr("Against a plain rule"): [blocks.section(plain)] if (plain := comparison(results)).lead else [],
        tr(pack_words.TITLE): pack_tables.chapter(district_of(results.forecast)),
        tr("Ventiles"): _ventiles(results),
        tr("Predicted against actual"): _calibration(results),
        tr("Fairness audit"): audit_chapter(results),
        tr("Who is on this year’s list"): _selection(results),
        tr("Changes made by staff"): changes_chapter(results),
        tr("Data used"): _data(results),
        tr("Findings"): _findings(results),
        tr("Limits"): [blocks.section(narrative.limits(results))],
    }
    record = results.track_record
    overall = failure_figure(record) if record else (UNDEFINED, tr("no track record yet"))
    return outline(
        results,
        tr("Administrator’s report"),
        title=tr("Early support report"),
        caution=tr("Confidential. Small groups in this report may identify students."),
        subtitle=subtitle,
        figures=[*roster_figures(results), *list_figures(record), overall],
        summaries=_summaries(results),
        chapters=chapters,
    )


def _summaries(results: Results) -> list[Block]:
    """A gap goes near the top, so that long names above it cannot push it off the first page."""
    listed, fairness = asdict(narrative.list_summary(results)), asdict(fairness_summary(results))
    quality = asdict(narrative.quality(results)) | {"found": _found(results)}
    return [listed, fairness, quality] if len(telling_gaps(results.fairness)) else [listed, quality, fairness]


def _found(results: Results) -> tuple[int, int] | None:
    """Past failures who were listed, and who were missed."""
    record = results.track_record
    return (int(record.found), int(record.missed)) if record and record.listed and record.failures else None


def _ventiles(results: Results) -> list[Block]:
    if results.ventiles is None:
        return []
    shaded = tr("Shaded ventiles were wholly or partly on the list.") + " " if has_track_record(results) else ""
    return [
        blocks.text(narrative.ventile_caption(results)),
        blocks.charts(
            (tr("Lift"), charts.lift_chart(results)), (tr("Captured response"), charts.captured_chart(results))
        ),
        blocks.table(tables.ventile_sheet(results), shaded + tr(_VENTILE_TERMS)),
    ]


def _calibration(results: Results) -> list[Block]:
    if results.ventiles is None or results.forecast.rule is not None:
        return []
    return [
        blocks.text(narrative.calibration_words(results)),
        blocks.charts(("", charts.calibration_chart(results, wide=True))),
    ]


def _selection(results: Results) -> list[Block]:
    if results.selection is None:
        return []
    if not listed_count(results):
        return [blocks.text(tr("Nobody is listed."))]
    chapter = selection_chapter(results, lambda note: with_source(note, "listed_by_group.csv"))
    return chapter or [blocks.text(tr("The files have no columns that divide the students into groups."))]


def _data(results: Results) -> list[Block]:
    return [
        blocks.section(narrative.data_used(results)),
        blocks.table(tables.years_sheet(results)),
        blocks.table(tables.ledger_sheet(results)),
    ]


def _findings(results: Results) -> list[Block]:
    findings = sorted(results.findings, key=lambda finding: finding.severity != "warning")
    if not findings:
        return [blocks.text(tr("The checks on the files and the forecast raised nothing."))]
    return [{"kind": "findings", "items": [(finding.severity, str(finding)) for finding in findings]}]
