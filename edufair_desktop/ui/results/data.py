"""What went into the run: years, rows, columns and every finding."""

from PySide6.QtCore import QPoint

from edufair_desktop.jobs import JobRunner
from edufair_desktop.session import Session
from edufair_desktop.ui.results.page import Page
from edufair_desktop.ui.results.parts import SectionCard, SideBySide, titled_card
from edufair_desktop.ui.results.set_aside import SetAside
from edufair_desktop.ui.results.sheet_table import SheetTable
from engine.core.language import later, tr
from engine.reports.phrases import Section
from engine.reports.tables import Sheet, ledger_sheet, years_sheet
from engine.results.results import Results


class DataPage(Page):
    title, topic = later("Data"), "data"

    def __init__(self, runner: JobRunner, session: Session | None = None) -> None:
        super().__init__(runner)
        self.years, self.ledger = SheetTable(tr("Years")), SheetTable(tr("Rows used and set aside"))
        self.set_aside = SetAside(runner, session)
        self.set_aside.shown.connect(self._scroll_to_rows)
        rows = titled_card(tr("What became of every row"), self.ledger)
        rows.body.addWidget(self.set_aside)
        self.cards = [SectionCard() for _ in range(4)]
        used, audited, warnings, notes = self.cards
        for card in (used, audited):
            card.body.addStretch()
        for widget in (titled_card(tr("Years"), self.years), rows, SideBySide([used, audited], 700), warnings, notes):
            self.body.addWidget(widget)
        self.body.addStretch()

    def reset(self, results: Results) -> None:
        self.set_aside.reset(results.forecast)

    def refresh(self, results: Results) -> None:
        self.load(lambda: (years_sheet(results), ledger_sheet(results), _sections(results)), lambda m: self._show(*m))

    def _scroll_to_rows(self) -> None:
        self.scroller.verticalScrollBar().setValue(self.set_aside.mapTo(self.content, QPoint()).y())

    def _show(self, years: Sheet, ledger: Sheet, sections: list[Section]) -> None:
        self.years.show_sheet(years)
        self.ledger.show_sheet(ledger)
        for card, section in zip(self.cards, sections, strict=True):
            card.show_section(section)
            card.setVisible(bool(section.details))


def _sections(results: Results) -> list[Section]:
    forecast = results.forecast

    def findings(severity: str) -> tuple[str, ...]:
        return tuple(str(finding) for finding in results.findings if finding.severity == severity)

    warnings = findings("warning")
    used = tr("Columns used to predict") if forecast.rule is None else tr("Columns used by the rule")
    return [
        Section(used, "", forecast.model_columns or (tr("None"),), "neutral"),
        Section(tr("Columns in the fairness audit"), "", forecast.audited_columns or (tr("None supplied"),), "neutral"),
        Section(tr("Warnings"), "", warnings or (tr("None"),), "caution" if warnings else "neutral"),
        Section(tr("Notes"), "", findings("note"), "neutral"),
    ]
