"""A district's table of places for each school."""

from pathlib import Path

import pandas as pd

from engine.core.findings import Refusal
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.plan import roles
from engine.plan.corrections import Corrections
from engine.plan.model import NUMBER, Capacity
from engine.plan.places import check_none_missing, check_once
from engine.project import layout
from engine.project.contents import Run
from engine.project.project import Project
from engine.reading.cells import plain
from engine.reading.containers import only_table
from engine.reading.table import Table, read_table
from engine.reading.values import guess_kind, typed
from engine.year import lists


def set_places(project: Project, path: Path, progress: Progress = SILENT) -> Run:
    """The list in use, cut again at each school's places. Nobody's score changes."""
    run = lists.current(project)
    before = project.results(run, progress.part(0, 0.3, tr("Opening the project")))
    if before.roster is None or not run.import_number:
        raise layout.refusal("year-no-list", project.path)
    if not before.forecast.plan.having(roles.SCHOOL):
        raise Refusal("places-no-schools")
    capacity = read_places(path)
    check_none_missing(capacity.schools, before.roster[roles.SCHOOL].cat.categories, "places-incomplete")
    results = lists.noted(before.with_capacity(capacity), lists.dated())
    return lists.saved(project, results, run.import_number, lists.PLACES, run.school_year, progress, before=run)


def read_places(path: Path) -> Capacity:
    """From a table of two columns, a school and its places."""
    table = _table(only_table(path))
    names, numbers = table.cells.columns
    if guess_kind(table.column(numbers)) != NUMBER:
        names, numbers = numbers, names
    written, places = plain(table.column(names)), _counts(table, numbers).set_axis(table.cells.index)
    percent = plain(table.column(numbers)).str.contains("%")
    if (odd := (written == "") | percent | ~((places >= 0) & (places % 1 == 0))).any():
        raise Refusal("places-line", file=table.name, line=int(odd.idxmax()))
    check_once(written)
    return Capacity(by=roles.SCHOOL, schools=dict(zip(written, map(int, places), strict=True)))


def _counts(table: Table, column: str) -> pd.Series:
    """Places are whole numbers, so beside a plain 40, the mark in 1,250 or 1.250 can only part thousands."""
    texts = plain(table.column(column))
    if texts.str.isdecimal().any() and texts.str.fullmatch(r"\d+|[1-9]\d{0,2}[.,]\d{3}").all():
        return texts.str.replace(r"[.,]", "", regex=True).astype(float)
    return typed([table], column, NUMBER).values


def _table(path: Path) -> Table:
    table = read_table(path)
    if len(table.cells.columns) != 2:
        raise Refusal("places-columns", file=table.name, columns=len(table.cells.columns))
    headless = any(name.isdecimal() for name in table.cells.columns)
    return read_table(path, Corrections(header=("school", "places"))) if headless else table
