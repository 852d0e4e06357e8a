import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from sklearn.metrics import cohen_kappa_score

from engine import Refusal
from engine.core.progress import SILENT
from engine.guards.association import Target, unseen_shares
from engine.guards.screening import screened
from engine.reading.sources import read_sources
from tests.forecast.school import by_id, found, plan_for, run, school, shuffled


def with_column(name, values, tables=None):
    return [table.assign(**{name: values(table)}) for table in tables or school()]


@pytest.mark.parametrize("role", ["year-start", "year-end", "checkpoint-1", "grade", "course", "class", "school"])
def test_a_demographic_column_cannot_reach_the_model_even_with_a_reason(tmp_path, role):
    with pytest.raises(Refusal, match="“sex” is a demographic column"):
        run(tmp_path, school(), roles={"sex": role}, released={"sex": "It helps."})


def test_a_demographic_column_is_known_by_its_values(tmp_path):
    with pytest.raises(Refusal, match="“V7” is a demographic column"):
        run(tmp_path, with_column("V7", lambda table: table["sex"]), roles={"V7": "year-start"})


@pytest.mark.parametrize("headings", [{"Age": "V7"}, {"Age": "V6", "V6": "V7"}])
def test_new_headings_do_not_unlock_a_demographic_column(tmp_path, headings):
    plan = plan_for(tmp_path, with_column("Age", lambda table: 12 + table.index % 5), headings=headings)
    plan = plan.with_roles({"V7": "year-start"})
    with pytest.raises(Refusal, match="“V7” is a demographic column"):
        screened(plan, read_sources(plan), SILENT)


def test_a_doubtful_column_needs_a_written_reason(tmp_path):
    tables = with_column("Reading age", lambda table: table["reading"] / 5)
    options = {"roles": {"Reading age": "year-end"}}
    with pytest.raises(Refusal, match="written reason"):
        run(tmp_path, tables, released={"Reading age": " "}, **options)
    results = run(tmp_path, tables, released={"Reading age": "It is a test result."}, **options)
    assert "Reading age" in results.forecast.model_columns
    assert any("It is a test result." in str(finding) for finding in results.findings)


@pytest.mark.parametrize("codes", [{"F": 17, "M": 42}, {"F": "blue", "M": "green"}, {"F": "x1", "M": ""}])
def test_a_coded_copy_of_a_demographic_column_goes_to_the_audit(tmp_path, codes):
    results = run(tmp_path, with_column("V7", lambda table: table["sex"].map(codes)), roles={"V7": "year-start"})
    assert found(results, "proxy") == ["V7"]
    assert "V7" in results.forecast.audited_columns
    assert_frame_equal(by_id(results.roster), by_id(run(tmp_path, school()).roster))


LEAKS = {
    "the final average": lambda table: np.where(table["result"] == "failed", 5, 12) + table["absences"] % 4,
    "a status": lambda table: np.where(table["result"] == "failed", "resit", "next"),
    "a leaving day": lambda table: table["reading"].where((table["result"] == "failed") & (table.index % 3 > 0)),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_column_that_gives_the_outcome_away_becomes_year_end(tmp_path, leak):
    tables = with_column("V7", LEAKS[leak])
    results = run(tmp_path, tables, roles={"V7": "year-start"})
    assert found(results, "leak") == ["V7"]
    assert results.forecast.check.auc.value < 0.95
    tables[-1] = shuffled(tables[-1], ["V7"], 0)
    assert_frame_equal(results.roster, run(tmp_path, tables, roles={"V7": "year-end"}).roster)


@pytest.mark.parametrize("placeholder", ["", 0])
def test_a_column_still_empty_in_the_roster_becomes_year_end(tmp_path, placeholder):
    tables = school()
    tables[-1]["absences"] = placeholder
    results = run(tmp_path, tables, roles={"absences": "year-start"})
    assert found(results, "leak") == ["absences"]
    assert_frame_equal(results.roster, run(tmp_path, tables).roster)


def test_a_leak_in_the_held_out_year_alone_stops_the_run(tmp_path):
    tables = school()
    tables[2]["entry test"] = np.where(tables[2]["result"] == "failed", 30, 60)
    with pytest.raises(Refusal, match="In 2022, “entry test”"):
        run(tmp_path, tables)


def test_the_outcome_is_never_an_input_for_its_own_year(tmp_path):
    results = run(tmp_path, school(), roles={"result": "year-start"})
    assert found(results, "leak") == ["result"]
    assert results.forecast.check.auc.value < 0.95


def test_honest_columns_are_left_alone(tmp_path):
    results = run(tmp_path, with_column("note", lambda _: "x"))
    assert [(finding.code, finding.column) for finding in results.findings] == [("unassigned", "note")]
    assert set(results.forecast.model_columns) == {"grade", "entry test", "maths", "reading", "absences", "result"}


def links_in(folder, tables, **roles):
    plan = plan_for(folder, tables, roles=roles)
    records, _ = screened(plan, read_sources(plan), SILENT)
    assert records.plan.columns.items() >= plan.columns.items(), "a link moved a column"
    return {(f.code, f.column): str(f) for f in records.findings if f.code.startswith("proxy")}


def in_schools(seed, by_results):
    """Twenty schools. In half of them most students have free meals, and results may be lower."""
    random = np.random.default_rng(seed)
    poor = random.permutation(20) < 10
    tables = school(seed, students=1200, years=3)
    for table in tables:
        number = table["id"].astype(int).to_numpy() % 20
        table["school"] = [f"S{own}" for own in number]
        table["meals"] = np.where(random.random(len(table)) < np.where(poor[number], 0.9, 0.1), "sim", "não")
        table["maths"] += 3 * (-1.0 * poor if by_results else np.random.default_rng(seed + 99).normal(size=20))[number]
    return tables


def test_a_weaker_link_is_reported_and_stays(tmp_path):
    tables = with_column("V7", lambda table: np.where((table["sex"] == "F") ^ (table.index % 7 == 0), "x", "y"))
    assert list(links_in(tmp_path, tables, V7="year-start")) == [("proxy-link", "V7")]


@pytest.mark.parametrize("role", ["grade", "course"])
def test_a_grade_or_course_that_gives_a_demographic_away_is_reported_and_stays(tmp_path, role):
    tables = with_column("V7", lambda table: table["sex"].map({"F": "red", "M": "blue"}))
    found = links_in(tmp_path, [table.drop(columns=["grade", "class"]) for table in tables], V7=role)
    assert list(found) == [("proxy-group", "V7")]
    assert "“V7” goes with “sex”." in found["proxy-group", "V7"]


def test_age_goes_with_grade_and_is_not_reported(tmp_path):
    assert not links_in(tmp_path, with_column("age", lambda table: table["grade"] + 5), age="demographic")


def test_peer_averages_that_follow_a_demographic_give_one_note(tmp_path):
    found = links_in(tmp_path, in_schools(0, by_results=True), school="school")
    assert "about “meals”." in found["proxy-peers", None]


@pytest.mark.parametrize("seed", range(3))
def test_averages_that_only_tell_the_schools_apart_are_no_link(tmp_path, seed):
    assert not links_in(tmp_path, in_schools(seed, by_results=False), school="school")


@given(st.integers(0, 2**32), st.integers(2, 5), st.integers(2, 9))
def test_kappa_is_scikit_learns_for_the_unseen_guesses(seed, groups, values):
    random = np.random.default_rng(seed)
    actual, fold = random.integers(groups, size=300), random.integers(5, size=300)
    source = np.where(random.random(300) < 0.5, actual, random.integers(values, size=300))
    expected = cohen_kappa_score(actual, unseen_shares(source, actual, fold).argmax(axis=1))
    assert Target(actual, each_group=False).kappa(source, fold) == pytest.approx(max(expected, 0))


def test_few_students_seen_for_many_years_make_no_link_by_chance():
    random = np.random.default_rng(0)
    student = np.repeat(np.arange(20), 4)
    strong = believed = 0
    for _ in range(300):
        target, source = Target(random.integers(2, size=20)[student], True), random.integers(2, size=20)[student]
        strong += target.kappa(source, student % 5) >= 0.4
        believed += target.beyond_chance(source, student % 5, student)
    assert strong >= 10
    assert believed <= 2
