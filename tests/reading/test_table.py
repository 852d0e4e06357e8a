import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.findings import Refusal
from engine.plan.corrections import Corrections
from engine.plan.model import Plan
from engine.reading.cells import plain
from engine.reading.ledger import Ledger, set_aside_rows
from engine.reading.sources import read_sources
from engine.reading.table import read_table

PLAIN = [["id", "name", "mark"], ["1", "Ana", "12"], ["2", "Bo", "14"]]
WESTERN = "abcXYZãçéêñöüßÀÉÃº€’"
WORLD = WESTERN + "ŁżИван王伟محمدễ😀"


def rows(table):
    return [list(table.cells), *map(list, zip(*(plain(column) for _, column in table.cells.items()), strict=True))]


@pytest.mark.parametrize(
    "text",
    [
        "id,name,mark\r\n1,Ana,12\r\n2,Bo,14",
        "id,name,mark\r1,Ana,12\r2,Bo,14\r",
        "sep=;\nid;name;mark\n1;Ana;12\n2;Bo;14\n",
        "id;name;mark\n1;Ana;12;\n2;Bo;14;\n",
        "id,name,mark,,\n1,Ana,12,,\n2,Bo,14\n",
        ' id | name |mark\n="1"| Ana |"12"\n\u200b2|Bo|14\n\x1a',
        "Results\n\nid,name,mark\n1,Ana,12\n,,\n2,Bo,14\n\n",
        "Results, 2024\nid,name,mark\n1,Ana,12\n2,Bo,14\n",
        "School:,Oak,\nid,name,mark\n---,---,---\n1,Ana,12\n2,Bo,14\n",
        "id,name,mark\n1,Ana,12\n\ufeffid,name,mark\n2,Bo,14\n",
        "id,name,mark\n1,Ana,12\n2,Bo,14\nAverage,,13\nTotal,2,26\nPrinted on 3 May\nCount: 2\n",
        "Oak School\nYear:,2024\nPrinted:,3 May\n\nid,name,mark\n1,Ana,12\n2,Bo,14\n",
        "sep=^\nid^name^mark\n1^Ana^12\n2^Bo^14\n",
        '"id", "name", "mark"\n1, "Ana" , 12\n2, "Bo", 14\n',
        "id,name,mark\n'1,Ana\0,12\n2,Bo\u00a0,14\n",
    ],
)
def test_the_forms_of_one_table_read_alike(read, text):
    assert rows(read(text)) == PLAIN


@st.composite
def saved_tables(draw):
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    letter = st.sampled_from(WESTERN if encoding == "cp1252" else WORLD)
    # An accent between plain letters, as in any real name, is never valid UTF-8 by chance.
    word = st.builds("a{}n{}o".format, letter, letter)
    name = st.builds("{}{}{}".format, word, st.sampled_from([" ", ", ", "; ", ' "', "\t", "|"]), word)
    mark = st.sampled_from(["", "12", "12,5", "12.5", "NA"])
    body = draw(st.lists(st.tuples(name, mark), min_size=1, max_size=8))
    table = [PLAIN[0], *([f"{number:03}", *row] for number, row in enumerate(body))]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t|")),
        lineterminator=draw(st.sampled_from(["\n", "\r\n"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    ).writerows(table)
    return table, text.getvalue().encode(encoding)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(saved_tables())
def test_any_separator_and_encoding_gives_the_same_cells(tmp_path_factory, saved):
    table, content = saved
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    path.write_bytes(content)
    assert rows(read_table(path)) == table


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_accent_after_300000_plain_rows(read, encoding):
    table = read("id,name\n" + "1,Ana\n" * 300_000 + "2,João\n", encoding=encoding)
    assert table.column("name").iloc[-1] == "João"


def test_utf_8_with_several_alphabets_is_not_taken_for_a_code_page(read):
    names = ["Inês", "Ã", "Müller", "Иван", "Ã", "\u00a0Zoë"]
    table = read("id,name\n" + "".join(f"{number},{name}\n" for number, name in enumerate(names)))
    assert table.column("name").tolist() == [name.strip() for name in names]


def test_another_code_page_is_a_setting(tmp_path):
    (tmp_path / "a.csv").write_bytes("id,name\n1,Łucja Żak\n".encode("cp1250"))
    assert rows(read_table(tmp_path / "a.csv", Corrections(encoding="cp1250")))[1] == ["1", "Łucja Żak"]


def test_ids_and_words_for_nothing_stay_text(read):
    table = read("id;name;support\n007;NA;None\n07;a;\n7;b;\n;c;\n")
    assert plain(table.column("id")).tolist() == ["007", "07", "7", ""]
    assert rows(table)[1] == ["007", "NA", "None"]


def test_a_quote_that_only_the_wrong_separator_would_open(read):
    table = read('id;"days\t";mark\n' + "1;2;3\n" * 30_000)
    assert table.cells.shape == (30_000, 3)


def test_headers_are_kept_and_made_distinct(read):
    table = read("Mark [0-20],Média,mark [0-20],,x,y\n1,2,3,4,5,6\n")
    assert list(table.cells) == ["Mark [0-20]", "Média", "mark [0-20] (2)", "Column 4", "x", "y"]
    assert table.column("MEDIA").tolist() == ["2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",mark\n1,12\n2,14\n", [["Column 1", "mark"], ["1", "12"]]),
        ('id, name\n1, "Sá, Ana"\n2, "a, ""b"""\n', [["id", "name"], ["1", "Sá, Ana"]]),
        ("id,mark,\n1,12,see me\n2,14,\n", [["id", "mark", "Column 3"], ["1", "12", "see me"]]),
        ("1,F,12\n2,F,14\n", [["Column 1", "Column 2", "Column 3"], ["1", "F", "12"]]),
        ("name,1,2\nAna,1,2\nBo,2,2\n", [["name", "1", "2"], ["Ana", "1", "2"]]),
        ("name,2023,2025\nAna,11,12\nBo,9,8\n", [["name", "2023", "2025"], ["Ana", "11", "12"]]),
        ("id,days\n,(whole)\n1,3\n2,4\n", [["id", "days"], ["1", "3"]]),
        ("name,mark\nAna,absent\nBo,3\nCy,4\n", [["name", "mark"], ["Ana", "absent"]]),
        ("id,Maths,\n,T1,T2\n1,3,4\n2,5,6\n", [["id", "Maths T1", "Maths T2"], ["1", "3", "4"]]),
        ("id,a,b\n1,2\n2,3\n3,4\n4,5,6\n", [["id", "a", "b"], ["1", "2", ""]]),
    ],
)
def test_headings_and_the_first_student(read, text, expected):
    assert rows(read(text))[:2] == expected


def test_guesses_are_kept_and_can_be_corrected(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("a,b\nid:é,x\n1:2,3\n".encode("cp1252"))
    assert read_table(path).guessed == Corrections(separator=",", encoding="cp1252", header_row=1)
    assert rows(read_table(path, Corrections(separator=":", header_row=2))) == [["id", "é,x"], ["1", "2,3"]]
    with pytest.raises(Refusal, match="no column names in row 9"):
        read_table(path, Corrections(header_row=9))


@pytest.mark.parametrize("others", [1, 200])
def test_a_file_of_several_record_types(tmp_path, others):
    (tmp_path / "a.txt").write_text("89|Oak\n" * others + "90|1|5\n91|1|2|3|4\n90|2|\n99|\n")
    table = read_table(tmp_path / "a.txt", Corrections(header=("type", "id", "result"), record_type="90"))
    assert rows(table) == [["type", "id", "result"], ["90", "1", "5"], ["90", "2", ""]]
    assert len(table.skipped["other-record"]) == others + 2


@pytest.mark.parametrize("footer", ["", "Printed on 3 May\n"])
def test_a_file_of_many_blocks_keeps_its_order_and_lines(read, monkeypatch, footer):
    monkeypatch.setattr("engine.reading.delimited._BLOCK_BYTES", 256)
    table = read("id,name,mark\n" + "".join(f'{number},"a\nb",1\n\n' for number in range(500)) + footer)
    assert table.column("id").to_dict() == {2 * number + 2: str(number) for number in range(500)}


def test_a_last_student_called_soma_is_no_total(read):
    assert len(read("name,class,mark\nAna,7A,12\nSoma,7A,14\n").cells) == 2


def test_the_ledger_accounts_for_every_skipped_line(read):
    table = read("id,name,mark\n1,Ana,12\n\nid,name,mark\n2,Bo,14\nTotal,,26\n")
    (account,) = Ledger([table]).accounts
    assert (account.read, account.used, table.cells.index.tolist()) == (5, 2, [2, 5])
    listed = set_aside_rows([account])
    assert dict(zip(listed["line"], listed["reason"], strict=True)) == {3: "empty", 4: "header", 6: "footer"}


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("id;mark;absences\n1;14;3\n2;14;3;9\n3;1;1\n", "ragged", "line 3"),
        ("id,name,mark\n1,Ana,12\n2,14\n3,Cy,9\n", "ragged", "line 3"),
        ('id,name\n1,"Ana\n2,Bo\n3,Cy\n', "open-quote", "line 2"),
        ('id,name,mark\n1,"Ana,3\n2,Bo,4\n3,Cy,5\n', "open-quote", "line 2"),
        ("", "no-rows", "column names"),
        (" \n\n", "no-rows", "column names"),
        ("id,name\n", "no-rows", "column names"),
        ("PK\x03\x04", "damaged", "CSV"),
        ("%PDF-1.7", "pdf", "CSV"),
        ("a\0b\0c", "not-a-table", "CSV"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(read, text, code, words):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert caught.value.code == code
    assert "file.csv" in str(caught.value)
    assert words in str(caught.value)


def test_sources_that_cannot_be_used(read, tmp_path):
    path = read("id,mark\n1,2\n").path
    for plan, words in [
        (Plan((path,), roster=path), "file.csv is given twice"),
        (Plan((tmp_path / "lost.csv",)), "lost.csv cannot be read"),
    ]:
        with pytest.raises(Refusal, match=words):
            read_sources(plan)
