"""A stored plan and its tables, less what is erased. None stands for one with no past year left to run on."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.cohorts import side_tables
from engine.cohorts.joins import side_years
from engine.cohorts.row_dates import RowDates
from engine.cohorts.school_years import SchoolYears, school_years
from engine.core.arrays import Flags
from engine.core.text import fold
from engine.plan import roles
from engine.plan.corrections import Corrections
from engine.plan.model import Extra, Plan, for_column
from engine.project.school_years import in_years, same_year
from engine.project.stored_imports import Imported, swapped
from engine.project.traces import Traces, keyed
from engine.reading.cells import joined, recode, stack
from engine.reading.corrected import KEY_SEPARATOR
from engine.reading.table import Table, headers
from engine.reading.vocabulary import demographic_lock

_UNUSED = (None, roles.IGNORE)


def without_student(imported: Imported, traces: Traces) -> Imported | None:
    plan, rows = imported.plan, traces.rows_in(imported)

    def trimmed(table: Table) -> Table:
        table = without_rows(table, rows.get(table))
        cells = {
            name: traces.struck_out_of(column) if for_column(plan.columns, name) in _UNUSED else column
            for name, column in table.cells.items()
        }
        return replace(table, cells=pd.DataFrame(cells), corrections=traces.cleared(plan, table.corrections))

    return _with_tables(Imported(traces.cleared_plan(plan), imported.sources), trimmed)


def years_in(imported: Imported) -> list[str]:
    return school_years(imported.plan, imported.sources).labels


def without_year(imported: Imported, year: str, with_roster: bool) -> Imported | None:
    """Students who were only in that year also go from the side tables that hold for every year."""
    plan, sources = imported.plan, imported.sources
    years = school_years(plan, sources)
    erased = [number for number, label in enumerate(years.labels) if same_year(label, year)]
    erased += years.year[years.roster & with_roster][:1].tolist()
    ends = np.cumsum([len(table.cells) for table in sources.years])
    rows = dict(zip(sources.years, np.split(np.isin(years.year, erased), ends[:-1]), strict=True))
    for side, (entry, whole) in zip(sources.extra, side_tables.whole_sides(plan, sources), strict=True):
        rows[side] = _side_rows(plan, entry, whole, years, erased, year)
    if ties := keyed(imported):
        main = np.concatenate([ties[table] for table in sources.years if table in ties])
        gone = np.concatenate([rows[table] for table in sources.years if table in ties])
        leavers = np.setdiff1d(main[gone], np.append(main[~gone], np.uint64(0)))
        rows |= {side: rows[side] | np.isin(ties[side], leavers) for side in sources.extra if side in ties}
    plan = replace(plan, unusual_years=tuple(own for own in plan.unusual_years if not same_year(own, year)))
    left = _with_tables(Imported(plan, sources), lambda table: without_rows(table, rows.get(table)))
    return left and _without_idle_matches(left)


def demographics(imported: Imported) -> list[str]:
    """The planned ones, and unused columns that are demographic for certain."""
    plan, tables = imported.plan, imported.sources.all
    unused = [name for name in headers(tables) if for_column(plan.columns, name) in _UNUSED]
    certain = [c for c in unused if demographic_lock(c, stack([table.column(c) for table in tables])) == "certain"]
    return [*plan.having(roles.DEMOGRAPHIC), *certain]


def erasable(imported: Imported, columns: Collection[str]) -> list[str]:
    """Those of the columns that its tables have, but for the parts of a key, without which no student is found."""
    wanted = set(map(fold, columns)) - set(map(fold, imported.plan.having(roles.ID)))
    return [name for name in headers(imported.sources.all) if fold(name) in wanted]


def without_columns(imported: Imported, columns: Collection[str]) -> Imported:
    plan, erased = imported.plan, set(map(fold, columns))
    keys = set(map(fold, plan.having(roles.ID, roles.NAME, roles.YEAR)))

    def trimmed(table: Table) -> Table:
        cells = table.cells[[name for name in table.cells if fold(name) not in erased]]
        # Merely being in a table of nothing but demographics may say who a student is.
        if table in imported.sources.extra and any(map(table.has, erased)) and set(map(fold, cells)) <= keys:
            cells = cells.iloc[:0]
        return _with_cells(replace(table, corrections=_less_columns(table.corrections, erased)), cells)

    remedy = None if plan.remedy and fold(plan.remedy.attribute) in erased else plan.remedy
    plan = replace(plan_without(plan, columns), remedy=remedy)
    return _with_tables(Imported(plan, imported.sources), trimmed) or imported


def without_matches(plan: Plan) -> Plan:
    """For a run's own copy of the plan, which is never run again."""
    return replace(plan, files={path: replace(own, matches={}) for path, own in plan.files.items()})


def plan_without(plan: Plan, columns: Collection[str]) -> Plan:
    erased = set(map(fold, columns)) - set(map(fold, plan.having(roles.ID)))

    def names_one(setting: object) -> bool:
        return any(fold(str(value)) in erased for value in (setting if isinstance(setting, list) else [setting]))

    return replace(
        plan,
        columns=_less(plan.columns, erased),
        types=_less(plan.types, erased),
        labels=_less(plan.labels, erased),
        released=_less(plan.released, erased),
        values=_less(plan.values, erased),
        headings={old: new for old, new in plan.headings.items() if fold(new) not in erased},
        analysis={name: own for name, own in plan.analysis.items() if not any(map(names_one, own.values()))},
        files={path: _less_columns(own, erased) for path, own in plan.files.items()},
    )


def _less[T](settings: Mapping[str, T], erased: set[str]) -> dict[str, T]:
    return {column: value for column, value in settings.items() if fold(column) not in erased}


def _less_columns(corrections: Corrections, erased: set[str]) -> Corrections:
    return replace(corrections, only=_less(corrections.only, erased), scales=_less(corrections.scales, erased))


def _side_rows(plan: Plan, entry: Extra, table: Table, years: SchoolYears, erased: list[int], year: str) -> Flags:
    own = side_years(plan, table, [], RowDates.of(plan, table, entry.date) if entry.date else None, years)
    named = in_years(plan, table, [year])
    return named if own is None else named | np.isin(own, erased)


def without_rows(table: Table, rows: Flags | None) -> Table:
    if rows is None or not rows.any():
        return table
    return _with_cells(table, pd.DataFrame({name: recode(column) for name, column in table.cells[~rows].items()}))


def _with_cells(table: Table, cells: pd.DataFrame) -> Table:
    numbers = list(table.stored_numbers)
    left = [text for _, own in cells.items() for text in own.cat.categories[own.cat.categories.isin(numbers)].tolist()]
    return replace(table, cells=cells, stored_numbers=frozenset(left))


def _with_tables(imported: Imported, trimmed: Callable[[Table], Table]) -> Imported | None:
    """Tables with no row left go from the plan, and so do the columns that only they had."""
    plan, old = imported.plan, imported.sources
    new = {table: left for table in old.all if len((left := trimmed(table)).cells)}
    sources = swapped(old, new)
    if not sources.history:
        return None

    def holds(path: Path, tables: Collection[Table]) -> bool:
        return any(table.path.is_relative_to(path) for table in tables)

    plan = replace(
        plan_without(plan, set(map(fold, headers(old.all))) - set(map(fold, headers(sources.all)))),
        history=tuple(path for path in plan.history if holds(path, sources.history)) or plan.history,
        roster=plan.roster if sources.roster else None,
        extra=tuple(entry for entry, table in zip(plan.extra, old.extra, strict=True) if table in new),
    )
    return Imported(replace(plan, files={p: own for p, own in plan.files.items() if holds(p, sources.all)}), sources)


def _without_idle_matches(imported: Imported) -> Imported | None:
    """Matches name students, so those to an id that no table has any longer must go."""
    plan, tables = imported.plan, imported.sources.all
    if not any(table.corrections.matches for table in tables):
        return imported
    keys = [[table.column(column) for column in plan.having(roles.ID)] for table in tables]
    ids = {text for own in keys if own for text in joined(own, KEY_SEPARATOR).cat.categories.tolist()}

    def pruned(own: Corrections) -> Corrections:
        return replace(own, matches={old: new for old, new in own.matches.items() if new in ids})

    plan = replace(plan, files={path: pruned(own) for path, own in plan.files.items()})
    return _with_tables(Imported(plan, imported.sources), lambda t: replace(t, corrections=pruned(t.corrections)))
