import subprocess
import sys
from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core import language
from engine.core.catalogue import Catalogue
from engine.core.language import PSEUDO, Phrase, current, long_date, number, tr, translation, trn, use
from engine.core.system_language import system_language
from engine.core.text import listing
from tests.language.reading import untranslated, words

SAMPLE = """
msgid "{others} and {last}"
msgstr "{others} e {last}"

msgctxt "end of a list"
msgid "{count:,} more"
msgstr "mais {count:,}"

msgid "List"
msgstr "Lista"

msgctxt "verb"
msgid "List"
msgstr "Listar"

#, fuzzy
msgid "Print"
msgstr "Impressão"

msgid "{count:,} student"
msgid_plural "{count:,} students"
msgstr[0] "{count:,} aluno"
msgstr[1] "{count:,} alunos"

msgid "One row"
msgid_plural "{count} rows"
msgstr[0] "Uma linha"
msgstr[1] "{count} linhas"
"""


@pytest.fixture
def sample(tmp_path, monkeypatch):
    path = tmp_path / "pt.po"
    path.write_text(f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n{SAMPLE}', "utf-8")
    for code in ("pt", "es"):
        (tmp_path / f"{code}.mo").write_bytes(words.compiled(path))
    monkeypatch.setattr(language, "_loaded", lambda code: Catalogue.of(code, tmp_path))
    use("pt")
    return path


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "1,234,567 12.3% 0.5 -1,234.50 2024 1.5 1.5"),
        ("pt", "1.234.567 12,3% 0,5 -1.234,50 2024 1.5 1.5"),
        ("es", "1.234.567 12,3\xa0% 0,5 -1.234,50 2024 1.5 1.5"),
    ],
)
def test_numbers_are_local_but_text_and_years_are_not_touched(code, expected):
    use(code)
    values = {"a": np.int64(1234567), "b": np.float32(0.123), "c": 0.5, "d": -1234.5, "e": 2024, "f": "1.5", "g": 1.5}
    assert tr("{a:,} {b:.1%} {c:g} {d:,.{places}f} {e} {f} {g!s}", places=2, **values) == expected


@given(st.floats(-1e9, 1e9), st.sampled_from([",.2f", "+.3f", "g", ".4g", ",.0f"]))
def test_a_local_number_has_the_same_digits(value, spec):
    use("pt")
    assert number(value, spec).replace(".", "").replace(",", ".") == format(value, spec).replace(",", "")


@pytest.mark.parametrize(
    ("code", "long", "short"),
    [
        ("en", "4 March 2027", "2027-03-04 09:05"),
        ("pt", "4 de março de 2027", "04/03/2027 09:05"),
        ("es", "4 de marzo de 2027", "4/3/2027 09:05"),
    ],
)
def test_dates_are_local(code, long, short):
    use(code)
    assert long_date(date(2027, 3, 4)) == long
    assert tr("{made:%Y-%m-%d %H:%M}", made=datetime(2027, 3, 4, 9, 5)) == short


def test_two_uses_of_a_word_are_told_apart(sample):
    assert (tr("List"), tr("verb::List"), tr("heading::List")) == ("Lista", "Listar", "List")
    use("en")
    assert tr("verb::List") == "List"


def test_a_doubtful_translation_is_not_used(sample):
    assert tr("Print") == "Print"


def test_plurals_follow_the_language_but_never_call_none_one(sample):
    def students(*counts):
        return [trn("{count:,} student", "{count:,} students", count) for count in counts]

    assert students(0, 1, 2, 1_000_000) == ["0 aluno", "1 aluno", "2 alunos", "1.000.000 alunos"]
    assert [trn("One row", "{count} rows", count) for count in (0, 1)] == ["0 linhas", "Uma linha"]
    use("es")
    assert students(0, 1) == ["0 alunos", "1 aluno"]


def test_lists_and_kept_phrases_follow_a_change_of_language(sample):
    kept = Phrase("List")
    assert (listing("abcd", 2), str(kept)) == ("a, b e mais 2", "Lista")
    use("en")
    assert (listing("abcd", 2), listing("a"), listing(""), str(kept)) == ("a, b and 2 more", "a", "", "List")


def test_users_text_is_never_a_format_string(sample):
    assert tr("{name}", name="{List} 1.5%") == "{List} 1.5%"
    assert translation("{0.__class__}") == "{0.__class__}"


def test_an_unknown_language_changes_nothing():
    with pytest.raises(ValueError, match="en, pt, es"):
        use("fr")
    assert current() == "en"


def test_the_pseudo_language_is_accented_longer_and_bracketed():
    use(PSEUDO)
    english = "The quick brown fox jumps over the lazy dog"
    shown = tr(english)
    assert shown[0] + shown[-1] == "[]" and not untranslated(shown)
    assert 1.25 < len(shown) / len(english) < 1.45
    assert tr("<b>A</b> {name} {n:,} (*.csv)", name="Ana", n=1234) == "[<b>ÁÁ</b> Ana 1.234 (*.csv)]"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "pt_PT", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "ca:es:en", "LANG": "ca_ES"}, "es"),
        ({"LANG": "estonian"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, settings, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert system_language() == expected


def test_english_does_not_wait_for_babel():
    script = "import sys, engine, edufair_desktop.cli; str(engine.Refusal('no-past')); sys.exit('babel' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=words.ROOT, check=True)


def test_updating_a_catalogue_keeps_what_is_in_use_and_is_quiet(sample):
    plural = ("{count:,} student", "{count:,} students")
    english = {("verb", "List"): ("List",), (None, plural[0]): plural, (None, 'New "50%"\n'): ('New "50%"\n',)}
    assert words.update(sample, english) == 1
    kept = {("verb", "List"): ("Listar",), (None, plural[0]): ("{count:,} aluno", "{count:,} alunos")}
    assert words.translations_in(sample) == kept
    written = sample.read_bytes()
    words.update(sample, english)
    assert sample.read_bytes() == written and b"#" not in written
