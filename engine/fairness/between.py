"""The usual measures of fairness between an attribute's groups. They describe; the audit's verdicts test."""

from typing import Any

import numpy as np

from engine.core.arrays import Flags, Floats, Ints, ratio
from engine.fairness.curves import Curves
from engine.fairness.groups import SMALLEST, Attribute
from engine.fairness.tallies import FALSE_ALARM, FOUND, count

FOUR_FIFTHS = 0.8
COLUMNS = (
    *("attribute", "kind", "most_listed", "least_listed", "parity_difference", "failure_difference", "parity_ratio"),
    *("four_fifths", "conditional_parity", "equal_opportunity", "false_alarm_difference", "equalised_odds"),
    *("equalised_odds_sum", "auc_difference", "abroca"),
)


def between(attribute: Attribute, state: Ints, alike: Ints, curves: Curves) -> dict[str, Any]:
    """`alike` numbers the sets of students who are compared for conditional parity.

    A group of under 20 takes no part, and nor does an undefined rate. With nobody listed, only the curves are compared.
    """
    cleared, false_alarms, missed, found = count(attribute.group, len(attribute.groups), state).T
    size = cleared + false_alarms + missed + found
    large = size >= SMALLEST
    measures: dict[str, Any] = {"attribute": attribute.name, "kind": attribute.kind}
    if ends := _ends(curves.auc, large):
        measures |= {"auc_difference": _spread(curves.auc, large), "abroca": curves.area_between(*ends)}
    chosen, failing = ratio(false_alarms + found, size), ratio(missed + found, size)
    if not (ends := _ends(chosen, large)) or not chosen[ends[0]]:
        return measures
    most, least = ends
    misses = _spread(ratio(missed, missed + found), large)
    alarms = _spread(ratio(false_alarms, false_alarms + cleared), large)
    return measures | {
        "most_listed": attribute.groups[most],
        "least_listed": attribute.groups[least],
        "parity_difference": chosen[most] - chosen[least],
        "failure_difference": failing[most] - failing[least],
        "parity_ratio": chosen[least] / chosen[most],
        "four_fifths": "met" if round(chosen[least] / chosen[most], 12) >= FOUR_FIFTHS else "not met",
        "conditional_parity": _among_alike(attribute.group == most, attribute.group == least, state, alike),
        "equal_opportunity": misses,
        "false_alarm_difference": alarms,
        "equalised_odds": np.maximum(misses, alarms),
        "equalised_odds_sum": misses + alarms,
    }


def _ends(values: Floats, large: Flags) -> tuple[int, int] | None:
    """The groups with the highest and the lowest value, if two have one."""
    known = np.flatnonzero(large & ~np.isnan(values))
    order = known[np.argsort(values[known], kind="stable")]
    return (int(order[-1]), int(order[0])) if len(order) > 1 else None


def _spread(values: Floats, large: Flags) -> float:
    ends = _ends(values, large)
    return float(values[ends[0]] - values[ends[1]]) if ends else np.nan


def _among_alike(one: Flags, other: Flags, state: Ints, alike: Ints) -> float:
    """The Mantel-Haenszel difference in selection rate; NaN if the two groups have no students who are alike."""
    counts = np.stack([count(alike[own], int(alike.max()) + 1, state[own]) for own in (one, other)])
    sizes, listed = counts.sum(axis=2), counts[:, :, [FALSE_ALARM, FOUND]].sum(axis=2)
    both = np.maximum(sizes.sum(axis=0), 1)
    return float(ratio(((listed[0] * sizes[1] - listed[1] * sizes[0]) / both).sum(), (sizes.prod(axis=0) / both).sum()))
