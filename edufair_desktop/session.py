"""What one window has open: the project, the lists on show, and what people decided.

A print holds the project for as long as it takes, so the project is only ever used inside a job.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from edufair_desktop.jobs import Job, JobRunner
from engine import Progress, Refusal

if TYPE_CHECKING:
    from edufair_desktop.lists import Lists
    from engine.project.contents import Run
    from engine.project.project import Project
    from engine.results.decisions import Decision

Action = Literal["print", "export"]


class Session(QObject):
    """`changed`: a project was opened or closed, or `run` is another. `shown`: `lists` are of another forecast.

    `written`: a job may have changed the project. `wanted` and `offered` carry what to do once the user has saved a
    project, which they may decline if it is only offered. `emptied` says why the project has no lists to show.
    """

    changed = Signal()
    shown = Signal()
    deciding = Signal()
    decided = Signal()
    written = Signal()
    wanted = Signal(object)
    offered = Signal(object)
    writing_changed = Signal()
    troubled = Signal(str)
    emptied = Signal(str)

    def __init__(self, runner: JobRunner, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self.lists: Lists | None = None
        self.decisions: dict[str, Decision] = {}
        self.undecided = 0
        self.writers: set[QObject] = set()
        self._runner = runner
        self._showing: Job | None = None
        self._refused = ""
        self._announced: Run | None = None
        self.written.connect(self._announce)

    @property
    def run(self) -> Run | None:
        """The run on show or, until a changed capacity is saved, the one that it was changed from."""
        return (self.lists.run or self.lists.before) if self.lists else None

    @property
    def unsaved(self) -> bool:
        return self.lists is not None and self.lists.run is None

    @property
    def worth_keeping(self) -> bool:
        """Whether the lists are of real students, and can be saved."""
        return bool(self.lists and self.lists.imported and not self.lists.results.forecast.plan.synthetic)

    def open(self, project: Project) -> None:
        """Take over an open project: one that the lists have just been saved in, or else one whose lists to show."""
        self.project = project
        if self.lists is None:
            self.show()
        self._announced = self.run
        self.changed.emit()

    def release(self) -> Project | None:
        """Forget everything, and hand back the project to be closed."""
        project, self.project, self.lists, self.decisions = self.project, None, None, {}
        self._stop_showing()
        self.changed.emit()
        return project

    def require(self, then: Callable[[], None]) -> None:
        """Go on once there is a project, with `run` in it."""
        if self.project is None:
            self.wanted.emit(then)
        elif self.run is None:
            self.save(then)
        else:
            then()

    def offer(self, then: Callable[[], None]) -> None:
        """Before lists are issued, give the user the chance to keep them."""
        if self.project is None and self.worth_keeping:
            self.offered.emit(then)
        else:
            then()

    def set_writing(self, writer: QObject, writing: bool) -> None:
        self.writers = self.writers | {writer} if writing else self.writers - {writer}
        self.writing_changed.emit()

    def take(self, lists: Lists) -> None:
        """Show new lists, and save them if there is a project."""
        self._stop_showing()
        if self.project is None:
            self._shown((lists, []))
            return

        def work(project: Project, progress: Progress) -> tuple[list[Decision], str]:
            decisions = lists.decisions(project)
            try:
                lists.save(project, progress)
            except Refusal as refusal:
                return decisions, str(refusal)
            return decisions, ""

        def done(found: tuple[list[Decision], str]) -> None:
            self._shown((lists, found[0]))
            self.written.emit()
            if found[1]:
                self.troubled.emit(found[1])

        self._showing = self.read(work, done, partial(self._not_shown, False))

    def show(self, run: Run | None = None) -> None:
        """Load a stored run into the result pages: by default the list in use."""

        def load(project: Project, progress: Progress) -> tuple[Lists, list[Decision]]:
            from edufair_desktop.lists import Lists

            lists = Lists.stored(project, run, progress)
            return lists, lists.decisions(project)

        self._stop_showing()
        self._showing = self.read(load, self._shown, partial(self._not_shown, run is None))

    def save(self, then: Callable[[], None] = lambda: None) -> None:
        self.start(lambda *_: None, lambda _: then(), self.troubled.emit)

    def finish(self, done: Callable[[], None], failed: Callable[[str], None]) -> None:
        """Save the lists, after every decision that is still on its way."""
        self._refused = ""
        self.start(lambda *_: None, lambda _: failed(self._refused) if self._refused else done(), failed)

    def forget_listeners(self) -> None:
        """Before the screens are deleted: Qt would go on calling any plain function that they connected."""
        QObject.disconnect(self, None, None, None)  # type: ignore[call-overload]
        self.written.connect(self._announce)

    def decide(self, decision: Decision, failed: Callable[[str], None]) -> None:
        def work(project: Project, _: Progress) -> None:
            project.decide(decision)

        def finish(saved: bool) -> None:
            self.undecided -= 1
            if saved and self.run and self.run.school_year == decision.school_year:
                others = {who: own for who, own in self.decisions.items() if who != decision.student}
                blank = decision == type(decision)(decision.school_year, decision.student)
                self.decisions = others if blank else others | {decision.student: decision}
            self.decided.emit()

        def refuse(words: str) -> None:
            self._refused = words
            finish(False)
            failed(words)

        self.undecided += 1
        self.deciding.emit()
        self.start(work, lambda _: finish(True), refuse)

    def start[T](
        self,
        work: Callable[[Project, Progress], T],
        done: Callable[[T], None],
        failed: Callable[[str], None],
        progressed: Callable[[float, str], None] | None = None,
    ) -> Job:
        """A job that may change the project. The lists on show are saved first, so that it builds on them."""
        lists = self.lists

        def saving(project: Project, progress: Progress) -> T:
            try:
                if lists:
                    lists.save(project)
                return work(project, progress)
            finally:
                self.written.emit()

        return self.read(saving, done, failed, progressed)

    def read[T](
        self,
        work: Callable[[Project, Progress], T],
        done: Callable[[T], None],
        failed: Callable[[str], None],
        progressed: Callable[[float, str], None] | None = None,
    ) -> Job:
        """A job that only looks at the project."""
        project = self.project
        assert project
        return self._runner.start(lambda progress: work(project, progress), done, failed, progressed)

    def recording(self, action: Action, count: int | None = None, sheets: bool = False) -> AbstractContextManager[None]:
        """Put this round a print or export, inside its job. The lists are saved first, and it is logged if it ends."""
        return (
            self._recorded(self.project, self.lists, action, count, sheets)
            if self.project and self.lists
            else nullcontext()
        )

    @contextmanager
    def _recorded(
        self, project: Project, lists: Lists, action: Action, count: int | None, sheets: bool
    ) -> Iterator[None]:
        try:
            with project.recording(action, lists.save(project), count, sheets):
                yield
        finally:
            self.written.emit()

    def _shown(self, found: tuple[Lists, list[Decision]]) -> None:
        self._showing = None
        self.lists, decisions = found
        self.decisions = {decision.student: decision for decision in decisions}
        self._announced = self.run
        self.shown.emit()
        self.changed.emit()

    def _not_shown(self, in_use: bool, words: str) -> None:
        self._showing = None
        (self.emptied if in_use else self.troubled).emit(words)

    def _stop_showing(self) -> None:
        if self._showing:
            self._showing.cancel()
        self._showing = None

    def _announce(self) -> None:
        if self._announced != self.run:
            self._announced = self.run
            self.changed.emit()
        if self.project and (lists := self.lists):
            self.read(lambda project, _: lists.superseded(project), partial(self._follow, lists), lambda _: None)

    def _follow(self, lists: Lists, superseded: bool) -> None:
        """A job that is cancelled too late has saved its run all the same, and tells nobody."""
        if superseded and lists is self.lists and not (lists.earlier or self._showing):
            self.show()
