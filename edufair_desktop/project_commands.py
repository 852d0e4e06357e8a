"""Opening a project file, and the commands that look after it."""

import argparse
import getpass
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import engine
from edufair_desktop import terminal
from edufair_desktop.commands import Add
from edufair_desktop.erasure_words import erased_columns, erased_rows, not_erased
from edufair_desktop.errors import Problem
from engine import Progress
from engine.core.language import tr

if TYPE_CHECKING:
    from engine.project.project import Project

PASSPHRASE, NEW_PASSPHRASE = "EDUFAIR_PASSPHRASE", "EDUFAIR_NEW_PASSPHRASE"


def add_commands(add: Add) -> None:
    with_project(add("log", log, tr("print a project’s log of imports, runs, prints, exports and overrides")))

    option = with_project(add("erase", erase, tr("erase data from a project and its backups"))).add_argument
    option("--student", metavar="ID", help=tr("one student, in every year"))
    option("--year", metavar="YEAR", help=tr("one school year"))
    option("--demographics", action="store_true", help=tr("every demographic column"))

    with_project(add("passphrase", passphrase, tr("change a project’s passphrase, and show its recovery key")))


def with_project(command: argparse.ArgumentParser) -> argparse.ArgumentParser:
    command.add_argument("project_file", metavar="PROJECT", type=Path, help=tr("such as school.edufair"))
    return command


def erase(project_file: Path, student: str | None, year: str | None, demographics: bool, progress: Progress) -> str:
    if (student is not None) + (year is not None) + demographics != 1:
        raise Problem(tr("Say what to erase, with one of --student, --year and --demographics."))
    with opened(project_file) as project:
        step = progress.part(0, 1, tr("Erasing"))
        if demographics:
            done = erased_columns(project.erase_demographics(step))
        elif student is None:
            done = erased_rows(project.erase_year(year or "", step))
        else:
            done = erased_rows(project.erase_student(student, step))
    return with_warnings(project, f"{terminal.wrapped(done)}\n{terminal.wrapped(not_erased())}")


def log(project_file: Path, progress: Progress) -> str:
    with opened(project_file) as project:
        entries = project.log()
    return with_warnings(project, "\n".join(f"{entry.made.astimezone():%Y-%m-%d %H:%M}  {entry}" for entry in entries))


def passphrase(project_file: Path, progress: Progress) -> str:
    with opened(project_file) as project:
        project.change_passphrase(_chosen(NEW_PASSPHRASE))
    done = tr("The passphrase is changed. The recovery key stays the same.")
    return with_warnings(project, done, *recovery_words(project))


def opened(path: Path) -> Project:
    from engine.project.database import needs_passphrase
    from engine.project.project import Project

    if not needs_passphrase(path):
        return Project.open(path, os.environ.get(PASSPHRASE) or None)
    question = tr("Passphrase or recovery key for {file}: ", file=path.name)
    return Project.open(path, os.environ.get(PASSPHRASE) or _asked(question, PASSPHRASE))


@contextmanager
def opened_or_new(path: Path) -> Iterator[Project]:
    """A new project is removed again if nothing comes to be saved in it."""
    from engine.project.project import Project

    new = not path.exists()
    project = Project.create(path, _chosen(PASSPHRASE)) if new else opened(path)
    try:
        yield project
    finally:
        unused = new and not project.log()
        project.close()
        if unused:
            project.path.unlink()


def _chosen(variable: str) -> str:
    if given := os.environ.get(variable):
        return given
    chosen = _asked(tr("Choose a passphrase for the project: "), variable)
    if chosen != _asked(tr("Type it again: "), variable):
        raise Problem(tr("The two passphrases differ, so nothing was changed. Try again."))
    return chosen


def _asked(question: str, variable: str) -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(
            tr("A passphrase is needed, and there is no terminal to ask on. Put it in {variable}.", variable=variable)
        )
    try:
        return getpass.getpass(question)
    except EOFError as error:
        raise engine.Cancelled from error


def recovery_words(project: Project) -> list[str]:
    advice = tr(
        "Print this recovery key, and keep it somewhere safe, away from the computer. It opens the project if the "
        "passphrase is forgotten. Without one or the other, nobody can."
    )
    return [terminal.wrapped(advice), f"  {project.recovery_key}"] if project.recovery_key else []


def with_warnings(project: Project, *parts: str) -> str:
    return "\n\n".join([*parts, *(terminal.wrapped(str(warning)) for warning in project.warnings)])
