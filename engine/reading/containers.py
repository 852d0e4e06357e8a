"""Finding the tables in a file, workbook, ZIP or folder."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from engine.core.findings import Refusal, refusing
from engine.core.text import natural, quoted
from engine.reading import limits
from engine.reading.sheets import table_sheets
from engine.reading.storage import HEAD_BYTES, PACKED, Place, Stored, fetch, on_disk

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".xlsm", ".xls", ".ods", ".zip")
_HIDDEN = (".", "~$", "__MACOSX")
_OWN_OUTPUT = {"summary.json", "ventiles.csv"}


def tables_in(path: Path) -> list[Path]:
    """A path for each table. A text file, or a workbook with one filled sheet, is itself."""
    return [place.path for place in _places(path)]


def only_table(path: Path) -> Path:
    first, *others = tables = tables_in(path)
    if others:
        inside = [table.relative_to(path).as_posix() for table in tables]
        raise Refusal("several-tables", file=path.name, tables=quoted(inside), first=inside[0])
    return first


def holder(path: Path) -> Stored:
    """The text file or workbook that holds the path's only table."""
    if not _is_folder(path):
        stored, rest = fetch(path)
        if stored.form == "workbook" and len(rest) == 1:
            return Stored(replace(stored.place, sheet=rest[0]), stored.content)
        if stored.form != "zip" and not rest:
            return stored
    return holder(only_table(path))


def _is_folder(path: Path) -> bool:
    with refusing("cannot-read", path):
        return path.is_dir()


def _places(path: Path) -> list[Place]:
    # The first bytes tell a text file, which is one table, and may be large.
    with refusing("cannot-read", path):
        head = on_disk(path, HEAD_BYTES) if path.is_file() else None
    if head and not head.content.startswith(PACKED) and head.form == "text":
        return [head.place]
    places = _in_folder(path) if _is_folder(path) else _in_file(*fetch(path))
    if not places:
        raise Refusal("no-tables", file=path.name or path)
    return places


def _in_file(stored: Stored, rest: tuple[str, ...] = ()) -> list[Place]:
    if stored.form == "zip":
        inside = [parts for parts in stored.members if parts[: len(rest)] == rest]
        if inside or not rest:
            return _among(stored.place.name, {parts: partial(stored.member, parts) for parts in inside})
    elif not rest:
        sheets = table_sheets(stored) if stored.form == "workbook" else [""]
        return [stored.place] if len(sheets) == 1 else [replace(stored.place, sheet=sheet) for sheet in sheets]
    elif stored.form == "workbook" and len(rest) == 1:
        return [replace(stored.place, sheet=rest[0])]
    raise Refusal("not-inside", file=stored.place.name, part="/".join(rest))


def _in_folder(folder: Path) -> list[Place]:
    files = islice(_files(folder), limits.FILES + 1)
    return _among(folder.name, {file.relative_to(folder).parts: partial(on_disk, file) for file in files})


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(_HIDDEN)]
        # A run's own results are often saved beside the exports.
        if set(names) >= _OWN_OUTPUT and Path(parent) != folder:
            folders.clear()
        else:
            yield from filter(Path.is_file, (Path(parent, name) for name in names))


def _among(name: str, files: dict[tuple[str, ...], Callable[[int | None], Stored]]) -> list[Place]:
    """The tables in the files, each of which is given as a way to read it."""
    if len(files) > limits.FILES:
        raise Refusal("too-many-files", file=name, most=limits.FILES)
    places: list[Place] = []
    for parts in sorted(files, key=lambda parts: natural("/".join(parts))):
        suffix = Path(*parts).suffix.lower()
        if suffix not in SUFFIXES or any(part.startswith(_HIDDEN) for part in parts):
            continue
        if suffix not in TEXT_SUFFIXES:
            places += _in_file(files[parts](None))
            continue
        head = files[parts](HEAD_BYTES)
        if suffix not in (".txt", ".dat") or _is_delimited(head.content):
            places.append(head.place)
    return places


def _is_delimited(head: bytes) -> bool:
    """Tells an export from a read-me: most of its lines have separators that are not those of prose."""
    lines = [line for line in head.replace(b"\0", b"").splitlines() if line.strip()]
    separated = sum(bool(re.search(rb"[\t|]|[,;]\S", line)) for line in lines)
    alike = Counter(marks for line in lines if (marks := line.count(b",") + line.count(b";")))
    return separated > max(len(lines) / 2, 1) or max(alike.values(), default=0) > max(0.8 * len(lines), 2)
