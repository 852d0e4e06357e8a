"""The finished year's export takes its roster's place among the past years, and a new roster is ranked."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.cohorts.side_tables import names_teachers
from engine.core.findings import Finding, Refusal
from engine.core.progress import SILENT, Progress
from engine.plan import roles
from engine.plan.answers import Answer, by_rule
from engine.plan.method import RECOMMENDED, RULE
from engine.plan.model import Plan
from engine.project.contents import Run
from engine.project.project import Project
from engine.project.school_years import in_years, same_year, school_year_of
from engine.project.stored_imports import Imported
from engine.project.trimmed_imports import without_rows
from engine.reading.sources import Sources
from engine.reading.table import Table
from engine.reading.years import calendar_key, year_key
from engine.results.results import Results
from engine.year import lists, tables


def ranking_by(rule: bool) -> Answer:
    """A list that had to be made by rule need not bind the years after it."""

    def by_forecast(plan: Plan) -> Plan:
        return replace(plan, model=RECOMMENDED) if plan.model == RULE else plan

    return Answer("", by_rule if rule else by_forecast)


def begin_year(
    project: Project,
    export: Path,
    roster: Path,
    sides: Sequence[Path] = (),
    answers: Sequence[Answer] = (),
    progress: Progress = SILENT,
) -> Run:
    """`sides` are new editions of side tables. One that names no year is the new year's if it names teachers."""
    run = lists.current(project)
    before, stored = lists.opened(project, run, answers, progress.part(0, 0.05))
    stored = rolled_on(before, stored, run.school_year, export, roster, sides)
    results = lists.ranked_afresh(before, stored, progress.part(0.05, 0.9))
    if len(before.forecast.teaching) and results.forecast.teaching.empty:
        results = lists.noted(results, Finding("teachers-needed"))
    year = school_year_of(results.forecast, (own.school_year for own in project.runs()))
    return lists.saved(project, results, stored, lists.NEXT_YEAR, year, progress, before=run)


def rolled_on(
    before: Results, stored: Imported, year: str, export: Path, roster: Path | None, sides: Sequence[Path]
) -> Imported:
    """The stored tables once `year` has ended, as of the first day of the next."""
    plan, old = replace(stored.plan, as_of=roles.YEAR_START), stored.sources
    assert old.roster
    was, label = tables.roster_label(stored), _label(stored, year)
    finished = tables.of_year(plan, tables.read_like(plan, export, old.history[-1], old.roster, year=label), year)
    if plan.having(roles.ID):
        found = tables.roster_of(Imported(plan, replace(old, roster=finished)))
        tables.check_same_students(before.roster, found, finished.name, year)
    history = [without_rows(table, in_years(plan, table, [year])) for table in old.history]
    extra = {side: _pinned(stored, side, was, label) for side in old.extra}
    sources = Sources(
        history=(*(table for table in history if len(table.cells)), finished),
        roster=_new_roster(stored, roster, label) if roster else None,
        extra=tuple(extra.values()),
        lookups={extra[side]: lookup for side, lookup in old.lookups.items()},
    )
    stored = tables.arranged(plan, sources, plan.extra)
    if sources.roster and plan.having(roles.ID):
        _check_moved_up(before, stored, year)
    for path in sides:
        teaching = any(names_teachers(plan, side) for side in tables.editions_of(stored, path))
        stored = tables.with_editions(stored, [path], tables.roster_label(stored) if teaching and roster else label)
    return stored


def _label(stored: Imported, year: str) -> str:
    """The finished year as its rows will spell it. A roster with no year of its own went by its file's name."""
    assert stored.sources.roster
    if named := tables.years_named(stored.plan, stored.sources.roster):
        return named[0]
    return _after(tables.year_labels(stored)[-2]) if stored.plan.having(roles.YEAR) else year


def _after(label: str) -> str:
    return str((year_key(label) or (0, ""))[0] + 1)


def _new_roster(stored: Imported, path: Path, finished: str) -> Table:
    plan, old = stored.plan, stored.sources.roster
    assert old
    new = tables.read_like(plan, path, old)
    if named := tables.years_named(plan, new):
        latest = max(named, key=lambda label: year_key(label) or (0, ""))
        if same_year(latest, finished):
            raise Refusal("not-next-year", file=new.name, year=finished)
        return tables.of_year(plan, new, latest)
    later = (calendar_key(new.stem) or (0, ""))[0] > (calendar_key(finished) or (0, ""))[0]
    return new if later else replace(new, stem=_after(finished))


def _pinned(stored: Imported, side: Table, was: str, label: str) -> Table:
    """Teaching groups that name no year were this year's, and must not send next year's lists to those teachers."""
    plan, year = stored.plan, side.corrections.year
    undated = not year and not tables.years_named(plan, side) and names_teachers(plan, side)
    if not (undated or year == was):
        return side
    cells = {name: side.column(name).cat.rename_categories({was: label}) for name in plan.having(roles.YEAR)}
    cells = {str(column.name): column for column in cells.values() if column.name}
    return replace(side, cells=side.cells.assign(**cells), corrections=replace(side.corrections, year=label))


def _check_moved_up(before: Results, stored: Imported, year: str) -> None:
    """Only a roster that names no year can be the old one again unnoticed."""
    new = stored.sources.roster
    assert new
    if (
        not tables.years_named(stored.plan, new)
        and tables.share_regraded(before.roster, tables.roster_of(stored)) < 0.1
    ):
        raise Refusal("not-next-year", file=new.name, year=year)
