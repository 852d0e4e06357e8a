"""The lists and the reports as spreadsheets."""

from engine.core.language import tr
from engine.fairness.groups import PAIR
from engine.plan.roles import CLASS, COURSE, GRADE, SCHOOL, TEACHER
from engine.reports import narrative, sharing, sharing_words, tables
from engine.reports.audit_words import fairness_summary
from engine.reports.book import Book
from engine.reports.documents import ADDED, CONFIDENTIAL, NO_RECORD, advice, nobody_listed
from engine.reports.exports import teachers_by_row, ventiles_table
from engine.reports.phrases import Section, audited_population, failed_means, listed_count, role_title, stamps
from engine.reports.sheets import Entry, Scope, alphabetical, entries, seats_in, supplied
from engine.reports.worded_tables import worded
from engine.results.results import Results
from engine.results.sharing import Shared


def book_for(results: Results, caution: str = "") -> Book:
    return Book(results.forecast.plan.paper, [caution or tr("Confidential"), *stamps(results)])


def lists_xlsx(results: Results, scope: Scope) -> bytes:
    """The scope's listed and no-record students, each once. Like the printed lists, it shows no risks."""
    seats, book = seats_in(results, scope), book_for(results)
    groups, teachers = supplied(results), teachers_by_row(results)
    headers = [tr("Name"), tr("Id"), *map(role_title, groups)]

    def labelled(flag: str) -> list[tuple[Entry, list[str]]]:
        found = entries(results, seats["row"][seats[flag]])
        taught_by = teachers.reindex(list(found)).fillna("")
        return [(entry, _labels(entry, who, groups)) for entry, who in zip(found.values(), taught_by, strict=True)]

    listed = [
        [own.ventile or tr(ADDED), *labels, *(*own.reasons, "", "", "")[:3], ""] for own, labels in labelled("listed")
    ]
    columns = [tr("Ventile"), *headers, *(tr("Reason {number}", number=place) for place in (1, 2, 3)), tr("Notes")]
    title = tr("Support list: {scope}" if listed else "Support list: {scope} (nobody is listed)", scope=scope.label)
    book.add(tr("Listed"), title, columns, listed)
    if unknown := sorted(labelled("no_record"), key=lambda pair: alphabetical(pair[0])):
        book.add(tr("Please check"), tr(NO_RECORD), [*headers, tr("Notes")], [[*labels, ""] for _, labels in unknown])
    notes = (failed_means(results.forecast.plan), narrative.track_record_line(results), tr(CONFIDENTIAL))
    lead = advice(results) if listed and not results.forecast.no_signal else nobody_listed(results)
    book.add_sections(tr("About"), [Section(tr("This list"), lead, notes)])
    return book.finish()


def _labels(entry: Entry, teachers: str, groups: list[str]) -> list[str]:
    names = {SCHOOL: entry.school, GRADE: entry.grade, CLASS: entry.group, COURSE: entry.course, TEACHER: teachers}
    return [entry.name, entry.id, *(names[role] for role in groups)]


def report_xlsx(results: Results) -> bytes:
    """The report's words and whole tables. It names no student."""
    book = book_for(results)
    parts = (narrative.list_summary, narrative.quality, fairness_summary, narrative.data_used)
    findings = [Section(tr("Warning" if own.severity == "warning" else "Note"), str(own)) for own in results.findings]
    book.add_sections(tr("Summary"), [*(part(results) for part in parts), *findings, narrative.limits(results)])
    if results.ventiles is not None:
        book.add_frame(tr("Ventiles"), narrative.ventile_caption(results), *worded(results, ventiles_table(results)))
    details, students = results.details(), audited_population(results)
    title = tr("Fairness audit of {students}", students=students)
    book.add_frame(tr("Fairness"), title, *worded(results, details.groups))
    if len(details.between):
        book.add_frame(tr("Between groups"), title, *worded(results, details.between))
        # Classes and pairs would add 20 rows for each of thousands of groups; group_ventiles.csv has them.
        wider = details.ventiles[~details.ventiles["kind"].isin([CLASS, PAIR])]
        book.add_frame(tr("Ventiles by group"), title, *worded(results, wider))
    if results.selection is not None and listed_count(results):
        book.add_frame(tr("Listed by group"), tr("Who is on this year’s list"), *worded(results, results.selection))
    for name, sheet in ((tr("Years"), tables.years_sheet(results)), (tr("Files"), tables.ledger_sheet(results))):
        book.add(name, name, sheet.headers, sheet.rows)
    return book.finish()


def sharing_xlsx(results: Results, shared: Shared) -> bytes:
    """The words and tables of the report for sharing."""
    book = book_for(results, sharing_words.hiding_line(shared))
    book.add_sections(tr("Summary"), [*sharing.summaries(results, shared), *sharing.closing(results, shared)])
    groups = shared.groups.drop(columns="repeats_gap")
    for name, table in ((tr("Ventiles"), shared.ventiles), (tr("Fairness"), groups)):
        if len(table):
            book.add_frame(name, sharing_words.past_students(results, shared), *worded(results, table))
    if len(shared.selection):
        book.add_frame(tr("Listed by group"), tr("Who is on this year’s list"), *worded(results, shared.selection))
    return book.finish()
