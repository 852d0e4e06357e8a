"""Counting who was listed and who failed in each group, and the rates that follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.core.arrays import Ints, ratio
from engine.evaluation.metrics import rows_each
from engine.fairness.comparisons import Rates
from engine.fairness.groups import PAIR, Attribute
from engine.fairness.pairs import Pair, first_rows

STATES = 4
CLEARED, FALSE_ALARM, MISSED, FOUND = range(STATES)


@dataclass(frozen=True, eq=False)
class Tallies:
    """A row for each group of each attribute.

    `counts` has a column for each state, and `attribute` numbers the attributes. `parents` gives the rows of the two
    groups that a pair's group is made from, and is otherwise -1.
    """

    names: pd.DataFrame
    attribute: Ints
    counts: Ints
    parents: Ints
    state: Ints
    student: Ints

    def rates(self, events: Sequence[int], among: Sequence[int] = range(STATES)) -> Rates:
        count, total = (self.counts[:, list(states)].sum(axis=1) for states in (events, among))
        return Rates(count, total, self._rows_each(among), int(self.attribute.max(initial=0)) + 1)

    def _rows_each(self, among: Sequence[int]) -> float:
        return rows_each(self.student[np.isin(np.arange(STATES), among)[self.state]]) if self._repeated else 1.0

    @cached_property
    def _repeated(self) -> bool:
        return bool(np.bincount(self.student).max(initial=0) > 1)

    @property
    def chosen(self) -> Rates:
        return self.rates([FALSE_ALARM, FOUND])

    @property
    def misses(self) -> Rates:
        return self.rates([MISSED], [MISSED, FOUND])

    @property
    def alarms(self) -> Rates:
        return self.rates([FALSE_ALARM], [FALSE_ALARM, CLEARED])


def states(ranked: pd.DataFrame) -> Ints:
    """Each row's state. Where outcomes are not known, everyone counts as having passed."""
    failed = ranked["failed"].to_numpy() == 1 if "failed" in ranked else False
    state: Ints = ranked["listed"].to_numpy(np.int64) + 2 * failed
    return state


def count(group: Ints, groups: int, state: Ints, kinds: int = STATES) -> Ints:
    return np.bincount(group * np.int64(kinds) + state, minlength=groups * kinds).reshape(groups, kinds)


def tally(ranked: pd.DataFrame, attributes: Sequence[Attribute], pairs: Sequence[Pair] = ()) -> Tallies:
    state, student = states(ranked), ranked["student"].to_numpy()
    heads = [(own.name, own.kind, own.groups) for own in attributes]
    counts = [np.empty((0, STATES), np.int64), *(count(own.group, len(own.groups), state) for own in attributes)]
    starts = dict(zip(attributes, np.cumsum([len(own) for own in counts]), strict=False))
    parents = [np.full((sum(map(len, counts)), 2), -1)]
    marked = state + STATES * first_rows(student) if pairs else state
    for pair in pairs:
        codes, cell = pair.cells()
        repeats, firsts = np.hsplit(count(cell, len(codes), marked, 2 * STATES), 2)
        groups, group, own = pair.pooled(codes, (repeats + firsts).sum(axis=1), firsts.sum(axis=1))
        heads.append((pair.name, PAIR, groups))
        counts.append(np.zeros((len(groups), STATES), np.int64))
        np.add.at(counts[-1], group, repeats + firsts)
        parents.append(own + np.array([starts[pair.first], starts[pair.second]]))
    names = pd.DataFrame(
        [(name, kind, group) for name, kind, groups in heads for group in groups],
        columns=["attribute", "kind", "group"],
    )
    attribute = np.repeat(np.arange(len(heads)), [len(groups) for _, _, groups in heads])
    return Tallies(names, attribute, np.concatenate(counts), np.concatenate(parents), state, student)


def rates_table(tallies: Tallies, checked: bool = True) -> pd.DataFrame:
    """The counts, and the rates with their intervals. Unless `checked`, only what needs no outcome is filled in."""
    chosen, misses, alarms = tallies.chosen, tallies.misses, tallies.alarms
    cleared, false_alarms, missed, found = tallies.counts.T
    columns: dict[str, np.ndarray] = {"students": chosen.total, "listed": chosen.count}
    columns |= {"failures": misses.total, "missed": missed, "false_alarms": false_alarms}
    rates = {"failure": tallies.rates([MISSED, FOUND]), "selection": chosen, "miss": misses, "false_alarm": alarms}
    for name, own in rates.items():
        low, high = own.interval
        columns |= {f"{name}_rate": own.rate, f"{name}_rate_low": low, f"{name}_rate_high": high}
    columns |= {
        "others_miss_rate": misses.others.rate,
        "others_false_alarm_rate": alarms.others.rate,
        "precision": ratio(found, chosen.count),
        "accuracy": ratio(found + cleared, chosen.total),
        "f1": ratio(2 * found, chosen.count + misses.total),
    }
    unknown = [] if checked else [name for name in columns if not name.startswith(("students", "listed", "selection"))]
    return pd.concat([tallies.names, pd.DataFrame(columns | dict.fromkeys(unknown, np.nan))], axis=1)
