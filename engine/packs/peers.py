"""A small school is no yardstick: its students are measured against the district's grades, as the model expects.

Comparisons within the school and the class are the school's own.
"""

from collections.abc import Iterator

import numpy as np

from engine.cohorts.features import OVERALL_STANDING, Peers
from engine.cohorts.links import Links
from engine.cohorts.records import Records
from engine.cohorts.standing import in_spreads, weighted
from engine.core.arrays import Flags, Floats, Ints
from engine.guards.correlations import Correlation
from engine.packs.crowds import Crowd
from engine.packs.keys import GROUP_ROLES, group_names, measure_keys, year_names
from engine.packs.pack import Norm, Norms, Pack

FEWEST_TO_COMPARE = 15


class NotedPeers(Peers):
    """Keeps what was measured, by the measure's name, with each year's weights in the overall standing."""

    def __init__(self, records: Records, pack: Pack | None = None) -> None:
        super().__init__(records, pack.levels if pack else None)
        self.records, self.years, self.keys = records, year_names(records), measure_keys(records)
        among = [role for role in GROUP_ROLES if pack is None or pack.plan.having(role)]
        self.groups, self.group = group_names(records, among)
        self.values: dict[str, Floats] = {}
        self.standings: dict[str, Floats] = {}
        self.weights: list[dict[str, float]] = [{} for _ in self.years]

    def standing(self, name: str, values: Floats) -> Floats:
        self.values[name], self.standings[name] = values, self._against(name, values, super().standing(name, values))
        return self.standings[name]

    def overall(self, names: list[str], standings: Floats) -> tuple[Floats, Floats]:
        combined, weights = self._combined(names, standings)
        self.weights = [dict(zip(names, own.tolist(), strict=True)) for own in weights]
        return combined, weights

    def cohorts(self) -> Iterator[tuple[int, str, Ints]]:
        """Each year's number, each of its groups, and that group's rows. The oldest come first."""
        for (year, group), rows in sorted(self.records.keys.groupby([self.year, self.group]).indices.items()):
            yield year, self.groups[group], rows

    def norms(self, name: str) -> Norms:
        """A group in which only a few differ from the rest is left out."""
        found: Norms = {}
        student = self.records.keys["student"].to_numpy()
        for year, group, rows in self.cohorts() if name in self.values else ():
            if Crowd(own := self.values[name][rows], student[rows]).varies:
                norm = Norm(float(np.nanmean(own)), float(np.nanstd(own)))
                found.setdefault(self.years[year], {})[group] = norm
        return found

    def agreement(self, name: str, links: Links, rows: Flags) -> list[Correlation]:
        """A measure's correlations with failing and with the student's other results."""
        others = np.full(len(self.year), np.nan)
        if self.records.measures[name].now:
            others = links.last(self.standings.get(OVERALL_STANDING, others))
        elif rest := [other for other in self.weights[0] if other != name]:
            for year, weights in enumerate(self.weights):
                own = rows & (self.year == year)
                table = np.column_stack([self.standings[other][own] for other in rest])
                others[own] = weighted(table, np.array([weights[other] for other in rest]))
        standing = self.standings[name][rows]
        return [Correlation.of(standing, other[rows], FEWEST_TO_COMPARE) for other in (self.records.failed, others)]

    def _against(self, name: str, values: Floats, own: Floats) -> Floats:
        return own

    def _combined(self, names: list[str], standings: Floats) -> tuple[Floats, Floats]:
        return super().overall(names, standings)


class DistrictPeers(NotedPeers):
    """Uses the district's figures for the same year, or else its latest. Where it has none, the school's own serve."""

    def __init__(self, records: Records, pack: Pack) -> None:
        super().__init__(records, pack)
        self._pack = pack

    def usual(self, name: str) -> tuple[Floats, Floats]:
        """The district's mean and spread for each row; NaN where it has none."""
        need = self._pack.by_key.get(self.keys.get(name, ""))
        norms = self._pack.overall if name == OVERALL_STANDING else need.scale.norms if need and need.scale else {}
        latest = {group: norm for own in norms.values() for group, norm in own.items()}
        mean, spread = np.full((2, len(self.year)), np.nan)
        for year, group, rows in self.cohorts():
            if norm := norms.get(self.years[year], {}).get(group, latest.get(group)):
                mean[rows], spread[rows] = norm.mean, norm.spread
        return mean, spread

    def _against(self, name: str, values: Floats, own: Floats) -> Floats:
        mean, spread = self.usual(name)
        return np.where(np.isnan(mean), own, in_spreads(values - mean, spread))

    def _combined(self, names: list[str], standings: Floats) -> tuple[Floats, Floats]:
        known = self._pack.weights
        latest = next(reversed(known.values()), {})
        weights = np.array([[known.get(year, latest).get(self.keys[name], 0) for name in names] for year in self.years])
        parts = [weighted(standings[self.year == year], own) for year, own in enumerate(weights)]
        return np.concatenate(parts), weights
