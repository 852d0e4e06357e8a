"""What leaving demographics out costs, after Cohausz et al. (2024). Its models never leave this study."""

from collections.abc import Iterator

import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import Chosen
from engine.analysis.fairness import demographics_figures as figures
from engine.analysis.fairness.demographics_parts import parts
from engine.analysis.fairness.demographics_trials import AVERAGE, LEARNERS, SETS, run_trials
from engine.analysis.fairness.subjects import demographics
from engine.analysis.sampled_bench import sampled
from engine.analysis.study import Option, Settings, Study, StudyKind
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.evaluation.splits import FOLDS
from engine.fairness.between import FOUR_FIFTHS
from engine.plan.method import Method

_MOST_ROWS = 20_000
# As a share of all the failures.
_LITTLE = 0.05


def run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench = sampled(bench, _MOST_ROWS)
    attributes, failures = demographics(bench), int(bench.failed.sum())
    trials = run_trials(bench, settings["repeats"], progress.part(0, 0.95))
    runs = figures.runs(bench, trials)
    progress.at(0.98)
    summary, tests = figures.summary(runs, failures), figures.tests(runs)
    reliance, parity = figures.reliance(bench, trials), figures.parity(bench, trials, attributes)
    means = summary[summary["model"] == AVERAGE].set_index("inputs")
    gains = tests[tests["model"] == AVERAGE].set_index(["inputs", "measure"])
    conclusions = (
        _cost(means, gains, failures),
        _order(means, gains),
        _alone(means, gains),
        *_reliance(reliance[reliance["inputs"] == "all"]),
        *_parity(parity[parity["model"] == AVERAGE]),
        tr("The models in this study are for comparison only. No list is ever made with demographics."),
    )
    return Study(conclusions, bench.population, tuple(parts(summary, tests, reliance, parity, runs)))


def _cost(means: pd.DataFrame, gains: pd.DataFrame, failures: int) -> str:
    gain = gains.loc["all", "captured_response"]
    if gain["low"] > 0:
        words = later(
            "Leaving demographics out has a cost here. Of {failures:,} failures, the list finds {without:,} without "
            "them and would find {given:,} with them (95% interval for the difference: {low:+,} to {high:+,})."
        )
    elif gain["high"] < 0:
        words = later(
            "The list does better without demographics. Of {failures:,} failures, it finds {without:,} without "
            "them and would find {given:,} with them (95% interval for the difference: {low:+,} to {high:+,})."
        )
    elif gain["high"] <= _LITTLE:
        words = later(
            "Leaving demographics out costs little or nothing. Of {failures:,} failures, the list finds {without:,} "
            "without them and would find {given:,} with them (95% interval for the difference: {low:+,} to {high:+,})."
        )
    else:
        words = later(
            "No cost of leaving demographics out is shown, but there are too few failures to rule one out. Of "
            "{failures:,} failures, the list finds {without:,} without them and would find {given:,} with them "
            "(95% interval for the difference: {low:+,} to {high:+,})."
        )
    without, given = (round(means["failures_found"][inputs]) for inputs in ("usual", "all"))
    low, high = round(gain["low"] * failures), round(gain["high"] * failures)
    return tr(words, failures=failures, without=without, given=given, low=low, high=high)


def _order(means: pd.DataFrame, gains: pd.DataFrame) -> str:
    gain = gains.loc["all", "auc"]
    if gain["low"] > 0 or gain["high"] < 0:
        words = later(
            "Over the whole ranking, the AUC is {without:.3f} without demographics and {given:.3f} with them. "
            "The difference is more than chance."
        )
    else:
        words = later(
            "Over the whole ranking, the AUC is {without:.3f} without demographics and {given:.3f} with them. "
            "The difference could be chance."
        )
    return tr(words, without=means["auc"]["usual"], given=means["auc"]["all"])


def _alone(means: pd.DataFrame, gains: pd.DataFrame) -> str:
    if gains["low"]["demographics", "auc"] > 0:
        words = later(
            "Demographics alone say something about who fails (AUC {auc:.3f}): a list made from them finds "
            "{found:,.0f} failures, where a draw by lot finds {by_lot:,.0f}."
        )
    else:
        words = later(
            "Demographics alone cannot be shown to predict who fails (AUC {auc:.3f}): a list made from them finds "
            "{found:,.0f} failures, where a draw by lot finds {by_lot:,.0f}."
        )
    found = means["failures_found"]
    return tr(words, auc=means["auc"]["demographics"], found=found["demographics"], by_lot=found["baseline"])


def _reliance(reliance: pd.DataFrame) -> Iterator[str]:
    mean = reliance[["share_of_importance", "list_changed"]].mean()
    if mean.notna().all():
        yield tr(
            "Given demographics, the two models put {share:.0%} of their weight on them on average, and {changed:.0%} "
            "of those listed are there only because of them.",
            share=mean["share_of_importance"],
            changed=mean["list_changed"],
        )


def _parity(parity: pd.DataFrame) -> Iterator[str]:
    given, without = (parity[parity["inputs"] == inputs] for inputs in ("all", "usual"))
    if without["parity_ratio"].notna().all():
        yield tr(
            "The least listed group of a demographic column is listed, on average, {without:.2f} times as often as the "
            "most listed without demographics, and {given:.2f} times with them. For real failure the ratio is "
            "{failing:.2f}. Columns under four fifths without demographics: {under:,} of {columns:,}.",
            without=without["parity_ratio"].mean(),
            given=given["parity_ratio"].mean(),
            failing=without["failure_ratio"].mean(),
            under=int((without["parity_ratio"] < FOUR_FIFTHS).sum()),
            columns=len(without),
        )


def seconds(bench: Bench, settings: Settings) -> float:
    rows = min(len(bench.rows), _MOST_ROWS)
    fits: int = (len(SETS) - 1) * FOLDS * settings["repeats"]
    return fits * sum(Chosen(learner, Method()).seconds(bench, rows) for learner in LEARNERS)


STUDY = StudyKind(
    name="demographics",
    title=later("Leaving demographics out"),
    question=later("What does leaving demographics out cost?"),
    options=(
        Option(
            "repeats",
            later("Repeats"),
            "number",
            3,
            within=(1, 10),
            help=later("How many times the students are dealt into five folds. More repeats narrow the intervals."),
        ),
    ),
    run=run,
    seconds=seconds,
)
