"""A bench of a size that many models can be tried on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import Chosen
from engine.cohorts.features import Features
from engine.core.arrays import Floats, Ints
from engine.core.language import tr
from engine.evaluation.ranking import rank
from engine.evaluation.splits import FOLDS
from engine.plan import roles
from engine.plan.model import Capacity

_MOST_ROWS = 40_000
_FEWEST_OF_EACH = 500


def sampled(bench: Bench, most: int = _MOST_ROWS) -> Bench:
    """About `most` rows, of students chosen by hash; more where one outcome is rare."""
    if isinstance(bench, _Sampled):
        return bench
    rarer = min(bench.failed.sum(), (~bench.failed).sum())
    share = max(most / len(bench.rows), _FEWEST_OF_EACH / rarer)
    return bench if share >= 1 else _Sampled(bench.records, bench.links, bench.sources, bench, share)


def fold_seconds(bench: Bench, chosen: Chosen) -> float:
    """Roughly how long a model takes over the five folds of the sample."""
    rows = len(sampled(bench).rows) * (FOLDS - 1) // FOLDS
    return FOLDS * chosen.seconds(bench, rows)


@dataclass(frozen=True, eq=False)
class _Sampled(Bench):
    whole: Bench
    share: float

    @cached_property
    def features(self) -> Features:
        return self.whole.features

    @cached_property
    def rows(self) -> Ints:
        family = self.records.keys["family"].to_numpy()[self.whole.rows]
        rows: Ints = self.whole.rows[family <= np.quantile(family, self.share, method="lower")]
        return rows

    @property
    def population(self) -> str:
        said = [super().population, tr("They are a random sample of the {rows:,} records.", rows=len(self.whole.rows))]
        if self.plan.capacity.by == roles.SCHOOL:
            said.append(tr("The sample’s list is drawn from all schools together."))
        return " ".join(said)

    def ranked(self, risks: Floats) -> pd.DataFrame:
        # The sample may hold too few of a school's students to give it any places of its own.
        by = roles.GRADE if self.plan.capacity.by == roles.GRADE else "all"
        return rank(self._students.assign(risk=risks), Capacity(self._listed_share, by))

    @cached_property
    def _listed_share(self) -> float:
        if self.plan.capacity.is_share:
            return self.plan.capacity.amount
        ranked = self.whole.ranked(np.zeros(len(self.whole.rows)))
        return float(ranked["listed"].mean())
