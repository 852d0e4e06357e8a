"""Dates as people write them, in English, Portuguese, Spanish, French and German."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.core.arrays import Flags, Floats
from engine.core.text import fold
from engine.plan.corrections import DAY_FIRST, MONTH_FIRST
from engine.reading.ambiguity import only_way, ways_shown
from engine.reading.cells import fitting
from engine.reading.table import Table

_MONTHS = (
    "january janeiro enero janvier januar janner",
    "february fevereiro febrero fevrier februar",
    "march marco marzo mars marz maerz mrz",
    "april abril avril",
    "may maio mayo mai",
    "june junho junio juin juni",
    "july julho julio juillet juli",
    "august agosto aout",
    "september setembro septiembre setiembre septembre",
    "october outubro octubre octobre oktober",
    "november novembro noviembre novembre",
    "december dezembro diciembre decembre dezember",
)
_DATE_NAME = re.compile(r"date|\b(data|dt|fecha?|fec|dob)\b|datum|birth|born|nasc|nacim|naiss|geburt")
_TIME = r"(,? +|T| at )\d\d?:\d\d.*"
_WEEKDAY = re.compile(r"^[^\W\d][^\s\d]*, (?=.*[a-z]{3})|^(mon|tue|wed|thu|fri|sat|sun)[a-z]* ")
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th|er|o)\b|\b(de|del|of)\b")
# Spares most other texts a reading, so it must let through all that `_read` knows.
_SHAPE = r"\d{5,8}|\d{5}\.\d|\d{4}[-/.]\d[-/.]\dZ?|.*(\d\D+\d\d|[^\d ]{3}\D*\d{4}).*"
_EPOCH, _SPREADSHEET_EPOCH = date(1970, 1, 1).toordinal(), date(1899, 12, 30).toordinal()
_MOST_TEXTS = 100_000


class _Reading(NamedTuple):
    """Days since 1970. A text that is not `plain` could as well be a code: 201105, 2011-05, 40687."""

    day_first: float = np.nan
    month_first: float = np.nan
    plain: bool = True


def days(table: Table, name: str) -> Floats:
    """Each of the column's texts as days since 1970, or NaN. A month stands for its first day."""
    column = table.column(name)
    day_first, month_first, _ = _readings(column.cat.categories).T
    either = np.abs(day_first - month_first) > 0
    if either.any() and _order(table, name, either) == MONTH_FIRST:
        day_first, month_first = month_first, day_first
    found: Floats = np.where(np.isnan(day_first), month_first, day_first)
    return found


def are_dates(texts: pd.Index, name: str) -> Flags:
    """Which texts are dates. Those that could be codes count only under a name that speaks of a date."""
    day_first, month_first, plain = _readings(texts).T
    found: Flags = ~np.isnan(np.fmax(day_first, month_first)) & ((plain > 0) | names_a_date(name))
    return found


def names_a_date(name: str) -> bool:
    return bool(_DATE_NAME.search(fold(name).replace("_", " ").replace("candidate", "")))


def _order(table: Table, name: str, either: Flags) -> str:
    """The order for texts such as 01/02/2011: the plan's, else that of the column's other texts, else the file's."""
    if table.corrections.dates:
        return table.corrections.dates
    orders = ways_shown(table, name, _evidence)
    if not orders and table.column(name).cat.categories[either].str.match(r"\d+\.").all():
        return DAY_FIRST
    return only_way(orders, "ambiguous-date", table, name, either)


def _evidence(column: pd.Series) -> set[str]:
    day_first, month_first, _ = ~np.isnan(_readings(column.cat.categories).T)
    only = {DAY_FIRST: day_first & ~month_first, MONTH_FIRST: month_first & ~day_first}
    return {order for order, texts in only.items() if texts.any()}


def _readings(texts: pd.Index) -> Floats:
    """A `_Reading` in each row."""
    found = np.full((len(texts), 3), np.nan)
    shaped = fitting(texts, _SHAPE)
    place, distinct = pd.factorize(texts[shaped].str.replace(_TIME, "", regex=True))
    # More different days than there are in two centuries are something else.
    if 0 < len(distinct) <= _MOST_TEXTS:
        found[shaped] = np.array([_read(text) for text in distinct.tolist()])[place]
    return found


def _read(text: str) -> _Reading:
    if found := re.fullmatch(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)Z?", text):
        return _one(found[1], found[3], found[4])
    if found := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})", text):
        return _Reading(_day(found[4], found[3], found[1]), _day(found[4], found[1], found[3]))
    if found := re.fullmatch(r"((?:19|20)\d\d)(?:[-/]?(\d\d)|(\d\d)(\d\d))", text):
        return _one(found[1], found[2] or found[3], found[4] or "1", plain=False)
    if found := re.fullmatch(r"(\d\d?)[-/.]((?:19|20)\d\d)", text):
        return _one(found[2], found[1], "1", plain=False)
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", text):
        day = int(text[:5]) + _SPREADSHEET_EPOCH - _EPOCH
        return _Reading(day, day, plain=False)
    return _in_words(text)


def _in_words(text: str) -> _Reading:
    text = _FILLER.sub(" ", _WEEKDAY.sub("", fold(text)))
    words, figures = re.findall(r"[^\W\d_]+", text), re.findall(r"\d+", text)
    month = _months().get(words[0]) if len(words) == 1 else None
    match figures:
        case [year] if month and len(year) == 4:
            return _one(year, month, "1")
        case [year, day] if month and len(year) == 4 and len(day) < 3:
            return _one(year, month, day)
        case [day, year] if month and len(year) in (2, 4) and len(day) < 3:
            return _one(year, month, day)
    return _Reading()


@cache
def _months() -> dict[str, str]:
    """Each name, and each of its beginnings from three letters, that means one month only (`jui` does not)."""
    meanings: dict[str, set[str]] = {}
    for month, names in enumerate(_MONTHS, 1):
        for short in (name[:end] for name in names.split() for end in range(3, len(name) + 1)):
            meanings.setdefault(short, set()).add(str(month))
    return {short: months.pop() for short, months in meanings.items() if len(months) == 1}


def _one(year: str, month: str, day: str, plain: bool = True) -> _Reading:
    return _Reading(found := _day(year, month, day), found, plain)


def _day(year: str, month: str, day: str) -> float:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 50 else 2000
    try:
        return date(century + int(year), int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return np.nan
