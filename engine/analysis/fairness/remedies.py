"""What each remedy does to a gap in miss rate, and what it costs."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import Chosen, unlike_the_lists
from engine.analysis.fairness.gaps import ATTRIBUTE, gap_sentence
from engine.analysis.fairness.remedy_parts import parts
from engine.analysis.fairness.remedy_trials import KEEP, MOST_ROWS, STRENGTHS, Trials, run_trials
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Choice, Option, Settings, Study, StudyKind
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.fairness.remedies import NAMES, describe
from engine.plan.model import Plan

_CORRECTIONS = ("reductions", "adversarial")


def run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench = sampled(bench, MOST_ROWS)
    trials = run_trials(bench, settings["attribute"], settings["remedies"], progress)
    advised = trials.best.name if trials.focus["supported"] and trials.best is not None else 0
    points = sorted(trials.points.iterrows(), key=lambda row: row[0] != advised)
    choices = tuple(_choice(bench.plan, Chosen.of(bench.plan, settings), trials, point) for _, point in points)
    conclusions = (*unlike_the_lists(bench, settings, has_remedy=True), *_conclusions(trials))
    return Study(conclusions, bench.population, parts(trials), choices)


def _conclusions(trials: Trials) -> Iterator[str]:
    yield gap_sentence(trials.focus)
    if not trials.focus["supported"]:
        yield tr("So no remedy is advised: any that seems to help here may be following chance.")
        yield tr("Studies leave out a held-out year, so the Fairness page may show a gap that these students do not.")
    elif trials.best is not None:
        yield from _best(trials, trials.best)
    elif len(trials.narrower):
        yield tr(
            "No remedy narrows the gap while keeping {keep:.0%} of the failures found. The cheapest that narrows it "
            "keeps {kept:.0%} of them.",
            keep=KEEP,
            kept=trials.narrower["share_kept"].max(),
        )
    else:
        yield tr("No remedy narrows the gap. The inputs may hold nothing that would find the missed students.")
    for name, refusal in trials.refused.items():
        yield tr("{remedy} could not be tried at every strength. {why}", remedy=tr(NAMES[name]), why=str(refusal))
    yield tr(
        "Picking the best of {count} points on the same students flatters it. Once a remedy is adopted, the run’s "
        "check on a held-out year gives the honest figure; with too few years to hold one out, only next year will.",
        count=len(trials.points),
    )


def _best(trials: Trials, best: pd.Series) -> Iterator[str]:
    plain = trials.points.iloc[0]
    yield tr(
        "Of the points that keep {keep:.0%} of the failures found, this one narrows the gap most, from {before:.0f} "
        "points to {after:.0f}: {remedy}.",
        keep=KEEP,
        before=100 * plain["gap"],
        after=100 * best["gap"],
        remedy=_label(trials, best),
    )
    if best["gap_change_high"] >= 0:
        yield tr("That narrowing could be chance.")
    yield tr(
        "With it the list finds {found:,} failures and raises {alarms:,} false alarms, against {found_before:,} and "
        "{alarms_before:,} with no remedy.",
        found=best["failures_found"],
        alarms=best["false_alarms"],
        found_before=plain["failures_found"],
        alarms_before=plain["false_alarms"],
    )
    if best["new_gap_columns"]:
        yield tr("It opens a gap in columns that had none: {columns}.", columns=best["new_gap_columns"])


def _label(trials: Trials, point: pd.Series) -> str:
    remedy = trials.remedy(point)
    return describe(remedy) if remedy else tr("No remedy")


def _choice(plan: Plan, chosen: Chosen, trials: Trials, point: pd.Series) -> Choice:
    """A rule takes no remedy. Adopting a point then changes the model too, so its label names the model."""
    label = _label(trials, point)
    if chosen.model != plan.model:
        label = tr("{model} ({steps})", model=chosen.name, steps=label)
    summary = tr(
        "Finds {captured:.1%} of failures, with a gap of {gap:.0f} points in miss rate.",
        captured=point["captured_response"],
        gap=100 * point["gap"],
    )
    return Choice(label, summary, replace(chosen.adopted(plan), remedy=trials.remedy(point)))


def seconds(bench: Bench, settings: Settings) -> float:
    """The corrections share the plain fit and two smaller ones. The other remedies refit at each strength."""
    names = settings["remedies"]
    fits = 1 + sum(1 if name in _CORRECTIONS else len(STRENGTHS[name]) for name in names)
    return fits * fold_seconds(sampled(bench, MOST_ROWS), Chosen.of(bench.plan, settings))


STUDY = StudyKind(
    name="remedies",
    title=later("Remedies"),
    question=later("Can a gap between groups be narrowed, and at what cost?"),
    options=(ATTRIBUTE, Option("remedies", later("Remedies"), "several", tuple(NAMES), NAMES)),
    run=run,
    seconds=seconds,
)
