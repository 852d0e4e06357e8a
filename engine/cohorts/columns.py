"""Checking a plan's columns against the files."""

from dataclasses import replace
from difflib import get_close_matches

import pandas as pd

from engine.cohorts import side_tables
from engine.cohorts.headings import check_not_renamed
from engine.cohorts.lookups import lookup_keys
from engine.core.findings import Finding, Refusal
from engine.core.text import Names, fold, quoted
from engine.plan import roles
from engine.plan.model import Extra, Plan, for_column
from engine.reading.sources import Sources
from engine.reading.table import Table, headers
from engine.reading.vocabulary import means

_FEWEST_GROUPS = 5
_NEEDED = (roles.ID, *roles.GROUPS)


def matched(plan: Plan, sources: Sources) -> tuple[Plan, list[Finding]]:
    """The plan as the files bear it out, and findings about columns that it or a file lacks."""
    for table in sources.years:
        _check_students(plan, table)
    if plan.outcome is None:
        raise Refusal("no-outcome")
    plan = _with_long_tables(_without_old_headings(plan, sources), sources)
    plan, findings = _with_outcome(plan)
    if plan.capacity.by != "all" and not plan.having(plan.capacity.by):
        raise Refusal("capacity-group", by=plan.capacity.by)
    return plan, findings + _missing(plan, sources) + _unassigned(plan, sources)


def _check_students(plan: Plan, table: Table) -> None:
    """Refuse a table that names no student, and has just one row for each school or class."""

    def about(*topics: str) -> list[str]:
        return [h for h in table.cells.columns if any(means(h, topic, "id", "name") for topic in topics)]

    places = about(roles.SCHOOL, roles.CLASS)
    labels = [table.column(column).name for column in plan.having(roles.ID, roles.NAME) if table.has(column)]
    if not places or set(labels) - set(places) or len(table.cells) < _FEWEST_GROUPS:
        return
    if any(means(h, "id", "student") or means(h, "name", "student") for h in table.cells.columns):
        return
    groups = pd.concat(map(table.column, {*places, *about(roles.GRADE, roles.YEAR)}), axis=1)
    if not groups.duplicated().any():
        raise Refusal("group-summaries", file=table.name, columns=quoted(places))


def _without_old_headings(plan: Plan, sources: Sources) -> Plan:
    gone = [c for c in plan.columns if for_column(plan.headings, c) and not any(t.has(c) for t in sources.all)]
    return replace(plan, columns={column: role for column, role in plan.columns.items() if column not in gone})


def _with_long_tables(plan: Plan, sources: Sources) -> Plan:
    """A course that only long tables name is their subject, and a table of nothing but dates is counted by them."""
    courses = [c for c in plan.having(roles.COURSE) if not any(table.has(c) for table in sources.years)]
    changes: dict[str, str] = {}
    counted: dict[str, set[str]] = {}
    extra: list[Extra] = []
    for entry, table in side_tables.whole_sides(plan, sources):
        if entry.subject and not table.has(entry.subject):
            raise Refusal("subject-column", file=table.name, column=entry.subject)
        subjects = list(filter(table.has, courses))
        if subjects and (side_tables.is_long(plan, table) or side_tables.names_teachers(plan, table)):
            changes |= dict.fromkeys(subjects, roles.IGNORE)
            entry = replace(entry, subject=entry.subject or subjects[0])
        if (
            entry.date
            and table.has(entry.date)
            and not any(map(table.has, (*plan.measures, *_outcome_and_teachers(plan))))
        ):
            column = next((c for c in plan.columns if fold(c) == fold(entry.date)), entry.date)
            changes[column] = "checkpoint-1"
            counted.setdefault(column, set()).add(side_tables.table_words(table))
        extra.append(entry)
    labels = {
        column: ", ".join(sorted(words)) for column, words in counted.items() if not for_column(plan.labels, column)
    }
    return replace(plan.with_roles(changes), extra=tuple(extra), labels={**labels, **plan.labels})


def _outcome_and_teachers(plan: Plan) -> list[str]:
    return [*(plan.outcome.columns if plan.outcome else ()), *plan.having(roles.TEACHER)]


def _with_outcome(plan: Plan) -> tuple[Plan, list[Finding]]:
    """The plan with the outcome's columns marked as year-end."""
    assert plan.outcome
    if plan.outcome.repeats_grade and not (plan.having(roles.ID) and plan.having(roles.GRADE)):
        raise Refusal("repeats-needs")
    findings = []
    planned = {fold(column): column for column in plan.columns}
    for column in plan.outcome.columns:
        column = planned.get(fold(column), column)
        role = plan.columns.get(column, roles.IGNORE)
        if role != roles.IGNORE and not roles.is_measure(role):
            raise Refusal("outcome-role", column=column, role=role)
        if column in plan.known_now:
            findings.append(Finding("leak", column, {"why": "outcome"}))
        plan = plan.with_roles({column: roles.YEAR_END})
    return plan, findings


def _missing(plan: Plan, sources: Sources) -> list[Finding]:
    findings = []
    sides = [table for _, table in side_tables.whole_sides(plan, sources)]
    for column, role in plan.columns.items():
        if role == roles.IGNORE:
            continue
        if not any(table.has(column) for table in (sources.years if role == roles.ID else sources.all)):
            close = get_close_matches(column, headers(sources.all), n=3, cutoff=0.5) or headers(sources.all)
            raise Refusal("no-such-column", column=column, others=quoted(close))
        if not _from_side(plan, sources, sides, column):
            findings += _missing_from_some(plan, sources, column)
        elif roles.is_measure(role):
            having = [table for table in sides if table.has(column)]
            check_not_renamed(plan, column, having, [t for t in sides if _same_but_one(t, having[0], column)])
    return findings


def _from_side(plan: Plan, sources: Sources, sides: list[Table], column: str) -> bool:
    """Whether a side table gives the column, rather than being matched to students by it."""
    role = plan.columns[column]
    if not any(table.has(column) for table in sources.years):
        return True
    having = [table for table in sides if table.has(column)]
    if role in (roles.SCHOOL, roles.GRADE, roles.CLASS):
        return any(table.has_ids(plan) and not side_tables.is_long(plan, table) for table in having)
    return bool(having) and role not in (roles.ID, roles.YEAR, roles.COURSE)


def _same_but_one(table: Table, other: Table, column: str) -> bool:
    """Whether a side table is another year's edition of one that has the column."""
    lacking = [header for header in other.cells.columns if not table.has(header)]
    same_name = side_tables.table_words(table) == side_tables.table_words(other)
    return same_name and list(map(fold, lacking)) == [fold(column)]


def _missing_from_some(plan: Plan, sources: Sources, column: str) -> list[Finding]:
    role = plan.columns[column]
    having = [table for table in sources.years if table.has(column)]
    lacking = [table for table in sources.years if not table.has(column)]
    past = [table for table in lacking if table is not sources.roster]
    check_not_renamed(plan, column, having, past if role == roles.YEAR or column in plan.known_later else lacking)
    if lacking and role in _NEEDED:
        raise Refusal("column-needed", column=column, role=role, files=Names(table.name for table in lacking))
    files = Names(table.name for table in past)
    if past and (role == roles.YEAR or (column in plan.outcome_columns and len(past) == len(sources.history))):
        raise Refusal("column-needed", column=column, role=role, files=files)
    return [Finding("column-missing", column, {"files": files})] if past and roles.is_measure(role) else []


def _unassigned(plan: Plan, sources: Sources) -> list[Finding]:
    used = [*plan.columns, *(name for entry in plan.extra for name in (entry.date, entry.subject) if name)]
    used += [key for side, lookup in sources.lookups.items() for key in lookup_keys(side, lookup)]
    planned = set(map(fold, used))
    return [Finding("unassigned", header) for header in headers(sources.all) if fold(header) not in planned]
