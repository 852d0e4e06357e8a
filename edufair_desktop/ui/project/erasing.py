"""Erasing a student, a school year or the demographic columns, once the user has confirmed it."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from edufair_desktop.erasure_words import erased_columns, erased_rows
from edufair_desktop.session import Session
from edufair_desktop.ui.project.dialogs import Form, add_line
from edufair_desktop.ui.widgets.basics import label
from edufair_desktop.ui.widgets.inputs import Choice
from engine import Progress, Refusal
from engine.core.language import tr
from engine.plan import roles
from engine.project.project import Project
from engine.results.results import Results

Erasure = Callable[[Project, Progress], str]


class EraseDialog(Form):
    """`erased` carries what went, in words, and their tone."""

    erased = Signal(str, str)

    def __init__(self, parent: QWidget, session: Session, title: str, about: str) -> None:
        super().__init__(parent, title, about, tr("Erase"))
        self._session = session
        self.sure = QCheckBox(tr("I understand that this cannot be undone"))
        self.body.insertWidget(1, self.sure)
        self.confirm.setEnabled(False)
        self.sure.toggled.connect(lambda sure: self.confirm.setEnabled(sure and not self.working))

    def erasure(self) -> Erasure:
        raise NotImplementedError

    def open(self) -> None:
        self.setTabOrder(self.focusWidget() or self.sure, self.sure)
        super().open()

    def submit(self) -> None:
        erase = self.erasure()

        def work(project: Project, progress: Progress) -> tuple[str, str]:
            try:
                return erase(project, progress), "good"
            except Refusal as refusal:
                if refusal.code != "erase-unfinished":
                    raise
                return str(refusal), "caution"

        self._session.start(work, self._finish, self.fail)

    def fail(self, words: str) -> None:
        super().fail(words)
        self.sure.setChecked(False)

    def _finish(self, outcome: tuple[str, str]) -> None:
        self._session.show()
        self.succeed()
        self.erased.emit(*outcome)


class EraseStudent(EraseDialog):
    def __init__(self, parent: QWidget, session: Session, results: Results) -> None:
        about = tr("Their records in every year, and the decisions about them, go from the project and its backups.")
        super().__init__(parent, session, tr("Erase a student"), about)
        self._roster = results.roster
        has_ids = bool(results.forecast.plan.having(roles.ID))
        self.student = add_line(self.column, tr("Student ID") if has_ids else tr("Full name"))
        self.who = label(style="muted", wrap=False)
        self.who.setVisible(has_ids)
        self.column.addWidget(self.who)
        self.student.textChanged.connect(self._look_up)
        self.student.setFocus()

    def erasure(self) -> Erasure:
        student = self.student.text()
        return lambda project, progress: erased_rows(project.erase_student(student, progress))

    def _look_up(self, typed: str) -> None:
        self.sure.setChecked(False)
        roster = self._roster
        names = [] if roster is None else roster["name"][roster["id"] == typed.strip()].fillna(typed).tolist()
        found = tr("On the roster: {name}", name=names[0]) if names else tr("Not on this roster. Past years count too.")
        self.who.setText(found if typed.strip() else "")


class EraseYear(EraseDialog):
    def __init__(self, parent: QWidget, session: Session, years: Iterable[str]) -> None:
        about = tr("Its records, lists and decisions go from the project and its backups.")
        super().__init__(parent, session, tr("Erase a school year"), about)
        self.year = Choice(tr("School year"), {year: year for year in years})
        self.year.currentIndexChanged.connect(lambda: self.sure.setChecked(False))
        self.column.addWidget(self.year)
        self.year.setFocus()

    def erasure(self) -> Erasure:
        year = self.year.currentText()
        return lambda project, progress: erased_rows(project.erase_year(year, progress))


class EraseDemographics(EraseDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        about = tr("They go from the project and its backups. The lists stay, but can no longer be audited by them.")
        super().__init__(parent, session, tr("Erase the demographic columns"), about)

    def erasure(self) -> Erasure:
        return lambda project, progress: erased_columns(project.erase_demographics(progress))
