"""The PDFs. Their content reaches Typst as JSON, so that no name is ever read as markup."""

import json
import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

import resources
from engine.core.language import current, later, tr, trn
from engine.core.text import fenced
from engine.reports.narrative import no_signal_words, track_record_line
from engine.reports.phrases import failed_means, printable, roster_year, shortened, stamps
from engine.reports.report import report_content
from engine.reports.sharing import sharing_content
from engine.reports.sheets import MOST_ENTRIES, Entry, TeacherSheet, class_name
from engine.results.results import Results
from engine.results.sharing import Shared

if TYPE_CHECKING:
    import typst

NO_RECORD = later("Not enough information: please check")
ADDED = later("Added by staff")
CONFIDENTIAL = later("Confidential. For the staff who support these students: do not display it or show it to a class.")

_BATCH_ROWS = 2 * MOST_ENTRIES
_ROWS_IN_A_PAGE = 10
_LARGE = 30_000
_MOST_AT_ONCE = 3
_THREAD = threading.local()


@cache
def _fonts() -> typst.Fonts:
    import typst

    return typst.Fonts(include_system_fonts=True, include_embedded_fonts=False, font_paths=[resources.FONTS])


def _compiler() -> typst.Compiler:
    """Each thread has its own. Typst lets other threads run while it works."""
    import typst

    if not hasattr(_THREAD, "compiler"):
        _THREAD.compiler = typst.Compiler(root=resources.TEMPLATES, font_paths=_fonts())
    compiler: typst.Compiler = _THREAD.compiler
    return compiler


def typeset(template: str, content: dict[str, Any], paper: str) -> bytes:
    """`template` names a file of resources/templates, which reads `content` as `data`."""
    setting = {"paper": {"a4": "a4", "letter": "us-letter"}[paper], "lang": current()[:2], "labels": _labels()}
    data = fenced(
        json.dumps(content | setting | {"fonts": resources.FONT_FAMILIES}, allow_nan=False, ensure_ascii=False)
    )
    pdf = _compiler().compile(resources.TEMPLATES / template, format="pdf", sys_inputs={"data": data})
    if len(data) > _LARGE:
        # Typst keeps the layout of its last ten documents, 200 MB for each batch. Empty ones push this one out.
        for _ in range(11):
            _compiler().compile(b"", format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


def typeset_each(template: str, contents: Iterable[dict[str, Any]], paper: str) -> Iterator[bytes]:
    """Several at once, while the next contents are made."""
    with ThreadPoolExecutor(min(os.process_cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        yield from pool.map(partial(typeset, template, paper=paper), contents, buffersize=2 * _MOST_AT_ONCE)


def _labels() -> dict[str, str]:
    """The templates' own words. A template fills in the fields that are left."""
    return {
        "page": tr("Page {page} of {pages}", page="{page}", pages="{pages}"),
        "contents": tr("In this report"),
        "found": tr("Failed, and listed"),
        "missed": tr("Failed, and missed"),
        "chart": tr("A chart of the figures in this section"),
        "warning": tr("Warning"),
        "note": tr("Note"),
        "list": tr("Support list"),
        "student": tr("Student"),
        "reasons": tr("From the record"),
        "notes": tr("Notes"),
        "no_reason": tr("No single fact stands out."),
        "nobody": tr("Nobody is listed here."),
        "quiet": tr("Nobody is listed in:"),
        "no_record": tr(
            "The files hold no usable record for these students, so the list cannot speak for them. "
            "Please check how they are settling in."
        ),
    }


def report_pdf(results: Results, paper: str) -> bytes:
    return typeset("report.typ", report_content(results), paper)


def sharing_pdf(results: Results, shared: Shared, paper: str) -> bytes:
    return typeset("report.typ", sharing_content(results, shared), paper)


def lists_pdf(results: Results, sheets: Sequence[TeacherSheet], paper: str) -> bytes:
    return next(lists_pdfs(results, [sheets], paper))


def lists_pdfs(results: Results, portions: Iterable[Sequence[TeacherSheet]], paper: str) -> Iterator[bytes]:
    """A PDF for each portion of sheets. What they share is worked out once."""
    shared = {
        "year": roster_year(results),
        "stamps": stamps(results),
        "advice": advice(results),
        "nobody": nobody_listed(results),
        "no_record": tr(NO_RECORD),
        "footnotes": [failed_means(results.forecast.plan), track_record_line(results)],
        "confidential": tr(CONFIDENTIAL),
    }
    contents = (shared | {"sheets": [_sheet(sheet) for sheet in sheets]} for sheets in portions)
    return typeset_each("lists.typ", contents, paper)


def batches(sheets: Iterable[TeacherSheet]) -> Iterator[list[TeacherSheet]]:
    """Portions small enough to typeset at once."""
    batch: list[TeacherSheet] = []
    rows = 0
    for sheet in sheets:
        size = _ROWS_IN_A_PAGE + len(sheet.listed) + len(sheet.no_record)
        if batch and rows + size > _BATCH_ROWS:
            yield batch
            batch, rows = [], 0
        batch.append(sheet)
        rows += size
    if batch:
        yield batch


def advice(results: Results) -> str:
    source = tr(
        "Their records suggest that these students may benefit from early support."
        if results.forecast.rule is None
        else "A fixed rule, based on last year’s results, suggests that these students may benefit from early support."
    )
    use = tr(
        "It is a prompt for a conversation, not a judgement of what they can do. "
        "Students are ranked in twenty equal groups, called ventiles: start with the lowest number."
    )
    return f"{source} {use}"


def nobody_listed(results: Results) -> str:
    why = (
        no_signal_words(results)
        if results.forecast.no_signal
        else tr("That does not mean that nobody here needs help.")
    )
    return " ".join((why, tr("If you are concerned about a student, act on it.")))


def _sheet(sheet: TeacherSheet) -> dict[str, Any]:
    def student(entry: Entry) -> dict[str, Any]:
        place = class_name(entry.grade, entry.group) if sheet.classes > 1 else ""
        about = filter(None, (entry.id if entry.id != entry.name else "", place, entry.course))
        return {
            "name": _cell(entry.name),
            "about": " · ".join(map(_cell, about)),
            "reasons": [_cell(reason) for reason in entry.reasons],
        }

    listed = sheet.listed_students
    return {
        "title": _cell(sheet.title),
        "short_title": shortened(_cell(sheet.title), 32),
        "school": _cell(sheet.school),
        "count": _count(listed, sheet.students),
        "anyone_listed": listed > 0,
        "ventiles": [
            {
                "title": tr("Ventile {number}", number=number) if number else tr(ADDED),
                "ranked": number is not None,
                "students": list(map(student, members)),
            }
            for number, members in groupby(sheet.listed, lambda entry: entry.ventile)
        ],
        "quiet": "; ".join(map(_cell, sheet.quiet)),
        "no_record": list(map(student, sheet.no_record)),
    }


def _count(listed: int, students: int) -> str:
    if not listed:
        return trn("None of {count:,} student listed", "None of {count:,} students listed", students)
    return trn(
        "{listed:,} of {count:,} student listed", "{listed:,} of {count:,} students listed", students, listed=listed
    )


def _cell(text: str) -> str:
    # A row is never split between pages, so it must be shorter than one.
    return shortened(printable(text), 200)
