import io
import re
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest
from PySide6.QtSvg import QSvgRenderer

from engine.models.reasons import Reason
from engine.plan.model import Capacity
from engine.reports import charts, narrative, tables
from engine.reports.audit_words import attribute_summary, fairness_summary
from engine.reports.documents import report_pdf
from engine.reports.groups import attributes
from engine.reports.phrases import BY_RULE, capacity_words, in_ten, percent
from engine.reports.reasons import reason_texts
from engine.reports.workbook import report_xlsx
from tests.reports.conftest import STATES
from tests.reports.school import pages, run_school, said, text

EXPECTED = {
    "forecast": ["54 of 360 students are listed", "never saw how 2022 ended", "Predicted against actual", "$f$", "<m>"],
    "cross_validated": ["No roster was supplied", "cross-validation"],
    "no_signal": ["Nobody is listed, because", "by a stated rule"],
    "checked_rule": [BY_RULE, "Lowest score", "not a chance of failing"],
    "unchecked_rule": [BY_RULE, "has not been checked", "Share listed"],
    "bare": ["No demographic columns were supplied", "does not mean it is fair"],
    "courses": ["54 of 360 students are listed", "720 course enrolments of 360 students"],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_report_states_its_case(state, name):
    results = state(name)
    printed = pages(report_pdf(results, "letter"))
    whole = " ".join(printed)
    assert [words for words in EXPECTED[name] if words not in whole] == []
    assert not re.search(r"\b(nan|inf|None)\b", whole)
    assert all(("Synthetic data" in page) == results.forecast.plan.synthetic for page in printed)
    assert ("Predicted" in whole) == (results.forecast.rule is None)


@pytest.mark.parametrize("name", STATES)
def test_tables_and_the_spreadsheet_hold_in_every_state(state, name):
    results = state(name)
    sheets = [tables.ventile_sheet(results), tables.ledger_sheet(results), tables.years_sheet(results)]
    for attribute in attributes(results):
        sheets += [tables.fairness_sheet(results, attribute), tables.selection_sheet(results, attribute)]
        assert "nan" not in said(attribute_summary(results, attribute))
    for sheet in sheets:
        assert all(len(row) == len(sheet.headers) and "nan" not in " ".join(row) for row in sheet.rows)
    book = openpyxl.load_workbook(io.BytesIO(report_xlsx(results)))
    assert book["Fairness"].max_row == 4 + len(results.fairness)
    assert all(("Synthetic" in tab["A2"].value) == results.forecast.plan.synthetic for tab in book)


@pytest.mark.parametrize("name", ["forecast", "no_signal", "unchecked_rule"])
def test_qt_can_draw_the_charts(state, name):
    results = state(name)
    drawings = [chart(results) for chart in (charts.lift_chart, charts.captured_chart, charts.calibration_chart)]
    assert all(QSvgRenderer(drawing).isValid() for drawing in [*drawings, charts.fairness_chart(results, "sex")])


def test_nobody_listed_shows_no_ratios(state):
    results = state("no_signal")
    sheets = tables.fairness_sheet(results, "sex"), tables.selection_sheet(results, "sex")
    assert "%" not in str(sheets) + said(fairness_summary(results))


def test_too_few_to_tell_does_not_read_as_fair(state):
    results = state("forecast")
    unsure = results.fairness.assign(verdict_code="too-few", miss_gap="", false_alarm_gap="", detectable_gap=0.412)
    section = fairness_summary(replace(results, fairness=unsure))
    assert section.tone == "caution"
    assert "does not mean the list is fair" in section.lead
    assert "could have been seen is 42 points" in said(section)


def test_a_gap_is_named_with_its_counts(state):
    results = state("forecast")
    gap = {"verdict_code": "gap", "miss_gap": "higher", "false_alarm_gap": "", "failures": 50, "missed": 40}
    row = results.fairness[results.fairness["group"] == "$f$"].assign(**gap, miss_rate=0.8, others_miss_rate=0.3)
    section = fairness_summary(replace(results, fairness=row))
    assert section.lead == "Of 10 students in “$f$” (Sex) who failed, the list missed 8; of 10 others, 3."
    assert "40 of the 50 who failed were missed (80%), against 30% for everyone else" in said(section)


def test_the_rule_drops_parts_without_columns(state):
    results = state("checked_rule")
    forecast = replace(results.forecast, rule={"marks": ("mark",), "attendance": ("attendance",), "failures": ()})
    words = narrative.rule_words(replace(results, forecast=forecast))
    assert "67% for last year’s marks (Mark) and 33% for attendance (Attendance)" in words


def test_a_released_column_is_printed_with_its_reason(tmp_path, qapp):
    reason = "It is a test score, #not an age"
    results = run_school(tmp_path, years=1, mark="Reading age", released={"Reading age": reason})
    assert reason in text(report_pdf(results, "a4"))


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason("last-year", "attendance", 78.0, 93.0, True), "Attendance last year 78%; typical for the grade 93%"),
        (Reason("this-year", "entry_test", 9.5, None, False), "Entry test 9.5"),
        (Reason("last-year-category", "conduct", "{x}", None, False), "Conduct last year: {x}"),
        (Reason("group", "grade", "7", None, False), "More students fail in Grade 7 than in other grades"),
    ],
)
def test_reasons_are_facts(state, reason, words):
    assert reason_texts(replace(state("forecast").forecast, reasons=(reason,))) == [words]


def test_rounding_never_claims_none_or_all():
    assert [percent(rate) for rate in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert [in_ten(rate) for rate in (0.01, 0.52, 0.99)] == ["fewer than 1 in 10", "about 5 in 10", "more than 9 in 10"]
    assert [in_ten(0), in_ten(1)] == ["0 in 10", "10 in 10"]


def test_capacity_in_words():
    assert capacity_words(Capacity(0.15)) == "15% of students"
    assert capacity_words(Capacity(1, "grade")) == "1 student in each grade"


def test_being_missed_leads_even_outside_the_demographics(state):
    results = state("bare")
    gap = {"verdict_code": "gap", "miss_gap": "higher", "miss_rate": 0.9, "others_miss_rate": 0.4}
    new = results.fairness.head(1).assign(attribute="Newcomers", kind="newcomer", group="new", **gap)
    section = fairness_summary(replace(results, fairness=pd.concat([results.fairness, new])))
    assert section.lead == "Of 10 new students who failed, the list missed 9; of 10 returning students, 4."
    assert "No demographic columns were supplied" in said(section)


def test_a_few_clear_groups_do_not_hide_the_many_that_are_too_small(state):
    results = state("forecast")
    rows = results.fairness[results.fairness["attribute"] == "sex"]
    rows = rows.assign(verdict_code=["no-gap", "too-few"], gap_bound=0.05, miss_gap="", false_alarm_gap="")
    section = fairness_summary(replace(results, fairness=rows))
    assert section.lead.startswith("There are too few to tell for 1 of the 2 demographic groups.")
    assert section.tone == "caution"
