from dataclasses import replace
from datetime import date
from itertools import pairwise

import numpy as np
import pytest

from engine.core.findings import Refusal
from engine.plan.answers import answers
from engine.plan.corrections import Corrections
from engine.plan.model import Plan
from engine.reading.cells import stack
from engine.reading.corrected import corrected
from engine.reading.values import guess_kind, inspected, typed
from engine.reading.years import year_key, year_keys


def understood(table):
    return inspected(table)[0]


@pytest.fixture
def column(read):
    return lambda *cells, name="file.csv": read(
        "id;x\n" + "".join(f"{number};{cell}\n" for number, cell in enumerate(cells)), name
    )


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["12,5", "14"], [12.5, 14]),
        (["1,234", "12,5"], [1.234, 12.5]),
        (["1,234", "12.5"], [1234, 12.5]),
        (["1.234,5", "1\u00a0234"], [1234.5, 1234]),
        (["93%", "78,5 %"], [93, 78.5]),
        (["−2", "+3", "1.5E+01", "１２", "١٢"], [-2, 3, 15, 12, 12]),
        (["A+", "b", "C−", "F"], [4.3, 3, 1.7, 0]),
        (["2-", "2+", "1", "6"], [2.3, 1.7, 1, 6]),
        (["3 days", "1 day", "0"], [3, 1, 0]),
        (["€ 1.234,50", "(2,5)"], [1234.5, -2.5]),
        (["97", "99", "40"], [97, 99, 40]),
        (["-99", "-50", "80"], [-99, -50, 80]),
    ],
)
def test_numbers(column, cells, numbers):
    assert typed([column(*cells)], "x").values.tolist() == numbers


def test_a_number_that_could_be_either_is_a_question(column):
    table = column("7", "1,234")
    with pytest.raises(Refusal, match=r"file.csv, line 3: “1,234” in the column “x”.*decimal"):
        typed([table], "x")
    assert typed([replace(table, corrections=Corrections(decimal=","))], "x").values[1] == 1.234
    assert typed([replace(table, corrections=Corrections(decimal="."))], "x").values[1] == 1234


def test_each_file_has_its_own_decimal_mark(column):
    tables = [column("1,250", "2,5", name="a.csv"), column("1.250", "2.5", name="b.csv")]
    assert typed(tables, "x").values.tolist() == [1.25, 2.5, 1.25, 2.5]


def test_mostly_blank_marks_are_numbers_with_strays_counted(column):
    marks = typed([column(*[""] * 20, "12", "#N/A", "#N/A", "14")], "x")
    assert (marks.kind, marks.strays, marks.stray_example) == ("number", 2, "#N/A")
    assert np.nansum(marks.values) == 26


@pytest.mark.parametrize("code", ["-99", "999", "999,0", "-9", "n/a", "NULL", "k.A.", "s/d", "—", "*", "absent"])
def test_codes_for_a_missing_number_are_blank_and_counted(column, code):
    marks = typed([column("0", "55", "100", code, code)], "x")
    assert (marks.values.dropna().tolist(), marks.strays, marks.stray_example) == ([0, 55, 100], 2, code)


def test_codes_for_a_missing_category(column):
    table = column("None", "NA", "NULL", "#N/A", "-", "Aide")
    assert (typed([table], "x").values.dropna().tolist(), typed([table], "x").strays) == (["None", "NA", "Aide"], 3)
    assert typed([table], "x", "category").values.notna().all()


def test_what_only_looks_like_a_mark(read, column):
    table = read("Class,Set,Maths mark,Failures\nA,A,A,1\nB,B,B,2\nF,F,F,3+\n")
    assert [typed([table], name).kind for name in table.cells] == ["category", "category", "number", "category"]
    assert typed([column("12", "14", "A")], "x", "number").values.isna().tolist() == [False, False, True]


def test_spellings_of_a_category_merge(column):
    sex = typed([column("F", "f ", "M", "", "F")], "x").values
    assert sex.value_counts().to_dict() == {"F": 3, "M": 1}
    assert sex.isna().sum() == 1


@pytest.mark.parametrize(
    "text",
    [
        *("2011-05-24", "2011/5/24", "2011-05-24T10:00:00Z", "24/05/2011", "5/24/2011 9:05 AM", "24.05.11"),
        *("24 May 2011 10:00", "Tuesday, May 24th, 2011", "24-MAY-11", "24MAY2011", "24. Mai 2011"),
        *("24 de maio de 2011", "24 de mayo del 2011", "24 mai 2011"),
    ],
)
def test_dates(column, text):
    assert typed([column(text)], "x").values.tolist() == [(date(2011, 5, 24) - date(1970, 1, 1)).days]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("201105", "2011-05-01"),
        ("05/2011", "2011-05-01"),
        ("20110524", "2011-05-24"),
        ("40687", "2011-05-24"),
        ("40687.5", "2011-05-24"),
        ("2011/5/4", "2011-05-04"),
        ("2011-5-4", "2011-05-04"),
        ("1er août 2011", "2011-08-01"),
        ("3 févr. 2011", "2011-02-03"),
        ("3. März 2011", "2011-03-03"),
        ("03-dic-2011", "2011-12-03"),
        ("out/2011", "2011-10-01"),
        ("01.02.2011", "2011-02-01"),
    ],
)
def test_dates_under_a_heading_that_says_so(read, text, day):
    assert understood(read(f"id;FEC_NAC_ALU\nS1;{text}\n"))["FEC_NAC_ALU"].tolist() == [day]


def test_a_heading_decides_the_kind_though_a_file_lacks_it(read):
    tables = [read("id,x\nS1,2\n"), read("id,Birth\nS1,201105\n", "b.csv")]
    assert guess_kind(stack([table.column("birth") for table in tables])) == "date"


def test_a_code_is_not_taken_for_a_date(column):
    assert typed([column("201105", "40687")], "x").kind == "number"


def test_a_date_that_could_be_either_is_a_question(column, read):
    table = column("01/02/2011", "2011-03-04")
    with pytest.raises(Refusal, match="line 2: “01/02/2011”") as caught:
        typed([table], "x")
    plans = [answer.applied(Plan((table.path,))) for answer in answers(caught.value)]
    assert [understood(corrected(table, plan))["x"].tolist() for plan in plans] == [
        ["2011-02-01", "2011-03-04"],
        ["2011-01-02", "2011-03-04"],
    ]
    assert understood(read("x,y\n01/02/2011,05/24/2011\n"))["x"].tolist() == ["2011-01-02"]


def test_the_table_as_understood(read):
    table = read("id;mark;left\n007;12,50;31/12/9999\n008;1,0E+01;24/05/2011\n")
    assert understood(table).to_numpy().tolist() == [["007", "12.5", "9999-12-31"], ["008", "10", "2011-05-24"]]


def test_an_id_with_a_letter_among_numbers_is_shown(read):
    table = read("Student ID,mark\n" + "".join(f"{number},9\n" for number in range(100, 130)) + "T7,9\n")
    assert understood(table)["Student ID"].iloc[-1] == "T7"


@pytest.mark.parametrize("label", ["2024", "2024.0", "2024/25", "2024-2025", "24/25", "202425", "2024 – 25"])
def test_spellings_of_one_year(label):
    assert year_key(label) == (2024, "")


@pytest.mark.parametrize(
    "labels",
    [
        ["2013B", "2013J", "2014B"],
        ["2020B", "2020J", "2021B"],
        ["98/99", "99/00", "00/01"],
        ["SY 2019", "SY 2020", "SY 2021"],
        ["Year 2", "Year 10"],
    ],
)
def test_years_in_order(labels):
    keys = year_keys(labels, "Year")
    assert all(keys[earlier] < keys[later] for earlier, later in pairwise(labels))


@pytest.mark.parametrize("labels", [["2024", "last"], ["Spring 2024", "Autumn 2024"]])
def test_years_with_no_order_are_refused(labels):
    with pytest.raises(Refusal, match="“Year” holds"):
        year_keys(labels, "Year")


def test_99_absences_are_real_and_a_mark_of_99_out_of_20_is_not(read):
    table = read("absences,mark\n2,12\n7,15\n99,99\n")
    assert [typed([table], name).values.max() for name in ("absences", "mark")] == [99, 15]
