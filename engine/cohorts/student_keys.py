"""What tells students apart: one id column, or several that together make a key."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.core.arrays import Ints, group_numbers, places
from engine.core.text import fold
from engine.plan import roles
from engine.plan.model import DATE, Plan, for_column
from engine.reading.cells import codes, joined, plain, recode
from engine.reading.corrected import KEY_SEPARATOR
from engine.reading.table import Table, column_through
from engine.reading.values import guess_kind, typed
from engine.reading.vocabulary import demographic_lock, mentions


def private_parts(plan: Plan, tables: Sequence[Table]) -> list[str]:
    """The demographic parts of a key, such as a birth date. They are audited, and never shown."""
    ids = plan.having(roles.ID)
    cells = {column: column_through(tables, column) for column in ids if len(ids) > 1}
    return [c for c, own in cells.items() if demographic_lock(c, own) == "certain" or _is_date(plan, c, own)]


def student_keys(plan: Plan, tables: Sequence[Table]) -> pd.Series:
    """Each row's key, through all the tables. A lone id is taken exactly as written."""
    ids = plan.having(roles.ID)
    if len(ids) == 1:
        return column_through(tables, ids[0])
    parts = {column: _part(plan, tables, column) for column in sorted(ids, key=fold)}
    key = joined(list(parts.values()), KEY_SEPARATOR)
    # Many people have no second name; but rows that lack any other part would all join each other.
    needed = [part.notna() for column, part in parts.items() if not mentions(column, "name")]
    return recode(key.where(np.all(needed, axis=0))) if needed else key


def id_labels(shown: pd.Series, student: Ints, tie: np.ndarray) -> pd.Series:
    """Number the students whose keys differ only in a part that is not shown."""
    person = group_numbers(codes(shown), student)
    first = np.unique(person, return_index=True)[1]
    label = codes(shown)[first] + 1
    number = pd.Series(places(label, tie[first])[person] + 1, shown.index).astype("str")
    namesakes = (np.bincount(label)[label] > 1)[person]
    texts = plain(shown)
    return texts.mask(namesakes, (texts + " (" + number + ")").str.strip()).astype("category")


def _is_date(plan: Plan, column: str, cells: pd.Series) -> bool:
    return (for_column(plan.types, column) or guess_kind(cells)) == DATE


def _part(plan: Plan, tables: Sequence[Table], column: str) -> pd.Series:
    cells = column_through(tables, column)
    if not _is_date(plan, column, cells):
        return recode(cells, [fold(text) for text in cells.cat.categories.tolist()])
    code, days = pd.factorize(typed(tables, column, DATE).values)
    return pd.Series(pd.Categorical.from_codes(code, pd.Index([f"{day:.0f}" for day in days], dtype="str")))
