"""Words, numbers and dates in the user's language.

Each call takes a whole English sentence, with named fields as in `str.format`. A short text whose translation depends
on its use begins with that use: "verb::List". The language can change at any time, so keep nothing that these return.
"""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.core.catalogue import Catalogue

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "pt": "Português", "es": "Español"}
PSEUDO = "pseudo"

_USE = re.compile(r"([a-z][a-z -]*)::")
_language = ENGLISH


def use(language: str) -> None:
    """Set the language of the whole process: one of `LANGUAGES`, or `PSEUDO`."""
    global _language
    if language not in (*LANGUAGES, PSEUDO):
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}")
    _language = language


def current() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """Numbers and dates among the values are written the local way; a field such as `{limit!s}` is left as it is."""
    return filled(translation(text), values)


def trn(one: str, many: str, count: float, /, **values: object) -> str:
    """The form that suits `count`, which the sentence may show as `{count}`."""
    catalogue, (context, one) = _catalogue(), parted(one)
    form = catalogue.form(context, one, many, count) if catalogue else one if count == 1 else many
    return filled(form, {"count": count, **values})


def later(text: str) -> str:
    """Marks a constant for translation. It is passed to `tr` where it is shown."""
    return text


class Phrase:
    """A sentence with its values, for keeping. `str` puts it into the language of the moment."""

    def __init__(self, text: str, /, **values: object) -> None:
        self._text, self._values = text, values

    def __str__(self) -> str:
        return tr(self._text, **self._values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._text)


def translation(text: str) -> str:
    """The text's translation if it has one, with no field filled in. Safe for text that a user may have written."""
    catalogue, (context, text) = _catalogue(), parted(text)
    return catalogue.words(context, text) if catalogue else text


def filled(text: str, values: Mapping[str, object]) -> str:
    """A text that is already translated, with its fields filled in."""
    catalogue = _catalogue()
    return catalogue.vformat(text, (), values) if catalogue else text.format(**values)


def reworded(english: str, sentences: Iterable[str]) -> str:
    """A name that is stored in English, having been filled in from one of `sentences`, in the user's language."""
    for sentence in sentences if _language != ENGLISH else ():
        if found := re.fullmatch(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(sentence)), english):
            return tr(sentence, **found.groupdict())
    return english


def number(value: float, spec: str = ",") -> str:
    """A number on its own, by a spec of `format`."""
    return filled("{value:{spec}}", {"value": value, "spec": spec})


def long_date(day: date) -> str:
    """Such as 4 January 2027."""
    catalogue = _catalogue()
    return catalogue.format_field(day, "%d %B %Y") if catalogue else f"{day.day} {day:%B %Y}"


def parted(text: str) -> tuple[str | None, str]:
    """A text's use, if it names one, and its words."""
    found = _USE.match(text) if "::" in text else None
    return (found[1], text[found.end() :]) if found else (None, text)


def _catalogue() -> Catalogue | None:
    return None if _language == ENGLISH else _loaded(_language)


@cache
def _loaded(language: str) -> Catalogue:
    from engine.core.catalogue import Catalogue, PseudoCatalogue

    return PseudoCatalogue() if language == PSEUDO else Catalogue.of(language)
