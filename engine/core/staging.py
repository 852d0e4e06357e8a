"""Writing that leaves either the whole new result or what was there before."""

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.core.findings import Refusal, refusing

_PREFIX = ".edufair-partial-"


def write_file(path: Path, content: bytes) -> None:
    with staged(path.parent, may_replace=[path.name]) as stage:
        (stage / path.name).write_bytes(content)


def check_writable(folder: Path) -> None:
    """Refuse now a folder that would be refused after a long job. It is not made."""
    with refusing("cannot-write", folder):
        nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=nearest).cleanup()


@contextmanager
def staged(folder: Path, may_replace: Collection[str] = ()) -> Iterator[Path]:
    """Give a hidden folder to write in, whose files move into `folder` only when all are written.

    The files in `may_replace` are an earlier result, and go. Any other file is the user's, and is never overwritten.
    The hidden folder is inside `folder`, so that no student data passes through the system's temporary folder.
    """
    with refusing("cannot-write", folder):
        created = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as name:
                new, old = Path(name, "new"), Path(name, "old")
                new.mkdir()
                yield new
                _swap(folder, new, old, set(may_replace))
        except BaseException:
            _prune(created)
            raise


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _swap(folder: Path, new: Path, old: Path, may_replace: set[str]) -> None:
    incoming = files_in(new)
    outgoing = [name for name in may_replace if (folder / name).is_file()]
    moves = [(folder / name, old / name) for name in outgoing] + [(new / name, folder / name) for name in incoming]
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            if target.exists():
                raise Refusal("would-overwrite", file=target)
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source, target))
            source.rename(target)
    except BaseException:
        # Windows refuses to move a PDF that is open in a viewer; a mix of two runs' lists must not remain.
        for source, target in reversed(done):
            if target.exists():
                shutil.move(target, source)
        raise
    finally:
        parents = {folder / parent for name in (*outgoing, *incoming) for parent in Path(name).parents[:-1]}
        _prune(sorted(parents, reverse=True))


def _prune(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
