"""The ventile table: what really happened in each twentieth of the ranking."""

import pandas as pd

from engine.core.arrays import Floats, Ints, ratio
from engine.evaluation.ranking import VENTILES


def ventile_table(ranked: pd.DataFrame) -> pd.DataFrame:
    """`threshold` is the lowest risk in the ventile, and `captured_response` is cumulative."""
    by_ventile = ranked.groupby("ventile")
    numbers = pd.RangeIndex(1, VENTILES + 1, name="ventile")
    students = by_ventile.size().reindex(numbers, fill_value=0)
    failures = by_ventile["failed"].sum().reindex(numbers, fill_value=0).astype("int64")
    return pd.DataFrame(
        {
            "students": students,
            "failures": failures,
            **ventile_rates(students.to_numpy(), failures.to_numpy()),
            "threshold": by_ventile["risk"].min().reindex(numbers),
            "mean_risk": by_ventile["risk"].mean().reindex(numbers),
        }
    ).reset_index()


def ventile_rates(students: Ints | Floats, failures: Ints | Floats) -> dict[str, Floats]:
    """From the counts in each ventile, which run along the last axis."""
    found = failures.cumsum(axis=-1)
    rate, cumulative = ratio(failures, students), ratio(found, students.cumsum(axis=-1))
    return {
        "failure_rate": rate,
        "cumulative_failure_rate": cumulative,
        "lift": ratio(rate, cumulative[..., -1:]),
        "cumulative_lift": ratio(cumulative, cumulative[..., -1:]),
        "captured_response": ratio(found, found[..., -1:]),
    }
