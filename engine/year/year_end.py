"""The year's outcomes, set beside the list that was issued."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.cohorts.columns import matched
from engine.cohorts.records import build_records
from engine.core.arrays import Flags, Floats, take
from engine.core.findings import Refusal
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.evaluation.metrics import auc_estimate, track_record
from engine.evaluation.ventiles import ventile_table
from engine.fairness.audit import audit
from engine.plan.answers import Answer
from engine.project.contents import Run
from engine.project.project import YEAR_END, Project
from engine.project.school_years import same_year
from engine.project.stored_imports import Imported
from engine.project.trimmed_results import scored_without
from engine.results.decisions import decided, student_labels
from engine.results.forecast import Check, Scored
from engine.results.results import Results
from engine.year import lists
from engine.year.next_year import rolled_on

# A year-end run is the issued list with these columns in its roster, so that erasure treats it as any other.
OUTCOME, AS_DECIDED, SUPPORTED = "outcome", "listed_as_decided", "supported"


def close_year(
    project: Project,
    export: Path,
    sides: Sequence[Path] = (),
    next_roster: Path | None = None,
    run: Run | None = None,
    answers: Sequence[Answer] = (),
    progress: Progress = SILENT,
) -> Run:
    """`run` is the list to judge. `next_roster` is needed where failing means being in the same grade next year."""
    run = run or lists.first_day_list(project)
    issued, stored = lists.opened(project, run, answers, progress.part(0, 0.1))
    lists.check_ids(issued)
    # A pack's list was made for the district's meaning of failing, which the school's own plan may not have.
    stored = Imported(replace(stored.plan, outcome=issued.forecast.plan.outcome), stored.sources)
    if stored.plan.outcome and stored.plan.outcome.repeats_grade and not next_roster:
        raise Refusal("year-end-needs-roster")
    stored = rolled_on(issued, stored, run.school_year, export, next_roster, sides)
    outcome = _outcomes(issued.roster, stored, progress.part(0.1, 0.8, tr("Reading the outcomes")))
    if np.isnan(outcome).mean() > 0.5:
        known, file = int((~np.isnan(outcome)).sum()), stored.sources.history[-1].name
        raise Refusal("year-end-no-outcomes", file=file, known=known, students=len(outcome))
    assert issued.roster is not None and run.import_number
    chosen = decided(issued, project.decisions(run.school_year)).roster
    assert chosen is not None
    more = {OUTCOME: outcome, AS_DECIDED: chosen["listed"], SUPPORTED: supported(project, issued, issued.roster, run)}
    results = replace(issued, roster=issued.roster.assign(**more))
    return lists.saved(project, results, run.import_number, YEAR_END, run.school_year, progress, before=run)


def _outcomes(roster: pd.DataFrame, stored: Imported, progress: Progress) -> Floats:
    records = build_records(matched(stored.plan, stored.sources)[0], stored.sources, progress)
    keys = records.keys[records.keys["file"] == len(stored.sources.history) - 1]
    return take(keys["failed"].to_numpy(), lists.identities(keys).get_indexer(lists.identities(roster)))


def supported(project: Project, results: Results, students: pd.DataFrame, of: Run | None = None) -> Flags:
    """The rows with support recorded in their year, or in the year `of` a run."""
    labels, found = student_labels(results.forecast.plan, students), np.zeros(len(students), bool)
    for year in [of.school_year] if of else {run.school_year for run in project.runs()}:
        helped = [own.student for own in project.decisions(year) if own.support.strip() or own.support_by.strip()]
        named = [label for label in students["year"].cat.categories if of or same_year(label, year)]
        found |= (labels.isin(helped) & students["year"].isin(named)).to_numpy()
    return found


def judged(closed: Results, listed: str = "listed") -> Results | None:
    """A year-end run as a check of the issued list, on the students who have an outcome. Nobody is ranked again.

    None if the year has been erased, or if everyone had the same outcome.
    """
    roster, scored = closed.roster, closed.forecast.roster
    if roster is None or scored is None or roster[OUTCOME].nunique() < 2:
        return None
    rows = roster.assign(failed=roster[OUTCOME] == 1, listed=roster[listed])
    known = scored_without(Scored(rows, scored.attributes), roster[OUTCOME].isna().to_numpy())
    assert known
    rows, years = known.students, closed.forecast.years
    auc = auc_estimate(*(rows[column].to_numpy() for column in ("failed", "risk", "student")))
    past = tuple(year.label for year in years if not year.is_roster)
    check = Check("held-out-year", tuple(rows["year"].cat.categories), past, known, auc, {}, None)
    return replace(
        closed,
        forecast=replace(closed.forecast, roster=None, check=check),
        roster=None,
        validation=rows,
        ventiles=ventile_table(rows),
        track_record=track_record(rows),
        baselines=(),
        audited=rows,
        fairness=audit(rows, known.attributes),
        selection=None,
    )
