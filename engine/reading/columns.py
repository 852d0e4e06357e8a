"""What can be seen of one column through all the files, as evidence for suggesting its role."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.core.arrays import Ints, group_numbers
from engine.reading.cells import codes, counts
from engine.reading.sources import Sources
from engine.reading.table import Table, column_through, headers
from engine.reading.values import guess_kind
from engine.reading.vocabulary import Lock, demographic_lock, mentions


@dataclass(frozen=True, eq=False)
class Column:
    """`cells` has a row for each row of `Sources.years`, unless the column is only in extra tables.

    `holders` are then those tables' names.
    """

    name: str
    cells: pd.Series
    is_extra: bool
    empty_in_history: bool
    empty_in_roster: bool
    holders: tuple[str, ...]

    @property
    def texts(self) -> pd.Index:
        return self.cells.cat.categories

    @cached_property
    def codes(self) -> Ints:
        return codes(self.cells)

    @cached_property
    def filled(self) -> int:
        return int(self.cells.count())

    @cached_property
    def kind(self) -> str:
        return guess_kind(self.cells)

    @cached_property
    def lock(self) -> Lock | None:
        return demographic_lock(self.name, self.cells)

    def is_in(self, *topics: str) -> bool:
        """Whether it is only in side tables that are named for one of the topics."""
        return self.is_extra and all(mentions(name, *topics) for name in self.holders)

    def commonest(self, most: int) -> tuple[str, ...]:
        return tuple(self.texts[np.argsort(-counts(self.cells), kind="stable")[:most]])

    def share(self, pattern: str) -> float:
        """The share of the filled cells that match, in any case."""
        return float(counts(self.cells)[self.texts.str.fullmatch(pattern, case=False)].sum() / max(self.filled, 1))

    def group_sizes(self, *within: Ints) -> Ints:
        """How many rows share each value, within the given groups."""
        sizes = np.bincount(group_numbers(self.codes, *within)[self.codes >= 0])
        return sizes[sizes > 0]

    def decides(self, other: Column) -> bool:
        """Whether the other column says nothing more than this one, as a school's name beside its code."""
        if self.is_extra or other.is_extra or (self.codes[other.codes >= 0] < 0).any():
            return False
        return len(self.group_sizes(other.codes)) <= 1.05 * len(self.texts)


def columns_of(sources: Sources) -> list[Column]:
    def column(name: str) -> Column:
        is_extra = not any(table.has(name) for table in sources.years)
        tables = [table for table in sources.all if table.has(name)] if is_extra else sources.years
        return Column(
            name,
            column_through(tables, name),
            is_extra,
            empty_in_history=not is_extra and _is_empty(name, (*sources.history, *sources.extra)),
            empty_in_roster=not is_extra and sources.roster is not None and _is_empty(name, (sources.roster,)),
            holders=tuple(table.path.name for table in tables if is_extra),
        )

    return [column(name) for name in headers(sources.all)]


def known_share(cells: pd.Series, sources: Sources, column: str) -> float:
    """The share of the distinct texts that the years' tables have in the column."""
    texts = cells.cat.categories
    known = np.any([texts.isin(table.column(column).cat.categories) for table in sources.years], axis=0)
    return float(known.sum() / max(len(texts), 1))


def _is_empty(name: str, tables: Sequence[Table]) -> bool:
    return not any(table.has(name) and table.column(name).count() for table in tables)
