"""What an `extra` file is: how it is tied to students, what it adds, and whether it has many rows for each."""

from collections.abc import Sequence
from itertools import groupby

import pandas as pd

from engine.cohorts.lookups import looked_up
from engine.core.findings import Refusal
from engine.plan import roles
from engine.plan.model import Extra, Plan
from engine.reading.sources import Sources
from engine.reading.table import Table

_FEW_COPIES = 0.1


def whole_sides(plan: Plan, sources: Sources) -> list[tuple[Extra, Table]]:
    """Each side table with its look-up's columns."""
    return [
        (entry, looked_up(side, sources.lookups[side]).table if side in sources.lookups else side)
        for entry, side in zip(plan.extra, sources.extra, strict=True)
    ]


def table_words(side: Table) -> str:
    """`absences_2024.csv` as `Absences`."""
    return " ".join("".join(run) for is_word, run in groupby(side.path.stem, str.isalpha) if is_word).capitalize()


def key_columns(plan: Plan, sources: Sources, side: Table) -> list[str]:
    """The columns, other than the year, that tie the table to students: ids or, for teaching groups, classes."""

    def shared(tables: Sequence[Table], *wanted: str) -> list[str]:
        return [c for c in plan.having(*wanted) if side.has(c) and any(table.has(c) for table in tables)]

    if side.has_ids(plan):
        return [*plan.having(roles.ID), *shared(sources.years, roles.COURSE)]
    of_students = [*sources.years, *(table for table in sources.extra if not names_teachers(plan, table))]
    if names_teachers(plan, side) and (groups := shared(of_students, *roles.GROUPS)):
        return groups
    raise Refusal("extra-key", file=side.name)


def names_teachers(plan: Plan, side: Table) -> bool:
    return any(map(side.has, plan.having(roles.TEACHER)))


def supplied(plan: Plan, side: Table, keys: Sequence[str]) -> list[str]:
    """The planned columns that the side table adds, other than teachers."""
    unused = (roles.IGNORE, roles.TEACHER, roles.YEAR)
    return [c for c, role in plan.columns.items() if side.has(c) and c not in keys and role not in unused]


def is_long(plan: Plan, side: Table) -> bool:
    """Whether the table has a row for each subject, assessment or absence, rather than for each student and year."""
    if any(side.path.is_relative_to(entry.file) and (entry.date or entry.lookup) for entry in plan.extra):
        return True
    return repeats(plan, side, [column for column in plan.having(roles.ID) if side.has(column)])


def repeats(plan: Plan, side: Table, keys: Sequence[str]) -> bool:
    """Whether several rows share the keys and a year. A few exact copies, or a student's teachers, do not count."""
    if not keys:
        return False
    keys = [*keys, *filter(side.has, plan.having(roles.YEAR))]
    teaching = names_teachers(plan, side)
    others = filter(side.has, plan.measures) if teaching else side.cells.columns
    cells = pd.DataFrame({column: side.column(column) for column in (*keys, *others)}).dropna(subset=keys)
    again = cells.duplicated(keys)
    if not again.any():
        return False
    return bool((again & ~cells.duplicated()).any() or (not teaching and again.mean() > _FEW_COPIES))
