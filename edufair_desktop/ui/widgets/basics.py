"""Labels, buttons, cards and messages. All text is shown as plain text, since much of it comes from users' files."""

import html
from string import Formatter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from edufair_desktop.ui import theme
from engine.core.language import tr, translation


def label(text: str = "", style: str = "body", wrap: bool = True) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setProperty("kind", style)
    return made


def button(text: str, style: str = "normal") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("kind", style)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)
    return made


def tooltip(text: str) -> str:
    """Qt takes a tooltip for markup whenever it looks like markup."""
    return f"<p>{html.escape(text)}</p>"


class Picture(QLabel):
    def __init__(self, name: str, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.setScaledContents(True)
        self.show_icon(name)

    def show_icon(self, name: str) -> None:
        # Drawn finer than any screen, since the window may move to a sharper one.
        self.setPixmap(theme.picture(name, 4 * self.width()))


class Elided(QLabel):
    """One line that is cut short with an ellipsis, so that a long name cannot widen the page."""

    def __init__(self, text: str = "", style: str = "body") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Waiting(QProgressBar):
    """Shown while a job of unknown length runs. It keeps its place when hidden, so that nothing jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Working"))
        self.setRange(0, 0)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()


def empty(layout: QLayout) -> None:
    """Delete the layout's widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def row(*items: QWidget | None, spacing: int = 8) -> QHBoxLayout:
    """Widgets side by side; None is a stretch."""
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch()
        else:
            layout.addWidget(item)
    return layout


def sentence(text: str, **fields: QWidget) -> QHBoxLayout:
    """An English sentence, translated, with a widget in the place of each of its fields."""
    parts: list[QWidget] = []
    for words, field, _, _ in Formatter().parse(translation(text)):
        parts += [label(words.strip(), wrap=False)] if words.strip() else []
        parts += [fields[field]] if field else []
    return row(*parts, None)


def scrolling(widget: QWidget, name: str = "") -> QScrollArea:
    """Tab stops at it while some of it is out of sight, so that the keys can scroll a page that has no controls."""
    area = QScrollArea()
    area.setAccessibleName(name or tr("Page"))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    area.verticalScrollBar().rangeChanged.connect(
        lambda _, hidden: area.setFocusPolicy(Qt.FocusPolicy.TabFocus if hidden else Qt.FocusPolicy.NoFocus)
    )
    return area


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(18, 16, 18, 16)
        self.body.setSpacing(8)


class Banner(QFrame):
    """An inline message, hidden while there is none. Its tone is neutral, good, caution or bad."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._picture = Picture("neutral", 18)
        self._label = label()
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body = QHBoxLayout(self)
        self.body.setContentsMargins(12, 9, 12, 9)
        self.body.setSpacing(10)
        self.body.addWidget(self._picture)
        self.body.addWidget(self._label, 1)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def show_message(self, text: str, tone: str = "neutral") -> None:
        self._label.setText(text)
        self._picture.show_icon(tone)
        theme.restyle(self, tone=tone)
        self.show()
        QTimer.singleShot(0, self, self._announce)

    def _announce(self) -> None:
        if self.isVisible() and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.text()))

    def clear(self) -> None:
        self._label.clear()
        self.hide()


class EmptyState(QWidget):
    def __init__(self, title: str, text: str, picture: str = "neutral") -> None:
        super().__init__()
        self.title, self.text = label(title, "heading"), label(text, "muted")
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(32, 16, 32, 16)
        self.body.addStretch()
        self.body.addWidget(Picture(picture, 36), alignment=Qt.AlignmentFlag.AlignHCenter)
        for line in (self.title, self.text):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.body.addWidget(line)
        self.body.addStretch()
