"""The audit: sentences first, then one column or pair at a time in charts, with the full tables behind them."""

from dataclasses import dataclass, replace

from PySide6.QtCore import Qt, Signal

from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui.results.chart import Chart
from edufair_desktop.ui.results.fairness_tables import FullTables
from edufair_desktop.ui.results.page import Page
from edufair_desktop.ui.results.parts import Folded, LongChoice, SectionCard, titled_card
from edufair_desktop.ui.results.sheet_table import SheetTable
from edufair_desktop.ui.widgets.basics import button, label, row
from engine.core.language import later, tr
from engine.fairness.details import Details
from engine.plan.roles import DEMOGRAPHIC
from engine.reports import charts, tables
from engine.reports.audit_findings import headline
from engine.reports.audit_tables import gaps_sheet
from engine.reports.audit_words import attribute_summary
from engine.reports.gap_words import need_words
from engine.reports.groups import attribute_title, attributes, pairs_with, telling_gaps
from engine.reports.phrases import Section, has_track_record
from engine.reports.staff_changes import changes_sheet, changes_summary
from engine.reports.tables import Sheet
from engine.results.results import Results


@dataclass(frozen=True)
class Audit:
    summary: Section
    details: Details
    past: Sheet
    roster: Sheet
    changes: Section
    before_and_after: Sheet | None
    remediable: str


def _audit(results: Results, attribute: str) -> Audit:
    summary, details = attribute_summary(results, attribute), results.details([attribute])
    changes = changes_summary(results)
    return Audit(
        replace(summary, details=(*summary.details, *need_words(details.groups, details.between))),
        details,
        tables.fairness_sheet(results, attribute),
        tables.selection_sheet(results, attribute),
        changes,
        changes_sheet(results, attribute) if changes.lead else None,
        _remediable(results, attribute),
    )


def _remediable(results: Results, shown: str) -> str:
    """A demographic column with a gap in miss rate, which is what remedies narrow: the one shown, if it has one."""
    if results.forecast.rule is not None or not has_track_record(results):
        return ""
    gaps = telling_gaps(results.fairness)
    columns = list(gaps["attribute"][(gaps["kind"] == DEMOGRAPHIC) & (gaps["miss_gap"] != "")])
    return shown if shown in columns else "".join(columns[:1])


class FairnessPage(Page):
    title, topic = later("Fairness"), "fairness"
    remedies_requested = Signal(str)

    def __init__(self, runner: JobRunner) -> None:
        super().__init__(runner)
        self.headline, self.summary = SectionCard(), SectionCard()
        self.gaps = SheetTable(tr("Every gap"))
        self.every_gap = Folded(tr("Show every gap"), tr("Hide the table of gaps"), self.gaps)
        self.remedies, self._remediable = button(""), ""
        self.remedies.clicked.connect(lambda: self.remedies_requested.emit(self._remediable))
        self.headline.body.addWidget(self.remedies, 0, Qt.AlignmentFlag.AlignLeft)
        self.headline.body.addWidget(self.every_gap)
        self.changes, self.before_and_after = SectionCard(), SheetTable(tr("Changes made by staff"))
        self.changes.body.addWidget(self.before_and_after)
        self.attribute, self.second = LongChoice(tr("Compare students by"), 20), LongChoice(tr("together with"), 16)
        self._with = label(tr("together with"), wrap=False)
        self.attribute.currentIndexChanged.connect(self._choose)
        self.second.currentIndexChanged.connect(self.reload)
        self.chart = Chart(tr("Rates for each group, with their margins of error"))
        self.need = Chart(tr("The share of each group that was listed, and that failed"))
        self.tables = FullTables()
        self.full = Folded(tr("Show the full tables"), tr("Hide the full tables"), self.tables)
        for widget in (self.chart, self.need, self.full):
            self.summary.body.addWidget(widget)
        self.roster = SheetTable(tr("This year’s list by group"))
        self._roster_card = titled_card(tr("Who is on this year’s list"), self.roster)

        self.body.addWidget(self.headline)
        self.body.addLayout(
            row(label(tr("Compare students by"), wrap=False), self.attribute, self._with, self.second, None)
        )
        self.body.addWidget(self.summary)
        self.body.addWidget(self._roster_card)
        self.body.addWidget(self.changes)
        self.body.addStretch()

    def reset(self, results: Results) -> None:
        titles = {name: attribute_title(results, name) for name in attributes(results)}
        self.attribute.replace(titles, keep=False)
        self._offer_pairs(results)
        self.remedies.hide()

    def refresh(self, results: Results) -> None:
        attribute, audited = self.second.currentData() or self.attribute.currentData(), has_track_record(results)
        self.chart.clear()
        self.chart.setVisible(not results.forecast.no_signal)
        self.need.clear()
        self.headline.setVisible(audited)

        # Each job starts once the last is on show, since it would slow the showing by holding the interpreter.
        def show_headline(made: tuple[Section, Sheet]) -> None:
            self._show_headline(*made)
            self.load(lambda: _audit(results, attribute), show_audit)

        def show_audit(audit: Audit) -> None:
            self._show(results, audit)
            self.load(lambda: charts.fairness_chart(results, attribute), self.chart.show_svg)
            if not self.need.isHidden():
                self.load(lambda: charts.need_chart(audit.details.groups), self.need.show_svg)

        self.load(lambda: (headline(results), gaps_sheet(results)), show_headline)

    def _choose(self) -> None:
        assert self.results
        self._offer_pairs(self.results)
        self.reload()

    def _offer_pairs(self, results: Results) -> None:
        pairs = pairs_with(results, self.attribute.currentData()) if results.audited is not None else {}
        titles = {pair: results.forecast.plan.label(other) for pair, other in pairs.items()}
        self.second.replace({"": tr("nothing else")} | titles, keep=False)
        for widget in (self._with, self.second):
            widget.setVisible(bool(pairs))

    def _show_headline(self, section: Section, gaps: Sheet) -> None:
        self.headline.show_section(section)
        self.gaps.show_sheet(gaps)
        self.every_gap.setVisible(bool(gaps.rows))

    def _show(self, results: Results, audit: Audit) -> None:
        groups, checked = audit.details.groups, results.audited is not None
        self.summary.show_section(audit.summary)
        self.need.setVisible(has_track_record(results) and len(groups) > 1)
        self.full.setVisible(checked and len(audit.details.ventiles) > 0)
        if checked:
            self.tables.show_tables(results, audit.past, audit.details)
        self._roster_card.setVisible(bool(audit.roster.rows))
        self.roster.show_sheet(audit.roster)
        self._offer_remedies(results, audit.remediable)
        self.changes.show_section(audit.changes)
        self.changes.setVisible(audit.before_and_after is not None)
        if audit.before_and_after is not None:
            self.before_and_after.show_sheet(audit.before_and_after)

    def _offer_remedies(self, results: Results, attribute: str) -> None:
        self._remediable = attribute
        self.remedies.setVisible(bool(attribute))
        if attribute:
            column = attribute_title(results, attribute)[:40].replace("&", "&&")
            self.remedies.setText(tr("Compare remedies for the gap in “{column}”", column=column))
