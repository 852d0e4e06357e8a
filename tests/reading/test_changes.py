"""Exports that another program rewrites or cuts short while they are in use."""

import os

import pytest

from engine.core.findings import Refusal
from engine.core.progress import Progress
from engine.plan.model import Plan
from engine.reading import table
from engine.reading.containers import holder
from engine.reading.ledger import Ledger, set_aside_cells
from engine.reading.sources import read_sources
from engine.reading.suggest import suggest
from tests.reading.books import write_book

CHANGING = "changed while it was being read"
READERS = {
    "run": lambda path, progress: read_sources(Plan((path,)), progress),
    "suggestion": lambda path, progress: suggest([path], progress=progress).sources,
}


def export(path, first_id):
    sheet = [["id", "mark"], [first_id, 12], [first_id + 1, 14]]
    write_book(path, {"2023": sheet, "2024": sheet})
    # Two saves within a test can fall on one tick of the disk's clock.
    os.utime(path, (first_id * 1000, first_id * 1000))
    return path


def after_the_first_table(change):
    changes = [change]
    return Progress(lambda done, stage: done > 0 and changes and changes.pop()())


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("named", ["book.xlsx", ""])
@pytest.mark.parametrize("change", ["rewritten", "cut short", "deleted"])
def test_a_workbook_that_changes_between_its_sheets_is_refused(tmp_path, reader, named, change):
    book = export(tmp_path / "book.xlsx", 1)
    changes = {"rewritten": lambda: export(book, 7), "cut short": lambda: os.truncate(book, 99), "deleted": book.unlink}
    with pytest.raises(Refusal, match=f"book.xlsx {CHANGING}"):
        READERS[reader](tmp_path / named, after_the_first_table(changes[change]))


@pytest.mark.parametrize("reader", READERS)
def test_a_lock_file_beside_the_exports_is_no_change(tmp_path, reader):
    export(tmp_path / "book.xlsx", 1)
    sources = READERS[reader](tmp_path, after_the_first_table((tmp_path / "~$book.xlsx").touch))
    assert [own.column("id").tolist() for own in sources.years] == [["1", "2"]] * 2


def test_a_file_that_is_still_being_written_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "roster.csv"
    path.write_text("id,mark\n1,12\n")

    def overtaking_the_writer(path):
        stored = holder(path)
        path.write_text("id,mark\n1,12\n2,14\n")
        return stored

    monkeypatch.setattr(table, "holder", overtaking_the_writer)
    with pytest.raises(Refusal, match=f"roster.csv {CHANGING}"):
        table.read_table(path)


def test_rows_set_aside_are_not_shown_from_a_file_that_was_sorted_since(tmp_path):
    path = tmp_path / "2024.csv"
    path.write_text("id,mark\n1,12\n,,\n2,14\n")
    os.utime(path, (1000, 1000))
    plan = Plan((path,))
    (account,) = Ledger(read_sources(plan).all).accounts
    assert set_aside_cells(plan, account)["id"].isna().all()
    path.write_text("id,mark\n1,12\n2,14\n,,\n")
    with pytest.raises(Refusal, match="has changed since"):
        set_aside_cells(plan, account)
