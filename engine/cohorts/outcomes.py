"""Who failed: 1, who passed: 0, and whose outcome is unknown: NaN."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.core.arrays import Flags, Floats, Ints, ratio, take
from engine.plan.model import NUMBER, Outcome
from engine.reading.cells import codes, loose_spelling
from engine.reading.table import Table, column_through, table_numbers
from engine.reading.values import typed
from engine.reading.years import year_keys


@dataclass(frozen=True)
class Tally:
    year: str
    failed: int
    passed: int
    left_out: int

    @property
    def failure_rate(self) -> float:
        return float(ratio(self.failed, self.failed + self.passed))


def one_of(column: pd.Series, values: Sequence[str]) -> Flags:
    """Which rows hold one of the values, whatever its case or accents."""
    wanted = {loose_spelling(value.strip()) for value in values}
    found = [loose_spelling(text) in wanted for text in column.cat.categories]
    return np.array([*found, "" in wanted])[codes(column)]


def by_value(column: pd.Series, outcome: Outcome) -> Floats:
    return np.select([one_of(column, outcome.failed), one_of(column, outcome.passed)], [1.0, 0.0], np.nan)


def low_marks(marks: pd.Series, below: float) -> tuple[Floats, Floats]:
    """For each row, how many marks are under the limit and how many there are: 0 or 1."""
    return (marks < below).to_numpy(float), marks.notna().to_numpy(float)


def by_counts(low: Floats, taken: Floats, subjects: int) -> Floats:
    """A blank among several marks is a subject not taken; with too few marks to fail on, the outcome is unknown."""
    return np.where(taken >= subjects, low >= subjects, np.nan)


def by_next_grade(rows: pd.DataFrame, outcome: Outcome) -> Floats:
    """The same grade next year is a failure. No next row is unknown, except that a final grade's leavers passed."""
    year, grade = rows["year"].to_numpy(), codes(rows["grade"])
    when = rows["student"].to_numpy() * (year.max() + 2) + year
    distinct, first = np.unique(when, return_index=True)
    following: Ints = pd.Index(distinct).get_indexer(when + 1)
    next_grade = take(grade[first].astype(float), following)
    stayed = np.where((next_grade >= 0) & (grade >= 0), next_grade == grade, np.nan)
    finished = (following < 0) & (year < year.max()) & one_of(rows["grade"], outcome.final_grades)
    return np.where(finished, 0.0, stayed)


def tally(tables: Sequence[Table], outcome: Outcome, year_column: str | None) -> list[Tally]:
    """Each year's rows by outcome, as they stand in the files. An outcome by next year's grade has no such count."""
    if outcome.repeats_grade:
        return []
    if outcome.below is None:
        failed = by_value(column_through(tables, outcome.columns[0]), outcome)
    else:
        marks = [low_marks(typed(tables, column, NUMBER).values, outcome.below) for column in outcome.columns]
        low, taken = np.sum(marks, axis=0)
        failed = by_counts(low, taken, outcome.subjects)
    year, labels = years_of(tables, year_column)
    return [
        Tally(label, int((own == 1).sum()), int((own == 0).sum()), int(np.isnan(own).sum()))
        for number, label in enumerate(labels)
        for own in [failed[year == number]]
    ]


def years_of(tables: Sequence[Table], column: str | None) -> tuple[Ints, list[str]]:
    """Each row's year, counted from 0 (-1 if blank), and the years' names. With no column, each file is one year."""
    if column is None:
        return table_numbers(tables), [table.stem for table in tables]
    texts = column_through(tables, column)
    keys = year_keys(texts.cat.categories, column)
    names = {key: label for label, key in sorted(keys.items(), reverse=True)}
    order = sorted(names)
    numbers = np.array([*(order.index(keys[text]) for text in texts.cat.categories), -1])
    return numbers[codes(texts)], [names[key] for key in order]
