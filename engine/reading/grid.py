"""Every cell of a file or sheet, before its headings and students are told apart."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.core.arrays import Ints
from engine.reading import limits
from engine.reading.cells import Coded
from engine.reading.headings import Headings

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0b\x0c\x0e-\x1f\u200b\ufeff]")
_UNCLEAN = r"^['=]|[\x00-\x1f\xa0\x{300}-\x{36f}\x{1100}-\x{11ff}\x{200b}\x{3099}\x{309a}\x{feff}]"
# Ways to stop a spreadsheet from dropping the zeros of 007.
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d+)""")


@dataclass(frozen=True, eq=False)
class Grid:
    """Row 0 is line 1. `ragged` gives the number of cells on each line that has too few or too many."""

    columns: list[Coded]
    headings: Headings
    ragged: Mapping[int, int] = field(default_factory=dict)
    separator: str | None = None
    encoding: str | None = None
    stored_numbers: frozenset[str] = frozenset()

    @property
    def width(self) -> int:
        """How many columns have a heading; all of them, if none has."""
        return sum(map(bool, self.headings.names)) or len(self.columns)

    def row(self, line: int) -> list[str]:
        return [column.text(line - 1) for column in self.columns]


def clean(text: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ").replace("\r\n", "\n").strip()
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return (kept[1] or kept[2] or "").strip() if kept else text


def cleaned(codes: Ints, texts: pa.Array, name: str) -> Coded:
    """A column of the distinct texts at the codes, each as `clean` leaves it."""
    column = Coded(codes, texts)
    if pc.max(pc.binary_length(texts)).as_py() > limits.CELL_CHARACTERS:
        lengths = pc.utf8_length(texts).to_numpy()
        limits.check_cell(name, int(np.argmax(codes == lengths.argmax())) + 1, lengths.max())
    trimmed = pc.utf8_trim_whitespace(texts)
    unclean = pc.match_substring_regex(trimmed, _UNCLEAN)
    if unclean.true_count:
        mended = pa.array(map(clean, trimmed.filter(unclean).to_pylist()), texts.type)
        trimmed = pc.replace_with_mask(trimmed, unclean, mended)
    return column.replaced(trimmed)
