"""Which school year a run is for, however the roster's file or year column spells it."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np

from engine.core.arrays import Flags
from engine.core.text import fold
from engine.plan import roles
from engine.plan.model import Plan
from engine.reading.cells import codes
from engine.reading.table import Table
from engine.reading.years import calendar_key
from engine.results.forecast import Forecast


def same_year(one: str, other: str) -> bool:
    """`2026`, `2026/27` and `roster-2026-27` are one year; the terms `2013B` and `2013J` are two."""
    return _key(one) == _key(other)


def school_year_of(forecast: Forecast, known: Iterable[str]) -> str:
    """The roster's year, spelled as in `known` if it is there. Without a roster it is empty."""
    labels = [year.label for year in forecast.years]
    if forecast.roster is None:
        return ""
    label = labels[-1]
    roster_file = forecast.plan.roster.stem if forecast.plan.roster else ""
    if not calendar_key(label) and (label == roster_file or not forecast.plan.having(roles.YEAR)):
        # Every year's file may be called roster.csv, and last year's decisions must not pass to this year.
        last = calendar_key(labels[-2]) if len(labels) > 1 else None
        label = str(last[0] + 1 if last else date.today().year)
    return next((year for year in known if same_year(year, label)), label)


def in_years(plan: Plan, table: Table, years: Sequence[str]) -> Flags:
    """The rows whose year column names one of the years."""
    rows = np.zeros(len(table.cells), bool)
    for column in map(table.column, plan.having(roles.YEAR)):
        wanted = [any(same_year(text, year) for year in years) for text in column.cat.categories]
        rows |= np.array([*wanted, False])[codes(column)]
    return rows


def _key(label: str) -> tuple[int, str]:
    year, rest = calendar_key(label) or (0, fold(label))
    return year, rest if not year or re.fullmatch(r"[a-uw-z]?\d?", rest) else ""
