import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine import Capacity
from engine.plan import roles
from tests.window.wizard_driver import PLAIN, offered, write_year

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def columns_page(user, tmp_path):
    def reach(**changes):
        user.start_with(write_year(tmp_path, 2024, **changes))
        user.next(2)
        return user.wizard.columns

    return reach


def test_a_demographic_is_locked_alone_or_among_others(user, columns_page):
    editor = columns_page().editor
    assert user.click_column("Sex") == "audit"
    assert offered(editor.role) == ["demographic", "ignore"]
    assert not editor.reason.isVisible()
    user.choose(editor.role, "ignore")
    assert user.click_column("Student ID", CONTROL) == "unused"
    assert len(editor.columns) == 2
    assert offered(editor.role) == ["demographic", "ignore"]


def test_a_saved_plan_cannot_get_round_the_lock(user, tmp_path):
    write_year(tmp_path, 2024)
    plan = 'history = ["2024.csv"]\n[columns]\nSex = "year-start"\n[released]\nSex = "Wanted"'
    (tmp_path / "plan.toml").write_text(plan)
    user.window.open_plan(tmp_path / "plan.toml")
    user.wait()
    user.next(2)
    assert (user.plan.columns["Sex"], user.plan.released) == ("demographic", {})


def test_a_doubtful_column_is_an_input_only_while_it_has_a_reason(user, columns_page):
    editor = columns_page(**{"Reading age": [8, 9, 11, 12]}).editor
    assert user.click_column("Reading age") == "audit"
    user.qtbot.keyClicks(editor.reason, " ")
    assert not any(map(roles.reaches_model, offered(editor.role)))
    user.qtbot.keyClicks(editor.reason, "A test result")
    user.choose(editor.role, "year-end")
    assert (user.plan.columns["Reading age"], user.plan.released) == ("year-end", {"Reading age": "A test result"})
    editor.reason.selectAll()
    user.qtbot.keyClick(editor.reason, Qt.Key.Key_Delete)
    assert (user.plan.columns["Reading age"], user.plan.released) == ("demographic", {})


def test_unsure_columns_are_settled_singly_or_together_before_going_on(user, columns_page):
    page = columns_page(Za=[1, 2, 3], Zb=[4, 5, 6], Zc=[7, 8, 9], Zd=[1, 5, 9])
    user.choose(page.editor.role, "year-start")
    user.click_column("Zc", CONTROL)
    user.choose(page.editor.role, "year-end")
    assert (user.wizard.next.isEnabled(), user.wizard.hint.text()) == (False, "Say how to use 1 more column.")
    user.click(page.ignore_unsure)
    assert user.wizard.next.isEnabled()
    settled = [user.plan.columns[name] for name in ("Za", "Zb", "Zc", "Zd")]
    assert settled == ["year-start", "year-end", "year-end", "ignore"]


def test_many_columns_need_no_more_widgets_and_can_be_searched(user, columns_page):
    page = columns_page(**{f"Zq {number}": [1, 2, 3] for number in range(150)})
    assert len(page.findChildren(QWidget)) < 150
    user.qtbot.keyClicks(page.search, "zq 14")
    user.click(page.select_unsure)
    user.choose(page.editor.role, "year-end")
    assert user.wizard.hint.text() == "Say how to use 139 more columns."


def test_only_one_column_is_the_school_year(user, columns_page):
    user.choose(columns_page(Zq=["a", "b"]).editor.role, "year")
    assert user.plan.having("year") == ["Zq"]


def test_the_wheel_changes_nothing_even_with_the_focus(user, columns_page):
    editor = columns_page().editor
    user.click_column("Maths mark")
    before, place = user.plan, QPointF(5, 5)
    for choice in (editor.role, editor.kind):
        choice.setFocus()
        turn = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(choice, QWheelEvent(place, place, *turn))
    assert user.plan == before


def test_capacity_is_counted_in_students_and_forgets_a_group_that_is_gone(user, columns_page):
    columns_page()
    user.next()
    page = user.wizard.capacity
    assert page.count.text() == "About 9 students"
    user.choose(page.editor.unit, "number")
    user.choose(page.editor.by, "grade")
    assert (page.count.text(), user.plan.capacity) == ("About 45 students", Capacity(15, "grade"))
    user.click(user.wizard.back)
    user.click_column("Grade level")
    user.choose(user.wizard.columns.editor.role, "ignore")
    user.next()
    assert (page.count.text(), user.plan.capacity) == ("About 15 students", Capacity(15, "all"))


def test_a_birth_date_can_be_part_of_the_id_but_never_an_input(user, columns_page):
    editor = columns_page(**{"Date of birth": ["2011-03-17", "2012-11-25", "2011-08-30"]}).editor
    user.click_column("Date of birth")
    assert offered(editor.role) == ["demographic", "ignore", "id"]


def test_year_end_columns_with_no_id_are_pointed_out_before_the_run(user, columns_page):
    columns_page(**{"Student ID": None, "Grade level": None})
    assert user.wizard.hint.text().startswith("Year-end columns need a Student ID")
