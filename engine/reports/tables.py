"""Tables as display text, the same on screen and on paper."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from engine.core.language import later, number, tr
from engine.core.text import table_name
from engine.core.words import SET_ASIDE
from engine.reports.groups import foremost, group_names, rows_of
from engine.reports.phrases import UNDEFINED, has_track_record, listed_count, percent, points, times, unit
from engine.results.results import Results

_GAPS = {
    ("miss_gap", "higher"): later("missed more often"),
    ("miss_gap", "lower"): later("missed less often"),
    ("false_alarm_gap", "higher"): later("more false alarms"),
    ("false_alarm_gap", "lower"): later("fewer false alarms"),
}
_VERDICTS = {
    "too-few": later("Too few to tell"),
    "no-demographics": later("No demographics supplied"),
    "no-gap": later("No gap above {bound:.0f} points"),
}
exact = partial(percent, decimals=1)


@dataclass(frozen=True)
class Sheet:
    headers: tuple[str, ...]
    rows: list[tuple[str, ...]]
    numeric: tuple[bool, ...]
    highlighted: list[bool]


def sheet_of(
    columns: Mapping[str, Iterable[str]], highlighted: Iterable[bool] | None = None, words: Collection[str] = ()
) -> Sheet:
    """`words` are the headers of the columns that hold no numbers."""
    words = words or (tr("Group"), tr("Verdict"), tr("File"), tr("Why set aside"), tr("Year"))
    rows = list(zip(*columns.values(), strict=True))
    marks = [False] * len(rows) if highlighted is None else [bool(mark) for mark in highlighted]
    return Sheet(tuple(columns), rows, tuple(header not in words for header in columns), marks)


def count_text(count: float) -> str:
    return UNDEFINED if pd.isna(count) else number(count, ",.0f")


def decimals(places: int) -> Callable[[float], str]:
    return lambda value: UNDEFINED if pd.isna(value) else number(value, f".{places}f")


def counted_heading(results: Results) -> str:
    return tr("Students" if unit(results) == "student" else "Enrolments")


def ventile_sheet(results: Results) -> Sheet:
    """Highlights the ventiles of which the past list named anybody."""
    table, past = results.ventiles, results.validation
    if table is None or past is None:
        return sheet_of({tr("Ventile"): [], counted_heading(results): [], tr("Failed"): []})
    by_rule = results.forecast.rule is not None
    score = decimals(2) if by_rule else exact
    columns: dict[str, Iterable[str]] = {
        tr("Ventile"): map(count_text, table["ventile"]),
        counted_heading(results): map(count_text, table["students"]),
        tr("Failed"): map(count_text, table["failures"]),
        tr("Failure rate"): map(exact, table["failure_rate"]),
        tr("Cumulative failure rate"): map(exact, table["cumulative_failure_rate"]),
        tr("Lift"): map(times, table["lift"]),
        tr("Cumulative lift"): map(times, table["cumulative_lift"]),
        tr("Captured response"): map(exact, table["captured_response"]),
        tr("Lowest score" if by_rule else "Lowest risk"): map(score, table["threshold"]),
    }
    return sheet_of(columns, table["ventile"].isin(past["ventile"][past["listed"]].unique()))


def fairness_sheet(results: Results, attribute: str, most: int | None = None) -> Sheet:
    return groups_sheet(results, foremost(rows_of(results.fairness, attribute), most))


def groups_sheet(results: Results, rows: pd.DataFrame) -> Sheet:
    """Some rows of the audit."""
    columns: dict[str, Iterable[str]] = {
        tr("Group"): group_names(rows),
        counted_heading(results): map(count_text, rows["students"]),
    }
    if results.validation is not None:
        columns[tr("Failed")] = map(count_text, rows["failures"])
    if _anyone_listed(results):
        columns[tr("Listed")] = map(percent, rows["selection_rate"])
    if has_track_record(results):
        columns[tr("Missed (range)")] = with_range(rows, "miss_rate")
        columns[tr("False alarms (range)")] = with_range(rows, "false_alarm_rate")
        columns[tr("Gap that would show")] = map(_detectable, rows.itertuples())
        columns[tr("Verdict")] = map(verdict_text, rows.itertuples())
    else:
        columns[tr("Verdict")] = [tr("Not checked")] * len(rows)
    return sheet_of(columns, (rows["miss_gap"] == "higher") | (rows["false_alarm_gap"] == "higher"))


def _anyone_listed(results: Results) -> bool:
    """Whether the audited students, past ones or else the roster, include anybody listed."""
    return has_track_record(results) if results.validation is not None else listed_count(results) > 0


def with_range(rows: pd.DataFrame, rate: str) -> list[str]:
    return [
        UNDEFINED if pd.isna(value) else f"{percent(value)} ({low * 100:.0f}–{high * 100:.0f})"
        for value, low, high in zip(rows[rate], rows[f"{rate}_low"], rows[f"{rate}_high"], strict=True)
    ]


def _detectable(row: Any) -> str:
    return (
        UNDEFINED if not row.verdict else tr("gap::none") if pd.isna(row.detectable_gap) else points(row.detectable_gap)
    )


def verdict_text(row: Any) -> str:
    if row.verdict_code == "gap":
        gaps = [tr(words) for (column, way), words in _GAPS.items() if getattr(row, column) == way]
        return tr("Gap: {gaps}", gaps=", ".join(gaps))
    return tr(_VERDICTS[row.verdict_code], bound=row.gap_bound * 100) if row.verdict_code else UNDEFINED


def selection_sheet(results: Results, attribute: str, most: int | None = None) -> Sheet:
    if results.selection is None:
        return sheet_of({tr("Group"): [], counted_heading(results): [], tr("Listed"): []})
    return listed_sheet(results, foremost(rows_of(results.selection, attribute), most))


def listed_sheet(results: Results, rows: pd.DataFrame) -> Sheet:
    columns: dict[str, Iterable[str]] = {
        tr("Group"): group_names(rows),
        counted_heading(results): map(count_text, rows["students"]),
        tr("Listed"): map(count_text, rows["listed"]),
    }
    if listed_count(results):
        columns[tr("Share listed")] = map(percent, rows["selection_rate"])
    return sheet_of(columns)


def ledger_sheet(results: Results) -> Sheet:
    accounts = results.forecast.ledger
    reasons = [
        ". ".join(
            tr(SET_ASIDE[why]) + (f" ({number(len(lines))})" if len(account.set_aside) > 1 else "")
            for why, lines in account.set_aside.items()
        )
        for account in accounts
    ]
    return sheet_of(
        {
            tr("File"): [table_name(account.file) for account in accounts],
            tr("Rows read"): [count_text(account.read) for account in accounts],
            tr("Used"): [count_text(account.used) for account in accounts],
            tr("Set aside"): [count_text(account.read - account.used) for account in accounts],
            tr("Why set aside"): reasons,
        }
    )


def years_sheet(results: Results) -> Sheet:
    years = results.forecast.years
    return sheet_of(
        {
            tr("Year"): [tr("{year} (roster)", year=year.label) if year.is_roster else year.label for year in years],
            counted_heading(results): [count_text(year.students) for year in years],
            tr("With an earlier record"): [count_text(year.linked) for year in years],
            tr("Failed"): [UNDEFINED if year.is_roster else count_text(year.failed) for year in years],
            tr("Passed"): [UNDEFINED if year.is_roster else count_text(year.passed) for year in years],
            tr("Failure rate"): [
                exact(year.failed / known) if (known := year.failed + year.passed) and not year.is_roster else UNDEFINED
                for year in years
            ],
        }
    )
