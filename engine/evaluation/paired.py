"""Whether one ranking does better than another, among the same students."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from engine.core.arrays import Floats, ratio
from engine.core.progress import Progress
from engine.evaluation.metrics import Estimate, auc

_LIST_RESAMPLES, _AUC_RESAMPLES = 4000, 400


def captured_gain(ranked: pd.DataFrame, other: pd.DataFrame) -> Estimate:
    """How much larger a share of the failures the first list holds, with a paired bootstrap of students.

    A resample that happens to lengthen one list is evened out again, at the failure rate of those on one list only.
    """
    failed = ranked["failed"].to_numpy(bool)
    only = ranked["listed"].to_numpy(int) - other["listed"].to_numpy(int)
    rate = failed[only != 0].mean() if only.any() else 0
    matters = failed | (only != 0)
    student = pd.factorize(ranked["student"].to_numpy()[matters])[0]
    each = np.column_stack([np.bincount(student, part[matters]) for part in (failed * only, only, failed)])
    # Students come in a handful of kinds, so a resample is just how many of each kind were drawn.
    kinds, counts = np.unique(each, axis=0, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(each), counts / len(each), _LIST_RESAMPLES)
    gained, longer, failures = (drawn @ kinds).T
    gains = (gained - rate * (longer - only.sum())) / np.maximum(failures, 1)
    return Estimate(float(only[failed].mean()), *np.quantile(gains, (0.025, 0.975)).tolist())


def auc_gain(ranked: pd.DataFrame, other: pd.DataFrame, comparisons: int, progress: Progress) -> Estimate:
    """From the spread of a paired bootstrap of students, widened for so many comparisons (Bonferroni)."""
    failed, student = ranked["failed"].to_numpy(bool), pd.factorize(ranked["student"])[0]
    risks = [table["risk"].to_numpy() for table in (ranked, other)]
    levels = [np.unique(own, return_inverse=True)[1] for own in risks]
    random, students, drawn = np.random.default_rng(0), student.max() + 1, []
    for done in range(_AUC_RESAMPLES):
        progress.at(done / _AUC_RESAMPLES)
        times = np.bincount(random.integers(students, size=students), minlength=students)[student]
        first, second = (_auc(np.bincount(own, times * failed), np.bincount(own, times * ~failed)) for own in levels)
        drawn.append(first - second)
    gain = auc(failed, risks[0]) - auc(failed, risks[1])
    margin = float(ndtri(1 - 0.025 / comparisons) * np.nanstd(drawn, ddof=1))
    return Estimate(gain, gain - margin, gain + margin)


def _auc(failures: np.ndarray, passes: np.ndarray) -> Floats:
    """From the number of each outcome at each level of risk, lowest first."""
    return ratio(failures @ (np.cumsum(passes) - passes / 2), failures.sum() * passes.sum())
