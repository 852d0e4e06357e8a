"""How a side table ties to the students: by id, by class or by name; its look-up; and the date of its rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.core.arrays import group_numbers
from engine.core.language import tr
from engine.plan import roles
from engine.plan.model import CATEGORY, DATE, Extra, Plan
from engine.reading import matching
from engine.reading.cells import codes
from engine.reading.columns import known_share
from engine.reading.presets import preset_of
from engine.reading.sources import Sources
from engine.reading.table import Table, headers
from engine.reading.values import guess_kind
from engine.reading.vocabulary import demographic_lock, means, mentions

_GROUPS = ("grade", "grade_or_mark", "class", "course")


def has_repeats(keys: Sequence[pd.Series]) -> bool:
    """Whether many rows share their keys, more than a few movers would."""
    return bool(np.max(group_numbers(*map(codes, keys))) + 1 < 0.75 * len(keys[0]))


def why_no_side_table(table: Table, sources: Sources, plan: Plan) -> str | None:
    """`sources.extra` has every table that might be one."""
    ids = plan.having(roles.ID)
    if matching.needed(table, sources, plan) or table.corrections.matches:
        return None
    if table.has_ids(plan):
        known = known_share(table.column(ids[0]), sources, ids[0])
        return None if known else tr("None of its students is in the others.")
    groups = [c for c in table.cells if any(means(c, topic) for topic in _GROUPS) or c in plan.having(*roles.GROUPS)]
    shared = [c for c in groups if any(other.has(c) for other in sources.all if other is not table)]
    if shared and any(means(heading, "teacher", "class") for heading in table.cells):
        return None
    for column in table.cells if len(ids) == 1 else ():
        if mentions(column, "id", "student") and known_share(table.column(column), sources, ids[0]) > 0.8:
            return tr(
                "It has no “{id}” column. If its “{column}” is the same, give the two one heading.",
                id=ids[0],
                column=column,
            )
    if ids:
        return tr(
            "It has no “{id}” column, and does not list teachers by class, so it cannot be tied to students.", id=ids[0]
        )
    return tr(
        "It has no student id in common with the other tables, and does not list teachers by class, so it cannot be "
        "tied to students."
    )


def lookup_for(side: Table, spare: Sequence[Table], sources: Sources) -> Table | None:
    """The one table that lists, once each, what a column of the side table refers to, and adds a year or course."""
    known = headers(sources.years)

    def is_key(table: Table, column: str) -> bool:
        if not side.has(column) or any(own.has(column) for own in sources.years):
            return False
        listed = table.column(column).cat.categories
        return len(listed) == len(table.cells) and side.column(column).isin(listed).mean() > 0.9

    adding = [table for table in spare if any(table.has(column) and not side.has(column) for column in known)]
    found = [table for table in adding if any(is_key(table, column) for column in table.cells)]
    return found[0] if len(found) == 1 else None


def side_entry(side: Table, lookup: Table | None, sources: Sources, plan: Plan) -> Extra:
    """Of several dates the last, since a row is known only when all of it is."""
    keys = [side.column(column) for column in plan.having(roles.ID, roles.YEAR, roles.COURSE)]
    is_long = any(map(side.has, plan.having(roles.ID))) and has_repeats(keys)
    dates = [column for column in side.cells if (is_long or lookup) and _dates_rows(column, side.column(column))]
    preset = preset_of(sources.years)
    below = preset.failed_subject_below if preset and is_long and preset.knows(side.has) else None
    columns = headers([side, lookup] if lookup else [side]) if is_long or lookup else []
    subject = next((c for c in columns if means(c, "course") and not any(t.has(c) for t in sources.years)), None)
    return Extra(side.path, lookup.path if lookup else None, dates[-1] if dates else None, below, subject)


def _dates_rows(name: str, cells: pd.Series) -> bool:
    kind = guess_kind(cells)
    is_date = kind == DATE or (kind != CATEGORY and mentions(name, "date"))
    return is_date and cells.count() > 0.9 * len(cells) and not demographic_lock(name, cells)
