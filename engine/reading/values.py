"""Text to numbers, dates and categories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.core.arrays import Flags, Floats, take
from engine.core.findings import Finding
from engine.core.text import fold
from engine.plan.model import CATEGORY, DATE, NUMBER
from engine.reading import missing
from engine.reading.cells import codes, counts, number_text, recode, stack, unify
from engine.reading.dates import are_dates, days, names_a_date
from engine.reading.numbers import are_numbers, numbers
from engine.reading.table import Table
from engine.reading.vocabulary import means, mentions

_LABELS = ("id", "student", "school", "class", "teacher")


@dataclass(frozen=True)
class Typed:
    """One column through several files: floats (dates as days since 1970), or a categorical."""

    values: pd.Series
    kind: str
    percent: bool = False
    strays: int = 0
    stray_example: str = ""

    def stray_findings(self, column: str) -> list[Finding]:
        values = {"cells": self.strays, "example": self.stray_example}
        return [Finding("stray-cells", column, values)] if self.strays else []


def typed(tables: Sequence[Table], column: str, kind: str | None = None) -> Typed:
    texts = [table.column(column) for table in tables]
    found = kind or guess_kind(stack(texts))
    if found == CATEGORY:
        whole = stack(texts)
        # Where the kind is given, a dash may be one of the outcome's values.
        blank = missing.are_codes(whole.cat.categories) & (kind is None)
        known = recode(whole, whole.cat.categories.where(~blank, "")) if blank.any() else whole
        return Typed(unify(known), found, False, *_strays([whole], [blank]))
    parsed = [days(table, column) for table in tables] if found == DATE else _numbers(tables, column)
    values = stack([pd.Series(take(own, codes(text)), copy=False) for own, text in zip(parsed, texts, strict=True)])
    percent = any(text.cat.categories.str.endswith("%").any() for text in texts)
    return Typed(values, found, percent, *_strays(texts, list(map(np.isnan, parsed))))


def guess_kind(column: pd.Series) -> str:
    """The column's name decides whether 201105 is a date, and whether A, B and C are marks."""
    texts, name = column.cat.categories, str(column.name or "")
    numeric = are_numbers(column, letters=mentions(name, "mark", "score", "subject") and not _is_label(name))
    if numeric.all() and not names_a_date(name):
        return NUMBER
    rows = counts(column)
    rows[~numeric] *= ~missing.are_gaps(texts[~numeric])
    if not rows.any():
        return NUMBER
    share = rows[numeric].sum() / rows.sum()
    if (share < 0.9 or names_a_date(name)) and rows[are_dates(texts, name)].sum() >= 0.9 * rows.sum():
        return DATE
    # Many distinct numbers among words ("ill", "excused") are still marks; 1, 2, 3 and "4 or more" are categories.
    return NUMBER if share >= 0.9 or (share >= 0.5 and numeric.sum() > 10) else CATEGORY


def inspected(table: Table) -> tuple[pd.DataFrame, list[Finding]]:
    """The table as text, with its numbers and dates in plain form, and the cells that became blank.

    Ids and codes such as 007 stay as they are.
    """
    shown = table.cells.copy()
    findings: list[Finding] = []
    for name, column in table.cells.items():
        if _is_label(name) or column.cat.categories.str.fullmatch(r"0\d+|\d{16,}").any():
            continue
        found = typed([table], name)
        shown[name] = _as_text(found).array
        findings += found.stray_findings(name)
    return shown, findings


def _is_label(name: str) -> bool:
    return any(means(name, topic, "student") for topic in _LABELS) or means(name, "name", "student")


def _as_text(found: Typed) -> pd.Series:
    if found.kind == CATEGORY:
        return found.values
    places, distinct = pd.factorize(found.values.to_numpy())
    texts = map(number_text, distinct) if found.kind == NUMBER else distinct.astype("datetime64[D]").astype(str)
    return recode(pd.Series(pd.Categorical.from_codes(places, pd.RangeIndex(len(distinct)))), list(texts))


def _numbers(tables: Sequence[Table], column: str) -> list[Floats]:
    """The number for each text of each table, on the plan's scale."""
    parsed = [numbers(table, column) for table in tables]
    sentinels = missing.sentinels(np.concatenate(parsed))
    if mentions(column, "absence"):
        # One student may well miss 99 days or lessons, and is the last one to overlook.
        sentinels = sentinels[sentinels != 99]
    return [
        np.where(np.isin(values, sentinels), np.nan, _scaled(values, table, column))
        for values, table in zip(parsed, tables, strict=True)
    ]


def _scaled(values: Floats, table: Table, column: str) -> Floats:
    factor = next((factor for name, factor in table.corrections.scales.items() if fold(name) == fold(column)), 1)
    # Unrounded, 0.57 times 100 would fall under a limit of 57.
    return values if factor == 1 else np.round(values * factor, 9)


def _strays(columns: Sequence[pd.Series], unread: Sequence[Flags]) -> tuple[int, str]:
    """How many cells hold the texts that were not read, and one of those texts."""
    found = [(column, texts) for column, texts in zip(columns, unread, strict=True) if texts.any()]
    cells = sum(int(counts(column)[texts].sum()) for column, texts in found)
    return cells, min((column.cat.categories[texts].min() for column, texts in found), default="")
