"""Checks on every message in the program, and on every translation."""

import ast

import pytest

from engine.core.catalogue import FOLDER, Catalogue
from engine.core.language import ENGLISH, LANGUAGES
from tests.language.reading import fields, messages, words

WORDING = {"tr", "trn", "translation", "long_date", "listing", "table_name", "summary_name"}


@pytest.fixture(scope="module")
def modules():
    return list(words.modules())


def faults(modules, check):
    return [f"{path.relative_to(words.ROOT)}:{node.lineno}" for path, tree in modules for node in check(tree)]


def marking_calls(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and words.called(node) in words.MARKERS]


def built(tree):
    def is_built(text):
        if isinstance(text, ast.IfExp):
            return is_built(text.body) or is_built(text.orelse)
        return isinstance(text, ast.JoinedStr | ast.BinOp) or words.called(text) in ("format", "join", "tr", "trn")

    return [call for call in marking_calls(tree) if any(map(is_built, call.args[: words.MARKERS[words.called(call)]]))]


def frozen(node):
    """Wording that is done only once: on import, or in a function that remembers its result."""
    if isinstance(node, ast.Call) and words.called(node) in WORDING:
        yield node
    parts = ast.iter_child_nodes(node)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        decorators = {ast.unparse(one).partition("(")[0] for one in getattr(node, "decorator_list", ())}
        parts = parts if decorators & {"cache", "lru_cache"} else [node.args]
    for part in parts:
        yield from frozen(part)


def unfilled(tree):
    for call in marking_calls(tree):
        marker, given = words.called(call), {keyword.arg for keyword in call.keywords}
        if marker != "later" and None not in given:
            texts = [text for part in call.args[: words.MARKERS[marker]] for text in words.literals(part)]
            wanted = {name for text in texts for name, _, _ in fields(text)}
            if wanted - given - ({"count"} if marker == "trn" else set()):
                yield call


@pytest.mark.parametrize(
    ("check", "bad", "good"),
    [
        (built, 'tr(f"{a}"); trn("a", "b" + c, 1); tr("{}".format(a))', 'tr(WORDS[a]); tr("a", b=f"{c}")'),
        (frozen, 'A = tr("a")\ndef f(a=tr("a")): ...\n@cache\ndef g(): tr("a")', 'A = lambda: tr("a")'),
        (unfilled, 'tr("{a}"); trn("a", "{b}", 1); Phrase("{a}", b=1)', 'trn("a", "{count}", 1); tr("{a}", **b)'),
    ],
)
def test_every_message_can_be_translated(modules, check, bad, good):
    assert [len(list(check(ast.parse(source)))) for source in (bad, good)] == [3, 0]
    assert faults(modules, check) == []


def test_every_kind_of_marked_text_is_found():
    tree = ast.parse('tr("a" if x else "b"); language.trn("c", "d", 2); later("verb::e"); tr(f); print("g")')
    assert list(words.marked(tree)) == [("a",), ("b",), ("c", "d"), ("verb::e",)]
    for text in ("No student id", "Subjects failed", "Spain, Séneca", "Hours absent", "Reading the files"):
        assert (None, text) in messages()


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_a_translation_has_exactly_the_fields_of_its_source(language):
    pairs = [
        pair
        for key, forms in words.translations_in(FOLDER / f"{language}.po").items()
        for pair in zip(messages().get(key, ()), forms, strict=False)
    ]
    assert [own for english, own in pairs if fields(english) != fields(own)] == []


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_every_message_is_translated_and_none_is_left_over(language):
    assert words.translations_in(FOLDER / f"{language}.po").keys() ^ messages().keys() == set()


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_the_program_reads_the_translations_as_they_now_stand(language):
    catalogue = Catalogue.of(language)
    for (context, text), forms in words.translations_in(FOLDER / f"{language}.po").items():
        assert catalogue.words(context, text) == forms[0]
        assert len(forms) == 1 or catalogue.form(context, text, "", 2) == forms[1]
