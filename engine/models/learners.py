"""The recommended model's three learners. Each picks its own complexity on folds, then refits on all the rows.

Scores are log-odds for a year like the latest. `unseen` has each row's score from the fold that left it out.
"""

import numpy as np
import xgboost
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from engine.core.arrays import Flags, Floats
from engine.core.progress import Progress
from engine.models.log_odds import log_loss, weigh
from engine.models.sample import Sample

_PENALTIES = (3000, 1000, 300, 100, 30, 10, 3)
_SHIFT_SCALE = 30
_GRADED_PENALTY = 4
# Log-odds for each unit of trouble: as expected, how far that may be out, and the limits.
_GRADED_SLOPE = (1.5, 2.0, (0.0, 20.0))
_MOST_EXACT = 5000
_TREES = {
    "objective": "binary:logistic",
    "max_depth": 3,
    "min_child_weight": 3,
    "subsample": 0.8,
    "colsample_bytree": 0.5,
    "lambda": 10,
    "max_bin": 64,
    "seed": 0,
    "disable_default_eval_metric": True,
}
_STEP, _PATIENCE, _MOST_ROUNDS = 10, 3, 400
_LARGE = 20_000
_STEPS_OVER = ((50_000, 0.2), (_LARGE, 0.1), (0, 0.05))


class Linear:
    """Ridge logistic regression."""

    def __init__(self, table: Floats, sample: Sample, progress: Progress) -> None:
        failed, shift, splits = sample.failed, sample.shift, sample.splits
        # Scaled up, the shift all but escapes the penalty.
        whole = np.column_stack([table, (shift * _SHIFT_SCALE).astype(np.float32 if len(failed) > _LARGE else float)])
        models = [LogisticRegression(solver="newton-cholesky", warm_start=True, tol=1e-4) for _ in splits]
        least = np.inf
        # Lighter rows are a heavier penalty. The penalty's own parameter is named differently from version to version.
        for penalty in _PENALTIES:
            unseen = np.full(len(failed), np.nan)
            for model, held_out in zip(models, splits, strict=True):
                progress.check()
                model.fit(whole[~held_out], failed[~held_out], sample_weight=sample.weights[~held_out] / penalty)
                unseen[held_out] = model.decision_function(whole[held_out])
            loss = log_loss(failed, unseen)
            if loss >= least:
                break
            least, chosen, self.unseen = loss, penalty, unseen - shift
        final = models[0].fit(whole, failed, sample_weight=sample.weights / chosen)
        self.weights: Floats = final.coef_[0, :-1]
        self.intercept = float(final.intercept_[0])


class Graded:
    """Ridge regression on how badly the year ended, turned into log-odds of failing."""

    def __init__(self, table: Floats, trouble: Floats, sample: Sample, progress: Progress) -> None:
        whole = np.column_stack([table, np.ones(len(table), np.float32), trouble.astype(np.float32)])

        def products(rows: Flags | slice) -> Floats:
            progress.check()
            part = whole[rows] * np.sqrt(sample.weights[rows, None])
            found: Floats = part.T @ part
            return found

        def solve(products: Floats, penalty: float) -> Floats:
            penalties = np.diag(np.append(np.full(table.shape[1], _GRADED_PENALTY * penalty), 0))
            line: Floats = np.linalg.solve(products[:-1, :-1] + penalties, products[:-1, -1])
            return line

        everything = products(slice(None))
        folds = [(held_out, everything - products(held_out), whole[held_out, :-1]) for held_out in sample.splits]
        least = np.inf
        for penalty in _PENALTIES:
            unseen = np.full(len(table), np.nan)
            for held_out, others, rows in folds:
                unseen[held_out] = rows @ solve(others, penalty)
            if (loss := np.nanmean((unseen - trouble) ** 2)) >= least:
                break
            least, chosen, best = loss, penalty, unseen
        (slope,), level = weigh(best[:, None], sample, *_GRADED_SLOPE)
        line = slope * solve(everything, chosen)
        self.weights, self.intercept, self.unseen = line[:-1], float(line[-1]) + level, slope * best + level


class Trees:
    """Shallow gradient-boosted trees, stopped where the folds' joint loss is least.

    `directions` is 1 for a column that may only raise the score, -1 for one that may only lower it, and else 0.
    """

    def __init__(self, table: Floats, directions: list[int], sample: Sample, progress: Progress) -> None:
        failed, shift, splits = sample.failed, sample.shift, sample.splits
        self.base = float(logit(failed.mean()) - shift.mean())
        step = next(step for rows, step in _STEPS_OVER if len(failed) > rows)
        settings = _TREES | {"eta": step, "monotone_constraints": tuple(directions)}

        def data(rows: Flags | slice) -> xgboost.DMatrix:
            return xgboost.DMatrix(
                table[rows], failed[rows], weight=sample.weights[rows], base_margin=self.base + shift[rows]
            )

        folds = [(data(~held_out), data(held_out)) for held_out in splits]
        boosters = [xgboost.Booster(settings, fold) for fold in folds]
        least, chosen = np.inf, 0
        for rounds in range(_STEP, _MOST_ROUNDS + 1, _STEP):
            unseen = np.full(len(failed), np.nan)
            for booster, (training, checking), held_out in zip(boosters, folds, splits, strict=True):
                _grow(booster, training, range(rounds - _STEP, rounds), progress)
                unseen[held_out] = booster.predict(checking, output_margin=True)
            progress.at(0.7 * rounds / _MOST_ROUNDS)
            if (loss := log_loss(failed, unseen)) < least * (1 - 1e-4):
                least, chosen, self.unseen = loss, rounds, unseen - shift
            elif rounds - chosen >= _PATIENCE * _STEP:
                break
        everything = data(slice(None))
        self.booster = xgboost.Booster(settings, [everything])
        _grow(self.booster, everything, range(chosen), progress)

    def scores(self, table: Floats) -> Floats:
        start = np.full(len(table), self.base)
        return np.asarray(self.booster.inplace_predict(table, predict_type="margin", base_margin=start), np.float64)

    def contributions(self, table: Floats) -> Floats:
        """Each column's part of the score, then the rest: SHAP values or, for many rows, by each tree's path."""
        return self.booster.predict(self._data(table), pred_contribs=True, approx_contribs=len(table) > _MOST_EXACT)

    def _data(self, table: Floats) -> xgboost.DMatrix:
        return xgboost.DMatrix(table, base_margin=np.full(len(table), self.base))


def _grow(booster: xgboost.Booster, data: xgboost.DMatrix, rounds: range, progress: Progress) -> None:
    for number in rounds:
        progress.check()
        booster.update(data, number)
