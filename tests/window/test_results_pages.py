import csv
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

import engine
from edufair_desktop.ui.help.terms import Terms
from edufair_desktop.ui.results import output, overview
from engine.core.words import SET_ASIDE
from engine.reading.ledger import Account
from engine.reports import charts, narrative, tables
from engine.reports.audit_words import fairness_summary
from engine.reports.groups import attributes
from engine.reports.phrases import BY_RULE
from engine.results.results import Results
from tests.window.results_driver import Driver, changed, without_demographics, without_roster, without_signal

PAGES = ("Overview", "Ventiles", "Fairness", "Students", "Print", "Data")


@pytest.fixture(scope="module")
def by_rule(demo_plan):
    return engine.run(replace(demo_plan, history=demo_plan.history[-1:]))


def test_overview_answers_both_questions(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, demo_results)
    assert narrative.quality(demo_results).lead in driver.words()
    assert fairness_summary(demo_results).lead in driver.words()
    assert driver.page.figures[1].number.text() == str(demo_results.roster["listed"].sum())
    assert not driver.page.rule_button.isVisible()


def test_every_page_fits_a_small_screen_and_says_that_the_data_is_synthetic(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, demo_results, size=(960, 480))
    for title in PAGES:
        page = driver.open(title)
        assert page.content.isVisible(), driver.words()
        assert "Synthetic" in driver.view.caveats.text() and driver.view.caveats.isVisible()
        assert driver.view.size().toTuple() == (960, 480)
        assert page.scroller.horizontalScrollBar().maximum() == 0, title
    labels = [
        label for label in driver.view.findChildren(QLabel) if label.text() and not isinstance(label.parent(), Terms)
    ]
    assert {label.textFormat() for label in labels if label.property("kind")} == {Qt.TextFormat.PlainText}


def test_a_list_by_rule_is_labelled_everywhere_and_its_score_is_no_percentage(qtbot, runner, by_rule):
    driver = Driver(qtbot, runner, by_rule)
    for title in PAGES:
        driver.open(title)
        assert BY_RULE in driver.view.caveats.text()
        assert "could not be made" not in driver.words()
    assert "no past year" in driver.open("Ventiles").placeholder.title.text()
    model = driver.open("Students").model
    assert model.header("risk") == "Rule score"
    assert not any("%" in model.text(row, "risk") for row in model.rows)


def test_no_signal_offers_the_rule_and_prints_no_lists(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, without_signal(demo_results))
    with qtbot.waitSignal(driver.view.rule_requested):
        driver.click(driver.page.rule_button)
    assert "nobody is listed" in driver.view.caveats.text()
    assert driver.open("Print").choices.scope is None
    assert "no better than chance" in driver.page.note.text()


def test_without_a_roster_the_report_still_prints(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, without_roster(demo_results), "Students")
    with qtbot.waitSignal(driver.view.edit_requested):
        driver.click(driver.page.placeholder.action)
    page = driver.open("Print")
    assert page.print_button.isEnabled() and "roster" in page.note.text()


def test_missing_demographics_are_pointed_out(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, without_demographics(demo_results), "Fairness")
    assert "No demographic columns" in driver.words()


def test_fairness_leads_with_sentences_and_keeps_the_tables_behind_a_button(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, demo_results, "Fairness", size=(960, 480))
    page = driver.page
    assert page.headline.lead.text().startswith("Of 10") and page.roster.isVisible()
    assert b"<svg" in page.need.svg and not page.tables.isVisible()
    driver.choose(page.second, "Free meals")
    driver.click(page.full.button)
    driver.choose(page.tables.group, "M / Yes")
    size = demo_results.fairness.set_index(["attribute", "group"])["students"].sort_index()[
        "Sex × Free meals", "M / Yes"
    ]
    assert sum(int(row[1]) for row in page.tables.ventiles.sheet.rows) == size
    assert page.tables.between.sheet.rows[0][0] == "Sex and Free meals"
    assert page.scroller.horizontalScrollBar().maximum() == 0


def test_a_new_capacity_reaches_every_page_and_keeps_the_choices(qtbot, runner, demo_results):
    driver = Driver(qtbot, runner, demo_results, "Fairness")
    attribute = attributes(demo_results)[1]
    driver.choose(driver.page.attribute, attribute)
    driver.type_capacity("30")
    driver.settle()
    results = driver.view.results
    assert results.capacity == engine.Capacity(0.3) and results.forecast is demo_results.forecast
    assert driver.page.tables.past.sheet == tables.fairness_sheet(results, attribute)
    assert driver.open("Ventiles").table.sheet == tables.ventile_sheet(results)
    assert driver.open("Overview").figures[1].number.text() == str(results.roster["listed"].sum())


def test_only_the_last_of_quick_edits_is_applied(qtbot, runner, demo_results, monkeypatch):
    applied, apply = [], Results.with_capacity
    monkeypatch.setattr(Results, "with_capacity", lambda self, new: applied.append(new.amount) or apply(self, new))
    driver = Driver(qtbot, runner, demo_results)
    for text in ("5", "40", "25"):
        driver.type_capacity(text)
    driver.settle()
    assert applied == [0.25]


def test_a_refused_capacity_is_taken_back(qtbot, runner, demo_results, monkeypatch):
    def refuse(self, capacity):
        raise engine.Refusal("capacity-group", by="school")

    monkeypatch.setattr(Results, "with_capacity", refuse)
    driver = Driver(qtbot, runner, demo_results)
    driver.type_capacity("40")
    driver.settle()
    assert driver.view.capacity.capacity() == demo_results.capacity
    assert "school" in driver.view.problem.text()


def test_charts_are_drawn_only_for_the_visible_page(qtbot, runner, demo_results, monkeypatch):
    drawn, draw = [], charts.lift_chart
    monkeypatch.setattr(charts, "lift_chart", lambda results: drawn.append(results.capacity.amount) or draw(results))
    driver = Driver(qtbot, runner, demo_results)
    driver.type_capacity("20")
    driver.settle()
    assert drawn == []
    assert b"<svg" in driver.open("Ventiles").lift.svg
    assert drawn == [0.2]


def test_a_page_that_fails_says_so_without_a_traceback(qtbot, runner, demo_results, monkeypatch):
    monkeypatch.setattr(overview, "_sections", lambda results: 1 / 0)
    driver = Driver(qtbot, runner, demo_results)
    assert "could not be made" in driver.words() and "Traceback" not in driver.words()
    monkeypatch.undo()
    driver.open("Data")
    assert driver.open("Overview").content.isVisible()


def test_the_data_page_has_every_finding_and_opens_and_saves_the_rows_set_aside(
    qtbot, runner, demo_results, tmp_path, monkeypatch
):
    path = tmp_path / "año.csv"
    path.write_text("id;Name, first;=mark\n007;Ana;1\n008;<b>Zé</b>;2\n009;=Rui;3\n", "utf-8")
    ledger = (Account(path.name, 3, {"superseded": np.array([3, 4])}, path),)
    driver = Driver(qtbot, runner, changed(demo_results, ledger=ledger), "Data")
    assert all(str(finding) in driver.words() for finding in demo_results.findings)
    part, why = driver.page.set_aside, SET_ASIDE["superseded"]
    driver.click(part.open_button)
    assert part.table.sheet.rows == [("3", why, "008", "<b>Zé</b>", "2"), ("4", why, "009", "=Rui", "3")]
    monkeypatch.setattr(output, "ask_path", lambda dialog: tmp_path / "aside.csv")
    driver.click(part.export_button)
    rows = list(csv.reader((tmp_path / "aside.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0], rows[2]) == (["line", "reason", "id", "Name, first", "'=mark"], ["4", why, "009", "'=Rui", "3"])
    path.unlink()
    driver.click(part.open_button)
    assert "año.csv" in part.note.text()
