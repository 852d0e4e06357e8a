"""A workbook's sheet as a grid of the text that a clean CSV file would hold."""

import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import TypeGuard

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.core.findings import Refusal
from engine.core.text import quoted
from engine.plan.corrections import Corrections
from engine.reading import limits
from engine.reading.cells import Coded, number_text
from engine.reading.grid import Grid, cleaned
from engine.reading.headings import SAMPLE_ROWS, find_headings
from engine.reading.sheet_formats import PERCENT, Formats, number_formats
from engine.reading.storage import Stored, path_parts


def table_sheets(stored: Stored) -> list[str]:
    """The sheets that hold tables, named as in a path."""
    with _workbook(stored) as book:
        return list(map(_in_path, _tables(book, stored)))


def sheet_grid(stored: Stored, corrections: Corrections) -> Grid:
    name = stored.place.name
    with _workbook(stored) as book:
        sheet = _chosen(book, stored)
    if sheet.end is None:
        raise Refusal("no-rows", file=name)
    limits.check_shape(name, sheet.end[0] + 1, sheet.end[1] + 1)
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)  # type: ignore[assignment]
    numbers = _show_formats(rows, number_formats(stored, sheet.name))
    _fill_merged(rows, sheet, stored)
    columns = [_column(cells, numbers, name) for cells in zip(*rows, strict=True)]
    first = range(min(len(rows), SAMPLE_ROWS + (corrections.header_row or 0)))
    sample = [[column.text(row) for column in columns] for row in first]
    return Grid(columns, find_headings(sample, corrections, name), stored_numbers=frozenset(numbers))


@contextmanager
def _workbook(stored: Stored) -> Iterator[CalamineWorkbook]:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(stored.content)) as book:
            yield book
    except PasswordError as error:
        raise Refusal("password", file=stored.place.name) from error
    except CalamineError as error:
        raise Refusal("sheet-too-large" if "limit" in str(error) else "damaged", file=stored.place.name) from error
    except BaseException as error:
        # Some damage makes calamine's Rust panic, with an error that is no Exception and cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Refusal("damaged", file=stored.place.name) from error


def _in_path(sheet: str) -> str:
    return "_".join(path_parts(sheet)) or "_"


def _tables(book: CalamineWorkbook, stored: Stored) -> dict[str, CalamineSheet]:
    """Hidden sheets are left out, and so are notes and covers if there is anything else."""
    shown = [
        book.get_sheet_by_name(about.name, load_merged_cells=not stored.is_ods)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    filled = [sheet for sheet in shown if sheet.height > 1]
    return {sheet.name: sheet for sheet in list(filter(_is_table, filled)) or filled}


def _is_table(sheet: CalamineSheet) -> bool:
    """Notes have a line of text, or a label and its value, in each row."""
    rows = [[cell for cell in row if cell != ""] for row in sheet.to_python(nrows=SAMPLE_ROWS)]
    labelled = sum(len(row) == 2 and str(row[0]).endswith(":") for row in rows)
    return sum(len(row) > 1 for row in rows) > max(1, 2 * labelled)


def _chosen(book: CalamineWorkbook, stored: Stored) -> CalamineSheet:
    place = stored.place
    if place.sheet:
        named = [name for name in book.sheet_names if _in_path(name) == place.sheet]
        if not named:
            raise Refusal("not-inside", file=place.path.parent.name, part=place.sheet)
        return book.get_sheet_by_name(named[0], load_merged_cells=not stored.is_ods)
    tables = _tables(book, stored)
    if len(tables) > 1:
        names = list(map(_in_path, tables))
        raise Refusal("several-tables", file=place.name, tables=quoted(names), first=names[0])
    if not tables:
        raise Refusal("no-rows", file=place.name)
    return next(iter(tables.values()))


def _show_formats(rows: list[list[object]], formats: Formats) -> set[str]:
    """Write 0.78 as 78%, and 7 as 007, where the sheet shows them so. Returns the percentages written."""
    percent: dict[int, set[int]] = defaultdict(set)
    for row, column, form in formats:
        value = rows[row][column] if row < len(rows) and column < len(rows[row]) else ""
        if form == PERCENT and value != "":
            percent[column].add(row)
        elif _is_number(value) and value % 1 == 0:
            rows[row][column] = number_text(value).zfill(form)
    written = set()
    for column, formatted in percent.items():
        mostly = len(formatted) > sum(_is_number(cells[column]) for cells in rows) / 2
        for row, cells in enumerate(rows):
            value = cells[column]
            # Among percentages, a fraction that lost its format or is stored as text is one too.
            share = value if row in formatted and _is_number(value) else _fraction(value) if mostly else None
            if share is not None:
                cells[column] = text = f"{number_text(share * 100)}%"
                written.add(text)
    return written


def _is_number(cell: object) -> TypeGuard[float]:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def _fraction(cell: object) -> float | None:
    text = unicodedata.normalize("NFKC", _text(cell)).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"0(\.\d+)?|1(\.0+)?", text) else None


def _fill_merged(rows: list[list[object]], sheet: CalamineSheet, stored: Stored) -> None:
    """A class written once, in a cell merged down its students' rows, belongs to each of them."""
    for (top, left), (bottom, right) in [] if stored.is_ods else sheet.merged_cell_ranges:
        if left == right < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _column(cells: tuple[object, ...], numbers: set[str], name: str) -> Coded:
    """Adds the texts of the fractions that were stored as numbers to `numbers`."""
    found: dict[object, int] = {}
    # True equals 1, and would be taken for it.
    keys = (str(cell).upper() if isinstance(cell, bool) else cell for cell in cells)
    codes = np.array([found.setdefault(key.value if isinstance(key, CellError) else key, len(found)) for key in keys])
    texts = list(map(_text, found))
    numbers.update(text for cell, text in zip(found, texts, strict=True) if isinstance(cell, float) and "." in text)
    encoded = pa.array(texts, pa.string()).dictionary_encode()
    return cleaned(encoded.indices.to_numpy()[codes], encoded.dictionary, name)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return number_text(cell)
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)
