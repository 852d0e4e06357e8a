import io
from dataclasses import replace

import openpyxl
import pytest

from engine.core.text import natural
from engine.plan.model import Capacity
from engine.reports.documents import ADDED, NO_RECORD, batches, lists_pdf
from engine.reports.exports import scores_table
from engine.reports.narrative import list_summary, track_record_line
from engine.reports.phrases import BY_RULE
from engine.reports.sheets import EVERYONE, scopes, teacher_sheets
from engine.reports.workbook import lists_xlsx
from engine.results.decisions import Decision, decided
from tests.reports.school import HOSTILE, open_pdf, pages, text


def listed_ids(results):
    return set(results.roster["id"][results.roster["listed"]])


def all_lists(results, paper="a4"):
    return lists_pdf(results, teacher_sheets(results, EVERYONE), paper)


@pytest.mark.parametrize("name", ["forecast", "taught", "bare", "courses"])
def test_the_scopes_of_each_level_share_out_the_listed_students(state, name):
    results = state(name)
    for level, found in scopes(results).items():
        entries = [entry for scope in found for sheet in teacher_sheets(results, scope) for entry in sheet.listed]
        assert {entry.id for entry in entries} == listed_ids(results), level
        assert len(entries) == results.roster["listed"].sum()
        assert len({scope.label for scope in found}) == len(found)


def test_a_class_is_distinct_within_its_school_and_grade(state):
    assert len(teacher_sheets(state("forecast"), EVERYONE)) == 2 * 2 * 3
    assert list(scopes(state("bare"))) == ["all"]


def test_a_teacher_has_a_sheet_in_each_school_and_the_untaught_go_by_class(state):
    sheets = teacher_sheets(state("taught"), EVERYONE)
    assert [sheet.school_key for sheet in sheets if sheet.title == "Ms Reis"] == ["CON", "Hill School"]
    assert all(entry.school == sheet.school_key for sheet in sheets for entry in sheet.listed)
    assert sum(sheet.students for sheet in sheets if "no teacher recorded" in sheet.title) == 360 / 5


def test_students_go_by_ventile_and_then_alphabetically(state):
    for sheet in teacher_sheets(state("taught"), EVERYONE):
        order = [(entry.ventile, natural(entry.name)) for entry in sheet.listed]
        assert order == sorted(order)


def test_every_listed_student_is_printed_and_every_page_explains_itself(state):
    results = state("taught").with_capacity(Capacity(1.0))
    sheets = teacher_sheets(results, EVERYONE)
    printed = pages(lists_pdf(results, sheets, "a4"))
    assert len(printed) > len(sheets)
    assert listed_ids(results) <= set(" ".join(printed).split())
    for page in printed:
        for words in ("“Failed” means", "Retained", track_record_line(results), "Confidential", "Synthetic data"):
            assert words in page


def test_batches_keep_every_sheet_in_order(state):
    sheets = teacher_sheets(state("forecast"), EVERYONE) * 70
    portions = list(batches(sheets))
    assert len(portions) > 1
    assert [sheet for portion in portions for sheet in portion] == sheets


def test_awkward_names_stay_text_and_unlisted_students_stay_out(state):
    results = state("forecast")
    printed = text(all_lists(results))
    # The last name needs a system font, which a machine may lack.
    assert all(name in printed for name in (*HOSTILE[:-1], "../10/A"))
    assert set(printed.split()) & set(results.roster["id"]) == listed_ids(results)
    assert "$f$" not in printed


def test_a_class_with_nobody_listed_gets_a_page(state):
    printed = pages(all_lists(state("forecast").with_capacity(Capacity(1))))
    assert len(printed) == 12
    assert sum("Nobody is listed here" in page for page in printed) == 11


def test_pages_say_why_a_forecast_without_signal_lists_nobody(state):
    assert all("no better than chance" in page for page in pages(all_lists(state("no_signal"))))


def test_a_list_by_rule_says_so_on_every_page(state):
    assert all(BY_RULE in page and "not been checked" in page for page in pages(all_lists(state("unchecked_rule"))))


def test_students_without_a_record_are_printed_for_checking(state):
    results = state("forecast")
    unknown = results.roster["id"][~results.roster["listed"]].iloc[0]
    results = replace(results, roster=results.roster.assign(no_record=results.roster["id"] == unknown))
    [page] = [page for page in pages(all_lists(results)) if NO_RECORD in page]
    assert unknown in page.split(NO_RECORD)[1]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_size(state, paper, size):
    document = open_pdf(all_lists(state("bare"), paper))
    assert document.pagePointSize(0).toSize().toTuple() == size


def test_the_spreadsheet_holds_names_and_ids_as_text(state):
    results = state("taught")
    tab = openpyxl.load_workbook(io.BytesIO(lists_xlsx(results, EVERYONE)))["Listed"]
    rows = list(tab.iter_rows(min_row=5))
    assert {row[2].value for row in rows} == listed_ids(results)
    assert set(HOSTILE) <= {row[1].value for row in rows}
    assert all(cell.data_type != "f" for row in rows for cell in row)


def test_a_very_long_sheet_is_split_without_losing_anyone(state, monkeypatch):
    results = state("bare")
    results = replace(results, roster=results.roster.assign(no_record=results.roster["ventile"] == 20))
    [whole] = teacher_sheets(results, EVERYONE)
    monkeypatch.setattr("engine.reports.sheets.MOST_ENTRIES", 20)
    parts = teacher_sheets(results, EVERYONE)
    assert parts[-1].title == "All students (part 4 of 4)"
    assert sum((part.listed for part in parts), ()) == whole.listed
    assert sum((part.no_record for part in parts), ()) == whole.no_record
    assert "Nobody is listed" not in text(lists_pdf(results, parts, "a4"))


@pytest.mark.parametrize("name", ["forecast", "no_signal"])
def test_a_student_added_by_staff_is_never_shown_as_the_rankings_choice(state, name):
    ranked = state(name)
    student = ranked.roster[~ranked.roster["listed"]].iloc[-1]
    results = decided(ranked, [Decision("2023", student["id"], True, "A private reason")])
    [sheet] = [own for own in teacher_sheets(results, EVERYONE) if student["id"] in [entry.id for entry in own.listed]]
    assert (sheet.listed[-1].id, sheet.listed[-1].ventile, sheet.listed[-1].reasons) == (student["id"], None, ())
    printed = text(lists_pdf(results, [sheet], "a4"))
    assert student["name"] in printed.split(ADDED)[1] and "private" not in printed
    assert ("records suggest" in printed) == (len(sheet.listed) > 1)
    assert "Nobody is listed" not in list_summary(results).lead
    scores = scores_table(results, results.roster)
    assert scores["id"][scores["listed"] > scores["listed_as_ranked"]].tolist() == [student["id"]]
