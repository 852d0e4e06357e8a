"""How a list did once its year had ended, and how the next year's forecast does with and without support."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.core.arrays import Flags, ratio
from engine.core.language import tr
from engine.evaluation.metrics import auc
from engine.reports import narrative, tables
from engine.reports.audit_words import fairness_summary
from engine.reports.groups import attribute_title, attributes
from engine.reports.phrases import Section, has_track_record, percent
from engine.reports.tables import Sheet, count_text, sheet_of
from engine.reports.year_story import Story, Titled, warnings_section, with_rows
from engine.results.results import Results


def year_end_story(year: str, closed: Results, ranked: Results, decided: Results, supported: Flags) -> Story:
    """`ranked` and `decided` are the issued list as checks; `supported` marks their rows."""
    rows, chosen = ranked.validation, decided.validation
    assert rows is not None and chosen is not None
    overruled = bool((rows["listed"] != chosen["listed"]).any())
    lists = {tr("As ranked"): rows} | ({tr("As staff decided"): chosen} if overruled else {})
    sections = [_record(closed, ranked), _support(chosen, supported), fairness_summary(ranked)]
    audits = _audits(ranked, "audit", tr("As ranked"))
    if overruled:
        sections.insert(1, _overruled(rows, chosen))
        verdict = fairness_summary(decided)
        sections.append(replace(verdict, title=tr("Whom did it serve worse, as staff decided?")))
        audits += _audits(decided, "audit_as_decided", tr("As staff decided"))
    found = with_rows(
        Titled("track_record", tr("Track record"), _records(lists | _by_support(chosen, supported))),
        Titled("ventiles", tr("Ventiles"), tables.ventile_sheet(ranked)),
        *audits,
    )
    return Story(tr("Year end, {year}", year=year), closed, tuple(sections), found, judged=ranked)


def no_year_end(year: str, closed: Results) -> Story:
    lead = tr("The list cannot be judged, because its students all had the same outcome or have been erased.")
    return Story(tr("Year end, {year}", year=year), closed, (Section(tr("How the list did"), lead, (), "caution"),))


def next_year_story(year: str, results: Results, supported: Flags) -> Story:
    """`supported` marks the rows of the check."""
    sections = [narrative.list_summary(results), narrative.quality(results)]
    title, rows, found = tr("With and without supported students"), results.validation, []
    never = tr("Support is never an input, and the forecast learns from every student’s real outcome.")
    if rows is None or not supported.any() or not has_track_record(results):
        sections.append(Section(title, tr("The check has no figures for supported students."), (never,)))
    else:
        others = rows[~supported]
        lead = tr(
            "The check found {captured} of the failures among all students, and {without} without the {supported:,} "
            "who had support.",
            captured=percent(_captured(rows)),
            without=percent(_captured(others)),
            supported=rows["student"][supported].nunique(),
        )
        sections.append(Section(title, lead, (never, _caveat())))
        found.append(Titled("with_support", title, _records({tr("Everyone"): rows} | _by_support(rows, supported))))
    sections += [fairness_summary(results), *warnings_section(results)]
    return Story(tr("The list for {year}", year=year), results, tuple(sections), tuple(found))


def _record(closed: Results, ranked: Results) -> Section:
    record, check, promised = ranked.track_record, ranked.forecast.check, closed.track_record
    assert record and check and closed.roster is not None
    lead = tr(
        "The list named {found:,} of the {failures:,} who failed ({captured}), and missed {missed:,}.",
        found=record.found,
        failures=record.failures,
        captured=percent(record.captured),
        missed=record.missed,
    )
    details = [
        tr(
            "Of the {listed:,} listed, {precision} failed, against {rate} overall.",
            listed=record.listed,
            precision=percent(record.precision),
            rate=percent(record.failure_rate),
        ),
        tr(
            "The share of failures found has a likely range of {low} to {high}.",
            low=percent(record.captured_low),
            high=percent(record.captured_high),
        ),
    ]
    if promised and promised.listed:
        details.append(tr("When it was issued, its track record was {share}.", share=percent(promised.captured)))
    if closed.forecast.rule is None:
        details.append(tr("The forecast expected about {expected:,.0f} failures.", expected=record.expected_failures))
    if unknown := len(closed.roster) - record.students:
        details.append(tr("Left out, with no outcome in the export: {count:,}.", count=unknown))
    if check.no_signal:
        details.insert(0, tr("The ranking did no better than chance."))
    return Section(tr("How the list did"), lead, tuple(details), "bad" if check.no_signal else "neutral")


def _overruled(ranked: pd.DataFrame, chosen: pd.DataFrame) -> Section:
    added, removed = chosen["listed"] & ~ranked["listed"], ranked["listed"] & ~chosen["listed"]
    lead = tr(
        "With the changes made by staff, the list named {found:,} of those who failed ({captured}).",
        found=int((chosen["listed"] & chosen["failed"]).sum()),
        captured=percent(_captured(chosen)),
    )
    detail = tr(
        "Added: {added:,}, of whom {added_failed:,} failed. Taken off: {removed:,}, of whom {removed_failed:,} failed.",
        added=int(added.sum()),
        added_failed=int(ranked["failed"][added].sum()),
        removed=int(removed.sum()),
        removed_failed=int(ranked["failed"][removed].sum()),
    )
    return Section(tr("As staff decided"), lead, (detail,))


def _support(rows: pd.DataFrame, supported: Flags) -> Section:
    title = tr("Supported students")
    if not supported.any():
        return Section(title, tr("No support was recorded, so its students cannot be shown apart."), (_caveat(),))
    lead = tr(
        "Of the {supported:,} with support recorded, {failed:,} failed.",
        supported=int(supported.sum()),
        failed=int(rows["failed"][supported].sum()),
    )
    unproven = tr("They were not chosen by lot, so these figures cannot show whether the support worked.")
    return Section(title, lead, (_caveat(), unproven))


def _caveat() -> str:
    return tr("A student may have passed because of support. That counts as a false alarm, though the list was right.")


def _captured(rows: pd.DataFrame) -> float:
    return float(ratio((rows["listed"] & rows["failed"]).sum(), rows["failed"].sum()))


def _by_support(rows: pd.DataFrame, supported: Flags) -> dict[str, pd.DataFrame]:
    return {tr("With support"): rows[supported], tr("Without support"): rows[~supported]} if supported.any() else {}


def _records(parts: Mapping[str, pd.DataFrame]) -> Sheet:
    def ordering(rows: pd.DataFrame) -> float:
        return auc(rows["failed"].to_numpy(), rows["risk"].to_numpy()) if rows["failed"].nunique() > 1 else np.nan

    each = parts.values()
    columns = {
        tr("Students"): list(parts),
        tr("Number"): [count_text(len(rows)) for rows in each],
        tr("Failed"): [count_text(rows["failed"].sum()) for rows in each],
        tr("Listed"): [count_text(rows["listed"].sum()) for rows in each],
        tr("Listed and failed"): [count_text((rows["listed"] & rows["failed"]).sum()) for rows in each],
        tr("Failures found"): [percent(_captured(rows)) for rows in each],
        tr("AUC"): [percent(ordering(rows)) for rows in each],
    }
    return sheet_of(columns, words=[tr("Students")])


def _audits(results: Results, name: str, which: str) -> list[Titled]:
    return [
        Titled(
            f"{name}_{number}",
            tr("{attribute} ({which})", attribute=attribute_title(results, attribute), which=which),
            tables.fairness_sheet(results, attribute),
            tr("Fairness audit"),
        )
        for number, attribute in enumerate(attributes(results), 1)
    ]
