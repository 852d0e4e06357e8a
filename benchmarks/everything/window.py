"""The work as clicks in the window. Each job lasts until the window has shown its outcome."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton

import engine
from benchmarks.everything import work
from benchmarks.everything.work import Jobs
from benchmarks.window import shown_window, ticks
from edufair_desktop.errors import Problem
from edufair_desktop.ui.documents.page import MODEL_CARD, SCHOOL
from edufair_desktop.ui.project.erasing import EraseStudent
from edufair_desktop.ui.results import output
from engine.analysis.catalogue import NAMES
from engine.project.project import Project


class Clicks:
    def __init__(self, plan: engine.Plan) -> None:
        self.plan, self.window = plan, shown_window()
        self._prepare(plan)

    def main_job(self) -> None:
        self._click(self.window.wizard.next)

    def forms(self) -> Jobs:
        for name, path in work.forms(self.plan).items():
            self._do(self.window.start.new.click)
            yield name, partial(self._do, partial(self.window.wizard.files.add, [path]))
        self._make_lists(self.plan)

    def learners(self) -> Jobs:
        return self._adopting(work.learners(self.plan))

    def remedies(self) -> Jobs:
        return self._adopting(work.remedies(self.plan))

    def studies(self) -> Jobs:
        self._make_lists(work.for_studies(self.plan))
        for name in NAMES:
            self._do(partial(self.window.results.open_study, name))
            yield name, self._study
        self._make_lists(self.plan)

    def exports(self) -> Jobs:
        view = self.window.results
        printing, documents = view.printing, view.documents
        self._do(partial(view.side.go, printing))
        printing.gaps.tick.setChecked(True)
        yield "lists, .xlsx", partial(self._save, printing.xlsx_button, "lists.xlsx")
        yield "report", partial(self._do, partial(printing.choices.document.choose, "report"))
        yield "report, .xlsx", partial(self._save, printing.xlsx_button, "report.xlsx")
        yield "report for sharing", partial(self._do, partial(printing.choices.document.choose, "sharing"))
        self._do(partial(view.side.go, documents))
        yield "heads' reports", partial(self._save, documents.all_button, "heads")
        self._do(documents.kinds[SCHOOL].click)
        yield "model card", partial(self._click, documents.kinds[MODEL_CARD])
        self._do(partial(view.side.go, view.project))
        view.project.pack.name.setText("District")
        yield "model pack", partial(self._save, view.project.pack.save, "a.edufair-pack")

    def project(self) -> Jobs:
        view, session = self.window.results, self.window.session
        session.lists.save(project := Project.create(self.plan.history[0].with_suffix(".edufair"), work.PASSPHRASE))
        self._do(partial(session.open, project))
        self._do(partial(view.side.go, view.year))
        card = view.year.cards["update"]
        next(iter(card.fields.values())).set_paths([self.plan.roster])
        yield "roster update", partial(self._click, card.go)
        dialog = EraseStudent(view, session, view.results)
        dialog.student.setText(view.results.roster["id"].iloc[0])
        dialog.sure.setChecked(True)
        yield "erase a student", partial(self._click, dialog.confirm)

    def _prepare(self, plan: engine.Plan) -> None:
        self._do(partial(self.window.open_plan, work.saved(plan, "window")))
        for _ in ("Outcome", "Columns", "Capacity"):
            self._click(self.window.wizard.next)

    def _make_lists(self, plan: engine.Plan) -> None:
        self._prepare(plan)
        self.main_job()

    def _adopting(self, plans: dict[str, engine.Plan]) -> Jobs:
        self._do(partial(self.window.results.open_study, NAMES[0]))
        adopt = self.window.results.analysis.view.adopt_requested.emit
        yield from ((name, partial(self._do, partial(adopt, plan))) for name, plan in plans.items())
        self._do(partial(adopt, self.plan))

    def _study(self) -> None:
        study = self.window.results.analysis.view
        self._do(study.run.click)
        if not study.findings:
            raise Problem(self.window.results.analysis.activity.banner.text())

    def _save(self, button: QAbstractButton, name: str) -> None:
        path: Path = self.plan.history[0].with_name(name)
        output.ask_path = lambda _: path
        self._click(button)
        if not path.exists():
            raise Problem("Nothing was saved.")

    def _click(self, button: QAbstractButton) -> None:
        assert button.isEnabled()
        self._do(button.click)

    def _do(self, action: Callable[[], object]) -> None:
        ticks(action, lambda _: not self.window.runner.busy)
