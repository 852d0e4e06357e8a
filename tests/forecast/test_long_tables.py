"""Side tables with a row for each subject, assessment or absence."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import engine
from engine import Outcome, Refusal
from engine.cohorts.lookups import looked_up
from engine.cohorts.overview import survey
from engine.cohorts.side_tables import is_long
from engine.plan.answers import answers
from engine.reading.sources import read_sources
from engine.reading.table import read_table
from engine.reading.values import typed
from engine.reports.reasons import reason_texts
from tests.forecast.school import by_id, found, plan_for, records_for, school, with_side
from tests.reading.books import write_book, write_zip

AT_DAY_60 = {"as_of": "checkpoint-1", "checkpoints": {"checkpoint-1": 60}}


def small(folder, years=2, **options):
    tables = [pd.DataFrame({"id": [*"abc"], "year": 2020 + n, "result": "passed"}) for n in range(years)]
    return plan_for(folder, tables, **{"roster": False} | options)


def summaries(plan, year=0):
    records = records_for(plan)
    table = pd.DataFrame({own.label: records.numbers(name) for name, own in records.measures.items() if own.label})
    table = table.set_index(records.keys["id"].astype("str"))[records.year == year].sort_index()
    return {label: [None if np.isnan(value) else value for value in table[label]] for label in table}


def assessments(tables, seed=0, each=6):
    random = np.random.default_rng(seed)
    rows = pd.concat(tables * each, ignore_index=True)
    score = (rows["maths"] + random.normal(0, 2, len(rows))).round(1)
    kind = random.choice(["essay", "quiz", "oral"], len(rows))
    return rows[["id", "year"]].assign(day=random.integers(1, 180, len(rows)), score=score, kind=kind)


def dated_plan(folder, tables, side, **options):
    plan = plan_for(folder, tables, **AT_DAY_60 | options)
    return with_side(plan, side, {"score": "checkpoint-1", "kind": "checkpoint-1"}, date="day")


def test_subjects_are_summarised_and_no_rows_is_zero_only_in_a_year_that_the_table_covers(tmp_path):
    side = pd.DataFrame({"id": [*"aaab"], "year": 2020, "mark": [8, 9, 16, 12]})
    plan = with_side(small(tmp_path), side, {"mark": "year-end"}, below=10)
    assert summaries(plan) == {
        "Number of mark entries": [3, 1, 0],
        "Average mark": [11, 12, None],
        "Lowest mark": [8, 12, None],
        "Subjects failed": [2, 0, None],
    }
    assert {value for values in summaries(plan, 1).values() for value in values} == {None}
    sources = read_sources(plan)
    assert is_long(plan, sources.extra[0])
    assert not is_long(plan, sources.history[0])


def test_absences_are_counted_added_up_and_counted_by_kind(tmp_path):
    side = pd.DataFrame({"id": [*"aaaaaab"], "year": 2020, "hours": 2, "why": ["ill"] * 5 + ["bus", "Ill"]})
    plan = with_side(small(tmp_path), side, {"hours": "year-end", "why": "year-end"}, "absences_2020")
    assert summaries(plan) == {
        "Absences recorded": [6, 1, 0],
        "Total hours": [12, 2, 0],
        "Times with why “ill”": [5, 1, 0],
    }


def test_tables_of_different_things_are_not_counted_together(tmp_path):
    plan = small(tmp_path)
    for name, ids in (("absences 2020", "aab"), ("detentions", "c")):
        plan = with_side(plan, pd.DataFrame({"id": [*ids], "year": 2020, "day": 5}), {}, name, date="day")
    assert summaries(plan) == {"Absences recorded": [2, 1, 0], "Detentions recorded": [0, 0, 1]}


def test_a_subject_with_several_marks_is_failed_once(tmp_path):
    side = pd.DataFrame({"id": [*"aaaabb"], "year": 2020, "subject": [*"xxyyxy"], "mark": [4, 6, 9, 13, 3, 3]})
    plan = small(tmp_path, outcome=Outcome(("mark",), below=10, subjects=2))
    plan = with_side(plan, side, {"subject": "course"})
    assert summaries(plan)["Subjects failed"] == [1, 2, None]
    year = survey(plan, read_sources(plan)).years[0]
    assert (year.students, year.failed, year.passed) == (3, 1, 1)


def test_a_subject_column_that_the_table_lacks_is_refused(tmp_path):
    side = pd.DataFrame({"id": [*"aabb"], "year": 2020, "subject": [*"xxxy"], "mark": [4, 6, 3, 3]})
    plan = small(tmp_path, outcome=Outcome(("mark",), below=10, subjects=2))
    with pytest.raises(Refusal, match=r"side.csv has no column “subjet”"):
        records_for(with_side(plan, side, {}, subject="subjet"))


def test_a_dated_table_is_read_alike_from_a_zip(tmp_path):
    side = pd.DataFrame({"id": [*"ab"], "year": 2020, "day": 5, "subject": [*"xy"], "mark": [4, 12]})
    plan = with_side(small(tmp_path, **AT_DAY_60), side, {"subject": "course", "mark": "year-end"}, date="day")
    (entry,) = plan.extra
    packed = write_zip(tmp_path / "side.zip", {"side.csv": entry.file.read_bytes()})
    zipped = replace(plan, extra=(replace(entry, file=packed),))
    assert_frame_equal(records_for(zipped).keys, records_for(plan).keys)


def test_a_number_stored_in_a_look_up_s_sheet_keeps_its_decimal_point(tmp_path):
    (tmp_path / "marks.csv").write_text("id;test;mark\na;T1;12,5\nb;T2;9\n")
    tests = write_book(tmp_path / "tests.xlsx", {"Tests": [["test", "weight"], ["T1", 1.125], ["T2", 2]]})
    whole = looked_up(read_table(tmp_path / "marks.csv"), read_table(tests)).table
    assert typed([whole], "weight").values.tolist() == [1.125, 2]


def test_an_outcome_by_value_in_a_long_table_is_failed_by_any_row(tmp_path):
    side = pd.DataFrame({"id": [*"aabbc"], "year": 2020, "end": ["ok", "no", "ok", "", "left"]})
    records = records_for(with_side(small(tmp_path, 1, outcome=Outcome(("end",), ("no",), ("ok",))), side, {}))
    assert by_id(records.keys.astype({"id": "str"}), "failed")["failed"].fillna(-1).tolist() == [1, 0, -1]


def test_two_failed_courses_fail_the_student_s_year(tmp_path):
    year = pd.DataFrame({"id": [*"aaabbbc"], "subject": [*"xyzxyzx"], "maths": [9, 9, 15, 9, 12, 12, 3]})
    outcome = Outcome(("maths",), below=10, subjects=2)
    keys = records_for(plan_for(tmp_path, [year], False, {"subject": "course"}, outcome=outcome)).keys
    assert sorted(zip(keys["id"], keys["failed"].fillna(-1), strict=True)) == [
        *[("a", 1)] * 3,
        *[("b", 0)] * 3,
        ("c", -1),
    ]
    with pytest.raises(Refusal, match="2 or more low marks"):
        records_for(plan_for(tmp_path, [year[::3]], False, outcome=outcome))


@pytest.mark.parametrize(("first", "point"), [("-09-10", date(2021, 1, 15)), ("-03-10", date(2030, 7, 15))])
def test_a_checkpoint_s_date_stands_for_that_day_of_every_school_year(tmp_path, first, point):
    rows = []
    for year in (2020, 2021):
        start = date.fromisoformat(f"{year}{first}")
        cut = point.replace(year=year + (point.month < start.month))
        rows += [("a", year, start), ("a", year, cut), ("b", year, cut.replace(day=16)), ("b", year, None)]
        rows += [("c", year, cut.replace(month=cut.month + 4))]
    side = pd.DataFrame(rows, columns=["id", "year", "when"])
    plan = small(tmp_path, as_of="checkpoint-1", checkpoints={"checkpoint-1": point})
    plan = with_side(plan, side, {}, "absences", date="when")
    for year in (0, 1):
        assert summaries(plan, year) == {"Absences recorded so far": [2, 0, 0], "Absences recorded": [2, 2, 1]}
    for checkpoints, words in (({}, "does not say when"), ({"checkpoint-1": 60}, "Give it as a date")):
        with pytest.raises(Refusal, match=words):
            records_for(replace(plan, checkpoints=checkpoints))


def test_dates_give_the_year_only_where_the_years_names_leave_no_doubt(tmp_path):
    side = pd.DataFrame({"id": [*"aaab"], "when": ["2020-09-20", "2021-06-01", "2021-09-20", "2022-05-02"]})
    with pytest.raises(Refusal, match="run over several years"):
        records_for(with_side(small(tmp_path), side, {}, "absences", date="when"))
    tables = [pd.DataFrame({"id": [*"ab"], "year": year, "result": "passed"}) for year in ("2020/21", "2021/22")]
    plan = with_side(plan_for(tmp_path, tables, False), side, {}, "absences", date="when")
    assert [summaries(plan, year) for year in (0, 1)] == [{"Absences recorded": own} for own in ([2, 0], [1, 1])]


@pytest.mark.parametrize("year_column", [True, False])
def test_a_table_with_no_year_is_asked_about_and_joins_that_year_alone(tmp_path, year_column):
    plan = small(tmp_path, 3)
    if not year_column:
        plan = plan.with_roles({"year": "ignore"})
    plan = with_side(plan, pd.DataFrame({"id": [*"aab"], "mark": [1, 3, 5]}), {"mark": "year-end"})
    with pytest.raises(Refusal, match="no school year column") as asked:
        records_for(plan)
    plan = answers(asked.value)[1].applied(plan)
    assert [summaries(plan, year)["Average mark"] for year in range(3)] == [[None] * 3, [2, 5, None], [None] * 3]


def test_every_side_row_and_look_up_row_is_in_the_ledger(tmp_path):
    lookup = pd.DataFrame({"test": [1, 2, 3, 4], "year": [2020, 2021, 2021, 2020], "day": [9, 60, 61, 9]})
    lookup.to_csv(tmp_path / "tests.csv", index=False)
    side = pd.DataFrame({"id": [*"aaaaz"], "test": [1, 2, 3, 9, 1], "score": [1, 2, 3, 4, 5]})
    plan = small(tmp_path, roster=True, **AT_DAY_60)
    plan = with_side(plan, side, {"score": "checkpoint-1"}, lookup=tmp_path / "tests.csv", date="day")
    assert summaries(plan, 1)["Average score so far"] == [2, None, None]
    seen = survey(plan, read_sources(plan))
    assert not seen.findings
    assert [{why: lines.tolist() for why, lines in account.set_aside.items()} for account in seen.ledger[2:]] == [
        {"later": [4], "no-lookup": [5], "unmatched": [6]},
        {"not-looked-up": [4, 5]},
    ]
    pd.concat([lookup, lookup.assign(day=1)]).to_csv(tmp_path / "tests.csv", index=False)
    with pytest.raises(Refusal, match="cannot be looked up"):
        records_for(plan)


@settings(max_examples=2, phases=[Phase.explicit, Phase.generate])
@given(st.integers(0, 10_000), st.booleans(), st.sampled_from(["recommended", "rule"]), st.sampled_from([0, 60]))
@example(1, True, "recommended", 60)
@example(2, False, "recommended", 60)
@example(3, True, "rule", 0)
def test_rows_dated_after_the_forecast_change_no_score_in_their_year(tmp_path, seed, roster, model, day):
    tables = school(seed)
    side = assessments(tables, seed)
    options = {"roster": roster, "model": model} | ({} if day else {"as_of": "year-start"})

    def risks(rows):
        results = engine.run(dated_plan(tmp_path, tables, rows, **options))
        assert "score" in results.forecast.model_columns
        return by_id(results.roster if roster else results.validation)

    later = (side["year"] == 2023) & (side["day"] > day)
    other = assessments(school(seed + 1)[-1:], seed, each=20).assign(kind="new", day=lambda rows: rows["day"] + day)
    before = risks(side)
    assert_frame_equal(before, risks(side[~later]), check_exact=True)
    assert_frame_equal(before, risks(pd.concat([side[~later], other])), check_exact=True)


def test_summaries_help_have_plain_labels_and_owe_nothing_to_row_order(tmp_path):
    tables = school()
    side = assessments(tables)
    tables = [table.drop(columns=["maths", "reading", "absences"]) for table in tables]
    results = engine.run(dated_plan(tmp_path, tables, side))
    assert results.forecast.check.auc.value > 0.85
    assert set(results.forecast.model_columns) == {"grade", "entry test", "result", "score", "kind"}
    texts = " ".join(reason_texts(results.forecast))
    assert "Average score so far " in texts
    assert "Average score last year " in texts
    again = engine.run(dated_plan(tmp_path, tables, side.sample(frac=1, random_state=0)))
    assert_frame_equal(results.roster, again.roster, check_exact=True)


def test_the_rule_reads_summaries(tmp_path):
    tables = school(years=2)
    absences = tables[0].loc[tables[0].index.repeat(tables[0]["absences"]), ["id", "year"]].assign(day=5)
    plan = plan_for(tmp_path, [table[["id", "year", "grade", "result"]] for table in tables])
    plan = with_side(plan, assessments(tables).drop(columns="day"), {"score": "year-end"}, below=10)
    forecast = engine.run(with_side(plan, absences, {}, "absences", date="day")).forecast
    assert forecast.rule == {"marks": ("score",), "attendance": ("day",), "failures": ("score", "result")}
    assert forecast.plan.label("day") == "Absences"
    texts = " ".join(reason_texts(forecast))
    assert "Subjects failed last year " in texts
    assert "Absences recorded last year " in texts


def test_the_guards_and_the_lock_see_into_long_tables(tmp_path):
    tables = school()
    rows = pd.concat(tables * 2)
    side = rows[["id", "year"]].assign(
        V1=rows["sex"], V2=(rows["meals"] == "sim") + 7, V3=(rows["result"] == "failed") + 7
    )
    plan = plan_for(tmp_path, tables, model="rule")
    with pytest.raises(Refusal, match="“V1” is a demographic column"):
        engine.run(with_side(plan, side, {"V1": "year-end"}))
    results = engine.run(with_side(plan, side, {"V2": "year-end", "V3": "year-start"}))
    assert (found(results, "proxy"), found(results, "leak")) == (["V2"], ["V3"])
    assert "V2" in results.forecast.audited_columns
