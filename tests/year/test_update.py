from datetime import date

import pandas as pd
import pytest

from engine.core.language import long_date
from engine.reports.phrases import stamps
from engine.reports.reasons import reason_texts
from engine.reports.sheets import REASONS
from engine.results.decisions import Decision, decided
from engine.year.stories import story, write_story
from engine.year.update import update_roster
from tests.project.conftest import refusal
from tests.year.office import TEACHERS, Office, Project, issue, plan_in, roster

KEPT = ["risk", "ventile", "listed", "no_record"]


def arrivals(*tests):
    one = roster(2023).iloc[[-1] * len(tests)]
    ids = [f"9000{number}" for number in range(len(tests))]
    return one.assign(id=ids, name=[f"Nova {own}" for own in ids], **{"entry test": tests})


def reasons(project, run):
    results = project.results(run)
    texts = [*reason_texts(results.forecast), ""]
    return results.roster.set_index("id")[list(REASONS)].map(texts.__getitem__)


def test_those_who_stay_keep_what_was_issued_and_arrivals_meet_its_cut_off(office):
    project, first, before = office.project, office.project.run(), office.roster()
    leaver, helped = before.index[before["listed"]][0], before.index[~before["listed"]][0]
    project.decide(Decision("2023", helped, True, "Asked for help", notes="Seen on Monday"))
    new = pd.concat([roster(2023).query("id != @leaver"), arrivals(5, 50, 95)])
    run = update_roster(project, office.file(new.sample(frac=1, random_state=0)))

    after, stay = office.roster(), before.index.drop(leaver)
    pd.testing.assert_frame_equal(after.loc[stay, KEPT], before.loc[stay, KEPT])
    pd.testing.assert_frame_equal(reasons(project, run).loc[stay], reasons(project, first).loc[stay])
    arrived = after.drop(stay)
    assert sorted(arrived.index) == ["90000", "90001", "90002"]
    assert arrived["listed"].equals(arrived["risk"] >= before["risk"][before["listed"]].min())
    results = decided(project.results(run), project.decisions("2023"))
    assert results.roster.set_index("id")["listed"][helped]
    assert any(long_date(date.today()) in stamp for stamp in stamps(results))
    assert story(project, run).sections[0].lead == "Arrived: 3. Left: 1. Changed class or school: 0."
    assert "model-moved" not in [finding.code for finding in results.findings]


def test_a_student_left_off_the_first_roster_is_listed_on_arriving(office, tmp_path):
    worst = office.roster()["risk"].idxmax()
    (folder := tmp_path / "short").mkdir()
    issue(folder / "p.edufair", plan_in(folder, roster(2023).query("id != @worst")))
    with Project.open(folder / "p.edufair", None) as project:
        short = Office(folder, project)
        places = short.roster()["listed"].sum()
        update_roster(project, short.file(roster(2023)))
        assert short.roster().loc[worst, ["ventile", "listed"]].tolist() == [1, True]
        assert short.roster()["listed"].sum() == places + 1


def test_only_changed_sheets_are_printed_again_and_a_leaver_who_returns_has_their_place(office):
    project, before = office.project, office.roster()
    leaver = before[before["listed"]].iloc[0]
    run = update_roster(project, office.file(roster(2023).query("id != @leaver.name")))
    teacher = TEACHERS.set_index("class")["teacher"][leaver["class"]]
    assert [(sheet.school, sheet.title) for sheet in story(project, run).reprint] == [(leaver["school"], teacher)]
    update_roster(project, office.file(roster(2023)))
    pd.testing.assert_frame_equal(office.roster()[KEPT], before[KEPT])
    assert story(project, update_roster(project, office.file(roster(2023)))).reprint == ()


def test_exporting_a_step_without_its_sheets_leaves_them_to_print(office, tmp_path):
    project, before = office.project, office.roster()
    with project.recording("print", project.run(), sheets=True):
        leaver = before.index[before["listed"]][0]
    fewer = office.file(roster(2023)[roster(2023)["id"] != leaver])
    write_story(project, update_roster(project, fewer), tmp_path / "tables", pdf=False)
    assert len(write_story(project, update_roster(project, fewer), tmp_path / "sheets").reprint) == 1
    assert story(project, update_roster(project, fewer)).reprint == ()


def test_new_teaching_groups_send_the_sheets_to_the_new_teacher(office):
    teachers = office.file(TEACHERS.replace("Mr Bento", "Ms Costa"), "teachers")
    told = story(office.project, update_roster(office.project, office.file(roster(2023)), [teachers]))
    assert {sheet.title for sheet in told.reprint} == {"Ms Costa"}
    assert {row[0] for row in told.tables[-1].sheet.rows if row[2] == "Collect"} == {"Mr Bento"}


@pytest.mark.parametrize(
    ("table", "code"),
    [
        (roster(2024), "other-year"),
        (roster(2024).drop(columns="year"), "other-grades"),
        (roster(2023).head(40), "other-students"),
        (roster(2023).assign(id=lambda own: "X" + own["id"]), "other-students"),
        (roster(2023).drop(columns="id"), "column-needed"),
        (roster(2023).assign(**{"entry test": lambda own: 100 - own["entry test"]}), "update-drift"),
    ],
)
def test_a_wrong_file_changes_nothing(office, table, code):
    log = office.project.log()
    assert refusal(update_roster, office.project, office.file(table)) == code
    assert office.project.log() == log
