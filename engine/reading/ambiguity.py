"""Settling how to read texts such as 1,234 and 01/02/2011, by the texts near them or else by asking."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from engine.core.arrays import Flags
from engine.core.findings import Refusal
from engine.reading.cells import codes
from engine.reading.table import Table


def ways_shown(table: Table, name: str, evidence: Callable[[pd.Series], set[str]]) -> set[str]:
    """The ways of writing that the column's other texts show, or else those that any column's do."""
    return evidence(table.column(name)) or set().union(*(evidence(other) for _, other in table.cells.items()))


def only_way(ways: set[str], question: str, table: Table, name: str, either: Flags) -> str:
    """With no way or several, asks about the first line that has one of the texts in doubt."""
    if len(ways) == 1:
        return next(iter(ways))
    column = table.column(name)
    line = int(column.index[np.append(either, False)[codes(column)].argmax()])
    raise Refusal(question, path=table.path, file=table.name, column=name, line=line, value=column[line])
