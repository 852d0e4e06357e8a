"""A forecast at one capacity: who is listed, how such a list did, and whom it serves worse."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import pandas as pd

from engine.core.findings import Finding, Refusal
from engine.core.progress import SILENT, Progress
from engine.evaluation.metrics import TrackRecord, track_record
from engine.evaluation.ranking import comparable, rank, tied_at_cut_off
from engine.evaluation.ventiles import ventile_table
from engine.fairness.audit import audit, selection
from engine.fairness.details import Details, details
from engine.fairness.groups import Attribute
from engine.plan.model import Capacity
from engine.results.baselines import Baseline, against_baselines
from engine.results.forecast import Forecast, Scored


@dataclass(frozen=True, eq=False)
class Results:
    """`roster` and `validation` are the forecast's students, in the same order, with `rank`, `ventile` and `listed`.

    `rank` counts from 1 within the capacity's group. `roster` and `selection` are None without a roster;
    `validation`, `ventiles` and `track_record` are None without a check. So is `audited`, the past students whom
    `fairness` is about: `validation`, after those of earlier years where failures are few.
    """

    forecast: Forecast
    capacity: Capacity
    roster: pd.DataFrame | None
    validation: pd.DataFrame | None
    ventiles: pd.DataFrame | None
    track_record: TrackRecord | None
    baselines: tuple[Baseline, ...]
    audited: pd.DataFrame | None
    fairness: pd.DataFrame
    selection: pd.DataFrame | None
    findings: tuple[Finding, ...]

    def with_capacity(self, capacity: Capacity) -> Results:
        """The same forecast at another capacity. Nothing is retrained."""
        return results_at(self.forecast, capacity)

    def with_roster(self, roster: pd.DataFrame) -> Results:
        """The forecast's roster with these places on the list, and its groups counted again."""
        assert self.forecast.roster
        attributes = self.forecast.roster.attributes
        fairness = self.fairness if self.forecast.check else audit(roster, attributes)
        return replace(self, roster=roster, selection=selection(roster, attributes), fairness=fairness)

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """Those of the students whom `fairness` is about: past ones, or else the roster."""
        scored = self.forecast.check.audited if self.forecast.check else self.forecast.roster
        assert scored
        return scored.attributes

    def details(self, attributes: Collection[str] | None = None, progress: Progress = SILENT) -> Details:
        """AUC, calibration, ventiles and the measures between groups, for some of the audit's attributes or for all."""
        ranked, rows = self.roster if self.audited is None else self.audited, self.fairness
        rows = rows if attributes is None else rows[rows["attribute"].isin(attributes)]
        return details(ranked, self.attributes, rows, self.forecast.rule is None, progress)


def results_at(forecast: Forecast, capacity: Capacity) -> Results:
    if capacity.by != "all" and not forecast.plan.having(capacity.by):
        raise Refusal("capacity-group", by=capacity.by)

    def ranked(scored: Scored, capacity: Capacity) -> pd.DataFrame:
        table = rank(scored.students, capacity)
        barred = table["no_record"] if forecast.rule is not None else forecast.no_signal
        return table.assign(listed=table["listed"].mask(pd.Series(barred, table.index), False))

    roster = validation = audited = chosen = None
    findings = forecast.findings
    baselines: tuple[Baseline, ...] = ()
    if forecast.roster:
        roster = ranked(forecast.roster, capacity)
        chosen = selection(roster, forecast.roster.attributes)
        if tied := tied_at_cut_off(roster, capacity):
            findings += (Finding("ties", values={"students": tied}),)
    if forecast.check:
        past = forecast.check.scored
        like = comparable(capacity, roster, past.students)
        validation = ranked(past, like)
        baselines = against_baselines(forecast.check, validation, like)
        audited = validation if forecast.check.audited is past else ranked(forecast.check.audited, like)
        fairness = audit(audited, forecast.check.audited.attributes)
    else:
        assert forecast.roster and roster is not None
        fairness = audit(roster, forecast.roster.attributes)
    return Results(
        forecast=forecast,
        capacity=capacity,
        roster=roster,
        validation=validation,
        ventiles=None if validation is None else ventile_table(validation),
        track_record=None if validation is None else track_record(validation),
        baselines=baselines,
        audited=audited,
        fairness=fairness,
        selection=chosen,
        findings=findings,
    )
