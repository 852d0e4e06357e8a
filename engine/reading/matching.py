"""Proposing who is who, for entry tests or a feeder school's marks under other ids. Only the user confirms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import permutations

import numpy as np
import pandas as pd

from engine.core.language import tr
from engine.core.text import fold
from engine.plan import roles
from engine.plan.model import DATE, Plan
from engine.reading.cells import joined, plain, unify
from engine.reading.columns import known_share
from engine.reading.sources import Sources
from engine.reading.table import Table, column_through, headers
from engine.reading.values import guess_kind, typed
from engine.reading.vocabulary import means

# A clue that more students than this share is no clue, and following it would take quadratic time.
_CROWD = 40
# Among more students than this, a stranger too often has a namesake.
_MOST_BY_NAME_ALONE = 5000
_MOST_WORDS = 6
_SAMPLE = 300
_LEAST_LIKENESS = 0.75


@dataclass(frozen=True)
class Match:
    """`student_id` is None where nobody fits, or several do equally well."""

    their_id: str
    their_label: str
    student_id: str | None
    student_label: str
    sure: bool


@dataclass(frozen=True)
class _Person:
    id: str
    name: str
    born: str

    @cached_property
    def words(self) -> tuple[str, ...]:
        return _words(self.name)

    @property
    def label(self) -> str:
        return tr("{name}, born {born}", name=self.name, born=self.born) if self.born else self.name

    def clues(self) -> Iterator[object]:
        """One mistyped word leaves some of these as they were."""
        yield from (self.words, (self.words, self.born))
        for word in self.words if self.born else ():
            yield word[0], self.born
        for word, other in permutations(self.words, 2):
            yield from ((word, other[:3]), (word, "", other[-3:]), (word, other[0], other[-1]))


def needed(side: Table, sources: Sources, plan: Plan) -> bool:
    """Whether the table names students under ids that are not theirs, and has no confirmed matches yet."""
    ids, own = plan.having(roles.ID), _their_id_column(side, plan)
    if len(ids) != 1 or own is None or plan.corrections(side.path).matches:
        return False
    if not (_name_columns([side], plan) and _name_columns(_namers(side, sources, plan), plan)):
        return False
    if not side.has(ids[0]):
        return True
    # Two systems that both number from 1 share their ids, but not who has them.
    theirs = _named([side], own, plan)
    ours = _named(_namers(side, sources, plan), ids[0], plan)
    both = theirs.merge(ours, on="id").head(_SAMPLE)
    alike = [_likeness(_words(a), _words(b)) > 0 for a, b in zip(both["name_x"], both["name_y"], strict=True)]
    return (sum(alike) / len(alike) if alike else known_share(side.column(own), sources, ids[0])) < 0.5


def _their_id_column(side: Table, plan: Plan) -> str | None:
    """The students' id column, if the table has that heading; else its own; else the name that varies most."""
    names = sorted(_name_columns([side], plan), key=lambda column: -side.column(column).nunique())
    own = [
        c for c in side.cells if c not in names and (means(c, "id", "student", "candidate") or means(c, "candidate"))
    ]
    return next(iter([*filter(side.has, plan.having(roles.ID)), *own, *names]), None)


def propose(side: Table, sources: Sources, plan: Plan) -> list[Match]:
    """One entry for each of the table's ids, by name in any order, and by birth date where both sides have one."""
    own = _their_id_column(side, plan)
    if own is None or not plan.having(roles.ID):
        return []
    theirs = _people([side], own, plan)
    wanted = {clue for person in theirs for clue in person.clues()}
    index: dict[object, list[_Person]] = defaultdict(list)
    students = _people(_namers(side, sources, plan), plan.having(roles.ID)[0], plan)
    for ours in students:
        for clue in wanted.intersection(ours.clues()):
            index[clue].append(ours)
    shared = _shared_ids(side, own, plan)
    few = len(students) <= _MOST_BY_NAME_ALONE
    best = [(None, 0, False) if person.id in shared else _best(person, index, few) for person in theirs]
    claims = Counter((student.id, fit) for student, fit, _ in best if student)
    strongest = dict(sorted(claims))
    matches = []
    for person, (student, fit, sure) in zip(theirs, best, strict=True):
        if student and fit == strongest[student.id]:
            matches.append(
                Match(person.id, person.label, student.id, student.label, sure and claims[student.id, fit] == 1)
            )
        else:
            matches.append(Match(person.id, person.label, None, "", False))
    return matches


def sure_pairs(matches: Sequence[Match]) -> dict[str, str]:
    return {match.their_id: match.student_id for match in matches if match.sure and match.student_id}


def confirmed(plan: Plan, side: Table, pairs: Mapping[str, str]) -> Plan:
    """The plan with the pairs that the user confirmed, from the table's ids to the students'."""
    return plan.correcting(side.path, matches=dict(pairs))


def _shared_ids(side: Table, id_column: str, plan: Plan) -> set[str]:
    """Ids that stand for several people, as when candidates are numbered afresh each year."""
    rows = pd.DataFrame({"id": side.column(id_column)})
    for column in (*_name_columns([side], plan), *_birth_columns([side])):
        rows[len(rows.columns)] = unify(side.column(column))
    return set(rows["id"][rows.groupby("id").transform("nunique").max(axis=1) > 1])


def _best(
    person: _Person, index: dict[object, list[_Person]], name_is_enough: bool
) -> tuple[_Person | None, float, bool]:
    """The student who fits best, how well, and whether that is sure."""
    exact = (person.words, person.born)
    clues = [exact] if person.born and exact in index else person.clues()
    near = {student for clue in clues if len(own := index.get(clue, ())) <= _CROWD for student in own}
    fits = sorted(((_fit(person, student), student) for student in near), key=lambda pair: -pair[0])
    (fit, student), (next_fit, _) = (*fits, (0, None), (0, None))[:2]
    if student is None or fit == next_fit or fit == 0:
        return None, 0, False
    if person.born and student.born:
        return student, fit, person.born == student.born and (person.words == student.words or next_fit < 1.5)
    return student, fit, name_is_enough and person.words == student.words and len(person.words) > 1


def _fit(person: _Person, student: _Person) -> float:
    """The names' likeness, plus 1 for the same birth date. With different ones, only the very same name counts."""
    if person.born and student.born and person.born != student.born:
        return 0.5 * (person.words == student.words)
    likeness = _likeness(person.words, student.words)
    return likeness + bool(likeness and person.born and student.born)


def _likeness(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    """0 unless every word of the shorter name, and at least two, is nearly a word of the other."""
    shorter, longer = sorted((first, second), key=len)
    if first == second or len(shorter) < 2:
        return float(bool(first) and first == second)
    free, total = list(longer), 0.0
    for word in shorter:
        likeness, other = max((_word_likeness(word, other), other) for other in free)
        if likeness < _LEAST_LIKENESS:
            return 0
        free.remove(other)
        total += likeness
    return total / len(shorter) - 0.02 * len(free)


@lru_cache(100_000)
def _word_likeness(first: str, second: str) -> float:
    return 1 if first == second else SequenceMatcher(None, first, second).ratio()


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"[^\W\d_]+", re.sub("['’]", "", fold(name)))[:_MOST_WORDS]))


def _namers(side: Table, sources: Sources, plan: Plan) -> list[Table]:
    """The tables that name the students, latest first: the years' own, or else a second file of names."""
    own = [table for table in sources.years[::-1] if _name_columns([table], plan)]
    return own or [t for t in sources.extra if t.path != side.path and t.has_ids(plan) and _name_columns([t], plan)]


def _name_columns(tables: Sequence[Table], plan: Plan) -> list[str]:
    planned = set(map(fold, plan.having(roles.NAME)))
    return [c for c in headers(tables) if fold(c) in planned or means(c, "name", "student", "candidate")]


def _birth_columns(tables: Sequence[Table]) -> list[str]:
    named = [column for column in headers(tables) if means(column, "birth_date", "student")]
    return [column for column in named if guess_kind(column_through(tables, column)) == DATE]


def _named(tables: Sequence[Table], id_column: str, plan: Plan) -> pd.DataFrame:
    """Each id with its first name in the tables. The index is the position among their rows."""
    names = [column_through(tables, column) for column in _name_columns(tables, plan)]
    rows = pd.DataFrame({"id": column_through(tables, id_column), "name": joined(names, " ")})
    return rows.dropna().drop_duplicates("id").apply(plain)


def _people(tables: Sequence[Table], id_column: str, plan: Plan) -> list[_Person]:
    rows = _named(tables, id_column, plan).sort_values("id")
    born = np.full(sum(len(table.cells) for table in tables), np.nan)
    for column in _birth_columns(tables):
        born = np.where(np.isnan(born), typed(tables, column, DATE).values, born)
    days = born[rows.index]
    texts = np.where(np.isnan(days), "", days.astype("datetime64[D]").astype(str))
    return list(map(_Person, rows["id"].tolist(), rows["name"].tolist(), texts.tolist(), strict=True))
