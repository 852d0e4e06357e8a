"""Sorting a heap of tables into past years, the roster, side tables and look-ups."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.core.language import tr
from engine.core.text import fold, table_name
from engine.plan import roles
from engine.plan.model import Extra, Plan
from engine.reading.column_advice import advised_roles
from engine.reading.columns import known_share
from engine.reading.outcome_advice import outcome_values, stated_outcome
from engine.reading.presets import preset_of
from engine.reading.side_advice import has_repeats, lookup_for, side_entry, why_no_side_table
from engine.reading.sources import Sources
from engine.reading.table import Table
from engine.reading.vocabulary import mentions
from engine.reading.year_advice import order_years, year_labels, years_by_table

_PLACES = (roles.SCHOOL, roles.GRADE, roles.CLASS)
# A roster made in the first weeks already has a few leavers.
_FEWEST_DECIDED = 0.1
_ALIKE = 0.7


@dataclass(frozen=True)
class Arrangement:
    """`unused` says why each other table was left out."""

    history: tuple[Path, ...] = ()
    roster: Path | None = None
    extra: tuple[Extra, ...] = ()
    unused: dict[Path, str] = field(default_factory=dict)


def arrange(tables: Sequence[Table], roster: Table | None = None) -> Arrangement:
    """`roster` is one that the user has already chosen. Tables that do not say their year stay in the order given."""
    unused = _set_apart(tables)
    tables = [table for table in tables if table not in unused and table is not roster]
    if not tables:
        return Arrangement(
            roster=roster.path if roster else None, unused={table.path: why for table, why in unused.items()}
        )
    layouts: dict[frozenset[str], list[Table]] = {}
    for table in tables:
        layouts.setdefault(_headings(table), []).append(table)
    years = years_by_table(tables)
    main = max((_Layout(own, years) for own in layouts.values()), key=_Layout.likelihood)
    years |= {table: [] for table in tables if main.is_next_years_roster(table)}
    past = order_years(table for table in tables if main.is_year(table))
    if roster is None:
        roster, rivals = _roster(main, past)
        unused |= dict.fromkeys(
            rivals, tr("More than one table could be the roster. Choose one, or join them into one.")
        )
    past = order_years(table for table in past if table is not roster and table not in unused)
    others = [table for table in tables if table not in (*past, roster, *unused)]
    sources = Sources(tuple(past), roster, tuple(others))
    reasons = {table: why_no_side_table(table, sources, main.plan) for table in others}
    spare = [table for table in others if reasons[table]]
    sides = {table: lookup_for(table, spare, sources) for table in others if not reasons[table]}
    unused |= {table: why for table, why in reasons.items() if why and table not in sides.values()}
    return Arrangement(
        tuple(table.path for table in past),
        roster.path if roster else None,
        tuple(side_entry(side, lookup, sources, main.plan) for side, lookup in sides.items()),
        {table.path: why for table, why in unused.items()},
    )


def _set_apart(tables: Sequence[Table]) -> dict[Table, str]:
    """EduFair's own results, and the same table saved in two forms."""
    found = {table: tr("It is one of EduFair’s own results.") for table in tables if table.has("ventile")}
    seen: dict[object, Table] = {}
    for table in tables:
        first = seen.setdefault((_headings(table), len(table.cells), fold(table.path.stem)), table)
        if first is not table and first.path.parent == table.path.parent and _same_rows(first, table):
            found.setdefault(table, tr("It looks like a copy of {file}.", file=table_name(first.name)))
    return found


def _same_rows(first: Table, second: Table) -> bool:
    # Two forms of one table may spell numbers and dates differently.
    return bool((first.cells.nunique().to_numpy() == second.cells.nunique().to_numpy()).all())


def _headings(table: Table) -> frozenset[str]:
    return frozenset(map(fold, table.cells.columns))


class _Layout:
    """Tables with the same headings, seen as if they were the past years."""

    def __init__(self, tables: list[Table], years: dict[Table, list[int]]) -> None:
        self.tables, self.years, self.headings = tables, years, _headings(tables[0])
        sources = Sources(tuple(tables))
        self.preset = preset_of(tables)
        self.plan = Plan((tables[0].path,), stated_outcome(sources), advised_roles(sources))

    def likelihood(self) -> tuple[int, ...]:
        having = self.plan.having
        return (
            self.preset is not None,
            # A pass or fail in each subject is not the year's result, if another table has that.
            bool(self.plan.outcome) * (2 - bool(having(roles.COURSE))),
            bool(having(roles.ID)) and not having(roles.COURSE),
            bool(having(roles.GRADE, roles.CLASS)),
            bool(having(roles.YEAR_END)),
            len({year for table in self.tables for year in self.years[table]}),
            len(self.tables),
            len(self.plan.columns),
        )

    def is_year(self, table: Table) -> bool:
        """Whether the table has a year's students, as these have, rather than something more about them."""
        shared = len(self.headings & _headings(table))
        if shared >= _ALIKE * max(len(self.headings), table.cells.shape[1]) or self._is_export(table):
            return True
        has_ids, known = table.has_ids(self.plan), {year for own in self.tables for year in self.years[own]}
        if known & set(self.years[table]) or (has_ids and self._repeats_students(table)):
            return False
        if not (has_ids or (shared > 1 and shared >= _ALIKE * table.cells.shape[1] and not self._is_teaching(table))):
            return False
        if _is_named_roster(table) or (self.plan.outcome and self.is_finished(table)):
            return True
        places = self.plan.having(*_PLACES)
        if not self.years[table]:
            return bool(places) and all(map(table.has, places)) and not self._is_teaching(table)
        if places:
            return all(map(table.has, places)) or any(map(table.has, self.plan.having(roles.GRADE)))
        own = advised_roles(Sources((table,))).values()
        return shared == table.cells.shape[1] or any(role in (roles.NAME, *_PLACES) for role in own)

    def is_next_years_roster(self, table: Table) -> bool:
        """“Results 2025” may be of the year that ended in 2025, and “Roster 2025” of the one that starts in it."""
        others = tuple(own for own in self.tables if own is not table)
        ids, latest = self.plan.having(roles.ID), max((self.years[own][-1:] for own in others), default=[])
        if not (ids and latest and self.years[table] == latest and _is_named_roster(table)) or year_labels(table):
            return False
        return known_share(table.column(ids[0]), Sources(others), ids[0]) < 0.98

    def is_finished(self, table: Table) -> bool:
        """Whether the table has results or, where there is no outcome column, anything from the end of a year."""
        outcome, fewest = self.plan.outcome, _FEWEST_DECIDED * len(table.cells)
        if outcome is None or outcome.below is not None:
            return any(table.column(column).count() > fewest for column in self.plan.having(roles.YEAR_END))
        (column,) = outcome.columns
        if not table.has(column):
            return stated_outcome(Sources((table,))) is not None and not self._only_this_years(table)
        values = outcome_values(Sources((table,)), column)
        return sum(found.rows for found in values if found.meaning != "left_out") > fewest

    def _only_this_years(self, table: Table) -> bool:
        """Whether it adds no heading, so that what looks like its outcome is not ours under another name."""
        return _headings(table) <= self.headings

    def _is_export(self, table: Table) -> bool:
        return self.preset is not None and self.preset.lists_students(table.has)

    def _is_teaching(self, table: Table) -> bool:
        return not self.plan.having(roles.TEACHER) and any(mentions(heading, "teacher") for heading in table.cells)

    def _repeats_students(self, table: Table) -> bool:
        keys = [table.column(column) for column in self.plan.having(roles.ID, roles.YEAR, roles.COURSE)]
        return has_repeats(keys)


def _roster(main: _Layout, tables: list[Table]) -> tuple[Table | None, list[Table]]:
    """The latest table with no results, or else the rivals for that place."""
    finished = [table for table in tables if main.is_finished(table)]
    latest = max((year for table in finished for year in main.years[table]), default=0)
    dated = all(main.years[table] for table in finished)

    def comes_after(table: Table) -> bool:
        if main.years[table] and dated:
            return len(set(main.years[table])) == 1 and main.years[table][0] > latest
        return _is_named_roster(table) or table is tables[-1] or (bool(finished) and dated)

    def claim(table: Table) -> tuple[int, ...]:
        named, undated = _is_named_roster(table), not main.years[table]
        shared = len(main.headings & _headings(table))
        return named and undated, max(main.years[table], default=0), named, shared

    waiting = [table for table in tables if table not in finished and comes_after(table)]
    best = [table for table in waiting if claim(table) == max(map(claim, waiting))]
    if len(best) == len(tables):
        return None, []
    return (best[0], []) if len(best) == 1 else (None, best)


def _is_named_roster(table: Table) -> bool:
    return mentions(table.path.name, "roster")
