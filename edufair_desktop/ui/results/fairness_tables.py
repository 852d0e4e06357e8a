"""The full tables of one attribute's audit."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from edufair_desktop.ui.results.parts import LongChoice
from edufair_desktop.ui.results.sheet_table import SheetTable
from edufair_desktop.ui.widgets.basics import label, row
from engine.core.language import tr
from engine.fairness.details import Details
from engine.reports import audit_tables
from engine.reports.audit_words import audit_caption
from engine.reports.groups import group_names
from engine.reports.tables import Sheet
from engine.results.results import Results


class FullTables(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Results, Details] | None = None
        self._filled: object = None
        self.caption, self.group = label(style="muted"), LongChoice(tr("Group"), 20)
        self.group.currentIndexChanged.connect(self._show_ventiles)
        self.past, self.measures = SheetTable(tr("How each group fared")), SheetTable(tr("More about each group"))
        self.between, self.ventiles = SheetTable(tr("Between the groups")), SheetTable(tr("Ventiles of one group"))
        keys = self.caption, label(tr(audit_tables.MEASURES_KEY), "muted"), label(tr(audit_tables.BETWEEN_KEY), "muted")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for table, key in zip((self.past, self.measures, self.between), keys, strict=True):
            for widget in (label(table.accessibleName(), "strong"), table, key):
                column.addWidget(widget)
            column.addSpacing(8)
        column.addLayout(row(label(self.ventiles.accessibleName(), "strong", wrap=False), self.group, None))
        column.addWidget(self.ventiles)

    def show_tables(self, results: Results, past: Sheet, details: Details) -> None:
        self._shown = results, details
        self.past.show_sheet(past)
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        """The tables start folded away, and would slow the page for nothing."""
        if self._shown is not self._filled:
            self._fill()

    def _fill(self) -> None:
        assert self._shown
        self._filled = self._shown
        results, details = self._shown
        self.caption.setText(audit_caption(results))
        self.measures.show_sheet(audit_tables.measures_sheet(results, details.groups))
        self.between.show_sheet(audit_tables.between_sheet(results, details.between))
        self.group.replace(dict(zip(details.groups["group"], group_names(details.groups), strict=True)))
        self._show_ventiles()

    def _show_ventiles(self) -> None:
        assert self._shown
        results, details = self._shown
        self.ventiles.show_sheet(audit_tables.group_ventile_sheet(results, details.ventiles, self.group.currentData()))
