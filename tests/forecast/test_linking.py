"""Following students and columns from one year's file to the next."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import engine
from engine import Outcome, Refusal
from engine.cohorts.overview import survey
from engine.plan.answers import answers
from engine.reading.sources import read_sources
from tests.forecast.school import by_id, found, plan_for, records_for, run, school, with_side


def surveyed(plan):
    return survey(plan, read_sources(plan))


def question(plan, words):
    with pytest.raises(Refusal, match=words) as asked:
        surveyed(plan)
    return answers(asked.value)


def test_the_survey_counts_what_the_run_does(tmp_path):
    plan = plan_for(tmp_path, school(), model="rule")
    assert surveyed(plan).years == engine.run(plan).forecast.years
    assert [year.linked for year in surveyed(plan).years] == [0, 200, 200, 200]


def test_a_birth_date_in_the_key_links_and_is_audited_but_never_shown(tmp_path):
    tables = school()
    for number, table in enumerate(tables):
        who = table.pop("id").astype(int)
        born = pd.Timestamp("2010-01-01") + pd.to_timedelta(who * 3, "D")
        table["name"] = [f"{'JOAO' if number % 2 else 'João'} {own // 2}" for own in who]
        table["Geburtsdatum"] = born.dt.strftime("%d.%m.%Y" if number % 2 else "%Y-%m-%d")
    tables[-1].loc[:1, "Geburtsdatum"] = ""
    results = run(tmp_path, tables, roles={"name": "id", "Geburtsdatum": "id"}, model="rule")
    assert [year.linked for year in results.forecast.years] == [0, 200, 200, 198]
    assert results.forecast.ledger[-1].set_aside["no-id"].tolist() == [2, 3]
    assert "Geburtsdatum" in results.forecast.audited_columns
    assert "Geburtsdatum" in set(results.fairness["attribute"])
    assert results.roster["id"].is_unique
    assert results.roster["id"].str.fullmatch(r"JOAO \d+ \([12]\)").all()


def test_names_classes_demographics_and_the_outcome_may_come_from_other_files(tmp_path):
    tables = school()
    whole, moved = pd.concat(tables), ["name", "sex", "class", "result"]
    expected = run(tmp_path, tables)
    plan = plan_for(tmp_path, [table.drop(columns=moved) for table in tables])
    plan = with_side(plan, whole[["id", "name", "sex"]].drop_duplicates(), {"name": "name", "sex": "demographic"}, "a")
    plan = with_side(plan, whole[["id", "year", "class", "result"]], {"class": "class"}, "b")
    teachers = pd.DataFrame({"class": ["A", "B"], "teacher": ["T1", "T2"]})
    results = engine.run(with_side(plan, teachers, {"teacher": "teacher"}, "c"))
    assert_frame_equal(results.roster, expected.roster)
    assert set(results.forecast.audited_columns) == set(expected.forecast.audited_columns)
    assert len(results.forecast.teaching) == len(results.roster)


def test_an_id_with_no_confirmed_match_never_joins(tmp_path):
    side = pd.DataFrame({"id": ["00001", "00002", "00003"], "art": [1, 2, 3]})
    plan = with_side(plan_for(tmp_path, school(years=2)), side, {"art": "year-end"})
    records = records_for(plan.correcting(plan.extra[0].file, matches={"00001": "00002"}))
    known = ~np.isnan(records.numbers("art"))
    assert (records.keys["id"][known].tolist(), records.numbers("art")[known].tolist()) == (["00002"], [1])
    assert records.ledger[-1].used == 1


@pytest.mark.parametrize("column", ["absences", "id", "year", "class", "name", "sex", "result"])
def test_a_renamed_column_is_asked_about_by_both_names(tmp_path, column):
    tables = school()
    expected = run(tmp_path, tables, model="rule")
    tables[2] = tables[2].rename(columns={column: "V7"})
    plan = plan_for(tmp_path, tables, model="rule")
    same, _ = question(plan, rf"“{column}”.*2022\.csv.*“V7”")
    assert_frame_equal(engine.run(same.applied(plan)).roster, expected.roster)


@pytest.mark.parametrize("roles", [{}, {"N_ABS": "year-end"}])
def test_a_like_column_may_be_the_same_or_a_different_one(tmp_path, roles):
    tables = school()
    tables[2] = tables[2].rename(columns={"absences": "N_ABS"})
    plan = plan_for(tmp_path, tables, roles=roles)
    same, different = question(plan, "“absences”.*“N_ABS”")
    assert found(surveyed(same.applied(plan)), "column-missing") == []
    assert found(surveyed(different.applied(plan)), "column-missing") == ["absences", *roles]


def test_values_may_change_case_and_accents_between_years(tmp_path):
    tables = [table.assign(track=np.where(table["absences"] > 4, "Ciências", "Línguas")) for table in school()]
    before = run(tmp_path, tables, roles={"track": "year-start"})
    for table in tables[2:]:
        table["track"] = table["track"].map({"Ciências": "CIENCIAS", "Línguas": "linguas"})
    tables[2]["meals"] = tables[2]["meals"].replace("não", "NAO")
    after = run(tmp_path, tables, roles={"track": "year-start"})
    assert_frame_equal(by_id(before.roster), by_id(after.roster))
    assert_frame_equal(before.fairness, after.fairness)


@pytest.mark.parametrize(
    ("column", "year", "factor"),
    [("maths", 2, 5), ("maths", 0, 0.5), ("reading", 1, 0.01), ("entry test", 3, 0.2), ("absences", 1, 0.01)],
)
def test_a_new_scale_is_asked_about_and_the_answer_restores_the_column(tmp_path, column, year, factor):
    tables = school()
    expected = records_for(plan_for(tmp_path, tables)).numbers(column)
    tables[year][column] = (tables[year][column] * factor).round(6)
    plan = plan_for(tmp_path, tables)
    multiply, leave = question(plan, rf"“{column}”.* in 202{year}\.csv .* than in 202\d\.csv")
    assert np.allclose(records_for(multiply.applied(plan)).numbers(column), expected, equal_nan=True)
    assert not surveyed(leave.applied(plan)).findings


def test_the_pass_mark_shows_which_file_s_scale_is_the_odd_one(tmp_path):
    tables = school(years=3)
    tables[0]["maths"] *= 5
    plan = plan_for(tmp_path, tables, outcome=Outcome(("maths",), below=10))
    assert question(plan, "different scale")[0].words == "Multiply by 0.2 in 2020.csv"


def test_an_outcome_mark_that_changes_scale_within_one_file_stops_the_run(tmp_path):
    tables = school()
    tables[1]["maths"] *= 5
    plan = plan_for(tmp_path, [pd.concat(tables)], roster=False, outcome=Outcome(("maths",), below=10))
    (same,) = question(plan, "different scale in 2021 .* than in 2020")
    assert len(surveyed(same.applied(plan)).years) == 4


def test_a_bad_year_for_absences_and_the_roster_s_year_end_values_are_no_new_scale(tmp_path):
    tables = school()
    tables[1]["absences"] = tables[1]["absences"] * 4 + 3
    tables[-1][["maths", "reading"]] *= 100
    sides = [table[["id", "year", "reading"]] for table in tables]
    plan = plan_for(tmp_path, [table.drop(columns="reading") for table in tables])
    for number, side in enumerate(sides):
        plan = with_side(plan, side, {"reading": "year-end"}, f"reading {number}")
    assert not surveyed(plan).findings


WRONG_IDS = {
    "different name": lambda table, year: table.assign(id=table.index + 1),
    "only to count the rows": lambda table, year: table.drop(columns="name").assign(id=table.index + 1),
    "Only 0% of the students in 2021": lambda table, year: table.assign(id=f"{year}-" + table["id"]),
}


@pytest.mark.parametrize("message", WRONG_IDS)
def test_a_wrong_id_column_stops_the_run(tmp_path, message):
    with pytest.raises(Refusal, match=message):
        run(tmp_path, [WRONG_IDS[message](table, year) for year, table in enumerate(school(years=2))])


def test_a_roster_of_the_entry_grade_and_names_written_another_way_are_no_wrong_id(tmp_path):
    *past, roster = school()
    past[1]["name"] = past[1]["name"].str.replace(r"João (\d+)", r"\1, J. Maria", regex=True)
    years = surveyed(plan_for(tmp_path, [*past, roster[roster["grade"] == 7]])).years
    assert [year.linked for year in years] == [0, 200, 200, 0]


def test_a_file_of_schools_is_told_what_is_needed(tmp_path):
    schools = pd.DataFrame({"School name": [*"ABCDEF"], "year": 2020, "Enrolled": 300, "Failure rate": 0.1})
    plan = replace(plan_for(tmp_path, [schools], roster=False), outcome=None)
    with pytest.raises(Refusal, match="a row for each student"):
        surveyed(plan.with_roles({"School name": "name"}))


def test_small_ids_are_right_when_the_names_agree_though_students_stay_in_their_level(tmp_path):
    same = {"id": range(1, 241), "name": school()[0]["name"]}
    results = run(tmp_path, [table.assign(**same) for table in school()], model="rule")
    assert [year.linked for year in results.forecast.years] == [0, 240, 240, 240]


@pytest.mark.parametrize("year_column", [True, False])
@pytest.mark.parametrize("named_for_its_end", [True, False])
def test_a_side_tables_span_is_not_taken_for_the_wrong_plain_year(tmp_path, named_for_its_end, year_column):
    tables = school()
    side = pd.concat(tables[:-1])[["id", "year", "absences"]]
    side["year"] = [f"{first}/{first + 1}" for first in side["year"] - named_for_its_end]
    main = [table.drop(columns=["absences", *["year"] * (not year_column)]) for table in tables]
    plan = with_side(plan_for(tmp_path, main), side, {"absences": "year-end", "year": "year"})
    if named_for_its_end:
        with pytest.raises(Refusal, match=r"“2021/2022”, which was taken to be “2021”.* fit “2022” better"):
            records_for(plan)
    else:
        assert all(not account.set_aside for account in records_for(plan).ledger)
