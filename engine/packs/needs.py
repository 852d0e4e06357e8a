"""What the district's columns were like, for a school to match its own to."""

import numpy as np

from engine.cohorts.features import Feature, Features
from engine.cohorts.links import Links
from engine.core.arrays import Flags
from engine.core.small_counts import FEWEST_SHOWN
from engine.models.reasons import Concerns
from engine.packs.crowds import Crowd, common
from engine.packs.keys import values_of
from engine.packs.pack import Need, Scale
from engine.packs.peers import NotedPeers
from engine.plan.model import CATEGORY, NUMBER
from engine.reading.cells import codes


def needs_of(features: Features, peers: NotedPeers, links: Links, concerns: Concerns) -> tuple[Need, ...]:
    """A column in which only a few students differ from the rest is left out."""
    first: dict[str, Feature] = {}
    for feature in features.items:
        if feature.column:
            first.setdefault(feature.column, feature)
    found = (_need(name, own, name not in features.impersonal, peers, links, concerns) for name, own in first.items())
    return tuple(filter(None, found))


def shares(peers: NotedPeers, flags: Flags, among: Flags) -> dict[str, float]:
    """To the nearest tenth, for each group that is large enough, in its latest year `among` the rows."""
    return {
        group: round(float(flags[rows].mean()), 1)
        for _, group, rows in peers.cohorts()
        if among[rows].all() and peers.records.keys["student"].iloc[rows].nunique() >= FEWEST_SHOWN
    }


def _need(
    name: str, feature: Feature, personal: bool, peers: NotedPeers, links: Links, concerns: Concerns
) -> Need | None:
    records = peers.records
    values, measure, student = values_of(records, name), records.measures.get(name), records.keys["student"].to_numpy()
    kind, now = (records.columns[name].kind, measure.now) if measure else (CATEGORY, True)
    scale, shown, worse = None, (), ()
    if kind == CATEGORY:
        known = common(codes(values), student).drop(-1, errors="ignore")
        shown = tuple(values.cat.categories[known])
        worse = tuple(values.cat.categories[known.intersection(concerns.worse(feature))])
        if not shown:
            return None
    elif not (crowd := Crowd(values.to_numpy(), student)).varies:
        return None
    elif kind == NUMBER:
        low, high = map(crowd.coarse, np.nanquantile(values, (0.05, 0.95)))
        agreement = [round(own.value, 2) for own in peers.agreement(name, links, np.ones(len(values), bool))]
        scale = Scale(low, high, peers.norms(name), concerns.direction(feature), tuple(agreement))
    filled = shares(peers, values.notna().to_numpy(), now | ~records.keys["roster"].to_numpy())
    summary = (measure and measure.label) or ""
    return Need(peers.keys[name], records.source(name), summary, kind, now, personal, filled, scale, shown, worse)
