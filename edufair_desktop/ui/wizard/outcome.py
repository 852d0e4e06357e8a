"""Step 2: what failing means."""

from dataclasses import replace

from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QRadioButton

from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui.widgets.basics import Card, row
from edufair_desktop.ui.wizard.draft import Draft
from edufair_desktop.ui.wizard.outcome_forms import Form, MarksForm, RepeatsForm
from edufair_desktop.ui.wizard.outcome_values import ValuesForm
from edufair_desktop.ui.wizard.page import Page
from edufair_desktop.ui.wizard.years_card import Years, YearsCard
from engine import Outcome, Refusal
from engine.core.language import later, tr

_WAYS = (later("A column gives the result"), later("A mark below a limit"), later("The same grade next year"))
_CHECK = later("Do these look like your school? A year that stands out may hold a value in the wrong group.")
_LATER = later("These are counted at step 4, once each student’s rows and years are linked.")


class OutcomePage(Page):
    topic = "outcome"

    def __init__(self, runner: JobRunner) -> None:
        super().__init__(
            runner, tr("What counts as failing?"), tr("EduFair learns from the students who failed in the past.")
        )
        self.values, self.marks, self.repeats = ValuesForm(self.ask), MarksForm(self.ask), RepeatsForm(self.ask)
        self._forms: list[Form] = [self.values, self.marks, self.repeats]
        self.ways = QButtonGroup(self)
        self.years = YearsCard()
        self._shown: Draft | None = None
        card = Card()
        for number, (words, form) in enumerate(zip(_WAYS, self._forms, strict=True)):
            self.ways.addButton(QRadioButton(tr(words)), number)
            form.edited.connect(self._count)
            card.body.addWidget(form)
        self.years.marked.connect(self._mark_years)
        self.ways.idClicked.connect(self._show_form)
        sides = QHBoxLayout()
        sides.setSpacing(12)
        sides.addWidget(card, 3)
        sides.addWidget(self.years, 2)
        self.body.addLayout(row(*self.ways.buttons(), None, spacing=28))
        self.body.addLayout(sides, 1)

    @property
    def _form(self) -> Form:
        return self._forms[self.ways.checkedId()]

    def enter(self, draft: Draft) -> None:
        super().enter(draft)
        if draft is not self._shown:
            self._shown, outcome = draft, draft.outcome
            way = 0 if outcome is None or outcome.failed else 2 if outcome.repeats_grade else 1
            self.ways.button(way).setChecked(True)
            for form in self._forms:
                form.reset(draft, outcome if form is self._form else None)
        self._show_form()

    def blocker(self) -> str:
        if words := self._form.blocker():
            return words
        if self.years.tallies and not any(year.failed for year in self.years.tallies):
            if self._form is self.marks and not self.marks.limit.value():
                return tr("Type the lowest mark that passes.")
            return tr("Nobody counts as failed, so there is nothing to learn from.")
        if self.years.tallies and not any(year.passed for year in self.years.tallies):
            return tr("Nobody counts as passed, so there is nothing to learn from.")
        usual = [year for year in self.years.tallies if year.year not in self.years.unusual]
        if self.years.tallies and not any(year.failed for year in usual):
            return tr("Every year with failures is marked as unusual, so there is nothing to learn from.")
        return ""

    def fail(self, trouble: Refusal | str) -> None:
        self.years.show_note(tr("The years could not be counted."))
        super().fail(trouble)

    def _show_form(self) -> None:
        for form in self._forms:
            form.setVisible(form is self._form)
        self.stop()
        self.years.show_note("")
        self._form.load()

    def _count(self) -> None:
        outcome, draft = self._form.outcome(), self.draft
        draft.set_outcome(outcome)
        if outcome is None:
            self.stop()
            self.troubled.emit(None)
            self.years.show_note(tr("The counts appear once you have said who failed and who passed."))
            self.changed.emit()
            return
        plan, counted = draft.plan(), outcome if _shows_in_each_row(outcome, draft) else None
        note = tr(_CHECK if counted else _LATER)
        self.ask(lambda _: Years.of(draft, plan, counted), lambda years: self._show_years(years, note))

    def _show_years(self, years: Years, note: str) -> None:
        # The user may have ticked a year while these were counted.
        self.years.show_years(replace(years, unusual=self.years.unusual) if self.years.ticks else years, note)

    def _mark_years(self) -> None:
        self.draft.unusual_years = self.years.unusual
        self.changed.emit()


def _shows_in_each_row(outcome: Outcome, draft: Draft) -> bool:
    over_courses = outcome.below is not None and outcome.subjects > len(outcome.columns)
    return not (outcome.repeats_grade or over_courses or any(map(draft.is_aside, outcome.columns)))
