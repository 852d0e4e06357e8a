"""A side table with the columns that its look-up table supplies, such as each assessment's year and course."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.core.arrays import Ints, group_numbers
from engine.core.findings import Refusal
from engine.core.text import quoted
from engine.reading.cells import codes, recode, unify
from engine.reading.table import Table, column_through


@dataclass(frozen=True, eq=False)
class LookedUp:
    """`entry` gives each row's position in the look-up table, or -1."""

    table: Table
    entry: Ints


def lookup_keys(side: Table, lookup: Table) -> list[str]:
    """The shared columns that pick one row of the look-up: one alone where it can, as both may also have a `Date`."""
    shared = [header for header in lookup.cells.columns if side.has(header)]
    distinct = lookup.cells.drop_duplicates()
    for options in ([[header] for header in sorted(shared)], [shared] if shared else []):
        unique = [keys for keys in options if not distinct.dropna(subset=keys).duplicated(keys).any()]
        found = {tuple(keys): int((_entries(side, lookup, keys) >= 0).sum()) for keys in unique}
        if any(found.values()):
            return list(max(found, key=found.__getitem__))
    code = "lookup-key" if shared else "lookup-unrelated"
    raise Refusal(code, file=side.name, lookup=lookup.name, columns=quoted(shared))


def looked_up(side: Table, lookup: Table) -> LookedUp:
    entry = _entries(side, lookup, lookup_keys(side, lookup))
    added = {
        header: recode(pd.Series(column.array.take(entry, allow_fill=True), side.cells.index))
        for header, column in lookup.cells.items()
        if not side.has(header)
    }
    own, other = side.corrections, lookup.corrections
    corrections = replace(
        own,
        dates=own.dates or other.dates,
        decimal=own.decimal or other.decimal,
        year=own.year or other.year,
        scales={**other.scales, **own.scales},
    )
    cells = pd.concat([side.cells, pd.DataFrame(added, side.cells.index)], axis=1)
    stored = side.stored_numbers | lookup.stored_numbers
    return LookedUp(replace(side, cells=cells, corrections=corrections, stored_numbers=stored), entry)


def _entries(side: Table, lookup: Table, keys: list[str]) -> Ints:
    parts = [codes(unify(column_through((lookup, side), key))) for key in keys]
    key, size = group_numbers(*parts), len(lookup.cells)
    distinct, first = np.unique(key[:size], return_index=True)
    entry = np.full(key.max() + 1, -1)
    entry[distinct] = first
    found: Ints = np.where(np.any([part < 0 for part in parts], axis=0), -1, entry[key])[size:]
    return found
