"""Time it all on synthetic data, beside the same interface's main job: `python -m benchmarks.everything STUDENTS`."""

import argparse
import os
import pkgutil
import tempfile
from pathlib import Path

import engine
from benchmarks.clock import timed
from benchmarks.everything.work import KINDS
from edufair_desktop.errors import Problem

_INTERFACES = {"python": "Python", "command": "Command", "window": "Clicks"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("students", type=int)
parser.add_argument("--through", choices=_INTERFACES, default="python")
parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS)
parser.add_argument("--skip", nargs="+", default=[], metavar="WORK")
given = parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    os.environ["XDG_CONFIG_HOME"] = folder
    plan = engine.load_plan(engine.write_demo(Path(folder), given.students))
    user = pkgutil.resolve_name(f"benchmarks.everything.{given.through}:{_INTERFACES[given.through]}")(plan)
    usual = timed(user.main_job).seconds
    print(f"The main job takes {usual:.2f} s.\n\n| kind | work | seconds | main jobs |\n| --- | --- | ---: | ---: |")
    for kind in given.only:
        for name, work in getattr(user, kind)():
            if name in given.skip:
                continue
            try:
                seconds = timed(work).seconds
            except (engine.Refusal, Problem) as refusal:
                print(f"| {kind} | {name} | refused: {str(refusal)[:60]} | |", flush=True)
            else:
                print(f"| {kind} | {name} | {seconds:.2f} | {seconds / usual:.1f} |", flush=True)
