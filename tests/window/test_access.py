import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QLineEdit, QPushButton, QWidget

import engine
from edufair_desktop import preferences
from edufair_desktop.ui import theme
from edufair_desktop.ui.help import glossary
from edufair_desktop.ui.help.bar import Settings
from edufair_desktop.ui.help.terms import Terms
from edufair_desktop.ui.help.topics import TOPICS
from edufair_desktop.ui.results.chart import Chart
from edufair_desktop.ui.widgets.basics import button, label, row, scrolling
from edufair_desktop.ui.widgets.inputs import Number
from edufair_desktop.ui.widgets.keyboard import Screen
from edufair_desktop.ui.window import Window
from edufair_desktop.ui.wizard.wizard import Wizard
from engine.core import language
from engine.reports import drawing
from tests.fairness.uneven_school import uneven_plan, uneven_school
from tests.language.conftest import pseudo  # noqa: F401
from tests.window import inspection
from tests.window.results_driver import Driver
from tests.window.tour import settle, tour
from tests.window.wizard_driver import User, write_year

Key = Qt.Key
# A 1366x768 screen, less its task bar and the title bar.
SCREEN = (1366, 700)


@pytest.fixture(autouse=True)
def own_preferences(qapp, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    yield
    language.use(language.ENGLISH)
    theme.apply(qapp, preferences.LIGHT)


@pytest.fixture(scope="module")
def small_school(tmp_path_factory):
    return engine.write_demo(tmp_path_factory.mktemp("small"), students=300)


def shown(qtbot, widget, size=None):
    qtbot.addWidget(widget)
    widget.resize(*size or widget.sizeHint().toTuple())
    widget.show()
    widget.activateWindow()
    qtbot.waitUntil(widget.isActiveWindow)
    return widget


def press(user, key):
    user.qtbot.keyClick(QApplication.focusWidget() or user.window, key)
    settle(user)


def tab_to(user, widget):
    for _ in range(80):
        if widget.hasFocus():
            return
        user.qtbot.keyClick(QApplication.focusWidget() or user.window, Key.Key_Tab)
    pytest.fail(f"Tab never reaches {widget}. {user.wizard.hint.text()}")


def use(user, widget, key=Key.Key_Return):
    tab_to(user, widget)
    press(user, key)


@pytest.mark.usefixtures("pseudo")
def test_every_screen_is_translated_whole_named_and_within_reach_of_the_keys(qtbot, qapp, small_school):
    files = " ".join(f"{path} {path.read_text('latin-1')}" for path in small_school.parent.glob("*.csv"))
    theirs = " ".join({*re.findall("[A-Za-z]+", files), "EduFair"})
    theme.apply(qapp)
    user, faults, visited = User(qtbot, shown(qtbot, Window(), SCREEN)), [], set()
    for name, window in tour(user, small_school):
        checks = (inspection.cut_off, inspection.unnamed, inspection.unreachable)
        found = inspection.in_english(window, theirs) + [fault for check in checks for fault in check(window)]
        found += ["too large"] * (window.width() > SCREEN[0] or window.height() > SCREEN[1])
        faults += [f"{name}: {fault}" for fault in found]
        visited.add(name)
    assert faults == []
    assert visited >= TOPICS.keys() - {"outcome", "keys", "glossary"}


def test_the_inspection_finds_what_it_looks_for(qtbot):
    window, narrow, mouse_only = QWidget(), button("Far too long"), button("…")
    narrow.setFixedWidth(30)
    mouse_only.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    window.setLayout(row(narrow, mouse_only, QLineEdit()))
    shown(qtbot, window)
    found = [check(window) for check in (inspection.cut_off, inspection.unnamed, inspection.unreachable)]
    assert list(map(len, [*found, inspection.in_english(window, "")])) == [1, 1, 1, 1]


def test_the_wizard_can_be_finished_by_keyboard_alone(qtbot, tmp_path, monkeypatch):
    odd = {"Result": ["Failed", "Passed", "Passed", "Passed", "Zq"], "Xq": ["a", "b", "c"]}
    files = [write_year(tmp_path, 2025, **odd), write_year(tmp_path, 2026, Result=None, Xq=odd["Xq"])]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(file) for file in files], ""))
    user = User(qtbot, shown(qtbot, Window(), SCREEN))
    use(user, user.window.start.new)
    wizard = user.wizard
    use(user, wizard.files.choose_files)
    use(user, wizard.next)

    tab_to(user, wizard.outcome.values.rows["Zq"].choices["failed"])
    press(user, Key.Key_Right)
    press(user, Key.Key_Space)
    use(user, wizard.next)
    assert "Zq" in user.plan.outcome.passed

    role = wizard.columns.editor.role
    use(user, role, Key.Key_Down)
    for key in (Key.Key_End, *[Key.Key_Up] * (role.count() - 1 - role.findData("ignore")), Key.Key_Return):
        qtbot.keyClick(role.view(), key)
    user.window.activateWindow()
    settle(user)
    use(user, wizard.next)
    assert user.plan.columns["Xq"] == "ignore"

    tab_to(user, wizard.capacity.editor.amount)
    qtbot.keyClicks(QApplication.focusWidget(), "20")
    use(user, wizard.next)
    assert user.window.results.isVisible()
    assert user.window.results.results.roster["listed"].sum() == 12


def test_tab_follows_the_layout_and_not_the_order_of_making(qtbot):
    screen, buttons = Screen(), [button(name) for name in "abc"]
    screen.setLayout(line := row(buttons[0], buttons[2]))
    line.insertWidget(1, buttons[1])
    shown(qtbot, screen)
    buttons[0].setFocus()
    qtbot.keyClick(buttons[0], Key.Key_Tab)
    assert buttons[1].hasFocus()


def test_a_page_with_no_controls_scrolls_by_keyboard(qtbot):
    screen, area, first = Screen(), scrolling(label("line\n" * 100)), button("a")
    screen.setLayout(row(first, area))
    shown(qtbot, screen, (300, 200))
    first.setFocus()
    for key in (Key.Key_Tab, Key.Key_PageDown):
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert area.verticalScrollBar().value() > 0


def test_f1_opens_the_help_of_the_screen_in_use(qtbot, small_school):
    user = User(qtbot, shown(qtbot, Window(), SCREEN))

    def topic():
        user.window.activateWindow()
        settle(user)
        press(user, Key.Key_F1)
        dialog = QApplication.activeModalWidget()
        title = dialog.topics.currentItem().text()
        qtbot.keyClick(dialog, Key.Key_Escape)
        return title

    assert topic() == "Get started"
    user.open_plan(small_school)
    user.next(2)
    assert topic() == "Columns"
    user.next(2)
    assert topic() == "Overview"


def test_a_term_is_explained_in_place_by_keyboard(qtbot):
    terms = shown(qtbot, Terms("ventiles"))
    terms.links.setFocus()
    for key in (Key.Key_Tab, Key.Key_Return):
        qtbot.keyClick(terms.links, key)
    assert terms.meaning.text() in map(glossary.entry, TOPICS["ventiles"].terms)
    assert glossary.explained("Cumulative lift") == glossary.entry("lift")
    assert glossary.explained("Uplift") == ""
    assert {term for name, topic in TOPICS.items() if name != "glossary" for term in topic.terms} == {*glossary.TERMS}


def test_a_choice_of_language_and_theme_is_saved_and_reaches_qts_own_words(qtbot):
    settings = shown(qtbot, Settings())
    for name in ("dark", "es"):
        with qtbot.waitSignal(settings.changed):
            next(action for action in settings.menu.actions() if action.data() == name).trigger()
    assert (preferences.language(), preferences.theme()) == ("es", "dark")
    assert (language.current(), theme.is_dark()) == ("es", True)
    box = shown(qtbot, QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel))
    assert box.findChild(QPushButton).text() == "Cancelar"


def test_another_wizard_takes_over_the_files_the_choices_and_the_step(user, small_school):
    user.open_plan(small_school)
    user.next(2)
    user.click_column("Art mark")
    user.choose(user.wizard.columns.editor.role, "ignore")
    new = shown(user.qtbot, Wizard(user.window.runner))
    new.take_over(user.wizard)
    assert new.page is new.columns
    assert new.draft.plan().columns["Art mark"] == "ignore"
    assert len(new.files.boxes["history"].files) == 3


@pytest.mark.parametrize("name", ["en", "pt", "es"])
@pytest.mark.parametrize("typed", ["9.5", "9,5"])
def test_a_pass_mark_may_be_typed_with_either_decimal_mark(qtbot, qapp, name, typed):
    language.use(name)
    theme.apply(qapp)
    box = shown(qtbot, Number("Mark", -1e6, 1e6, 3))
    box.selectAll()
    qtbot.keyClicks(box, typed)
    box.interpretText()
    assert (box.value(), box.text()) == (9.5, language.number(9.5))


def contrast(*colours):
    """As WCAG 2 defines it."""

    def light(colour):
        parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3])
        return 0.05 + sum(part * weight for part, weight in zip(parts, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(light, colours))
    return lighter / darker


@pytest.mark.parametrize("dark", [False, True])
def test_text_stands_out_from_every_background(dark):
    colour = {name: both[dark] for name, both in theme.COLOURS.items()} | {"white": "white"}
    grounds = ["CANVAS", "SURFACE", "STRIPE", "HOVER", "SELECTED", *(name for name in colour if name.endswith("TINT"))]
    pairs = [(ink, ground) for ink in ("INK", "MUTED", "BRAND", "GOOD", "CAUTION") for ground in grounds]
    pairs += [("white", "FILL"), ("white", "FILL_PRESSED"), ("FAINT", "SURFACE"), ("BAD", "BAD_TINT")]
    assert [pair for pair in pairs if contrast(*map(colour.get, pair)) < 4.5] == []


def test_charts_and_icons_change_colour_with_the_theme(qtbot, qapp):
    theme.apply(qapp, preferences.DARK)
    chart = shown(qtbot, Chart("Chart"), (50, 50))
    square = f'<rect width="50" height="50" style="fill: {drawing.INK.lower()}"/>'
    chart.show_svg(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 50">{square}</svg>'.encode())
    assert chart.grab().toImage().pixelColor(25, 25) == QColor(theme.INK)
    assert theme.picture("lock", 72).toImage().pixelColor(36, 48) == QColor(theme.BRAND)


def test_a_gap_leads_to_the_remedies_for_its_column(qtbot, runner, tmp_path):
    driver = Driver(qtbot, runner, engine.run(uneven_plan(tmp_path, uneven_school(900, hint=2.5))), "Fairness")
    driver.click(driver.page.remedies)
    study = driver.view.analysis.view
    assert study.isVisible()
    assert (study.kind.name, study.form.settings()["attribute"]) == ("remedies", "meals")


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[1]", b'{"language": [], "theme": 3, "recent": [4, null]}'])
def test_damaged_preferences_are_as_none(content):
    preferences.file().parent.mkdir(parents=True)
    preferences.file().write_bytes(content)
    assert (preferences.language(), preferences.theme(), preferences.recent()) == (None, "system", [])
    preferences.set_language("pt")
    assert preferences.language() == "pt"


def test_recent_projects_are_few_and_the_latest_first(tmp_path):
    paths = [tmp_path / f"João {number}.edufair" for number in range(10)]
    for path in (*paths, paths[5]):
        preferences.remember(path)
    preferences.forget(paths[8])
    assert preferences.recent() == [paths[number] for number in (5, 9, 7, 6, 4, 3, 2)]


def test_nowhere_to_save_preferences_stops_nothing(qtbot, tmp_path):
    (tmp_path / "settings").touch()
    settings = shown(qtbot, Settings())
    settings.choose_theme("dark")
    settings.choose_language("pt")
    assert (language.current(), theme.is_dark()) == ("pt", True)
