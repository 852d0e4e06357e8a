"""The steps of a school year, on a list that a district's pack made."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

import engine
from engine.packs.guide import wanted
from engine.packs.making import make_pack
from engine.packs.using import use_pack
from engine.plan.model import Outcome
from engine.project.project import Project
from engine.reading.sources import read_sources
from engine.year.next_year import begin_year, ranking_by
from engine.year.stories import story
from engine.year.year_end import close_year

MATHS, RESULT = "Maths mark", "Result"


@contextmanager
def issued(pack, district, school, headings):
    """Last year's list, with each of the pack's columns in `headings` matched to the school's own heading."""
    school.cut(years=2, one_in=3).rename(headings)
    past, roster = school.files()[0], school.folder / "first-day.csv"
    later = [headings.get(column, column) for column in district.having("year-end")]
    school.last_year.drop(columns=later).to_csv(roster, index=False)
    plan = replace(engine.suggest_plan([past], roster), values={RESULT: {"Transferred": "Transferred"}})
    for own in wanted(pack):
        plan = own.choosing(plan, headings[own.column]) if own.column in headings else plan
    sources = read_sources(plan)
    with Project.create(school.folder / "school.edufair", None) as project:
        project.add_run(use_pack(pack, plan, sources=sources), project.add_import(plan, sources))
        yield project


def failures_at_year_end(project, school):
    return story(project, close_year(project, school.files()[1])).judged.track_record.failures


def test_the_year_ends_by_the_pass_mark_that_the_list_was_made_for(district, school):
    pack = make_pack(replace(district, outcome=Outcome((MATHS,), below=55)), "Northfield")
    with issued(pack, district, school, {}) as project:
        assert failures_at_year_end(project, school) == (school.last_year[MATHS].astype(float) < 55).sum()


def test_the_year_ends_where_the_result_was_matched_to_the_districts(pack, district, school):
    with issued(pack, district, school, {RESULT: "Verdict"}) as project:
        assert failures_at_year_end(project, school) == school.last_year["Verdict"].isin(district.outcome.failed).sum()


@pytest.mark.parametrize("headings", [{MATHS: "Algebra mark"}, {RESULT: "Verdict"}])
def test_the_rule_keeps_the_columns_that_were_matched_to_the_pack(pack, district, school, headings):
    with issued(pack, district, school, headings) as project:
        run = begin_year(project, *school.files()[1:], answers=[ranking_by(rule=True)])
        assert MATHS in project.results(run).forecast.rule["marks"]
        assert project.imported().plan.outcome == district.outcome
