"""What a run found before any capacity is applied."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from engine.cohorts.overview import Year
from engine.core.arrays import Flags, Floats, Ints
from engine.core.findings import Finding
from engine.evaluation.metrics import Estimate
from engine.fairness.groups import Attribute
from engine.models.reasons import Reason
from engine.plan.model import Plan
from engine.reading.ledger import Account


@dataclass(frozen=True, eq=False)
class Scored:
    """Students with a score, a row for each student (and course).

    `students` has the text columns `id` and `name`; the categoricals `year`, `school`, `grade`, `class` and `course`
    (NaN where blank or not supplied); `risk`; `newcomer`; `no_record`; `student`, a number that a student's rows share;
    and `tie`, which orders equal risks. Checked students also have `failed`. The roster also has `reason_1` to
    `reason_3`: positions in `Forecast.reasons`, or -1. The index counts from 0.
    """

    students: pd.DataFrame
    attributes: tuple[Attribute, ...]


@dataclass(frozen=True, eq=False)
class Check:
    """How the ranking did on past students whose outcomes it had not seen.

    `baselines` has each plain rule's scores for those students. `pooled` is there when they hold few failures to audit:
    the same students after those of earlier years, each year scored from the years before it.
    """

    scheme: Literal["held-out-year", "cross-validation"]
    years: tuple[str, ...]
    trained_on: tuple[str, ...]
    scored: Scored
    auc: Estimate
    baselines: dict[str, Floats]
    pooled: Scored | None

    @property
    def audited(self) -> Scored:
        return self.pooled or self.scored

    @property
    def no_signal(self) -> bool:
        return self.auc.low <= 0.5


@dataclass(frozen=True, eq=False)
class Forecast:
    """`plan` is the plan as run, after the guards. `roster` is None for an evaluation, and `check` for an untried rule.

    `rule` is None when a model ranked the students. Otherwise it gives the columns behind each part of the rule
    (`marks`, `attendance`, `failures`), and `risk` is the rule's score from 0 to 1, not a probability.
    `teaching` has a line for each roster `row` and its `teacher`; it is empty if no teachers were supplied.
    """

    plan: Plan
    years: tuple[Year, ...]
    roster: Scored | None
    check: Check | None
    rule: dict[str, tuple[str, ...]] | None
    rule_possible: bool
    reasons: tuple[Reason, ...]
    teaching: pd.DataFrame
    model_columns: tuple[str, ...]
    audited_columns: tuple[str, ...]
    findings: tuple[Finding, ...]
    ledger: tuple[Account, ...]

    @property
    def no_signal(self) -> bool:
        """A model that did no better than chance lists nobody. A rule claims no forecast, so it still lists."""
        return self.rule is None and self.check is not None and self.check.no_signal


def only_rows(table: pd.DataFrame, rows: Flags | Ints) -> pd.DataFrame:
    """Numbered from 0 again, and with no category that only the other rows had."""
    kept = table.iloc[rows].reset_index(drop=True)
    return kept.assign(**{name: kept[name].cat.remove_unused_categories() for name in kept.select_dtypes("category")})
