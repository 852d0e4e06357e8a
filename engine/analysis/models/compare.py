"""Comparing learners with the recommended model and the plain rules, on the same repeated folds."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import Chosen
from engine.analysis.models import compare_figures as figures
from engine.analysis.models.compare_parts import parts
from engine.analysis.models.compare_runs import Contender, tried
from engine.analysis.models.compare_verdicts import verdicts
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Choice, Option, Settings, Study, StudyKind
from engine.core.findings import Refusal
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.models import baselines
from engine.models.choice import NAMES, STEP_NAMES, describe, learning
from engine.plan.method import LEARNERS, MOST_TRIALS, RECOMMENDED, STEPS, Method

_STEP_LABELS = {
    "select": later("Feature selection"),
    "impute": later("Filling blanks"),
    "encode": later("Coding categories"),
    "rebalance": later("Rebalancing"),
    "tune": later("Tuning"),
}
# The first trial is the learner's defaults.
_FEWEST_TRIALS = 2


def _run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench = sampled(bench)
    methods, repeats = _methods(bench, settings), settings["repeats"]
    edges = np.cumsum([0, *(fold_seconds(bench, Chosen(model, method)) for model, method in methods.items())])
    edges *= 0.95 / edges[-1]
    models, refused = [], []
    for (model, method), start, end in zip(methods.items(), edges, edges[1:], strict=False):
        name = tr(NAMES[model])
        try:
            models.append(tried(bench, model, name, learning(model, method), repeats, progress.part(start, end, name)))
        except Refusal as refusal:
            if model == RECOMMENDED:
                raise
            refused.append(tr("“{model}” could not be tried. {why}", model=name, why=refusal))
    field = [*models, *_rules(bench, repeats)]
    summary, differences = figures.summary(field, progress.part(0.95, 1)), figures.differences(field)
    return Study(
        (*verdicts(summary, differences), *refused, *_cautions(bench, settings, methods)),
        bench.population,
        tuple(parts(field, summary, differences)),
        tuple(_choice(bench, own, methods[own.key]) for own in models),
    )


def _methods(bench: Bench, settings: Settings) -> dict[str, Method]:
    """The recommended model first. The steps apply to the others, and the plan's `cohorts` to all."""
    plain = Method(cohorts=bench.plan.method.cohorts)
    method = replace(plain, **{step: settings[step] for step in STEPS})
    if method.tune != "none":
        method = replace(method, trials=_trials(bench, settings, method))
    return {RECOMMENDED: plain, **dict.fromkeys(settings["models"], method)}


def _trials(bench: Bench, settings: Settings, method: Method) -> int:
    """As many as the budget is estimated to allow. No clock is read, so every fold and every computer gets the same."""
    allowed = range(_FEWEST_TRIALS, settings["trials"] + 1)
    fitting = bisect_right(
        allowed, settings["budget"], key=lambda trials: _tuning_seconds(bench, settings, replace(method, trials=trials))
    )
    return allowed[max(fitting - 1, 0)]


def _tuning_seconds(bench: Bench, settings: Settings, method: Method) -> float:
    tuned = (Chosen(model, method) for model in settings["models"])
    more = sum(fold_seconds(bench, own) - fold_seconds(bench, own.but(tune="none")) for own in tuned)
    return float(settings["repeats"] * more)


def _rules(bench: Bench, repeats: int) -> Iterator[Contender]:
    for key, scores in baselines.baseline_scores(bench.records, bench.links, bench.rows).items():
        yield Contender(bench, key, tr(baselines.NAMES[key]), [scores] * repeats)


def _cautions(bench: Bench, settings: Settings, methods: dict[str, Method]) -> Iterator[str]:
    method = list(methods.values())[-1]
    if method.tune != "none":
        yield tr("Each fold tuned each learner with up to {trials} trials, as do adopted lists.", trials=method.trials)
        if _tuning_seconds(bench, settings, method) > settings["budget"]:
            yield tr("The time allowed was too short for any search. Allow more, or try fewer models or repeats.")
    if bench.plan.remedy:
        yield tr("The models were compared without your plan’s remedy. An adopted model keeps it.")


def _choice(bench: Bench, own: Contender, method: Method) -> Choice:
    summary = tr(
        "AUC {auc:.3f}. Its list held {captured:.0%} of those who failed.",
        auc=own.runs["auc"].mean(),
        captured=own.captured,
    )
    return Choice(describe(own.key, method), summary, replace(bench.plan, model=own.key, method=method))


def _seconds(bench: Bench, settings: Settings) -> float:
    bench = sampled(bench)
    fits = sum(fold_seconds(bench, Chosen(model, method)) for model, method in _methods(bench, settings).items())
    return float(2 + settings["repeats"] * fits)


STUDY = StudyKind(
    "compare",
    later("Compare models"),
    later("Does any other model, or a plain rule, rank these students better than the recommended one?"),
    (
        Option(
            "models",
            later("Models"),
            "several",
            ("logistic", "random-forest", "xgboost"),
            {model: NAMES[model] for model in LEARNERS},
            help=later("The recommended model and the plain rules are always included. The steps apply to these only."),
        ),
        *(Option(step, label, "one", getattr(Method, step), STEP_NAMES[step]) for step, label in _STEP_LABELS.items()),
        Option(
            "budget",
            later("Seconds for tuning"),
            "number",
            120,
            within=(1, 86_400),
            help=later("For all the models, folds and repeats together. It is turned into a number of trials."),
        ),
        Option("trials", later("Most trials"), "number", MOST_TRIALS, within=(_FEWEST_TRIALS, MOST_TRIALS)),
        Option(
            "repeats",
            later("Repeats"),
            "number",
            3,
            within=(1, 30),
            help=later("How many times the students are dealt into five folds."),
        ),
    ),
    _run,
    _seconds,
)
