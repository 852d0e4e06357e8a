"""Noticing that another program writes to an export while it is being read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.core.findings import Refusal

Stamp = tuple[int, int]
# For a field about the file on this disk, which a project neither needs nor keeps.
UNSAVED = {"saved": False}


@contextmanager
def watching(paths: Iterable[Path]) -> Iterator[Callable[[Iterable[Path]], None]]:
    """Refuse what is read inside if a file that holds one of the paths changes. Gives a way to add more paths.

    A workbook or ZIP is opened again for each of its tables, and so could otherwise give tables of two editions.
    """
    stamps: dict[Path, Stamp | None] = {}

    def watch(more: Iterable[Path]) -> None:
        for file in filter(None, map(file_holding, more)):
            stamps.setdefault(file, stamp_of(file))

    def check() -> None:
        for file, before in stamps.items():
            if stamp_of(file) != before:
                raise Refusal("file-changing", file=file.name)

    watch(paths)
    try:
        yield watch
    except Refusal:
        # A half-written file looks ragged or damaged, and the user would search it for a fault that is gone.
        check()
        raise
    check()


def file_holding(path: Path) -> Path | None:
    """The file on disk, where the path may go on to a member or a sheet."""
    # What keeps a file from being looked at is said when it is opened.
    with suppress(OSError):
        return next((place for place in (path, *path.parents) if place.is_file()), None)
    return None


def stamp_of(file: Path) -> Stamp | None:
    """Its size, and when it was last written."""
    with suppress(OSError):
        status = file.stat()
        return status.st_size, status.st_mtime_ns
    return None
