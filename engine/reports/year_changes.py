"""How a list differs from the one `before` it, and its sheets from those last `printed`. All are as people decided."""

from dataclasses import replace

import pandas as pd

from engine.core.language import tr
from engine.core.text import natural
from engine.plan import roles
from engine.reading.cells import plain, spelling
from engine.reports import narrative
from engine.reports.audit_words import fairness_summary
from engine.reports.phrases import Section, titled
from engine.reports.sheets import EVERYONE, TeacherSheet, class_name, teacher_sheets
from engine.reports.tables import Sheet, count_text, sheet_of
from engine.reports.year_story import Story, Titled, warnings_section, with_rows
from engine.results.results import Results

_PLACE = [roles.SCHOOL, roles.GRADE, roles.CLASS]


def update_story(before: Results, after: Results, printed: Results) -> Story:
    old, new = _students(before), _students(after)
    arrived, left, stay = new.drop(old.index, errors="ignore"), old.drop(new.index, errors="ignore"), _both(old, new)
    moved = new.loc[stay][(old.loc[stay, _PLACE].map(spelling) != new.loc[stay, _PLACE].map(spelling)).any(axis=1)]
    lead = tr(
        "Arrived: {arrived:,}. Left: {left:,}. Changed class or school: {moved:,}.",
        arrived=len(arrived),
        left=len(left),
        moved=len(moved),
    )
    details = (
        tr(
            "Arrivals listed: {arrivals:,}. Leavers who were listed: {leavers:,}. The list had {before:,} students, "
            "and now has {now:,}.",
            arrivals=int(arrived["listed"].sum()),
            leavers=int(left["listed"].sum()),
            before=int(old["listed"].sum()),
            now=int(new["listed"].sum()),
        ),
        tr(
            "Everyone who stays keeps their ventile, reasons and place on or off the list. Arrivals are listed at the "
            "issued cut-off, so the list can be longer or shorter than the capacity."
        ),
    )
    reprint, section, sheets = _sheets(printed, after)
    tables = with_rows(
        Titled("arrived", tr("Arrived"), _sheet(arrived)),
        Titled("left", tr("Left"), _sheet(left)),
        Titled("moved", tr("Changed class or school"), _sheet(moved, {tr("Was in"): _places(old.loc[moved.index])})),
        sheets,
    )
    sections = (Section(tr("What changed"), lead, details), section, *warnings_section(after))
    return Story(tr("Roster update"), after, sections, tables, reprint)


def checkpoint_story(before: Results, after: Results, printed: Results) -> Story:
    details = (
        tr("Everyone was ranked again with the term’s marks. What staff decided about a student still holds."),
        tr("A student may have left the list because support is working. Ask their teachers before ending it."),
    )
    title = tr("Checkpoint {number}", number=roles.known_from(after.forecast.plan.as_of))
    return _ranked_again(title, before, after, printed, details)


def places_story(before: Results, after: Results, printed: Results) -> Story:
    details = (tr("Each school’s students were ranked among themselves. No score changed."),)
    title, students = tr("Places for each school"), _students(after)
    schools = students.groupby(roles.SCHOOL)["listed"].agg(["size", "sum"])
    schools = schools.loc[sorted(schools.index, key=natural)]
    columns = {
        tr("School"): [titled(roles.SCHOOL, name) for name in schools.index],
        tr("Students"): map(count_text, schools["size"]),
        tr("Places"): map(count_text, map(after.capacity.places, schools["size"], schools.index, strict=True)),
        tr("Listed"): map(count_text, schools["sum"]),
    }
    story = _ranked_again(title, before, after, printed, details)
    return replace(story, tables=(Titled("places", title, sheet_of(columns, words=[tr("School")])), *story.tables))


def _ranked_again(title: str, before: Results, after: Results, printed: Results, details: tuple[str, ...]) -> Story:
    old, new = _students(before), _students(after)
    was = old["listed"].reindex(new.index, fill_value=False)
    joined, gone = new[new["listed"] & ~was], new[was & ~new["listed"]]
    lead = tr(
        "New on the list: {joined:,}. No longer on it: {gone:,}. Still on it: {kept:,}.",
        joined=len(joined),
        gone=len(gone),
        kept=int((was & new["listed"]).sum()),
    )

    def table(students: pd.DataFrame) -> Sheet:
        return _sheet(students, {tr("Ventile before"): list(map(count_text, old["ventile"].reindex(students.index)))})

    reprint, section, sheets = _sheets(printed, after)
    tables = with_rows(
        Titled("new_on_list", tr("New on the list"), table(joined)),
        Titled("left_list", tr("No longer on the list"), table(gone)),
        sheets,
    )
    listed = narrative.list_summary(after) if after.forecast.no_signal else Section(tr("What changed"), lead, details)
    sections = (listed, section, narrative.quality(after), fairness_summary(after), *warnings_section(after))
    return Story(title, after, sections, tables, reprint)


def _students(results: Results) -> pd.DataFrame:
    """A row for each student, by `tie`. Of several courses, a listed one with the highest risk speaks for them."""
    assert results.roster is not None
    rows = results.roster.sort_values(["listed", "risk"], ascending=False).drop_duplicates("tie").set_index("tie")
    return rows.assign(**{role: plain(rows[role]) for role in _PLACE})


def _both(old: pd.DataFrame, new: pd.DataFrame) -> pd.Index:
    return new.index[new.index.isin(old.index)]


def _places(students: pd.DataFrame) -> list[str]:
    rows = students[_PLACE].itertuples(index=False)
    return [" · ".join(filter(None, (school, class_name(grade, group)))) for school, grade, group in rows]


def _sheet(students: pd.DataFrame, more: dict[str, list[str]] | None = None) -> Sheet:
    words = {tr("Student"): students["name"].where(students["name"] != "", students["id"]), tr("Id"): students["id"]}
    words |= {
        tr("Class"): _places(students),
        tr("Listed"): [tr("Yes") if so else tr("No") for so in students["listed"]],
    }
    columns = {**words, tr("Ventile"): map(count_text, students["ventile"]), **(more or {})}
    sheet = sheet_of(columns, words=(*words, tr("Was in")))
    rows = sorted(sheet.rows, key=lambda row: (natural(row[2]), natural(row[0]), row[1]))
    return Sheet(sheet.headers, rows, sheet.numeric, sheet.highlighted)


def _sheets(before: Results, after: Results) -> tuple[tuple[TeacherSheet, ...], Section, Titled]:
    """A sheet has changed when the students printed on it have. Its count of all students alone is no reason."""
    old, new = ({(s.school_key, s.title): s for s in teacher_sheets(own, EVERYONE)} for own in (before, after))

    def changed(sheet: TeacherSheet, was: TeacherSheet | None) -> bool:
        return was is None or (sheet.listed, sheet.no_record) != (was.listed, was.no_record)

    reprint = tuple(sheet for key, sheet in new.items() if changed(sheet, old.get(key)))
    withdrawn = [sheet for key, sheet in old.items() if key not in new]
    lead = tr("Sheets to print again: {count:,} of {sheets:,}.", count=len(reprint), sheets=len(new))
    details = [tr("The new sheets are dated. Collect the ones that they replace.")] if reprint else []
    if withdrawn:
        details.append(tr("Sheets that no longer exist, and should be collected: {count:,}.", count=len(withdrawn)))
    columns = {
        tr("Sheet"): [sheet.title for sheet in (*reprint, *withdrawn)],
        tr("School"): [sheet.school for sheet in (*reprint, *withdrawn)],
        tr("What to do"): [tr("Print again")] * len(reprint) + [tr("Collect")] * len(withdrawn),
    }
    title = tr("Teachers’ sheets")
    section = Section(title, lead if reprint else tr("No sheet needs printing again."), tuple(details))
    return reprint, section, Titled("sheets", title, sheet_of(columns, words=columns))
