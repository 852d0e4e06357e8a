"""A run's results, less what is erased. The roster's other students keep their place on the list as it was issued.

None stands for a run with nothing left to show.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from engine.cohorts import features
from engine.core.arrays import Flags, group_numbers
from engine.core.findings import Finding
from engine.core.text import fold
from engine.fairness.groups import CONDITION, NEWCOMER, NOT_RECORDED, Attribute
from engine.models.reasons import Reason
from engine.plan import roles
from engine.project.school_years import same_year
from engine.project.traces import ERASED, Traces
from engine.project.trimmed_imports import plan_without, without_matches
from engine.reports.sheets import REASONS
from engine.results.forecast import Check, Scored, only_rows
from engine.results.results import Results, results_at

_NOT_DEMOGRAPHIC = (*roles.GROUPS, NEWCOMER, CONDITION)
_OF_THIS_YEAR = (features.THIS_YEAR, features.THIS_CATEGORY, features.GROUP, features.NEWCOMER)
_OF_ANY_YEAR = (features.FAILED_BEFORE, features.FALLING)
# The values of findings that quote students' cells.
_QUOTES = ("example", "values")

_Rows = Callable[[pd.DataFrame], Flags]


def without_student(results: Results, traces: Traces) -> Results | None:
    plan = results.forecast.plan
    left = _without_rows(results, lambda students: traces.rows_of(plan, students))
    return left and _unquoted(_with_forecast(left, plan=traces.cleared_plan(plan)))


def without_year(results: Results, year: str, with_roster: bool) -> Results | None:
    """The year's facts also go from later years' reasons and audit. Scores that rested on them stay."""
    years = results.forecast.years
    erased = [own.label for own in years if same_year(own.label, year) or (own.is_roster and with_roster)]
    if not erased:
        return results
    following = [own.label for before, own in pairwise(years) if before.label in erased]

    def forgetting(scored: Scored) -> Scored:
        after = scored.students["year"].isin(following).to_numpy()
        return replace(scored, attributes=tuple(_unknown_for(own, after) for own in scored.attributes))

    def is_erased(reason: Reason) -> bool:
        of_year = reason.year in erased if reason.year else years[-1].label in following
        return reason.kind in _OF_ANY_YEAR or (of_year and reason.kind not in _OF_THIS_YEAR)

    results = without_reasons(_with_scored(results, forgetting), is_erased)
    left = _without_rows(results, lambda students: students["year"].isin(erased).to_numpy(), always=True)
    return left and _unquoted(_with_forecast(left, plan=without_matches(left.forecast.plan)))


def demographics(results: Results) -> list[str]:
    forecast = results.forecast
    scored = forecast.roster or (forecast.check and forecast.check.scored)
    return [own.name for own in scored.attributes if own.kind == roles.DEMOGRAPHIC] if scored else []


def without_demographics(results: Results, columns: Collection[str]) -> Results:
    """The run's plan keeps the name of its remedy, since that is how the list was made."""
    own = demographics(results)
    erased = set(map(fold, (*columns, *own)))
    results = _with_findings(results, lambda found: [f for f in found if _may_stay(f, erased)])
    results = _with_forecast(results, plan=plan_without(results.forecast.plan, columns))
    results = without_reasons(results, lambda reason: fold(reason.column or "") in erased)
    if not own:
        return results
    audited = tuple(column for column in results.forecast.audited_columns if fold(column) not in erased)
    results = _with_scored(
        _with_forecast(results, audited_columns=audited),
        lambda scored: replace(scored, attributes=tuple(a for a in scored.attributes if a.kind in _NOT_DEMOGRAPHIC)),
    )
    return _counted_again(results)


def _may_stay(finding: Finding, erased: set[str]) -> bool:
    return not {fold(finding.column or ""), fold(str(finding.values.get("attribute", "")))} & erased


def _without_rows(results: Results, erased: _Rows, always: bool = False) -> Results | None:
    forecast, roster = results.forecast, results.roster
    check = forecast.check and _check_without(forecast.check, erased)
    results = _with_forecast(results, check=check)
    if forecast.roster and roster is not None and (rows := erased(roster)).any():
        teaching = only_rows(forecast.teaching, ~rows[forecast.teaching["row"]])
        teaching = teaching.assign(row=(np.cumsum(~rows) - 1)[teaching["row"]])
        results = _with_forecast(results, roster=scored_without(forecast.roster, rows), teaching=teaching)
        results = replace(results, roster=None if rows.all() else only_rows(roster, ~rows))
    elif check is forecast.check and not always:
        return results
    # Without its check, a forecast that did no better than chance would make a list at the next capacity.
    if check is None and (results.roster is None or forecast.no_signal):
        return None
    return _counted_again(without_reasons(results))


def _check_without(check: Check, erased: _Rows) -> Check | None:
    rows = erased(check.scored.students)
    pooled_rows = erased(check.pooled.students) if check.pooled else rows
    if not (rows.any() or pooled_rows.any()):
        return check
    scored = scored_without(check.scored, rows)
    if scored is None or scored.students["failed"].nunique() < 2:
        return None
    pooled = check.pooled and scored_without(check.pooled, pooled_rows)
    return replace(
        check,
        years=tuple(year for year in check.years if year in scored.students["year"].cat.categories),
        scored=scored,
        baselines={name: scores[~rows] for name, scores in check.baselines.items()},
        pooled=pooled if pooled and len(pooled.students) > len(scored.students) else None,
    )


def scored_without(scored: Scored, rows: Flags) -> Scored | None:
    def left(attribute: Attribute) -> Attribute:
        group = attribute.group[~rows]
        if attribute.kind == CONDITION:
            return replace(attribute, group=group)
        return replace(
            attribute, groups=tuple(attribute.groups[n] for n in np.unique(group)), group=group_numbers(group)
        )

    return None if rows.all() else Scored(only_rows(scored.students, ~rows), tuple(map(left, scored.attributes)))


def _unknown_for(attribute: Attribute, rows: Flags) -> Attribute:
    """The condition is how each student did the year before."""
    if attribute.kind != CONDITION:
        return attribute
    return replace(attribute, group=np.where(rows, attribute.groups.index(NOT_RECORDED), attribute.group))


def without_reasons(results: Results, is_erased: Callable[[Reason], bool] = lambda reason: False) -> Results:
    """Reasons that no student has any longer go too."""
    forecast = results.forecast
    if forecast.roster is None or results.roster is None:
        return _with_forecast(results, reasons=())
    given = results.roster[list(REASONS)].to_numpy()
    kept = [n for n in np.unique(given[given >= 0]).tolist() if not is_erased(forecast.reasons[n])]
    place = np.full(len(forecast.reasons) + 1, -1, given.dtype)
    place[kept] = np.arange(len(kept))
    chosen = np.take_along_axis(place[given], np.argsort(place[given] < 0, axis=1, kind="stable"), axis=1)
    columns = dict(zip(REASONS, chosen.T, strict=True))
    scored = replace(forecast.roster, students=forecast.roster.students.assign(**columns))
    results = replace(results, roster=results.roster.assign(**columns))
    return _with_forecast(results, roster=scored, reasons=tuple(forecast.reasons[n] for n in kept))


def _counted_again(results: Results) -> Results:
    """A table of counts can give away the one student who is missing from the rows."""
    note = Finding("erased-since")
    results = _with_findings(results, lambda found: [note, *(own for own in found if own != note)])
    fresh = replace(results_at(results.forecast, results.capacity), findings=results.findings)
    return fresh if results.roster is None else fresh.with_roster(results.roster)


def _unquoted(results: Results) -> Results:
    def unquoted(finding: Finding) -> Finding:
        return replace(finding, values={key: ERASED if key in _QUOTES else own for key, own in finding.values.items()})

    return _with_findings(results, lambda found: map(unquoted, found))


def _with_findings(results: Results, changed: Callable[[tuple[Finding, ...]], Iterable[Finding]]) -> Results:
    results = replace(results, findings=tuple(changed(results.findings)))
    return _with_forecast(results, findings=tuple(changed(results.forecast.findings)))


def _with_scored(results: Results, changed: Callable[[Scored], Scored]) -> Results:
    roster, check = results.forecast.roster, results.forecast.check
    check = check and replace(check, scored=changed(check.scored), pooled=check.pooled and changed(check.pooled))
    return _with_forecast(results, roster=roster and changed(roster), check=check)


def _with_forecast(results: Results, **changes: Any) -> Results:
    return replace(results, forecast=replace(results.forecast, **changes))
