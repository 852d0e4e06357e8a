"""The nearest rows to each row, and the learner that lets them vote."""

import numpy as np
from scipy.special import logit

from engine.core.arrays import Floats, Ints
from engine.core.progress import Progress
from engine.models.pipeline.table import Fitted, Settings, Table

_CELLS = 2_000_000


def nearest(among: Floats, rows: Floats | None, count: int, progress: Progress) -> tuple[Floats, Ints]:
    """Distances and positions, in no order. With no `rows`, for each of `among`, itself left out."""
    asked = among if rows is None else rows
    halves, step = (among**2).sum(axis=1) / 2, max(_CELLS // len(among), 1)
    distances, positions = [], []
    for start in range(0, len(asked), step):
        progress.check()
        batch = asked[start : start + step]
        far = batch @ among.T
        np.subtract(halves, far, out=far)
        if rows is None:
            np.fill_diagonal(far[:, start:], np.inf)
        found = far.argmin(axis=1)[:, None] if count == 1 else np.argpartition(far, count - 1)[:, :count].copy()
        positions.append(found)
        distances.append(2 * np.take_along_axis(far, found, axis=1) + (batch**2).sum(axis=1)[:, None])
    return np.sqrt(np.maximum(np.concatenate(distances), 0)), np.concatenate(positions)


class Neighbours(Fitted):
    """Nearer students have more say, and one more vote goes to the usual rate."""

    slow = True

    def __init__(self, table: Table, settings: Settings, progress: Progress) -> None:
        self._table, self._progress = table, progress
        self._count = min(int(settings["neighbours"]), len(table.failed) - 1)

    def scores(self, values: Floats) -> Floats:
        table = self._table
        distances, found = nearest(table.values, values, self._count, self._progress)
        say = table.weights[found] / (1 + distances.astype(np.float64) ** 2)
        failing = (say * table.failed[found]).sum(axis=1) / np.maximum(say.sum(axis=1), 1e-12)
        # The usual rate counts for less the nearer the neighbours are, which parts those with no failure among them.
        doubt = 1 - 1 / (2 + distances.mean(axis=1, dtype=np.float64))
        scores: Floats = logit((self._count * failing + doubt * table.rate) / (self._count + doubt))
        return scores
