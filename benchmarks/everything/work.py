"""What the three interfaces are each given to do."""

import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

import engine
from engine.plan.method import LEARNERS, REMEDIES, RULE, Remedy

KINDS = ("forms", "learners", "remedies", "studies", "exports", "project")
PASSPHRASE = "for synthetic data"

Jobs = Iterator[tuple[str, Callable[[], object]]]


def forms(plan: engine.Plan) -> dict[str, Path]:
    plain = plan.history[-1]
    table, (legacy, packed, book) = pd.read_csv(plain), (plain.with_suffix(own) for own in (".txt", ".zip", ".xlsx"))
    table.to_csv(legacy, sep=";", decimal=",", encoding="cp1252", errors="replace", index=False)
    table.to_excel(book, index=False)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(plain, plain.name)
    return {f"read a year, {path.suffix}": path for path in (plain, legacy, packed, book)}


def learners(plan: engine.Plan) -> dict[str, engine.Plan]:
    return {name: replace(plan, model=name) for name in (RULE, *LEARNERS)}


def remedies(plan: engine.Plan) -> dict[str, engine.Plan]:
    return {name: replace(plan, remedy=Remedy(name, "Free meals")) for name in REMEDIES}


def for_studies(plan: engine.Plan) -> engine.Plan:
    return plan.with_roles({"Attendance": "checkpoint-1"})


def saved(plan: engine.Plan, name: str) -> Path:
    file = plan.history[0].with_name(f"{name}.toml")
    file.write_text(engine.plan_text(plan, file.parent), "utf-8")
    return file
