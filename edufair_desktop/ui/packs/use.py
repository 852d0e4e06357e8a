"""The screen on which a school uses its district's model."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog

import engine
from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui.help.bar import help_button
from edufair_desktop.ui.packs.form import Form
from edufair_desktop.ui.widgets.basics import Picture, Waiting, button, label, row, scrolling
from edufair_desktop.ui.widgets.framing import frame
from edufair_desktop.ui.widgets.keyboard import Screen
from edufair_desktop.ui.wizard.question import Question
from engine import Plan, Progress, Refusal, plan_text
from engine.core.language import tr
from engine.core.staging import write_file
from engine.packs.answers import answers
from engine.packs.matching import without_pack
from engine.packs.using import use_pack
from engine.plan.answers import Answer
from engine.plan.method import RULE
from engine.project.stored_imports import Imported
from engine.reading.sources import read_sources
from engine.results.results import Results


class UsePack(Screen):
    """When `finished` fires, `imported` has the plan and tables that the results came from."""

    left = Signal()
    finished = Signal(object)
    imported: Imported | None = None

    def __init__(self, runner: JobRunner) -> None:
        super().__init__()
        self.form, self.banner, self.hint, self._waiting = Form(runner), Question(), label(style="muted"), Waiting()
        self.back, self.next = button(tr("Back")), button(tr("Make the lists"), "primary")
        self.save = button(tr("Save plan…"), "link")
        self._lay_out()
        self.form.changed.connect(self._refresh)
        self.form.troubled.connect(self._show_trouble)
        self.back.clicked.connect(self._go_back)
        self.next.clicked.connect(lambda: self._run(self.form.plan()))
        self.save.clicked.connect(self._pick_plan_file)
        self._refresh()

    def open_pack(self, path: Path) -> None:
        self.form.open_pack(path)

    def save_plan(self, path: Path) -> None:
        text, words = plan_text(self.form.plan(), path.parent), tr("Saved {path}", path=path)
        self.form.ask(lambda _: write_file(path, text.encode()), lambda _: self.banner.show_message(words, "good"))

    def _lay_out(self) -> None:
        self._waiting.setFixedWidth(120)
        self.back.setMinimumWidth(96)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        header = row(Picture("edufair", 28), label("EduFair", "heading", wrap=False), None, help_button("packs"))
        footer = row(self.back, self.save, self._waiting, self.hint, self.next, spacing=12)
        footer.setStretchFactor(self.hint, 1)
        frame(self, header, self.banner, scrolling(self.form, tr("Use a model pack")), footer)

    def _run(self, plan: Plan) -> None:
        pack = self.form.pack
        assert pack
        if plan.model == RULE:
            plan = without_pack(plan, pack.plan.outcome)

        def work(progress: Progress) -> tuple[Imported, Results]:
            sources = read_sources(plan, progress)
            rank = engine.run if plan.model == RULE else partial(use_pack, pack)
            return Imported(plan, sources), rank(plan, progress, sources)

        self.form.ask(work, lambda made: self._finish(*made))

    def _finish(self, imported: Imported, results: Results) -> None:
        self.imported = imported
        self.finished.emit(results)

    def _go_back(self) -> None:
        if self.form.busy:
            self.form.stop()
            self._refresh()
        else:
            self.left.emit()

    def _refresh(self) -> None:
        form = self.form
        ready = not form.busy and not form.blocker()
        self.hint.setText("" if form.busy else form.blocker() or form.reminder())
        self.back.setText(tr("Cancel" if form.busy else "Back"))
        self.next.setEnabled(ready)
        self.save.setEnabled(ready)
        self._waiting.setVisible(form.busy)

    def _show_trouble(self, trouble: Refusal | str | None) -> None:
        choices = answers(trouble) if isinstance(trouble, Refusal) and not self.form.blocker() else []
        if isinstance(trouble, Refusal) and choices:
            about = ", ".join(str(trouble.values[key]) for key in ("column", "value") if trouble.values.get(key))
            self.banner.ask(trouble.cause, [(one.words, partial(self._answer, one, about)) for one in choices])
            self.banner.answers[0].setFocus()
        elif trouble:
            self.banner.show_message(str(trouble), "bad")
        else:
            self.banner.clear()

    def _answer(self, answer: Answer, about: str) -> None:
        self._run(self.form.answer(answer, about))

    def _pick_plan_file(self) -> None:
        suggested = next(filter(Path.is_dir, self.form.plan().history[0].parents)) / "plan.toml"
        name, _ = QFileDialog.getSaveFileName(self, tr("Save plan"), str(suggested), f"{tr('Plans')} (*.toml)")
        if name:
            self.save_plan(Path(name))
