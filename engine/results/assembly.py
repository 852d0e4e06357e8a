"""Putting a ranking together with who the students are."""

import numpy as np
import pandas as pd

from engine.cohorts.links import Links
from engine.cohorts.overview import years_in
from engine.cohorts.records import Records
from engine.core.arrays import Ints
from engine.core.findings import Finding
from engine.evaluation.metrics import auc_estimate
from engine.fairness.groups import attributes, audited_columns
from engine.models.methods import Ranking, Risks
from engine.plan import roles
from engine.plan.model import Plan
from engine.reading.cells import plain
from engine.results.forecast import Check, Forecast, Scored

# Far finer than any risk is known, and coarse enough that equal risks print as equal.
RISK_DIGITS = 9
# The findings that stay with a check when the roster is updated.
OF_THE_CHECK = (
    *("no-signal", "rule-no-signal", "cross-validated"),
    *("chosen-on-audited", "chosen-on-checked", "erased-since"),
)


def assemble(records: Records, links: Links, ranking: Ranking) -> Forecast:
    roster = check = None
    reasons, chosen = ranking.reasons or ((), np.empty((0, 0)))
    if ranking.roster:
        roster = _scored(records, links, ranking.roster, {f"reason_{n + 1}": own for n, own in enumerate(chosen.T)})
    if ranking.checked and ranking.scheme:
        rows, scored = ranking.checked.rows, _past(records, links, ranking.checked)
        check = Check(
            scheme=ranking.scheme.name,
            years=_year_names(records, rows),
            trained_on=_year_names(records, np.concatenate([training for training, _ in ranking.scheme.splits])),
            scored=scored,
            auc=auc_estimate(*(scored.students[column].to_numpy() for column in ("failed", "risk", "student"))),
            baselines=ranking.baselines,
            pooled=_past(records, links, ranking.earlier, ranking.checked) if ranking.earlier else None,
        )
    found = [*_about_the_check(check, ranking, records.plan), *ranking.findings, *records.findings]
    return Forecast(
        plan=records.plan,
        years=years_in(records, links),
        roster=roster,
        check=check,
        rule=ranking.rule,
        rule_possible=ranking.rule_possible,
        reasons=reasons,
        teaching=records.teaching,
        model_columns=ranking.columns,
        audited_columns=audited_columns(records),
        findings=tuple(sorted(found, key=lambda finding: finding.severity != "warning")),
        ledger=records.ledger,
    )


def students_table(records: Records, links: Links, rows: Ints) -> pd.DataFrame:
    keys = records.keys.iloc[rows].reset_index(drop=True)
    return pd.DataFrame(
        {
            "id": plain(keys["id"]),
            "name": plain(keys["name"]),
            "year": pd.Categorical.from_codes(keys["year"], records.years).remove_unused_categories(),
            **{role: keys[role].cat.remove_unused_categories() for role in roles.GROUPS},
            "newcomer": ~links.known[rows] & links.known.any(),
            "student": keys["student"],
            "tie": keys["tie"],
        }
    )


def _scored(records: Records, links: Links, risks: Risks, more: dict[str, np.ndarray]) -> Scored:
    students = students_table(records, links, risks.rows)
    students = students.assign(risk=risks.risk.round(RISK_DIGITS), no_record=risks.no_record, **more)
    return Scored(students, attributes(records, links, risks.rows))


def _past(records: Records, links: Links, *parts: Risks) -> Scored:
    risks = Risks(*map(np.concatenate, zip(*((part.rows, part.risk, part.no_record) for part in parts), strict=True)))
    return _scored(records, links, risks, {"failed": records.failed[risks.rows] == 1})


def _about_the_check(check: Check | None, ranking: Ranking, plan: Plan) -> list[Finding]:
    findings = []
    if check and check.no_signal:
        figures = {"auc": check.auc.value, "low": check.auc.low, "high": check.auc.high}
        findings.append(Finding("no-signal" if ranking.rule is None else "rule-no-signal", values=figures))
    if check and check.scheme == "cross-validation":
        findings.append(Finding("cross-validated"))
    if check and plan.adopted and ranking.rule is None and (check.pooled or check.scheme == "cross-validation"):
        findings.append(Finding("chosen-on-audited" if check.pooled else "chosen-on-checked"))
    return findings


def _year_names(records: Records, rows: Ints) -> tuple[str, ...]:
    return tuple(records.years[year] for year in np.unique(records.year[rows]))
