"""What was done to a project, and when. An entry has no room for a student's name, id or notes."""

from dataclasses import dataclass
from datetime import UTC, datetime

from engine.core.language import later, tr
from engine.project.database import Database

ACTIONS = {
    "import": later("Data imported. Rows: {count:,}."),
    "run": later("Run {run} saved. Students listed: {count:,}."),
    "update": later("Run {run} saved: the roster was updated. Students listed: {count:,}."),
    "checkpoint": later("Run {run} saved: a term’s marks were added. Students listed: {count:,}."),
    "year-end": later("Run {run} saved: the outcomes of {school_year} were imported."),
    "next-year": later("Run {run} saved: the year {school_year} was begun. Students listed: {count:,}."),
    "places": later("Run {run} saved: each school was given its places. Students listed: {count:,}."),
    "print": later("Run {run} printed. Documents: {count:,}."),
    "export": later("Run {run} exported."),
    "sheets": later("Every teacher’s sheet of run {run} has been issued."),
    "add": later("A student was added to the list for {school_year}."),
    "remove": later("A student was taken off the list for {school_year}."),
    "undo": later("A student’s place on the list for {school_year} was left to the ranking again."),
    "note": later("A student’s reason, notes or support for {school_year} changed."),
    "erase-student": later("A student was erased. Rows: {count:,}."),
    "erase-year": later("The school year {school_year} was erased. Rows: {count:,}."),
    "erase-demographics": later("The demographic columns were erased. Columns: {count:,}."),
    "passphrase": later("The passphrase was changed."),
}


@dataclass(frozen=True)
class Entry:
    made: datetime
    action: str
    run: int | None
    school_year: str | None
    count: int | None

    def __str__(self) -> str:
        return tr(ACTIONS[self.action], run=self.run, school_year=self.school_year, count=self.count or 0)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def write(
    database: Database, action: str, run: int | None = None, school_year: str | None = None, count: int | None = None
) -> None:
    if action not in ACTIONS:
        raise ValueError(action)
    database.insert("log", made=now(), action=action, run=run, school_year=school_year, count=count)


def read(database: Database) -> list[Entry]:
    rows = database.rows("SELECT made, action, run, school_year, count FROM log ORDER BY number")
    return [Entry(datetime.fromisoformat(made), *rest) for made, *rest in rows]
