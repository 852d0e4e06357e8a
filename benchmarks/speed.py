"""Each speed figure beside its floor or peer, on synthetic data, on Linux: `python -m benchmarks.speed`."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import start
from benchmarks.clock import HEADINGS, Cost, python, show

_SCHOOL, _REGION, _COUNTRY = 1000, 110_627, 3_300_000
_TURNS = 9
_IMPORTS = "import pandas, sklearn.linear_model, xgboost, matplotlib.figure"


def edufair(*arguments: str | Path, turns: int = 1) -> Cost:
    return python("-m", "edufair_desktop", *arguments, turns=turns)


def demo(folder: Path, students: int) -> Path:
    edufair("demo", "--out", folder / str(students), "--students", str(students))
    return folder / str(students) / "plan.toml"


def run(plan: Path, *options: str, turns: int = 1) -> Cost:
    return edufair("run", plan, "--out", plan.with_name("out"), *options, turns=turns)


def part(*arguments: str | Path) -> list[Cost]:
    whole = python("-m", "benchmarks.parts", *arguments)
    return [Cost(float(seconds), whole.gigabytes) for seconds in whole.said.split()]


def small(folder: Path) -> None:
    show("`--help`", edufair("--help", turns=5), "an empty Python", python("-c", "", turns=5))
    plan = demo(folder, _SCHOOL)
    turns = [(run(plan), python("-c", _IMPORTS)) for _ in range(_TURNS)]
    school, imports = (sorted(costs)[_TURNS // 2] for costs in zip(*turns, strict=True))
    show(f"{_SCHOOL:,}: `run`, with every PDF", school, "importing the libraries", imports)


def region(plan: Path, autogluon: Path | None) -> Cost:
    ours, name = run(plan, "--no-pdf", turns=2), f"{_REGION:,}: `run --no-pdf`"
    show(name, ours, "one SMOTE-Tomek and forest fit", *part("peer", plan))
    if autogluon:
        show(name, ours, "one AutoGluon fit", *part("peer", plan, autogluon))
    show(f"{_REGION:,}: `run`, with every PDF", run(plan), "the same with none", ours)
    ran, saved = part("save", plan)
    show(f"{_REGION:,}: save a project", Cost(saved.seconds), "`engine.run`", ran)
    show(f"{_REGION:,}: reopen it", *part("reopen", plan), "`engine.run`", ran)
    show("Lists for 4,000 classes", *part("lists", plan, "4000"), "for 400", *part("lists", plan, "400"))
    return ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--autogluon", type=Path, metavar="PYTHON", help="a Python that has autogluon.tabular")
    parser.add_argument("--country", action="store_true", help=f"also run {_COUNTRY:,} students a year")
    parser.add_argument("--frozen", action="store_true", help="also time the frozen program's start")
    given = parser.parse_args()
    print(HEADINGS)
    with tempfile.TemporaryDirectory() as name:
        start.measure(given.frozen)
        small(folder := Path(name))
        usual = region(plan := demo(folder, _REGION), given.autogluon)
        for students in (10 * _REGION, *[_COUNTRY] * given.country):
            show(f"{students:,}: `run --no-pdf`", run(demo(folder, students), "--no-pdf"), f"{_REGION:,}", usual)
        print(f"\n{python('-m', 'benchmarks.window', plan).said}")


if __name__ == "__main__":
    main()
