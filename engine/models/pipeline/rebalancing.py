"""Making failures and passes count the same. SMOTE follows Chawla et al. (2002).

imbalanced-learn's samplers would lose the rows' weights, and cannot be stopped part-way.
"""

from dataclasses import replace

import numpy as np

from engine.core.arrays import Flags, Floats, Ints, group_means
from engine.core.progress import Progress
from engine.models.pipeline.coding import FLAG
from engine.models.pipeline.neighbours import nearest
from engine.models.pipeline.table import Table, columns_by_owner

_NEIGHBOURS = 5


def rebalanced(table: Table, how: str, progress: Progress) -> Table:
    if how == "none":
        return table
    if how == "class-weights":
        return replace(table, weights=table.weights / np.where(table.failed, 2 * table.rate, 2 - 2 * table.rate))
    rarer = np.flatnonzero(table.failed == (table.failed.mean() < 0.5))
    random = np.random.default_rng(0)
    parents = random.integers(len(rarer), size=len(table.failed) - 2 * len(rarer))
    grown = table.take(np.concatenate([np.arange(len(table.failed)), rarer[parents]]))
    if how != "oversample" and len(rarer) > 1:
        grown.values[len(table.failed) :] = _made_up(table, rarer, parents, random, progress)
    return without_tomek_links(grown, progress) if how == "smote-tomek" else grown


def without_tomek_links(table: Table, progress: Progress) -> Table:
    """Drop both of any failure and pass that are each other's nearest row, unless that leaves none of either."""
    closest = nearest(table.values, None, 1, progress)[1][:, 0]
    kept = (closest[closest] != np.arange(len(closest))) | (table.failed[closest] == table.failed)
    return table.take(kept) if 0 < table.failed[kept].sum() < kept.sum() else table


def _made_up(table: Table, rarer: Ints, parents: Ints, random: np.random.Generator, progress: Progress) -> Floats:
    """Numbers lie between a parent's and a neighbour's. Categories are the commonest among the parent's neighbours."""
    nominal = np.flatnonzero(table.nominal)
    categories = [nominal[own] for own in columns_by_owner(table.owners[nominal])]
    levels = [_levels(table.values[:, columns]) for columns in categories]
    space = _space(table, rarer, levels)
    around = rarer[nearest(space, None, min(_NEIGHBOURS, len(rarer) - 1), progress)[1]]
    around = random.permuted(around, axis=1)
    own, other = rarer[parents], around[parents, random.integers(around.shape[1], size=len(parents))]
    made: Floats = table.values[own] + random.random((len(own), 1), np.float32) * (
        table.values[other] - table.values[own]
    )
    for columns, level in zip(categories, levels, strict=True):
        votes = (level[around][:, :, None] == level[around][:, None, :]).sum(axis=2)
        typical = around[np.arange(len(around)), votes.argmax(axis=1)]
        made[:, columns] = table.values[np.ix_(typical[parents], columns)]
    return made


def _space(table: Table, rarer: Ints, levels: list[Ints]) -> Floats:
    """Where neighbours are found. SMOTE-NC puts two categories a typical number's spread apart.

    With no numbers, SMOTE-N puts them as far apart as their failure rates.
    """
    numbers: Flags = ~table.nominal
    if not numbers.any():
        return np.column_stack([group_means(table.failed.astype(float), level)[level[rarer]] for level in levels])
    values = table.values[rarer]
    spread = np.median(values[:, numbers].std(axis=0))
    alone = np.bincount(table.owners, table.nominal)[table.owners] == 1
    return (values * np.where(numbers, 1, spread / FLAG / np.where(alone, 1, np.sqrt(2)))).astype(np.float32)


def _levels(columns: Floats) -> Ints:
    """Numbers the distinct rows. Irrational weights give each a sum of its own, and sums sort faster than rows."""
    sums = (columns * np.sqrt(np.arange(columns.shape[1]) + np.pi)).sum(axis=1)
    found: Ints = np.unique(sums, return_inverse=True)[1]
    return found
