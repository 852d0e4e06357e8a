"""Reading a new file as its stored forerunner was read, and putting it among the stored tables."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.cohorts.headings import check_not_renamed
from engine.cohorts.school_years import school_years
from engine.core.findings import Refusal
from engine.core.text import Names, fold
from engine.plan import roles
from engine.plan.answers import Answer
from engine.plan.corrections import Corrections
from engine.plan.model import NUMBER, Extra, Plan
from engine.project.school_years import in_years, same_year
from engine.project.stored_imports import Imported, swapped
from engine.project.traces import keyed
from engine.project.trimmed_imports import without_rows
from engine.reading.cells import joined, spelling
from engine.reading.containers import only_table
from engine.reading.corrected import corrected
from engine.reading.sources import Sources
from engine.reading.table import Table, read_table
from engine.reading.values import typed

_ALIKE = 0.6


def answered(stored: Imported, answers: Sequence[Answer]) -> Imported:
    """Stored cells are past correcting, but an answer may still change how their numbers and dates are read."""
    plan, old = stored.plan, stored.sources
    for answer in answers:
        plan = answer.applied(plan)

    def told(table: Table) -> Table:
        own = plan.corrections(table.path)
        return table if own == stored.plan.corrections(table.path) else replace(table, corrections=own)

    return Imported(plan, swapped(old, {table: told(table) for table in old.all}))


def read_like(plan: Plan, path: Path, *forerunners: Table, year: str | None = None) -> Table:
    """The file with the first forerunner's corrections, but for those of its year, under any answers about it."""
    path, years = only_table(Path(path)), set(map(fold, plan.having(roles.YEAR)))
    old = forerunners[0].corrections if forerunners else Corrections()
    only = {column: values for column, values in old.only.items() if fold(column) not in years}
    given = {name: value for name, value in vars(plan.corrections(path)).items() if value}
    own = replace(replace(old, year=year, only=only, scales={}), **given)
    table = corrected(read_table(path, own), replace(plan, files={**plan.files, path: own}))
    scales = {
        column: factor
        for forerunner in forerunners
        for column, factor in forerunner.corrections.scales.items()
        if _still_scaled(column, factor, forerunner, table)
    }
    return replace(table, corrections=replace(own, scales={**scales, **own.scales}))


def _still_scaled(column: str, factor: float, old: Table, new: Table) -> bool:
    """A factor that mended one year's export would spoil the next, if that has gone back to the usual scale."""
    before, now = (typed([table], column, NUMBER).values.median() for table in (old, new))
    return bool(factor == 1 or abs(now * factor - before) < abs(now - before))


def year_labels(stored: Imported) -> list[str]:
    """The years as the tables know them, the roster's last."""
    years = school_years(stored.plan, stored.sources)
    return years.labels[: years.year[-1] + 1]


def roster_label(stored: Imported) -> str:
    return year_labels(stored)[-1]


def roster_of(stored: Imported) -> pd.DataFrame:
    """The `tie` and the grade of each of the roster's rows that has an id."""
    plan, roster = stored.plan, stored.sources.roster
    assert roster
    check_has_ids(plan, roster, stored.sources.history)
    tie = keyed(Imported(plan, Sources(stored.sources.history, roster)))[roster]
    grade = joined([roster.column(column) for column in plan.having(roles.GRADE) or [""]], " ")
    return pd.DataFrame({"tie": tie, roles.GRADE: grade.array})[tie != 0]


def check_has_ids(plan: Plan, table: Table, history: Sequence[Table]) -> None:
    for column in plan.having(roles.ID):
        if not table.has(column):
            check_not_renamed(plan, column, list(history), [table])
            raise Refusal("column-needed", column=column, role=roles.ID, files=Names([table.name]))


def years_named(plan: Plan, table: Table) -> list[str]:
    return [text for column in plan.having(roles.YEAR) for text in table.column(column).cat.categories]


def of_year(plan: Plan, table: Table, year: str) -> Table:
    """The table less its rows of other years, which is refused if those are all it has."""
    named = years_named(plan, table)
    others = in_years(plan, table, [own for own in named if not same_year(own, year)])
    if others.all():
        raise Refusal("other-year", file=table.name, found=max(named), year=year)
    skipped = [*table.skipped.get("filtered", ()), *table.cells.index[others].tolist()]
    return replace(without_rows(table, others), skipped=table.skipped | ({"filtered": skipped} if skipped else {}))


def arranged(plan: Plan, sources: Sources, entries: Sequence[Extra]) -> Imported:
    """The plan with these tables for its files. `entries` are the side tables'."""
    plan = replace(
        plan,
        history=tuple(table.path for table in sources.history),
        roster=sources.roster.path if sources.roster else None,
        extra=tuple(replace(entry, file=side.path) for entry, side in zip(entries, sources.extra, strict=True)),
        files={table.path: table.corrections for table in sources.all},
    )
    return Imported(plan, sources)


def with_side(stored: Imported, new: Table, entry: Extra, kind: Sequence[Table] = ()) -> Imported:
    """Add a side table. The rows that it stands in for go from the stored tables of its `kind`."""
    plan, old = stored.plan, stored.sources
    named = years_named(plan, new) or list(filter(None, [new.corrections.year]))

    def left(side: Table) -> Table:
        if years_named(plan, side):
            return without_rows(side, in_years(plan, side, named or [roster_label(stored)]))
        year = side.corrections.year
        return without_rows(side, np.full(len(side.cells), not year or any(same_year(year, own) for own in named)))

    sides = [(own, side, left(side) if side in kind else side) for own, side in zip(plan.extra, old.extra, strict=True)]
    sides = [*(each for each in sides if len(each[2].cells)), (entry, kind[-1] if kind else new, new)]
    lookups = {side: old.lookups[was] for _, was, side in sides if was in old.lookups}
    sources = replace(old, extra=tuple(side for *_, side in sides), lookups=lookups)
    return arranged(plan, sources, [own for own, *_ in sides])


def editions_of(stored: Imported, path: Path) -> list[Table]:
    """The stored side tables that a file is a new edition of, going by its headings."""
    plan, sides = stored.plan, stored.sources.extra
    headings = set(map(fold, read_like(plan, path).cells.columns))
    keys = set(map(fold, plan.having(roles.ID, roles.NAME, roles.YEAR, *roles.GROUPS)))

    def likeness(side: Table) -> float:
        own = set(map(fold, side.cells.columns))
        own, new = (own - keys, headings - keys) if own - keys else (own, headings)
        return len(own & new) / len(own | new)

    best = max(map(likeness, sides), default=0)
    return [side for side in sides if likeness(side) == best >= _ALIKE]


def with_editions(stored: Imported, paths: Sequence[Path], year: str) -> Imported:
    """A new edition that names no year is for the given one, if the stored editions are each for a year."""
    for path in paths:
        if not (kind := editions_of(stored, path)):
            raise Refusal("side-unknown", file=Path(path).name)
        plan, last = stored.plan, kind[-1]
        new = read_like(plan, path, last)
        if not years_named(plan, new) and (years_named(plan, last) or last.corrections.year):
            new = read_like(plan, path, last, year=year)
        stored = with_side(stored, new, plan.extra[stored.sources.extra.index(last)], kind)
    return stored


def check_same_students(issued: pd.DataFrame, found: pd.DataFrame, file: str, year: str) -> None:
    """Refuse another school's students, and this school's in another year, when most are in another grade."""
    before, now = issued["tie"].unique(), found["tie"].unique()
    common = np.intersect1d(before, now)
    if len(common) < max(len(before), len(now)) / 2:
        raise Refusal("other-students", file=file, common=len(common), before=len(before), now=len(now), year=year)
    if share_regraded(issued, found) > 0.5:
        raise Refusal("other-grades", file=file, year=year)


def share_regraded(before: pd.DataFrame, now: pd.DataFrame) -> float:
    """The share of the students in both whose grade differs; NaN if none has a grade in both."""
    grades = [own.drop_duplicates("tie").set_index("tie")[roles.GRADE].astype("str") for own in (before, now)]
    both = pd.concat(grades, axis=1, keys=["before", "now"]).dropna()
    return float((both["before"].map(spelling) != both["now"].map(spelling)).mean())
