"""The two ways to rank a roster, by the model or by the rule, and the choice between them."""

from dataclasses import dataclass, field

import numpy as np

from engine.cohorts import features as topics
from engine.cohorts.features import Feature, build_features
from engine.cohorts.links import Links
from engine.cohorts.records import Records
from engine.core.arrays import Flags, Floats, Ints
from engine.core.findings import Finding, Refusal
from engine.core.language import tr
from engine.core.progress import Progress
from engine.core.text import quoted
from engine.core.threads import no_library_threads
from engine.evaluation.splits import (
    FEWEST,
    MOSTLY_NEW,
    Scheme,
    choose_scheme,
    earlier_years,
    enough,
    latest_years,
    learnable,
)
from engine.evaluation.validation import validate
from engine.models.baselines import baseline_scores
from engine.models.lesson import Learn, Lesson, Model
from engine.models.reasons import Reason, model_reasons, rule_reasons
from engine.models.rule import Rule, can_rank
from engine.plan import roles
from engine.plan.method import RULE


@dataclass(frozen=True, eq=False)
class Risks:
    rows: Ints
    risk: Floats
    no_record: Flags


@dataclass(frozen=True, eq=False)
class Ranking:
    """The roster's risks with their reasons, and the risks of the past students that `scheme` checks on.

    `earlier` are more past students for the audit. `baselines` has each plain rule's scores for the checked ones.
    """

    columns: tuple[str, ...]
    scheme: Scheme | None
    checked: Risks | None
    roster: Risks | None
    reasons: tuple[tuple[Reason, ...], Ints] | None
    rule: dict[str, tuple[str, ...]] | None = None
    rule_possible: bool = True
    findings: list[Finding] = field(default_factory=list)
    earlier: Risks | None = None
    baselines: dict[str, Floats] = field(default_factory=dict)


def rank_students(records: Records, links: Links, learn: Learn, progress: Progress) -> Ranking:
    """By the model where there is enough history for one, and otherwise by the rule."""
    newest = np.flatnonzero(records.year == records.year[-1])
    training = learnable(records, links)
    if records.plan.model == RULE:
        why: dict[str, object] = {"why": "asked"}
    elif not records.year[training].any() and _knows_more(Rule(records, links, newest), records, links.known[newest]):
        why = {"why": "one-year"}
    elif not enough(records, training):
        failures = int(records.failed[training].sum())
        why = {"why": "too-few", "fewest": FEWEST, "failures": failures, "passes": len(training) - failures}
    else:
        with no_library_threads():
            return _by_model(records, links, learn, training, can_rank(records, links, newest), progress)
    rule = Rule(records, links, newest)
    if not rule.parts:
        raise Refusal("no-rule", **why)
    return _by_rule(records, links, rule, why, progress)


def _knows_more(rule: Rule, records: Records, returning: Flags) -> bool:
    """Whether the rule reads last year's results, to which a model of that year alone would be blind."""
    has_results = any(sign.column in records.known_later for sign in rule.signs)
    return bool(rule.parts and returning.mean() > MOSTLY_NEW and (has_results or not records.known_now))


def _by_model(
    records: Records, links: Links, learn: Learn, training: Ints, rule_possible: bool, progress: Progress
) -> Ranking:
    scheme = choose_scheme(records, links, training)
    # Before the features are built, since a country's worth of both would not fit in memory.
    baselines = baseline_scores(records, links, np.sort(np.concatenate([held_out for _, held_out in scheme.splits])))
    features = build_features(records, links, progress.part(0, 0.15, tr("Comparing students with their classmates")))
    used: list[Feature] = []
    combined: list[str] = []

    def fit(rows: Ints, scored: Ints, progress: Progress) -> Model:
        model = learn(Lesson(records, features, rows, scored), progress)
        used[:] = [model.features.items[position] for position in model.used]
        combined[:] = model.features.weights
        return model

    def risks(rows: Ints, risk: Floats) -> Risks:
        return Risks(rows, risk, features.no_record[rows])

    more, trial = (
        earlier_years(records, links, scheme),
        progress.part(0.15, 0.55, tr("Checking the forecast on past students")),
    )
    earlier = risks(*validate(more, fit, trial.part(0, 0.5))) if more else None
    checked = risks(*validate(scheme, fit, trial.part(0.5 if more else 0, 1)))
    roster = reasons = None
    findings = []
    if len(records.roster):
        model = fit(training, records.roster, progress.part(0.55, 0.9, tr("Learning from all past years")))
        progress.part(0.9, 1, tr("Ranking this year’s students"))
        roster = risks(records.roster, model.risks(records.roster))
        reasons = model_reasons(model, records, links, training)
        findings = _new_categories(records, used, training)
    columns = _source_columns(records, used, combined)
    return Ranking(columns, scheme, checked, roster, reasons, None, rule_possible, findings, earlier, baselines)


def _by_rule(records: Records, links: Links, rule: Rule, why: dict[str, object], progress: Progress) -> Ranking:
    def risks(rows: Ints, scores: Floats) -> Risks:
        return Risks(rows, np.nan_to_num(scores), np.isnan(scores))

    checked = roster = reasons = None
    if scheme := latest_years(records, links):
        trial = progress.part(0, 0.8, tr("Checking the rule on past students"))
        checked = risks(*validate(scheme, lambda _, scored, __: Rule(records, links, scored), trial))
    if len(records.roster):
        roster = risks(records.roster, rule.risks(records.roster))
        reasons = rule_reasons(rule, records, links)
    elif not scheme:
        raise Refusal("nothing-to-do", **why)
    columns = tuple(dict.fromkeys(column for part in rule.parts.values() for column in part))
    findings = [Finding("by-rule", None, why), *([Finding("choice-unused")] if records.plan.adopted else [])]
    return Ranking(columns, scheme, checked, roster, reasons, rule.parts, True, findings)


def _source_columns(records: Records, used: list[Feature], combined: list[str]) -> tuple[str, ...]:
    """`combined` are the measures that make up the overall standing."""
    plan = records.plan
    sources = {records.source(feature.column) for feature in used if feature.column}
    if any(feature.topic in (topics.OVERALL, topics.FALLING) for feature in used):
        sources |= set(map(records.source, combined))
    # Several columns may make up the grade or the course; its feature is named for the first.
    sources |= set(plan.having(*{plan.columns[column] for column in sources} & {roles.GRADE, roles.COURSE}))
    if any(feature.topic in (topics.FAILED_LAST, topics.FAILED_BEFORE, topics.SCHOOL_FAILURES) for feature in used):
        sources |= set(plan.outcome_columns)
    return tuple(column for column in plan.columns if column in sources)


def _new_categories(records: Records, used: list[Feature], training: Ints) -> list[Finding]:
    findings = []
    for feature in used:
        if feature.is_category and feature.column:
            own = feature.values[records.roster]
            new = own[(own >= 0) & ~np.isin(own, feature.values[training])]
            if len(new):
                values = quoted(records.categories(feature.column)[np.unique(new)])
                findings.append(Finding("new-category", feature.column, {"rows": len(new), "values": values}))
    return findings
