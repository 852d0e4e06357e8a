"""The audit's gaps, which must be acknowledged before a list is printed or saved."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox

from edufair_desktop.ui.results.parts import SectionCard
from engine.core.language import tr
from engine.reports.audit_findings import Gaps
from engine.reports.phrases import Section


class GapNotice(SectionCard):
    """A tick holds for the gaps that were on show when it was made, and for no others."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._gaps: Gaps = frozenset()
        self._acknowledged: Gaps | None = None
        self.tick = QCheckBox(tr("I have read this, and will look out for the students whom the list serves worse"))
        self.tick.toggled.connect(self._acknowledge)
        self.body.setContentsMargins(18, 10, 18, 10)
        self.body.setSpacing(5)
        self.body.addWidget(self.tick)
        self.hide()

    @property
    def in_the_way(self) -> bool:
        return bool(self._gaps) and self._gaps != self._acknowledged

    def forget(self) -> None:
        self._acknowledged = None

    def show_gaps(self, gaps: Gaps, warning: Section) -> None:
        self._gaps = gaps
        self.show_section(warning)
        with QSignalBlocker(self.tick):
            self.tick.setChecked(not self.in_the_way)
        self.setVisible(bool(gaps))
        self._fold()

    def _acknowledge(self, ticked: bool) -> None:
        self._acknowledged = self._gaps if ticked else None
        self.changed.emit()

    def _fold(self) -> None:
        """Gaps that were acknowledged earlier leave the room to the preview."""
        for widget in (self.heading, self.details):
            widget.setVisible(self.in_the_way)
