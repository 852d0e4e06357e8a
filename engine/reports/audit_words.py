"""The fairness audit in sentences. Not knowing must never read as "fair"."""

from dataclasses import replace
from typing import Any

import pandas as pd

from engine.core.language import later, tr, trn
from engine.core.text import listing
from engine.fairness.audit import MEASURES
from engine.fairness.groups import NEWCOMER, PAIR
from engine.plan.roles import DEMOGRAPHIC
from engine.reports import pack_words
from engine.reports.gap_words import of_ten, widest
from engine.reports.groups import attribute_title, group_name, group_names, rows_of, telling_gaps
from engine.reports.phrases import Section, audited_population, has_track_record, listed_count, percent, points
from engine.results.district import district_of
from engine.results.results import Results

_MOST_GAPS = 3
_SMALL_GAP = 0.1
_NO_DEMOGRAPHICS = later(
    "No demographic columns were supplied, so nobody can tell whether the list serves some groups worse, "
    "such as girls or boys, or students from poorer homes."
)


def fairness_summary(results: Results) -> Section:
    own, district = _own_summary(results), district_of(results.forecast)
    if district and (gaps := pack_words.gap_lines(district)):
        return replace(own, details=(*own.details, *gaps), tone="caution")
    return own


def _own_summary(results: Results) -> Section:
    title, rows = tr("Whom does it serve worse?"), results.fairness
    demographic = rows[rows["kind"] == DEMOGRAPHIC]
    if not has_track_record(results):
        return _unaudited(results, title, demographic)
    found = _with_others(results, _verdict(results, title, demographic, demographic=True))
    return replace(found, details=(*found.details, audited_on(results)))


def audited_on(results: Results) -> str:
    if results.audited is results.validation:
        return tr("Checked on {students}.", students=audited_population(results))
    return tr("Checked on {students}, as one year has too few failures.", students=audited_population(results))


def _with_others(results: Results, main: Section) -> Section:
    """The verdict on demographic columns, with the gaps found elsewhere."""
    title, telling = main.title, telling_gaps(results.fairness)
    demographic, others = telling[telling["kind"] == DEMOGRAPHIC], telling[telling["kind"] != DEMOGRAPHIC]
    if not (gaps := capped(gap_sentences(results, others), 2)):
        return main
    # A gap leads even when the group is not a demographic one, and being missed is the main harm.
    if demographic.empty or ((others["miss_gap"] == "higher").any() and (demographic["miss_gap"] != "higher").all()):
        return Section(title, gap_lead(results, others), (gaps[0], main.lead, *main.details, *gaps[1:]), "caution")
    return Section(title, main.lead, (*main.details, *gaps), "caution")


def attribute_summary(results: Results, attribute: str) -> Section:
    title, rows = attribute_title(results, attribute), rows_of(results.fairness, attribute)
    if not has_track_record(results):
        return _unaudited(results, title, rows)
    if rows.empty:
        return Section(title, tr("This was not recorded for past students, so it could not be checked."), (), "caution")
    if len(rows) == 1 and not _unsupplied(rows):
        lead = tr(
            "All the past students are in one group, “{group}”, so no gap could have been seen.",
            group=group_names(rows)[0],
        )
        return Section(title, lead, (), "caution")
    return _verdict(results, title, rows, demographic=False)


def pairs_summary(results: Results) -> Section:
    """Empty where no pairs were audited."""
    title, rows = tr("Two columns together"), results.fairness[results.fairness["kind"] == PAIR]
    if rows.empty or not has_track_record(results):
        return Section(title, "")
    telling, unsure = telling_gaps(rows), rows[rows["verdict_code"] == "too-few"]
    counts = tr(
        "Groups made from two demographic columns: {groups:,}. With a gap that neither column shows alone: {new:,}. "
        "With a gap that one of them does show: {repeated:,}. Too few to tell, which does not mean fair: {unsure:,}.",
        groups=len(rows),
        new=len(telling),
        repeated=rows["repeats_gap"].sum(),
        unsure=len(unsure),
    )
    if telling.empty:
        lead = tr("No further gap was found by taking two demographic columns together.")
        return Section(title, lead, (counts, *([smallest_gap(unsure)] if len(unsure) else [])))
    gaps = capped(gap_sentences(results, telling), _MOST_GAPS)
    return Section(title, gap_lead(results, telling), (*gaps, counts), "caution")


def audit_caption(results: Results) -> str:
    return f"{audited_on(results)} {audit_terms()}"


def audit_terms() -> str:
    return tr(
        "The audit is made at the list’s own cut-off. Being listed brings help, so the main harm is "
        "being missed. “Missed” is the share of those who failed who were not listed. “False alarms” is the share of "
        "those who passed who were listed. Each group is compared with everyone else, and a gap is reported only when "
        "chance is unlikely to explain it. Ranges show how far chance could move a figure. Gaps are in percentage "
        "points: 60% against 40% is 20 points. “Gap that would show” is the smallest gap in who is missed that a group "
        "of this size could be expected to reveal."
    )


def _unsupplied(rows: pd.DataFrame) -> bool:
    return bool((rows["verdict_code"] == "no-demographics").any())


def _unaudited(results: Results, title: str, rows: pd.DataFrame) -> Section:
    details = [tr(_NO_DEMOGRAPHICS)] if _unsupplied(rows) else []
    if listed_count(results):
        lead = tr("Nobody can tell whom this list misses, because there is no past list to check against results.")
        details += [tr("No gap of any size could have been seen. That does not mean the list is fair.")]
        details += _spread(results, rows)
    else:
        lead = tr("Nobody is listed, so there is no list whose fairness could be checked.")
    return Section(title, lead, tuple(details), "caution")


def _spread(results: Results, rows: pd.DataFrame) -> list[str]:
    """The most and least often listed groups of each attribute, this year."""
    assert results.selection is not None
    lines = []
    for attribute in rows["attribute"].unique():
        groups = rows_of(results.selection, attribute).sort_values("selection_rate", kind="stable")
        if len(groups) > 1:
            rates, names = groups["selection_rate"], group_names(groups)
            lines.append(
                tr(
                    "{attribute}: the share listed this year runs from {low} (“{least}”) to {high} (“{most}”).",
                    attribute=attribute_title(results, attribute),
                    low=percent(rates.iloc[0]),
                    least=names[0],
                    high=percent(rates.iloc[-1]),
                    most=names[-1],
                )
            )
    return lines


def _verdict(results: Results, title: str, rows: pd.DataFrame, demographic: bool) -> Section:
    if _unsupplied(rows):
        advice = tr(
            "That does not mean it is fair. Add such columns to have them checked; they are never used to predict."
        )
        return Section(title, tr(_NO_DEMOGRAPHICS), (advice, smallest_gap(rows)), "caution")
    clear, unsure = (rows[rows["verdict_code"] == code] for code in ("no-gap", "too-few"))
    too_few = tr(
        "There are too few to tell for {unsure:,} of the {groups}.",
        unsure=len(unsure),
        groups=_groups(len(rows), demographic),
    )
    doubts = (f"{too_few} {smallest_gap(unsure)}",) if len(unsure) else ()
    if gaps := gap_sentences(results, rows):
        return Section(title, gap_lead(results, rows), (*capped(gaps, _MOST_GAPS), *doubts), "caution")
    if clear.empty:
        lead = tr(
            "There are too few to tell whether any demographic group is missed more often. "
            "That does not mean the list is fair."
            if demographic
            else "There are too few to tell whether any group is missed more often. "
            "That does not mean the list is fair."
        )
        return Section(title, lead, (smallest_gap(unsure),), "caution")
    bound = clear["gap_bound"].max()
    if doubts:
        rest = tr(
            "No gap above {points} in who is missed was found for the rest, which does not mean the list is fair.",
            points=points(bound),
        )
        return Section(title, f"{too_few} {rest}", (smallest_gap(unsure),), "caution")
    lead = tr(
        "No gap above {points} in who is missed was found for the {groups}. Smaller gaps cannot be ruled out.",
        points=points(bound),
        groups=_groups(len(clear), demographic),
    )
    return Section(title, lead, (), "good" if bound <= _SMALL_GAP else "neutral")


def _groups(count: int, demographic: bool) -> str:
    if demographic:
        return trn("{count:,} demographic group", "{count:,} demographic groups", count)
    return trn("{count:,} group", "{count:,} groups", count)


def smallest_gap(rows: pd.DataFrame) -> str:
    seen = rows["detectable_gap"].dropna()
    if seen.empty:
        return tr("Not even a very large gap could have been seen.")
    return tr(
        "At best, the smallest gap in who is missed that could have been seen is {points}.", points=points(seen.min())
    )


def _name(results: Results, row: Any) -> str:
    if row.kind == NEWCOMER:
        return tr("new students" if row.group == "new" else "returning students")
    return f"“{group_name(row.group)}” ({attribute_title(results, row.attribute)})"


def gap_lead(results: Results, rows: pd.DataFrame) -> str:
    """The most harmful gap in tens, and who else shares it."""
    for measure, words in (
        ("miss", later("Students who failed were missed more often in these groups: {groups}.")),
        ("false_alarm", later("Students who passed were listed more often in these groups: {groups}.")),
    ):
        if count := len(worse := widest(rows, measure, "higher")):
            names = [_name(results, row) for row in worse.head(3).itertuples()]
            more = [trn("{count:,} other group", "{count:,} other groups", count - 3)] if count > 3 else []
            lead = of_ten(results, next(worse.itertuples()), measure)
            return lead if count == 1 else f"{lead} {tr(words, groups=listing(names + more))}"
    return tr("The list does not treat all groups alike.")


def gap_sentences(results: Results, rows: pd.DataFrame) -> list[str]:
    """A sentence for each gap, the most harmful first. A gap's mirror image in the same attribute is left out."""
    sentences = []
    for direction in ("higher", "lower"):
        for measure in MEASURES:
            if direction not in rows[column := f"{measure}_gap"].tolist():
                continue
            found = widest(rows, measure, direction)
            if direction == "lower":
                found = found[~found["attribute"].isin(rows["attribute"][rows[column] == "higher"])]
            titles = {name: attribute_title(results, name) for name in found["attribute"].unique()}
            for row in found.itertuples():
                who = (
                    _name(results, row).capitalize()
                    if row.kind == NEWCOMER
                    else f"{titles[row.attribute]}, “{group_name(row.group)}”"
                )
                sentences.append(f"{who}: {_gap(row, column)}")
    return sentences


def _gap(row: Any, column: str) -> str:
    if column == "miss_gap":
        part, whole, rate, others = row.missed, row.failures, row.miss_rate, row.others_miss_rate
    else:
        part, whole = row.false_alarms, row.students - row.failures
        rate, others = row.false_alarm_rate, row.others_false_alarm_rate
    return tr(
        "{part:,.0f} of the {whole:,.0f} who failed were missed ({rate}), against {others} for everyone else."
        if column == "miss_gap"
        else "{part:,.0f} of the {whole:,.0f} who passed were listed ({rate}), against {others} for everyone else.",
        part=part,
        whole=whole,
        rate=percent(rate),
        others=percent(others),
    )


def capped(sentences: list[str], most: int) -> list[str]:
    if len(sentences) <= most + 1:
        return sentences
    return [*sentences[:most], tr("There are {more:,} more gaps.", more=len(sentences) - most)]
