"""Each feature's part of a score, for any learner. The parts and the shared rest always add up to the score."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.progress import Progress
from engine.models.pipeline.table import Fitted, columns_by_owner

MOST_EXPLAINED_IN_FULL = 2000
_MOST_SCORES = 1_000_000
_FEWEST_TYPICAL, _MOST_TYPICAL = 4, 16
_MOST_REAL = 5000
_AT_ONCE = 10_000
_DRAWS = 500
_TYPICAL_FOR_CURVES = 48
_STAND_INS = 3
_QUANTILES = (0, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1)


def sampled_shapley(score: Callable[[Floats], Floats], values: Floats, typical: Floats, owners: Ints) -> Floats:
    """A column for each distinct owner, then the typical rows' mean score.

    Each typical row is turned into the student one feature at a time, in a random order and in its reverse.
    That is exact where features act alone or in pairs.
    """
    features, random = np.unique(owners, return_inverse=True)[1], np.random.default_rng(0)
    count = features.max() + 1
    parts, ends, starts = np.zeros((len(values), count)), score(values), score(typical)
    for start, first in zip(typical, starts, strict=True):
        turn = random.permutation(count)
        for turns in (turn, count - 1 - turn):
            changed = turns[features] < np.arange(1, count)[:, None]
            mixed = np.where(changed[:, None, :], values, start).reshape(-1, values.shape[1])
            between = score(mixed).reshape(count - 1, len(values)) if count > 1 else np.empty((0, len(values)))
            parts += np.diff(np.vstack([np.full(len(values), first), between, ends]), axis=0)[turns].T
    return np.column_stack([parts / (2 * len(typical)), np.full(len(values), starts.mean())])


def _adding_up(parts: Floats, scores: Floats) -> Floats:
    """What the parts miss of each score is spread over them by their size. The last column stays as it is."""
    sizes = np.abs(parts[:, :-1]) + 1e-12
    missing = sizes * ((scores - parts.sum(axis=1)) / sizes.sum(axis=1))[:, None]
    return np.column_stack([parts[:, :-1] + missing, parts[:, -1]])


class Explainer:
    """`real` are training rows as they were before any rebalancing."""

    def __init__(self, fitted: Fitted, real: Floats, owners: Ints, progress: Progress) -> None:
        self._fitted, self._owners, self._progress = fitted, owners, progress
        self._real = real[:: -(-len(real) // _MOST_REAL)]
        self._features = columns_by_owner(owners)

    def parts(self, values: Floats, asked: int) -> Floats:
        """A column for each distinct owner, then the rest. How many rows were `asked` about decides the way."""
        if asked <= MOST_EXPLAINED_IN_FULL:
            if (exact := self._fitted.exact_parts(values)) is not None:
                return self._gathered(exact)
            if self._fitted.slow:
                return self._from_both_ends(values)
            affordable = _MOST_SCORES // (2 * asked * len(self._features))
            return self._sampled(values, min(max(affordable, _FEWEST_TYPICAL), _MOST_TYPICAL))
        quick = self._fitted.quick_parts(values)
        return self._by_curves(values) if quick is None else self._gathered(quick)

    def _gathered(self, parts: Floats) -> Floats:
        return np.column_stack([*(parts[:, own].sum(axis=1) for own in self._features), parts[:, -1]])

    def _score(self, values: Floats) -> Floats:
        self._progress.check()
        return self._fitted.scores(values)

    def _sampled(self, values: Floats, count: int) -> Floats:
        typical = self._typical(count)
        batches = np.array_split(values, -(-len(values) // max(_AT_ONCE // len(self._features), 1)))
        return np.concatenate([sampled_shapley(self._score, batch, typical, self._owners) for batch in batches])

    def _from_both_ends(self, values: Floats) -> Floats:
        """The mean of what a feature adds as the first to be known, by its curve, and as the last.

        Where features act alone or in pairs, that mean is the Shapley value. For the second half, a few training rows,
        spread along the feature's curve, stand in for the student's own value.
        """
        scores, parts, real = self._score(values), self._heights(values), self._heights(self._real)
        places = (2 * np.arange(_STAND_INS) + 1) * len(real) // (2 * _STAND_INS)
        for feature, columns in enumerate(self._features):
            stand_ins = np.argsort(real[:, feature], kind="stable")[places]
            changed = np.tile(values, (_STAND_INS, 1))
            changed[:, columns] = np.repeat(self._real[np.ix_(stand_ins, columns)], len(values), axis=0)
            # So few stand-ins are not quite average, and the curve says by how much.
            without = self._score(changed).reshape(_STAND_INS, -1).mean(axis=0) - real[stand_ins, feature].mean()
            parts[:, feature] = (parts[:, feature] + scores - without) / 2
        return _adding_up(parts, scores)

    def _by_curves(self, values: Floats) -> Floats:
        return _adding_up(self._heights(values), self._score(values))

    def _heights(self, values: Floats) -> Floats:
        """Each feature's part from its columns' own curves, then the mean score."""
        curves, usual = self._curves
        heights = [np.interp(column, *curve) for column, curve in zip(values.T, curves, strict=True)]
        return self._gathered(np.column_stack([*heights, np.full(len(values), usual)]))

    @cached_property
    def _curves(self) -> tuple[list[tuple[Floats, Floats]], float]:
        """How the mean score moves as each column alone is changed (its partial dependence), and the mean score."""
        typical, curves = self._typical(_TYPICAL_FOR_CURVES), []
        for position, column in enumerate(self._real.T):
            points = np.unique(np.quantile(column, _QUANTILES, method="nearest"))
            changed = np.tile(typical, (len(points), 1))
            changed[:, position] = np.repeat(points, len(typical))
            heights = self._score(changed).reshape(len(points), -1).mean(axis=1)
            curves.append((points, heights - np.interp(column, points, heights).mean()))
        return curves, float(self._score(self._real).mean())

    def _typical(self, count: int) -> Floats:
        """The most average of many draws of training rows, since every student is measured from them."""
        draws = np.random.default_rng(0).integers(len(self._real), size=(_DRAWS, count))
        off = self._real[draws].mean(axis=1) - self._real.mean(axis=0)
        typical: Floats = self._real[draws[(off**2).sum(axis=1).argmin()]]
        return typical
