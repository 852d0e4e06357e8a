import json
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.plan.model import Extra
from engine.project import columns
from engine.project.columns import Columns, as_json
from engine.project.project import Project
from engine.project.stored_imports import Imported, put_import
from engine.project.stored_plans import Places
from engine.project.stored_results import put_results
from engine.reading.sources import read_sources
from tests.forecast.school import plan_for, school
from tests.project.conftest import PASSPHRASE, files_under, refusal


def saved_fields(thing):
    return [field for field in fields(thing) if field.metadata.get("saved", True)]


def assert_same(one, other, where="results"):
    """Field by field and type by type. Paths keep only their names."""
    if is_dataclass(one):
        for field in saved_fields(one):
            assert_same(getattr(one, field.name), getattr(other, field.name), f"{where}.{field.name}")
    elif isinstance(one, pd.DataFrame):
        pd.testing.assert_frame_equal(one, other, check_exact=True, obj=where)
    elif isinstance(one, np.ndarray):
        np.testing.assert_array_equal(one, other, strict=True, err_msg=where)
    elif isinstance(one, Mapping):
        assert_same(tuple(one.items()), tuple(other.items()), where)
    elif isinstance(one, tuple):
        assert isinstance(other, tuple), where
        for pair in zip(one, other, strict=True):
            assert_same(*pair, where)
    elif isinstance(one, Path):
        assert one.name == other.name, where
    else:
        assert one == other or (one != one and other != other), where


def assert_fields_stored(thing, stored):
    """A new field that happens to hold its default would come back the same, so look for each in the document."""
    if is_dataclass(thing) and not isinstance(thing, engine.Plan):
        for field in saved_fields(thing):
            assert field.name in stored, f"{type(thing).__name__}.{field.name} is not stored"
            assert_fields_stored(getattr(thing, field.name), stored[field.name])
    elif isinstance(thing, tuple):
        for pair in zip(thing, stored, strict=True):
            assert_fields_stored(*pair)


def assert_comes_back(folder, plan, sources, results):
    with Project.create(folder / "p.edufair", PASSPHRASE) as project:
        run = project.add_run(results, project.add_import(plan, sources))
        back, imported = project.results(run), project.imported()
    assert_same(results, back)
    assert_same(Imported(plan, sources), imported)
    engine.write_results(results, folder / "issued", pdf=False)
    engine.write_results(back, folder / "again", pdf=False)
    assert files_under(folder / "issued") == files_under(folder / "again")
    return imported


def test_every_field_is_stored(project, job):
    parts = Columns(project._database), Places(project.path)
    check = job.results.forecast.check
    assert check.pooled and check.baselines and job.results.baselines and job.results.forecast.reasons
    assert_fields_stored(job.results, json.loads(as_json(put_results(job.results, *parts))))
    stored = put_import(Imported(job.plan, job.sources), *parts)
    assert_fields_stored(job.sources.all, stored["tables"])
    assert {field.name for field in fields(job.sources)} <= set(stored)


def test_the_same_files_come_back_and_the_stored_tables_give_the_same_list(job, tmp_path):
    imported = assert_comes_back(tmp_path, job.plan, job.sources, job.results)
    assert not any(table.path.exists() for table in imported.sources.all)
    assert_same(job.results, engine.run(imported.plan, sources=imported.sources))


@pytest.mark.parametrize("shape", ["rule", "evaluation", "lookup"])
def test_other_kinds_of_run(shape, tmp_path):
    tables = school(students=120, years=2 if shape == "rule" else 3)
    plan = plan_for(tmp_path, tables, roster=shape != "evaluation", model="rule", capacity=engine.Capacity(3, "grade"))
    if shape == "lookup":
        marks = pd.concat(tables).assign(test=lambda rows: rows["year"] * 7, mark=lambda rows: rows["reading"])
        marks[["id", "test", "mark"]].to_csv(tmp_path / "marks.csv", index=False)
        marks[["test", "year"]].drop_duplicates().to_csv(tmp_path / "tests.csv", index=False)
        plan = replace(plan, extra=(Extra(tmp_path / "marks.csv", tmp_path / "tests.csv"),))
        plan = plan.with_roles({"mark": "year-end"})
    results = engine.run(plan)
    imported = assert_comes_back(tmp_path, plan, read_sources(plan), results)
    assert_same(results, engine.run(imported.plan, sources=imported.sources))
    if shape == "lookup":
        with Project.open(tmp_path / "p.edufair", PASSPHRASE) as project:
            assert project.erase_year("2020") == 120 + 120


def test_the_list_is_stored_not_worked_out_again(project, job):
    roster = job.results.roster
    odd = replace(job.results, roster=roster.assign(listed=~roster["listed"], ventile=21 - roster["ventile"]))
    assert_same(odd.roster, project.results(project.add_run(odd, 1)).roster)


def test_reopening_loads_no_learner(path):
    script = (
        "import sys; from engine.project.project import Project\n"
        "with Project.open(*sys.argv[1:]) as p: p.results(p.run())\n"
        "assert not {'sklearn', 'xgboost'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, path, PASSPHRASE], check=True)


def test_a_second_run_of_the_same_data_stores_little_more(project, job):
    before = project._database.rows("SELECT sum(length(arrow)) FROM columns")[0][0]
    number = project.add_import(job.plan, job.sources)
    run = project.add_run(job.results.with_capacity(engine.Capacity(0.3)), number, "checkpoint")
    assert (run.number, run.kind, run.school_year, run.import_number) == (2, "checkpoint", "2023", 1)
    assert project._database.rows("SELECT sum(length(arrow)) FROM columns")[0][0] < 1.2 * before
    assert [entry.action for entry in project.log()] == ["import", "run", "checkpoint"]
    assert refusal(project.run, 3) == "project-no-such-run"


def test_attachments(project):
    project.attach(project.run(), "model", {"weights": np.array([0.1, 2.0]), "trees": 3})
    assert project.attachment(project.run(), "model") == {"weights": [0.1, 2.0], "trees": 3}
    assert project.attachment(project.run(), "other") is None


@settings(max_examples=30)
@given(st.lists(st.tuples(st.none() | st.text(), st.floats(), st.integers(0, 2**64 - 1))), st.text())
def test_any_column_comes_back_even_in_pieces(project, monkeypatch, rows, name):
    monkeypatch.setattr(columns, "PIECE", 100)
    texts = pd.Series([row[0] for row in rows], dtype="str")
    table = pd.DataFrame({"text": texts, "number": np.array([row[1] for row in rows], float)})
    table = table.assign(tie=np.array([row[2] for row in rows], np.uint64), **{f"={name}": texts.astype("category")})
    store = Columns(project._database)
    with project._database.transaction():
        assert_same(table, store.get_table(store.put_table(table)))


def test_no_path_of_this_computer_is_stored_and_none_is_followed(project, job):
    (content,) = project._database.rows("SELECT content FROM imports")[0]
    assert job.plan.roster.parent.name not in content
    for elsewhere in ("../../2024.csv", job.plan.roster.as_posix()):
        project._database.rows("UPDATE imports SET content = ?", content.replace("1/2024.csv", elsewhere))
        assert refusal(project.imported) == "project-damaged"
