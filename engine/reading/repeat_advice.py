"""Where no column says who failed, the same grade next year may."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.plan import roles
from engine.plan.model import Outcome, Plan
from engine.reading.cells import codes, joined, unify
from engine.reading.presets import preset_of
from engine.reading.sources import Sources
from engine.reading.table import Table, column_through, table_numbers
from engine.reading.years import calendar_key

_LIKELY_RATES = (0.005, 0.4)
_FEWEST_MOVING_ON = 0.1


def repeating(sources: Sources, plan: Plan) -> Outcome | None:
    """If the preset says so, or, with none, if a believable share of students stay in their grade."""
    preset = preset_of(sources.all)
    stated = next((one for one in preset.outcomes if one.repeats_grade), None) if preset else None
    if not (plan.having(roles.ID) and plan.having(roles.GRADE)) or (preset and not stated):
        return None
    steps = _steps(sources.years, plan)
    followed = steps.dropna()
    stayed = (followed["grade"] == followed["next"]).sum() / max(len(followed), 1)
    if not (stated or _LIKELY_RATES[0] < stayed < _LIKELY_RATES[1]):
        return None
    moving_on = (steps["next"].notna() & (steps["next"] != steps["grade"])).groupby(steps["grade"]).mean()
    final = [*(stated.final_grades if stated else ()), *moving_on.index[moving_on < _FEWEST_MOVING_ON]]
    return Outcome(repeats_grade=True, final_grades=tuple(dict.fromkeys(final)))


def _steps(tables: Sequence[Table], plan: Plan) -> pd.DataFrame:
    """Each student's grade in each year but the last, and their grade in the next."""

    def label(role: str) -> pd.Series:
        return joined([column_through(tables, column) for column in plan.having(role)], " ")

    year = table_numbers(tables)
    if plan.having(roles.YEAR):
        texts = label(roles.YEAR)
        keys = [calendar_key(text) or (0, "") for text in texts.cat.categories]
        order = sorted(set(keys))
        # Only the roster may have no year, and it comes last.
        year = np.array([*map(order.index, keys), len(order)])[codes(texts)]
    rows = pd.DataFrame({"id": codes(label(roles.ID)), "year": year, "grade": unify(label(roles.GRADE))})
    rows = rows[rows["id"] >= 0].dropna().drop_duplicates(["id", "year"])
    following = rows.assign(year=rows["year"] - 1).rename(columns={"grade": "next"})
    return rows[rows["year"] < rows["year"].max()].merge(following, "left", ["id", "year"])
