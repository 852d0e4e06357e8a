"""Whether a side table's 2024/25 is the main files' 2024. Some systems name a school year for its end."""

import numpy as np

from engine.cohorts.school_years import SchoolYears
from engine.core.arrays import Ints, group_numbers
from engine.core.findings import Refusal
from engine.plan import roles
from engine.plan.model import Plan
from engine.reading.table import Table
from engine.reading.years import is_span


def check_year_names(plan: Plan, table: Table, parts: list[Ints], year: Ints, years: SchoolYears) -> None:
    """Refuse a table whose students are those of the year next door, which would pass a year's results off as earlier.

    `parts` are the keys' codes, through the main files' rows and then the table's. `year` is each of the table's rows'.
    """
    column = next(filter(table.has, plan.having(roles.YEAR)), None)
    if column is None or not parts or (year < 0).all():
        return
    cells = table.column(column)
    step = is_span(str(cells.iloc[year.argmax()])) - is_span(years.labels[0])
    either = np.flatnonzero((year >= 0) & (year + step >= 0) & (year + step < len(years.labels)))
    if not (step and len(either)):
        return
    who, size = group_numbers(*parts) * len(years.labels), len(years.year)
    present = (who[:size] + years.year)[years.year >= 0]
    as_taken, next_door = ((~np.isin((who[size:] + year + own)[either], present)).sum() for own in (0, step))
    if as_taken > 2 * next_door:
        row = either[year[either].argmax()]
        main, other = years.labels[year[row]], years.labels[year[row] + step]
        raise Refusal("extra-shifted", file=table.name, side=str(cells.iloc[row]), main=main, other=other)
