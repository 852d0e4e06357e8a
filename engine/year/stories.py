"""What a step found, from its stored run and the one before it. Nothing is learned or ranked again."""

from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.core.staging import staged
from engine.project import layout
from engine.project.contents import Run
from engine.project.project import YEAR_END, Project
from engine.reports import year_changes, year_outcomes
from engine.reports.exports import scores_table, validation_table, ventiles_table, write_csv
from engine.reports.folder import write_results, write_sheets
from engine.reports.year_files import story_pdf
from engine.reports.year_story import Story
from engine.results.decisions import decided
from engine.results.results import Results
from engine.year import lists
from engine.year.year_end import AS_DECIDED, SUPPORTED, judged, supported

_CHANGES = {
    lists.UPDATE: year_changes.update_story,
    lists.CHECKPOINT: year_changes.checkpoint_story,
    lists.PLACES: year_changes.places_story,
}


def story(project: Project, run: Run, progress: Progress = SILENT) -> Story | None:
    """None for a run that is no step, or whose list or the one before it has been erased."""
    if run.kind == YEAR_END:
        return _year_end(project.results(run, progress), run.school_year)
    if run.kind not in lists.STEPS:
        return None
    after = _as_decided(project, run, progress.part(0, 0.4))
    if run.kind == lists.NEXT_YEAR:
        helped = np.zeros(0, bool) if after.validation is None else supported(project, after, after.validation)
        return year_outcomes.next_year_story(run.school_year, after, helped)
    earlier = lists.followed(project, run)
    before = _as_decided(project, earlier, progress.part(0.4, 0.8)) if earlier else None
    if before is None or before.roster is None or after.roster is None:
        return None
    last = lists.last_printed(project, run) or earlier
    printed = before if last is None or last == earlier else _as_decided(project, last, progress.part(0.8, 1))
    return _CHANGES[run.kind](before, after, printed)


def _as_decided(project: Project, run: Run, progress: Progress) -> Results:
    return decided(project.results(run, progress), project.decisions(run.school_year))


def _year_end(closed: Results, year: str) -> Story:
    ranked, chosen = judged(closed), judged(closed, AS_DECIDED)
    if ranked is None or chosen is None or ranked.validation is None:
        return year_outcomes.no_year_end(year, closed)
    return year_outcomes.year_end_story(year, closed, ranked, chosen, ranked.validation[SUPPORTED].to_numpy())


def write_story(project: Project, run: Run, folder: Path, pdf: bool = True, progress: Progress = SILENT) -> Story:
    """Write the step's report and tables, and the lists that it changed. Nothing already in the folder is replaced."""
    if not (told := story(project, run, progress.part(0, 0.1))):
        raise layout.refusal("year-no-step", project.path, run=run.number)
    results, step = told.results, progress.part(0.1, 1, tr("Writing the results"))
    with project.recording("export", run, sheets=pdf and run.kind != YEAR_END), staged(Path(folder)) as stage:
        if run.kind == lists.NEXT_YEAR:
            write_results(results, stage, pdf, step)
        elif run.kind != YEAR_END and results.roster is not None:
            write_csv(scores_table(results, results.roster), stage / "scores.csv")
            write_sheets(results, told.reprint if pdf else (), results.forecast.plan.paper, stage / "lists", step)
        if told.judged:
            _write_outcomes(results, told.judged, stage)
        else:
            for table in told.tables:
                write_csv(pd.DataFrame(table.sheet.rows, columns=table.sheet.headers), stage / f"{table.name}.csv")
        if pdf:
            (stage / f"{run.kind}.pdf").write_bytes(story_pdf(told))
    return told


def _write_outcomes(closed: Results, ranked: Results, folder: Path) -> None:
    rows, chosen = ranked.validation, judged(closed, AS_DECIDED)
    assert rows is not None and chosen
    more = rows[[AS_DECIDED, SUPPORTED]].astype("int8")
    write_csv(validation_table(ranked).join(more), folder / "outcomes.csv")
    write_csv(ventiles_table(ranked), folder / "ventiles.csv")
    write_csv(ranked.fairness, folder / "fairness.csv")
    write_csv(chosen.fairness, folder / "fairness_as_decided.csv")
