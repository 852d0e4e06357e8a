"""The miss-rate gaps of a list, as the audit judges them."""

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.fairness.subjects import candidates, demographics
from engine.analysis.study import Option
from engine.core.language import later, tr
from engine.fairness.audit import audit
from engine.fairness.groups import Attribute, attributes
from engine.plan import roles

GROUP_COLUMNS = (
    *("attribute", "group", "students", "listed", "failures"),
    *("miss_rate", "false_alarm_rate", "selection_rate"),
)
ATTRIBUTE = Option(
    "attribute",
    later("Demographic column"),
    "attribute",
    help=later("If none is chosen, the one with the widest gap in miss rate that is more than chance."),
)


class Auditor:
    """`column` is the one that was asked for, if any. It is checked at once, before anything is fitted."""

    def __init__(self, bench: Bench, column: str) -> None:
        self._usable, self._column = demographics(bench), column
        candidates(self._usable, column, "")
        # Every column is audited, as in a run: how many there are decides what counts as more than chance.
        divisions = attributes(bench.records, bench.links, bench.rows)
        self._all = [found for found in divisions if found.kind == roles.DEMOGRAPHIC]

    def gaps(self, ranked: pd.DataFrame) -> pd.DataFrame:
        """The audit's row for each group. `gap` is from everyone else's miss rate, and `evidence` grows with it."""
        table = audit(ranked, self._all)
        table = table[table["kind"] == roles.DEMOGRAPHIC]
        own = table["failures"]
        rest = own.groupby(table["attribute"]).transform("sum") - own
        gap = table["miss_rate"] - table["others_miss_rate"]
        evidence = (gap.abs() * np.sqrt(own * rest / (own + rest))).fillna(-1)
        return table.assign(gap=gap, supported=table["miss_gap"] != "", evidence=evidence)

    def chosen(self, gaps: pd.DataFrame) -> Attribute:
        """The column that was asked for, or else that of the worst gap."""
        usable = {found.name: found for found in self._usable}
        return usable[self._column or worst(gaps[gaps["attribute"].isin(usable)])["attribute"]]


def worst(gaps: pd.DataFrame) -> pd.Series:
    """The group with the widest supported gap or, with none, the likeliest. Of two groups, the one missed more."""
    size = gaps["gap"].abs().where(gaps["supported"]) if gaps["supported"].any() else gaps["evidence"]
    return gaps.loc[(size + 1e-9 * (gaps["gap"] > 0)).idxmax()]


def gap_sentence(group: pd.Series) -> str:
    if not group["supported"]:
        return tr(
            "No gap in miss rate between the groups of “{attribute}” can be told from chance, allowing for how many "
            "groups the audit compares. That does not show that there is none.",
            attribute=group["attribute"],
        )
    return tr(
        "In “{attribute}”, the list misses {own:.0%} of the {failures:,.0f} failures in the group “{group}”, and "
        "{rest:.0%} of everyone else’s. The gap is more than chance.",
        attribute=group["attribute"],
        group=group["group"],
        failures=group["failures"],
        own=group["miss_rate"],
        rest=group["others_miss_rate"],
    )
