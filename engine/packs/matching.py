"""Matching a school's columns to a pack's. The school's plan names the matches under `headings`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.cohorts.outcomes import by_value
from engine.core.findings import Refusal
from engine.core.text import fold, quoted
from engine.guards.lock import locks_on
from engine.packs.keys import GROUP_ROLES, loose
from engine.packs.pack import Pack
from engine.plan import roles
from engine.plan.method import RECOMMENDED, Method
from engine.plan.model import Outcome, Plan, for_column
from engine.reading.cells import stack
from engine.reading.sources import Sources


def heading_for(plan: Plan, column: str) -> str | None:
    """The school's own heading for one of the pack's columns, if it has another."""
    found = (old for old, new in plan.headings.items() if fold(old) != fold(new) == fold(column))
    return next(found, None)


def fitted(pack: Pack, plan: Plan, sources: Sources) -> Plan:
    """The school's files, labels and demographics, with the pack's inputs in place of any others."""
    theirs, outcome = pack.plan, _outcome(pack, plan)
    own = _renamed(plan, plan.columns)
    present = [column for column in pack.measured if any(table.has(column) for table in sources.all)]
    inputs = [column for column in present if column in outcome.columns or _is_needed(pack, column)]
    for column in inputs:
        _check_match(pack, plan, sources, column)
    wanted = set(map(fold, inputs))
    others = {name: roles.IGNORE if roles.is_measure(role) else role for name, role in own.items()}
    mine = {column: plan.label(old) for column in inputs if (old := heading_for(plan, column))}
    summarised = {need.column: theirs.label(need.column) for need in pack.needs if need.summary}
    plan = replace(
        plan,
        outcome=outcome,
        columns={name: role for name, role in others.items() if fold(name) not in wanted}
        | {column: theirs.columns[column] for column in inputs},
        as_of=theirs.as_of,
        checkpoints={**theirs.checkpoints, **plan.checkpoints},
        types=_over(_renamed(plan, plan.types), {c: kind for c, kind in theirs.types.items() if c in inputs}),
        labels=_over(_over(theirs.labels, mine | _renamed(plan, plan.labels)), summarised),
        released=_over(theirs.released, _renamed(plan, plan.released)),
        model=RECOMMENDED,
        method=Method(),
        remedy=None,
    )
    _check_roles(pack, plan, sources)
    if outcome is theirs.outcome:
        _check_outcome(plan, outcome, sources)
    return plan


def without_pack(plan: Plan, outcome: Outcome | None) -> Plan:
    """A plan that was matched to a pack, made to stand alone. `outcome` serves if the school has none of its own.

    A matched column goes by the district's heading, and the school's settings for it must follow.
    """
    tables = {name: getattr(plan, name) for name in ("columns", "types", "labels", "released")}
    followed: dict[str, Any] = {name: _over(_renamed(plan, own), own) for name, own in tables.items()}
    return replace(plan, outcome=_own_outcome(plan) or outcome, **followed)


def _is_needed(pack: Pack, column: str) -> bool:
    return any(need.column == column for need in pack.needs)


def _renamed(plan: Plan, table: Mapping[str, str]) -> dict[str, str]:
    return {for_column(plan.headings, name) or name: value for name, value in table.items()}


def _over(under: Mapping[str, str], over: Mapping[str, str]) -> dict[str, str]:
    return {**{name: value for name, value in under.items() if for_column(over, name) is None}, **over}


def _outcome(pack: Pack, plan: Plan) -> Outcome:
    """Words for passing and failing are the school's own. A pass mark is the district's, like the marks' scale."""
    theirs = pack.plan.outcome
    assert theirs
    return (_own_outcome(plan) or theirs) if theirs.failed else theirs


def _own_outcome(plan: Plan) -> Outcome | None:
    if plan.outcome is None:
        return None
    columns = tuple(for_column(plan.headings, name) or name for name in plan.outcome.columns)
    return replace(plan.outcome, columns=columns)


def _check_match(pack: Pack, plan: Plan, sources: Sources, column: str) -> None:
    """Renaming must not carry a column past the demographic lock, or fail unnoticed."""
    role, released = pack.plan.columns[column], for_column(pack.plan.released, column)
    for heading, lock in locks_on(plan, sources, column).items():
        if lock == "certain" or (lock and not (released or for_column(plan.released, heading))):
            raise Refusal(f"locked-{lock}", column=heading, role=role)
        own = for_column(plan.columns, heading)
        if own in roles.LABELS or (own == roles.DEMOGRAPHIC and not lock):
            raise Refusal("pack-column-role", heading=heading, column=column, role=own)
        if fold(heading) != fold(column) and (both := [table.name for table in sources.all if table.has(heading)]):
            raise Refusal("pack-column-taken", heading=heading, column=column, file=both[0])


def _check_roles(pack: Pack, plan: Plan, sources: Sources) -> None:
    if sources.roster is None:
        raise Refusal("pack-needs-roster")
    if pack.needs_last_year and not plan.having(roles.ID):
        raise Refusal("pack-needs-id")
    for role in GROUP_ROLES:
        if (theirs := pack.plan.having(role)) and not plan.having(role):
            raise Refusal("pack-needs-role", column=theirs[0], role=role)
    if not pack.plan.having(roles.COURSE) and any(map(sources.roster.has, plan.having(roles.COURSE))):
        raise Refusal("pack-courses")


def _check_outcome(plan: Plan, outcome: Outcome, sources: Sources) -> None:
    for column in outcome.columns:
        if not any(table.has(column) for table in sources.all):
            raise Refusal("pack-column", column=column)
    if outcome.failed:
        cells = stack([table.column(outcome.columns[0]) for table in (*sources.history, *sources.extra)])
        strange = cells[cells.notna() & ~(by_value(cells, outcome) >= 0)]
        for value in unsettled(plan, outcome.columns[0], sorted(strange.unique())):
            raise value_question(outcome.columns[0], value, (*outcome.failed, *outcome.passed))


def unsettled(plan: Plan, column: str, values: list[str]) -> list[str]:
    """A value that the plan turns into itself is known not to be one of the district's."""
    settled = {loose(new) for name, own in plan.values.items() if fold(name) == fold(column) for new in own.values()}
    return [value for value in values if loose(value) not in settled]


def value_question(column: str, value: str, options: tuple[str, ...], may_differ: bool = True) -> Refusal:
    asked = {"column": column, "value": value, "options": options, "may_differ": may_differ}
    return Refusal("pack-value", values=quoted(options), **asked)
