"""Recognising a school system's exports."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.core.findings import Refusal
from engine.core.text import fold
from engine.plan.corrections import Corrections
from engine.reading.containers import holder
from engine.reading.preset_files import Preset, all_presets
from engine.reading.sheets import sheet_grid
from engine.reading.storage import HEAD_BYTES, Stored
from engine.reading.table import Table
from engine.reading.vocabulary import mentions

_HEAD_LINES = 40


def preset_of(tables: Sequence[Table]) -> Preset | None:
    """The first preset whose students' file is among the tables."""
    return next((preset for preset in all_presets() if any(preset.lists_students(t.has) for t in tables)), None)


def corrections_for(path: Path) -> Corrections:
    """How to read the table. Which of its rows to keep is left to the plan, since a roster has others."""
    presets = all_presets()
    # Whatever is wrong with the file is said when it is read.
    with suppress(Refusal):
        stored = holder(path)
        fits = _sheet_is_like if stored.form == "workbook" else _begins_like
        for preset in presets:
            if fits(stored, preset):
                return replace(preset.read, only={})
    return Corrections()


def _sheet_is_like(stored: Stored, preset: Preset) -> bool:
    """A sheet cannot be read in part, so it is read twice only for what must be known beforehand."""
    if preset.read.header_row is None:
        return False
    names = set(map(fold, sheet_grid(stored, preset.read).headings.names))
    return preset.lists_students(lambda heading: fold(heading) in names)


def _begins_like(stored: Stored, preset: Preset) -> bool:
    # Without its zero bytes, UTF-16 in a western alphabet reads as a code page.
    head, read = stored.content[:HEAD_BYTES].replace(b"\0", b""), preset.read
    texts = (head.decode(encoding, "ignore") for encoding in ("utf-8-sig", read.encoding or "cp1252"))
    lines = [line for text in texts for line in text.splitlines()[:_HEAD_LINES]]
    if read.header:
        rows = [row for line in lines if len(row := line.split(read.separator)) == len(read.header)]
        others = (cell for row in rows if row[0] != read.record_type for cell in row)
        # New names must not go over a file's own, where they would hide a demographic column.
        hides = any(mentions(cell, "demographic", "doubtful") for cell in others)
        return any(row[0] == read.record_type for row in rows) and not hides
    patterns = [rf"(?<!\w){re.escape(fold(heading))}(?!\w)" for heading in preset.recognised_by[0]]
    return any(all(re.search(pattern, line) for pattern in patterns) for line in map(fold, lines))
