"""Timing work here or in a process of its own, and printing it beside what it is compared with."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HEADINGS = "| work | seconds | peak GB | beside | seconds | ratio |\n| --- | ---: | ---: | --- | ---: | ---: |"
# Users' Python keeps compiled modules, as it does the libraries'.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    gigabytes: float | None = None
    said: str = ""


def timed(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def process(*command: str | Path, turns: int = 1) -> Cost:
    """The best of so many turns. A child's peak starts from its parent's size, so the caller must be small."""

    def once() -> Cost:
        start, environment = time.perf_counter(), ENVIRONMENT | {"QT_QPA_PLATFORM": "offscreen"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
            said = child.stdout.read()
            _, status, used = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        return Cost(time.perf_counter() - start, used.ru_maxrss * 1024 / 1e9, said)

    return min(once() for _ in range(turns))


def python(*arguments: str | Path, turns: int = 1) -> Cost:
    return process(sys.executable, *arguments, turns=turns)


def show(work: str, ours: Cost, beside: str, theirs: Cost) -> None:
    peak = f"{ours.gigabytes:.2f}" if ours.gigabytes else ""
    figures = f"{theirs.seconds:.2f} | {ours.seconds / theirs.seconds:.2f}"
    print(f"| {work} | {ours.seconds:.2f} | {peak} | {beside} | {figures} |", flush=True)
