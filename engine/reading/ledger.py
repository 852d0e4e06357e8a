"""The row ledger: every row read is used, or set aside for a reason."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.arrays import Ints
from engine.core.findings import Refusal
from engine.core.language import tr
from engine.core.words import SET_ASIDE
from engine.plan.model import Plan
from engine.reading.changes import UNSAVED, Stamp
from engine.reading.headings import distinct
from engine.reading.table import Table, named_cells, read_grid


@dataclass(frozen=True)
class Account:
    """What became of one file's rows."""

    file: str
    read: int
    set_aside: dict[str, Ints] = field(default_factory=dict)
    path: Path | None = None
    stamp: Stamp | None = field(default=None, compare=False, metadata=UNSAVED)

    @property
    def used(self) -> int:
        return self.read - sum(map(len, self.set_aside.values()))


class Ledger:
    def __init__(self, tables: Iterable[Table]) -> None:
        self._accounts: dict[Table, Account] = {}
        for table in tables:
            read = len(table.cells) + sum(map(len, table.skipped.values()))
            self._accounts[table] = Account(table.name, read, path=table.path, stamp=table.stamp)
            for reason, lines in table.skipped.items():
                self.set_aside(table, reason, np.array(lines, np.int64))

    def set_aside(self, table: Table, reason: str, lines: Ints) -> None:
        if len(lines):
            reasons = self._accounts[table].set_aside
            reasons[reason] = np.union1d(reasons.get(reason, lines), lines)

    @property
    def accounts(self) -> tuple[Account, ...]:
        return tuple(self._accounts.values())


def set_aside_rows(accounts: Iterable[Account]) -> pd.DataFrame:
    columns = ["file", "line", "reason", "explanation"]
    parts = [
        pd.DataFrame(dict(zip(columns, (account.file, lines, reason, tr(SET_ASIDE[reason])), strict=True)))
        for account in accounts
        for reason, lines in account.set_aside.items()
    ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=columns)


def set_aside_cells(plan: Plan, account: Account) -> pd.DataFrame:
    """The rows that were set aside, as they stand in the file, after their `line` and `reason`."""
    assert account.path
    _, stamp, grid = read_grid(account.path, plan.corrections(account.path))
    if account.stamp not in (None, stamp) or len(grid.columns[0].codes) - grid.headings.above != account.read:
        raise Refusal("file-changed", file=account.file)
    listed = set_aside_rows([account]).sort_values("line", kind="stable", ignore_index=True)
    cells = named_cells(grid, listed["line"].to_numpy(np.int64)).reset_index(drop=True)
    whole = pd.concat([listed[["line", "explanation"]], cells], axis=1)
    return whole.set_axis(distinct(["line", "reason", *cells.columns]), axis=1)
