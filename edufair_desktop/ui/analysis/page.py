"""The Analysis page: the menu of studies, the open study, and the choice that is adopted."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog

import engine
from edufair_desktop.jobs import JobRunner
from edufair_desktop.session import Session
from edufair_desktop.ui.analysis.activity import Activity
from edufair_desktop.ui.analysis.desk import Desk, Prospect
from edufair_desktop.ui.analysis.findings import Drawn
from edufair_desktop.ui.analysis.menu import Menu
from edufair_desktop.ui.analysis.study import StudyView
from edufair_desktop.ui.project.saving import documents_folder
from edufair_desktop.ui.results import output
from edufair_desktop.ui.results.page import Page
from edufair_desktop.ui.results.tasks import Tasks
from edufair_desktop.ui.widgets.basics import Banner, button, row
from edufair_desktop.ui.wizard.role_words import moment
from engine import Plan, Progress
from engine.analysis.catalogue import NAMES, kind_of
from engine.analysis.settings import settled
from engine.analysis.study import Settings, StudyKind
from engine.core.language import later, tr
from engine.reading.sources import Sources
from engine.reports.study_words import adopted, as_recommended
from engine.results.results import Results


class AnalysisPage(Page):
    """`adopted` carries the new plan and its results. Studies have their own queue, so the other pages stay quick."""

    title, topic = later("Analysis"), "analysis"
    adopted = Signal(object, object)
    busy_changed = Signal()
    plan: Plan

    def __init__(self, runner: JobRunner, session: Session | None = None) -> None:
        super().__init__(runner)
        self._session = session
        own_queue = runner.beside()
        self.activity, self.menu, self.in_use = Activity(own_queue), Menu(), Banner()
        self.back, self.export = button(tr("All studies")), button(tr("Export…"))
        self.revert = button(tr("Go back to the recommended model"), "link")
        self.view: StudyView | None = None
        self.adopting = False
        self._may_adopt = True
        self._views: dict[str, StudyView] = {}
        self._desk = Desk()
        self._reading, self._estimating = Tasks(own_queue, self._refuse), Tasks(runner, self._refuse)
        self._folder = str(documents_folder())
        self._scroll_goal = 0
        self._lay_out()
        self.scroller.verticalScrollBar().rangeChanged.connect(self._scroll)
        self.export.clicked.connect(self._export)
        self.menu.picked.connect(self.open_study)
        self.back.clicked.connect(self._close_study)
        self.revert.clicked.connect(lambda: self._adopt(replace(as_recommended(self.plan), as_of=self._first_as_of)))
        self.activity.busy_changed.connect(self._busy_changed)

    def _lay_out(self) -> None:
        """The title, its buttons and the progress stay in sight above a long study."""
        top = row(self.heading, None, self.export, self.back)
        top.setContentsMargins(24, 12, 24, 8)
        self.heading.setWordWrap(False)
        self.frame.insertLayout(0, top)
        self.frame.insertWidget(1, self.activity)
        self.column.setContentsMargins(24, 0, 24, 16)
        self.in_use.body.setContentsMargins(12, 3, 6, 3)
        self.in_use.body.addWidget(self.revert)
        self.body.addWidget(self.in_use)
        self.body.addWidget(self.menu, 1)

    def begin(self, plan: Plan, sources: Sources | None = None) -> None:
        """Forget the studies of an earlier plan."""
        self.plan, self._desk, self._first_as_of = plan, Desk(sources), plan.as_of
        self._reading.cancel()
        self.activity.cancel()
        self._show(None)
        while self._views:
            self._views.popitem()[1].deleteLater()

    def take_over(self, old: AnalysisPage) -> None:
        """After `begin`, keep the studies of a page that was built in another language or theme."""
        old.activity.cancel()
        self._first_as_of = old._first_as_of
        for before in old._views.values():
            view = self._add_view(before.kind)
            view.form.put(before.form.settings())
            if before.findings:
                view.show_drawn(before.findings.drawn)
        self._show(self._views[old.view.kind.name] if old.view else None)

    def set_results(self, results: Results) -> None:
        self.plan = replace(self.plan, capacity=results.capacity)
        if self.menu.cards:
            # The page does not blink or lose its place, since what it shows outlasts the results.
            self.results = results
            self.reload()
        else:
            super().set_results(results)

    def refresh(self, results: Results) -> None:
        self._follow()
        if not self.menu.cards:
            self.load(lambda: {name: kind_of(name) for name in NAMES}, self._offer)
        else:
            self._estimate()

    def allow_adopting(self, allowed: bool) -> None:
        self._may_adopt = allowed
        self._follow()

    def open_study(self, name: str, settings: Settings | None = None) -> None:
        view = self._views.get(name) or self._add_view(kind_of(name))
        view.form.put(settled(view.kind, {**view.form.settings(), **(settings or {})}))
        self._show(view)
        view.run.setFocus()
        self._estimate()

    def _offer(self, kinds: dict[str, StudyKind]) -> None:
        self.menu.offer(kinds)
        self._follow()

    def _add_view(self, kind: StudyKind) -> StudyView:
        view = self._views[kind.name] = StudyView(kind)
        view.form.put(settled(kind, self.plan.analysis.get(kind.name, {})))
        view.form.changed.connect(self._edited)
        view.run.clicked.connect(partial(self._run, view))
        view.adopt_requested.connect(self._adopt)
        self.body.addWidget(view, 1)
        return view

    def _close_study(self) -> None:
        assert self.view
        card = self.menu.cards.get(self.view.kind.name)
        self._show(None)
        if card:
            card.open.setFocus()

    def _show(self, shown: StudyView | None) -> None:
        self.view = shown
        self._estimating.cancel()
        self.heading.setText(tr(shown.kind.title if shown else self.title))
        self.menu.setVisible(shown is None)
        self.back.setVisible(shown is not None)
        for view in self._views.values():
            view.setVisible(view is shown)
        self._scroll_goal = 0
        self.scroller.verticalScrollBar().setValue(0)
        self.activity.dismiss()
        self._follow()

    def _follow(self) -> None:
        choice, busy = adopted(self.plan), self.activity.busy
        lines = [tr("The lists are made with: {choice}.", choice=choice)] if choice else []
        if self.plan.as_of != self._first_as_of:
            lines.append(tr("The forecast is now made at {moment}.", moment=moment(self.plan.as_of)))
        self.in_use.show_message(" ".join(lines), "caution")
        self.in_use.setVisible(bool(lines))
        self.revert.setEnabled(self._may_adopt and not busy)
        self.export.setVisible(bool(self.view and self.view.findings))
        self.export.setEnabled(not busy)
        self.menu.mark([name for name, view in self._views.items() if view.findings])
        if self.view:
            self.view.follow(self.plan, busy, self._may_adopt)

    def _busy_changed(self) -> None:
        self.adopting &= self.activity.busy
        self._follow()
        self.busy_changed.emit()

    def _edited(self) -> None:
        self._follow()
        self._estimate()

    def _estimate(self) -> None:
        """The files are read when the first study is opened. Estimates do not wait behind a study that is running."""
        self._estimating.cancel()
        if (view := self.view) is None:
            return
        if self._desk.ready:
            asked = partial(self._desk.prospect, view.kind.name, view.form.settings())
            self._estimating.start(lambda _: asked(), partial(self._show_prospect, view))
        elif not self._reading.busy:
            self._reading.start(partial(self._desk.analyst, self.plan), lambda _: self._estimate())
        view.estimate.setText(view.estimate.text() if self._desk.ready else tr("Reading the files…"))

    def _show_prospect(self, view: StudyView, prospect: Prospect) -> None:
        view.form.offer(prospect.offers)
        view.estimate.setText(prospect.words)

    def _refuse(self, words: str) -> None:
        if self.view:
            self.view.estimate.setText(words)

    def _run(self, view: StudyView) -> None:
        def show(drawn: Drawn) -> None:
            view.show_drawn(drawn)
            self._follow()
            if view is self.view and view.isVisible():
                top = view.run.mapTo(self.content, view.run.rect().topLeft()).y() - 12
                self._scroll_goal = top if top > self.height() / 4 else 0
                self._scroll()
            elif view is not self.view:
                self.activity.say(tr("“{study}” has finished.", study=tr(view.kind.title)), "good")

        work = partial(self._desk.study, self.plan, view.kind.name, view.form.settings())
        self.activity.start(tr(view.kind.title), work, show)

    def _scroll(self) -> None:
        """Bring new conclusions into sight, once the page has grown to hold them."""
        bar = self.scroller.verticalScrollBar()
        if 0 < self._scroll_goal <= bar.maximum():
            bar.setValue(self._scroll_goal)
            self._scroll_goal = 0

    def _export(self) -> None:
        view = self.view
        assert view and view.findings
        dialog = QFileDialog(self, tr("Choose where to put the study’s folder"), self._folder)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        chosen = output.ask_path(dialog)
        dialog.deleteLater()
        if chosen:
            self._folder, folder = str(chosen), chosen / view.kind.name
            study = view.findings.study
            recording = self._session.recording("export") if self._session else nullcontext()

            def work(progress: Progress) -> None:
                with recording:
                    engine.write_study(study, folder, progress)

            words = tr("Saved the tables, the charts and a workbook in {folder}", folder=folder)
            self.activity.start(tr("Exporting"), work, lambda _: self.activity.say(words, "good"))

    def _adopt(self, chosen: Plan) -> None:
        plan = replace(chosen, capacity=self.plan.capacity)

        def take(results: Results) -> None:
            self.plan = plan
            self.adopted.emit(plan, results)
            self._follow()
            self.activity.say(*_outcome(results))

        self.adopting = True
        self.activity.start(tr("Making the lists again"), partial(self._desk.run, plan), take)


def _outcome(results: Results) -> tuple[str, str]:
    if results.forecast.no_signal:
        return tr("With this choice the forecast did no better than chance, so nobody is listed."), "bad"
    if results.forecast.rule is not None:
        return tr("The lists have been made again. They are by rule, and are not a forecast."), "caution"
    return tr("The lists have been made again. Check the Overview and Fairness pages before you print."), "good"
