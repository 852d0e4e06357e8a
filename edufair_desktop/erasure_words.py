"""What an erasure took, as the window and the command line both tell it."""

from collections.abc import Iterable

from engine.core.language import tr, trn
from engine.core.text import listing


def erased_rows(count: int) -> str:
    return trn(
        "Erased {count:,} row, and what was made from it, from the project and its backups.",
        "Erased {count:,} rows, and what was made from them, from the project and its backups.",
        count,
    )


def erased_columns(columns: Iterable[str]) -> str:
    return tr("Erased {columns} from the project and its backups.", columns=listing(columns, most=100, quote=True))


def not_erased() -> str:
    return tr("Your source files, exported folders, printed lists and copies of the project are unchanged.")
