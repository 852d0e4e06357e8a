"""The bytes behind a path, which may lead into a ZIP or a workbook. Nothing is unpacked to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from engine.core.findings import Refusal, refusing
from engine.reading import limits
from engine.reading.changes import file_holding
from engine.reading.years import calendar_key

Form = Literal["text", "workbook", "zip"]

# Enough of a file to tell what it is.
HEAD_BYTES = 1 << 16

_NOT_TABLES = {
    "pdf": rb"%PDF-",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyp|BM.{4}\0{4}",
    "other-archive": rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ",
    "markup": rb'(?i)(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|table|meta|head|body|style)\b|(\[\s*)?\{\s*"|\{\\rtf)',
}
_WORKBOOK_PART = "xl/workbook.xml"
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
OLD_WORKBOOK, PACKED = b"\xd0\xcf\x11\xe0", (b"PK\x03\x04", b"PK\x05\x06")


@dataclass(frozen=True)
class Place:
    """A file on disk, perhaps a member of that ZIP, and perhaps a sheet of either."""

    file: Path
    member: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def path(self) -> Path:
        return self.file.joinpath(*self.member, self.sheet or "")

    @property
    def name(self) -> str:
        name = f"{self.file.parent.name}/{self.file.name}" if self._in_year_folder else self.file.name
        name += f", file {'/'.join(self.member)}" if self.member else ""
        return f"{name}, sheet {self.sheet}" if self.sheet else name

    @property
    def stem(self) -> str:
        """The innermost name, after that of whatever holds it if only that names a year: `2024 Students`."""
        folder = [self.file.parent.name] if self._in_year_folder else []
        member = [*self.member[:-1], Path(self.member[-1]).stem] if self.member else []
        names = [*folder, self.file.stem, *member, *filter(None, [self.sheet])]
        *outer, own = names
        dated = [name for name in outer if calendar_key(name)]
        return f"{dated[-1]} {own}" if dated and not calendar_key(own) else own

    @property
    def _in_year_folder(self) -> bool:
        key = calendar_key(self.file.parent.name)
        return key is not None and not key[1] and not calendar_key(self.file.stem)


@dataclass(frozen=True, eq=False)
class Stored:
    place: Place
    content: bytes

    @cached_property
    def form(self) -> Form:
        for code, signature in _NOT_TABLES.items():
            if re.match(signature, self.content[:200], re.DOTALL):
                raise Refusal(code, file=self.place.name)
        if not self.content.startswith(PACKED):
            return "workbook" if self.content.startswith(OLD_WORKBOOK) else "text"
        with self.archive() as archive:
            parts, size = set(archive.namelist()), sum(entry.file_size for entry in archive.infolist())
        if self.is_ods or _WORKBOOK_PART in parts:
            limits.check_bytes(self.place.name, size, limits.WORKBOOK_BYTES, unpacked=True)
            return "workbook"
        if parts & _DOCUMENT_PARTS:
            raise Refusal("document", file=self.place.name)
        if self.place.member:
            raise Refusal("zip-in-zip", file=self.place.name)
        limits.check_bytes(self.place.name, size, limits.ZIP_BYTES, unpacked=True)
        return "zip"

    @cached_property
    def is_ods(self) -> bool:
        if not self.content.startswith(PACKED):
            return False
        with self.archive() as archive:
            return "mimetype" in archive.namelist() and b"spreadsheet" in archive.open("mimetype").read(100)

    @contextmanager
    def archive(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
                if any(entry.flag_bits & 1 for entry in archive.infolist()):
                    raise Refusal("password", file=self.place.name)
                yield archive
        except NotImplementedError as error:
            raise Refusal("other-archive", file=self.place.name) from error
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError) as error:
            raise Refusal("damaged", file=self.place.name) from error

    @cached_property
    def members(self) -> dict[tuple[str, ...], zipfile.ZipInfo]:
        with self.archive() as archive:
            return {path_parts(entry.filename): entry for entry in archive.infolist() if not entry.is_dir()}

    def member(self, parts: tuple[str, ...], most: int | None = None) -> Stored:
        """A ZIP's member, or its first `most` bytes."""
        place, entry = replace(self.place, member=parts), self.members[parts]
        limits.check_bytes(place.name, entry.file_size, limits.FILE_BYTES, unpacked=True)
        with self.archive() as archive, archive.open(entry) as file:
            # Without a size, zipfile would inflate all there is before it noticed that the stated size was false.
            return Stored(place, file.read(most or entry.file_size + 1))


def path_parts(name: str) -> tuple[str, ...]:
    """A name from inside a file, made unable to lead out of it when joined to the file's path."""
    return tuple(part.replace(":", "_") for part in re.split(r"[/\\]", name) if part.strip("."))


def on_disk(file: Path, most: int | None = None) -> Stored:
    """A file, or its first `most` bytes."""
    with refusing("cannot-read", file), file.open("rb") as stream:
        limits.check_bytes(file.name, file.stat().st_size, limits.FILE_BYTES)
        return Stored(Place(file), stream.read(most))


def fetch(path: Path) -> tuple[Stored, tuple[str, ...]]:
    """The innermost file on the path, and what is left of the path: a sheet, or a folder in a ZIP."""
    file = file_holding(path) or path
    stored, rest = on_disk(file), path.relative_to(file).parts
    if stored.form == "zip":
        for cut in range(1, len(rest) + 1):
            if rest[:cut] in stored.members:
                return stored.member(rest[:cut]), rest[cut:]
    return stored, rest
