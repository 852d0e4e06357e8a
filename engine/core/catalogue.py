"""One language's translations, from its compiled gettext catalogue."""

import re
from datetime import date
from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from numbers import Real
from pathlib import Path
from string import Formatter, ascii_lowercase
from typing import TYPE_CHECKING

import resources

if TYPE_CHECKING:
    from engine.core.local_writing import LocalWriting

FOLDER = resources.ROOT / "languages"

_ACCENTED = "áƀçđéƒğĥíĵķļṁñóṗɋřšţúṽŵẋýž"
_ACCENTS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _ACCENTED + _ACCENTED.upper())
# Fields, markup, argparse's fields and file patterns stop working if their letters change.
_KEPT_OR_WORD = re.compile(r"\{(?:[^{}]|\{\w+\})*\}|</?\w[^>]*>|&\w+;|%\(\w+\)s|\*\.\w+|([A-Za-z]+)")


class Catalogue(Formatter):
    def __init__(self, language: str, translations: NullTranslations) -> None:
        self._language, self._translations = language, translations

    @classmethod
    def of(cls, language: str, folder: Path = FOLDER) -> Catalogue:
        with (folder / f"{language}.mo").open("rb") as file:
            return cls(language, GNUTranslations(file))

    def words(self, context: str | None, text: str) -> str:
        # The empty text's translation is the catalogue's header.
        return text and (self._translations.pgettext(context, text) if context else self._translations.gettext(text))

    def form(self, context: str | None, one: str, many: str, count: float) -> str:
        # Portuguese counts 0 as singular, which would be false in a sentence that says "one" in words.
        singular = count == 1 or ("{count" in one and self._writing.is_singular(count))
        forms = one, many, 1 if singular else 2
        return self._translations.npgettext(context, *forms) if context else self._translations.ngettext(*forms)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, date):
            return self._writing.date(value, format_spec)
        text = format(value, format_spec)
        return self._writing.number(text) if isinstance(value, Real) else text

    @cached_property
    def _writing(self) -> LocalWriting:
        # The start page has no numbers, and does not wait for Babel.
        from engine.core.local_writing import LocalWriting

        return LocalWriting(self._language)


class PseudoCatalogue(Catalogue):
    """Accented, a third longer and bracketed, to show what is untranslated, cut off or glued together."""

    def __init__(self) -> None:
        super().__init__("pt", NullTranslations())

    def words(self, context: str | None, text: str) -> str:
        return text and f"[{_KEPT_OR_WORD.sub(_stretched, text)}]"

    def form(self, context: str | None, one: str, many: str, count: float) -> str:
        return self.words(context, one if count == 1 else many)


def _stretched(found: re.Match[str]) -> str:
    word = found[1]
    return (word + word[-1] * ((len(word) + 2) // 3)).translate(_ACCENTS) if word else found[0]
