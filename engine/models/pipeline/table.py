"""What a learner is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.core.arrays import Flags, Floats, Ints
from engine.core.progress import Progress

Settings = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Table:
    """Rows to learn from, with no blanks, and columns centred on the real students' means.

    For each column, `owners` gives its feature's position, and `nominal` whether it only says yes or no.
    """

    values: Floats
    failed: Flags
    weights: Floats
    owners: Ints
    nominal: Flags

    @property
    def rate(self) -> float:
        return float(np.average(self.failed, weights=self.weights))

    @property
    def information(self) -> float:
        """The variance of the number of failures. A column of noise pulls on a model by about its square root."""
        return len(self.failed) * self.rate * (1 - self.rate)

    def take(self, rows: Ints | Flags) -> Table:
        return replace(self, values=self.values[rows], failed=self.failed[rows], weights=self.weights[rows])


class Fitted(ABC):
    # Whether a score costs so much that sampling Shapley values would dwarf the rest of a run.
    slow = False

    @abstractmethod
    def scores(self, values: Floats) -> Floats:
        """Roughly the log-odds of failing."""

    def exact_parts(self, values: Floats) -> Floats | None:
        """Each column's SHAP value and then the rest of the score, if the learner has a formula for them."""
        return None

    def quick_parts(self, values: Floats) -> Floats | None:
        """The same by a way that suits any number of rows, if the learner has one."""
        return None

    def reads(self) -> Flags | slice:
        """The columns that can move a score."""
        return slice(None)


Fit = Callable[[Table, Settings, Progress], Fitted]


def columns_by_owner(owners: Ints) -> list[Ints]:
    return [np.flatnonzero(owners == owner) for owner in np.unique(owners)]
