"""Why a student stands high in the ranking, as facts that a teacher can check.

What raised the score picks and orders the reasons. A fact is only given if it is itself a cause for concern: a mark
above the grade's typical one is never a reason, whatever the model made of it.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import pandas as pd

from engine.cohorts import features as topics
from engine.cohorts.features import Feature, Features
from engine.cohorts.links import Links
from engine.cohorts.records import Records
from engine.core.arrays import Flags, Floats, Ints, group_means, group_numbers, ratio
from engine.core.memory import hand_back
from engine.models.lesson import Model
from engine.models.rule import WEIGHTS, Rule
from engine.plan import roles
from engine.plan.model import DATE
from engine.reading.years import calendar_key

MOST_REASONS = 3
_NOTABLE = 0.25
_FAINT = 0.01
_FALL = 0.2
_AFTER = 1e4
_BATCH = 50_000
_ABOUT_OTHERS = (topics.GROUP, topics.SCHOOL_FAILURES)
_FROM_THE_LATEST_RECORD = (topics.LAST_YEAR, topics.LAST_CATEGORY, topics.FALLING, topics.FAILED_LAST, topics.MOVED)

_Topic = tuple[str, str | None]


@dataclass(frozen=True)
class Reason:
    """`kind` is a feature's topic. `typical` is the median of the grade that the student was then in.

    `summary` is what to call the value, where it summarises the column's rows in a long table. `year` names the
    year that the fact is from, where the student's latest record is older than last year.
    """

    kind: str
    column: str | None = None
    value: float | str | None = None
    typical: float | None = None
    percent: bool = False
    summary: str | None = None
    year: str | None = None


@dataclass(frozen=True, eq=False)
class _Fact:
    """A topic's value for each roster row, and where it is worth saying. `names` decodes a category."""

    notable: Flags
    value: Floats | None = None
    typical: Floats | None = None
    names: pd.Index | None = None


class Concerns(Protocol):
    """Which values are a cause for concern."""

    def direction(self, feature: Feature) -> int:
        """1 if more of a number goes with failing, and -1 if less does."""

    def worse(self, feature: Feature) -> Ints:
        """The codes of the categories that fail more often than others."""


class LearnedConcerns:
    def __init__(self, records: Records, training: Ints) -> None:
        self._training, self._failed = training, records.failed[training]

    def direction(self, feature: Feature) -> int:
        values = feature.values[self._training]
        known = ~np.isnan(values)
        return int(np.sign(values[known] @ (self._failed[known] - self._failed[known].mean()))) if known.any() else 0

    def worse(self, feature: Feature) -> Ints:
        rates = group_means(self._failed, feature.values[self._training] + 1)
        return np.flatnonzero(rates[1:] > 1.1 * self._failed.mean())


def model_reasons(model: Model, records: Records, links: Links, training: Ints) -> tuple[tuple[Reason, ...], Ints]:
    return reasons_by(LearnedConcerns(records, training), model, records, links)


def reasons_by(concerns: Concerns, model: Model, records: Records, links: Links) -> tuple[tuple[Reason, ...], Ints]:
    """The distinct reasons, and each roster row's three as positions among them, or -1."""
    rows, features = records.roster, model.features
    pushes: dict[_Topic, Floats] = defaultdict(lambda: np.zeros(len(rows), np.float32))
    first: dict[_Topic, Feature] = {}
    for batch in np.array_split(np.arange(len(rows)), len(rows) // _BATCH + 1):
        for feature, push in zip(features.items, model.contributions(rows[batch]).T, strict=False):
            pushes[feature.topic, feature.column][batch] += push
            first.setdefault((feature.topic, feature.column), feature)
    if (topics.OVERALL, None) in first:
        _share_out(pushes, first, features, records, links)
    pushing = [topic for topic in first if (pushes[topic] > _FAINT).any()]
    pushes = {topic: pushes[topic] for topic in pushing if topic[1] not in features.impersonal}
    hand_back()
    facts = {topic: fact for topic in pushes if (fact := _fact(first[topic], records, links, concerns))}
    hand_back()
    return _choose(records, links, facts, pushes)


def rule_reasons(rule: Rule, records: Records, links: Links) -> tuple[tuple[Reason, ...], Ints]:
    rows = records.roster
    failed_last: _Topic = (topics.FAILED_LAST, None)
    facts = {failed_last: _Fact(links.last(records.failed)[rows] > 0)}
    pushes: dict[_Topic, Floats] = {failed_last: np.full(len(rows), 10.0)}
    for sign in rule.signs:
        topic = topics.THIS_YEAR if sign.column in records.known_now else topics.LAST_YEAR
        facts[topic, sign.column] = _measure(records, links, topic, sign.column, sign.direction)
        pushes[topic, sign.column] = WEIGHTS[sign.part] * np.nan_to_num(sign.concern)
    return _choose(records, links, facts, pushes)


def _share_out(
    pushes: dict[_Topic, Floats], first: dict[_Topic, Feature], features: Features, records: Records, links: Links
) -> None:
    """Credit what the overall standing added to the columns that pulled it that way."""
    rows = records.roster
    then = records.year[links.previous_row[rows]]
    side = np.sign(np.nan_to_num(first[topics.OVERALL, None].values[rows]))
    pulls = {
        column: np.maximum(side * weight[then] * np.nan_to_num(first[topics.LAST_YEAR, column].values[rows]), 0)
        for column, weight in features.weights.items()
        if (topics.LAST_YEAR, column) in first
    }
    each = np.nan_to_num(ratio(pushes[topics.OVERALL, None], sum(pulls.values())))
    for column, pull in pulls.items():
        pushes[topics.LAST_YEAR, column] += each * pull


def _fact(feature: Feature, records: Records, links: Links, concerns: Concerns) -> _Fact | None:
    if feature.column and feature.topic != topics.GROUP and feature.column not in records.measures:
        return None
    own = feature.values[records.roster]
    if feature.is_category and feature.column:
        return _Fact(np.isin(own, concerns.worse(feature)), own.astype(float), names=records.categories(feature.column))
    if feature.column:
        if records.columns[feature.column].kind == DATE:
            return None
        return _measure(records, links, feature.topic, feature.column, concerns.direction(feature))
    match feature.topic:
        case topics.FAILED_LAST:
            return _Fact(own > 0)
        case topics.NEWCOMER | topics.MOVED:
            # In an entry grade everyone is new, and it sets nobody apart.
            grade = records.groups(roles.GRADE)[records.roster]
            return _Fact((own > 0) & (group_means(own, grade)[grade] < 0.5))
        case topics.REPEATING:
            return _Fact((own > 0) & ~(links.last(records.failed)[records.roster] > 0))
        case topics.FAILED_BEFORE:
            times = np.ceil(own).astype(float)
            return _Fact(times > np.ceil(np.nan_to_num(links.last(records.failed)[records.roster])), times)
        case topics.FALLING:
            return _Fact(own < -_FALL)
        case topics.SCHOOL_FAILURES:
            return _Fact(own > _FALL / 2)
    return None


def _measure(records: Records, links: Links, topic: str, column: str, direction: int) -> _Fact:
    values = records.numbers(column)
    grade = records.groups(roles.GRADE, roles.COURSE)
    by_grade = pd.Series(values, copy=False).groupby(grade).agg(["median", "std"]).to_numpy()
    parts = [values, by_grade[grade, 0], by_grade[grade, 1]]
    value, typical, spread = ((links.last(p) if topic == topics.LAST_YEAR else p)[records.roster] for p in parts)
    digits = 1 if np.nanmax(np.abs(values), initial=0) > 10 else 2
    value, typical = value.round(digits), typical.round(digits)
    return _Fact(direction * (value - typical) > _NOTABLE * spread, value, typical)


def _choose(
    records: Records, links: Links, facts: dict[_Topic, _Fact], pushes: dict[_Topic, Floats]
) -> tuple[tuple[Reason, ...], Ints]:
    chosen = np.full((len(records.roster), MOST_REASONS), -1)
    if not facts:
        return (), chosen
    strength = _strengths(records, facts, pushes)
    best, everyone = chosen.copy(), np.arange(len(chosen))
    for place in range(MOST_REASONS):
        strongest = strength.argmax(axis=1)
        best[:, place] = np.where(strength[everyone, strongest] > 0, strongest, -1)
        strength[everyone, strongest] = 0
    reasons: list[Reason] = []
    then = np.maximum(links.last_code(records.year)[records.roster], 0)
    years = _unless_last_year(records)
    for position, (topic, fact) in enumerate(facts.items()):
        rows, places = np.nonzero(best == position)
        if len(rows):
            parts = [pd.factorize(part[rows])[0] for part in (fact.value, fact.typical) if part is not None]
            when = then if topic[0] in _FROM_THE_LATEST_RECORD else np.full(len(then), -1)
            which = group_numbers(when[rows], *parts)
            chosen[rows, places] = len(reasons) + which
            examples = rows[np.unique(which, return_index=True)[1]]
            reasons += [replace(_reason(records, topic, fact, row), year=years[when[row]]) for row in examples]
    return tuple(reasons), chosen


def _strengths(records: Records, facts: dict[_Topic, _Fact], pushes: dict[_Topic, Floats]) -> Floats:
    """A column for each fact. A source column's strongest speaks for them all, and its others fill any places left.

    It uses `pushes` up, since a country has no room for both.
    """
    strength = np.zeros((len(records.roster), len(facts)), np.result_type(*(pushes[topic] for topic in facts)))
    for place, (topic, fact) in enumerate(facts.items()):
        push = pushes.pop(topic)
        strength[:, place] = np.where(fact.notable & (push > _FAINT), push, 0.0)
    sources = [records.source(column) if column else None for _, column in facts]
    for source in filter(None, dict.fromkeys(sources)):
        own = np.flatnonzero([other == source for other in sources])
        together, strongest = strength[:, own].sum(axis=1), own[strength[:, own].argmax(axis=1)]
        strength[:, own] /= _AFTER
        strength[np.arange(len(strength)), strongest] = together
    # What is true of a whole grade or school comes after anything that is true of the student.
    strength[:, [kind in _ABOUT_OTHERS for kind, _ in facts]] /= _AFTER**2
    return strength


def _unless_last_year(records: Records) -> list[str | None]:
    """Each year's name; None for the roster's, and for the one before it unless the files skip a year there."""
    keys = [calendar_key(label) for label in records.years[-2:]]
    first, last = keys[0], keys[-1]
    skipped = first and last and last[0] - first[0] > 1
    return [*records.years[:-1], None] if skipped else [*records.years[:-2], None, None]


def _reason(records: Records, topic: _Topic, fact: _Fact, row: int) -> Reason:
    kind, column = topic
    if fact.value is None:
        return Reason(kind)
    if fact.names is not None:
        return Reason(kind, column, fact.names[int(fact.value[row])])
    if column is None or fact.typical is None:
        return Reason(kind, value=float(fact.value[row]))
    measure, percent = records.measures[column], records.columns[column].percent
    return Reason(kind, measure.column, float(fact.value[row]), float(fact.typical[row]), percent, measure.label)
