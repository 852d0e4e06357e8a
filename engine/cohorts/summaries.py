"""A long table's rows, summarised for each student and year (and course)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from engine.cohorts import measures
from engine.cohorts.joins import Join
from engine.cohorts.measures import Measure
from engine.cohorts.side_tables import table_words
from engine.cohorts.spellings import loosely
from engine.core.arrays import Flags, Floats, Ints, group_means, group_numbers, ratio
from engine.core.words.forecast import SUMMARIES
from engine.plan.model import CATEGORY, NUMBER, Plan
from engine.reading.cells import codes, stack
from engine.reading.values import Typed
from engine.reading.vocabulary import mentions

_MOST_VALUES = 5
_FEWEST_ROWS = 5
_EVENTS = ("absence", "behaviour")


@dataclass(frozen=True, eq=False)
class Entries:
    """One column of some long tables. `found` has a value for each of their matches; `year` is each main row's."""

    column: str
    joins: Sequence[Join]
    found: Typed
    year: Ints

    @cached_property
    def rows(self) -> Ints:
        return np.concatenate([join.rows for join in self.joins])

    @cached_property
    def covered(self) -> Flags:
        """The main rows in years that the tables have rows for. Only there does having none mean none."""
        return np.isin(self.year, np.unique(self.year[self.rows]))

    def count(self, chosen: Flags | slice = slice(None)) -> Floats:
        return np.where(self.covered, np.bincount(self.rows[chosen], minlength=len(self.year)), np.nan)

    def marks(self, below: float | None) -> tuple[Floats, Floats] | None:
        """How many subjects each main row failed, and how many it has a mark in. None if there is no pass mark."""
        limits = [below if join.entry.below is None else join.entry.below for join in self.joins]
        if all(limit is None for limit in limits):
            return None
        return self.under(np.repeat(np.array(limits, float), [len(join.rows) for join in self.joins]))

    def under(self, limit: Floats | float) -> tuple[Floats, Floats]:
        """Where a table names each row's subject, a subject's mark is the mean of its rows."""
        order = self._in_order
        rows, limit = self.rows[order], np.broadcast_to(limit, len(self.rows))[order]
        subject = group_numbers(rows, self._subjects[order])
        first = np.unique(subject, return_index=True)[1]
        mark = group_means(self._numbers[order], subject).round(9)
        size = len(self.year)
        return np.bincount(rows[first], mark < limit[first], size) + 0.0, np.bincount(rows[first], minlength=size) + 0.0

    def totals(self) -> tuple[Floats, Floats, Floats]:
        """Each main row's sum, number of values, and lowest value."""
        rows, numbers, size = self.rows[self._in_order], self._numbers[self._in_order], len(self.year)
        lowest = np.full(size, np.nan)
        np.fmin.at(lowest, rows, numbers)
        return np.bincount(rows, numbers, size) + 0.0, np.bincount(rows, minlength=size) + 0.0, lowest

    def commonest(self) -> list[int]:
        """The commonest values' codes in the earliest year, so that no later row has a say in which are counted."""
        year, code = self.year[self.rows], codes(self.found.values)
        rows = np.bincount(code[(code >= 0) & (year == year.min(initial=len(self.year)))], minlength=1)
        best = np.argsort(-rows, kind="stable")[:_MOST_VALUES]
        return sorted(best[rows[best] >= _FEWEST_ROWS].tolist())

    @cached_property
    def _numbers(self) -> Floats:
        return np.asarray(self.found.values)

    @cached_property
    def _in_order(self) -> Ints:
        """The filled entries by value, since a sum of decimals depends on its order."""
        return np.argsort(self._numbers, kind="stable")[: (~np.isnan(self._numbers)).sum()]

    @cached_property
    def _subjects(self) -> Ints:
        named = stack([join.table.column(join.entry.subject or "").iloc[join.own] for join in self.joins])
        subject = codes(loosely(named))
        return np.where(subject >= 0, subject, subject.max(initial=0) + 1 + np.arange(len(subject)))


def summaries(plan: Plan, entries: Entries, now: bool, with_count: bool) -> Iterator[tuple[Measure, Typed]]:
    """`with_count` asks for the number of rows too, which is the same for all the columns of a table."""
    column, dated = entries.column, any(join.dates for join in entries.joins)
    label, table = plan.label(column), table_words(entries.joins[0].table)
    events = mentions(table, *_EVENTS)

    def summary(kind: str, values: Floats, words: str = "", about: str = "", **details: str) -> tuple[Measure, Typed]:
        text = SUMMARIES[words or kind].format(label=label, lower=_uncapitalised(label), **details)
        percent = entries.found.percent and kind in (measures.MEAN, measures.LOWEST)
        found = replace(entries.found, values=pd.Series(values), kind=NUMBER, percent=percent)
        text = measures.SO_FAR.format(summary=text) if dated and now else text
        return Measure(column, now, kind, text, about, dated), found

    is_date = any(join.is_dated_by(column) for join in entries.joins)
    if with_count:
        words = "events" if events or is_date else ""
        yield summary(measures.COUNT, entries.count(), words, table if events else "", name=table or label)
    if entries.found.kind == CATEGORY:
        for code in entries.commonest():
            value = entries.found.values.cat.categories[code]
            yield summary(measures.TIMES, entries.count(codes(entries.found.values) == code), value=value)
    if entries.found.kind != NUMBER or is_date:
        return
    total, number, lowest = entries.totals()
    is_mark = mentions(column, "mark", "score", "subject", "attendance") or column in plan.outcome_columns
    if not entries.found.percent and (mentions(column, *_EVENTS) or (events and not is_mark)):
        about = column if mentions(column, *_EVENTS) else table
        yield summary(measures.TOTAL, np.where(entries.covered, total, np.nan), about=about)
        return
    about = "mark" if any(join.entry.below is not None for join in entries.joins) and not is_mark else column
    yield summary(measures.MEAN, ratio(total, number), about=about)
    yield summary(measures.LOWEST, lowest, about=about)
    is_other = mentions(column, "attendance", "size", *_EVENTS)
    if not is_other and (marks := entries.marks(plan.outcome.below if plan.outcome else None)):
        of_subjects = all(join.entry.subject or not join.dates for join in entries.joins)
        failed = np.where(marks[1] > 0, marks[0], np.nan)
        yield summary(measures.FAILED, failed, "" if of_subjects else "low", "failures")


def _uncapitalised(label: str) -> str:
    return label[:1].lower() + label[1:] if label[1:].islower() else label
