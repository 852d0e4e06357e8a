"""One school's part of a district's results. Nobody is ranked again."""

from dataclasses import replace

import numpy as np
import pandas as pd

from engine.core.arrays import Ints
from engine.core.findings import Refusal
from engine.core.text import listing, natural
from engine.evaluation.metrics import track_record
from engine.evaluation.ventiles import ventile_table
from engine.fairness.audit import audit
from engine.fairness.groups import CONDITION, NOT_RECORDED, POOLED, Attribute, pooled
from engine.plan.roles import SCHOOL
from engine.results.decisions import selection_as_decided
from engine.results.forecast import Scored, only_rows
from engine.results.results import Results


def schools(results: Results) -> list[str]:
    """Those on the roster or, without one, in the check."""
    rows = results.validation if results.roster is None else results.roster
    return [] if rows is None else sorted(rows[SCHOOL].dropna().unique(), key=natural)


def school_alone(results: Results, school: str) -> Results:
    """Every table holds that school's rows alone. Findings, years, files and reasons, which are everyone's, go.

    The check keeps the district's AUC, which decides whether there is a list. It is not the school's, so never show it.
    """
    if school not in (known := schools(results)):
        raise Refusal("no-such-school", school=school, schools=listing(known, 12, quote=True) or "–")
    forecast, check = results.forecast, results.forecast.check
    roster = _part(results.roster, forecast.roster, school)
    past = _part(results.validation, check.scored, school) if check else None
    audited = _part(results.audited, check.audited, school) if check and past else None
    if past and audited and len(audited.students) == len(past.students):
        audited = past
    if check and past:
        check = replace(check, scored=past, pooled=None if audited is past else audited, baselines={})
    subject = audited or roster
    assert subject
    forecast = replace(
        forecast,
        years=tuple(replace(year, students=0, failed=0, passed=0, linked=0) for year in forecast.years),
        roster=roster,
        check=check if past else None,
        reasons=(),
        teaching=forecast.teaching.iloc[:0],
        findings=(),
        ledger=(),
    )
    return replace(
        results,
        forecast=forecast,
        roster=roster and roster.students,
        validation=past and past.students,
        ventiles=past and ventile_table(past.students),
        track_record=track_record(past.students) if past else None,
        baselines=(),
        audited=audited and audited.students,
        fairness=audit(subject.students, subject.attributes),
        selection=roster and selection_as_decided(roster.students, roster.attributes),
        findings=(),
    )


def _part(ranked: pd.DataFrame | None, scored: Scored | None, school: str) -> Scored | None:
    if ranked is None or scored is None or not len(rows := np.flatnonzero(ranked[SCHOOL] == school)):
        return None
    own = only_rows(ranked, rows)
    kept = (attribute for attribute in scored.attributes if attribute.kind != SCHOOL)
    return Scored(own, tuple(_within(attribute, rows, own["student"].to_numpy()) for attribute in kept))


def _within(attribute: Attribute, rows: Ints, student: Ints) -> Attribute:
    """A group that is large in the district may be small in one school, so they are pooled again."""
    if attribute.kind == CONDITION:
        return replace(attribute, group=attribute.group[rows])
    names = [name for name in attribute.groups if name not in (NOT_RECORDED, POOLED)]
    place = {name: number for number, name in enumerate([*names, NOT_RECORDED, POOLED])}
    group = np.array([place[name] for name in attribute.groups])[attribute.group[rows]]
    return pooled(attribute.name, attribute.kind, names, group, student)
