"""The ground that all studies share: the same students, the same folds and the same validation loop."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.cohorts.features import Features, build_features
from engine.cohorts.links import Links
from engine.cohorts.measures import MEAN
from engine.cohorts.records import Records
from engine.core.arrays import Flags, Floats, Ints
from engine.core.findings import Refusal
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.core.text import listing
from engine.evaluation.ranking import comparable, rank
from engine.evaluation.splits import FEWEST, Scheme, choose_scheme, cross_validation, enough, learnable
from engine.evaluation.validation import validate
from engine.guards.screening import screened
from engine.models.lesson import Learn, Lesson
from engine.plan.model import NUMBER, Capacity, Plan
from engine.reading.sources import Sources
from engine.results.assembly import students_table


@dataclass(frozen=True, eq=False)
class Bench:
    records: Records
    links: Links
    sources: Sources

    @classmethod
    def of(cls, plan: Plan, sources: Sources, progress: Progress = SILENT) -> Bench:
        return cls(*screened(plan, sources, progress), sources)

    @property
    def plan(self) -> Plan:
        return self.records.plan

    @cached_property
    def features(self) -> Features:
        return build_features(self.records, self.links)

    @cached_property
    def rows(self) -> Ints:
        """The past students that a study may use. A held-out year is not among them: it only checks what is adopted."""
        rows = learnable(self.records, self.links)
        if not enough(self.records, rows):
            raise Refusal("study-too-few", fewest=FEWEST)
        scheme = choose_scheme(self.records, self.links, rows)
        return scheme.splits[0][0] if scheme.name == "held-out-year" else rows

    @cached_property
    def failed(self) -> Flags:
        """For each of `rows`."""
        failed: Flags = self.records.failed[self.rows] == 1
        return failed

    @property
    def marks(self) -> list[str]:
        """The year-end measures that are numbers, and so could be predicted as a mark."""
        records = self.records
        numbers = (name for name in records.known_later if records.columns[name].kind == NUMBER)
        return [name for name in numbers if records.measures[name].summary in (None, MEAN)]

    @property
    def population(self) -> str:
        return tr(
            "{rows:,} past records from {years}, of which {failures:,} are failures. "
            "Each was scored by a model that learned only from other students.",
            rows=len(self.rows),
            years=listing(self.records.years[year] for year in np.unique(self.records.year[self.rows])),
            failures=int(self.failed.sum()),
        )

    def scheme(self, repeat: int = 0) -> Scheme:
        """Five folds of `rows`. Each repeat deals the students out afresh."""
        return cross_validation(self.records, self.rows, repeat)

    def lesson(self, training: Ints, scored: Ints) -> Lesson:
        return Lesson(self.records, self.features, training, scored)

    def risks(self, learn: Learn, progress: Progress, repeat: int = 0) -> Floats:
        """An out-of-fold risk for each of `rows`."""
        return validate(self.scheme(repeat), lambda *given: learn(self.lesson(*given[:2]), given[2]), progress)[1]

    def ranked(self, risks: Floats) -> pd.DataFrame:
        """`rows` with `failed`, `risk`, `rank`, `ventile` and `listed`, at the plan's capacity."""
        return rank(self._students.assign(risk=risks), self.capacity)

    @cached_property
    def _students(self) -> pd.DataFrame:
        return students_table(self.records, self.links, self.rows).assign(failed=self.failed)

    @cached_property
    def capacity(self) -> Capacity:
        roster = self.records.roster
        now = students_table(self.records, self.links, roster) if len(roster) else None
        return comparable(self.plan.capacity, now, self._students)
