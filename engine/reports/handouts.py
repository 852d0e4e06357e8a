"""The PDFs for heads, families and those who oversee the list."""

from pathlib import Path

from engine.core.findings import Refusal
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.core.staging import staged
from engine.reports.documents import typeset, typeset_each
from engine.reports.family_page import family_content
from engine.reports.filenames import distinct_names
from engine.reports.impact import impact_content
from engine.reports.model_card import model_card_content
from engine.reports.notice import notice_content
from engine.reports.school_report import school_report_content
from engine.results.decisions import Decision, decided
from engine.results.history import Histories
from engine.results.one_school import schools
from engine.results.results import Results
from engine.results.sharing import Shared, shared


def family_pdf(results: Results, row: int, histories: Histories | None, decision: Decision | None, paper: str) -> bytes:
    return typeset("letter.typ", family_content(results, row, histories, decision), paper)


def school_pdf(results: Results, school: str, paper: str) -> bytes:
    return typeset("report.typ", school_report_content(results, school), paper)


def model_card_pdf(results: Results, paper: str) -> bytes:
    return typeset("report.typ", model_card_content(*_for_outsiders(results)), paper)


def notice_pdf(results: Results, paper: str) -> bytes:
    return typeset("letter.typ", notice_content(*_for_outsiders(results)), paper)


def impact_pdf(results: Results, encrypted: bool | None, paper: str) -> bytes:
    return typeset("report.typ", impact_content(*_for_outsiders(results), encrypted), paper)


def _for_outsiders(results: Results) -> tuple[Results, Shared]:
    """These documents are about the ranking, whatever staff made of its list."""
    ranked = decided(results, ())
    return ranked, shared(ranked)


def write_school_reports(results: Results, paper: str, folder: Path, progress: Progress = SILENT) -> None:
    """A PDF for each school. Nothing already in the folder is replaced."""
    names, step = schools(results), progress.part(0, 1, tr("Writing each school’s report"))
    if not names:
        raise Refusal("no-schools")
    pdfs = typeset_each("report.typ", (school_report_content(results, school) for school in names), paper)
    with staged(folder) as stage:
        for done, (file, pdf) in enumerate(zip(distinct_names(names), pdfs, strict=True), 1):
            (stage / f"{file}.pdf").write_bytes(pdf)
            step.at(done / len(names))
