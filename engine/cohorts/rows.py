"""All the files' rows, one under another, with the planned columns typed and the side tables joined."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.cohorts.failures import failures
from engine.cohorts.joins import account
from engine.cohorts.measures import Measure
from engine.cohorts.school_years import school_years
from engine.cohorts.spellings import across_years
from engine.cohorts.stacked import Stacked
from engine.cohorts.student_keys import private_parts
from engine.cohorts.summaries import summaries
from engine.core.findings import Finding
from engine.core.progress import Progress
from engine.core.text import Names
from engine.plan import roles
from engine.plan.model import Plan
from engine.reading.corrected import KEY_SEPARATOR
from engine.reading.ledger import Ledger
from engine.reading.sources import Sources
from engine.reading.table import table_numbers
from engine.reading.values import Typed


@dataclass(frozen=True, eq=False)
class Rows:
    """`keys` has `file`, `line`, `roster`, `year`, `failed`, `key`, `id` (as shown), `name` and the groups.

    `columns` holds each of the `measures` and `demographics`, by name.
    """

    keys: pd.DataFrame
    columns: dict[str, Typed]
    measures: dict[str, Measure]
    demographics: list[str]
    years: list[str]
    teaching: pd.DataFrame
    findings: list[Finding]


def gather(plan: Plan, sources: Sources, ledger: Ledger, progress: Progress) -> Rows:
    years = school_years(plan, sources)
    stacked = Stacked(plan, sources, years)
    account(ledger, plan, sources, stacked.joins, years)
    measured = list(_measured(plan, stacked, progress.part(0, 0.8)))
    measures = {measure.name: measure for measure, _ in measured}
    columns = {measure.name: found for measure, found in measured}
    private = private_parts(plan, sources.years)
    demographics = [*plan.having(roles.DEMOGRAPHIC), *private]
    for column in demographics:
        progress.check()
        columns[column] = stacked.values(column)
    failed, findings = failures(plan, stacked, columns, years)
    keys = pd.DataFrame(
        {
            "file": table_numbers(sources.years).astype(np.int32),
            "line": np.concatenate([table.cells.index for table in sources.years], dtype=np.int32),
            "roster": years.roster,
            "year": years.year,
            "failed": failed,
            "key": stacked.key,
            "id": stacked.label([column for column in plan.having(roles.ID) if column not in private], KEY_SEPARATOR),
            "name": stacked.label(plan.having(roles.NAME), " "),
            **{role: across_years(stacked.label(plan.having(role), " "), years.year) for role in roles.GROUPS},
        },
        copy=False,
    )
    findings += _strays(columns, measures) + _none_in_time(plan, stacked)
    demographics.sort(key=list(plan.columns).index)
    return Rows(keys, columns, measures, demographics, years.labels, stacked.teaching(years.roster), findings)


def _measured(plan: Plan, stacked: Stacked, progress: Progress) -> Iterator[tuple[Measure, Typed]]:
    known_now, counted = set(plan.known_now), set()
    for done, column in enumerate(plan.measures):
        progress.at(done / len(plan.measures))
        if stacked.stands_alone(column):
            yield Measure(column, column in known_now), stacked.values(column)
        for now in (True, False):
            for entries in stacked.entries(column, now):
                tables = (now, *(join.table.path for join in entries.joins))
                yield from summaries(plan, entries, now, tables not in counted)
                counted.add(tables)


def _strays(columns: dict[str, Typed], measures: dict[str, Measure]) -> list[Finding]:
    sources = {measures[name].column if name in measures else name: own for name, own in columns.items() if own.strays}
    return [finding for column, found in sources.items() for finding in found.stray_findings(column)]


def _none_in_time(plan: Plan, stacked: Stacked) -> list[Finding]:
    dated = [join for join in stacked.joins.values() if join.dates and set(join.supplies) & set(plan.known_now)]
    if plan.as_of == roles.YEAR_START or not (late := [join.table.name for join in dated if not join.in_time.any()]):
        return []
    return [Finding("none-in-time", values={"files": Names(late), "checkpoint": plan.as_of})]
