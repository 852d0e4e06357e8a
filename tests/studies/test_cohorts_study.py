import numpy as np
import pandas as pd
import pytest

from engine import Refusal
from engine.analysis.models.cohorts import STUDY
from engine.analysis.models.gains import clear_side
from engine.core.progress import SILENT
from engine.evaluation.metrics import auc_estimate
from engine.evaluation.paired import auc_gain
from tests.forecast.school import plan_for, school, shuffled
from tests.studies.bench import bench_for, study, table


def ungraded(**options):
    """With no entry grade, the first year only supplies earlier marks."""
    return [year.drop(columns="grade") for year in school(**options)]


def changed_school():
    """In 2021 and 2022, it was the strong students who failed."""
    tables = ungraded(students=180, years=6, limit=-0.5)
    for year in tables[1:3]:
        year["result"] = np.where(year["maths"] > 13, "failed", "passed")
    return tables


def test_misleading_years_are_found_and_can_be_dropped(tmp_path):
    found = study(STUDY, bench_for(plan_for(tmp_path, changed_school(), roster=False)), model="logistic")
    spans = table(found, "cohorts")
    assert spans["years"].tolist() == ["2023", "2022 and 2023", "2021, 2022 and 2023"]
    assert "2024" in found.population
    assert spans["auc_gain_low"][0] > 0
    assert "mislead: “The last year”" in found.conclusions[0]
    assert [(own.plan.model, own.plan.method.cohorts) for own in found.choices] == [("logistic", n) for n in (1, 2, 0)]


def test_the_held_out_year_has_no_say(tmp_path):
    tables = ungraded(students=180, years=5, limit=-0.5)
    first = study(STUDY, bench_for(plan_for(tmp_path, tables, roster=False)))
    tables[-1] = shuffled(tables[-1], ["result"], 1)
    second = study(STUDY, bench_for(plan_for(tmp_path, tables, roster=False)))
    pd.testing.assert_frame_equal(table(first, "cohorts"), table(second, "cohorts"))
    assert "no clear gain" in first.conclusions[0]


def test_too_few_years_are_named(tmp_path):
    with pytest.raises(Refusal, match="only 2021 and 2022"):
        study(STUDY, bench_for(plan_for(tmp_path, ungraded(), roster=False)))


def test_a_certain_but_tiny_gain_is_no_verdict():
    gains = [(0.001, 0.0005), (0.02, 0.03), (0.02, 0.01), (-0.02, 0.01)]
    rows = [{"auc_gain": gain, "auc_gain_low": gain - by, "auc_gain_high": gain + by} for gain, by in gains]
    assert list(map(clear_side, rows)) == [0, 0, 1, -1]


@pytest.mark.parametrize("rows_each", [1, 3])
def test_the_bootstrap_agrees_with_delong_and_counts_students(rows_each):
    random = np.random.default_rng(0)
    failed = random.random(400) < 0.3
    risk, student = failed + random.normal(size=400), np.arange(400)
    ranked = pd.DataFrame({"failed": failed, "risk": risk, "student": student}).loc[student.repeat(rows_each)]
    gain, alone = auc_gain(ranked, ranked.assign(risk=0.5), 1, SILENT), auc_estimate(failed, risk, student)
    assert gain.value == pytest.approx(alone.value - 0.5)
    assert gain.high - gain.low == pytest.approx(alone.high - alone.low, rel=0.1)
    assert auc_gain(ranked, ranked, 1, SILENT).high == 0


def test_a_gain_too_slight_for_a_verdict_is_not_offered_first(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.analysis.models.gains.SLIGHT", 1)
    found = study(STUDY, bench_for(plan_for(tmp_path, changed_school(), roster=False)), model="logistic")
    assert table(found, "cohorts")["auc_gain_low"][0] > 0
    assert "no clear gain" in found.conclusions[0]
    assert found.choices[0].plan.method.cohorts == 0
