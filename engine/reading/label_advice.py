"""Finding the columns that say who, when and where: id, name, year, school, grade, class, course and teacher."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from engine.core.arrays import Ints, group_numbers
from engine.core.language import Phrase
from engine.plan import roles
from engine.reading.columns import Column
from engine.reading.sources import Sources
from engine.reading.table import table_numbers
from engine.reading.vocabulary import means, mentions
from engine.reading.years import calendar_key

_NUMBERED_LEVEL = r"0?\d(?:[.,]0)?|1[0-3](?:[.,]0)?"
_ORDINAL = r"\.?[ºª°].*|\.? [a-z].*|(?:st|nd|rd|th|e|ème)\b.*"
_LEVEL = rf"(?:[a-z]+[ .-]*)?(?:{_NUMBERED_LEVEL})(?:{_ORDINAL})?|[ptj]?k|kg|r|kinder.*|pre.*|reception"
_SCHOOL_YEAR = r"(?:19|20)\d\d(?: ?[-/–] ?(?:19|20)?\d\d|[a-z])"
_PERSON = r"[^\d@]+[ ,][^\d@]+"
_CLASS_SIZES = (5, 45)
_RIVALS = {
    roles.SCHOOL: Phrase("More than one column could be the school."),
    roles.COURSE: Phrase("More than one column could be the course."),
    roles.TEACHER: Phrase("More than one column could be the teacher."),
    roles.CLASS: Phrase("More than one column could be the class."),
    roles.GRADE: Phrase("More than one column could be the grade."),
}


@dataclass
class Labels:
    """The role of each label column; the spare ones that repeat it; and those that need the user's word."""

    found: dict[Column, str] = field(default_factory=dict)
    spare: dict[Column, Column] = field(default_factory=dict)
    unsure: dict[Column, Phrase] = field(default_factory=dict)
    teacher_as_class: Column | None = None

    def codes(self, *wanted: str) -> list[Ints]:
        return [column.codes for column, role in self.found.items() if role in wanted and not column.is_extra]


def find_labels(sources: Sources, columns: Sequence[Column], given: Mapping[Column, str | None]) -> Labels:
    """The `given` columns already have their roles, and no other column is sought for those."""
    labels = Labels({column: role for column, role in given.items() if role and role in roles.LABELS})

    def those(role: str, test: Callable[[Column], bool]) -> list[Column]:
        settled = {*given, *labels.found, *labels.spare, *labels.unsure}
        free = [] if role in given.values() else [c for c in columns if c not in settled]
        return [c for c in free if c.filled and not c.lock and test(c)]

    if year := year_column(those(roles.YEAR, bool)):
        labels.found[year] = roles.YEAR
    files = table_numbers(sources.years)
    years = group_numbers(files, *labels.codes(roles.YEAR))
    _choose(labels, roles.SCHOOL, those(roles.SCHOOL, lambda c: means(c.name, "school")))
    _choose(labels, roles.COURSE, those(roles.COURSE, _is_course))
    _choose_id(labels, those(roles.ID, _named_as_id), years, files)
    _choose_names(labels, those(roles.NAME, _is_name))
    _choose(labels, roles.TEACHER, those(roles.TEACHER, lambda c: means(c.name, "teacher", "class")))
    _choose(labels, roles.CLASS, those(roles.CLASS, lambda c: means(c.name, "class")))
    _choose(labels, roles.GRADE, those(roles.GRADE, _named_as_level))
    for column in those(roles.GRADE, lambda c: means(c.name, "grade_or_mark", "student") and c.share(_LEVEL) > 0.9):
        _level_or_mark(labels, column, years, has_roster=sources.roster is not None)
    _teacher_as_class(labels, years)
    return labels


def year_column(columns: Sequence[Column]) -> Column | None:
    dated = [c for c in columns if 0 < len(c.texts) <= 200 and all(map(calendar_key, c.texts)) and not c.is_extra]
    named = [c for c in dated if means(c.name, "year")]
    shaped = [c for c in dated if c.share(_SCHOOL_YEAR) == 1 and not mentions(c.name, "earlier", "other_year")]
    return max((c for c in named or shaped if not c.lock), key=lambda column: column.filled, default=None)


def _choose(labels: Labels, role: str, candidates: list[Column]) -> None:
    """Give the role to the column that says all that its rivals do, a name rather than a code. If none does, ask."""
    for best in sorted(candidates, key=lambda c: (-len(c.texts), not mentions(c.name, "name"))):
        if all(rival is best or best.decides(rival) for rival in candidates):
            labels.found[best] = role
            labels.spare |= {rival: best for rival in candidates if rival is not best}
            return
    labels.unsure |= dict.fromkeys(candidates, _RIVALS[role])


def _choose_names(labels: Labels, candidates: list[Column]) -> None:
    """Several columns make up a name. A side table's count only if the students' own tables have none."""
    own = [column for column in candidates if not column.is_extra] or candidates
    labels.found |= dict.fromkeys(own, roles.NAME)
    labels.spare |= {column: own[0] for column in candidates if column not in own}


def _is_course(column: Column) -> bool:
    return means(column.name, "course") and not column.is_extra and 2 * len(column.texts) <= column.filled


def _is_name(column: Column) -> bool:
    return means(column.name, "name", "student") or (means(column.name, "student") and column.share(_PERSON) > 0.8)


def _named_as_id(column: Column) -> bool:
    named = means(column.name, "id", "student") or means(column.name, "student")
    return named and not _is_name(column) and not column.is_extra


def _choose_id(labels: Labels, candidates: list[Column], years: Ints, files: Ints) -> None:
    usable = []
    for column in candidates:
        if len(column.group_sizes(years, *labels.codes(roles.COURSE))) < 0.85 * column.filled:
            labels.unsure[column] = Phrase("Named like a student's id, but rows of the same year share its values.")
        elif files[-1] > 0 and not mentions(column.name, "student") and _counts_rows(column, files):
            labels.unsure[column] = Phrase(
                "It counts the rows of each file, so it may not follow a student between years."
            )
        else:
            usable.append(column)
    if usable:
        # Of two ids, the one with fewer values is the one that stays with a student from year to year.
        best = max(usable, key=lambda c: (c.filled, -len(c.texts), mentions(c.name, "student")))
        labels.found[best] = roles.ID
        for rival in usable:
            if (best.codes[rival.codes >= 0] < 0).mean() > 0.5:
                labels.unsure[rival] = Phrase(
                    "It may be “{column}” under another name. Give it one name in every file.", column=best.name
                )


def _counts_rows(column: Column, files: Ints) -> bool:
    numbers = pd.to_numeric(column.cells.astype("str"), errors="coerce").to_numpy()
    return bool((numbers == np.arange(len(files)) - np.searchsorted(files, files) + 1).all())


def _named_as_level(column: Column) -> bool:
    if means(column.name, "grade", "student"):
        return len(column.texts) <= 40
    return means(column.name, "year", "student") and column.share(_LEVEL) > 0.9


def _level_or_mark(labels: Labels, column: Column, years: Ints, has_roster: bool) -> None:
    """`Grade` with small whole numbers could be either. What is left alone here is later taken as a mark."""
    if column.empty_in_roster or column.is_extra or roles.GRADE in labels.found.values():
        return
    rises = _rises_yearly(labels, column, years) if column.share(_NUMBERED_LEVEL) == 1 else True
    if rises or (rises is None and (has_roster or _same_for_classmates(labels, column, years))):
        labels.found[column] = roles.GRADE
    elif rises is None:
        labels.unsure[column] = Phrase("It could be the student's grade level, or a mark.")


def _rises_yearly(labels: Labels, column: Column, years: Ints) -> bool | None:
    """Whether most students go up by one each year. None if too few can be followed."""
    if not (ids := labels.codes(roles.ID)):
        return None
    levels = np.array([int(re.split("[.,]", text)[0]) for text in column.texts])
    rows = pd.DataFrame({"id": ids[0], "year": years, "level": levels[column.codes]})
    students = rows[(ids[0] >= 0) & (column.codes >= 0)].groupby("id")
    seen, span = students["year"].nunique(), students["level"].max() - students["level"].min()
    return bool((span == seen - 1)[seen > 1].mean() > 0.6) if (seen > 1).sum() >= 10 else None


def _same_for_classmates(labels: Labels, column: Column, years: Ints) -> bool:
    classes = group_numbers(years, *labels.codes(roles.SCHOOL, roles.CLASS, roles.TEACHER))
    return bool(len(column.group_sizes(classes)) <= 1.2 * (classes.max() + 1))


def _teacher_as_class(labels: Labels, years: Ints) -> None:
    if roles.CLASS in labels.found.values():
        return
    for column, role in labels.found.items():
        if role == roles.TEACHER and not column.is_extra:
            usual = np.median(column.group_sizes(years, *labels.codes(roles.SCHOOL)))
            if _CLASS_SIZES[0] <= usual <= _CLASS_SIZES[1]:
                labels.found[column], labels.teacher_as_class = roles.CLASS, column
