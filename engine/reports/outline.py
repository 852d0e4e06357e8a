"""What the documents that use the report's template have in common."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from engine.core.language import number, tr
from engine.evaluation.metrics import TrackRecord
from engine.reports import blocks, narrative, tables
from engine.reports.blocks import Block
from engine.reports.groups import attribute_title, attributes, cut_short, rows_of
from engine.reports.phrases import Section, failed_means, head_count, listed_count, percent, roster_year, stamps
from engine.results.results import Results

# A value, and what it is.
Figure = tuple[str, str]
MOST_ROWS = 36


def outline(
    results: Results,
    name: str,
    *,
    caution: str,
    summaries: Iterable[Section | Block],
    chapters: dict[str, list[Block]],
    title: str = "",
    subtitle: Iterable[str] = (),
    figures: Iterable[Figure] = (),
) -> dict[str, Any]:
    """`name` heads every page, and is the title unless another is given."""
    year = tr("Evaluation only") if results.roster is None else tr("Roster: {year}", year=roster_year(results))
    parts = (asdict(part) if isinstance(part, Section) else part for part in summaries)
    return {
        "name": name,
        "title": title or name,
        "subtitle": "  ·  ".join([year, *subtitle]),
        "stamps": stamps(results),
        "footnote": failed_means(results.forecast.plan),
        "caution": caution,
        "figures": list(figures),
        "summaries": [part for part in parts if part["lead"]],
        "chapters": blocks.chapters(chapters),
    }


def roster_figures(results: Results) -> list[Figure]:
    if results.roster is None:
        return []
    among = tr("listed, of {students:,} on the roster", students=head_count(results.roster))
    return [(number(listed_count(results)), among)]


def list_figures(record: TrackRecord | None) -> list[Figure]:
    if not (record and record.listed and record.failures):
        return []
    return [
        (percent(record.captured), tr("of past failures were on such a list")),
        (percent(record.precision), tr("of those on that list failed")),
    ]


def failure_figure(record: TrackRecord) -> Figure:
    return percent(record.failure_rate), tr("failed overall in the check")


def selection_chapter(results: Results, note: Callable[[str], str] = str) -> list[Block]:
    """Who is on this year's list, by group. `note` adds to what is said under a table that is cut short."""
    if results.selection is None or not listed_count(results):
        return []
    parts = [
        blocks.table(
            tables.selection_sheet(results, attribute, MOST_ROWS),
            note(cut_short(rows, MOST_ROWS)),
            attribute_title(results, attribute),
        )
        for attribute in attributes(results)
        if len(rows := rows_of(results.selection, attribute))
    ]
    return [blocks.text(narrative.selection_caption()), blocks.side_by_side(parts)] if parts else []
