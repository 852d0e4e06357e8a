"""Names in other scripts, on a computer that has no fonts of its own."""

import re
from dataclasses import replace

import pytest
import typst
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

import resources
from engine.core.text import fenced
from engine.reports import documents
from engine.reports.drawing import svg
from engine.reports.sheets import EVERYONE, teacher_sheets
from tests.reports.conftest import state  # noqa: F401
from tests.reports.school import open_pdf, text

ARABIC, HEBREW, CYRILLIC, CHINESE = "محمد عبد الله", "נועה כהן", "Юлія Ґудзенко", "陳家豪"
NAMES = (ARABIC, HEBREW, CYRILLIC, CHINESE, "پریسا ژاله", "Қайрат Әлі", "张伟", "さくら", "Nguyễn Thị Ánh")


@pytest.fixture
def no_system_fonts(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[resources.FONTS])
    compiler = typst.Compiler(root=resources.TEMPLATES, font_paths=fonts)
    monkeypatch.setattr(documents, "_compiler", lambda: compiler)


def fonts_in(pdf):
    return set(re.findall(r"/BaseFont ?/[A-Z]{6}\+([A-Za-z]+)", pdf.decode("latin-1")))


def listed(results, names, *reasons):
    sheet = teacher_sheets(results, EVERYONE)[0]
    entries = tuple(replace(sheet.listed[0], name=name, reasons=reasons) for name in names)
    return documents.lists_pdf(results, [replace(sheet, listed=entries)], "a4")


def test_the_programs_own_fonts_have_every_letter():
    fonts = [TTFont(file) for file in resources.font_files()]
    assert {font["name"].getBestFamilyName() for font in fonts} == set(resources.FONT_FAMILIES)
    assert set(map(ord, "".join(NAMES))) <= {letter for font in fonts for letter in font.getBestCmap()}


def test_a_list_prints_each_script_in_its_font(state, no_system_fonts):  # noqa: F811
    pdf = listed(state("unchecked_rule"), NAMES)
    assert fonts_in(pdf) == {"Inter", "NotoSansArabicUI", "NotoSansHebrew", "DroidSansFallback"}
    assert CYRILLIC in text(pdf) and CHINESE in text(pdf)


def test_a_chart_prints_each_script_in_its_font(no_system_fonts):
    chart = svg((4, 1), lambda figure: figure.text(0, 0.5, f"{ARABIC} {CHINESE}")).decode()
    blocks = [{"kind": "charts", "charts": [{"title": "", "svg": chart}]}]
    content = dict.fromkeys(("name", "title", "caution", "subtitle", "footnote"), "a") | {"stamps": [], "figures": []}
    pdf = documents.typeset(
        "report.typ", content | {"summaries": [], "chapters": [{"title": "a", "blocks": blocks}]}, "a4"
    )
    assert fonts_in(pdf) == {"Inter", "NotoSansArabicUI", "DroidSansFallback"}


@pytest.mark.parametrize("name", [ARABIC, HEBREW, "\u202eAna"])
def test_a_right_to_left_name_leaves_the_figures_beside_it_in_order(state, name):  # noqa: F811
    document = open_pdf(listed(state("unchecked_rule"), ["Ana"], f"{name}: 8881; 8882; 8883"))
    words = document.getAllText(0).text()
    places = [document.getSelectionAtIndex(0, words.index(f"888{n}"), 4).boundingRectangle().x() for n in (1, 2, 3)]
    assert places == sorted(places)


@given(st.text(st.sampled_from('ab 1.5%-"\\<\u202eمحנ陳')))
def test_fencing_changes_nothing_that_can_be_read(words):
    assert fenced(words).replace("\u200e", "") == words.replace("\u202e", "")
    assert fenced(fenced(words)) == fenced(words)
