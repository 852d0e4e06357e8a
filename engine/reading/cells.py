"""Work on columns of text. Each distinct text is handled once, however many rows hold it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from engine.core.arrays import Flags, Ints
from engine.core.text import fold, natural

_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:[.,]0+)?")


class Coded(NamedTuple):
    """Each row's place among distinct texts, of which the empty one is blank. It costs nothing to make."""

    codes: Ints
    texts: pa.Array

    def text(self, row: int) -> str:
        return str(self.texts[self.codes[row]])

    def where(self, chosen: pa.Array, rows: Ints | slice = slice(None)) -> Flags:
        """Which rows hold one of the chosen texts."""
        found: Flags = chosen.to_numpy(zero_copy_only=False).take(self.codes[rows])
        return found

    def filled(self) -> Flags:
        return self.where(pc.not_equal(self.texts, ""))

    def replaced(self, texts: pa.Array) -> Coded:
        """With a new text for each. Equal texts merge."""
        if texts.equals(self.texts):
            return self
        encoded = texts.dictionary_encode()
        return Coded(encoded.indices.to_numpy().take(self.codes), encoded.dictionary)

    def categorical(self, rows: Ints | slice = slice(None)) -> pd.Categorical:
        """Of the texts that the rows hold."""
        codes = self.codes[rows].astype(np.intp)
        used = np.zeros(len(self.texts), bool)
        used[codes] = True
        used &= pc.binary_length(self.texts).to_numpy() > 0
        places = np.where(used, np.cumsum(used) - 1, -1).astype(np.min_scalar_type(-len(used) - 1))
        return _categorical(places.take(codes), self.texts.filter(used))


def _categorical(codes: Ints, texts: pa.Array) -> pd.Categorical:
    # The public constructor proves that the texts are distinct, which for ids takes as long as parsing the file.
    dtype = pd.CategoricalDtype._from_fastpath(pd.Index(pd.array(texts, dtype="str")), ordered=False)
    return pd.Categorical.from_codes(codes, dtype=dtype, validate=False)


def each[T, R](work: Callable[[T], R], columns: Iterable[T]) -> list[R]:
    """Arrow and NumPy let other threads run, so the columns share the processor's cores."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(work, columns))


def _arrow(texts: Sequence[str] | pd.Index) -> pa.Array:
    """The texts, and an empty one for the code -1 to find."""
    given = pa.chunked_array(pa.array(pd.array(texts, dtype="str").fillna("")), pa.large_string())
    return pa.concat_arrays([*given.chunks, pa.array([""], pa.large_string())])


def codes(column: pd.Series) -> Ints:
    found: Ints = column.array.codes.astype(np.int64)
    return found


def counts(column: pd.Series) -> Ints:
    """How many rows hold each of the column's texts."""
    return np.bincount(np.add(column.array.codes, 1, dtype=np.intp), minlength=len(column.cat.categories) + 1)[1:]


def fitting(texts: pd.Index, pattern: str) -> Flags:
    """Which texts fit the pattern whole. pandas would first take the pattern apart in Python, on every call."""
    return np.array(pc.match_substring_regex(pa.array(texts.array, pa.large_string()), f"^(?:{pattern})$"), bool)


def recode(column: pd.Series, texts: Sequence[str] | pd.Index | None = None) -> pd.Series:
    """Replace each category by the matching text. Equal texts merge, empty ones become blank, and unused ones go."""
    old = Coded(column.array.codes, _arrow(column.cat.categories))
    return pd.Series(old.replaced(old.texts if texts is None else _arrow(texts)).categorical(), index=column.index)


def stack(columns: Sequence[pd.Series]) -> pd.Series:
    """The columns one under another, with the first name that any has."""
    if len(columns) == 1:
        return columns[0].reset_index(drop=True)
    if isinstance(columns[0].dtype, pd.CategoricalDtype):
        name = next((column.name for column in columns if column.name is not None), None)
        return pd.Series(_united(columns), name=name, copy=False)
    return pd.concat(columns, ignore_index=True)


def _united(columns: Sequence[pd.Series]) -> pd.Categorical:
    """pandas' own union makes a Python string of every id, and keeps them."""
    texts = [_arrow(column.cat.categories)[:-1] for column in columns]
    union = pa.concat_arrays(texts).dictionary_encode()
    places = union.indices.to_numpy().astype(np.min_scalar_type(-len(union.dictionary) - 1))
    parts = np.split(places, np.cumsum([len(own) for own in texts[:-1]]))
    stacked = [
        np.insert(own, len(own), -1).take(column.array.codes) for own, column in zip(parts, columns, strict=True)
    ]
    return _categorical(np.concatenate(stacked), union.dictionary)


def number_text(number: float) -> str:
    """In plain digits, to the 15 that a spreadsheet shows."""
    text = f"{number + 0.0:.15g}"
    return f"{Decimal(text):f}" if "e" in text else text


def spelling(text: str) -> str:
    """What two spellings of one value share: `F` and `f`, or `07`, `7` and `7.0`. Accents tell values apart."""
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number[1]
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".") or text


def loose_spelling(text: str) -> str:
    """The same, without accents too."""
    return fold(spelling(text))


def unify(column: pd.Series) -> pd.Series:
    """Give each value its commonest spelling, and put the values in natural order."""
    texts = column.cat.categories.tolist()
    keys = [spelling(text) for text in texts]
    best: dict[str, str] = {}
    for rows, text, key in sorted(zip((-counts(column)).tolist(), texts, keys, strict=True)):
        if rows:
            best.setdefault(key, text)
    order = sorted((best[key] for key in best if key), key=_in_order)
    place = {text: number for number, text in enumerate(order)}
    places = np.array([*(place.get(best.get(key, ""), -1) for key in keys), -1], np.min_scalar_type(-len(order) - 1))
    merged = pd.Categorical.from_codes(places.take(column.array.codes), pd.Index(order, dtype="str"), validate=False)
    return pd.Series(merged, index=column.index)


def _in_order(text: str) -> tuple[list[str], str]:
    return natural(text), text


def joined(columns: Sequence[pd.Series], separator: str) -> pd.Series:
    """One text for each row, made of several columns; blank where all are."""
    if len(columns) == 1:
        return columns[0]
    texts = reduce(lambda left, right: left + separator + right, map(plain, columns))
    whole = texts.where(pd.concat(columns, axis=1).notna().any(axis=1), "").astype("category")
    return recode(whole, whole.cat.categories.str.strip())


def plain(column: pd.Series) -> pd.Series:
    """Ordinary text, empty where blank."""
    texts = column.cat.categories.astype("str").append(pd.Index([""], dtype="str"))
    return pd.Series(texts.take(codes(column)), index=column.index)
