"""The part of the audit that no verdict needs, worked out only for the attributes that somebody asks to see."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.core.arrays import Floats, Ints, group_numbers, ratio
from engine.core.progress import SILENT, Progress
from engine.evaluation.ranking import VENTILES
from engine.evaluation.ventiles import ventile_rates
from engine.fairness.between import COLUMNS, between
from engine.fairness.curves import Curves
from engine.fairness.groups import CONDITION, Attribute
from engine.fairness.pairs import named
from engine.fairness.tallies import states
from engine.plan import roles
from engine.reading.cells import codes

_NAMES = ["attribute", "kind", "group"]
_ALIKE = ("year", roles.GRADE, roles.COURSE)


@dataclass(frozen=True, eq=False)
class Details:
    """`groups` is the audit's rows with AUC and calibration, `between` has a row for each attribute, and `ventiles`
    has 20 for each group. The last two are empty where outcomes are not known.
    """

    groups: pd.DataFrame
    between: pd.DataFrame
    ventiles: pd.DataFrame


def details(
    ranked: pd.DataFrame,
    attributes: Sequence[Attribute],
    rows: pd.DataFrame,
    predicts: bool,
    progress: Progress = SILENT,
) -> Details:
    """`rows` are all the audit's rows for some attributes. Unless the risk `predicts`, there is no calibration."""
    auc, sums, measures = np.full(len(rows), np.nan), np.zeros((3, len(rows), VENTILES)), []
    if "failed" in ranked:
        names, state, alike = list(rows["attribute"].unique()), states(ranked), _alike(ranked, attributes)
        risk, failed, ventile = ranked["risk"].to_numpy(), ranked["failed"].to_numpy(bool), ranked["ventile"].to_numpy()
        order = np.argsort(-risk)
        for done, own in enumerate(named(attributes, ranked["student"].to_numpy(), names)):
            progress.at(done / len(names))
            curves = Curves(risk[order], failed[order], own.group[order], len(own.groups))
            place = ((rows["attribute"] == own.name) & (rows["kind"] == own.kind)).to_numpy()
            cell, size = own.group * VENTILES + ventile - 1, len(own.groups) * VENTILES
            sums[:, place] = [np.bincount(cell, each, size).reshape(-1, VENTILES) for each in (None, failed, risk)]
            auc[place] = curves.auc
            measures.append(between(own, state, alike, curves))
    students, failures, risks = sums[0], sums[1], sums[2] if predicts else sums[2] * np.nan
    mean_risk, seen = ratio(risks.sum(axis=1), students.sum(axis=1)), students.any(axis=1)
    return Details(
        rows.assign(auc=auc, mean_risk=mean_risk, calibration_gap=mean_risk - rows["failure_rate"]),
        pd.DataFrame(measures, columns=list(COLUMNS)),
        _ventiles(rows.loc[seen, _NAMES], students[seen], failures[seen], risks[seen]),
    )


def _alike(ranked: pd.DataFrame, attributes: Sequence[Attribute]) -> Ints:
    """Students are alike if they share a year, grade and course, and last year ended the same way for them."""
    levels = [codes(ranked[level]) for level in _ALIKE if level in ranked]
    conditions = [own.group for own in attributes if own.kind == CONDITION]
    return group_numbers(np.zeros(len(ranked), np.int64), *levels, *conditions)


def _ventiles(names: pd.DataFrame, students: Floats, failures: Floats, risks: Floats) -> pd.DataFrame:
    """Each group's part of the one ranking's ventiles. Lift is against the group's own failure rate."""
    columns = {
        "ventile": np.tile(np.arange(1, VENTILES + 1), (len(names), 1)),
        "students": students.astype(np.int64),
        "failures": failures.astype(np.int64),
        **ventile_rates(students, failures),
        "mean_risk": ratio(risks, students),
    }
    repeated = names.iloc[np.repeat(np.arange(len(names)), VENTILES)].reset_index(drop=True)
    return repeated.assign(**{name: values.ravel() for name, values in columns.items()})
