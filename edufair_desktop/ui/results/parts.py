"""Small widgets that several result pages use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLabel, QListView, QVBoxLayout, QWidget

from edufair_desktop.ui.widgets.basics import Card, EmptyState, button, label
from edufair_desktop.ui.widgets.inputs import Choice
from engine.reports.phrases import Section

_READABLE = 600
_TONES = {"good": "#009E73", "caution": "#E69F00", "bad": "#D55E00"}


class Lines(QWidget):
    """A bulleted list of plain text."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[QWidget, QLabel]] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)

    def show_lines(self, lines: Sequence[str]) -> None:
        while len(self._rows) < len(lines):
            self._add_row()
        for place, (row, text) in enumerate(self._rows):
            text.setText(lines[place] if place < len(lines) else "")
            row.setVisible(place < len(lines))
        self.setVisible(bool(lines))

    def _add_row(self) -> None:
        row, text = QWidget(), label()
        layout = QHBoxLayout(row)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        layout.addWidget(label("•", wrap=False), 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(text, 1, Qt.AlignmentFlag.AlignTop)
        self._column.addWidget(row)
        self._rows.append((row, text))


class SectionCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.lead, self.details = label(style="heading"), label(style="lead"), Lines()
        for widget in (self.heading, self.lead, self.details):
            self.body.addWidget(widget)

    def show_section(self, section: Section) -> None:
        self.heading.setText(section.title)
        self.lead.setText(section.lead)
        self.lead.setVisible(bool(section.lead))
        self.details.show_lines(section.details)
        colour = _TONES.get(section.tone)
        self.setStyleSheet(f"QFrame#card {{ border-left: 4px solid {colour}; }}" if colour else "")


def titled_card(title: str, *widgets: QWidget) -> Card:
    card = Card()
    for widget in (label(title, "heading"), *widgets):
        card.body.addWidget(widget)
    return card


class Folded(QWidget):
    """Keeps a widget behind a button until it is asked for."""

    def __init__(self, show: str, hide: str, content: QWidget) -> None:
        super().__init__()
        self.button = button(show, "link")
        self.button.setCheckable(True)
        self.button.toggled.connect(content.setVisible)
        self.button.toggled.connect(self._rename)
        self._words = show, hide
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.button, 0, Qt.AlignmentFlag.AlignLeft)
        column.addWidget(content)
        content.hide()

    def _rename(self, shown: bool) -> None:
        self.button.setText(self._words[shown])


class Placeholder(EmptyState):
    """Says why there is nothing to show, and offers the mend."""

    def __init__(self) -> None:
        super().__init__("", "")
        self.action = button("", "primary")
        self.body.insertWidget(self.body.count() - 1, self.action, 0, Qt.AlignmentFlag.AlignHCenter)
        self.body.setSpacing(10)

    def explain(self, title: str, text: str, action: str = "") -> None:
        self.title.setText(title)
        self.text.setText(text)
        self.action.setText(action)
        self.action.setVisible(bool(action))

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max((self.width() - _READABLE) // 2, 16)
        self.body.setContentsMargins(margin, 16, margin, 16)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())


class SideBySide(QWidget):
    """Equal columns, which stack when narrower than `least` pixels."""

    def __init__(self, widgets: Iterable[QWidget], least: int = 880) -> None:
        super().__init__()
        self._least = least
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(12)
        for widget in widgets:
            self._box.addWidget(widget, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= self._least
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        for place in range(self._box.count()):
            self._box.setStretch(place, int(wide))


class LongChoice(Choice):
    """A drop-down list that stays quick and narrow with thousands of long entries."""

    def __init__(self, name: str, characters: int = 10) -> None:
        super().__init__(name)
        self.fit(characters)
        view = self.view()
        assert isinstance(view, QListView)
        view.setUniformItemSizes(True)

    def replace(self, options: Mapping[Any, str], keep: bool = True) -> None:
        """Offer other entries, without a signal. The choice stays if it can, and is otherwise the first entry."""
        chosen = self.currentData()
        with QSignalBlocker(self):
            self.offer(options, chosen if keep and chosen in options else next(iter(options), None))

    def showPopup(self) -> None:
        longest = max(map(self.itemText, range(self.count())), key=len, default="")
        self.view().setMinimumWidth(min(self.fontMetrics().horizontalAdvance(longest) + 56, _READABLE))
        super().showPopup()
