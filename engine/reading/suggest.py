"""A first plan for the user's files, folders, ZIPs and workbooks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.core.findings import Refusal
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.plan.model import Plan
from engine.reading import matching
from engine.reading.arrangement import arrange
from engine.reading.changes import watching
from engine.reading.column_advice import ColumnAdvice, advise
from engine.reading.containers import only_table, tables_in
from engine.reading.outcome_advice import OutcomeValue, outcome_column, outcome_values
from engine.reading.plan_advice import suggest_outcome, suggested
from engine.reading.presets import corrections_for
from engine.reading.sources import Sources
from engine.reading.table import Table, read_table
from engine.reading.year_advice import order_years, year_labels

__all__ = [
    "ColumnAdvice",
    "OutcomeValue",
    "Suggestion",
    "advise",
    "arrange",
    "order_years",
    "outcome_column",
    "outcome_values",
    "suggest",
    "suggest_outcome",
    "suggest_plan",
    "suggested",
    "year_labels",
]


@dataclass(frozen=True)
class Suggestion:
    """`unused` says, by name, why tables were left out. `matches` are proposed for the tables with other ids."""

    plan: Plan
    sources: Sources
    unused: Mapping[str, str]
    matches: Mapping[Table, list[matching.Match]]


def suggest_plan(history: Sequence[Path], roster: Path | None = None) -> Plan:
    """A plan for whatever the paths hold. Unsure columns are not listed, and the outcome is None if it is not clear."""
    return suggest(history, roster).plan


def suggest(
    paths: Sequence[Path], roster: Path | None = None, accept_matches: bool = False, progress: Progress = SILENT
) -> Suggestion:
    """A table with other ids is in the plan only with `accept_matches`, and then only for its sure matches."""
    with watching(filter(None, (*paths, roster))):
        chosen = _table(only_table(roster)) if roster else None
        tables, unread = _read(paths, chosen, progress.part(0, 0.6, tr("Reading the files")))
    progress.part(0.6, 1, tr("Looking at the columns"))
    found = arrange(list(tables.values()), chosen)
    tables |= {chosen.path: chosen} if chosen else {}
    if not found.history:
        raise Refusal("plan-history")
    sides = [tables[entry.file] for entry in found.extra]

    def sources_with(extra: Iterable[Table]) -> Sources:
        lookups = {tables[entry.file]: tables[entry.lookup] for entry in found.extra if entry.lookup}
        own = tuple(extra)
        past, present = tuple(tables[path] for path in found.history), tables[found.roster] if found.roster else None
        return Sources(past, present, own, {side: lookups[side] for side in own if side in lookups})

    sources = sources_with(sides)
    plan = suggested(sources)
    matches = {side: matching.propose(side, sources, plan) for side in sides if matching.needed(side, sources, plan)}
    pairs = {side: matching.sure_pairs(own) if accept_matches else {} for side, own in matches.items()}
    if waiting := [side for side in matches if not pairs[side]]:
        sources = sources_with(side for side in sides if side not in waiting)
        plan = suggested(sources)
    for side, own in pairs.items():
        plan = matching.confirmed(plan, side, own)
    return Suggestion(plan, sources, unread | {tables[path].name: why for path, why in found.unused.items()}, matches)


def _table(path: Path) -> Table:
    return read_table(path, corrections_for(path))


def _read(paths: Sequence[Path], roster: Table | None, progress: Progress) -> tuple[dict[Path, Table], dict[str, str]]:
    """The tables, and why others are none. Blank sheets among the tables are passed over."""
    named = {path.resolve() for path in paths}
    found = {own.resolve(): own for path in paths for own in tables_in(path)}
    tables, refusals = {}, {}
    with watching(found.values()):
        for done, (whole, path) in enumerate(found.items()):
            progress.at(done / len(found))
            try:
                if not (roster and whole == roster.path.resolve()):
                    tables[path] = _table(path)
            except Refusal as refusal:
                if whole in named or refusal.code != "no-rows":
                    raise
                refusals[path] = refusal
    if refusals and not tables:
        raise next(iter(refusals.values()))
    return tables, {path.name: tr("It holds no table of students.") for path in refusals}
