"""The recommended model: two penalised spline regressions and shallow boosted trees, weighed and calibrated."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.findings import Refusal
from engine.core.progress import SILENT, Progress
from engine.core.threads import side_by_side
from engine.models.calibration import calibrate
from engine.models.inputs import Inputs, Matrix
from engine.models.leanings import direction, emphasis, narrowed
from engine.models.learners import Graded, Linear, Trees
from engine.models.lesson import Lesson
from engine.models.log_odds import weigh
from engine.models.sample import sample_of
from engine.models.year_end import year_end_trouble

_BATCH = 50_000
# Each learner's share: as expected, how far that may be out, and the limits. None is ever dropped altogether.
_SHARES = (1 / 3, 0.15, (0.02, 2.0))


class Blend:
    def __init__(self, lesson: Lesson, progress: Progress = SILENT) -> None:
        sample = sample_of(lesson)
        self.features, self._progress = lesson.features, progress
        self.inputs = Inputs(narrowed(lesson, sample.rows), sample.rows)
        linear, plain = self.inputs.linear(sample.rows), self.inputs.plain(sample.rows)
        if not len(plain.owners):
            raise Refusal("no-inputs")
        self.used = np.unique(plain.owners)

        trouble = year_end_trouble(lesson.records, sample)
        scale = emphasis(linear, trouble)
        table = linear.values * scale
        directions = [
            0 if self.features.items[owner].is_category else direction(column, sample.failed)
            for owner, column in zip(plain.owners, plain.values.T, strict=True)
        ]
        self.trees, lines = side_by_side(
            partial(Trees, plain.values, directions, sample),
            lambda progress: (Linear(table, sample, progress), Graded(table, trouble, sample, progress)),
            progress.part(0.05, 1),
        )

        unseen = np.column_stack([learner.unseen for learner in (*lines, self.trees)])
        shares = weigh(unseen, sample, *_SHARES)[0]
        shares /= shares.sum()
        self.weights = (shares[:2] @ [line.weights for line in lines] * scale).astype(np.float32)
        self.intercept, self.tree_share = shares[:2] @ [line.intercept for line in lines], shares[2]
        self.calibrator = calibrate(sample, unseen @ shares, lambda: self._score(linear, plain))

    def scores(self, rows: Ints) -> Floats:
        return np.concatenate([self._score(linear, plain) for linear, plain in self._batches(rows)])

    def risks(self, rows: Ints) -> Floats:
        return self.calibrator.risks(self.scores(rows))

    def contributions(self, rows: Ints) -> Floats:
        owner = np.eye(len(self.features.items) + 1, dtype=np.float32)
        parts = np.concatenate(
            [
                linear.values * self.weights @ owner[linear.owners]
                + self.trees.contributions(plain.values) @ (owner[np.append(plain.owners, -1)] * self.tree_share)
                for linear, plain in self._batches(rows)
            ]
        )
        parts[:, -1] += self.intercept
        return parts

    def _score(self, linear: Matrix, plain: Matrix) -> Floats:
        trees = self.tree_share * self.trees.scores(plain.values)
        score: Floats = linear.values @ self.weights.astype(np.float64) + self.intercept + trees
        return score

    def _batches(self, rows: Ints) -> Iterator[tuple[Matrix, Matrix]]:
        for start in range(0, len(rows), _BATCH):
            self._progress.check()
            yield self.inputs.linear(rows[start : start + _BATCH]), self.inputs.plain(rows[start : start + _BATCH])
