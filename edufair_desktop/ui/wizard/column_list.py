"""One group of columns. Its entries are painted, not built of widgets, so that hundreds stay quick."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from edufair_desktop.ui import theme
from edufair_desktop.ui.widgets.basics import Card, Elided, label, row, tooltip
from edufair_desktop.ui.wizard import role_words
from edufair_desktop.ui.wizard.column import Column
from engine.core.language import number

_Index = QModelIndex | QPersistentModelIndex
# Long headings often differ only at the end.
_MIDDLE = Qt.TextElideMode.ElideMiddle
_HEIGHT, _LINE, _TILE = 64, 17, 196


class ColumnList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.columns: list[Column] = []
        self.setObjectName("columns")
        self.setAccessibleName(name)
        self.setItemDelegate(_Entry(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(2 * _HEIGHT + 16)

    def lay_out_as_tiles(self) -> None:
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def updateGeometries(self) -> None:
        """Tiles take one line if they fit on one, else two and a scroll bar."""
        super().updateGeometries()
        if self.isWrapping():
            one_line = self.count() * _TILE + 16 < self.width()
            self.setFixedHeight(_HEIGHT if one_line else 2 * _HEIGHT)

    def show_columns(self, columns: Sequence[Column]) -> None:
        if columns != self.columns:
            position = self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.clear()
                self.columns = list(columns)
                for column in columns:
                    QListWidgetItem(column.name, self)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
        for place, column in enumerate(columns):
            self.item(place).setToolTip(tooltip(f"{column.name}: {role_words.why(column)}"))
            spoken = f"{role_words.tag(column)} {role_words.why(column)}".strip()
            self.item(place).setData(Qt.ItemDataRole.AccessibleDescriptionRole, spoken)
        self.viewport().update()

    def selected(self) -> list[Column]:
        return [self.columns[place] for place in sorted(index.row() for index in self.selectedIndexes())]

    def select(self, columns: Sequence[Column]) -> None:
        places = [place for place, column in enumerate(self.columns) if column in columns]
        with QSignalBlocker(self):
            self.setCurrentRow(places[0] if places else -1)
            self.clearSelection()
            for place in places:
                self.item(place).setSelected(True)


class ColumnGroup(Card):
    def __init__(self, title: str, note: str) -> None:
        super().__init__()
        self.list = ColumnList(title)
        self._count = label(style="muted", wrap=False)
        self._note = label(note, "muted")
        self.heading = row(Elided(title, "strong"), self._count)
        self.heading.setStretch(0, 1)
        self.heading.setContentsMargins(8, 0, 8, 0)
        self._note.setContentsMargins(8, 0, 8, 4)
        self.body.setContentsMargins(6, 10, 6, 6)
        self.body.setSpacing(2)
        self.body.addLayout(self.heading)
        self.body.addWidget(self._note)
        self.body.addWidget(self.list, 1)
        if not note:
            self._note.hide()

    def show_columns(self, columns: Sequence[Column]) -> None:
        self._count.setText(number(len(columns)))
        self.list.show_columns(columns)
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus if columns else Qt.FocusPolicy.NoFocus)


class _Entry(QStyledItemDelegate):
    def __init__(self, owner: ColumnList) -> None:
        super().__init__(owner)
        self._owner = owner
        self._lock = theme.icon("lock")

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(_TILE if self._owner.isWrapping() else 0, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        column = self._owner.columns[index.row()]
        painter.save()
        _paint_background(painter, option, theme.SURFACE if column.role is None else theme.CANVAS)
        line = QRect(option.rect.left() + 9, option.rect.top() + 6, option.rect.width() - 18, _LINE)
        used = _write(painter, line, role_words.tag(column), theme.BRAND, 12, align=Qt.AlignmentFlag.AlignRight)
        if column.locked:
            used += 17
            self._lock.paint(painter, QRect(line.right() - used, line.top() + 1, 14, 14))
        _write(
            painter, line.adjusted(0, 0, -used - 6, 0), column.name, theme.INK, 13, QFont.Weight.DemiBold, cut=_MIDDLE
        )
        _write(painter, line.translated(0, _LINE), role_words.samples(column), theme.INK, 12)
        _write(painter, line.translated(0, 2 * _LINE), role_words.why(column), theme.MUTED, 12)
        painter.restore()


def _paint_background(painter: QPainter, option: QStyleOptionViewItem, colour: str) -> None:
    selected = bool(option.state & QStyle.StateFlag.State_Selected)
    hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
    edge = theme.BRAND if selected or focused else theme.LINE if hovered else colour
    painter.setPen(QPen(QColor(edge), 2.5 if focused else 1))
    painter.setBrush(QColor(theme.TINT if selected else colour))
    painter.drawRoundedRect(option.rect.toRectF().adjusted(1.5, 1.5, -1.5, -2.5), 6, 6)


def _write(
    painter: QPainter,
    line: QRect,
    text: str,
    colour: str,
    size: int,
    weight: QFont.Weight = QFont.Weight.Normal,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> int:
    """Write one line, cut short to fit, and return its width."""
    font = painter.font()
    font.setPixelSize(size)
    font.setWeight(weight)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, cut, line.width())
    painter.drawText(line, align | Qt.AlignmentFlag.AlignVCenter, shown)
    return painter.fontMetrics().horizontalAdvance(shown)
