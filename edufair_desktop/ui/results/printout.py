"""One thing to print or save, fixed at one capacity, selection and paper."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engine.core.language import tr, trn
from engine.core.progress import Progress
from engine.reports import documents, workbook
from engine.reports.filenames import safe_name
from engine.reports.folder import write_lists
from engine.reports.sheets import EVERYONE, Scope, teacher_sheets
from engine.results.results import Results
from engine.results.sharing import shared

_PREVIEWED_SHEETS = 40


@dataclass(frozen=True)
class Printout:
    """`parts` each make a PDF of a size that fits in memory. `write_sheets` is None for a report."""

    name: str
    paper: str
    note: str
    preview: bytes
    parts: list[Callable[[], bytes]]
    workbook: Callable[[], bytes]
    write_sheets: Callable[[Path, Progress], None] | None = None
    documents: int = 1
    every_sheet: bool = False

    def file_name(self, suffix: str) -> str:
        return safe_name(self.name) + suffix


def report_printout(results: Results, paper: str) -> Printout:
    pdf = documents.report_pdf(results, paper)
    note = tr("The data used, ventiles, charts, fairness audit and limits. It names no student.")
    return Printout(tr("EduFair report"), paper, note, pdf, [lambda: pdf], partial(workbook.report_xlsx, results))


def sharing_printout(results: Results, fewest: int, paper: str) -> Printout:
    figures = shared(results, fewest)
    pdf, book = documents.sharing_pdf(results, figures, paper), partial(workbook.sharing_xlsx, results, figures)
    note = tr(
        "For people outside the school. It hides counts under {fewest}, and names no student, class or teacher.",
        fewest=fewest,
    )
    return Printout(tr("EduFair report for sharing"), paper, note, pdf, [lambda: pdf], book)


def lists_printout(results: Results, scope: Scope, paper: str) -> Printout:
    sheets = teacher_sheets(results, scope)
    batches = list(documents.batches(sheets))
    shown = batches[0][:_PREVIEWED_SHEETS]
    note = [trn("{scope}: {count:,} sheet.", "{scope}: {count:,} sheets.", len(sheets), scope=scope.label)]
    if len(shown) < len(sheets):
        note.append(tr("The preview shows only the first {shown}; all are printed or saved.", shown=len(shown)))
    if len(batches) > 1:
        note.append(tr("They are too many for one PDF, so saving fills a folder."))
    return Printout(
        name=tr("Lists - {scope}", scope=scope.label),
        paper=paper,
        note=" ".join(note),
        preview=documents.lists_pdf(results, shown, paper),
        parts=[partial(documents.lists_pdf, results, batch, paper) for batch in batches],
        workbook=partial(workbook.lists_xlsx, results, scope),
        write_sheets=partial(write_lists, results, scope, paper),
        documents=len(sheets),
        every_sheet=scope == EVERYONE,
    )
