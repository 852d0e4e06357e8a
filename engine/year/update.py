"""The roster changes. Whoever was on it keeps what was issued, and arrivals meet the issued cut-off."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.arrays import Flags, Floats
from engine.core.findings import Finding, Refusal
from engine.core.progress import SILENT, Progress
from engine.evaluation.ranking import rank
from engine.models.reasons import Reason
from engine.plan.answers import Answer
from engine.plan.model import Capacity
from engine.project.contents import Run
from engine.project.project import Project
from engine.project.trimmed_results import without_reasons
from engine.reports.sheets import REASONS
from engine.results.assembly import OF_THE_CHECK, RISK_DIGITS
from engine.results.district import pack_finding
from engine.results.forecast import Forecast, Scored
from engine.results.results import Results
from engine.year import lists, tables

_PLACE = ["rank", "ventile", "listed"]
_LEAST_AGREEMENT = 0.9


def update_roster(
    project: Project,
    roster: Path,
    sides: Sequence[Path] = (),
    answers: Sequence[Answer] = (),
    progress: Progress = SILENT,
) -> Run:
    """`sides` are new editions of side tables, such as the teaching groups."""
    run = lists.current(project)
    before, stored = lists.opened(project, run, answers, progress.part(0, 0.05))
    lists.check_ids(before)
    old, label = stored.sources.roster, tables.roster_label(stored)
    assert old
    new = tables.read_like(stored.plan, roster, old, year=old.corrections.year)
    new = replace(tables.of_year(stored.plan, new, run.school_year), stem=old.stem)
    stored = tables.arranged(stored.plan, replace(stored.sources, roster=new), stored.plan.extra)
    tables.check_same_students(before.roster, tables.roster_of(stored), new.name, run.school_year)
    stored = tables.with_editions(stored, sides, label)

    try:
        fresh = lists.forecast_after(before, stored, progress.part(0.05, 0.9))
    except Refusal as refusal:
        if refusal.code.startswith("drift-"):
            # Leaving a column out, or ranking by rule, would make a new list rather than update this one.
            raise Refusal("update-drift", why=refusal.cause) from refusal
        if refusal.code == "places-missing":
            raise Refusal("update-new-school", **refusal.values) from refusal
        raise
    first = lists.followed(project, run, "cut_off") or run
    issued = before if first == run else project.results(first)
    results = lists.noted(_merged(before, issued, fresh), lists.dated())
    return lists.saved(project, results, stored, lists.UPDATE, run.school_year, progress, before=run, cut_off=first)


def _merged(before: Results, issued: Results, fresh: Forecast) -> Results:
    """`issued` is the list before any update. It sets the cut-off, and knows those who left and have come back."""
    assert fresh.roster
    students, capacity = fresh.roster.students, fresh.plan.capacity
    known, reasons = _known(fresh, before, issued)
    place = lists.identities(known).get_indexer(lists.identities(students))
    stays, was = place >= 0, known.iloc[place].reset_index(drop=True)
    risk, findings = _on_issued_scale(before.forecast, fresh, was["risk"].to_numpy(), stays)
    roster = _at_cut_off(students.assign(risk=risk), issued.roster, capacity)
    roster["listed"] &= ~roster["no_record"] if fresh.rule is not None else not before.forecast.no_signal
    kept = ("risk", "no_record", "ventile", "listed", *REASONS)
    roster = roster.assign(**{name: np.where(stays, was[name], roster[name]) for name in kept})
    roster["rank"] = rank(roster, capacity)["rank"]

    scored = Scored(roster.drop(columns=_PLACE), fresh.roster.attributes)
    findings += [own for own in before.forecast.findings if own.code in OF_THE_CHECK]
    findings += [own for own in fresh.findings if own.code not in OF_THE_CHECK]
    forecast = replace(fresh, roster=scored, check=before.forecast.check, reasons=reasons, findings=tuple(findings))
    results = replace(before, forecast=forecast, capacity=capacity, findings=forecast.findings)
    return without_reasons(results.with_roster(roster))


def _known(fresh: Forecast, *earlier: Results) -> tuple[pd.DataFrame, tuple[Reason, ...]]:
    """Everyone who has had a score, with their reasons numbered on from the fresh ones."""
    reasons, parts = fresh.reasons, []
    for results in earlier:
        assert results.roster is not None
        numbers = results.roster[list(REASONS)].astype("int64")
        parts.append(results.roster.assign(**numbers.mask(numbers >= 0, numbers + len(reasons))))
        reasons += results.forecast.reasons
    known = pd.concat(parts, ignore_index=True)
    return known[~lists.identities(known).duplicated()], reasons


def _on_issued_scale(before: Forecast, fresh: Forecast, was: Floats, stays: Flags) -> tuple[Floats, list[Finding]]:
    """The model is learned again, and an erasure or a new release can change it. Those who stay show by how much."""
    assert fresh.roster
    risk = fresh.roster.students["risk"].to_numpy()
    if (before.rule is None) != (fresh.rule is None):
        raise Refusal("model-differs")
    if stays.all():
        return risk, []
    old, new = was[stays], risk[stays]
    if np.ptp(old) > 0 and not (np.ptp(new) > 0 and np.corrcoef(old, new)[0, 1] >= _LEAST_AGREEMENT):
        raise Refusal("model-differs")
    if pack_finding(fresh) or _same_model(before, fresh):
        return risk, []
    return np.interp(risk, np.sort(new), np.sort(old)).round(RISK_DIGITS), [Finding("model-moved")]


def _same_model(before: Forecast, fresh: Forecast) -> bool:
    """Classmates change with the roster, and every risk with them; the checked students' risks do not."""
    if before.model_columns != fresh.model_columns or not (before.check and fresh.check):
        return before.model_columns == fresh.model_columns and fresh.rule is not None
    old, new = (np.sort(check.scored.students["risk"].to_numpy()) for check in (before.check, fresh.check))
    return len(old) == len(new) and bool(np.allclose(old, new, rtol=0, atol=1e-6))


def _at_cut_off(students: pd.DataFrame, issued: pd.DataFrame, capacity: Capacity) -> pd.DataFrame:
    """Each student gets the ventile and verdict of the highest issued risk in their group that is not above theirs.

    A group that was not on the issued list is ranked on its own.
    """

    def levels(rows: pd.DataFrame) -> pd.DataFrame:
        group = "" if capacity.by == "all" else rows[capacity.by].astype("str").fillna("")
        return rows[["risk"]].assign(group=group).sort_values("risk", kind="stable")

    alone, own = rank(students, capacity), levels(students)
    steps = levels(issued.sort_values("rank", ascending=False)).join(issued[["ventile", "listed"]].astype(float))
    below, above = (
        pd.merge_asof(own, steps, on="risk", by="group", direction=way).set_axis(own.index)
        for way in ("backward", "forward")
    )
    found = below.fillna(above).reindex(students.index)
    return alone.assign(
        **{name: found[name].fillna(alone[name].astype(float)).astype(alone[name].dtype) for name in _PLACE[1:]}
    )
