"""The drift guard. The check on past students says nothing of a roster whose columns have changed their meaning.

Every shift is judged against the past year that is most like the new one, so what has happened before passes.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.cohorts import measures
from engine.cohorts.link_checks import return_rates
from engine.cohorts.links import Links
from engine.cohorts.records import Records
from engine.cohorts.scales import settled
from engine.cohorts.standing import standardised
from engine.core.arrays import Flags, Floats, Ints, group_numbers
from engine.core.findings import Finding, Refusal
from engine.core.text import quoted
from engine.guards.correlations import SURE, Correlation, steady
from engine.plan import roles
from engine.plan.method import RULE
from engine.plan.model import CATEGORY, NUMBER
from engine.reading.cells import codes
from engine.reading.sources import Sources
from engine.reading.vocabulary import mentions

_FEWEST = 30
_SAMPLE = 5000
# Of what past years had, less than the first share stops the run, and less than the second is a warning.
_LOST, _THINNED = 0.5, 0.75
# A correlation must have been this strong for its loss to count, and half as strong for its turning round.
_LINKED = 0.3
_MOVED = 0.6
# The rule compares students within their grade, over whatever each of them has.
_WRONG_BY_RULE = ("drift-turned", "drift-turned-last", "drift-unrelated")


class _Shift(NamedTuple):
    code: str
    column: str
    values: dict[str, object]
    stops: bool = True


def check_drift(records: Records, links: Links, sources: Sources) -> list[Finding]:
    """Raise `Refusal` on a shift that would make the list wrong, and return a warning for each milder one."""
    if not len(records.roster):
        return []
    plan, years, found = records.plan, _Years(records, links), {}
    for shift in (*years.ids(), *years.groups(), *years.last_year(), *years.first_day()):
        column = records.source(shift.column)
        accepted = shift.code == "drift-range" and sources.roster and settled(sources.roster, column)
        rule_holds = shift.code not in _WRONG_BY_RULE
        if shift.stops and not accepted and not (plan.model == RULE and rule_holds):
            optional = column in plan.measures and column not in plan.outcome_columns
            mends = {"path": sources.roster and sources.roster.path, "optional": optional, "rule_holds": rule_holds}
            raise Refusal(shift.code, column=column, **mends, **shift.values)
        found[shift.code, column] = Finding(shift.code, column or None, shift.values)
    return list(found.values())


class _Years:
    """A sample of each year's rows, the roster's last. Records are in the order of a hash, so the first are fair."""

    def __init__(self, records: Records, links: Links) -> None:
        self._records, self._links = records, links
        self._rows: list[Ints] = [np.flatnonzero(records.year == year)[:_SAMPLE] for year in range(len(records.years))]
        self._grade = group_numbers(*(codes(records.keys[role]) for role in (roles.GRADE, roles.COURSE)))
        self._peers = records.groups(roles.GRADE, roles.COURSE)
        self._last: dict[str, object] = {"year": records.years[-2]}
        numbers = [column for column in records.known_later if records.columns[column].kind == NUMBER]
        self._standings = {column: self._standing(column) for column in numbers}

    def ids(self) -> Iterator[_Shift]:
        *past, now = return_rates(self._records, self._links)
        usual = min((rate for rate in past if rate > 0.5), default=0)
        if now < _THINNED * usual:
            yield _Shift("drift-ids", "", {"share": float(now), "usual": float(usual)}, now < _LOST * usual)

    def groups(self) -> Iterator[_Shift]:
        for role in (roles.SCHOOL, roles.GRADE, roles.COURSE) if len(self._rows) > 2 else ():
            for column in self._records.plan.having(role)[:1]:
                yield from self._new_values("drift-groups", column, codes(self._records.keys[role]), self._rows, 0.8)

    def first_day(self) -> Iterator[_Shift]:
        records = self._records
        before = {name: self._links.last(standing) for name, standing in self._standings.items()}
        for column in records.known_now:
            values = records.columns[column].values
            yield from self._blanks("drift-blank", column, values.notna().to_numpy(), self._rows)
            if records.columns[column].kind == CATEGORY:
                yield from self._new_values("drift-categories", column, codes(values), self._rows, 0.5)
            elif records.columns[column].kind == NUMBER:
                own = self._standing(column)
                yield from self._relation(column, own, {**before, column: self._links.last(own)})
                yield from self._level(column)

    def last_year(self) -> Iterator[_Shift]:
        """Last year's results are the roster's main inputs, and the check on past students never read them as such."""
        records, ended = self._records, self._rows[:-1]
        numbers = list(self._standings)
        marks = [name for name in numbers if _is_mark(records.measures[name].about or name)] or numbers
        if marks:
            any_mark = np.any([~np.isnan(records.numbers(name)) for name in marks], axis=0)
            yield from self._blanks("drift-no-marks", "", any_mark, ended)
        for column in records.known_later:
            values = records.columns[column].values
            for shift in self._blanks("drift-blank-last", column, values.notna().to_numpy(), ended):
                yield shift._replace(stops=False)
            if column in numbers:
                usual, now = _usual_and_now(self._standings[column], records.failed, ended)
                if now.has_turned(usual, SURE / 2):
                    yield _Shift("drift-turned-last", column, self._last)
            elif records.columns[column].kind == CATEGORY and column not in records.plan.outcome_columns:
                yield from self._new_values("drift-categories-last", column, codes(values), ended, 0.5)

    def _standing(self, column: str) -> Floats:
        return standardised(self._records.numbers(column), self._peers, self._records.year)

    def _blanks(self, code: str, column: str, filled: Flags, years: list[Ints]) -> Iterator[_Shift]:
        """Grade by grade, since a test may be sat in only some of them."""
        *past, rows = years
        shares = []
        for earlier in past:
            expected = pd.Series(filled[earlier]).groupby(self._grade[earlier]).mean().reindex(self._grade[rows])
            if expected.count() >= _FEWEST and filled[earlier].any():
                shares.append((float(expected.mean()), float(filled[rows][expected.notna()].mean())))
        usual, share = min(shares, default=(0, 0))
        if usual > 0.5 and share < _THINNED * usual:
            yield _Shift(code, column, {"share": share, "usual": usual, **self._last}, share < _LOST * usual)

    def _new_values(self, code: str, column: str, value: Ints, years: list[Ints], limit: float) -> Iterator[_Shift]:
        """A column that takes new values every year, as a year of entry does, is not drifting."""
        known = [own for rows in years if len(own := value[rows][value[rows] >= 0]) >= _FEWEST]
        if len(known) < 2 or (value[years[-1]] >= 0).sum() < _FEWEST:
            return
        *past, new = (~np.isin(own, np.concatenate(known[:n])) for n, own in enumerate(known) if n)
        usual = max((own.mean() for own in past), default=(np.bincount(known[0]) == 1).sum() / len(known[0]))
        if new.mean() > limit and usual < limit / 2:
            examples = quoted(self._records.categories(column)[np.unique(known[-1][new])[:5]])
            yield _Shift(code, column, {"share": float(new.mean()), "values": examples, **self._last})

    def _relation(self, column: str, own: Floats, anchors: dict[str, Floats]) -> Iterator[_Shift]:
        """The column beside whichever of the students' earlier values it has followed most closely."""
        pairs = (_usual_and_now(own, anchor, self._rows[1:]) for anchor in anchors.values())
        found = [(usual, now) for usual, now in pairs if usual and now.known]
        # A change in one of last year's columns would show against that column alone.
        strongest = sorted(found, key=lambda pair: -abs(pair[0]))[:3]
        if strongest and all(now.has_turned(usual, SURE / 2) for usual, now in strongest):
            yield _Shift("drift-turned", column, {})
        elif strongest and all(abs(usual) > _LINKED and now.is_lost(usual) for usual, now in strongest):
            yield _Shift("drift-unrelated", column, {})

    def _level(self, column: str) -> Iterator[_Shift]:
        """Against the same grades only: another grade may sit another test."""
        values = self._records.numbers(column)
        *past, rows = (rows[~np.isnan(values[rows])] for rows in self._rows)
        seen = []
        for earlier in past:
            old, new = (
                values[a[np.isin(self._grade[a], self._grade[b])]] for a, b in ((earlier, rows), (rows, earlier))
            )
            if min(len(old), len(new)) >= _FEWEST and np.ptp(old) > 0:
                low, high = np.quantile(old, (0.01, 0.99))
                outside, moved = ((new < low) | (new > high)).mean(), abs(new.mean() - old.mean()) / old.std()
                seen.append((float(outside), float(moved), float(new.mean()), float(old.mean())))
        if not seen:
            return
        outside, _, typical, usual = min(seen)
        is_count = self._records.measures[column].summary in (measures.COUNT, measures.TIMES, measures.TOTAL)
        if outside > 0.5:
            yield _Shift("drift-range", column, {"share": outside, "typical": typical, "usual": usual}, not is_count)
        elif (nearest := min(seen, key=lambda own: own[1]))[1] > _MOVED:
            yield _Shift("drift-level", column, {"typical": nearest[2], "usual": nearest[3]}, False)


def _usual_and_now(one: Floats, other: Floats, years: list[Ints]) -> tuple[float, Correlation]:
    *past, now = (Correlation.of(one[rows], other[rows], _FEWEST) for rows in years)
    return steady(past, _LINKED / 2), now


def _is_mark(name: str) -> bool:
    return mentions(name, "mark", "score", "subject") and not mentions(name, "failures", "absence", "attendance")
