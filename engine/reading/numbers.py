"""Numbers as people write them: 12,5 and 1 234.5, 78%, B+ and 2-."""

import re
from functools import partial

import numpy as np
import pandas as pd

from engine.core.arrays import Flags, Floats
from engine.reading.ambiguity import only_way, ways_shown
from engine.reading.cells import counts, fitting
from engine.reading.table import Table

_GAPS = " '’"
_SURE = r"-?[0-9]+([.,]([0-9][0-9]?|[0-9]{4,}))?%?"
_DECORATION = r"\s?[%€$£]$|^(\+|R?\$|[€£])\s?"
_UNIT = r"^([-+]?[0-9][0-9.,]*) ([A-Za-zÀ-ÿ]{2,12}?)s?\.?$"
_ACCOUNTING = r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$"
_STEPS = {"+": 0.3, "": 0.0, "-": -0.3}
_LETTERS = {
    f"{letter}{sign}": round(4 - place + _STEPS[sign], 1) for place, letter in enumerate("ABCD") for sign in _STEPS
} | {"A*": 4.3, "E+": 0.6, "E": 0.5, "E-": 0.4, "F": 0.0}
# In Germany 1 is the best mark, so 2+ lies between 1 and 2.
_TENDENCIES = {f"{mark}{sign}": round(mark - _STEPS[sign], 1) for mark in range(1, 7) for sign in _STEPS}


def numbers(table: Table, name: str) -> Floats:
    """Each of the column's texts as a number, or NaN."""
    column = table.column(name)
    texts = column.cat.categories
    values = _marks(column)
    if values is None:
        plain = texts.str.removesuffix("%").str.replace(",", ".")
        if not (sure := _sure(texts)).all():
            plain = plain.where(sure, _plain(table, name))
        values = plain.where(plain != "").astype("float64[pyarrow]").to_numpy("float64", na_value=np.nan)
    return np.where(np.abs(values) < 1e18, values, np.nan) + 0.0


def are_numbers(column: pd.Series, letters: bool) -> Flags:
    """Which of the column's texts can be read as numbers. Without a + or -, A to F count only if `letters`."""
    texts = column.cat.categories
    found = _sure(texts)
    if found.all():
        return found
    marks = _marks(column)
    if marks is not None and (letters or texts[~np.isnan(marks)].str.len().max() > 1):
        return ~np.isnan(marks)
    maybe = ~found & fitting(texts, r"([^A-Za-z]{0,3}[0-9０-９٠-٩۰-۹०-९]|R\$).*")
    if maybe.any():
        point, comma = _readings(_bare(texts[maybe]))
        found[maybe] = point | comma
    return found


def _sure(texts: pd.Index) -> Flags:
    """The texts that have one reading and need no tidying, which is nearly all."""
    return fitting(texts, _SURE)


def _marks(column: pd.Series) -> Floats | None:
    """The texts as letter marks, or as marks from 1+ to 6, if that is what most of the column holds."""
    texts = column.cat.categories
    if len(texts) > 100 or _sure(texts).all():
        return None
    rows = counts(column)
    tidy = [re.sub("[−–]", "-", text).replace(" ", "").upper() for text in texts]
    figures = [text for text in tidy if text[0].isdigit()]
    letters = np.array([_LETTERS.get(text, np.nan) for text in tidy])
    # Beside numbers, an A is more likely to mean absent.
    if rows[~np.isnan(letters)].sum() > rows[np.isin(tidy, figures)].sum():
        return letters
    signed = [text for text in figures if text[-1] in "+-"]
    # 1, 2 and 3+ are counts.
    if signed and set(figures) <= set(_TENDENCIES) and signed != [f"{max(figures)[0]}+"]:
        return np.array([_TENDENCIES.get(text, np.nan) for text in tidy])
    return None


def _bare(texts: pd.Index) -> pd.Index:
    """The texts in ASCII, without signs of percent or money, or a unit that they share."""
    wide = ~np.asarray(texts.str.isascii())
    if wide.any():
        ascii_digits = texts[wide].str.normalize("NFKC").map(lambda text: re.sub(r"\d", lambda d: str(int(d[0])), text))
        texts = pd.Index(pd.Series(texts).mask(wide, pd.Series(ascii_digits, np.flatnonzero(wide))), dtype="str")
    bare = texts.str.replace(_DECORATION, "", regex=True).str.replace("^[−–]", "-", regex=True)
    if fitting(bare, r"\(\d+[.,]\d+\)|\d+[.,]\d+-").any():
        bare = bare.str.replace(_ACCOUNTING, r"-\1\2", regex=True)
    with_unit = bare[fitting(bare, _UNIT)]
    if len(with_unit) and with_unit.str.replace(_UNIT, r"\2", regex=True).nunique() == 1:
        bare = bare.str.replace(_UNIT, r"\1", regex=True)
    return bare


def _readings(bare: pd.Index) -> tuple[Flags, Flags]:
    """Which texts can be read with a decimal point, and which with a decimal comma."""

    def reads(decimal: str, thousands: str) -> Flags:
        whole = rf"([0-9]+|[1-9][0-9]{{0,2}}([{thousands}{_GAPS}][0-9]{{3}})+)"
        number = rf"-?({whole}([{decimal}][0-9]*)?|[{decimal}][0-9]+)([eE][-+]?[0-9][0-9]?)?"
        return fitting(bare, number)

    return reads(".", ","), reads(",", ".")


def _evidence(table: Table, column: pd.Series) -> set[str]:
    """The decimal marks that some typed text can only be read with."""
    texts = column.cat.categories
    texts = texts[texts.str.contains("^[^A-Za-z]*[0-9][.,]")]
    point, comma = _readings(_bare(texts[~texts.isin(table.stored_numbers)]))
    return {mark for mark, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()}


def _plain(table: Table, name: str) -> pd.Index:
    """Each of the column's texts as a plain number with a decimal point, or empty."""
    texts = table.column(name).cat.categories
    bare = _bare(texts)
    point, comma = _readings(bare)
    comma = comma & ~texts.isin(table.stored_numbers)
    either = point & comma & bare.str.contains("[.,]")
    if not either.any() or _decimal_mark(table, name, either) == ".":
        comma &= ~point
    with_comma = bare.str.replace(f"[.{_GAPS}]", "", regex=True).str.replace(",", ".")
    return with_comma.where(comma, bare.str.replace(f"[,{_GAPS}]", "", regex=True)).where(point | comma, "")


def _decimal_mark(table: Table, name: str, either: Flags) -> str:
    """The mark for texts such as 1,234: the plan's, else that of the column's other texts, else the file's."""
    if table.corrections.decimal:
        return table.corrections.decimal
    marks, in_doubt = ways_shown(table, name, partial(_evidence, table)), table.column(name).cat.categories[either]
    if not marks and table.guessed.separator == "," and not in_doubt.str.contains(",").any():
        return "."
    return only_way(marks, "ambiguous-number", table, name, either)
