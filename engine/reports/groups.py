"""Picking the audit's rows for one attribute, and those worth showing when there are too many."""

import re
from itertools import combinations

import pandas as pd

from engine.core.language import later, number, tr
from engine.core.text import fold
from engine.fairness.groups import NEWCOMER, NEWCOMERS, PAIR
from engine.fairness.pairs import pair_name
from engine.plan.roles import DEMOGRAPHIC
from engine.reports.phrases import role_title
from engine.results.results import Results

_KINDS = (DEMOGRAPHIC, NEWCOMER, "grade", "school", "class")
# The names that the audit gives its own groups are stored in English.
_MADE = (
    later("not recorded"),
    later("small groups together"),
    later("young for the grade"),
    later("usual age for the grade"),
    later("a year older than usual"),
    later("2 or more years older"),
    later("later than usual for the grade"),
    later("usual for the grade"),
    later("a year earlier"),
    later("2 or more years earlier"),
)
_ARRIVALS = {"new": later("students::new"), "returning": later("students::returning")}
_BAND = re.compile(r"(-?[1-9]\d*(?:\.\d+)?|-?0(?:\.\d+)?) to (-?\d+(?:\.\d+)?)")


def _kinds(results: Results) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for table in (results.fairness, results.selection):
        if table is not None:
            kinds |= dict(zip(table["attribute"].tolist(), table["kind"].tolist(), strict=True))
    return kinds


def attributes(results: Results) -> list[str]:
    """The audited attributes but for pairs, demographic ones first. A lone school or grade has no comparison."""
    kinds = _kinds(results)
    tables = [table for table in (results.fairness, results.selection) if table is not None]
    divided = {name for table in tables for name in table["attribute"][table["attribute"].duplicated()].unique()}
    shown = [name for name, kind in kinds.items() if kind == DEMOGRAPHIC or (name in divided and kind != PAIR)]
    return sorted(shown, key=lambda name: _KINDS.index(kinds[name]))


def pairs_with(results: Results, attribute: str) -> dict[str, str]:
    """The audited pairs that an attribute is in, each with its other attribute."""
    return {name: two[two[0] == attribute] for name, two in _pairs(_kinds(results)).items() if attribute in two}


def _pairs(kinds: dict[str, str]) -> dict[str, tuple[str, str]]:
    possible = combinations([name for name, kind in kinds.items() if kind == DEMOGRAPHIC], 2)
    return {pair_name(*two): two for two in possible if pair_name(*two) in kinds}


def attribute_title(results: Results, attribute: str) -> str:
    plan, kinds = results.forecast.plan, _kinds(results)
    if (kind := kinds[attribute]) == PAIR:
        first, second = map(plan.label, _pairs(kinds)[attribute])
        return tr("{first} and {second}", first=first, second=second)
    if (kind, attribute) == (NEWCOMER, NEWCOMERS):
        return tr("Newcomers")
    labelled = fold(attribute) in map(fold, plan.labels)
    return role_title(kind) if kind in _KINDS[2:] and not labelled else plan.label(attribute)


def group_name(group: str, kind: str = DEMOGRAPHIC) -> str:
    """What a group of the audit is called. The school's own names stay as they are."""
    if kind == NEWCOMER and group in _ARRIVALS:
        return tr(_ARRIVALS[group])
    return " / ".join(map(_part_name, group.split(" / ")))


def _part_name(name: str) -> str:
    if band := _BAND.fullmatch(name):
        low, high = (end.replace(".", number(0.5)[1]) for end in band.groups())
        return tr("{low} to {high}", low=low, high=high)
    return tr(name) if name in _MADE else name


def group_names(rows: pd.DataFrame) -> list[str]:
    return list(map(group_name, rows["group"], rows["kind"], strict=True))


def rows_of(table: pd.DataFrame, attribute: str) -> pd.DataFrame:
    return table[table["attribute"] == attribute]


def telling_gaps(rows: pd.DataFrame) -> pd.DataFrame:
    """The groups with a gap, less those of pairs that only repeat the gap of a single column."""
    return rows[(rows["verdict_code"] == "gap") & (rows["repeats_gap"] == 0)]


def foremost(rows: pd.DataFrame, most: int | None) -> pd.DataFrame:
    """At most so many groups, in their own order: those with a gap, then the largest."""
    if most is None or len(rows) <= most:
        return rows
    weight = rows["students"].astype(float)
    if "verdict_code" in rows:
        weight += weight.max() * ((rows["verdict_code"] == "gap") + 2 * (rows["miss_gap"] == "higher"))
    return rows[weight.rank(method="first", ascending=False) <= most]


def cut_short(rows: pd.DataFrame, most: int) -> str:
    """What to say under a table or chart that `foremost` has cut."""
    words = tr(
        "Showing {most} of {groups:,} groups: those with a gap, then the largest."
        if "verdict_code" in rows
        else "Showing {most} of {groups:,} groups: the largest.",
        most=most,
        groups=len(rows),
    )
    return words if len(rows) > most else ""
