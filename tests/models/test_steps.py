"""The steps and the solvers, against worked cases and other libraries."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from imblearn.under_sampling import TomekLinks
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.svm import SVC

from engine.core.progress import SILENT
from engine.evaluation.metrics import auc
from engine.models.pipeline import linear
from engine.models.pipeline.catalogue import CATALOGUE
from engine.models.pipeline.coding import Coding
from engine.models.pipeline.imputing import ChainedEquations
from engine.models.pipeline.rebalancing import rebalanced, without_tomek_links
from engine.models.pipeline.shapley import Explainer, sampled_shapley
from engine.models.pipeline.smooth import SupportVectors
from engine.models.pipeline.table import Fitted
from engine.models.pipeline.tuning import best_f1, search
from engine.plan.method import LEARNERS, STEPS, Method
from tests.forecast.school import plan_for, school
from tests.models.lessons import failed, fit, table_of, with_only
from tests.studies.bench import bench_for

few = settings(max_examples=20)
seeds = st.integers(0, 10_000)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    bench = bench_for(plan_for(tmp_path_factory.mktemp("school"), school(), roster=False))
    return bench.lesson(*bench.scheme().splits[0])


def two_of_six_matter(seed=0, rows=400):
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, 6))
    return table_of(values, random.random(rows) < expit(1.5 * values[:, 1] - values[:, 4] - 1.5))


def test_ridge_agrees_with_scikit_learn():
    table = two_of_six_matter()
    theirs = LogisticRegression(tol=1e-8).fit(table.values, table.failed, sample_weight=table.weights / 10)
    assert linear.penalised(table, 10, 0, SILENT).slopes == pytest.approx(theirs.coef_[0], abs=2e-3)


def test_the_lasso_meets_its_conditions_for_a_minimum():
    table = two_of_six_matter()
    line = linear.penalised(table, 0, 20, SILENT)
    pulls = (table.failed - expit(line.scores(table.values))) @ table.values
    assert np.flatnonzero(line.slopes).tolist() == [1, 4]
    assert pulls[[1, 4]] == pytest.approx([20, -20], abs=0.05)
    assert np.abs(pulls[line.slopes == 0]).max() < 20


def test_stepwise_keeps_what_matters_and_drops_what_is_superseded():
    """The first column is a blurred sum of the two that matter, so it enters first."""
    table = two_of_six_matter(rows=4000)
    table.values[:, 0] = 0.9 * table.values[:, 0] + 1.5 * table.values[:, 1] - table.values[:, 4]
    line = linear.stepwise(table, {"significance": 0.01}, SILENT)
    assert np.flatnonzero(line.slopes).tolist() == [1, 4]
    assert line.slopes[[1, 4]] == pytest.approx([1.5, -1], abs=0.2)


def test_the_svm_finds_a_ring_as_the_exact_one_does():
    values = np.random.default_rng(0).normal(size=(1000, 2))
    table = table_of(values, (values**2).sum(axis=1) > 3)
    taught, checked = table.take(np.arange(500)), table.take(np.arange(500, 1000))
    ours = SupportVectors(taught, {"cost": 1, "gamma": 1}, SILENT).scores(checked.values)
    theirs = SVC().fit(taught.values, taught.failed).decision_function(checked.values)
    assert auc(checked.failed, ours) == pytest.approx(auc(checked.failed, theirs), abs=0.005)


def test_chained_equations_fill_blanks_from_the_other_columns():
    random = np.random.default_rng(0)
    whole = random.normal(size=(500, 1)) + random.normal(0, 0.2, (500, 3))
    holed = np.where(random.random(whole.shape) < [0.3, 0.3, 0], np.nan, whole)
    chain = ChainedEquations(holed, SILENT)
    filled, blank = chain.filled(holed), np.isnan(holed)
    assert np.array_equal(filled[~blank], whole[~blank])
    assert (filled - whole)[blank].std() < 0.35
    assert chain.filled(np.array([[1, 1, np.nan]]))[0, 2] == pytest.approx(1, abs=0.1)


def test_target_encoding_does_not_show_a_row_its_own_outcome(lesson):
    made = with_only(lesson, np.arange(len(lesson.records.year)) // 2)
    coding = Coding(made, lesson.training, Method(encode="target"), SILENT)
    outcome = failed(lesson, lesson.training)
    assert auc(outcome, coding.learned[:, 0]) == pytest.approx(0.5, abs=0.1)
    assert auc(outcome, coding.matrix(lesson.training)[:, 0]) > 0.9


@pytest.mark.parametrize("encode", STEPS["encode"])
def test_a_new_category_is_scored_as_a_blank(lesson, encode):
    codes = (lesson.records.failed + (np.random.default_rng(0).random(len(lesson.records.year)) < 0.3)).astype(int)
    codes[lesson.scored[:4]] = [0, 7, -1, 2]
    passing, new, blank, failing = fit("logistic", with_only(lesson, codes), encode=encode).scores(lesson.scored[:4])
    assert passing < new == blank < failing


@few
@given(seeds, st.sampled_from(["smote", "oversample", "class-weights"]), st.booleans())
def test_rebalancing_evens_the_outcomes_and_keeps_the_real_rows(seed, how, mostly_failing):
    table = two_of_six_matter(seed, 60)
    table = replace(table, failed=table.failed ^ mostly_failing)
    even = rebalanced(table, how, SILENT)
    assert even.rate == pytest.approx(0.5)
    assert np.array_equal(even.values[:60], table.values)


def test_smote_draws_numbers_between_neighbours_and_takes_their_commonest_category():
    failures = [[0, 0, 2, 0], [1, 10, 2, 0], [2, 20, 2, 0], [3, 30, 0, 2]]
    table = table_of(failures + [[9, 0, 0, 2]] * 50, [1] * 4 + [0] * 50, [0, 1, 2, 2], [False, False, True, True])
    made = rebalanced(table, "smote", SILENT).values[54:]
    assert len(np.unique(made[:, 0])) == 46
    assert 0 < made[:, 0].min() < made[:, 0].max() < 3
    assert made[:, 1] == pytest.approx(10 * made[:, 0], rel=1e-4)
    assert (made[:, 2:] == [2, 0]).all()


@few
@given(seeds)
def test_tomek_links_agree_with_imbalanced_learn(seed):
    table = two_of_six_matter(seed, 80)
    theirs = TomekLinks(sampling_strategy="all")
    theirs.fit_resample(table.values, table.failed)
    assert np.array_equal(without_tomek_links(table, SILENT).values, table.values[theirs.sample_indices_])


@few
@given(seeds)
def test_the_best_f1_agrees_with_scikit_learn(seed):
    table = two_of_six_matter(seed, 40)
    scores = table.values[:, 1].round()
    best = max(f1_score(table.failed, scores >= cut_off) for cut_off in np.unique(scores))
    assert best_f1(table.failed, scores) == pytest.approx(best)


@pytest.mark.parametrize("how", STEPS["tune"][1:])
@pytest.mark.parametrize("name", LEARNERS)
def test_a_search_stays_within_its_trials_and_space_and_returns_the_best(name, how):
    learner, tried = CATALOGUE[name], []
    defaults, first = learner.defaults(900, 120), next(iter(learner.space))

    def trial(settings):
        tried.append(settings)
        return settings[first]

    best = search(how, learner.space, defaults, 6, trial)
    assert tried[0] == defaults
    assert len(tried) == 6 or (how == "grid" and 2 < len(tried) < 6)
    assert best[first] == max(settings[first] for settings in tried)
    assert all(span.low <= own[setting] <= span.high for own in tried for setting, span in learner.space.items())


def test_xgboost_is_tuned_in_the_paper_s_stages():
    learner, tried = CATALOGUE["xgboost"], []
    search("bayesian", learner.space, learner.defaults(900, 120), 9, lambda settings: tried.append(settings) or 0)
    changed = [{name for name in settings if settings[name] != tried[0][name]} for settings in tried[1:]]
    assert [changed[at] | changed[at + 1] for at in range(0, 8, 2)] == [
        {"trees", "learning_rate"},
        {"depth", "child_weight"},
        {"row_share", "column_share"},
        {"lasso", "ridge", "least_gain"},
    ]


@pytest.mark.parametrize("how", STEPS["tune"][1:])
def test_tuning_mends_bad_defaults(lesson, monkeypatch, how):
    learner = CATALOGUE["nearest-neighbours"]
    monkeypatch.setitem(CATALOGUE, "nearest-neighbours", replace(learner, defaults=lambda *_: {"neighbours": 5}))
    assert fit("nearest-neighbours", lesson, tune=how, trials=5).settings["neighbours"] > 10


def enumerated(score, row, typical, owners):
    parts, orders = np.zeros(owners.max() + 1), list(permutations(range(owners.max() + 1)))
    for order in orders:
        worth = [score(np.where(np.isin(owners, order[:n]), row, typical)).mean() for n in range(len(order) + 1)]
        parts[list(order)] += np.diff(worth) / len(orders)
    return parts


@pytest.mark.parametrize(
    ("score", "copies", "within"),
    [
        (lambda x: np.sin(x[:, 0]) * x[:, 3] + x[:, 1] * x[:, 2] * x[:, 4] + x[:, 0] ** 2, 1, 1e-9),
        (lambda x: np.tanh(x.sum(axis=1)) + np.maximum(x[:, 0], x[:, 3]) * (x[:, 4] > 0), 100, 0.03),
    ],
    ids=["pairs", "all together"],
)
def test_sampled_shapley_values_agree_with_enumeration(score, copies, within):
    values, typical = np.random.default_rng(0).normal(size=(2, 3, 5))
    owners = np.array([0, 1, 1, 2, 3])
    parts = sampled_shapley(score, values, np.tile(typical, (copies, 1)), owners)
    exact = np.array([enumerated(score, row, typical, owners) for row in values])
    assert parts[:, :-1] == pytest.approx(exact, abs=within)
    assert parts.sum(axis=1) == pytest.approx(score(values))


class Slow(Fitted):
    slow, scored = True, 0

    def scores(self, x):
        self.scored += len(x)
        return x[:, 0] * x[:, 3] + x[:, 1] - x[:, 2] + np.abs(x[:, 4])


def test_a_slow_learner_is_explained_closely_from_few_scores():
    real, owners = np.random.default_rng(0).normal(size=(1000, 5)), np.array([0, 1, 1, 2, 3])
    learner = Slow()
    parts = Explainer(learner, real, owners, SILENT).parts(real, len(real))
    assert learner.scored < 20 * len(real)
    exact = np.array([enumerated(learner.scores, row, real, owners) for row in real[:30]])
    assert np.abs(parts[:30, :-1] - exact).sum() < 0.1 * np.abs(exact).sum()
    assert parts.sum(axis=1) == pytest.approx(learner.scores(real))
