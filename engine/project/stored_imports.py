"""A plan and its tables, to and from the file. Every stored name is written out, and must never change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.plan.corrections import Corrections
from engine.plan.model import Plan
from engine.project.columns import Columns, Document
from engine.project.stored_plans import Places
from engine.reading.sources import Sources
from engine.reading.table import Table

_CORRECTIONS = ("separator", "encoding", "header_row", "record_type", "decimal", "dates", "year")


@dataclass(frozen=True, eq=False)
class Imported:
    """What `engine.run(plan, sources=sources)` needs. The plan's corrections have been made to the tables already."""

    plan: Plan
    sources: Sources

    @property
    def rows(self) -> int:
        return sum(len(table.cells) for table in self.sources.all)


def swapped(old: Sources, new: Mapping[Table, Table]) -> Sources:
    """Each table in place of its old one. An old one with none is left out."""
    return Sources(
        history=tuple(new[table] for table in old.history if table in new),
        roster=new.get(old.roster) if old.roster else None,
        extra=tuple(new[table] for table in old.extra if table in new),
        lookups={new[side]: new[lookup] for side, lookup in old.lookups.items() if side in new and lookup in new},
    )


def put_import(imported: Imported, columns: Columns, places: Places) -> Document:
    sources, stored = imported.sources, places.naming(imported.plan)
    number = sources.all.index
    return {
        "plan": places.plan_text(imported.plan),
        "tables": [_put_table(table, columns, stored) for table in sources.all],
        "history": [number(table) for table in sources.history],
        "roster": sources.roster and number(sources.roster),
        "extra": [number(table) for table in sources.extra],
        "lookups": [[number(side), number(lookup)] for side, lookup in sources.lookups.items()],
    }


def get_import(stored: Document, columns: Columns, places: Places) -> Imported:
    tables = [_get_table(table, columns, places) for table in stored["tables"]]
    sources = Sources(
        history=tuple(tables[number] for number in stored["history"]),
        roster=None if stored["roster"] is None else tables[stored["roster"]],
        extra=tuple(tables[number] for number in stored["extra"]),
        lookups={tables[side]: tables[lookup] for side, lookup in stored["lookups"]},
    )
    return Imported(places.plan(stored["plan"]), sources)


def _put_table(table: Table, columns: Columns, stored: Callable[[Path], str]) -> Document:
    return {
        "path": stored(table.path),
        "name": table.name,
        "stem": table.stem,
        "lines": columns.put(table.cells.index),
        "cells": columns.put_table(table.cells),
        "skipped": {reason: columns.put(lines) for reason, lines in table.skipped.items()},
        "corrections": _put_corrections(table.corrections),
        "guessed": _put_corrections(table.guessed),
        "stored_numbers": columns.put(sorted(table.stored_numbers)),
    }


def _get_table(stored: Document, columns: Columns, places: Places) -> Table:
    return Table(
        path=places.path(stored["path"]),
        name=stored["name"],
        stem=stored["stem"],
        cells=columns.get_table(stored["cells"]).set_axis(columns.get(stored["lines"])),
        skipped={reason: columns.get(lines).tolist() for reason, lines in stored["skipped"].items()},
        corrections=_get_corrections(stored["corrections"]),
        guessed=_get_corrections(stored["guessed"]),
        stored_numbers=frozenset(columns.get(stored["stored_numbers"])),
    )


def _put_corrections(corrections: Corrections) -> Document:
    return {
        **{name: getattr(corrections, name) for name in (*_CORRECTIONS, "header")},
        **{name: dict(getattr(corrections, name)) for name in ("only", "scales", "matches")},
    }


def _get_corrections(stored: Document) -> Corrections:
    return Corrections(
        header=tuple(stored["header"]),
        only={column: tuple(values) for column, values in stored["only"].items()},
        **{name: stored[name] for name in (*_CORRECTIONS, "scales", "matches")},
    )
