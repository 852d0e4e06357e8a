"""Saving and printing in the background, with progress, a cancel button and the outcome in words."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from edufair_desktop.jobs import Job, JobRunner
from edufair_desktop.session import Action, Session
from edufair_desktop.ui.project.saving import documents_folder
from edufair_desktop.ui.results.printer import Outcome, ask_printer, make_printer, print_parts
from edufair_desktop.ui.widgets.basics import Banner, button, label
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.core.staging import write_file

_KINDS = {"pdf": later("PDF document"), "xlsx": later("Excel workbook"), "csv": later("CSV file")}
_STEPS = 1000


class _NotIssued(Exception):
    """Undoes the log's entry."""


class Output(QWidget):
    """With a session, the lists are kept in its project before anything is printed or saved, and that is logged.

    `sheets` says that what is issued brings every teacher's sheet up to date.
    """

    busy_changed = Signal()

    def __init__(self, runner: JobRunner, session: Session | None = None) -> None:
        super().__init__()
        self._runner, self._session = runner, session
        self._job: Job | None = None
        self._folder = documents_folder()
        self.banner, self.stage, self.bar, self.cancel_button = (
            Banner(),
            label(wrap=False),
            QProgressBar(),
            button(tr("Cancel")),
        )
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(tr("Progress"))
        self.cancel_button.clicked.connect(self.cancel)
        self._working = QWidget()
        row = QHBoxLayout(self._working)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.stage)
        row.addWidget(self.bar, 1)
        row.addWidget(self.cancel_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._working)
        layout.addWidget(self.banner)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def print(
        self, name: str, paper: str, parts: Sequence[Callable[[], bytes]], documents: int = 1, sheets: bool = False
    ) -> None:
        def ask() -> None:
            if ask_printer(printer := make_printer(paper, name), self):
                whole = sheets and printer.pageRanges().isEmpty()
                self._issue("print", tr("Printing…"), partial(print_parts, printer, parts), documents, whole)

        self._once_kept(ask)

    def save_bytes(self, name: str, make: Callable[[], bytes], sheets: bool = False) -> None:
        def write(path: Path, progress: Progress) -> None:
            content = make()
            progress.check()
            write_file(path, content)

        self.save_file(name, write, sheets)

    def save_file(self, name: str, write: Callable[[Path, Progress], None], sheets: bool = False) -> None:
        suffix = name.rpartition(".")[2]
        dialog = QFileDialog(self, tr("Save"), str(self._folder), f"{tr(_KINDS.get(suffix, suffix))} (*.{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(name)
        self._once_kept(partial(self._save, dialog, write, later("Saved {path}"), sheets))

    def save_folder(self, write: Callable[[Path, Progress], None], sheets: bool = False) -> None:
        dialog = QFileDialog(self, tr("Choose a folder for the PDFs"), str(self._folder))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        self._once_kept(partial(self._save, dialog, write, later("Saved the PDFs in {path}"), sheets))

    def _once_kept(self, then: Callable[[], None]) -> None:
        if self._session:
            self._session.offer(then)
        else:
            then()

    def _save(self, dialog: QFileDialog, write: Callable[[Path, Progress], None], saved: str, sheets: bool) -> None:
        path = ask_path(dialog)
        dialog.deleteLater()
        if path is None:
            return
        self._folder = path.parent

        def work(progress: Progress) -> Outcome:
            write(path, progress)
            return tr(saved, path=path), "good"

        self._issue("export", tr("Saving…"), work, None, sheets)

    def _issue(
        self, action: Action, stage: str, work: Callable[[Progress], Outcome], count: int | None, sheets: bool
    ) -> None:
        recording = self._session.recording(action, count, sheets) if self._session else nullcontext()

        def logged(progress: Progress) -> Outcome:
            with suppress(_NotIssued), recording:
                if (outcome := work(progress))[1] != "good":
                    raise _NotIssued
            return outcome

        self.run(stage, logged)

    def run(self, stage: str, work: Callable[[Progress], Outcome]) -> None:
        self.stage.setText(stage)
        self.bar.setRange(0, 0)
        self.banner.clear()
        self._set_job(self._runner.start(work, self._finish, lambda words: self._finish((words, "bad")), self._advance))
        self.cancel_button.setFocus()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._finish((tr("Stopped before it finished."), "neutral"))

    def dismiss(self) -> None:
        """Take down the message about an earlier selection."""
        self.setVisible(self.busy)

    def _advance(self, done: float, stage: str) -> None:
        self.bar.setRange(0, _STEPS)
        self.bar.setValue(round(done * _STEPS))
        self.stage.setText(stage or self.stage.text())

    def _finish(self, outcome: Outcome) -> None:
        self.banner.show_message(*outcome)
        self._set_job(None)

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self._working.setVisible(self.busy)
        self.show()
        self.busy_changed.emit()
        if self._session:
            self._session.set_writing(self, self.busy)


def ask_path(dialog: QFileDialog) -> Path | None:
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
