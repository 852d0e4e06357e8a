"""A plan, checked as it is made, so that no interface can hand the engine a meaningless one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.core.findings import Refusal
from engine.core.text import fold, quoted
from engine.plan import roles
from engine.plan.corrections import Corrections, choose
from engine.plan.method import LEARNERS, RECOMMENDED, RULE, Method, Remedy
from engine.plan.places import check_once, school_key

NUMBER, CATEGORY, DATE = "number", "category", "date"
PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class Capacity:
    """How many students staff can support: a share (a float) or a number (an int), overall or in each group.

    `schools` gives each school its own number of places. `amount` is then only for students of no school in it.
    """

    amount: float | int = 0.15
    by: str = "all"
    schools: Mapping[str, int] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        choose("capacity_by", self.by, ("all", roles.SCHOOL, roles.GRADE))
        if not (0 < self.amount <= 1 or (self.amount > 1 and self.amount % 1 == 0)):
            raise Refusal("plan-capacity", value=self.amount)
        if self.schools and self.by != roles.SCHOOL:
            raise Refusal("places-by")
        for school, places in self.schools.items():
            if type(places) is not int or places < 0:
                raise Refusal("places-number", school=school)
        check_once(self.schools)

    @property
    def is_share(self) -> bool:
        return isinstance(self.amount, float) and self.amount <= 1 and not self.schools

    def places(self, students: int, school: str = "") -> int:
        """How many of so many students are listed."""
        if self.schools and (own := self._by_key.get(school_key(school))) is not None:
            return min(students, own)
        if isinstance(self.amount, float) and self.amount <= 1:
            # A half rounds down, as at the ventiles' edges, so that 15% is exactly the first three ventiles.
            return math.ceil(round(self.amount * students, 6) - 0.5)
        return min(students, int(self.amount))

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return {school_key(school): places for school, places in self.schools.items()}


@dataclass(frozen=True)
class Outcome:
    """What failing means: some values of a column, marks under a limit, or the same grade next year."""

    columns: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    below: float | None = None
    subjects: int = 1
    repeats_grade: bool = False
    final_grades: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        by_value = bool(self.failed or self.passed)
        if by_value + (self.below is not None) + self.repeats_grade != 1:
            raise Refusal("plan-outcome")
        if by_value and not (self.failed and self.passed and len(self.columns) == 1):
            raise Refusal("plan-outcome")
        if self.subjects < 1 or (self.below is not None and not (math.isfinite(self.below) and self.columns)):
            raise Refusal("plan-subjects", subjects=self.subjects)
        if both := [value for value in self.failed if fold(value) in map(fold, self.passed)]:
            raise Refusal("plan-outcome-both", values=quoted(both))


@dataclass(frozen=True)
class Extra:
    """A side table. In a long one, a mark under `below` is a failed subject, and `subject` names each row's."""

    file: Path
    lookup: Path | None = None
    date: str | None = None
    below: float | None = None
    subject: str | None = None


@dataclass(frozen=True)
class Plan:
    history: tuple[Path, ...]
    outcome: Outcome | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    roster: Path | None = None
    extra: tuple[Extra, ...] = ()
    capacity: Capacity = Capacity()
    model: str = RECOMMENDED
    method: Method = field(default_factory=Method)
    remedy: Remedy | None = None
    unusual_years: tuple[str, ...] = ()
    analysis: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    as_of: str = roles.YEAR_START
    checkpoints: Mapping[str, int | date] = field(default_factory=dict)
    types: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    released: Mapping[str, str] = field(default_factory=dict)
    headings: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    files: Mapping[Path, Corrections] = field(default_factory=dict)
    paper: str = "a4"
    encoding: str | None = None
    decimal: str | None = None
    synthetic: bool = False

    def __post_init__(self) -> None:
        if not self.history:
            raise Refusal("plan-history")
        choose("model", self.model, (RECOMMENDED, RULE, *LEARNERS))
        self.method.check_suits(self.model)
        if self.remedy and self.model == RULE:
            raise Refusal("plan-step", setting="remedy", model=RULE)
        choose("paper", self.paper, PAPERS)
        if roles.known_from(self.as_of) in (None, math.inf):
            choose("as_of", self.as_of, (roles.YEAR_START, "checkpoint-1", "checkpoint-2"))
        seen: dict[str, str] = {}
        for column, role in self.columns.items():
            if not roles.is_measure(role):
                choose("role", role, (*roles.FIXED, "checkpoint-1"), column)
            if seen.setdefault(fold(column), column) != column:
                raise Refusal("plan-column-twice", column=column)
        for column, kind in self.types.items():
            choose("type", kind, (NUMBER, CATEGORY, DATE), column)
        if len(self.having(roles.YEAR)) > 1:
            raise Refusal("plan-two-years", columns=quoted(self.having(roles.YEAR)))
        # Made only for its checks.
        Corrections(encoding=self.encoding, decimal=self.decimal)

    def corrections(self, path: Path) -> Corrections:
        """A table's own corrections, over those of the workbook, ZIP or folder that holds it, over the plan's."""
        settings: dict[str, Any] = {"encoding": self.encoding, "decimal": self.decimal}
        entries = {entry.resolve(): own for entry, own in self.files.items()}
        for place in (*reversed(path.resolve().parents), path.resolve()):
            settings |= {key: value for key, value in vars(entries.get(place, Corrections())).items() if value}
        return Corrections(**settings)

    def correcting(self, path: Path, **changes: Any) -> Plan:
        entry = next((entry for entry in self.files if entry.resolve() == path.resolve()), path)
        return replace(self, files={**self.files, entry: replace(self.files.get(entry, Corrections()), **changes)})

    def having(self, *wanted: str) -> list[str]:
        return [column for column, role in self.columns.items() if role in wanted]

    @property
    def adopted(self) -> bool:
        """Whether an analyst chose the model, one of its steps, or a remedy."""
        return self.model in LEARNERS or self.method != Method() or self.remedy is not None

    @property
    def outcome_columns(self) -> list[str]:
        """The planned columns that hold the outcome, as `columns` spells them."""
        named = set(map(fold, self.outcome.columns if self.outcome else ()))
        return [column for column in self.columns if fold(column) in named]

    @property
    def measures(self) -> list[str]:
        """The measured columns, in an order that does not depend on how the plan was written."""
        return sorted((column for column, role in self.columns.items() if roles.is_measure(role)), key=fold)

    @property
    def known_now(self) -> list[str]:
        """The measured columns that are known on the day of the forecast."""
        today = roles.known_from(self.as_of) or 0
        return [column for column in self.measures if (roles.known_from(self.columns[column]) or 0) <= today]

    @property
    def known_later(self) -> list[str]:
        now = set(self.known_now)
        return [column for column in self.measures if column not in now]

    def with_roles(self, changes: Mapping[str, str]) -> Plan:
        return replace(self, columns={**self.columns, **changes})

    def label(self, column: str) -> str:
        """What teachers see the column called."""
        plain = " ".join(column.replace("_", " ").split())
        return for_column(self.labels, column) or plain[:1].upper() + plain[1:]


def for_column(settings: Mapping[str, str], column: str) -> str | None:
    """A column's entry in one of the plan's tables, whatever its case and accents there."""
    return next((value.strip() for name, value in settings.items() if fold(name) == fold(column)), None)
