"""Step 4: how many students staff can support."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui import theme
from edufair_desktop.ui.widgets.basics import Banner, Card, button, label, row
from edufair_desktop.ui.widgets.capacity import CapacityEditor
from edufair_desktop.ui.wizard.draft import Draft
from edufair_desktop.ui.wizard.file import span
from edufair_desktop.ui.wizard.matches import Matches
from edufair_desktop.ui.wizard.page import Page
from edufair_desktop.ui.wizard.role_words import AUDIT, PREDICT, group_of, moment
from edufair_desktop.ui.wizard.survey_card import Figures, ledger_lines, link_lines
from engine import Plan, Progress, Refusal
from engine.cohorts.outcomes import years_of
from engine.cohorts.overview import Survey, survey
from engine.core.arrays import group_numbers
from engine.core.language import later, number, tr, trn
from engine.core.text import listing, table_name
from engine.plan import roles
from engine.plan.answers import answers
from engine.plan.method import RULE
from engine.reading.cells import codes
from engine.reading.matching import needed
from engine.reading.table import Table
from engine.reports.phrases import failed_means
from engine.reports.study_words import adopted, as_recommended

_DOTS_ACROSS, _DOT_PITCH = 20, 22


class CapacityPage(Page):
    topic = "capacity"

    def __init__(self, runner: JobRunner) -> None:
        super().__init__(
            runner,
            tr("How many students can staff support?"),
            tr("A longer list misses fewer students, but takes more time. You can change this later."),
        )
        self.editor = CapacityEditor()
        self.count, self.detail = label(style="figure"), label(style="muted")
        self.summary, self.revert = label(), button(tr("Go back to the recommended model"), "link")
        self.revert.clicked.connect(self._revert)
        self.links = Figures(tr("Followed from year to year"))
        self.ledger = Figures(
            tr("What became of the rows"), tr("File"), tr("rows::Read"), tr("rows::Used"), tr("Set aside")
        )
        self.warnings, self.matches = Banner(), Matches(self)
        self._asking = self._stopped = False
        self._dots = Dots()
        self._sizes: dict[str, list[int]] = {}
        self.editor.changed.connect(self._edited)
        self._lay_out()

    def _lay_out(self) -> None:
        choice, summary = Card(), Card()
        choice.body.addWidget(label(tr("Staff can support"), "heading"))
        choice.body.addLayout(row(self.editor, None))
        choice.body.addWidget(self.count)
        choice.body.addWidget(self.detail)
        choice.body.addWidget(self._dots)
        summary.body.setSpacing(4)
        summary.body.addWidget(label(tr("Your choices"), "heading"))
        summary.body.addWidget(self.summary)
        summary.body.addWidget(self.revert, 0, Qt.AlignmentFlag.AlignLeft)
        summary.body.addWidget(self.matches)
        sides = QHBoxLayout()
        sides.setSpacing(12)
        for cards in ((choice, summary), (self.links, self.ledger)):
            side = QVBoxLayout()
            for card in cards:
                side.addWidget(card)
            side.addStretch()
            sides.addLayout(side, 1)
        self.body.addWidget(self.warnings)
        self.body.addLayout(sides)
        self.body.addStretch()

    @property
    def stuck(self) -> bool:
        return self._stopped and not self.busy

    def enter(self, draft: Draft) -> None:
        super().enter(draft)
        plan, groups = draft.plan(), draft.capacity_groups
        self.editor.set_groups(groups)
        self.editor.set_capacity(plan.capacity)
        self._summarise()
        self._asking = self._stopped = False
        self._show_survey(None, {})
        self.matches.show_draft(draft)

        def look(progress: Progress) -> Callable[[], None]:
            sources = draft.shelf.following(plan, progress).sources
            if side := next((side for side in sources.extra if needed(side, sources, plan)), None):
                return partial(self._ask_who, side)
            found = survey(plan, sources, progress)
            sizes = {by: _group_sizes(sources.years[-1], plan, by) for by in ("all", *groups)}
            return partial(self._show_survey, found, sizes)

        self.ask(look, lambda show: show())

    def blocker(self) -> str:
        return tr("Answer the question above.") if self._asking else ""

    def fail(self, trouble: Refusal | str) -> None:
        self._asking = isinstance(trouble, Refusal) and bool(answers(trouble))
        self._stopped = not self._asking
        super().fail(trouble)

    def _ask_who(self, side: Table) -> None:
        def without(plan: Plan) -> Plan:
            return replace(plan, extra=tuple(entry for entry in plan.extra if entry.file != side.path))

        self._asking = True
        replies = [
            (tr("Match the students…"), partial(self.matches.review, side)),
            (tr("Leave this file out"), lambda: self.amended.emit(without)),
        ]
        words = later("{file} has its own student ids. EduFair can propose who is who, for you to confirm.")
        self.asked.emit(tr(words, file=table_name(side.name)), replies)

    def _revert(self) -> None:
        self.draft.adopt(as_recommended(self.draft.plan()))
        self._summarise()

    def _summarise(self) -> None:
        draft, plan = self.draft, self.draft.plan()
        groups = [group_of(column) for column in draft.columns]
        years = draft.shelf.past_years
        lines = [
            trn("{count} past year, and a roster.", "{count} past years, and a roster.", years)
            if plan.roster
            else trn("{count} past year, and no roster.", "{count} past years, and no roster.", years),
            failed_means(plan),
            trn(
                "{count:,} column used to predict, {audited:,} only for the audit.",
                "{count:,} columns used to predict, {audited:,} only for the audit.",
                groups.count(PREDICT),
                audited=groups.count(AUDIT),
            ),
            _when_made(plan) * (plan.as_of != roles.YEAR_START),
            tr("A list by rule, as the saved plan asks.") * (plan.model == RULE),
            tr("Marked as unusual: {years}.", years=listing(plan.unusual_years)) * bool(plan.unusual_years),
            tr("The lists are made with: {choice}.", choice=adopted(plan)) * plan.adopted,
        ]
        self.revert.setVisible(plan.adopted)
        self.summary.setText("\n".join(filter(None, lines)))

    def _show_survey(self, found: Survey | None, sizes: dict[str, list[int]]) -> None:
        counts = tr("Enrolments") if self.draft.having(roles.COURSE) else tr("Students")
        self.links.headings = (tr("Year"), counts, tr("Seen before"), tr("Failed"))
        self.links.show_lines(link_lines(found) if found else [])
        self.ledger.show_lines(ledger_lines(found) if found else [])
        warnings = [str(finding) for finding in found.findings if finding.severity == "warning"] if found else []
        self.warnings.show_message("\n".join(warnings), "caution")
        self.warnings.setVisible(bool(warnings))
        self._sizes = sizes
        self._edited()

    def _edited(self) -> None:
        capacity = self.draft.capacity = self.editor.capacity()
        if not self._sizes:
            self.count.clear()
            self.detail.clear()
            self._dots.show_share(0)
            return
        places = [*capacity.schools.values()] or [capacity.places(size) for size in self._sizes[capacity.by]]
        (students,) = self._sizes["all"]
        listed = min(sum(places), students)
        self._dots.show_share(listed / students)
        self.count.setText(trn("About {count:,} student", "About {count:,} students", listed))
        self.detail.setText(" ".join(_shared_out(places, capacity.by, students, bool(self.draft.sources.roster))))


class Dots(QWidget):
    """A hundred students, with the listed ones filled in."""

    def __init__(self) -> None:
        super().__init__()
        self._listed = 0
        self.setFixedSize(_DOTS_ACROSS * _DOT_PITCH, 100 // _DOTS_ACROSS * _DOT_PITCH)

    def show_share(self, share: float) -> None:
        self._listed = round(100 * share)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for dot in range(100):
                across, down = divmod(dot, 100 // _DOTS_ACROSS)
                painter.setBrush(QColor(theme.BRAND if dot < self._listed else theme.LINE))
                painter.drawEllipse(across * _DOT_PITCH, down * _DOT_PITCH, _DOT_PITCH - 6, _DOT_PITCH - 6)


def _when_made(plan: Plan) -> str:
    day, when = plan.checkpoints.get(plan.as_of), moment(plan.as_of)
    if day is None:
        return tr("Made at {moment}.", moment=when)
    if isinstance(day, int):
        return tr("Made at {moment}, with dated rows up to day {day}.", moment=when, day=day)
    return tr("Made at {moment}, with dated rows up to {date}.", moment=when, date=day)


def _shared_out(places: list[int], by: str, students: int, has_roster: bool) -> Iterator[str]:
    yield tr(
        "of the {count:,} on the roster." if has_roster else "of the {count:,} in the latest year.", count=students
    )
    if by != "all":
        each = span([number(count) for count in sorted(places)])
        yield tr("Places in each school: {each}." if by == roles.SCHOOL else "Places in each grade: {each}.", each=each)
    if not has_roster:
        yield tr("Without a roster, this only sets the size of list to check.")


def _group_sizes(table: Table, plan: Plan, by: str) -> list[int]:
    """The students in each group in the file's latest year, as the file stands, before any row is set aside."""
    year, _ = years_of([table], next(filter(table.has, plan.having(roles.YEAR)), None))
    ids = [codes(table.column(name)) for name in plan.having(roles.ID) if table.has(name)] or [np.arange(len(year))]
    group = group_numbers(year, *(codes(table.column(name)) for name in plan.having(by)))
    latest = year == year.max()
    return list(pd.Series(group_numbers(*ids)[latest]).groupby(group[latest]).nunique())
