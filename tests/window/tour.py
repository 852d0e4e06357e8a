"""Visits every screen of the window. Each stop gives a name, and the window or dialog that is on show."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from edufair_desktop.ui.help.dialog import show_help
from edufair_desktop.ui.help.topics import TOPICS


def tour(user, plan_file):
    for name, window in (stop for part in (_wizard, _results, _help) for stop in part(user, plan_file)):
        window.activateWindow()
        settle(user)
        yield name, window


def settle(user):
    """A job may start another, and a nested layout takes a round of events for each level."""
    for _ in range(6):
        user.wait()


def _dialog(user, name, opener):
    user.click(opener)
    dialog = QApplication.activeModalWidget()
    yield name, dialog
    dialog.reject()


def _wizard(user, plan_file):
    window = user.window
    yield "start", window
    user.click(window.start.new)
    yield "no files", window
    wizard = user.wizard
    user.open_plan(plan_file)
    user.click(wizard.files.preview.correct)
    yield "files", window
    user.click(wizard.files.boxes["extra"].files[0])
    yield "side file", window
    user.next()
    for way in (1, 2, 0):
        user.click(wizard.outcome.ways.button(way))
        yield f"outcome {way}", window
    user.next()
    yield "columns", window
    yield from _dialog(user, "codes", wizard.columns.editor.codes)
    user.next()
    yield "capacity", window
    user.next()


def _results(user, _):
    view = user.window.results
    for item in map(view.navigation.item, range(view.navigation.count())):
        if item.flags() & Qt.ItemFlag.ItemIsEnabled:
            view.navigation.setCurrentItem(item)
            settle(user)
            if (page := view.stack.currentWidget()) is view.fairness:
                user.click(page.full.button)
            yield page.topic or type(page).__name__, user.window
    for name in view.analysis.menu.cards:
        view.open_study(name)
        yield f"study {name}", user.window


def _help(user, _):
    dialog = show_help(user.window, "start")
    for place, topic in enumerate(TOPICS):
        dialog.topics.setCurrentRow(place)
        yield f"help {topic}", dialog
    dialog.reject()
