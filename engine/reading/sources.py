"""The tables that a plan names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.core.findings import Refusal
from engine.core.progress import SILENT, Progress
from engine.plan import roles
from engine.plan.model import Plan
from engine.reading.changes import watching
from engine.reading.containers import only_table, tables_in
from engine.reading.corrected import corrected
from engine.reading.table import Table, read_table
from engine.reading.years import YearKey, calendar_key, year_key


@dataclass(frozen=True)
class Sources:
    """`extra` is in the order of the plan's, and `lookups` gives a side table's look-up."""

    history: tuple[Table, ...]
    roster: Table | None = None
    extra: tuple[Table, ...] = ()
    lookups: Mapping[Table, Table] = field(default_factory=dict)

    @property
    def years(self) -> tuple[Table, ...]:
        """The tables with a row for each student: past years, then the roster."""
        return (*self.history, self.roster) if self.roster else self.history

    @property
    def all(self) -> tuple[Table, ...]:
        return tuple(dict.fromkeys((*self.years, *self.extra, *self.lookups.values())))


def read_sources(plan: Plan, progress: Progress = SILENT) -> Sources:
    sides = [path for entry in plan.extra for path in (entry.file, entry.lookup)]
    with watching(filter(None, (*plan.history, plan.roster, *sides))) as watch:
        roster = [only_table(plan.roster)] if plan.roster else []
        extra = [only_table(entry.file) for entry in plan.extra]
        lookups = {side: only_table(own.lookup) for side, own in zip(extra, plan.extra, strict=True) if own.lookup}
        others = [*roster, *extra, *{path.resolve(): path for path in lookups.values()}.values()]
        history = [_past_years(entry, others) for entry in plan.history]
        paths = [*(path for entry in history for path in entry), *others]
        # A folder's files are only known now.
        watch(paths)
        tables = _read_once(paths, plan, progress)

    def read(paths: Sequence[Path]) -> tuple[Table, ...]:
        return tuple(tables[path.resolve()] for path in paths)

    return Sources(
        tuple(table for entry in history for table in _oldest_first(read(entry), plan)),
        next(iter(read(roster)), None),
        read(extra),
        dict(map(read, lookups.items())),  # type: ignore[arg-type]
    )


def _read_once(paths: Sequence[Path], plan: Plan, progress: Progress) -> dict[Path, Table]:
    """The corrected tables, by their resolved paths."""
    tables: dict[Path, Table] = {}
    for done, path in enumerate(paths):
        progress.at(done / len(paths))
        if path.resolve() in tables:
            raise Refusal("file-twice", file=tables[path.resolve()].name)
        tables[path.resolve()] = corrected(read_table(path, plan.corrections(path)), plan)
    return tables


def _past_years(entry: Path, others: list[Path]) -> list[Path]:
    """The entry's tables, less those that the plan puts to another use, unless that leaves none."""
    inside, taken = tables_in(entry), set(map(Path.resolve, others))
    return [path for path in inside if path.resolve() not in taken] or inside


def _oldest_first(tables: Sequence[Table], plan: Plan) -> Sequence[Table]:
    """If any table's year is unknown, the order of their names, or of the sheets, stands."""

    def first_year(table: Table) -> YearKey | None:
        labels = (label for name in plan.having(roles.YEAR) for label in table.column(name).cat.categories)
        return min(filter(None, map(year_key, labels)), default=calendar_key(table.stem))

    years = {table: year for table in tables if (year := first_year(table))}
    return sorted(tables, key=years.__getitem__) if len(years) == len(tables) else tables
