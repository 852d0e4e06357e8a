"""The roster as arrays, ordered and folded once, so that sorting, filtering and searching are instant."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.core.arrays import Flags, Ints, group_numbers
from engine.core.text import fold, natural
from engine.plan import roles
from engine.reports.phrases import titled
from engine.reports.reasons import reason_texts
from engine.reports.sheets import REASONS
from engine.results.decisions import Decision, as_ranked, student_labels
from engine.results.forecast import Forecast
from engine.results.results import Results

NESTED = (roles.SCHOOL, roles.GRADE, roles.CLASS)
LISTED, ADDED, TAKEN_OFF, NO_RECORD, NOT_LISTED = range(5)


@dataclass(frozen=True)
class Texts:
    """A text column: its distinct values in natural order, and each row's place among them. Blank comes last."""

    values: list[str]
    codes: Ints

    @classmethod
    def of(cls, column: pd.Series) -> Texts:
        codes, distinct = pd.factorize(column.astype("str").fillna(""))
        # Python's own sort would hold the interpreter, and so freeze the window, for as long as it ran.
        keys = pd.Series(["\x01".join(natural(text)) if text else None for text in distinct.tolist()], dtype="str")
        order = keys.sort_values(kind="stable").index.to_numpy()
        return cls(distinct[order].tolist(), np.argsort(order)[codes])

    def __getitem__(self, row: int) -> str:
        return self.values[int(self.codes[row])]


class Directory:
    """The part of the roster that no capacity changes. Slow to make: do so off the interface thread."""

    def __init__(self, forecast: Forecast) -> None:
        assert forecast.roster
        students = forecast.roster.students
        self.forecast = forecast
        self.labels = student_labels(forecast.plan, students)
        columns = {name: Texts.of(students[name]) for name in (roles.NAME, roles.ID, *roles.GROUPS)}
        self.texts = {name: texts for name, texts in columns.items() if any(texts.values)}
        self._reasons = reason_texts(forecast)
        self._reason_codes = students[list(REASONS)].to_numpy()
        labels = (students[roles.NAME].fillna("") + " " + students[roles.ID].fillna("")).tolist()
        self._searchable = pd.Series([fold(text) for text in labels], dtype="str")
        self.groups = {name: self.texts[name].codes for name in NESTED if name in self.texts}
        if roles.CLASS in self.groups:
            # A class's name is unique only within its school and grade.
            self.groups[roles.CLASS] = group_numbers(*self.groups.values())
        self._every = {name: self._within(name, {}) for name in self.groups}

    def who(self, row: int) -> str:
        return " · ".join(
            filter(None, (self.texts[name][row] for name in (roles.NAME, roles.ID) if name in self.texts))
        )

    def reasons(self, row: int) -> list[str]:
        return [self._reasons[code] for code in self._reason_codes[row] if code >= 0]

    def in_groups(self, chosen: Mapping[str, int]) -> Flags:
        inside = np.ones(len(self._searchable), bool)
        for name, code in chosen.items():
            inside &= self.groups[name] == code
        return inside

    def options(self, name: str, chosen: Mapping[str, int]) -> dict[int, str]:
        """The schools, grades or classes within the chosen groups."""
        return self._within(name, chosen) if chosen else self._every[name]

    def _within(self, name: str, chosen: Mapping[str, int]) -> dict[int, str]:
        rows = np.flatnonzero(self.in_groups(chosen))
        codes, first = np.unique(self.groups[name][rows], return_index=True)
        examples = rows[first]
        parts = [name]
        if name == roles.CLASS:
            parts[:0] = [part for part in list(self.groups)[:-1] if np.ptp(self.groups[part][examples])]
        words = [[titled(part, self.texts[part][row]) for row in examples.tolist()] for part in parts]
        return dict(zip(codes.tolist(), map(" · ".join, zip(*words, strict=True)), strict=True))

    def search(self, text: str, rows: Ints) -> Ints:
        """The rows whose name or id holds every word of the text, whatever its case and accents."""
        for word in sorted(set(fold(text).split()), key=len, reverse=True):
            rows = rows[self._searchable.take(rows).str.contains(word, regex=False).to_numpy(bool)]
        return rows


def support_words(decision: Decision) -> str:
    return " · ".join(filter(None, (decision.support, decision.support_by)))


@dataclass(frozen=True)
class Filter:
    groups: Mapping[str, int] = field(default_factory=dict)
    ventile: int | None = None
    listed_only: bool = False
    search: str = ""
    recorded: str = ""


class Roster:
    """The directory at one capacity, with what staff decided. `recorded` flags the rows of each kind of decision."""

    def __init__(self, directory: Directory, results: Results, decisions: Mapping[str, Decision]) -> None:
        table = results.roster
        assert table is not None
        self.directory = directory
        self.by_rule = results.forecast.rule is not None
        self.risk = table["risk"].to_numpy()
        self.ventile = table["ventile"].to_numpy()
        self.no_record = table["no_record"].to_numpy(bool)
        self.listed, self.ranked = table["listed"].to_numpy(bool), as_ranked(table).to_numpy(bool)
        cases = [self.listed & self.ranked, self.listed, self.ranked, self.no_record]
        self.status = np.select(cases, [LISTED, ADDED, TAKEN_OFF, NO_RECORD], NOT_LISTED)
        self._decisions = [*decisions.values(), Decision("", "")]
        self._decision_of = pd.Index(list(decisions), dtype="str").get_indexer(directory.labels)
        reviews = self._each(lambda own: (own.review or date.max).toordinal())
        self.recorded: dict[str, Flags] = {
            "added": self.status == ADDED,
            "taken-off": self.status == TAKEN_OFF,
            "support": self._each(lambda own: bool(own.support or own.support_by)),
            "review": reviews < date.max.toordinal(),
            "due": reviews <= date.today().toordinal(),
            "notes": self._each(lambda own: bool(own.notes)),
        }
        self.recorded["waiting"] = self.listed & ~self.recorded["support"]
        ranking = np.lexsort((table["rank"].to_numpy(), -self.risk, self.ventile))
        keys: dict[str, NDArray[Any]] = {name: texts.codes for name, texts in directory.texts.items()}
        keys |= {"status": self.status, "ventile": self.ventile, "risk": self.risk, "review": reviews}
        supports = Texts.of(pd.Series([support_words(own) for own in self._decisions]))
        keys["support"] = supports.codes[self._decision_of]
        self._orders = {name: ranking[np.argsort(key[ranking], kind="stable")] for name, key in keys.items()}

    def decision(self, row: int) -> Decision:
        """A blank one if nothing is recorded."""
        return self._decisions[int(self._decision_of[row])]

    def _each(self, value: Callable[[Decision], object]) -> NDArray[Any]:
        values: NDArray[Any] = np.array([value(own) for own in self._decisions])[self._decision_of]
        return values

    def rows(self, wanted: Filter, sort: str, descending: bool) -> Ints:
        keep = self.directory.in_groups(wanted.groups)
        if wanted.ventile is not None:
            keep &= self.ventile == wanted.ventile
        if wanted.listed_only:
            keep &= self.listed
        if wanted.recorded:
            keep &= self.recorded[wanted.recorded]
        found = np.zeros_like(keep)
        found[self.directory.search(wanted.search, np.flatnonzero(keep))] = True
        order = self._orders[sort][:: -1 if descending else 1]
        result: Ints = order[found[order]]
        return result

    def __len__(self) -> int:
        return len(self.risk)
