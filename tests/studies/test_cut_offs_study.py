import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.fairness.cut_offs import STUDY, standings
from tests.fairness.uneven_school import uneven_plan, uneven_school
from tests.studies.bench import bench_for, study, table


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return bench_for(uneven_plan(tmp_path_factory.mktemp("uneven"), uneven_school(students=900), model="logistic"))


@pytest.mark.parametrize("rate", ["miss_rate", "selection_rate"])
def test_the_rate_is_evened_out_in_a_list_of_the_same_size(bench, rate):
    found = study(STUDY, bench, equalise=rate.replace("_", "-"))
    groups = table(found, "cut_offs").set_index("group")
    assert np.ptp(groups[rate]) > 0.1
    assert np.ptp(groups[f"what_if_{rate}"]) < 0.025
    assert groups["what_if_listed"].sum() == groups["listed"].sum()
    assert groups["what_if_cut_off"]["não"] < groups["cut_off"].min() < groups["what_if_cut_off"]["sim"]
    assert not found.choices
    assert "what-if" in found.conclusions[0]


def test_standings_of_a_worked_case():
    risks = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.25, 0.3])
    found = standings(risks, np.array([0, 0, 0, 0, 0, 0, 1]), np.arange(7) < 5)
    assert found == pytest.approx([0.1, 0.3, 0.5, 0.7, 0.9, 0.4, 0.5])


@settings(max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 99), st.integers(0, 2), st.booleans()), max_size=40))
def test_nobody_overtakes_a_student_of_their_own_group(rows):
    risks, group, counted = map(np.array, zip((50, 0, True), *rows, strict=True))
    found = standings(risks / 100, group, counted)
    same = group[:, None] == group
    assert (np.sign(found[:, None] - found) == np.sign(risks[:, None] - risks))[same].all()


def test_lists_by_rule_are_not_taken_for_the_model_that_was_studied(tmp_path):
    found = study(STUDY, bench_for(uneven_plan(tmp_path, uneven_school(students=200), model="rule")))
    assert "made by rule. This study is of the recommended model" in found.conclusions[0]
