"""Telling the students' rows from the others under the headings."""

import re

import numpy as np
import pyarrow.compute as pc

from engine.core.arrays import Flags, Ints
from engine.core.text import fold
from engine.reading.grid import Grid

_TOTAL = re.compile(r"(grand |sub-?)?(total|totals|totais|totales|totaux|gesamt|insgesamt)\b:?( .*)?")
# Some of these are also people's names, so they end a table only in a row with gaps.
_SUMMARY = re.compile(r"(sum|soma|suma|somme|summe|count|average|mean|media|promedio|moyenne|durchschnitt):?")
_RULING = "-–—=_*.:%`"
_FOOTER_ROWS = 20


def sort_rows(grid: Grid, record_type: str | None) -> tuple[Flags, dict[str, list[int]]]:
    """Which rows hold students, and the lines of the others by reason."""
    kept = np.arange(len(grid.columns[0].codes)) >= grid.headings.above
    skipped: dict[str, list[int]] = {}

    def skip(reason: str, rows: Ints) -> None:
        skipped[reason] = (rows + 1).tolist()
        kept[rows] = False

    skip("empty", _empty(grid, np.flatnonzero(kept)))
    if record_type:
        first = grid.columns[0]
        skip("other-record", np.flatnonzero(kept & ~first.where(pc.equal(first.texts, record_type))))
    skip("header", _repeated_headings(grid, np.flatnonzero(kept)))
    skip("footer", _footer(grid, np.flatnonzero(kept)))
    return kept, skipped


def _empty(grid: Grid, rows: Ints) -> Ints:
    for column in grid.columns:
        if len(rows):
            rows = rows[column.where(pc.equal(pc.utf8_trim(column.texts, _RULING), ""), rows)]
    return rows


def _repeated_headings(grid: Grid, rows: Ints) -> Ints:
    if not (line := grid.headings.line):
        return rows[:0]
    second = rows[:1][rows[:1] + 1 == grid.headings.second_line]
    for column in grid.columns:
        rows = rows[column.codes[rows] == column.codes[line - 1]]
    return np.union1d(second, rows)


def _footer(grid: Grid, rows: Ints) -> Ints:
    """Totals and one-cell remarks under the last student."""
    width = grid.width
    found = 0
    for row in rows[::-1][:_FOOTER_ROWS].tolist():
        texts = list(filter(None, grid.row(row + 1)))
        wordy = texts[0].count(" ") > 1 or ":" in texts[0]
        remark = len(texts) == 1 and wordy and (width > 2 or row + 1 in grid.ragged)
        summary = len(texts) < width and (_SUMMARY.fullmatch(fold(texts[0])) or texts[0].endswith(":"))
        if not (remark or summary or _TOTAL.fullmatch(fold(texts[0]))):
            break
        found += 1
    return rows[len(rows) - found :]
