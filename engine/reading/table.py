"""A file, a sheet or a ZIP's member as a table of text cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.arrays import Ints
from engine.core.findings import Refusal
from engine.core.text import fold
from engine.plan import roles
from engine.plan.corrections import Corrections
from engine.plan.model import Plan
from engine.reading.cells import each, stack
from engine.reading.changes import UNSAVED, Stamp, stamp_of, watching
from engine.reading.containers import holder
from engine.reading.delimited import text_grid
from engine.reading.grid import Grid
from engine.reading.headings import distinct
from engine.reading.sheets import sheet_grid
from engine.reading.storage import Place
from engine.reading.students import sort_rows

_NONE = Corrections()


@dataclass(frozen=True, eq=False)
class Table:
    """Cells are categoricals of trimmed text, NaN where blank. The index is the row number that a spreadsheet shows.

    `name` is for messages, and `stem` names the year of a table that has no year column. `guessed` has the separator,
    encoding and heading row that were used. `stored_numbers` are the texts that a sheet held as numbers.
    """

    path: Path
    name: str
    stem: str
    cells: pd.DataFrame
    skipped: dict[str, list[int]]
    corrections: Corrections = _NONE
    guessed: Corrections = _NONE
    stored_numbers: frozenset[str] = frozenset()
    stamp: Stamp | None = field(default=None, metadata=UNSAVED)

    @cached_property
    def _headers(self) -> dict[str, str]:
        return {fold(header): header for header in self.cells.columns}

    def has(self, column: str) -> bool:
        return fold(column) in self._headers

    def has_ids(self, plan: Plan) -> bool:
        """Whether the plan has a student id, and the table has every part of it."""
        ids = plan.having(roles.ID)
        return bool(ids) and all(map(self.has, ids))

    def column(self, column: str) -> pd.Series:
        """The column, whatever its header's case and accents; all blank if the file lacks it."""
        if self.has(column):
            return self.cells[self._headers[fold(column)]]
        blank = pd.Categorical.from_codes(np.full(len(self.cells), -1), pd.Index([], dtype="str"))
        return pd.Series(blank, index=self.cells.index)


def headers(tables: Iterable[Table]) -> list[str]:
    """Every column of the tables once, as first spelled."""
    found: dict[str, str] = {}
    for table in tables:
        for header in table.cells.columns:
            found.setdefault(fold(header), header)
    return list(found.values())


def column_through(tables: Iterable[Table], column: str) -> pd.Series:
    """The column of each table, one under another."""
    return stack([table.column(column) for table in tables])


def table_numbers(tables: Sequence[Table]) -> Ints:
    """For each row of the tables, one under another, the position of its table."""
    return np.repeat(np.arange(len(tables)), [len(table.cells) for table in tables])


def read_table(path: Path, corrections: Corrections = _NONE) -> Table:
    place, stamp, grid = read_grid(path, corrections)
    kept, skipped = sort_rows(grid, corrections.record_type)
    if ragged := [line for line in grid.ragged if kept[line - 1]]:
        raise Refusal("ragged", file=place.name, line=min(ragged), found=grid.ragged[min(ragged)], expected=grid.width)
    cells = named_cells(grid, np.flatnonzero(kept) + 1)
    if cells.empty:
        raise Refusal("no-rows", file=place.name)
    guessed = Corrections(separator=grid.separator, encoding=grid.encoding, header_row=grid.headings.line)
    return Table(place.path, place.name, place.stem, cells, skipped, corrections, guessed, grid.stored_numbers, stamp)


def read_grid(path: Path, corrections: Corrections) -> tuple[Place, Stamp | None, Grid]:
    with watching([path]):
        stored = holder(path)
        stamp = stamp_of(stored.place.file)
    if stored.form == "workbook":
        return stored.place, stamp, sheet_grid(stored, corrections)
    return stored.place, stamp, text_grid(stored.content, corrections, stored.place.name)


def named_cells(grid: Grid, lines: Ints) -> pd.DataFrame:
    """The cells on the lines, given in order, less the columns that have neither a name nor anything in them."""
    names = (grid.headings.names + [""] * len(grid.columns))[: len(grid.columns)]
    unbroken = len(lines) and lines[-1] - lines[0] + 1 == len(lines)
    rows = slice(lines[0] - 1, lines[-1]) if unbroken else lines - 1
    columns = zip(distinct(names), names, each(lambda column: column.categorical(rows), grid.columns), strict=True)
    kept = {header: cells for header, name, cells in columns if name or len(cells.categories)}
    return pd.DataFrame(kept, index=lines, copy=False)
