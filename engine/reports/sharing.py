"""The report for sharing outside the school, as chapters of blocks for the report's template."""

from typing import Any

import pandas as pd

from engine.core.language import tr
from engine.reports import blocks, charts, narrative, sharing_words, tables
from engine.reports.audit_words import audit_terms
from engine.reports.blocks import Block
from engine.reports.groups import attribute_title, attributes, rows_of
from engine.reports.outline import failure_figure, list_figures, outline
from engine.reports.phrases import Section, times
from engine.reports.tables import Sheet, count_text, counted_heading, exact, sheet_of
from engine.results.results import Results
from engine.results.sharing import Shared


def summaries(results: Results, shared: Shared) -> list[Section]:
    parts = (sharing_words.this_year, sharing_words.fairness, sharing_words.track_record)
    return [part(results, shared) for part in parts]


def closing(results: Results, shared: Shared) -> list[Section]:
    return [sharing_words.what_is_hidden(shared), sharing_words.method(results), narrative.limits(results)]


def sharing_content(results: Results, shared: Shared) -> dict[str, Any]:
    chapters = {
        tr("Ventiles"): _ventiles(results, shared),
        tr("Fairness audit"): _audit(results, shared),
        tr("Who is on this year’s list"): _selection(results, shared),
    }
    chapters |= {part.title: [blocks.section(part)] for part in closing(results, shared)}
    record = shared.record
    return outline(
        results,
        tr("Report for sharing"),
        title=tr("Early support report"),
        caution=sharing_words.hiding_line(shared),
        subtitle=[sharing_words.hiding_line(shared)],
        figures=[*list_figures(record), failure_figure(record)] if record and record.listed else [],
        summaries=summaries(results, shared),
        chapters=chapters,
    )


def _bands_sheet(results: Results, bands: pd.DataFrame) -> Sheet:
    ends = zip(bands["first_ventile"], bands["last_ventile"], strict=True)
    columns = {
        tr("Ventiles"): [f"{first}" if first == last else f"{first}–{last}" for first, last in ends],
        counted_heading(results): map(count_text, bands["students"]),
        tr("Failed"): map(count_text, bands["failures"]),
        tr("Failure rate"): map(exact, bands["failure_rate"]),
        tr("Lift"): map(times, bands["lift"]),
        tr("Captured response"): map(exact, bands["captured_response"]),
    }
    return sheet_of(columns)


def _ventiles(results: Results, shared: Shared) -> list[Block]:
    if shared.ventiles.empty:
        return []
    caption = tr(
        "Each year’s students were ranked and cut into 20 equal groups called ventiles, the highest risk first. "
        "Neighbouring ventiles are merged where a count would be small."
    )
    return [
        blocks.text(f"{sharing_words.past_students(results, shared)} {caption}"),
        blocks.charts(("", charts.bands_chart(shared.ventiles))),
        blocks.table(_bands_sheet(results, shared.ventiles)),
    ]


def _audit(results: Results, shared: Shared) -> list[Block]:
    if results.audited is None or not results.audited["listed"].any():
        return []
    chapter = [blocks.text(f"{sharing_words.past_students(results, shared)} {audit_terms()}")]
    for name in shared.groups["attribute"].unique():
        rows = rows_of(shared.groups, name)
        heading = blocks.text(attribute_title(results, name), "heading")
        chart, table = (
            blocks.charts(("", charts.error_rates_chart(rows))),
            blocks.table(tables.groups_sheet(results, rows)),
        )
        fits = len(rows) <= charts.MOST_GROUPS
        chapter += [blocks.together(heading, chart, table)] if fits else [blocks.together(heading, chart), table]
    return chapter + _left_out(results, results.fairness, shared.groups)


def _selection(results: Results, shared: Shared) -> list[Block]:
    if results.selection is None or shared.roster is None:
        return []
    parts = [
        blocks.table(tables.listed_sheet(results, rows_of(shared.selection, name)), "", attribute_title(results, name))
        for name in shared.selection["attribute"].unique()
    ]
    shown = [blocks.text(narrative.selection_caption()), blocks.side_by_side(parts)] if parts else []
    return shown + _left_out(results, results.selection, shared.selection)


def _left_out(results: Results, whole: pd.DataFrame, shown: pd.DataFrame) -> list[Block]:
    missing = set(whole["attribute"][whole["attribute"].duplicated()]) - set(shown["attribute"])
    names = [attribute_title(results, own) for own in attributes(results) if own in missing]
    words = tr("Left out, to hide small counts or to name no class: {columns}.", columns=", ".join(names))
    return [blocks.together(blocks.text(words, "note"))] if names else []
