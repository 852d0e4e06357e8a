"""Preview, print and save the teachers' lists or a report."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout

from edufair_desktop.jobs import JobRunner
from edufair_desktop.session import Session
from edufair_desktop.ui.results.gap_notice import GapNotice
from edufair_desktop.ui.results.output import Output
from edufair_desktop.ui.results.page import Page
from edufair_desktop.ui.results.preview import Preview
from edufair_desktop.ui.results.print_choices import PrintChoices
from edufair_desktop.ui.results.printout import Printout, lists_printout, report_printout, sharing_printout
from edufair_desktop.ui.widgets.basics import Card, button, label
from engine.core.language import later, tr
from engine.reports.audit_findings import Gaps, gap_warning, supported_gaps
from engine.reports.phrases import Section, listed_count
from engine.reports.sheets import Scope, scopes
from engine.results.results import Results


class PrintPage(Page):
    """The buttons act only on `printout`, which is the one previewed, and is dropped as soon as anything changes."""

    title, topic = later("Print"), "print"

    def __init__(self, runner: JobRunner, session: Session) -> None:
        super().__init__(runner)
        self.printout: Printout | None = None
        self._offered = self._held = False
        self.choices, self.preview, self.output = PrintChoices(), Preview(), Output(runner, session)
        self.choices.changed.connect(self.reload)
        self.output.busy_changed.connect(self._enable)
        self.gaps = GapNotice()
        self.gaps.changed.connect(self._enable)
        self.note = label(style="muted")
        self.reminder = label(tr("To print or save the lists, tick the box above."), "strong")
        self.reminder.hide()
        self.print_button, self.pdf_button = button(tr("Print…"), "primary"), button(tr("Save PDF…"))
        self.xlsx_button, self.sheets_button = button(tr("Save XLSX…")), button(tr("Save a PDF for each sheet…"))
        self.print_button.clicked.connect(self._print)
        self.pdf_button.clicked.connect(self._save_pdf)
        self.xlsx_button.clicked.connect(self._save_xlsx)
        self.sheets_button.clicked.connect(self._save_sheets)
        row = QHBoxLayout()
        row.setSpacing(12)
        row.addWidget(self._panel())
        row.addWidget(self.preview, 1)
        self.body.addWidget(self.output)
        self.body.addWidget(self.gaps)
        self.body.addLayout(row, 1)

    def _panel(self) -> Card:
        panel = Card()
        saves = QHBoxLayout()
        saves.addWidget(self.pdf_button)
        saves.addWidget(self.xlsx_button)
        halves = (2 * half.sizeHint().width() + 12 for half in (self.pdf_button, self.xlsx_button))
        panel.setFixedWidth(max(252, self.sheets_button.sizeHint().width(), *halves) + 48)
        panel.body.addWidget(self.choices)
        panel.body.addWidget(self.reminder)
        panel.body.addWidget(self.print_button)
        panel.body.addLayout(saves)
        panel.body.addWidget(self.sheets_button)
        panel.body.addWidget(self.note)
        panel.body.addStretch()
        return panel

    def hold(self, why: str) -> None:
        """The results no longer match the capacity on screen, or the decisions. Offer nothing until new ones arrive."""
        self._held = True
        self.reload()
        self.preview.explain(why)

    def set_results(self, results: Results) -> None:
        self._held = False
        if self.results and _why_no_lists(self.results) != _why_no_lists(results):
            self._offered = False
        super().set_results(results)

    def reset(self, results: Results) -> None:
        self._offered = False
        self.gaps.forget()

    def reload(self) -> None:
        self.printout = None
        self.note.clear()
        self.output.dismiss()
        self._enable()
        if not self._held:
            self.preview.explain(tr("Preparing the preview…"))
        super().reload()

    def refresh(self, results: Results) -> None:
        if not self._offered:
            self.load(partial(_printable_scopes, results), partial(self._offer, results))
        elif not self._held:
            choices = self.choices.scope, self.choices.sharing, self.choices.paper.currentData()
            self.load(partial(_prepare, results, *choices), lambda made: self._show(results, *made))

    def _offer(self, results: Results, found: dict[str, list[Scope]]) -> None:
        self._offered = True
        self.choices.offer(results, found)

    def _show(self, results: Results, printout: Printout, gaps: Gaps, warning: Section) -> None:
        self.printout = printout
        self.gaps.show_gaps(gaps, warning)
        self.preview.show_pdf(printout.preview)
        self.note.setText("\n\n".join(filter(None, [printout.note, _why_no_lists(results)])))
        self.sheets_button.setVisible(printout.write_sheets is not None)
        self._enable()

    def _enable(self) -> None:
        self.choices.setEnabled(not self.output.busy)
        waiting = self.printout is not None and self.gaps.in_the_way
        self.reminder.setVisible(waiting)
        for action in (self.print_button, self.pdf_button, self.xlsx_button, self.sheets_button):
            action.setEnabled(self.printout is not None and not self.output.busy and not waiting)

    def _print(self) -> None:
        printout = self.printout
        assert printout
        self.output.print(
            printout.file_name(""), printout.paper, printout.parts, printout.documents, printout.every_sheet
        )

    def _save_pdf(self) -> None:
        assert self.printout
        if len(self.printout.parts) > 1:
            self._save_sheets()
        else:
            self.output.save_bytes(self.printout.file_name(".pdf"), self.printout.parts[0], self.printout.every_sheet)

    def _save_sheets(self) -> None:
        assert self.printout and self.printout.write_sheets
        self.output.save_folder(self.printout.write_sheets, self.printout.every_sheet)

    def _save_xlsx(self) -> None:
        assert self.printout
        self.output.save_bytes(self.printout.file_name(".xlsx"), self.printout.workbook)


def _prepare(results: Results, scope: Scope | None, sharing: int | None, paper: str) -> tuple[Printout, Gaps, Section]:
    """The printout, with the gaps to acknowledge first. A report has none, since it opens with them."""
    if scope is not None:
        return lists_printout(results, scope, paper), supported_gaps(results), gap_warning(results)
    report = report_printout(results, paper) if sharing is None else sharing_printout(results, sharing, paper)
    return report, frozenset(), Section("", "")


def _why_no_lists(results: Results) -> str:
    if results.roster is None:
        return tr("Teachers’ lists need this year’s roster. Add it under “Change settings”.")
    if results.forecast.no_signal and not listed_count(results):
        return tr("There are no teachers’ lists, because the forecast did no better than chance. See the Overview.")
    return ""


def _printable_scopes(results: Results) -> dict[str, list[Scope]]:
    return {} if _why_no_lists(results) else {str(level): found for level, found in scopes(results).items()}
