"""Step 1: past years, the roster and side files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui import theme
from edufair_desktop.ui.project.saving import documents_folder
from edufair_desktop.ui.widgets.basics import Banner, Card, button, label, row, scrolling
from edufair_desktop.ui.wizard.draft import Draft
from edufair_desktop.ui.wizard.drops import Drops
from edufair_desktop.ui.wizard.file import EXTRA, HISTORY, LEFT_OUT, LOOKUP, ROSTER, File
from edufair_desktop.ui.wizard.file_box import FileBox, FileRow
from edufair_desktop.ui.wizard.page import Page
from edufair_desktop.ui.wizard.preview import Preview
from edufair_desktop.ui.wizard.shelf import Shelf
from engine import Progress, Refusal
from engine.core.language import later, tr, translation, trn
from engine.core.text import listing
from engine.reading.containers import SUFFIXES
from engine.reading.template import write_template

_Edit = Callable[[Shelf, Progress], Shelf]

_BOXES = {
    HISTORY: (later("Past years"), later("Finished years: a row for each student, with marks and the final result.")),
    ROSTER: (later("This year’s roster"), later("Without a roster, EduFair only checks past years, and lists nobody.")),
    EXTRA: (
        later("Side files (optional)"),
        later("Teaching groups, so that each teacher gets a list, or more about each student."),
    ),
    LEFT_OUT: (later("files::Left out"), ""),
}
_MOVES = {
    HISTORY: later("Use as a past year"),
    ROSTER: later("Use as the roster"),
    EXTRA: later("Use as a side file"),
    LEFT_OUT: later("Leave out"),
}
_YEARS_ALLOW = {
    later("One past year"): later("A list by rule only, from last year’s results. Not a forecast."),
    later("Two past years"): later("A forecast, checked on other students of the same year."),
    later("Three or more"): later("A forecast, checked on a whole year that it has not seen."),
}
_INTRODUCTION = later("Exports from your school’s system. EduFair never changes them.")
_PASSED_OVER = later("Not tables: {files}. EduFair reads CSV and text exports, workbooks and ZIPs.")
_NO_ROSTER = later("No roster yet: EduFair will only check past years, and list nobody.")


class FilesPage(Page):
    topic = "files"
    told = Signal(str)

    def __init__(self, runner: JobRunner) -> None:
        super().__init__(runner, tr("Add your files"), tr(_INTRODUCTION))
        self.shelf = Shelf()
        self.boxes = {use: FileBox(*map(tr, words)) for use, words in _BOXES.items()}
        self.allowances = [_allowance(*map(tr, words)) for words in _YEARS_ALLOW.items()]
        self.preview, self.preset = Preview(), Banner()
        self.choose_files, self.choose_folder = button(tr("Choose files…")), button(tr("Choose a folder…"))
        self.template = button(tr("No exports? Save a blank template…"), "link")
        self._previewed: Path | None = None
        self._waiting: list[_Edit] = []
        self._folder = str(documents_folder())
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self.heading.addLayout(row(self.choose_files, self.choose_folder))
        self.preview.invitation.body.insertLayout(4, row(None, self.template, None))
        allowances = QHBoxLayout()
        for card in self.allowances:
            allowances.addWidget(card, 1)
        boxes = QWidget()
        column = QVBoxLayout(boxes)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        for part in (self.preset, *self.boxes.values()):
            column.addWidget(part)
        column.addLayout(allowances)
        column.addStretch()
        self._area = scrolling(boxes)
        self._area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        sides = QHBoxLayout()
        sides.addWidget(self._area, 4)
        sides.addWidget(self.preview, 5)
        self.body.addLayout(sides, 1)

    def _connect(self) -> None:
        for target in (self, self.preview):
            Drops(target).dropped.connect(self.add)
        for use, box in self.boxes.items():
            box.drops.dropped.connect(partial(self.add, use=use))
            box.choose.clicked.connect(partial(self._pick, use))
        self.choose_files.clicked.connect(lambda: self._pick(None))
        self.choose_folder.clicked.connect(self._pick_folder)
        self.template.clicked.connect(self._save_template)
        self.preview.guesses.edited.connect(self._correct)
        self.preview.undo.clicked.connect(lambda: self._correct({"scales": {}, "only": {}}))
        self.preview.joining.edited.connect(self._join)

    def begin(self, shelf: Shelf) -> None:
        self.introduction.setText(tr(_INTRODUCTION))
        self._previewed = None
        self._area.verticalScrollBar().setValue(0)
        self.preview.correct.setChecked(False)
        self.show_shelf(shelf)

    def enter(self, draft: Draft) -> None:
        super().enter(draft)
        self.introduction.setText(tr("You can add or correct files. Your other choices are kept."))

    def blocker(self) -> str:
        if unread := [file.name for file in self.shelf.in_use if file.refusal]:
            return tr("Correct or remove {file}.", file=unread[0][:40])
        return "" if self.shelf.having(HISTORY) else tr("Add at least one past year.")

    def reminder(self) -> str:
        if unread := sum(file.is_damaged for file in self.shelf.files):
            return trn(
                "{count:,} file could not be read: see “Left out”.",
                "{count:,} files could not be read: see “Left out”.",
                unread,
            )
        return "" if self.shelf.having(ROSTER) else tr(_NO_ROSTER)

    def add(self, paths: Sequence[Path], use: str | None = None) -> None:
        self._edit(lambda shelf, progress: shelf.adding(paths, use, progress))

    def fail(self, trouble: Refusal | str) -> None:
        self.show_shelf(self.shelf)
        super().fail(trouble)

    def show_shelf(self, shelf: Shelf) -> None:
        self.stop()
        self._waiting.clear()
        new = [file for file in (*shelf.in_use, *shelf.files) if not self.shelf.find(file.path)]
        self.shelf = shelf
        notes = {LEFT_OUT: tr(_PASSED_OVER, files=listing(shelf.passed_over, 4))} if shelf.passed_over else {}
        for use, box in self.boxes.items():
            files = shelf.having(EXTRA, LOOKUP) if use == EXTRA else shelf.having(use)
            box.show_rows([self._row(file) for file in files], notes.get(use, ""))
        for years, card in enumerate(self.allowances, 1):
            theme.restyle(card, active=years == min(shelf.past_years, len(self.allowances)))
        words = tr("Recognised: {preset}. The next steps are filled in for you.", preset=translation(shelf.preset))
        self.preset.show_message(words, "good")
        self.preset.setVisible(bool(shelf.preset and shelf.in_use))
        self._preview(next(filter(None, (*new, shelf.find(self._previewed), *shelf.in_use, *shelf.files)), None))
        self.changed.emit()

    def _edit(self, edit: _Edit) -> None:
        """An edit made while others are under way takes the place of their job, so it must carry them too."""
        self._waiting.append(edit)
        edits, before = list(self._waiting), self.shelf

        def work(progress: Progress) -> Shelf:
            shelf = before
            for each in edits:
                shelf = each(shelf, progress)
            return shelf

        self.ask(work, self.show_shelf)

    def _edit_file(self, path: Path | None, edit: Callable[[Shelf, File], Shelf]) -> None:
        self._edit(lambda shelf, _: edit(shelf, file) if (file := shelf.find(path)) else shelf)

    def _correct(self, changes: dict[str, Any]) -> None:
        self._edit_file(self._previewed, lambda shelf, file: shelf.correcting(file, changes))

    def _join(self, changes: dict[str, Any]) -> None:
        self._edit_file(self._previewed, lambda shelf, file: shelf.joining(file, changes))

    def _row(self, file: File) -> FileRow:
        line, history = FileRow(file), self.shelf.having(HISTORY)

        def doing(edit: Callable[[Shelf, File], Shelf]) -> Callable[[], None]:
            return lambda: self._edit_file(file.path, edit)

        line.picked.connect(lambda: self._preview(file))
        if file.use == HISTORY:
            for picture, words, step, end in (
                ("up", later("Earlier"), -1, history[0]),
                ("down", later("Later"), 1, history[-1]),
            ):
                shift = line.offer(words, picture)
                shift.setEnabled(file is not end)
                shift.clicked.connect(doing(partial(Shelf.shifting, step=step)))
        if file.table:
            line.offer_moves({use: words for use, words in _MOVES.items() if use != file.use})
        for use, move in line.moves.items():
            move.triggered.connect(doing(partial(Shelf.placing, use=use)))
        line.offer(later("Remove"), "remove").clicked.connect(doing(Shelf.without))
        return line

    def _preview(self, file: File | None) -> None:
        # What is being typed belongs to the file that is still showing.
        if (typing := self.preview.focusWidget()) and file and file.path != self._previewed:
            typing.clearFocus()
        self._previewed = file.path if file else None
        self.preview.show_file(file, self.shelf)
        for line in self.findChildren(FileRow):
            theme.restyle(line, active=line.file is file)

    def _pick(self, use: str | None) -> None:
        title = tr(_BOXES[use][0]) if use else tr("Choose files")
        kinds = f"{tr('Exports')} (*{' *'.join(SUFFIXES)});;{tr('All files')} (*)"
        self._picked(QFileDialog.getOpenFileNames(self, title, self._folder, kinds)[0], use)

    def _pick_folder(self) -> None:
        self._picked([QFileDialog.getExistingDirectory(self, tr("Choose a folder of exports"), self._folder)], None)

    def _picked(self, names: list[str], use: str | None) -> None:
        if paths := [Path(name) for name in names if name]:
            self._folder = str(paths[0].parent)
            self.add(paths, use)

    def _save_template(self) -> None:
        suggested, kind = str(Path(self._folder, f"{tr('EduFair template')}.xlsx")), f"{tr('Excel workbook')} (*.xlsx)"
        if name := QFileDialog.getSaveFileName(self, tr("Save a blank template"), suggested, kind)[0]:
            path = Path(name if name.lower().endswith(".xlsx") else f"{name}.xlsx")
            words = tr("Saved {file}. Fill it in with your spreadsheet program, then add it here.", file=path.name)
            # The dialog asked only about replacing the name as it was typed.
            if path != Path(name) and path.exists():
                self.troubled.emit(Refusal("would-overwrite", file=path))
            else:
                self.ask(lambda _: write_template(path), lambda _: self.told.emit(words))


def _allowance(title: str, text: str) -> QFrame:
    card = Card()
    card.body.setContentsMargins(10, 6, 8, 6)
    card.body.setSpacing(1)
    card.body.addWidget(label(title, "strong"))
    card.body.addWidget(label(text, "muted"))
    card.body.addStretch()
    return card
