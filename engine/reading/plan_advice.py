"""The plan for tables that are already sorted: roles, outcome, years, and what a preset adds."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from engine.core.language import translation
from engine.plan import roles
from engine.plan.corrections import Corrections
from engine.plan.model import Outcome, Plan
from engine.reading.column_advice import advised_roles
from engine.reading.outcome_advice import outcome_column, stated_outcome
from engine.reading.preset_files import Preset
from engine.reading.presets import preset_of
from engine.reading.repeat_advice import repeating
from engine.reading.side_advice import has_repeats, side_entry
from engine.reading.sources import Sources
from engine.reading.synthetic import is_synthetic
from engine.reading.table import Table, column_through
from engine.reading.vocabulary import demographic_lock
from engine.reading.year_advice import named_years, year_in, year_labels
from engine.reading.years import year_key

_ADDED_YEAR = "School year"


def suggested(sources: Sources) -> Plan:
    """The whole suggestion for sorted tables. Unsure columns are not listed, and the outcome is None if unclear."""
    plan = Plan(
        history=tuple(table.path for table in sources.history),
        roster=sources.roster.path if sources.roster else None,
        columns=advised_roles(sources),
        files={table.path: table.corrections for table in sources.all if table.corrections != Corrections()},
        synthetic=any(is_synthetic(table.path) for table in sources.years),
    )
    plan = replace(
        plan,
        outcome=_outcome(sources, plan),
        extra=tuple(side_entry(side, sources.lookups.get(side), sources, plan) for side in sources.extra),
    )
    plan = _with_years(plan, sources)
    preset = preset_of(sources.all)
    return _following(preset, plan, sources) if preset else plan


def suggest_outcome(sources: Sources) -> Outcome | None:
    return stated_outcome(sources) or _outcome(sources, Plan((Path(),), columns=advised_roles(sources)))


def _outcome(sources: Sources, plan: Plan) -> Outcome | None:
    return stated_outcome(sources) if outcome_column(sources) else repeating(sources, plan)


def _with_years(plan: Plan, sources: Sources) -> Plan:
    """Give the years that only the tables' names tell, where the order of the past years is not enough."""
    column, named = next(iter(plan.having(roles.YEAR)), None), named_years(sources.all)
    lacking = [t for t in (*sources.years, *sources.extra) if not (column and t.column(column).count())]
    years = {table: year for table in lacking if (year := table.corrections.year or named.get(table))}
    past = [years[table] for table in sources.history if table in years]
    if sources.roster in years and not _is_later(years[sources.roster], past):
        # The names do not count years in one way, so no table's can be trusted.
        return plan
    if column is None and not _are_years(sources, years, plan):
        return plan
    if column is None and len(set(past)) < len(past):
        plan = plan.with_roles({_ADDED_YEAR: roles.YEAR})
    labels = [label for table in sources.years for label in year_labels(table) or [years.get(table, "")]]
    spelled = {year_in(label): label for label in labels}
    for table, year in years.items():
        # Beside years like 2024/25, a side table's 2025 could be either of two, and the user is asked.
        if year in spelled and table not in sources.lookups and (table in sources.extra or plan.having(roles.YEAR)):
            plan = plan.correcting(table.path, year=spelled[year])
        elif table in sources.years and year != table.stem:
            plan = plan.correcting(table.path, year=year)
    return plan


def _is_later(year: str, past: list[str]) -> bool:
    return all((year_key(year) or (0, ""))[0] > (year_key(other) or (0, ""))[0] for other in past)


def _are_years(sources: Sources, years: Mapping[Table, str], plan: Plan) -> bool:
    """Two tables that are named for one year and share their students are terms, and stay apart."""
    if not all(table in years for table in sources.history):
        return False
    for year in {years[table] for table in sources.history}:
        if len(own := [table for table in sources.history if years[table] == year]) > 1:
            ids = [column_through(own, column) for column in plan.having(roles.ID)]
            if not ids or has_repeats(ids):
                return False
    return True


def _following(preset: Preset, plan: Plan, sources: Sources) -> Plan:
    def in_use(column: str) -> bool:
        return any(table.has(column) for table in sources.all)

    def is_open(column: str) -> bool:
        # Replacing M and F by numbers would take the lock off a column that only its values give away.
        return not demographic_lock(column, column_through(sources.all, column))

    for table in sources.all:
        if preset.knows(table.has):
            own = {key: value for key in ("decimal", "dates") if (value := getattr(preset.read, key))}
            own = {key: getattr(table.corrections, key) or value for key, value in own.items()}
            # A roster has only its first half-year.
            only = {c: kept for c, kept in preset.read.only.items() if table.column(c).isin(kept).any()}
            plan = plan.correcting(table.path, **own, only={**only, **table.corrections.only})
    return replace(
        plan,
        types={column: kind for column, kind in preset.plan.types.items() if in_use(column)},
        labels={column: translation(label) for column, label in preset.plan.labels.items() if in_use(column)},
        values={column: own for column, own in preset.plan.values.items() if in_use(column) and is_open(column)},
    )
