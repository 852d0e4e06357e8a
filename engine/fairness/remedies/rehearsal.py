"""The list as the plain model would make it, played out inside the training rows. Corrections are learned on it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import logit

from engine.cohorts.records import Records
from engine.core.arrays import Flags, Floats, Ints, group_numbers, places
from engine.core.findings import Refusal
from engine.core.progress import Progress
from engine.evaluation.splits import folds
from engine.fairness.groups import Attribute
from engine.models.inputs import Inputs, Matrix
from engine.models.lesson import Learn, Lesson, Model
from engine.models.sample import Sample, sample_of
from engine.plan import roles
from engine.reading import cells

FEWEST_FAILURES = 5
_MOST_ROWS = 100_000
_SUREST = 1e-9


@dataclass(frozen=True, eq=False)
class Rehearsal:
    """Each array has a value for each of the sample's rows.

    `unseen` is the row's log-odds from a fit that left it out: a model's own students would seem far easier to find
    than they are. `cut_off` is the log-odds that the row needed to be listed, and `share` how many were.
    """

    sample: Sample
    attribute: Attribute
    inputs: Inputs
    unseen: Floats
    cut_off: Floats
    share: float

    @cached_property
    def table(self) -> Matrix:
        return self.inputs.linear(self.sample.rows)

    def margins(self, pushes: Floats | float = 0.0) -> Floats:
        """How far above the cut-off each row stands after the pushes, in a list of the same size."""
        margins = self.unseen + pushes - self.cut_off
        margins -= np.quantile(margins, 1 - self.share)
        return margins


def rehearse(learn: Learn, lesson: Lesson, plain: Model, attribute: Attribute, progress: Progress) -> Rehearsal:
    records = lesson.records
    ties = records.keys["tie"].to_numpy()[lesson.training]
    taken = places(np.zeros(len(ties), np.int64), ties) < _MOST_ROWS
    lesson = replace(lesson, training=lesson.training[taken])
    attribute = replace(attribute, group=attribute.group[taken])
    sample = sample_of(lesson, _MOST_ROWS)
    if (np.bincount(attribute.group[sample.failed]) >= FEWEST_FAILURES).sum() < 2:
        raise Refusal("remedy-few-failures", attribute=attribute.name, fewest=FEWEST_FAILURES)
    unseen, part = np.empty(len(sample.rows)), folds(records, sample.rows) % 2
    for own in range(2):
        model = learn(replace(lesson, training=sample.rows[part != own]), progress.part(own / 2, (own + 1) / 2))
        unseen[part == own] = log_odds(model, sample.rows[part == own])
    inputs = Inputs(replace(lesson, features=plain.features, kept=plain.used), sample.rows)
    return Rehearsal(sample, attribute, inputs, unseen, *_cut_offs(records, sample.rows, unseen))


def log_odds(model: Model, rows: Ints) -> Floats:
    found: Floats = logit(np.clip(model.risks(rows), _SUREST, 1 - _SUREST))
    return found


def _cut_offs(records: Records, rows: Ints, scores: Floats) -> tuple[Floats, float]:
    """The rows are only part of each year, so they get the share of the places that the whole year would."""
    capacity = records.plan.capacity
    whole = records.groups(*([] if capacity.by == "all" else [capacity.by]))
    sizes = pd.Series(records.keys["student"].to_numpy()).groupby(whole).nunique()
    schools = cells.plain(records.keys[roles.SCHOOL].iloc[np.unique(whole, return_index=True)[1]])
    share = np.array([capacity.places(size, school) / size for size, school in zip(sizes, schools, strict=True)])
    share = share[whole[rows]]
    among = group_numbers(whole[rows])
    last: Flags = places(among, -scores) == np.maximum(np.rint(share * np.bincount(among)[among]) - 1, 0)
    cut_off = np.empty(among.max() + 1)
    cut_off[among[last]] = scores[last]
    return cut_off[among], float(share.mean())
