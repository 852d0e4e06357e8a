"""Values that an export spells differently from one year to the next."""

from collections import defaultdict

import numpy as np
import pandas as pd

from engine.core.arrays import Ints
from engine.core.text import fold
from engine.reading.cells import codes, counts, loose_spelling, recode, unify


def loosely(column: pd.Series) -> pd.Series:
    """The column without case, accents or leading zeros: for matching, never for showing."""
    return recode(column, [loose_spelling(text) for text in column.cat.categories.tolist()])


def across_years(column: pd.Series, year: Ints) -> pd.Series:
    """One spelling for each value. Two that differ in accents are two values only if some year has both."""
    column = unify(column)
    texts, code, rows = column.cat.categories.tolist(), codes(column), counts(column)
    alike = defaultdict(list)
    for number, text in enumerate(texts):
        alike[fold(text)].append(number)
    for numbers in (numbers for numbers in alike.values() if len(numbers) > 1):
        years = np.concatenate([np.unique(year[code == number]) for number in numbers])
        if len(set(years)) == len(years):
            commonest = texts[max(numbers, key=rows.__getitem__)]
            for number in numbers:
                texts[number] = commonest
    return column if len(set(texts)) == len(texts) else unify(recode(column, texts))
