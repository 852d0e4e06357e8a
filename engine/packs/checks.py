"""Whether a school's columns mean what the district's did. A school may be unusual; its scales may not."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.cohorts.links import Links
from engine.cohorts.measures import summary_name
from engine.cohorts.scales import settled
from engine.core.arrays import Flags, Floats
from engine.core.findings import Finding, Refusal
from engine.core.text import quoted
from engine.packs.keys import GROUP_ROLES, loose, values_of
from engine.packs.matching import unsettled, value_question
from engine.packs.pack import Need, Pack, Scale
from engine.packs.peers import FEWEST_TO_COMPARE, DistrictPeers
from engine.plan import roles
from engine.plan.model import CATEGORY
from engine.reading.sources import Sources

# A group that has this share of something usually has it. Under `_LOST` of the usual share, the school lacks it.
USUAL, _LOST = 0.7, 0.5
_FEWEST_ROWS, _RARE = 3, 0.05
# A school's mean, in the district's standard deviations: worth a warning, a question, and past believing.
_ODD, _STRANGE, _ABSURD = 1.0, 1.5, 3.0
_WIDER = 3
_LINKED, _STRONGLY_LINKED = 0.2, 0.5
_TURNED_ERRORS = 2.5
_FACTORS = np.array([2, 2.5, 4, 5, 10, 20, 25, 100, 1000])


class Checks:
    """Each method yields warnings, and raises `Refusal` where the list would be wrong."""

    def __init__(self, pack: Pack, peers: DistrictPeers, links: Links, sources: Sources) -> None:
        self._pack, self._peers, self._links, self._sources = pack, peers, links, sources
        self._records, self._plan = peers.records, peers.records.plan
        self._names = {key: name for name, key in peers.keys.items()}
        self._last = len(peers.years) - 1

    def findings(self) -> list[Finding]:
        """Grades come first, since everything else is judged by grade."""
        needs = sorted(self._pack.needs, key=lambda need: need.key not in GROUP_ROLES)
        present = [(need, self._names[need.key]) for need in needs if need.key in self._names]
        numbers = [(need, name, need.scale) for need, name in present if need.scale]
        found = [own for need, name in present if need.kind == CATEGORY for own in self._values(need, name)]
        found += self._history()
        found += [own for need in needs for own in self._filled(need)]
        found += [own for need, name, _ in numbers for own in self._level(need, name)]
        for need, name, scale in numbers:
            self._check_direction(need, name, scale)
        return list({(own.code, own.column): own for own in found}.values())

    def _read(self, need: Need) -> Flags:
        """The rows whose values the roster's scores rest on most."""
        rows: Flags = self._peers.year == self._last - (not need.now)
        return rows

    def _by_row(self, shares: dict[str, float]) -> Floats:
        return np.array([shares.get(group, 0) for group in self._peers.groups])[self._peers.group]

    def _values(self, need: Need, name: str) -> Iterator[Finding]:
        """Last year's grades matter too: they say what last year's marks are held against."""
        is_group, known = need.key in GROUP_ROLES, set(map(loose, need.values))
        values = values_of(self._records, name)
        values = values[self._peers.year >= self._last - 1 if is_group else self._read(need)].dropna()
        rows = values.value_counts()
        strange = rows[(rows > 0) & np.array([loose(value) not in known for value in rows.index], bool)]
        most = strange.sum() > _LOST * len(values)
        asked = strange.index[most | (strange >= _FEWEST_ROWS) | (strange > _RARE * len(values))].tolist()
        for value in asked if most else unsettled(self._plan, name, asked):
            raise value_question(name, value, need.values, not most)
        if len(strange):
            yield Finding("pack-unknown-values", name, {"values": quoted(sorted(strange.index))})

    def _history(self) -> Iterator[Finding]:
        roster, usual, known = self._peers.year == self._last, self._by_row(self._pack.returning), self._links.known
        if usual[roster].mean() > _LOST and known[roster].mean() < _LOST * _LOST * usual[roster].mean():
            raise Refusal("pack-no-past", share=float(known[roster].mean()), usual=float(usual[roster].mean()))
        grades = self._records.keys[roles.GRADE]
        by_grade = pd.DataFrame({"usual": usual, "known": known})[roster].groupby(grades[roster])
        for grade, own in by_grade:
            if len(own) >= _FEWEST_ROWS and own["usual"].mean() >= USUAL and own["known"].mean() < _LOST * _LOST:
                if by_grade.ngroups > 1 and self._plan.capacity.by != roles.GRADE:
                    raise Refusal("pack-entry-grade", grade=grade)
                yield Finding("pack-entry-grade", self._plan.having(roles.GRADE)[0], {"grade": grade})

    def _filled(self, need: Need) -> Iterator[Finding]:
        name, usual = self._names.get(need.key), self._by_row(need.filled)
        rows = self._read(need) & (usual >= USUAL)
        if name is None and any(own.column == need.column for own in self._records.findings if _moved(own)):
            raise Refusal("pack-guarded", column=need.column)
        if name is None and rows.sum() >= _FEWEST_ROWS:
            if need.column in self._plan.columns and need.summary:
                raise Refusal("pack-summary", column=need.column, summary=summary_name(need.summary))
            raise Refusal("pack-column", column=need.column)
        if name is None:
            yield Finding("pack-without", need.column)
        elif rows.sum() >= _FEWEST_ROWS:
            share, expected = float(values_of(self._records, name)[rows].notna().mean()), float(usual[rows].mean())
            if share < _LOST * expected:
                year = self._records.years[self._peers.year[rows][0]]
                raise Refusal("pack-blank", column=self._records.source(name), year=year, share=share, usual=expected)

    def _level(self, need: Need, name: str) -> Iterator[Finding]:
        values, (mean, spread) = self._records.numbers(name), self._peers.usual(name)
        column = self._records.source(name)
        tables = [table for table in self._sources.all if table.has(column)]
        for year, label in enumerate(self._records.years):
            if not (rows := (self._peers.year == year) & ~np.isnan(values + mean)).any():
                continue
            own = values[rows], mean[rows], spread[rows]
            off, odd_spread = _misfit(need, *own)
            said = {"year": label, "typical": float(own[0].mean()), "usual": float(own[1].mean())}
            believable = off < _ABSURD or not need.personal
            if (off > _STRANGE or odd_spread) and not (believable and all(settled(one, column) for one in tables)):
                spreads = {"spread": float(own[0].std()), "usual_spread": float(own[2].mean())}
                mends = {"factors": _factors(need, *own), "believable": believable, "paths": [t.path for t in tables]}
                raise Refusal("pack-scale", column=column, **said, **spreads, **mends)
            if (off > _ODD or odd_spread) and need.personal:
                yield Finding("pack-level", column, said)

    def _check_direction(self, need: Need, name: str, scale: Scale) -> None:
        for year, label in enumerate(self._records.years) if need.personal else ():
            found = self._peers.agreement(name, self._links, self._peers.year == year)
            for usual, own in zip(scale.agreement, found, strict=True):
                turned = abs(usual) > _LINKED and own.has_turned(usual, _TURNED_ERRORS)
                if turned or (abs(usual) > _STRONGLY_LINKED and own.is_lost(usual)):
                    raise Refusal("pack-turned", column=self._records.source(name), year=label)


def _moved(finding: Finding) -> bool:
    return finding.code in ("leak", "proxy")


def _misfit(need: Need, values: Floats, mean: Floats, spread: Floats) -> tuple[float, bool]:
    """How far the mean is out, beyond what so few rows might be by chance, and whether the spread is too."""
    distance = (values - mean) / spread
    varied = not need.personal or len(values) < FEWEST_TO_COMPARE or 1 / _WIDER < distance.std() < _WIDER
    return float(abs(distance.mean()) - len(values) ** -0.5), not varied


def _factors(need: Need, values: Floats, mean: Floats, spread: Floats) -> list[float]:
    """The usual changes of scale that would fit, the best first."""
    fits = {factor: _misfit(need, values * factor, mean, spread) for factor in (*_FACTORS, *1 / _FACTORS)}
    good = [float(factor) for factor, (off, odd_spread) in fits.items() if off < _ODD and not odd_spread]
    return sorted(good, key=lambda factor: fits[factor][0])[:3]
