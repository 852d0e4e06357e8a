"""What a step found, with its report to save and the sheets that it changed to print."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from edufair_desktop.jobs import JobRunner
from edufair_desktop.session import Session
from edufair_desktop.ui.results.gap_notice import GapNotice
from edufair_desktop.ui.results.output import Output
from edufair_desktop.ui.results.parts import SectionCard, titled_card
from edufair_desktop.ui.results.sheet_table import SheetTable
from edufair_desktop.ui.widgets.basics import button, empty, label, row
from edufair_desktop.ui.year.steps import run_title
from engine import Progress
from engine.core.language import tr
from engine.core.staging import staged
from engine.project.contents import Run
from engine.reports import documents
from engine.reports.audit_findings import Gaps, gap_warning, supported_gaps
from engine.reports.filenames import safe_name
from engine.reports.folder import write_sheets
from engine.reports.phrases import Section
from engine.reports.year_files import story_pdf
from engine.reports.year_story import Story


@dataclass(frozen=True)
class Told:
    """`in_use` says whether the run is the list in use. No other's sheets may go to teachers."""

    run: Run
    story: Story
    in_use: bool
    gaps: Gaps
    warning: Section

    @classmethod
    def of(cls, run: Run, story: Story, in_use: bool) -> Told:
        gaps = supported_gaps(story.results) if in_use and story.reprint else frozenset()
        return cls(run, story, in_use, gaps, gap_warning(story.results) if gaps else Section("", ""))


class StoryView(QWidget):
    def __init__(self, runner: JobRunner, session: Session) -> None:
        super().__init__()
        self.told: Told | None = None
        self.heading, self._when = label(style="heading"), label(style="muted")
        self.output, self.gaps, self._allowed = Output(runner, session), GapNotice(), False
        self.gaps.changed.connect(lambda: self.allow(self._allowed))
        self.print_sheets = button(tr("Print the changed sheets"), "primary")
        self.save_sheets, self.save_report = button(tr("Save them as PDFs")), button(tr("Save this report"))
        self.print_sheets.clicked.connect(self._print)
        self.save_sheets.clicked.connect(self._save_sheets)
        self.save_report.clicked.connect(self._save_report)
        column, self._cards = QVBoxLayout(self), QVBoxLayout()
        column.setContentsMargins(0, 8, 0, 0)
        self._cards.setSpacing(12)
        column.addWidget(self.heading)
        column.addWidget(self._when)
        column.addWidget(self.gaps)
        column.addLayout(row(self.print_sheets, self.save_sheets, self.save_report, None))
        column.addWidget(self.output)
        column.addLayout(self._cards)
        self.show_told(None)

    def show_told(self, told: Told | None) -> None:
        self.told = told
        self.setVisible(told is not None)
        empty(self._cards)
        if told is None:
            return
        self.heading.setText(told.story.title)
        self.gaps.show_gaps(told.gaps, told.warning)
        self.allow(self._allowed)
        self._when.setText(run_title(told.run))
        for action in (self.print_sheets, self.save_sheets):
            action.setVisible(told.in_use and bool(told.story.reprint))
        for section in told.story.sections:
            self._cards.addWidget(card := SectionCard())
            card.show_section(section)
        for titled in told.story.tables:
            self._cards.addWidget(titled_card(titled.title, table := SheetTable(titled.title)))
            table.show_sheet(titled.sheet)

    def allow(self, allowed: bool) -> None:
        self._allowed = allowed
        self.save_report.setEnabled(allowed)
        for action in (self.print_sheets, self.save_sheets):
            action.setEnabled(allowed and not self.gaps.in_the_way)

    def _print(self) -> None:
        assert self.told
        story = self.told.story
        paper = story.results.forecast.plan.paper
        parts = [partial(documents.lists_pdf, story.results, own, paper) for own in documents.batches(story.reprint)]
        self.output.print(story.title, paper, parts, len(story.reprint), sheets=True)

    def _save_sheets(self) -> None:
        assert self.told
        story = self.told.story

        def write(folder: Path, progress: Progress) -> None:
            with staged(folder) as stage:
                write_sheets(story.results, story.reprint, story.results.forecast.plan.paper, stage, progress)

        self.output.save_folder(write, sheets=True)

    def _save_report(self) -> None:
        assert self.told
        self.output.save_bytes(f"{safe_name(self.told.story.title)}.pdf", partial(story_pdf, self.told.story))
