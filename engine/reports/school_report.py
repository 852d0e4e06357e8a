"""A report for one school's head. Every figure in it is of that school's students alone."""

from typing import Any

from engine.core.language import later, tr
from engine.plan.roles import SCHOOL
from engine.reports import blocks, narrative, tables
from engine.reports.audit_words import attribute_summary, audit_caption, fairness_summary
from engine.reports.blocks import Block
from engine.reports.groups import attributes, cut_short, rows_of
from engine.reports.outline import MOST_ROWS, list_figures, outline, roster_figures, selection_chapter
from engine.reports.phrases import (
    Section,
    has_track_record,
    head_count,
    listed_count,
    population,
    printable,
    shortened,
    stamps,
    titled,
)
from engine.reports.staff_changes import changes_chapter, changes_summary
from engine.results.one_school import school_alone
from engine.results.results import Results

_FEW_FAILURES = 20
_SHARED_OUT = {
    True: later("Each school has its own places on the list."),
    False: later("The places are shared among all the schools, so this school’s number depends on the others."),
}


def school_report_content(district: Results, school: str) -> dict[str, Any]:
    results = school_alone(district, school)
    no_signal = district.forecast.no_signal
    summaries = [_this_year(results, no_signal), *([] if no_signal else [_record(results), fairness_summary(results)])]
    chapters = {
        tr("Who is on this year’s list"): selection_chapter(results),
        changes_summary(results).title: changes_chapter(results),
        tr("Fairness audit"): _audit(results),
        tr("Ventiles"): [] if no_signal else _ventiles(results),
        tr("Limits"): [blocks.section(narrative.limits(results))],
    }
    content = outline(
        results,
        tr("Report for one school"),
        title=shortened(printable(titled(SCHOOL, school)), 90),
        caution=tr("Confidential. Small groups in this report may identify students."),
        figures=[*roster_figures(results), *list_figures(results.track_record)],
        summaries=summaries,
        chapters=chapters,
    )
    return content | {"stamps": stamps(district)}


def _this_year(results: Results, no_signal: bool) -> Section:
    title, forecast = tr("This year’s list"), results.forecast
    details = [changes_summary(results).lead, tr("This report covers this school alone, and names no student.")]
    if no_signal:
        lead = tr("The forecast did no better than chance when it was tested, so the ranking lists nobody.")
    elif results.roster is None:
        lead = tr("No roster was supplied, so there is no list.")
    else:
        lead = tr(
            "Students listed for extra support: {listed:,} of {students:,}.",
            listed=listed_count(results),
            students=head_count(results.roster),
        )
        rule = narrative.rule_words(results) if forecast.rule is not None else ""
        details[:0] = [rule, tr(_SHARED_OUT[results.capacity.by == SCHOOL])]
    return Section(title, lead, tuple(filter(None, details)), "bad" if no_signal else "neutral")


def _record(results: Results) -> Section:
    title, record, check = tr("How good is the list?"), results.track_record, results.forecast.check
    if record is None or check is None:
        return Section(title, tr("It has not been checked against past results at this school."), (), "caution")
    lead = tr(
        "Tried on {students}, a list like this found {found:,} of {failures:,} failures, and missed {missed:,}.",
        students=population(results),
        found=record.found,
        failures=record.failures,
        missed=record.missed,
    )
    details = [tr("Listed in that check: {listed:,}.", listed=record.listed)]
    if record.failures < _FEW_FAILURES:
        details.append(tr("With so few failures, chance has a large part in these figures."))
    if check.no_signal:
        details.append(tr("The rule did no better than chance."))
    return Section(title, lead, tuple(details), "bad" if check.no_signal else "neutral")


def _audit(results: Results) -> list[Block]:
    if not has_track_record(results):
        return []
    chapter = [blocks.text(audit_caption(results))]
    for name in attributes(results):
        summary, rows = attribute_summary(results, name), rows_of(results.fairness, name)
        table = blocks.table(tables.fairness_sheet(results, name, MOST_ROWS), cut_short(rows, MOST_ROWS))
        opening = blocks.text(summary.title, "heading"), blocks.section(summary)
        chapter.append(blocks.together(*opening, *([table] if len(rows) > 1 else [])))
    return chapter


def _ventiles(results: Results) -> list[Block]:
    if results.ventiles is None:
        return []
    caption = [tr("Checked on {students}.", students=population(results))]
    if results.capacity.by != SCHOOL:
        caption.append(tr("The ventiles were cut across all the schools, so this school’s are not equal in size."))
    return [blocks.text(" ".join(caption)), blocks.table(tables.ventile_sheet(results))]
