from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

import engine
from engine import Refusal
from engine.analysis.models.explain import STUDY
from engine.analysis.models.surrogate import private, surrogate
from engine.cohorts.features import THIS_YEAR, Feature, Features
from engine.core.progress import SILENT
from engine.models.blend import Blend
from engine.plan.method import Remedy
from tests.forecast.school import plan_for, school
from tests.studies.bench import bench_for, study, table

TABLES = school(students=180, limit=-0.6)


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    return plan_for(tmp_path_factory.mktemp("school"), TABLES)


@pytest.fixture(scope="module")
def bench(plan):
    return bench_for(plan)


@pytest.fixture(scope="module")
def found(bench):
    return study(STUDY, bench)


def chart(found, name):
    return next(part for part in found.parts if part.name == name)


def test_the_default_student_is_the_top_of_the_real_list(plan, found):
    top = engine.run(plan).roster.sort_values("rank").iloc[0]
    assert f"Student {top['id']} (2023) has a risk of {top['risk']:.1%}." in found.conclusions
    values = table(found, "student-parts").set_index("source")["value"]
    assert values["Maths"] == f"{TABLES[2].set_index('id')['maths'][top['id']]:g} last year"
    assert values["Entry test"] == f"{TABLES[3].set_index('id')['entry test'][top['id']]:g}"
    assert any("agrees" in sentence and "disagrees" not in sentence for sentence in found.conclusions)


def test_a_past_students_parts_add_up_to_the_out_of_fold_score(bench):
    row = np.flatnonzero((bench.records.keys["id"] == "00040") & (bench.records.year == 1))
    split = next(split for split in bench.scheme().splits if row[0] in split[1])
    found = study(STUDY, bench, student="00040")
    parts = table(found, "student-parts")
    assert parts["running_score"].iloc[-1] == pytest.approx(Blend(bench.lesson(*split)).scores(row)[0], abs=1e-4)
    *bars, together = chart(found, "student").data["x"]
    assert [sum(bars), together] == pytest.approx([parts["contribution"][1:].sum()] * 2, abs=1e-4)


def test_the_summary_shows_that_better_marks_lower_the_risk(found):
    importance = table(found, "importance")
    assert importance["share"].sum() == pytest.approx(1)
    assert importance["source"][0] == "Last year’s results together"
    dots = chart(found, "swarm").data.query("y == 'Last year’s results together'").dropna()
    assert spearmanr(dots["x"], dots["shade"])[0] < -0.8


def test_another_learner_and_a_student_of_the_held_out_year(bench):
    found = study(STUDY, bench, model="decision-tree", student="00070")
    assert any("Student 00070 (2022)" in sentence for sentence in found.conclusions)


@pytest.mark.parametrize(("student", "code"), [("40", "study-no-student"), ("00003", "study-student-unscored")])
def test_a_student_with_no_forecast_is_refused(bench, student, code):
    with pytest.raises(Refusal) as refusal:
        study(STUDY, bench, student=student)
    assert refusal.value.code == code
    assert student in str(refusal.value)


def test_a_remedy_that_drops_a_column_is_explained_without_it(tmp_path):
    random = np.random.default_rng(0)
    tables = [year.assign(height=(year["sex"] == "M") + random.normal(0, 0.6, len(year))) for year in TABLES]
    plan = plan_for(tmp_path, tables, roles={"height": "year-start"}, remedy=Remedy("drop-proxies", "sex"))
    found = study(STUDY, bench_for(replace(plan, model="logistic")))
    assert "Height" not in table(found, "importance")["source"].tolist()
    parts = table(found, "student-parts")[1:]
    assert parts["surrogate"].tolist() == pytest.approx(parts["contribution"].tolist(), abs=0.15)


def test_row_order_changes_nothing(tmp_path, found):
    again = study(STUDY, bench_for(plan_for(tmp_path, [year.iloc[::-1] for year in TABLES])))
    for part, other in zip(found.parts, again.parts, strict=True):
        pd.testing.assert_frame_equal(part.data, other.data)


def imitated(score):
    values = np.random.default_rng(0).normal(size=(3, 300))
    values[:, 0] = 2, -1, 3
    items = tuple(Feature(THIS_YEAR, None, own) for own in values)
    features = private(Features(items, {}, np.zeros(300, bool), frozenset()))
    model = SimpleNamespace(features=features, scores=lambda rows: score(*(own.values[rows] for own in features.items)))
    second = surrogate(model, np.arange(3), 0, np.arange(1, 300), SILENT)
    assert np.array_equal([own.values for own in features.items], values)
    return second, values[:, 0] - values[:, 1:].mean(axis=1)


def test_the_surrogate_recovers_a_straight_line():
    second, distance = imitated(lambda first, second, third: 3 * first + second)
    assert second.effects == pytest.approx([3, 1, 0] * distance, abs=0.15)
    assert second.fit > 0.95


def test_the_surrogate_owns_up_to_a_poor_fit():
    assert imitated(lambda first, second, third: 1.0 * ((first == 2) ^ (second == -1)))[0].fit < 0.2


@pytest.mark.parametrize(("model", "left_out"), [("in-use", False), ("lasso", True)])
def test_it_says_when_the_remedy_was_left_out(plan, model, left_out):
    found = study(STUDY, bench_for(replace(plan, model="logistic", remedy=Remedy("reweigh", "sex"))), model=model)
    assert ("These figures are without your fairness remedy." in found.conclusions) == left_out
