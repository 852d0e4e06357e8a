"""How good is the list, and whom does it serve worse?"""

from PySide6.QtCore import Qt, Signal

from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui.results.page import Page
from edufair_desktop.ui.results.parts import SectionCard, SideBySide
from edufair_desktop.ui.widgets.basics import Card, button, label
from engine.core.language import later, number, tr, trn
from engine.reports import narrative
from engine.reports.audit_words import fairness_summary
from engine.reports.baseline_words import comparison
from engine.reports.phrases import Section, head_count, listed_count
from engine.results.results import Results

_MOST_WARNINGS = 6


class Figure(Card):
    def __init__(self) -> None:
        super().__init__()
        self.number, self.caption = label(style="figure"), label(style="muted")
        self.body.setSpacing(2)
        self.body.addWidget(self.number)
        self.body.addWidget(self.caption)
        self.body.addStretch()


class OverviewPage(Page):
    title, topic = later("Overview"), "overview"
    rule_requested = Signal()

    def __init__(self, runner: JobRunner) -> None:
        super().__init__(runner)
        self.figures = [Figure() for _ in range(4)]
        self.cards = [SectionCard() for _ in range(6)]
        summary, quality, fairness, plain, self.warnings, limits = self.cards
        self.rule_button = button(tr("Make a list by rule instead"), "primary")
        self.rule_button.clicked.connect(self.rule_requested)
        summary.body.addWidget(self.rule_button, 0, Qt.AlignmentFlag.AlignLeft)
        for card in (quality, fairness):
            card.body.addStretch()
        figures, questions = SideBySide(self.figures, 560), SideBySide([quality, fairness])
        for widget in (figures, summary, questions, plain, self.warnings, limits):
            self.body.addWidget(widget)
        self.body.addStretch()

    def refresh(self, results: Results) -> None:
        self.load(lambda: (_key_counts(results), _sections(results)), lambda made: self._show(results, *made))

    def _show(self, results: Results, counts: list[tuple[str, str]], sections: list[Section]) -> None:
        for place, figure in enumerate(self.figures):
            figure.setVisible(place < len(counts))
        for figure, (count, caption) in zip(self.figures, counts, strict=False):
            figure.number.setText(count)
            figure.caption.setText(caption)
        for card, section in zip(self.cards, sections, strict=True):
            card.show_section(section)
            card.setVisible(bool(section.lead or section.details))
        self.rule_button.setVisible(results.forecast.no_signal and results.forecast.rule_possible)


def _sections(results: Results) -> list[Section]:
    return [
        narrative.list_summary(results),
        narrative.quality(results),
        fairness_summary(results),
        comparison(results),
        _warnings(results),
        narrative.limits(results),
    ]


def _warnings(results: Results) -> Section:
    warnings = [str(finding) for finding in results.findings if finding.severity == "warning"]
    if len(warnings) > _MOST_WARNINGS:
        more = len(warnings) - _MOST_WARNINGS
        warnings[_MOST_WARNINGS:] = [
            trn("See the Data page for {count:,} more warning.", "See the Data page for {count:,} more warnings.", more)
        ]
    return Section(tr("Worth checking"), "", tuple(warnings), "caution")


def _key_counts(results: Results) -> list[tuple[str, str]]:
    counts = []
    roster, record = results.roster, results.track_record
    if roster is not None:
        counts += [
            (number(head_count(roster)), tr("students on this year’s roster")),
            (number(listed_count(results)), tr("listed for support")),
        ]
    elif record is not None:
        counts += [
            (number(record.students), tr("past results checked")),
            (number(record.failures), tr("of them were failures")),
        ]
    if record is not None and record.listed and record.failures:
        counts += [
            (number(record.found), tr("of {count:,} past failures would have been listed", count=record.failures)),
            (number(record.missed), tr("of {count:,} past failures would have been missed", count=record.failures)),
        ]
    return counts
