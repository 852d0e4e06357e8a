"""A delimited text file as a grid of cells."""

import codecs
import csv
import locale
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from engine.core.findings import Refusal
from engine.plan.corrections import Corrections
from engine.reading import limits
from engine.reading.cells import Coded, each
from engine.reading.grid import Grid, clean, cleaned
from engine.reading.headings import SAMPLE_ROWS, Rows, find_headings

_SEPARATORS = ",;\t|"
_SAMPLE_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 22
_DECLARED = re.compile(r'"?sep=([ -!#-~\t])"?[,;\t]*[\r\n]', re.IGNORECASE)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a]")
_FENCE = re.compile(r"```\w*")


def text_grid(content: bytes, corrections: Corrections, name: str) -> Grid:
    lines = _count(content, b"\n") or _count(content, b"\r")
    limits.check_shape(name, lines, 1)
    content, encoding = _as_utf_8(content, corrections.encoding, name)
    head = content[:_SAMPLE_BYTES].decode(errors="ignore").replace("\ufeff", "").replace("\0", "")
    separator = corrections.separator or _separator(head)
    sample = _sample(head, separator, corrections, name)
    limits.check_shape(name, 1, max(map(len, sample), default=0))
    headings = find_headings(sample, corrections, name)
    named = max((position + 1 for position, heading in enumerate(headings.names) if heading), default=0)
    width = _usual_width(sample[headings.above :], named, corrections.record_type)
    if not width:
        raise Refusal("no-rows", file=name)
    limits.check_shape(name, lines, width)
    parsed, odd = _parse(_tidied(content, head, separator), separator, width, name)
    columns = each(lambda position: _column(parsed, odd, position, name), range(width))
    if b'"' in content:
        _check_quotes(columns, separator, name)
    last = len(headings.names) if headings.line else width
    ragged = _ragged(columns, {line: row for line, row in odd.items() if line > headings.above}, named or width, last)
    return Grid(columns[:last], headings, ragged, separator, encoding)


def _count(content: bytes, byte: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    cells = np.frombuffer(content, np.uint8)
    blocks = (cells[start : start + _BLOCK_BYTES] for start in range(0, len(cells), _BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == ord(byte))) for block in blocks)


def _as_utf_8(content: bytes, encoding: str | None, name: str) -> tuple[bytes, str]:
    system = locale.getencoding()
    legacy = encoding or (system if system.startswith("cp") and system != "cp65001" else "cp1252")
    matches = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", legacy], threshold=100, preemptive_behaviour=False
    )
    # The library's own ranking can put a code page above valid UTF-8 when names come from several alphabets.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or len(_CONTROL.findall(start := str(match)[:4000])) > len(start) / 10:
        raise Refusal("not-a-table", file=name)
    return content if match.encoding == "utf_8" else str(match).encode(), match.encoding


def _separator(head: str) -> str:
    """The one that the file declares, or else the one that splits the most rows alike."""

    def evenness(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in _first_rows(head, separator, SAMPLE_ROWS) if len(row) > 1)
        usual = max(widths, key=lambda width: widths[width], default=0)
        return widths[usual - 1] + widths[usual] + widths[usual + 1], usual

    declared = _DECLARED.match(head)
    return declared[1] if declared else max(_SEPARATORS, key=evenness)


def _first_rows(head: str, separator: str, most: int) -> Rows:
    rows: Rows = []
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(\r\n?|\n)|.+", head))
    # With the wrong separator, a quote can open a cell that never ends.
    with suppress(csv.Error):
        rows.extend(islice(csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "), most))
    return rows


def _sample(head: str, separator: str, corrections: Corrections, name: str) -> Rows:
    longest = max(re.split(rf"[\r\n{re.escape(separator)}]", head[: 8 * limits.CELL_CHARACTERS]), key=len)
    limits.check_cell(name, head.count("\n", 0, head.find(longest)) + 1, len(longest))
    rows = _first_rows(head, separator, SAMPLE_ROWS + (corrections.header_row or 0))
    sample = [[clean(cell) for cell in row] for row in rows]
    if sample and (_DECLARED.match(head) or _FENCE.fullmatch("".join(sample[0]))):
        sample[0] = []
    return sample


def _usual_width(rows: Rows, named: int, record_type: str | None) -> int:
    widths = Counter(len(row) for row in rows if len(row) >= max(named, 1) and record_type in (None, row[0]))
    return max(widths, key=widths.__getitem__, default=named)


def _tidied(content: bytes, head: str, separator: str) -> bytes:
    """Arrow misses an opening quote that follows a space, or a byte-order mark where files were joined end to end."""
    if b'"' in content:
        content = content.replace(codecs.BOM_UTF8 + b'"', b'"')
    if f'{separator} "' in head:
        edge = rf"[^\r\n{re.escape(separator)}]"
        content = re.sub(rf'(?<!{edge}) *+("[^"]*+(?:""[^"]*+)*+") *(?!{edge})'.encode(), rb"\1", content)
    return content if content.endswith(b"\n") else content + b"\n"


def _parse(content: bytes, separator: str, width: int, name: str) -> tuple[pa.Table, dict[int, list[str]]]:
    """The rows that have the usual width, and the others by line."""
    odd: dict[int, str] = {}
    names = [str(position) for position in range(width)]

    def set_apart(row: arrow_csv.InvalidRow) -> str:
        odd[row.number] = row.text
        return "skip"

    def read(threads: bool) -> pa.Table:
        return arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(column_names=names, use_threads=threads, block_size=_BLOCK_BYTES),
            arrow_csv.ParseOptions(
                delimiter=separator,
                ignore_empty_lines=False,
                newlines_in_values=b'"' in content,
                invalid_row_handler=None if threads else set_apart,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )

    # With threads, Arrow does not number the odd rows, so they are only for a large file that has none.
    if len(content) > _BLOCK_BYTES:
        with suppress(pa.ArrowInvalid):
            return read(threads=True), {}
    try:
        parsed = read(threads=False)
        return parsed, {line: next(csv.reader([row], delimiter=separator)) for line, row in odd.items()}
    except (pa.ArrowInvalid, csv.Error) as error:
        if endless := re.search(rb"(?m)^[^\r\n]{%d}" % csv.field_size_limit(), content):
            limits.check_cell(name, content.count(b"\n", 0, endless.start()) + 1, len(endless[0]))
        raise Refusal("open-quote", file=name) from error


def _column(parsed: pa.Table, odd: dict[int, list[str]], position: int, name: str) -> Coded:
    """With the odd rows cut or padded to fit, and put back in their places."""
    others = pa.array(["".join(row[position : position + 1]) for row in odd.values()], pa.string())
    encoded = pa.chunked_array([*parsed[position].chunks, others]).dictionary_encode()
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in encoded.chunks])
    if odd:
        places = np.fromiter(odd, np.int64) - 1 - np.arange(len(odd))
        codes = np.insert(codes[: len(parsed)], places, codes[len(parsed) :])
    return cleaned(codes, encoded.chunks[-1].dictionary, name)


def _ragged(columns: list[Coded], odd: dict[int, list[str]], named: int, last: int) -> dict[int, int]:
    """The lines whose cells may have shifted. Spare separators at the end of a line do no harm."""
    short = {line: len(row) for line, row in odd.items() if len(row) < named}
    # Some programs leave out the blank cells that end a row, so that no full row ends in one.
    if len(short) > max(2, len(columns[0].codes) / 20):
        ends_blank = ~columns[named - 1].filled() & columns[0].filled()
        short = short if set(np.flatnonzero(ends_blank) + 1) - set(short) else {}
    long = {line: len(row) for line, row in odd.items() if len(row) > len(columns) and any(map(clean, row[named:]))}
    beyond = (line for column in columns[last:] for line in (np.flatnonzero(column.filled()) + 1).tolist())
    return dict.fromkeys(beyond, len(columns)) | short | long


def _check_quotes(columns: list[Coded], separator: str, name: str) -> None:
    """A stray quote swallows the following students into one cell, and can leave every row the right width."""
    mark = f"\\x{ord(separator):02x}"
    whole_row = rf"[\r\n](?:[^\r\n{mark}]*{mark}){{{min(max(len(columns) - 1, 1), 50)}}}"
    for column in columns:
        swallowed = pc.match_substring_regex(column.texts, whole_row)
        if swallowed.true_count:
            raise Refusal("open-quote", file=name, where="line", line=int(np.argmax(column.where(swallowed))) + 1)
