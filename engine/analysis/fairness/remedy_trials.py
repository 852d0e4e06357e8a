"""Every remedy at several strengths, on the same folds, and what each does to the list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import Chosen
from engine.analysis.fairness.gaps import Auditor, worst
from engine.analysis.fairness.remedy_intervals import Resamples
from engine.core.arrays import Flags, Floats
from engine.core.findings import Refusal
from engine.core.progress import Progress
from engine.fairness.groups import Attribute
from engine.fairness.remedies import Mender
from engine.models.lesson import Lesson, Model
from engine.plan.method import Remedy

STRENGTHS = {
    "reweigh": (0.3, 0.6, 1.0),
    "rebalance": (0.3, 0.6, 1.0),
    "reductions": (0.2, 0.4, 0.6, 0.8, 1.0),
    "adversarial": (0.1, 0.3, 0.5, 0.7, 0.9),
    "drop-proxies": (0.25, 0.5, 0.75),
}
NONE = "none"
KEEP = 0.95
MOST_ROWS = 25_000


@dataclass(frozen=True, eq=False)
class Trials:
    """`points` has a row for no remedy, then one for each remedy and strength. `groups` has each one's audit.

    `focus` is the group whose gap is to be mended, as audited without a remedy. `refused` says why a remedy could not
    be tried.
    """

    focus: pd.Series
    points: pd.DataFrame
    groups: pd.DataFrame
    refused: dict[str, Refusal]

    @property
    def narrower(self) -> pd.DataFrame:
        """The points that narrow the gap, the narrowest first."""
        points = self.points[self.points["gap"] < self.points["gap"].iloc[0]]
        return points.sort_values(["gap", "failures_found"], ascending=[True, False], kind="stable")

    @property
    def best(self) -> pd.Series | None:
        """The narrowest gap that keeps nearly all the failures found."""
        cheap = self.narrower[self.narrower["share_kept"] >= KEEP]
        return cheap.iloc[0] if len(cheap) else None

    def remedy(self, point: pd.Series) -> Remedy | None:
        name, strength = point["remedy"], float(point["strength"])
        return None if name == NONE else Remedy(name, self.focus["attribute"], strength)


def run_trials(bench: Bench, column: str, names: Sequence[str], progress: Progress) -> Trials:
    auditor = Auditor(bench, column)
    folds = _Folds(bench, progress.part(0, 0.1))
    attribute = auditor.chosen(auditor.gaps(bench.ranked(folds.plain)))
    remedies = [Remedy(name, attribute.name, strength) for name in names for strength in STRENGTHS[name]]
    risks, refused = {(NONE, 0.0): folds.plain}, {}
    for remedy, edges in zip(remedies, pairwise(np.linspace(0.1, 0.9, len(remedies) + 1)), strict=True):
        try:
            risks[remedy.name, remedy.strength] = folds.remedied(remedy, progress.part(*edges))
        except Refusal as refusal:
            refused[remedy.name] = refusal
    return Trials(*_judged(bench, auditor, attribute, risks, progress.part(0.9, 1)), refused)


class _Folds:
    """Keeps each fold's plain model, and what its remedies have in common."""

    def __init__(self, bench: Bench, progress: Progress) -> None:
        self._bench, self._learn = bench, Chosen.of(bench.plan, {}).learn
        self._plain: dict[int, Model] = {}
        self._menders: dict[int, Mender] = {}
        self.plain = bench.risks(self._learn_plain, progress)

    def remedied(self, remedy: Remedy, progress: Progress) -> Floats:
        def learn(lesson: Lesson, progress: Progress) -> Model:
            if (fold := _fold(lesson)) not in self._menders:
                self._menders[fold] = Mender(self._learn, lesson, remedy.attribute, self._plain[fold])
            return self._menders[fold].model(remedy, progress)

        return self._bench.risks(learn, progress)

    def _learn_plain(self, lesson: Lesson, progress: Progress) -> Model:
        self._plain[_fold(lesson)] = model = self._learn(lesson, progress)
        return model


def _fold(lesson: Lesson) -> int:
    """A fold is known by its first row."""
    return int(lesson.scored[0])


def _judged(
    bench: Bench, auditor: Auditor, attribute: Attribute, risks: dict[tuple[str, float], Floats], progress: Progress
) -> tuple[pd.Series, pd.DataFrame, pd.DataFrame]:
    lists = [bench.ranked(own) for own in risks.values()]
    before = auditor.gaps(lists[0])
    own = (before["attribute"] == attribute.name).to_numpy()
    focus = worst(before[own])
    resamples, points, groups = Resamples(lists[0], attribute), [], []
    for done, ((name, strength), ranked) in enumerate(zip(risks, lists, strict=True)):
        progress.at(done / len(lists))
        after, label = auditor.gaps(ranked), {"remedy": name, "strength": strength}
        first = (before["supported"] | (before.index == focus.name)).to_numpy()[own]
        # A gap that the remedy opens in the same column counts against it too.
        watched = first | after["supported"].to_numpy()[own]
        points.append(label | resamples.figures(ranked, first, watched) | _side_effects(ranked, before, after, own))
        groups.append(after[own].assign(**label))
    return focus, pd.DataFrame(points), pd.concat(groups, ignore_index=True)


def _side_effects(ranked: pd.DataFrame, before: pd.DataFrame, after: pd.DataFrame, own: Flags) -> dict[str, object]:
    """Other gaps are measured where the audit supports one, with or without the remedy."""
    alarms = after["false_alarm_rate"] - after["others_false_alarm_rate"]
    alarm_gaps = alarms[own & ((before["false_alarm_gap"] != "") | (after["false_alarm_gap"] != ""))].abs()
    others = after[~own & (before["supported"] | after["supported"])]
    widest = others.loc[others["gap"].abs().idxmax()] if len(others) else None
    new = after[~own & after["supported"] & ~before["supported"].groupby(before["attribute"]).transform("any")]
    return {
        "false_alarms": int((ranked["listed"] & ~ranked["failed"]).sum()),
        "false_alarm_gap": alarm_gaps.max(),
        "other_gap": np.nan if widest is None else abs(widest["gap"]),
        "other_gap_column": "" if widest is None else widest["attribute"],
        "new_gap_columns": "; ".join(new["attribute"].unique()),
    }
