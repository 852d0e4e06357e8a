import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import engine
from benchmarks import kills
from engine.project import layout
from engine.project.backups import Backup, Backups, backups_of, thinned
from engine.project.database import needs_passphrase
from engine.project.keys import Secret, slots_in
from engine.project.project import Project
from engine.results.decisions import Decision
from tests.project.conftest import NAME, PASSPHRASE, files_under, refusal
from tests.project.pages import secret_of


def refused_unchanged(path, passphrase=PASSPHRASE):
    before = files_under(path.parent)
    code = refusal(Project.open, path, passphrase)
    assert files_under(path.parent) == before
    return code


def by_hand(path, script):
    with closing(layout.connect(path, secret_of(path, PASSPHRASE))) as connection:
        connection.executescript(script)


def test_nothing_is_written_in_the_clear(project, path):
    with project.saving():
        project.decide(Decision("2023", "00001", notes=f"{NAME} " * 800_000))
        assert path.with_name(f"{path.name}-journal").stat().st_size
        during = files_under(path.parent)
    project.close()
    for content in (*during.values(), *files_under(path.parent).values()):
        assert not any(word.encode() in content for word in (NAME, "Mathematics", "library", "00001"))
    assert sorted(own.name for own in path.parent.iterdir()) == ["school.edufair", "school.edufair-backups"]


def test_the_recovery_key_outlives_the_passphrase(project, path, tmp_path):
    key = project.recovery_key
    project.change_passphrase("nova senha é")
    project.close()
    backups = [Path(shutil.copy(backup.path, tmp_path)) for backup in backups_of(path)]
    for file in (path, *backups):
        assert refused_unchanged(file) == "wrong-passphrase"
        for typed in ("nova senha e\u0301", key, key.lower().replace("-", " ").replace("o", "0")):
            with Project.open(file, typed) as opened:
                assert opened.recovery_key == key and opened.runs()
    assert backups and refused_unchanged(path, Secret().recovery_key) == "wrong-passphrase"
    assert refused_unchanged(path, None) == "wrong-passphrase"


def test_the_old_passphrase_opens_a_file_whose_change_was_cut_short(path):
    secret, journal = secret_of(path, PASSPHRASE), path.with_name(f"{path.name}-journal")
    with closing(layout.connect(path, secret)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; BEGIN")
        layout.set_slot(connection, secret.slot("new"))
        unfinished = journal.read_bytes()
        connection.execute("COMMIT")
    assert secret_of(path, PASSPHRASE) is None
    journal.write_bytes(unfinished)
    Project.open(path, PASSPHRASE).close()
    assert refused_unchanged(path, "new") == "wrong-passphrase"


def test_a_change_of_passphrase_that_is_dropped_never_reaches_the_backups(project, path):
    with pytest.raises(engine.Cancelled), project.saving():
        project.change_passphrase("new")
        raise engine.Cancelled
    project.close()
    assert secret_of(path, PASSPHRASE) == secret_of(backups_of(path)[0].path, PASSPHRASE) is not None


def test_a_slot_never_repeats_or_shows_the_secret():
    secret = Secret()
    one, other = (slots_in(secret.slot("same").encode())[0] for _ in range(2))
    assert len({one.masked, other.masked, secret.value}) == 3 and one.unlocked("same") == secret
    assert refusal(secret.slot, " ") == "empty-passphrase"


def test_a_project_without_a_passphrase(tmp_path, job):
    with Project.create(path := tmp_path / "open.edufair", None) as project:
        project.add_import(job.plan, job.sources)
        assert project.recovery_key is None and refusal(project.change_passphrase, "x") == "project-not-encrypted"
    assert not needs_passphrase(path) and len(backups_of(path)) == 1
    assert refused_unchanged(path) == "project-not-encrypted"
    with Project.open(path, None) as project:
        assert refusal(project.run) == "project-no-run" and project.imported().plan.synthetic


def test_a_new_project_replaces_nothing(path):
    before = files_under(path.parent)
    assert refusal(Project.create, path, "other") == "would-overwrite"
    assert files_under(path.parent) == before


def test_a_second_opener_is_refused_here_and_in_another_program(project, path):
    assert refusal(Project.open, path, PASSPHRASE) == "project-in-use"
    script = (
        "import sys, pathlib, engine, engine.project.database as d\n"
        "try: d.Database(pathlib.Path(sys.argv[1]), sys.argv[2])\n"
        "except engine.Refusal as refusal: print(refusal.code)"
    )
    other = subprocess.run([sys.executable, "-c", script, path, PASSPHRASE], capture_output=True, text=True, check=True)
    assert (other.stdout.strip(), other.stderr) == ("project-in-use", "")


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("PRAGMA user_version = 2", "project-newer"),
        ("PRAGMA application_id = 7", "not-a-project"),
        ("CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM runs; END", "project-damaged"),
        ("DROP TABLE project; CREATE VIEW project AS SELECT 'abcdef01' AS id", "project-damaged"),
        ("UPDATE project SET id = '../*'", "project-damaged"),
    ],
)
def test_a_file_that_is_not_as_defined(path, script, code):
    by_hand(path, script)
    assert refused_unchanged(path) == code


def test_damage_anywhere_is_told_from_a_wrong_passphrase(path, capfd):
    whole = path.read_bytes()
    slot, table = whole.index(b"edufair-key") + 20, whole.index(b"CREATE TABLE runs")
    for at in (slot, table, table + 14, layout.PAGE - 90, *range(layout.PAGE + 99, len(whole), 2 * layout.PAGE)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x81]) + whole[at + 1 :])
        assert refused_unchanged(path) == "project-damaged", at
    for content, code in (
        (whole[: -layout.PAGE], "project-damaged"),
        (b"", "not-a-project"),
        (b"a,b", "not-a-project"),
    ):
        path.write_bytes(content)
        assert refused_unchanged(path) == code
    assert refusal(Project.open, path.with_name("none"), PASSPHRASE) == "cannot-read"
    assert capfd.readouterr().err == ""
    assert refusal(Project.open, backups_of(path)[0].path, PASSPHRASE) == "project-is-backup"
    with Project.open(shutil.copy(backups_of(path)[0].path, path.with_name("restored.edufair")), PASSPHRASE) as copy:
        assert copy.results(copy.run()).roster["listed"].sum() == 27


def test_changes_saved_together_are_dropped_together(project, job):
    with pytest.raises(engine.Cancelled), project.saving():
        project.decide(Decision("2023", "00200", notes="never saved"))
        project.add_run(job.results, 1, progress=engine.Progress(cancelled=lambda: True))
    assert (project.decisions("2023"), len(project.runs()), len(project.log())) == ([], 1, 2)


def test_threads_take_turns(project):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: project.decide(Decision("2023", str(number), notes="n")), range(12)))
    assert len(project.decisions("2023")) == 12


@pytest.mark.parametrize("room", [0, 0.1, 1, 1.2])
def test_a_full_disk_leaves_the_last_saved_state(project, path, limit_size, room):
    project.decide(Decision("2023", "00200", notes="saved"))
    limit_size(int(room * path.stat().st_size))
    code = refusal(project.decide, Decision("2023", "00200", notes="long " * 200_000))
    limit_size(None)
    assert code == "project-not-saved" and project.decisions("2023")[0].notes == "saved"
    project.decide(Decision("2023", "00201", notes="after"))
    project.close()
    with Project.open(path, PASSPHRASE) as again:
        assert [decision.notes for decision in again.decisions("2023")] == ["saved", "after"]


def test_a_full_disk_makes_no_new_project(tmp_path, limit_size):
    limit_size(layout.PAGE)
    code = refusal(Project.create, tmp_path / "new" / "p.edufair", PASSPHRASE)
    limit_size(None)
    assert code == "cannot-write" and not list(tmp_path.iterdir())


def test_a_failed_backup_is_a_warning_and_loses_nothing(project, path):
    shutil.rmtree(layout.backup_folder(path))
    layout.backup_folder(path).write_text("in the way")
    project.decide(Decision("2023", "00200", notes="saved"))
    assert [warning.code for warning in project.warnings] == ["no-backup"] and project.decisions("2023")
    assert "school.edufair-backups" in str(project.warnings[0])


def test_backups_that_keep_the_old_passphrase_are_owned_up_to(project, monkeypatch):
    def read_only(self, slot):
        raise PermissionError

    with monkeypatch.context() as locked:
        locked.setattr(Backups, "set_slot", read_only)
        project.change_passphrase("another long passphrase")
    assert [warning.code for warning in project.warnings] == ["old-passphrase"]
    project.decide(Decision("2023", "00200", notes="saved"))
    assert project.warnings == []


def test_backups_thin_out_with_age():
    now = datetime(2026, 9, 30, 12, tzinfo=UTC)
    every = [Backup(now - timedelta(hours=hours), Path(str(hours))) for hours in range(0, 24 * 500, 6)]
    ages = [(now - backup.made).days for backup in thinned(every, now)]
    assert ages[:10] == [0, 0, 0, 0, 1, 2, 3, 4, 5, 6]
    assert len(ages) < 30 and 365 < ages[-1] < 400
    assert thinned(every[-5:], now) == every[-5:-2]


def test_a_few_kills(tmp_path, path):
    with Project.open(path, PASSPHRASE) as project:
        project.change_passphrase("phrase 0")
        project.decide(Decision(kills.YEAR, "step", reason="0"))
        project._database.rows("DELETE FROM log WHERE action = 'passphrase'")
    kills.survive(tmp_path, path, 3)
