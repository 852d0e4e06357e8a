"""What waiting adds: a new forecast at the start of the year and at each checkpoint, for the same students."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import MODEL, Chosen, unlike_the_lists
from engine.analysis.models.gains import (
    captured_chart,
    chance_warning,
    clear_side,
    figures,
    gains,
    ranges,
    shown_figures,
)
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Chart, Choice, Settings, Study, StudyKind, Table
from engine.cohorts.records import Records
from engine.core.arrays import Floats, Ints
from engine.core.findings import Refusal
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.evaluation.validation import validate
from engine.models.lesson import Model
from engine.plan import roles
from engine.plan.model import Plan
from engine.reading.sources import Sources

_WARNINGS = ("leak", "none-in-time")


def _run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    chosen, points = Chosen.of(bench.plan, settings), _points(bench.plan)
    if len(points) < 2:
        raise Refusal("study-no-checkpoints")
    past = replace(bench.plan, capacity=bench.capacity)
    last = _from_the_past(replace(past, as_of=points[-1]), bench.sources, progress.part(0, 0.05))
    # Without ids, students who are alike at the start are only told apart by the later columns.
    ground = sampled(bench if bench.plan.having(roles.ID) else last)
    findings, rows, before, rest = list(bench.records.findings), [], None, progress.part(0.05, 1)
    for done, point in enumerate(points):
        step, plan = rest.part(done / len(points), (done + 1) / len(points)), replace(past, as_of=point)
        then = last if point == points[-1] else _from_the_past(plan, bench.sources, step.part(0, 0.2))
        findings += then.records.findings
        ranked = ground.ranked(_risks(ground, then, chosen, step.part(0.2, 0.9)))
        change: dict[str, float] = {} if before is None else _change(ranked, before, len(points) - 1, step.part(0.9, 1))
        rows.append({"point": _name(point), "as_of": point, **figures(ranked), **change})
        before = ranked
    table = pd.DataFrame(rows)
    conclusions = (
        *chance_warning(table),
        *(sentence for row in rows[1:] for sentence in _verdicts(row)),
        *dict.fromkeys(str(finding) for finding in findings if finding.code in _WARNINGS),
        tr("A later list leaves less time to help, and here it may hold students who had left by then."),
        *unlike_the_lists(bench, settings),
    )
    choices = (_choice(chosen.adopted(bench.plan), row) for row in rows)
    return Study(conclusions, ground.population, tuple(_parts(table, chosen)), tuple(choices))


def _points(plan: Plan) -> list[str]:
    named = {roles.YEAR_START, *plan.checkpoints, *plan.columns.values()} - {roles.YEAR_END}
    return sorted(filter(roles.is_measure, named), key=lambda point: roles.known_from(point) or 0)


def _name(point: str) -> str:
    number = roles.known_from(point)
    return tr("Checkpoint {number}", number=number) if number else tr("Start of the year")


def _from_the_past(plan: Plan, sources: Sources, progress: Progress) -> Bench:
    """Without the roster, whose later columns may still be empty: the leak guard would withhold them for that.

    Columns and side tables that are only about the roster go with it.
    """
    sources = replace(sources, roster=None)
    columns = {c: role for c, role in plan.columns.items() if any(table.has(c) for table in sources.all)}
    try:
        return Bench.of(replace(plan, roster=None, columns=columns), sources, progress)
    except Refusal as refusal:
        kept = [table.name != refusal.values.get("file") for table in sources.extra]
        if refusal.code != "extra-unmatched" or all(kept):
            raise
    extra = tuple(compress(sources.extra, kept))
    lookups = {side: lookup for side, lookup in sources.lookups.items() if side in extra}
    plan = replace(plan, extra=tuple(compress(plan.extra, kept)))
    return _from_the_past(plan, replace(sources, extra=extra, lookups=lookups), progress)


def _risks(bench: Bench, then: Bench, chosen: Chosen, progress: Progress) -> Floats:
    """On the bench's own students and folds, which stand in another order among the records of `then`."""
    place = _places(bench.records, then.records)
    assert (place[bench.rows] >= 0).all()
    scheme = bench.scheme()
    splits = tuple((np.sort(place[training]), np.sort(place[scored])) for training, scored in scheme.splits)

    def fit(training: Ints, scored: Ints, step: Progress) -> Model:
        return chosen.learn(then.lesson(training, scored), step)

    try:
        rows, risks = validate(replace(scheme, splits=splits), fit, progress)
    except Refusal as refusal:
        if refusal.code != "no-inputs":
            raise
        return np.full(len(bench.rows), bench.failed.mean())
    return risks[np.searchsorted(rows, place[bench.rows])]


def _places(records: Records, among: Records) -> Ints:
    """By file and line; or by student, since which of a student's repeated lines is kept depends on the inputs."""

    def by(*columns: str) -> Ints:
        index, wanted = (pd.MultiIndex.from_frame(own.keys[list(columns)]) for own in (among, records))
        return np.asarray(index.get_indexer(wanted))

    place = by("file", "line")
    return np.where(place < 0, by("key", "year", roles.COURSE), place) if records.plan.having(roles.ID) else place


def _change(ranked: pd.DataFrame, before: pd.DataFrame, comparisons: int, progress: Progress) -> dict[str, float]:
    enter, leave = ranked["listed"] & ~before["listed"], before["listed"] & ~ranked["listed"]
    moves = {
        "listed": ranked["listed"],
        "enter": enter,
        "enter_failed": enter & ranked["failed"],
        "leave": leave,
        "leave_failed": leave & ranked["failed"],
    }
    return gains(ranked, before, comparisons, progress) | {name: int(flags.sum()) for name, flags in moves.items()}


def _verdicts(row: Settings) -> Iterator[str]:
    if clear_side(row) > 0:
        words = later(
            "{point} clearly improves on the forecast before it. The AUC rises to {auc:.3f}, by {auc_gain:.3f} "
            "({auc_gain_low:.3f} to {auc_gain_high:.3f})."
        )
    elif clear_side(row) < 0:
        words = later(
            "{point} makes the forecast worse. The AUC changes by {auc_gain:+.3f} ({auc_gain_low:+.3f} to "
            "{auc_gain_high:+.3f})."
        )
    else:
        words = later(
            "{point} adds nothing clear to the forecast before it. The AUC changes by {auc_gain:+.3f} "
            "({auc_gain_low:+.3f} to {auc_gain_high:+.3f})."
        )
    yield tr(words, **row)
    yield tr(
        "{point} brings {enter:,} onto the list of {listed:,}, of whom {enter_failed:,} failed, and takes off "
        "{leave:,}, of whom {leave_failed:,} failed. The list then holds {captured_response:.0%} of those who failed.",
        **row,
    )


def _parts(table: pd.DataFrame, chosen: Chosen) -> Iterator[Table | Chart]:
    moves = {"enter": (tr("Enter the list"), ",.0f"), "leave": (tr("Leave it"), ",.0f")}
    note = tr(
        "{model}. Each point is set against the one before it. The intervals of the gains in AUC allow for the number "
        "of checkpoints.",
        model=chosen.name,
    )
    shown = {"point": (tr("Forecast at"), ""), **shown_figures(), **moves}
    yield Table("checkpoints", tr("What each checkpoint adds"), table, shown, note)
    data = ranges(table, "point", "auc")
    yield Chart("auc", tr("Accuracy through the year"), "ranges", data, tr("AUC, with its 95% interval"))
    yield captured_chart(table, "point")


def _choice(plan: Plan, row: Settings) -> Choice:
    summary = tr(
        "AUC {auc:.3f}; the list held {captured_response:.0%} of those who failed. This year’s files must hold what is "
        "known by then.",
        **row,
    )
    return Choice(row["point"], summary, replace(plan, as_of=row["as_of"]))


def _seconds(bench: Bench, settings: Settings) -> float:
    fits = fold_seconds(bench, Chosen.of(bench.plan, settings))
    return len(_points(bench.plan)) * (1 + 2e-5 * len(bench.records.keys) + fits)


STUDY = StudyKind(
    "checkpoints",
    later("Checkpoints"),
    later("How much better is the list if it waits for this year’s first marks?"),
    (MODEL,),
    _run,
    _seconds,
)
