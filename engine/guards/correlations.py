"""Whether two columns still go together as they used to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats

# A correlation is sure when it is this many standard errors from another, or from none.
SURE = 4


class Correlation(NamedTuple):
    """`error` is the standard error, which is infinite where there were too few rows."""

    value: float
    error: float

    @classmethod
    def of(cls, one: Floats, other: Floats, fewest: int) -> Correlation:
        both = ~np.isnan(one + other)
        if both.sum() < fewest or not (np.ptp(one[both]) > 0 and np.ptp(other[both]) > 0):
            return cls(0.0, np.inf)
        return cls(float(np.corrcoef(one[both], other[both])[0, 1]), int(both.sum()) ** -0.5)

    @property
    def known(self) -> bool:
        return self.error < np.inf

    def has_turned(self, usual: float, errors: float) -> bool:
        """Whether it runs against the usual one, by more than so many standard errors."""
        return bool(-np.sign(usual) * self.value > max(abs(usual) / 3, errors * self.error))

    def is_lost(self, usual: float) -> bool:
        left = np.sign(usual) * self.value
        return bool(left < abs(usual) / 3 and abs(usual) - left > SURE * self.error)


def steady(past: Sequence[Correlation], least: float) -> float:
    """The weakest of them, if each was sure and over `least`, and they ran the same way; else 0."""
    known = [own for own in past if own.known]
    clear = all(abs(own.value) > max(least, SURE * own.error) for own in known)
    one_way = len({own.value > 0 for own in known}) == 1
    return min((own.value for own in known), key=abs) if clear and one_way else 0
