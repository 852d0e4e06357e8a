"""Reading a column for every row of the main files: from the row's own file, or else from side tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.cohorts import side_tables
from engine.cohorts.joins import Join, join
from engine.cohorts.scales import check_files, check_years
from engine.cohorts.school_years import SchoolYears
from engine.cohorts.spellings import across_years, loosely
from engine.cohorts.student_keys import student_keys
from engine.cohorts.summaries import Entries
from engine.core.arrays import Ints, group_numbers, places
from engine.plan import roles
from engine.plan.model import CATEGORY, NUMBER, Plan, for_column
from engine.reading.cells import codes, joined, recode, stack
from engine.reading.sources import Sources
from engine.reading.table import Table, column_through
from engine.reading.values import Typed, typed


class Stacked:
    """The main files' rows, one under another. `key` is each row's student, and `joins` ties the side tables on."""

    def __init__(self, plan: Plan, sources: Sources, years: SchoolYears) -> None:
        self._plan = plan
        self._sources = sources
        self._year, self._labels = years.year, years.labels
        self._later = set(plan.known_later)
        self.joins: dict[Table, Join] = {}
        ids = plan.having(roles.ID)
        sides = dict(zip(sources.extra, side_tables.whole_sides(plan, sources), strict=True))
        by_id = [side for side, (_, table) in sides.items() if table.has_ids(plan)]
        tables = [*sources.years, *(sides[side][1] for side in by_id)]
        key = student_keys(plan, tables) if ids else self.label([], "")
        self.key = recode(key.iloc[: len(self._year)]) if by_id else key
        own, *others = np.split(codes(key), np.cumsum([len(self._year), *(len(side.cells) for side in by_id)]))
        students = dict(zip(by_id, others, strict=False))
        # Teaching groups come last: the classes that they name may themselves come from a side table.
        for side in sorted(sides, key=lambda side: side not in students):
            entry, table = sides[side]
            keys = side_tables.key_columns(plan, sources, table)
            parts = [codes(loosely(stack([self.text(c), table.column(c)]))) for c in keys if c not in ids]
            parts += [np.append(own, students[side])] if side in students else []
            self.joins[side] = join(plan, entry, table, keys, parts, years)
        long = {c for own in self.joins.values() if own.long for c in own.supplies if c in plan.measures}
        # One year's file of a long table may happen to have a single row for each student.
        self.joins = {side: replace(own, long=bool(long & set(own.supplies))) for side, own in self.joins.items()}

    def text(self, column: str) -> pd.Series:
        joins = self._supplying(column)
        values = column_through((*self._sources.years, *(own.table for own in joins)), column)
        return self._filled(values, self._sources.years, joins)

    def label(self, columns: Sequence[str], separator: str) -> pd.Series:
        parts = [self.text(column) for column in columns]
        return joined(parts, separator) if parts else recode(pd.Series([""] * len(self._year), dtype="category"))

    def stands_alone(self, column: str) -> bool:
        """Whether the column is read as it stands, as it is unless only long tables have it."""
        short = any(not own.long for own in self._supplying(column))
        return short or not self._long(column) or any(table.has(column) for table in self._sources.years)

    def values(self, column: str) -> Typed:
        # The roster's year-end cells are never even parsed, so nothing in them can reach a score.
        own = self._sources.history if column in self._later else self._sources.years
        joins = [each for each in self._supplying(column) if not (each.long and self._long(column))]
        tables = [*own, *(each.showing(column) for each in joins)]
        found = self._typed(tables, column)
        found = replace(found, values=self._filled(found.values, own, joins))
        return self._alike_in_all_years(found, self._year, column, tables, column in self._plan.known_now)

    def entries(self, column: str, now: bool) -> list[Entries]:
        """The long tables' rows that give this year's inputs, or later years'."""
        joins = self._long(column)
        if now and self._plan.as_of == roles.YEAR_START:
            joins = [own for own in joins if not own.dates]
        if now == (column in self._later):
            joins = [own for own in joins if own.dates and not now]
        return [self._entries([own.known(now) for own in kind], column, now) for kind in self._kinds(joins, column)]

    def _kinds(self, joins: list[Join], column: str) -> list[list[Join]]:
        """Absences and detentions may both have a `Date`, and are counted apart; one file for each year is not."""
        kinds = defaultdict(list)
        for own in joins:
            kinds[side_tables.table_words(own.table) if own.is_dated_by(column) else ""].append(own)
        years = [year for kind in kinds.values() for year in np.unique(self._year[np.hstack([o.rows for o in kind])])]
        return [joins] if len(kinds) > 1 and len(set(years)) == len(years) else list(kinds.values())

    def _entries(self, joins: list[Join], column: str, now: bool) -> Entries:
        tables = [own.showing(column) for own in joins]
        found = self._typed(tables, column)
        starts = np.cumsum([0, *(len(table.cells) for table in tables)])
        cells = np.concatenate([own.own + start for own, start in zip(joins, starts, strict=False)])
        year = np.concatenate([self._year[own.rows] for own in joins])
        found = self._alike_in_all_years(replace(found, values=found.values.take(cells)), year, column, tables, now)
        return Entries(column, joins, found, self._year)

    def teaching(self, roster: np.ndarray) -> pd.DataFrame:
        columns = self._plan.having(roles.TEACHER)
        rows: list[Ints] = [np.flatnonzero(roster)]
        teachers = [self.label(columns, " ")[roster]]
        for own in self.joins.values():
            if side_tables.names_teachers(self._plan, own.table):
                now = roster[own.rows]
                rows.append(own.rows[now])
                teachers.append(joined([own.table.column(column) for column in columns], " ").iloc[own.own[now]])
        table = pd.DataFrame({"row": np.concatenate(rows), "teacher": stack(teachers)}).dropna()
        return table.assign(teacher=across_years(table["teacher"], self._year[table["row"]])).drop_duplicates()

    def _typed(self, tables: Sequence[Table], column: str) -> Typed:
        outcome, kind = self._plan.outcome, for_column(self._plan.types, column)
        if outcome and column in self._plan.outcome_columns:
            kind = CATEGORY if outcome.below is None else NUMBER
        found = typed(tables, column, kind)
        if found.kind == NUMBER and roles.is_measure(self._plan.columns[column]):
            check_files(self._plan, column, tables, found.values.to_numpy())
        return found

    def _alike_in_all_years(self, found: Typed, year: Ints, column: str, tables: Sequence[Table], now: bool) -> Typed:
        if found.kind == CATEGORY:
            return replace(found, values=across_years(found.values, year))
        # Earlier years' results reach the model only as standings within their year, which no scale changes.
        if found.kind == NUMBER and (now or column in self._plan.outcome_columns):
            check_years(column, tables, found.values.to_numpy(), year, self._labels)
        return found

    def _long(self, column: str) -> list[Join]:
        measured = roles.is_measure(self._plan.columns[column])
        return [own for own in self.joins.values() if measured and own.long and column in own.supplies]

    def _supplying(self, column: str) -> list[Join]:
        joins = [own for own in self.joins.values() if column in own.supplies]
        if roles.reaches_model(self._plan.columns[column]):
            return [own.known(column not in self._later) for own in joins]
        return joins

    def _filled(self, values: pd.Series, own: Sequence[Table], joins: Sequence[Join]) -> pd.Series:
        """`values` runs through the `own` tables, then the joins'."""
        offset = size = sum(len(table.cells) for table in own)
        if not joins and size == len(self._year):
            return pd.Series(values.values, copy=False)
        known = values.notna().to_numpy()
        source = np.full(len(self._year), -1)
        source[:size] = np.where(known[:size], np.arange(size), -1)
        for each in joins:
            wanted = (source[each.rows] < 0) & known[offset + each.own]
            rows, cells = each.rows[wanted], offset + each.own[wanted]
            best = _commonest(rows, values.take(cells))
            source[rows[best]] = cells[best]
            offset += len(each.table.cells)
        return pd.Series(pd.api.extensions.take(values.values, source, allow_fill=True))


def _commonest(rows: Ints, values: pd.Series) -> np.ndarray | slice:
    """One of each row's matches: with its commonest value and, among equals, the first in the alphabet."""
    if np.bincount(rows).max(initial=0) <= 1:
        return slice(None)
    if values.dtype == "category":
        values = values.cat.reorder_categories(values.cat.categories.sort_values())
    code = pd.factorize(values, sort=True)[0]
    pair = group_numbers(rows, code)
    return np.flatnonzero(places(rows, -np.bincount(pair)[pair], code) == 0)
