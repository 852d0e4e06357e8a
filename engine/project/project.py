"""A project: the imported data, each run's frozen results, people's decisions and the log, in one file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple
from datetime import date
from pathlib import Path
from typing import Any, Literal, Self

from engine.core.findings import Finding, Refusal
from engine.core.progress import SILENT, Progress
from engine.plan.model import Plan
from engine.project import database, erasure, layout, log
from engine.project.backups import Backups
from engine.project.columns import as_json, decoding
from engine.project.contents import Contents, Run
from engine.project.database import Database
from engine.project.school_years import school_year_of
from engine.project.stored_imports import Imported
from engine.reading.sources import Sources
from engine.reports.phrases import listed_count
from engine.results.decisions import Decision, decided
from engine.results.results import Results

ISSUED, YEAR_END = "issued", "year-end"
_DECISION = ("school_year", "student", "listed", "reason", "notes", "support", "support_by", "review")


class Project:
    """Each change is saved before its method returns, or raises `Refusal` and changes nothing. Close it when done."""

    def __init__(self, opened: Database) -> None:
        self.path = opened.path
        self._database = opened
        self._changed = self._backup_failed = self._old_slots = self._erasing = False
        try:
            self._backups = Backups(opened)
            self._finish()
        except BaseException:
            opened.close()
            raise

    @classmethod
    def create(cls, path: str | Path, passphrase: str | None) -> Self:
        """A new, empty project. With None for a passphrase it is not encrypted."""
        return cls(database.create(Path(path).resolve(), passphrase))

    @classmethod
    def open(cls, path: str | Path, passphrase: str | None) -> Self:
        """The recovery key serves in place of the passphrase."""
        return cls(Database(Path(path).resolve(), passphrase))

    def close(self) -> None:
        with self._database.lock:
            try:
                self._back_up()
            finally:
                self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def recovery_key(self) -> str | None:
        """It stays the same for the project's life, and opens its backups too."""
        return self._database.secret.recovery_key if self._database.secret else None

    @property
    def warnings(self) -> list[Finding]:
        """What is amiss, although every change is saved."""
        amiss = {"no-backup": self._backup_failed, "old-passphrase": self._old_slots, "erase-unfinished": self._erasing}
        return [Finding(code, values=layout.refusal(code, self.path).values) for code, so in amiss.items() if so]

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Save several changes as one."""
        with self._database.lock:
            with self._database.transaction():
                yield
            if not self._database.connection.in_transaction:
                self._changed = True
                self._finish()
                if self._backups.due:
                    self._back_up()

    def change_passphrase(self, passphrase: str) -> None:
        if self._database.secret is None:
            raise layout.refusal("project-not-encrypted", self.path)
        slot = self._database.secret.slot(passphrase)
        with self.saving(), self._database.speaking():
            layout.set_slot(self._database.connection, slot)
            self._database.rows("UPDATE project SET slot_for_backups = ?", slot)
            log.write(self._database, "passphrase")

    def add_import(self, plan: Plan, sources: Sources, progress: Progress = SILENT) -> int:
        """Store a plan with its tables, and return their number. The same again is not stored twice."""
        imported = Imported(plan, sources)
        with self.saving():
            number, new = Contents(self._database, progress).add_import(imported)
            if new:
                log.write(self._database, "import", count=imported.rows)
        return number

    def imported(self, number: int | None = None, progress: Progress = SILENT) -> Imported:
        """A stored plan with its tables: the latest, or a run's `import_number`."""
        contents = Contents(self._database, progress)
        if not (numbers := [own for own in contents.imports() if number in (own, None)]):
            raise layout.refusal("project-no-data", self.path)
        return contents.imported(numbers[-1])

    def add_run(
        self,
        results: Results,
        import_number: int,
        kind: str = ISSUED,
        school_year: str | None = None,
        progress: Progress = SILENT,
    ) -> Run:
        """Freeze the results as the ranking made them. The school year is the roster's, unless it is given."""
        results = decided(results, ())
        with self.saving():
            year = school_year or school_year_of(results.forecast, (run.school_year for run in self.runs()))
            number = Contents(self._database, progress).add_run(results, import_number, kind, year)
            log.write(self._database, kind if kind in log.ACTIONS else "run", number, year, listed_count(results))
            return self.run(number)

    def runs(self) -> list[Run]:
        """Oldest first."""
        return Contents(self._database).runs()

    def run(self, number: int | None = None) -> Run:
        """The run with this number, or the latest. A year-end run only judges an earlier one, and is not the latest."""
        runs = [run for run in self.runs() if (run.kind != YEAR_END if number is None else run.number == number)]
        if not runs:
            raise layout.refusal("project-no-run" if number is None else "project-no-such-run", self.path, run=number)
        return runs[-1]

    def results(self, run: Run, progress: Progress = SILENT) -> Results:
        """As they were frozen. `decided(results, project.decisions(run.school_year))` is the list to show."""
        return Contents(self._database, progress).results(self.run(run.number).number)

    def attach(self, run: Run, name: str, content: object) -> None:
        """Keep JSON data with a run. It must hold no student's id or row, which erasure could not find in it."""
        with self.saving():
            self._database.insert("attachments", run=self.run(run.number).number, name=name, content=as_json(content))

    def attachment(self, run: Run, name: str) -> Any:
        """None if there is none."""
        found = self._database.rows("SELECT content FROM attachments WHERE run = ? AND name = ?", run.number, name)
        with decoding(self._database):
            return json.loads(found[0][0]) if found else None

    def decide(self, decision: Decision) -> None:
        """Save it in place of what was recorded about the student in that school year."""
        year, student = decision.school_year, decision.student
        with self.saving():
            blank = Decision(year, student)
            before = next(iter(self.decisions(year, student)), blank)
            values = dict(zip(_DECISION, astuple(decision), strict=True))
            self._database.insert("decisions", **values | {"review": decision.review and decision.review.isoformat()})
            if decision == blank:
                self._database.rows("DELETE FROM decisions WHERE school_year = ? AND student = ?", year, student)
            if decision != before:
                action = {True: "add", False: "remove", None: "undo"}[decision.listed]
                log.write(self._database, "note" if decision.listed == before.listed else action, school_year=year)

    def decisions(self, school_year: str, student: str | None = None) -> list[Decision]:
        chosen = "school_year = ?1 AND (?2 IS NULL OR student = ?2) ORDER BY student"
        rows = self._database.rows(f"SELECT {', '.join(_DECISION)} FROM decisions WHERE {chosen}", school_year, student)
        with decoding(self._database):
            return [
                Decision(year, who, listed if listed is None else bool(listed), *texts, day and date.fromisoformat(day))  # type: ignore[call-arg]
                for year, who, listed, *texts, day in rows
            ]

    @contextmanager
    def recording(
        self, action: Literal["print", "export"], run: Run, count: int | None = None, sheets: bool = False
    ) -> Iterator[None]:
        """Put this round a print or export. It is logged if it succeeds, and not begun if the file is read-only.

        `sheets` says that it brings every teacher's sheet up to date.
        """
        with self._database.transaction():
            log.write(self._database, action, run.number, run.school_year, count)
            if sheets:
                log.write(self._database, "sheets", run.number, run.school_year)
            yield

    def log(self) -> list[log.Entry]:
        """Oldest first."""
        with decoding(self._database):
            return log.read(self._database)

    def erase_student(self, student: str, progress: Progress = SILENT) -> int:
        """`student` is the id or, where the files have none, the name. Returns how many rows went."""
        with self._erasure():
            return erasure.erase_student(self._database, student, progress)

    def years(self, progress: Progress = SILENT) -> list[str]:
        """Every school year that it holds anything of."""
        return erasure.years_held(self._database, progress)

    def erase_year(self, school_year: str, progress: Progress = SILENT) -> int:
        """Returns how many rows went."""
        with self._erasure():
            return erasure.erase_year(self._database, school_year, progress)

    def erase_demographics(self, progress: Progress = SILENT) -> list[str]:
        """Returns the names of the columns that went."""
        with self._erasure():
            return erasure.erase_demographics(self._database, progress)

    @contextmanager
    def _erasure(self) -> Iterator[None]:
        with self._database.lock:
            with self.saving():
                yield
                self._database.rows("UPDATE project SET erasing = 1")
            if self._erasing and not self._database.connection.in_transaction:
                raise layout.refusal("erase-unfinished", self.path)

    def _finish(self) -> None:
        """What no transaction can hold is marked in one, so that after a kill or a full disk it is taken up again."""
        ((erasing, slot),) = self._database.rows("SELECT erasing, slot_for_backups FROM project")
        self._erasing, self._old_slots = bool(erasing), bool(slot)
        with suppress(OSError, Refusal):
            if erasing:
                self._backups.delete_all()
                # Deleted rows are zeroed, but not the copies that SQLite left when it moved them between pages.
                self._database.rows("VACUUM")
            if slot:
                self._backups.set_slot(str(slot))
            if erasing or slot:
                self._database.rows("UPDATE project SET erasing = 0, slot_for_backups = NULL")
                self._erasing, self._old_slots, self._changed = False, False, True

    def _back_up(self) -> None:
        if self._changed and not self._erasing:
            self._changed = self._backup_failed = not self._backups.make()
