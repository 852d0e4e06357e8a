"""What people decided about students. It changes who is listed, and never a score."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from engine.core.findings import Finding, Refusal
from engine.fairness.audit import selection
from engine.fairness.groups import Attribute
from engine.plan import roles
from engine.plan.model import Plan
from engine.results.results import Results

AS_RANKED = "listed_as_ranked"
_OWN_FINDINGS = ("decided", "decisions-unmatched")


@dataclass(frozen=True)
class Decision:
    """All that staff have recorded about one student in one school year. `student` is from `student_labels`.

    `listed` adds the student to the list or takes them off it, and None leaves that to the ranking.
    """

    school_year: str
    student: str
    listed: bool | None = None
    reason: str = ""
    notes: str = ""
    support: str = ""
    support_by: str = ""
    review: date | None = None

    def __post_init__(self) -> None:
        if self.listed is not None and not self.reason.strip():
            raise Refusal("decision-reason")


def student_labels(plan: Plan, students: pd.DataFrame) -> pd.Series:
    """What decisions know each row's student by: the id, if one column holds it, or else the hash of who they are.

    A row number, or the number that tells namesakes apart, would pass to another student when the roster changes.
    """
    return students["id"] if len(plan.having(roles.ID)) == 1 else students["tie"].astype("str")


def as_ranked(roster: pd.DataFrame) -> pd.Series:
    """Who the ranking alone listed."""
    return roster[AS_RANKED if AS_RANKED in roster else "listed"]


def decided(results: Results, decisions: Iterable[Decision]) -> Results:
    """The results with `listed` as people decided, in place of any decisions applied before. Give one school year's.

    Where anyone has overruled the ranking, the roster and `selection` gain `listed_as_ranked`, and `selection` also
    `selection_rate_as_ranked`. A student with several courses is added or taken off in all of them.
    """
    roster, scored = results.roster, results.forecast.roster
    verdicts = {decision.student: decision.listed for decision in decisions if decision.listed is not None}
    if roster is None or scored is None or not (verdicts or AS_RANKED in roster):
        return results
    ranked = roster.assign(listed=as_ranked(roster)).drop(columns=AS_RANKED, errors="ignore")
    findings = tuple(finding for finding in results.findings if finding.code not in _OWN_FINDINGS)
    if not verdicts:
        return replace(results, roster=ranked, selection=selection(ranked, scored.attributes), findings=findings)

    labels = student_labels(results.forecast.plan, ranked)
    on, off = (labels.isin([who for who, own in verdicts.items() if own == wanted]) for wanted in (True, False))
    roster = ranked.assign(listed=(ranked["listed"] | on) & ~off, **{AS_RANKED: ranked["listed"]})
    after = selection_as_decided(roster, scored.attributes)
    absent = len(verdicts) - labels[on | off].nunique()
    return replace(results, roster=roster, selection=after, findings=(*findings, *_changes(roster, absent)))


def selection_as_decided(roster: pd.DataFrame, attributes: tuple[Attribute, ...]) -> pd.DataFrame:
    """Who is listed in each group and, where anyone has overruled the ranking, whom it listed."""
    now = selection(roster, attributes)
    if AS_RANKED not in roster:
        return now
    before = selection(roster.assign(listed=roster[AS_RANKED]), attributes)
    return now.assign(**{AS_RANKED: before["listed"]}, selection_rate_as_ranked=before["selection_rate"])


def _changes(roster: pd.DataFrame, absent: int) -> list[Finding]:
    added, removed = (
        roster["student"][roster[now] & ~roster[before]].nunique()
        for now, before in (("listed", AS_RANKED), (AS_RANKED, "listed"))
    )
    findings = [Finding("decided", values={"added": added, "removed": removed})] if added or removed else []
    return findings + ([Finding("decisions-unmatched", values={"students": absent})] if absent else [])
