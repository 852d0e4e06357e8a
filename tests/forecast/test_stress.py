import errno
import os

import numpy as np
import pandas as pd
import pytest

import engine
from edufair_desktop.cli import main
from engine.reading import sources
from tests.forecast.school import by_id, plan_for, run, school


def test_hundreds_of_columns_of_noise_leave_the_ranking_useful(tmp_path):
    random, names = np.random.default_rng(0), [f"item {number}" for number in range(1000, 1130)]
    tables = school(students=300)
    noisy = [table.join(pd.DataFrame(random.integers(100, size=(len(table), 130)), columns=names)) for table in tables]
    check = run(tmp_path, noisy, roles=dict.fromkeys(names, "year-end")).forecast.check
    assert check.auc.value > run(tmp_path, tables).forecast.check.auc.value - 0.1


def test_a_file_that_is_removed_once_it_is_read_changes_nothing(tmp_path):
    plan = plan_for(tmp_path, school(students=120), model="rule")
    before = engine.run(plan)

    def remove(done, stage):
        if done > 0.15:
            plan.roster.unlink(missing_ok=True)

    assert by_id(engine.run(plan, engine.Progress(remove)).roster).equals(by_id(before.roster))
    assert not plan.roster.exists()


def test_a_file_that_is_removed_before_its_turn_is_named(tmp_path, monkeypatch):
    plan, read = plan_for(tmp_path, school(students=120)), sources.read_table
    monkeypatch.setattr(sources, "read_table", lambda *given: plan.roster.unlink(missing_ok=True) or read(*given))
    with pytest.raises(engine.Refusal, match=plan.roster.name):
        engine.run(plan)


def test_a_full_disk_is_named_and_leaves_nothing(demo_results, tmp_path, limit_size):
    limit_size(20_000)
    with pytest.raises(engine.Refusal) as refused:
        engine.write_results(demo_results, tmp_path / "out", pdf=False)
    limit_size(None)
    assert refused.value.code == "cannot-write" and not list(tmp_path.iterdir())


def test_a_read_only_disk_is_named_before_the_run(tmp_path, monkeypatch, capsys):
    def read_only(*_):
        raise OSError(errno.EROFS, "")

    plan = engine.write_demo(tmp_path, 60)
    monkeypatch.setattr(os, "mkdir", read_only)
    monkeypatch.setattr(sources, "read_table", pytest.fail)
    assert main(["run", str(plan), "--out", str(tmp_path / "out")]) == 2
    assert "Read-only file system" in capsys.readouterr().err
