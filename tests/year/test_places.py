from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import Capacity
from engine.plan.answers import answers
from engine.year.next_year import begin_year
from engine.year.places import read_places, set_places
from engine.year.stories import story
from tests.project.conftest import refusal
from tests.year.office import Project, export, plan_in, roster


def listed(table):
    return table.groupby("school", observed=True)["listed"].sum().to_dict()


def written(folder, text):
    (path := folder / "places.csv").write_text(text, "utf-8")
    return path


@pytest.fixture(scope="module")
def results(issued):
    with Project.open(issued, None) as project:
        return project.results(project.run())


@settings(max_examples=8)
@given(st.integers(0, 200), st.integers(0, 200))
def test_each_school_lists_its_highest_risks_up_to_its_places(results, hill, vale):
    cut = results.with_capacity(Capacity(by="school", schools={"HILL": hill, "vale": vale}))
    assert listed(cut.roster) == listed(cut.validation) == {"Hill": min(hill, 160), "Vale": min(vale, 80)}
    for _, own in cut.roster.groupby("school"):
        assert own.sort_values(["risk", "listed"])["listed"].is_monotonic_increasing


def test_a_table_of_places_is_kept_and_holds_next_year(office):
    project, before = office.project, office.roster()
    run = set_places(project, written(office.folder, "Escola;Vagas\nHill;5\nVale;20\nClosed;3\n"))
    pd.testing.assert_series_equal(office.roster()["risk"], before["risk"])
    assert story(project, run).tables[0].sheet.rows == [("Hill", "160", "5", "5"), ("Vale", "80", "20", "20")]
    assert project.results(run).capacity.schools == {"Hill": 5, "Vale": 20, "Closed": 3}

    finished, opened = office.file(export(2023), "export"), roster(2024)
    opened.loc[:30, "school"] = "Brook"
    with pytest.raises(engine.Refusal, match="Brook") as asked:
        begin_year(project, finished, office.file(opened))
    assert len(answers(asked.value)) == 1
    begin_year(project, finished, office.file(roster(2024)))
    assert listed(office.roster()) == {"Hill": 5, "Vale": 20}


@pytest.mark.parametrize("text", ["Hill,5\nVale,0\n", "places,school\n5,Hill\n0,Vale\n", "a\tb\n Hill\t5.0\nVale\t0"])
def test_the_table_may_be_written_in_several_ways(tmp_path, text):
    assert read_places(written(tmp_path, text)).schools == {"Hill": 5, "Vale": 0}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("s,p\nHill,5\n", "places-incomplete"),
        ("s,p\nHill,5\nVale,2\nhill,1\n", "places-twice"),
        ("s,p\nHill,5\nVale,-2\n", "places-line"),
        ("s,p\nHill,5\nVale,2.5\n", "places-line"),
        ("s,p\nHill,5%\nVale,10%\n", "places-line"),
        ("s,p\nHill,5\nVale,\n", "places-line"),
        ("s,p,q\nHill,5,1\nVale,2,1\n", "places-columns"),
    ],
)
def test_a_bad_table_is_refused(office, text, code):
    assert refusal(set_places, office.project, written(office.folder, text)) == code


def test_the_plan_file_holds_places(tmp_path):
    plan = replace(plan_in(tmp_path), capacity=Capacity(by="school", schools={"Hill": 4, "São Vale": 0}))
    (tmp_path / "plan.toml").write_text(engine.plan_text(plan, tmp_path), "utf-8")
    assert engine.load_plan(tmp_path / "plan.toml").capacity == plan.capacity
    assert refusal(engine.run, plan) == "places-missing"


@pytest.mark.parametrize("many", ['"1,250"', "1.250", "1250"])
def test_thousands_of_places_are_read_beside_a_plain_number(tmp_path, many):
    assert read_places(written(tmp_path, f"School,Places\nHill,{many}\nVale,40\n")).schools == {
        "Hill": 1250,
        "Vale": 40,
    }
