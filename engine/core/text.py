"""Comparing, ordering and listing users' text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from engine.core.language import later, number, reworded, tr

_TABLE_NAMES = (
    later("{file}, file {member}, sheet {sheet}"),
    later("{file}, sheet {sheet}"),
    later("{file}, file {member}"),
)

_RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]"
# A run goes on through spaces, hyphens and numbers, as in a whole name or a class's.
_RUN = re.compile(rf"{_RIGHT_TO_LEFT}(?:[ .\u200c\u200d-]*{_RIGHT_TO_LEFT}| ?[0-9]+(?:[.,][0-9]+)*%?)*")
_STEERING = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def fenced(text: str) -> str:
    """The text for showing, with invisible marks that keep a right-to-left name from reordering what is round it."""
    return text if text.isascii() else _RUN.sub("\u200e\\g<0>\u200e", _STEERING.sub("", text))


def fold(text: str) -> str:
    """The text without case, accents or extra spaces."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.casefold().split())


def natural(text: str) -> list[str]:
    """A sort key that puts 7B before 10A, and Álvaro before Bruno."""
    return [part.zfill(24) if part.isdigit() else part for part in re.split(r"(\d+)", fold(text))]


def listing(items: Iterable[object], most: int = 8, quote: bool = False) -> str:
    """`a, b and c`, cut short after `most` items."""
    texts = list(quoted(items) if quote else map(str, items))
    if len(texts) > most:
        texts[most:] = [tr("end of a list::{count:,} more", count=len(texts) - most)]
    others, last = ", ".join(texts[:-1]), "".join(texts[-1:])
    return tr("{others} and {last}", others=others, last=last) if others and last else others or last


class Names(tuple[Any, ...]):
    """Users' names for a finding or a refusal: stored as a plain list, and joined only when they are shown.

    An item is a name, or a name and a count.
    """

    def __str__(self) -> str:
        return listing(item if isinstance(item, str) else f"{item[0]} ({number(item[1])})" for item in self)


def quoted(items: Iterable[object]) -> Names:
    return Names(f"“{item}”" for item in items)


def table_name(name: str) -> str:
    """A table's name is a key, and so is kept in English. This is how it is shown."""
    return reworded(name, _TABLE_NAMES)
