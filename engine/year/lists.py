"""Which of a project's lists is in use, and saving the one that follows it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import pandas as pd

from engine.core.findings import Finding, Refusal
from engine.core.language import tr
from engine.core.progress import Progress
from engine.forecast import forecast_from
from engine.packs.matching import without_pack
from engine.packs.using import forecast_again
from engine.plan import roles
from engine.plan.answers import Answer
from engine.plan.method import RULE
from engine.project import layout
from engine.project.contents import Run
from engine.project.project import YEAR_END, Project
from engine.project.stored_imports import Imported
from engine.results.district import pack_finding
from engine.results.forecast import Forecast
from engine.results.results import Results, results_at
from engine.year.tables import answered

UPDATE, CHECKPOINT, PLACES, NEXT_YEAR = "update", "checkpoint", "places", "next-year"
STEPS = (UPDATE, CHECKPOINT, PLACES, YEAR_END, NEXT_YEAR)
# A step's attachment: the number of the run `before` it and, for an update, of the one whose `cut_off` holds.
FOLLOWS = "follows"


def current(project: Project) -> Run:
    """The list in use."""
    return all_lists(project)[-1]


def first_day_list(project: Project) -> Run:
    """The current year's latest list before any checkpoint."""
    lists = all_lists(project)
    own = [run for run in lists if run.school_year == lists[-1].school_year]
    first = next((place for place, run in enumerate(own) if run.kind == CHECKPOINT), len(own))
    return own[max(first - 1, 0)]


def all_lists(project: Project) -> list[Run]:
    """Oldest first."""
    if not (lists := [run for run in project.runs() if run.school_year and run.kind != YEAR_END]):
        raise layout.refusal("year-no-list", project.path)
    return lists


def latest_step(project: Project) -> Run:
    return next((run for run in reversed(project.runs()) if run.kind in STEPS), None) or project.run()


def followed(project: Project, run: Run, part: str = "before") -> Run | None:
    """The run that a step's run follows, unless it has been erased."""
    number = (project.attachment(run, FOLLOWS) or {}).get(part)
    return next((own for own in project.runs() if own.number == number), None)


def last_printed(project: Project, run: Run) -> Run | None:
    """The year's earlier list that teachers may hold: the last whose sheets were all issued, else the first to be
    printed or exported at all. There may be no printing between two steps."""
    earlier = [own for own in all_lists(project) if own.school_year == run.school_year and own.number < run.number]
    logged = {(entry.action, entry.run) for entry in project.log()}
    whole = [own for own in earlier if ("sheets", own.number) in logged]
    in_part = [own for own in earlier if {("print", own.number), ("export", own.number)} & logged]
    return next(iter(whole[-1:] or in_part), None)


def opened(project: Project, run: Run, answers: Sequence[Answer], progress: Progress) -> tuple[Results, Imported]:
    """A list, and its tables under the plan that made it, at its capacity and with the answers given since."""
    step = progress.part(0, 1, tr("Opening the project"))
    results = project.results(run, step)
    stored = run.import_number and project.imported(run.import_number, step)
    if not stored or stored.sources.roster is None or results.roster is None:
        raise layout.refusal("year-no-list", project.path)
    made = results.forecast.plan
    plan = replace(stored.plan, capacity=results.capacity, model=made.model, method=made.method)
    stored = answered(Imported(replace(plan, remedy=made.remedy and plan.remedy), stored.sources), answers)
    if pack_finding(results.forecast) and stored.plan.model == RULE:
        stored = Imported(without_pack(stored.plan, made.outcome), stored.sources)
    return results, stored


def forecast_after(before: Results, stored: Imported, progress: Progress) -> Forecast:
    """A list that a district's pack made goes on being ranked by that pack."""
    if pack_finding(before.forecast) and stored.plan.model != RULE:
        return forecast_again(before.forecast, stored.plan, stored.sources, progress)
    return forecast_from(stored.plan, progress, stored.sources)


def ranked_afresh(before: Results, stored: Imported, progress: Progress) -> Results:
    """An empty list must not take the place of the one in use while the rule could make one."""
    forecast = forecast_after(before, stored, progress)
    if forecast.no_signal and forecast.rule_possible:
        raise Refusal("year-no-signal")
    return results_at(forecast, stored.plan.capacity)


def check_ids(results: Results) -> None:
    if not results.forecast.plan.having(roles.ID):
        raise Refusal("year-needs-ids")


def identities(students: pd.DataFrame) -> pd.MultiIndex:
    """What finds a student's row, or their row for one course, in another run."""
    return pd.MultiIndex.from_arrays([students["tie"], students[roles.COURSE].astype("str").fillna("")])


def noted(results: Results, *findings: Finding) -> Results:
    """In place of any with the same codes, and in the forecast too, so that they outlast a change of capacity."""

    def with_new(old: Sequence[Finding]) -> tuple[Finding, ...]:
        return (*(own for own in old if all(own.code != new.code for new in findings)), *findings)

    forecast = replace(results.forecast, findings=with_new(results.forecast.findings))
    return replace(results, forecast=forecast, findings=with_new(results.findings))


def dated() -> Finding:
    """Every page of a list with this finding bears its day."""
    return Finding("reissued", values={"day": date.today().isoformat()})


def saved(
    project: Project, results: Results, data: Imported | int, kind: str, year: str, progress: Progress, **follows: Run
) -> Run:
    """`data` are the run's tables, or the number of their import."""
    step = progress.part(0.9, 1, tr("Saving the project"))
    with project.saving():
        number = data if isinstance(data, int) else project.add_import(data.plan, data.sources, step)
        run = project.add_run(results, number, kind, year, step)
        project.attach(run, FOLLOWS, {part: own.number for part, own in follows.items()})
    return run
