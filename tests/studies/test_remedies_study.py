from dataclasses import replace

import numpy as np
import pytest
from fairlearn.metrics import MetricFrame, false_negative_rate

from engine.analysis.fairness.remedies import STUDY
from engine.analysis.fairness.remedy_trials import KEEP, STRENGTHS
from engine.core.findings import Refusal
from engine.core.progress import SILENT
from engine.fairness.remedies import remedied
from engine.models.choice import learning
from engine.plan.method import REMEDIES, Remedy
from tests.fairness.uneven_school import uneven_plan, uneven_school
from tests.studies.bench import bench_for, study, table


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder, remedy = tmp_path_factory.mktemp("uneven"), Remedy("reweigh", "sex")
    return bench_for(uneven_plan(folder, uneven_school(students=900), model="logistic", remedy=remedy))


@pytest.fixture(scope="module")
def found(bench):
    return study(STUDY, bench)


def test_every_point_can_be_adopted(found, bench):
    remedies = [Remedy(name, "meals", strength) for name in REMEDIES for strength in STRENGTHS[name]]
    assert {choice.plan.remedy for choice in found.choices} == {None, *remedies}
    assert all(replace(choice.plan, remedy=bench.plan.remedy) == bench.plan for choice in found.choices)
    assert len({choice.label for choice in found.choices}) == len(found.choices)


@pytest.mark.parametrize(("position", "remedy"), [(0, None), (14, Remedy("adversarial", "meals", 0.5))])
def test_a_point_is_what_its_plan_gives(found, bench, position, remedy):
    plan, point = replace(bench.plan, remedy=remedy), table(found, "remedies").iloc[position]
    ranked = bench.ranked(bench.risks(remedied(learning(plan.model, plan.method), plan.remedy), SILENT))
    meals = bench.records.columns["meals"].values.iloc[bench.rows].to_numpy()
    frame = MetricFrame(
        metrics=false_negative_rate, y_true=bench.failed, y_pred=ranked["listed"], sensitive_features=meals
    )
    assert point["gap"] == pytest.approx(frame.difference())
    assert point["captured_response"] == pytest.approx(1 - frame.overall)
    assert point["failures_found"] + point["false_alarms"] == ranked["listed"].sum()


def test_intervals_hold_their_points_and_are_as_wide_as_theory_says(found):
    chart, groups = found.parts[0].data, table(found, "groups").iloc[:2]
    assert (chart["x"].between(chart["x_low"], chart["x_high"]) & chart["y"].between(chart["low"], chart["high"])).all()
    error = np.sqrt((groups["miss_rate"] * (1 - groups["miss_rate"]) / groups["failures"]).sum())
    assert chart["x_high"][0] - chart["x_low"][0] == pytest.approx(2 * 1.96 * error, rel=0.15)


def test_the_conclusions_name_the_best_point_and_warn_of_picking_it(found):
    points = table(found, "remedies")
    best = points["gap"][points["share_kept"] >= KEEP].idxmin()
    assert "“meals”" in found.conclusions[0]
    assert f"to {100 * points['gap'][best]:.0f}: " in found.conclusions[1]
    assert found.choices[0].plan.remedy == Remedy(points["remedy"][best], "meals", points["strength"][best])
    assert found.choices[0].label in found.conclusions[1]
    assert "held-out year" in found.conclusions[-1]


def test_no_remedy_is_advised_without_a_gap(bench):
    found = study(STUDY, bench, attribute="sex", remedies=("drop-proxies",))
    assert "no remedy is advised" in found.conclusions[1]
    assert found.choices[0].plan.remedy is None
    assert (table(found, "remedies")["other_gap_column"] == "meals").all()


def test_a_remedy_that_cannot_be_tried_does_not_stop_the_rest(tmp_path):
    tables = [own.assign(sex=own["sex"].mask(own["result"] == "failed", "F")) for own in uneven_school(students=200)]
    bench = bench_for(uneven_plan(tmp_path, tables, model="logistic"))
    found = study(STUDY, bench, attribute="sex", remedies=("reductions", "drop-proxies"))
    assert set(table(found, "remedies")["remedy"]) == {"none", "drop-proxies"}
    assert any(sentence.startswith("Reductions could not be tried") for sentence in found.conclusions)


def test_a_column_that_is_not_demographic_is_refused(bench):
    with pytest.raises(Refusal, match="maths"):
        study(STUDY, bench, attribute="maths")


def test_with_lists_by_rule_the_recommended_model_is_studied_and_offered(tmp_path):
    bench = bench_for(uneven_plan(tmp_path, uneven_school(students=200), model="rule"))
    found = study(STUDY, bench, remedies=("drop-proxies",))
    assert "made by rule. This study is of the recommended model" in found.conclusions[0]
    assert [choice.plan.model for choice in found.choices] == ["recommended"] * 4
    assert all(choice.label.startswith("Recommended model (") for choice in found.choices)
