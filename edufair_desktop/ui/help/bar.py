"""The Help button, and the choice of language and theme."""

from collections.abc import Callable, Mapping
from typing import cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup, QShortcut
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenu, QPushButton, QWidget

from edufair_desktop import preferences
from edufair_desktop.ui import theme
from edufair_desktop.ui.help.dialog import show_help
from edufair_desktop.ui.widgets.basics import button, row
from edufair_desktop.ui.widgets.inputs import worded
from engine.core import language
from engine.core.language import later, tr

_THEMES = {
    preferences.SYSTEM: later("Colours as on this computer"),
    preferences.LIGHT: later("Light colours"),
    preferences.DARK: later("Dark colours"),
}


def help_button(topic: str | Callable[[], str]) -> QPushButton:
    """F1 presses it while it is visible, so a screen shows only one."""
    made = button(tr("Help"), "link")
    made.setIcon(theme.icon("help"))
    made.setToolTip("F1")
    made.clicked.connect(lambda: show_help(made, topic() if callable(topic) else topic))
    QShortcut(Qt.Key.Key_F1, made).activated.connect(made.click)
    return made


class Settings(QWidget):
    """When `changed` fires, the choice is saved and in force, and what is on show has to be built again."""

    changed = Signal()

    def __init__(self, topic: str | Callable[[], str] = "start", stacked: bool = False) -> None:
        super().__init__()
        self.help = help_button(topic)
        self.choices = button(tr("Settings"), "link")
        self.choices.setIcon(theme.icon("globe"))
        self.menu = QMenu(self)
        self._offer(language.LANGUAGES, language.current(), self.choose_language)
        self.menu.addSeparator()
        self._offer(worded(_THEMES), theme.chosen(), self.choose_theme)
        self.choices.setMenu(self.menu)
        layout = row(self.help, self.choices, None, spacing=0)
        if stacked:
            layout.setDirection(QBoxLayout.Direction.TopToBottom)
            for link in (self.help, self.choices):
                layout.setAlignment(link, Qt.AlignmentFlag.AlignLeft)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def choose_language(self, name: str) -> None:
        preferences.set_language(name)
        language.use(name)
        self._apply(theme.chosen())

    def choose_theme(self, name: str) -> None:
        preferences.set_theme(name)
        self._apply(name)

    def _offer(self, options: Mapping[str, str], chosen: str, choose: Callable[[str], None]) -> None:
        group = QActionGroup(self)
        for name, words in options.items():
            action = group.addAction(words)
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(name == chosen)
        self.menu.addActions(group.actions())
        # The menu is still running, and must not be rebuilt under itself.
        group.triggered.connect(lambda action: QTimer.singleShot(0, self, lambda: choose(action.data())))

    def _apply(self, choice: str) -> None:
        theme.apply(cast(QApplication, QApplication.instance()), choice)
        self.changed.emit()
