"""Matching the rows of side tables to the students' rows, and accounting for those that match none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.cohorts.lookups import looked_up
from engine.cohorts.row_dates import RowDates
from engine.cohorts.school_years import SchoolYears
from engine.cohorts.side_tables import names_teachers, repeats, supplied
from engine.cohorts.year_names import check_year_names
from engine.core.arrays import Flags, Ints, group_numbers
from engine.core.findings import Refusal
from engine.core.text import fold, quoted
from engine.plan import roles
from engine.plan.model import Extra, Plan
from engine.reading.cells import codes, recode
from engine.reading.ledger import Ledger
from engine.reading.sources import Sources
from engine.reading.table import Table


@dataclass(frozen=True, eq=False)
class Join:
    """Each match is a position in `rows`, among the main files' rows, and one in `own`, among the table's.

    `past` marks the matches from years that have ended, and `in_time` those known on the day of their year's forecast.
    """

    entry: Extra
    table: Table
    supplies: list[str]
    long: bool
    rows: Ints
    own: Ints
    past: Flags
    in_time: Flags
    dates: RowDates | None

    def is_dated_by(self, column: str) -> bool:
        return fold(self.entry.date or "") == fold(column)

    def known(self, now: bool) -> Join:
        """Only the matches that may give this year's inputs, or only those that may give later years'."""
        kept = self.in_time if now else self.past
        return replace(self, **{name: getattr(self, name)[kept] for name in ("rows", "own", "past", "in_time")})

    def showing(self, column: str) -> Table:
        """The table with the column blank outside the matches, so that no other row has a say in how it is read."""
        cells = self.table.column(column)
        shown = recode(cells.where(np.bincount(self.own, minlength=len(cells)) > 0))
        return replace(self.table, cells=self.table.cells.assign(**{str(cells.name): shown}))


def join(plan: Plan, entry: Extra, table: Table, keys: Sequence[str], parts: list[Ints], years: SchoolYears) -> Join:
    """`parts` are codes for the `keys`, each through the main files' rows and then the table's."""
    supplies = supplied(plan, table, keys)
    dates = RowDates.of(plan, table, entry.date) if entry.date else None
    year = side_years(plan, table, supplies, dates, years)
    if year is not None:
        check_year_names(plan, table, parts, year, years)
        parts = [*parts, np.append(years.year, year)]
    key = np.where(np.any([part < 0 for part in parts], axis=0), -1, group_numbers(*parts))
    size = len(years.year)
    left = pd.DataFrame({"key": key[:size], "row": np.arange(size)})[years.past | years.roster]
    right = pd.DataFrame({"key": key[size:], "own": np.arange(len(table.cells))})
    matches = left.merge(right[right["key"] >= 0], on="key")
    if matches.empty:
        named = [*keys, *filter(table.has, plan.having(roles.YEAR))]
        raise Refusal("extra-unmatched", file=table.name, columns=quoted(named))
    rows, own = matches["row"].to_numpy(), matches["own"].to_numpy()
    in_time = np.ones(len(own), bool)
    if dates:
        its_year = np.full(len(table.cells), -1)
        its_year[own] = years.year[rows]
        in_time = dates.in_time(plan, its_year, years)[own]
    long = bool(dates) or repeats(plan, table, keys)
    return Join(entry, table, supplies, long, rows, own, years.past[rows], in_time, dates)


def side_years(
    plan: Plan, table: Table, supplies: list[str], dates: RowDates | None, years: SchoolYears
) -> Ints | None:
    """Each row's year; or None if the table holds for every year, as one of names or demographics does."""
    column = next(filter(table.has, plan.having(roles.YEAR)), None)
    if table.corrections.year and dates and dates.several_years:
        raise Refusal("extra-years", file=table.name, column=dates.column)
    if column:
        cells = table.column(column)
        found: Ints = np.append(years.numbers(cells.cat.categories.tolist()), -1)[codes(cells)]
        return found
    if table.corrections.year:
        return np.repeat(years.numbers([table.corrections.year]), len(table.cells))
    if dates and (year := dates.years(years)) is not None:
        return year
    if dates and dates.several_years:
        raise Refusal("extra-years", file=table.name, column=dates.column)
    inputs = [c for c in supplies if roles.reaches_model(plan.columns[c])]
    part_way = bool(dates) or any(c in plan.known_now and plan.columns[c] != roles.YEAR_START for c in inputs)
    used = np.unique(years.year[years.past | (years.roster & part_way)])
    if inputs and len(used) > 1:
        columns = quoted(inputs)
        raise Refusal("extra-year", file=table.name, columns=columns, path=table.path, years=years.labels)
    return None


def account(ledger: Ledger, plan: Plan, sources: Sources, joins: Mapping[Table, Join], years: SchoolYears) -> None:
    """Set aside the side tables' and look-ups' rows that give nothing to any student."""
    wanted = {lookup: np.zeros(len(lookup.cells), bool) for lookup in sources.lookups.values()}
    for side, own in joins.items():
        lines = side.cells.index.to_numpy()
        matched, useful = (np.bincount(own.own, of, len(lines)) > 0 for of in (None, _useful(plan, own, years)))
        found = np.ones(len(lines), bool)
        if side in sources.lookups:
            entry = looked_up(side, sources.lookups[side]).entry
            found = entry >= 0
            wanted[sources.lookups[side]][entry[found & useful]] = True
        ledger.set_aside(side, "no-lookup", lines[~matched & ~found])
        ledger.set_aside(side, "unmatched", lines[~matched & found])
        ledger.set_aside(side, "later", lines[matched & ~useful])
    for lookup, used in wanted.items():
        ledger.set_aside(lookup, "not-looked-up", lookup.cells.index.to_numpy()[~used])


def _useful(plan: Plan, own: Join, years: SchoolYears) -> Flags:
    """The matches that are known in time, or that have a later year to inform."""
    always = [c for c in own.supplies if not roles.reaches_model(plan.columns[c])]
    if always or names_teachers(plan, own.table):
        return np.ones(len(own.rows), bool)
    ended = own.past
    if own.dates and not set(own.supplies) & set(plan.outcome_columns):
        ended = ended & (years.year[own.rows] < years.year.max())
    return ended | (own.in_time & any(column not in plan.known_later for column in own.supplies))
