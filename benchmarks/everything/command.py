"""The work as commands, each in a process of its own."""

import subprocess
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import pandas as pd

import engine
from benchmarks.clock import ENVIRONMENT
from benchmarks.everything import work
from benchmarks.everything.work import Jobs
from edufair_desktop.errors import Problem
from engine.analysis.catalogue import NAMES


def edufair(*arguments: str | Path) -> None:
    command, environment = [sys.executable, "-m", "edufair_desktop"], {"EDUFAIR_PASSPHRASE": work.PASSPHRASE}
    ended = subprocess.run([*command, *arguments], capture_output=True, text=True, env=ENVIRONMENT | environment)
    if ended.returncode:
        raise Problem(ended.stderr.strip())


class Command:
    def __init__(self, plan: engine.Plan) -> None:
        self.plan, self.file = plan, work.saved(plan, "plan")
        self.out = self.file.with_name("out")

    def main_job(self) -> None:
        self._run(self.file)()

    def forms(self) -> Jobs:
        yield "suggest a plan", partial(edufair, "plan", *self.plan.history, "--roster", self.plan.roster)
        yield from ((name, partial(edufair, "inspect", path)) for name, path in work.forms(self.plan).items())

    def learners(self) -> Jobs:
        yield from ((name, self._run(work.saved(plan, name))) for name, plan in work.learners(self.plan).items())

    def remedies(self) -> Jobs:
        yield from ((name, self._run(work.saved(plan, name))) for name, plan in work.remedies(self.plan).items())

    def studies(self) -> Jobs:
        plan = work.saved(work.for_studies(self.plan), "studies")
        yield from ((name, partial(edufair, "analyse", plan, name, "--out", self.out)) for name in NAMES)

    def exports(self) -> Jobs:
        export = partial(edufair, "export", self._project, "--out", self.out, "--no-pdf")
        document = partial(edufair, "document", self._project)
        yield "tables", export
        yield "report for sharing", partial(export, "--sharing")
        yield "model card", partial(document, "model-card", "--out", self.out / "card.pdf")
        yield "heads' reports", partial(document, "schools", "--out", self.out / "heads")
        yield (
            "model pack",
            partial(edufair, "pack", self.file, "--name", "District", "--out", self.out / "a.edufair-pack"),
        )

    def project(self) -> Jobs:
        student = pd.read_csv(self.plan.roster, dtype=str, nrows=1)["Student ID"][0]
        yield "roster update", partial(edufair, "update", self._project, self.plan.roster, "--out", self.out / "update")
        yield "erase a student", partial(edufair, "erase", self._project, "--student", student)

    def _run(self, plan_file: Path, *options: str | Path) -> Callable[[], None]:
        return partial(edufair, "run", plan_file, "--out", self.out, "--no-pdf", *options)

    @cached_property
    def _project(self) -> Path:
        self._run(self.file, "--project", project := self.file.with_suffix(".edufair"))()
        return project
