"""Bring the catalogues in resources/languages up to date with the program's words: python packaging/words.py

Run it after translating, too: the program reads the .mo files that it compiles.
Give it a language's code, such as `es`, to update that catalogue alone.
It finds the literals given to `tr`, `trn`, `later` and `Phrase`, the sentences of engine/core/words, and the presets'
names, notes and labels. Typst templates hold no words of their own: Python passes them theirs.
"""

import argparse
import ast
import io
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from engine.core import words
from engine.core.catalogue import FOLDER
from engine.core.language import ENGLISH, LANGUAGES, parted

ROOT = Path(__file__).parents[1]
# How many of each function's first arguments are English.
MARKERS = {"tr": 1, "trn": 2, "later": 1, "Phrase": 1}
# Babel's own header has dates, which would change with every run, and a third form for whole millions.
_HEADER = r"""msgid ""
msgstr ""
"Language: {}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=({});\n"

"""
_PLURALS = {"pt": "n > 1", "es": "n != 1"}

Messages = dict[tuple[str | None, str], tuple[str, ...]]


def modules() -> Iterator[tuple[Path, ast.Module]]:
    for package in ("engine", "edufair_desktop"):
        for path in sorted((ROOT / package).rglob("*.py"), key=lambda path: path.parts):
            yield path, ast.parse(path.read_bytes())


def called(node: ast.AST) -> str | None:
    """The name of the function, if the node is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", None)


def messages() -> Messages:
    """The English forms of each message, by its context and its singular, in the order of the source."""
    found: Messages = {}
    for one, *many in (*_in_words(), *_in_presets(), *(forms for _, tree in modules() for forms in marked(tree))):
        context, one = parted(one)
        if one and len(found.get((context, one), ())) <= len(many):
            found[context, one] = (one, *many)
    return found


def marked(tree: ast.Module) -> Iterator[tuple[str, ...]]:
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and called(node) in MARKERS]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        yield from zip(*map(literals, call.args[: MARKERS[called(call) or ""]]), strict=False)


def literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _in_words() -> Iterator[tuple[str]]:
    for topic in iter_modules(words.__path__):
        for name, table in vars(import_module(f"{words.__name__}.{topic.name}")).items():
            if isinstance(table, dict) and not name.startswith("_"):
                yield from ((sentence,) for sentence in table.values())


def _in_presets() -> Iterator[tuple[str]]:
    for path in sorted((ROOT / "resources/presets").glob("*.toml")):
        preset = tomllib.loads(path.read_text("utf-8"))
        yield from ((preset.get(key, ""),) for key in ("name", "note"))
        yield from ((label,) for label in preset.get("labels", {}).values())


def translations_in(path: Path) -> Messages:
    """The forms of each finished translation, by its context and its English singular."""
    with path.open("rb") as file:
        messages = [message for message in read_po(file) if message.id and not message.fuzzy]
    found = {(message.context, _forms(message.id)[0]): _forms(message.string or "") for message in messages}
    return {key: forms for key, forms in found.items() if all(forms)}


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def compiled(path: Path) -> bytes:
    """What the program reads: parsing the text at every start would take ten times as long."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    # The header's dates would otherwise be those of the moment.
    catalogue.creation_date = datetime.min.replace(tzinfo=UTC)
    made = io.BytesIO()
    write_mo(made, catalogue)
    return made.getvalue()


def update(path: Path, english: Messages) -> int:
    """Keeps the translations of messages that are still in use. Returns how many messages have none."""
    known = translations_in(path) if path.exists() else {}
    catalogue, missing = Catalog(), 0
    for key, forms in english.items():
        own = known.get(key, ())
        if len(own) != len(forms):
            own, missing = (*own, "", "")[: len(forms)], missing + 1
        message = catalogue.add(*((forms, own) if len(forms) > 1 else (forms[0], own[0])), context=key[0])
        message.flags.clear()
    body = io.BytesIO()
    write_po(body, catalogue, width=0, omit_header=True)
    path.write_bytes(_HEADER.format(path.stem, _PLURALS[path.stem]).encode() + body.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(path))
    return missing


if __name__ == "__main__":
    translated = [language for language in LANGUAGES if language != ENGLISH]
    parser = argparse.ArgumentParser(description="Bring the catalogues up to date with the program's words.")
    parser.add_argument("language", nargs="?", choices=translated, help="only this language's catalogue")
    chosen, everything = parser.parse_args().language, messages()
    for language in [chosen] if chosen else translated:
        print(f"{language}: {update(FOLDER / f'{language}.po', everything)} of {len(everything)} messages untranslated")
