"""The window: start page, wizard and results, one at a time."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QStackedWidget, QVBoxLayout, QWidget

import engine
from edufair_desktop.commands import checked_plan
from edufair_desktop.errors import words_for
from edufair_desktop.jobs import JobRunner
from edufair_desktop.session import Session
from edufair_desktop.ui import fault_report
from edufair_desktop.ui.loading import load_learners, load_reader
from edufair_desktop.ui.project.keeper import Keeper
from edufair_desktop.ui.project.opening import Refused, RestoreDialog
from edufair_desktop.ui.project.saving import documents_folder, file_types
from edufair_desktop.ui.start import StartPage
from edufair_desktop.ui.widgets.basics import Banner, button
from edufair_desktop.ui.widgets.keyboard import Screen
from engine import Progress
from engine.core.language import tr

# Whatever brings in pandas or the learners is imported where it is used, so that the start page does not wait for it.
if TYPE_CHECKING:
    from edufair_desktop.ui.packs.use import UsePack
    from edufair_desktop.ui.results.view import ResultsView
    from edufair_desktop.ui.wizard.draft import Draft
    from edufair_desktop.ui.wizard.shelf import Shelf
    from edufair_desktop.ui.wizard.wizard import Wizard

_ROOMY = QSize(1320, 820)
_SMALLEST = QSize(900, 440)
_RETRY_MS = 50


def _shelf(plan_file: Path | None, progress: Progress) -> Shelf:
    from edufair_desktop.ui.wizard.shelf import Shelf

    return Shelf.of_plan(checked_plan(plan_file), progress) if plan_file else Shelf()


class Window(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(_SMALLEST)
        self.runner = JobRunner(self)
        self.runner.faulted.connect(partial(fault_report.offer, self))
        self.session = Session(self.runner, self)
        self.keeper = Keeper(self, self.runner, self.session)
        self.keeper.not_opened.connect(self._not_opened)
        self.banner, self.pages, self._dismiss = Banner(), QStackedWidget(), button("", "link")
        self._rebuilding = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._rebuilding.timeout.connect(self.rebuild)
        self._left: QWidget | None = None
        self._in_wizard: object = None
        self._warned = ""
        self._closing = False
        self._sample: TemporaryDirectory[str] | None = None
        self._lay_out()
        self._build()

    def _lay_out(self) -> None:
        self._dismiss.clicked.connect(self.banner.clear)
        self.banner.body.addWidget(self._dismiss)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(self.pages, 1)

    def _build(self) -> None:
        self._dismiss.setText(tr("Dismiss"))
        self.start = start = StartPage()
        self.pages.addWidget(start)
        start.new.clicked.connect(lambda: self._open(partial(_shelf, None)))
        start.sample.clicked.connect(self._open_sample)
        start.saved.clicked.connect(self._pick_plan)
        start.pack.clicked.connect(lambda: self.open_pack(None))
        start.project.clicked.connect(self._pick_project)
        start.recent.picked.connect(self.open_project)
        start.resume.clicked.connect(lambda: self.pages.setCurrentWidget(self._left or start))
        start.settings.changed.connect(self.rebuild)
        self.session.wanted.connect(self.keeper.save)
        self.session.offered.connect(self.keeper.offer)
        self.session.troubled.connect(self._show_error)
        self.session.emptied.connect(self._close_project)
        self.session.shown.connect(self._show_lists)
        self.session.changed.connect(self._follow_project)
        self.session.written.connect(self._follow_project)
        self._follow_project()

    @cached_property
    def wizard(self) -> Wizard:
        from edufair_desktop.ui.wizard.wizard import Wizard

        wizard = Wizard(self.runner)
        wizard.left.connect(self._leave_wizard)
        wizard.finished.connect(self._take_from_wizard)
        self.pages.addWidget(wizard)
        self.runner.start(load_learners, lambda _: None, self._show_error)
        return wizard

    @cached_property
    def packing(self) -> UsePack:
        from edufair_desktop.ui.packs.use import UsePack

        screen = UsePack(self.runner)
        screen.left.connect(self._leave_wizard)
        screen.finished.connect(self._take_from_pack)
        self.pages.addWidget(screen)
        return screen

    @cached_property
    def results(self) -> ResultsView:
        from edufair_desktop.ui.results.view import ResultsView

        view = ResultsView(self.runner, self.session)
        view.edit_requested.connect(self._edit)
        view.rule_requested.connect(lambda: self._return_to_wizard(lambda wizard: wizard.run_by_rule()))
        view.new_requested.connect(self._show_start)
        view.adopted.connect(self._keep_adopted)
        view.side.settings.changed.connect(self.rebuild)
        self.pages.addWidget(view)
        return view

    def show_fitted(self) -> None:
        room = self.screen().availableSize()
        self.setMinimumSize(_SMALLEST.boundedTo(room))
        self.resize(_ROOMY.boundedTo(room))
        if room.width() > _ROOMY.width() and room.height() > _ROOMY.height() + 40:
            self.show()
        else:
            self.showMaximized()

    def load_ahead(self) -> None:
        self.runner.start(load_reader, lambda _: None, self._show_error)

    def show_unexpected(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):
            self.close()
        else:
            self._show_error(words_for(error))
            fault_report.offer(self, error)

    def open_plan(self, plan_file: Path) -> None:
        self._open(partial(_shelf, plan_file))

    def open_pack(self, path: Path | None) -> None:
        def begin(_: None) -> None:
            self.start.show_waiting(False)
            self.pages.setCurrentWidget(self.packing)
            if path:
                self.packing.open_pack(path)

        self._start_afresh(lambda: self.runner.start(load_learners, begin, self.start.show_error))

    def open_project(self, path: Path) -> None:
        def begin() -> None:
            self.keeper.open(path)
            self.runner.start(load_learners, lambda _: None, self._show_error)

        if self.session.project and self.session.project.path == path:
            self.pages.setCurrentWidget(self.results)
        else:
            self._start_afresh(begin)

    def rebuild(self) -> None:
        """In the language and theme of the moment. It waits while a job or a dialog may still use the old screens."""
        old = {name: vars(self)[name] for name in ("start", "wizard", "results") if name in vars(self)}
        updating = "results" in old and self.results.updating
        if self.runner.busy or updating or QApplication.activeModalWidget() or QApplication.activePopupWidget():
            self._rebuilding.start()
            return
        shown, left = self.pages.currentWidget(), self._left
        self.session.forget_listeners()
        self.banner.clear()
        for name in old:
            delattr(self, name)
        if packing := vars(self).pop("packing", None):
            self.pages.removeWidget(packing)
            packing.deleteLater()
        self._left = None
        self._build()
        for name, screen in old.items():
            if name != "start" and (name != "results" or self.session.lists):
                getattr(self, name).take_over(screen)
            if screen is shown:
                self.pages.setCurrentWidget(getattr(self, name))
            if screen is left:
                self._remember(getattr(self, name))
        for screen in old.values():
            self.pages.removeWidget(screen)
            screen.deleteLater()

    def shut_down(self) -> None:
        """At once, and without asking."""
        self._closing = True
        self._rebuilding.stop()
        self.runner.shutdown()
        if project := self.session.project:
            project.close()
        if self._sample:
            self._sample.cleanup()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closing or self.keeper.settled:
            event.accept()
            self.hide()
            self.shut_down()
        else:
            event.ignore()
            self.keeper.settle(self._close_now)

    def _close_now(self) -> None:
        self._closing = True
        self.close()

    def _show_error(self, words: str) -> None:
        self.banner.show_message(words, "bad")

    def _follow_project(self) -> None:
        project = self.session.project
        self.setWindowTitle(f"{project.path.stem} – EduFair" if project else "EduFair")
        warnings = " ".join(map(str, project.warnings)) if project else ""
        if warnings and warnings != self._warned:
            self.banner.show_message(warnings, "caution")
        self._warned = warnings

    def _pick_plan(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self, tr("Open a saved plan"), str(documents_folder()), f"{tr('Plans')} (*.toml)"
        )[0]:
            self.open_plan(Path(name))

    def _pick_project(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Open a project"), str(documents_folder()), file_types())[0]:
            self.open_project(Path(name))

    def _not_opened(self, path: Path, refused: Refused) -> None:
        def restore() -> None:
            RestoreDialog(self, self.runner, path, refused.backups, self.open_project).open()

        self.start.show_error(refused.words, restore if refused.backups else None)

    def _close_project(self, words: str) -> None:
        self._start_afresh(lambda: self.start.show_error(words))

    def _open_sample(self) -> None:
        self._sample = self._sample or TemporaryDirectory(prefix="edufair-sample-", ignore_cleanup_errors=True)
        folder = Path(self._sample.name)
        self._open(lambda progress: _shelf(engine.write_demo(folder, progress=progress), progress).as_sample())

    def _open(self, work: Callable[[Progress], Shelf]) -> None:
        self._start_afresh(lambda: self.runner.start(work, self._begin, self.start.show_error))

    def _start_afresh(self, then: Callable[[], object]) -> None:
        """Other files never join the open project by accident: it is closed first."""

        def closed() -> None:
            self._in_wizard = None
            self._remember(None)
            self.banner.clear()
            self.pages.setCurrentWidget(self.start)
            self.start.show_waiting(True)
            then()

        self.keeper.close(closed)

    def _begin(self, shelf: Shelf) -> None:
        self.start.show_waiting(False)
        self.wizard.begin(shelf)
        self.pages.setCurrentWidget(self.wizard)

    def _remember(self, screen: QWidget | None) -> None:
        self._left = screen
        self.start.resume.setVisible(screen is not None)

    def _show_start(self) -> None:
        self._remember(self.pages.currentWidget())
        self.pages.setCurrentWidget(self.start)

    def _leave_wizard(self) -> None:
        if self.session.lists:
            self.pages.setCurrentWidget(self.results)
        else:
            self._show_start()

    def _take_from_wizard(self, results: engine.Results) -> None:
        from edufair_desktop.lists import Lists
        from engine.project.stored_imports import Imported

        made = self.wizard.progress
        self._in_wizard = made.sources
        self.session.take(Lists(results, Imported(made.plan, made.sources), from_project=not made.draft.shelf.on_disk))

    def _take_from_pack(self, results: engine.Results) -> None:
        from edufair_desktop.lists import Lists

        self.session.take(Lists(results, self.packing.imported))

    def _show_lists(self) -> None:
        self.start.show_waiting(False)
        if self.pages.currentWidget() is not self.results:
            self.results.side.go(self.results.overview)
            self.pages.setCurrentWidget(self.results)

    def _wizard_is_current(self) -> bool:
        """After an erasure or a step of the year, its files are no longer what the lists were made from."""
        imported = self.session.lists.imported if self.session.lists else None
        return imported is not None and imported.sources is self._in_wizard

    def _keep_adopted(self, plan: engine.Plan) -> None:
        if self._wizard_is_current():
            self.wizard.keep_adopted(plan)

    def _edit(self) -> None:
        lists, packing = self.session.lists, vars(self).get("packing")
        if lists and packing and packing.imported is lists.imported:
            packing.form.capacity.set_capacity(lists.results.capacity)
            self.pages.setCurrentWidget(packing)
        else:
            self._return_to_wizard(lambda wizard: wizard.edit())

    def _return_to_wizard(self, then: Callable[[Wizard], None]) -> None:
        from edufair_desktop.ui.project.stored_files import stored_draft

        lists = self.session.lists
        if not (lists and lists.imported and lists.changeable):
            return
        imported = lists.imported

        def go(draft: Draft | None = None) -> None:
            if self.session.lists is not lists:
                return
            if draft:
                self.wizard.begin(draft.shelf)
                self.wizard.draft, self._in_wizard = draft, imported.sources
            self.wizard.keep_capacity(lists.results.capacity)
            self.pages.setCurrentWidget(self.wizard)
            then(self.wizard)

        if self._wizard_is_current():
            go()
        else:
            self.runner.start(partial(stored_draft, imported), go, self._show_error)
