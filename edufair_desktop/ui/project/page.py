"""The Project page: where the work is saved, its runs and log, the passphrase, and erasure."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from edufair_desktop.erasure_words import not_erased
from edufair_desktop.jobs import JobRunner
from edufair_desktop.session import Session
from edufair_desktop.ui.packs.export import ExportPack
from edufair_desktop.ui.project.erasing import EraseDemographics, EraseDialog, EraseStudent, EraseYear
from edufair_desktop.ui.project.history import History
from edufair_desktop.ui.project.recovery import PassphraseDialog, RecoveryDialog
from edufair_desktop.ui.results.page import Page
from edufair_desktop.ui.results.parts import SideBySide, titled_card
from edufair_desktop.ui.results.sheet_table import SheetTable
from edufair_desktop.ui.widgets.basics import Banner, Card, Elided, button, label, row
from engine.core.language import later, tr
from engine.project.project import Project
from engine.results.results import Results


class ProjectPage(Page):
    title, topic = later("Project"), "project"

    def __init__(self, runner: JobRunner, session: Session) -> None:
        super().__init__(runner)
        self._session = session
        self.history: History | None = None
        self.banner, self.where, self.protection = Banner(), Elided(style="muted"), label(style="muted")
        self.runs, self.log = SheetTable(tr("Runs")), SheetTable(tr("noun::Log"))
        self.save, self.view = button(tr("Save as a project…"), "primary"), button(tr("Show the selected run"))
        self.passphrase, self.recovery = button(tr("Change the passphrase…")), button(tr("Print the recovery key…"))
        self.erase_student, self.erase_year = button(tr("Erase a student…")), button(tr("Erase a school year…"))
        self.erase_demographics = button(tr("Erase the demographic columns…"))
        self.pack = ExportPack(runner, session)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        why = tr("One file keeps these lists, their data and your decisions, through the school year.")
        self._unsaved = _actions(tr("Not saved yet"), label(why, "muted"), self.save)
        runs = titled_card(tr("Runs"), self.runs)
        runs.body.addLayout(row(self.view, None))
        erasures = self.erase_student, self.erase_year, self.erase_demographics
        cards = [
            _actions(tr("Passphrase"), self.protection, self.passphrase, self.recovery),
            _actions(tr("Erase"), label(not_erased(), "muted"), *erasures),
        ]
        self._saved = QWidget()
        column = QVBoxLayout(self._saved)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        for part in (self.where, runs, SideBySide(cards, 700)):
            column.addWidget(part)
        self._log_card = titled_card(tr("noun::Log"), self.log)
        self.column.insertWidget(1, self.banner)
        for section in (self._unsaved, self._saved, self.pack, self._log_card):
            self.body.addWidget(section)
        self.body.addStretch(1)

    def _connect(self) -> None:
        session = self._session
        session.changed.connect(self.reload)
        session.written.connect(self.reload)
        self.save.clicked.connect(lambda: session.require(lambda: None))
        self.view.clicked.connect(lambda: self._view(self.runs.currentIndex()))
        self.runs.activated.connect(self._view)
        self.runs.selectionModel().selectionChanged.connect(self._enable)
        self.passphrase.clicked.connect(self._change_passphrase)
        self.recovery.clicked.connect(self._show_key)
        self.erase_student.clicked.connect(self._erase_student)
        self.erase_year.clicked.connect(self._erase_year)
        self.erase_demographics.clicked.connect(lambda: self._erase(EraseDemographics(self, session)))

    def refresh(self, results: Results) -> None:
        project, run = self._session.project, self._session.run
        self.pack.set_results(results)
        self.load(lambda: History.of(project, run) if project else None, self._show)

    def hideEvent(self, event: QHideEvent) -> None:
        self.banner.clear()
        super().hideEvent(event)

    def _show(self, history: History | None) -> None:
        self.history, project = history, self._session.project
        self._unsaved.setVisible(history is None)
        self._saved.setVisible(history is not None)
        self._log_card.setVisible(history is not None)
        if history is None or project is None:
            return
        self.where.setText(tr("Saved as you work, in {path}", path=project.path))
        self.runs.show_sheet(history.run_sheet)
        self.log.show_sheet(history.log_sheet)
        encrypted = project.recovery_key is not None
        self.protection.setText(
            tr("The project and its backups are encrypted.")
            if encrypted
            else tr("This project has no passphrase. Anyone who gets the file can read it.")
        )
        self.passphrase.setVisible(encrypted)
        self.recovery.setVisible(encrypted)
        self.view.setVisible(len(history.runs) > 1)
        self._enable()

    def _enable(self) -> None:
        self.view.setEnabled(self.runs.selectionModel().hasSelection())

    def _view(self, index: QModelIndex) -> None:
        assert self.history
        run = self.history.runs[index.row()]
        self._session.save(lambda: self._session.show(run))

    def _change_passphrase(self) -> None:
        dialog = PassphraseDialog(self, self._session)
        done = tr("The passphrase is changed. The recovery key stays the same.")
        dialog.accepted.connect(lambda: self._say(done))
        dialog.open()

    def _show_key(self) -> None:
        project = self._session.project
        assert project and project.recovery_key
        RecoveryDialog(self, project.path.name, project.recovery_key).open()

    def _erase_student(self) -> None:
        assert self.results
        self._erase(EraseStudent(self, self._session, self.results))

    def _erase_year(self) -> None:
        def ask(years: list[str]) -> None:
            self._erase(EraseYear(self, self._session, years))

        self._session.read(Project.years, ask, lambda words: self._say(words, "bad"))

    def _erase(self, dialog: EraseDialog) -> None:
        dialog.erased.connect(self._say)
        dialog.open()

    def _say(self, words: str, tone: str = "good") -> None:
        self.banner.show_message(words, tone)
        self.scroller.verticalScrollBar().setValue(0)


def _actions(title: str, words: QWidget, *actions: QPushButton) -> Card:
    card = titled_card(title, words)
    for action in actions:
        card.body.addLayout(row(action, None))
    card.body.addStretch()
    return card
