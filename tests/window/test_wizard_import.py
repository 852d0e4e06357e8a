import csv
import shutil
import zipfile
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtWidgets import QFileDialog
from xlsxwriter import Workbook

from engine import load_plan, suggest_plan
from engine.plan.model import for_column
from tests.advice import samples
from tests.advice.test_presets import SYSTEMS
from tests.window.wizard_driver import write_year


def as_folder(files, folder):
    for path in files:
        shutil.copy(path, folder)
    return folder


def as_zip(files, folder):
    with zipfile.ZipFile(folder / "exports.zip", "w") as archive:
        for path in files:
            archive.write(path, f"exports/{path.name}")
    return folder / "exports.zip"


def as_workbook(files, folder):
    with Workbook(folder / "exports.xlsx") as book:
        for path in files:
            sheet, lines = book.add_worksheet(path.stem), path.read_text("utf-8-sig").splitlines()
            for number, cells in enumerate(csv.reader(lines, delimiter=";" if ";" in lines[0] else ",")):
                sheet.write_row(number, 0, cells)
    return folder / "exports.xlsx"


def first_row(user):
    model = user.wizard.files.preview.view.model()
    return [model.index(0, column).data() for column in range(model.columnCount())]


@pytest.mark.parametrize("packed", [as_folder, as_zip, as_workbook])
def test_the_demo_sorts_itself_and_gives_its_own_plans_list(user, demo_plan, demo_results, tmp_path, packed):
    user.start_with(packed([demo_plan.extra[0].file, demo_plan.roster, *demo_plan.history[::-1]], tmp_path))
    assert [len(user.files(use)) for use in ("history", "roster", "extra", "left-out")] == [3, 1, 1, 0]
    user.next(3)
    page, forecast = user.wizard.capacity, demo_results.forecast
    assert [line[2].split()[0] for line in page.links.lines[1:]] == [f"{year.linked:,}" for year in forecast.years[1:]]
    assert [line[1:3] for line in page.ledger.lines if line[1:]] == [
        (f"{account.read:,}", f"{account.used:,}") for account in forecast.ledger
    ]
    user.next()
    columns = ["id", "risk", "listed"]
    assert user.window.results.results.roster[columns].equals(demo_results.roster[columns])


def test_sheets_are_moved_and_removed_one_by_one(user, tmp_path):
    user.start_with(as_workbook([write_year(tmp_path, year) for year in (2022, 2023, 2024, 2025)], tmp_path))
    user.file_action("history", 0, "Remove")
    user.move("history", 0, "left-out")
    user.move("history", 1, "roster")
    assert (user.files(), user.files("roster"), user.files("left-out")) == (["2024"], ["2025"], ["2023"])
    user.next()
    assert user.plan.history == (tmp_path / "exports.xlsx" / "2024",)


def test_a_table_without_students_is_left_out_with_the_reason(user, tmp_path):
    write_year(tmp_path, 2024)
    (tmp_path / "rooms.csv").write_text("Room,Seats\nLibrary,40\nHall,200\n")
    user.start_with(tmp_path)
    (row,) = user.wizard.files.boxes["left-out"].files
    assert row.file.name == "rooms.csv"
    assert "student" in row.file.summary


def test_a_damaged_workbook_and_a_pdf_are_named_and_do_not_hold_up_their_folder(user, tmp_path):
    write_year(tmp_path, 2024)
    (tmp_path / "marks.xlsx").write_bytes(b"PK\x03\x04")
    (tmp_path / "report.pdf").write_bytes(b"%PDF-1.4")
    user.start_with(tmp_path)
    assert (user.files(), user.files("left-out")) == (["2024.csv"], ["marks.xlsx"])
    assert "report.pdf" in user.wizard.files.boxes["left-out"].note.text()
    assert "1 file could not be read" in user.wizard.hint.text()


def test_a_later_drop_is_sorted_beside_the_earlier_ones(user, tmp_path):
    user.start_with(write_year(tmp_path, 2025, Result=None, **{"Maths mark": None}))
    user.drop([write_year(tmp_path, year) for year in (2023, 2024)])
    assert (user.files(), user.files("roster")) == (["2023.csv", "2024.csv"], ["2025.csv"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_preset_is_named_and_no_step_asks_anything(user, tmp_path, system):
    write, name, *_ = SYSTEMS[system]
    write(tmp_path, samples.students())
    user.start_with(tmp_path)
    assert name in user.wizard.files.preset.text()
    user.next(3)
    assert (user.wizard.next.text(), user.wizard.banner.text()) == ("Make the lists", "")
    assert_as_suggested(user, tmp_path)


def test_a_presets_row_filter_stays_undone(user, tmp_path):
    samples.schild(tmp_path, samples.students())
    user.start_with(tmp_path)
    user.next()
    (past,) = user.plan.history
    assert user.plan.corrections(past).only
    user.click(user.wizard.back)
    user.click(user.wizard.files.preview.undo)
    user.next()
    assert not user.plan.corrections(past).only


def test_files_that_only_their_names_put_in_years_are_joined_into_those_years(user, tmp_path):
    for year, school in product((2024, 2025), "AB"):
        ids = [f"{school}{number:03}" for number in range(60)]
        write_year(tmp_path, year, **{"School year": None, "Student ID": ids}).rename(tmp_path / f"{school} {year}.csv")
    user.start_with(tmp_path)
    user.next(3)
    assert [line[:3] for line in user.wizard.capacity.links.lines] == [
        ("2024", "120", "–"),
        ("2025", "120", "120 (100%)"),
    ]
    assert_as_suggested(user, tmp_path)


def assert_as_suggested(user, folder):
    """The window and `edufair plan` agree."""
    plan, other = user.plan, suggest_plan([folder])
    for part in ("history", "roster", "extra", "columns", "values", "outcome"):
        assert getattr(plan, part) == getattr(other, part)
    for name in plan.columns:
        assert (plan.label(name), for_column(plan.types, name)) == (other.label(name), for_column(other.types, name))
    assert all(plan.corrections(path) == other.corrections(path) for path in (*plan.files, *other.files))


def test_the_blank_template_is_saved(user, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "blank"), ""))
    user.click(user.window.start.new)
    user.click(user.wizard.files.template)
    assert zipfile.is_zipfile(tmp_path / "blank.xlsx")
    assert "blank.xlsx" in user.wizard.banner.text()


def test_a_filled_in_template_is_not_replaced_unasked(user, tmp_path, monkeypatch):
    (tmp_path / "students.xlsx").write_bytes(b"a year of typing")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "students"), ""))
    user.click(user.window.start.new)
    user.click(user.wizard.files.template)
    assert (tmp_path / "students.xlsx").read_bytes() == b"a year of typing"
    assert "students.xlsx" in user.wizard.banner.text()


def test_guesses_are_corrected_and_a_wrong_correction_can_be_undone(user, tmp_path):
    path = write_year(tmp_path, 2024, Name=["Łucja Żak"], **{"School year": None})
    path.write_bytes(path.read_text("utf-8").encode("cp1250"))
    user.start_with(path)
    preview = user.wizard.files.preview
    user.click(preview.correct)
    controls = preview.guesses.controls
    assert first_row(user)[-1] != "Łucja Żak"
    user.choose(controls["encoding"], "cp1250")
    assert first_row(user)[-1] == "Łucja Żak"
    user.type(controls["header_row"], "900")
    assert preview.trouble.isVisible()
    assert not user.wizard.next.isEnabled()
    user.type(controls["header_row"], "1")
    for setting, value in {"separator": ";", "decimal": ",", "dates": "month-first"}.items():
        user.choose(controls[setting], value)
    user.type(controls["year"], "2021")
    user.next()
    given = {setting: value for setting, value in vars(user.plan.corrections(path)).items() if value}
    assert given == {
        "separator": ";",
        "encoding": "cp1250",
        "header_row": 1,
        "decimal": ",",
        "dates": "month-first",
        "year": "2021",
    }
    assert [tally.year for tally in user.wizard.outcome.years.tallies] == ["2021"]


def test_a_file_that_could_not_be_read_is_sorted_once_it_is_corrected(user, tmp_path):
    path = write_year(tmp_path, 2024, **{"Name, first": ["Silva, Ana"] * 9 + ["Day, Jr, Tom"]})
    path.write_text(path.read_text().replace(";", ":"))
    user.start_with(path)
    assert user.files("left-out") == ["2024.csv"]
    user.choose(user.wizard.files.preview.guesses.controls["separator"], ":")
    assert (user.files(), first_row(user)[:2]) == (["2024.csv"], ["S000", "2024"])


def write_tests(folder):
    marks = (f"T{test};S{n:03};{day};{n + 20}" for test, day in enumerate((20, 200)) for n in range(60))
    (folder / "marks.csv").write_text("\n".join(["Zt;Student ID;Zd;Test score", *marks]))
    (folder / "tests.csv").write_text("Zt;School year\nT0;2024\nT1;2024\n")
    return folder / "marks.csv", folder / "tests.csv"


def test_a_side_table_gets_a_look_up_a_date_and_a_pass_mark_and_loses_a_removed_look_up(user, tmp_path):
    marks, tests = write_tests(tmp_path)
    user.start_with(write_year(tmp_path, 2024))
    user.drop([tests], "left-out")
    user.drop([marks], "extra")
    controls = user.wizard.files.preview.joining.controls
    user.choose(controls["lookup"], str(tests))
    user.choose(controls["date"], "Zd")
    user.type(controls["below"], "49,5")
    (entry,) = user.wizard.files.shelf.plan.extra
    assert (entry.lookup, entry.date, entry.below) == (tests, "Zd", 49.5)
    assert user.files("extra") == ["marks.csv", "tests.csv"]
    user.file_action("extra", 1, "Remove")
    assert user.wizard.files.shelf.plan.extra == (replace(entry, lookup=None),)


_PLAN = """
history = ["2024.csv"]
extra = [{ file = "marks.csv", lookup = "tests.csv", date = "Zd", below = 50 }]
model = "rule"
paper = "letter"
decimal = "."
as_of = "checkpoint-1"
capacity = 12
checkpoints = { checkpoint-1 = 60, checkpoint-2 = 2025-02-01 }
outcome = { column = "Result", failed = ["Failed", "Expelled"], passed = ["Passed"] }
headings = { Zq = "Maths mark", Elsewhere = "Result" }
values = { "Maths mark" = { 31 = "", A = "90" } }
types = { "Grade level" = "category" }
labels = { "Maths mark" = "Maths" }
files."2024.csv" = { separator = ";", only = { Sex = ["F", "M"] }, scales = { "Maths mark" = 0.2 } }
files."marks.csv" = { matches = { X1 = "S001" } }

[columns]
"Student ID" = "id"
"School year" = "year"
"Grade level" = "grade"
Sex = "demographic"
"Maths mark" = "year-end"
Result = "year-end"
Zt = "ignore"
Zd = "ignore"
"Test score" = "checkpoint-1"
"""


def test_an_opened_plan_is_saved_again_whole(user, tmp_path):
    write_year(tmp_path, 2024, Zq=[31, 55, 62], **{"Maths mark": None})
    write_tests(tmp_path)
    (tmp_path / "plan.toml").write_text(_PLAN)
    user.open_plan(tmp_path / "plan.toml")
    user.next(3)
    user.wizard.save_plan(tmp_path / "again.toml")
    user.wait()
    assert load_plan(tmp_path / "again.toml") == load_plan(tmp_path / "plan.toml")
    assert "ids of the students" in user.wizard.banner.text()


def test_an_opened_plan_says_where_it_cannot_be_followed(user, tmp_path):
    write_year(tmp_path, 2024)
    (tmp_path / "plan.toml").write_text(
        'history = ["2024.csv"]\n[columns]\n"Latin mark" = "year-end"\nSex = "year-end"'
    )
    user.open_plan(tmp_path / "plan.toml")
    user.next()
    assert all(name in user.wizard.banner.text() for name in ("Latin mark", "Sex"))


def test_a_year_added_to_an_opened_plan_has_its_new_values_asked_about(user, tmp_path):
    write_year(tmp_path, 2024, Result=["Passed", "Failed", "Dropped out", "Zq"])
    outcome = '{ column = "Result", failed = "Failed", passed = "Passed" }'
    (tmp_path / "plan.toml").write_text(f'history = ["2024.csv"]\noutcome = {outcome}')
    user.open_plan(tmp_path / "plan.toml")
    user.drop([write_year(tmp_path, 2025, Result=["Passed", "Failed", "Zx"])])
    user.next()
    assert (user.wizard.hint.text(), user.plan.outcome.failed) == ("Sort 1 more value.", ("Failed",))


def test_the_outcome_can_be_marks_in_a_long_side_table(user, tmp_path):
    marks = (f"S{n:03};2024;{subject};{n + more}" for subject, more in (("Art", 30), ("Maths", 40)) for n in range(60))
    (tmp_path / "marks.csv").write_text("\n".join(["Student ID;School year;Subject;Final mark", *marks]))
    user.start_with(write_year(tmp_path, 2024, Result=None))
    user.drop([tmp_path / "marks.csv"], "extra")
    user.next()
    page = user.wizard.outcome
    user.click(page.ways.button(1))
    user.click_item(page.marks.columns, page.marks.columns.count() - 1)
    page.marks.limit.setValue(50)
    page.marks.subjects.setValue(2)
    user.wait()
    user.next(2)
    assert user.wizard.capacity.links.lines == [("2024", "60", "–", "10")]
