"""The commands that write a run's output folder. Each returns the text to print once its progress line is gone."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import engine
from edufair_desktop import pack_commands, terminal
from edufair_desktop.commands import Add, checked_plan, whole_number
from edufair_desktop.project_commands import opened, opened_or_new, recovery_words, with_project, with_warnings
from engine import Progress
from engine.core.language import tr
from engine.core.small_counts import FEWEST_SHOWN, LEAST, MOST
from engine.core.staging import check_writable


def add_commands(add: Add) -> None:
    command = add("run", run, tr("make the lists, the report and the tables that a plan describes"))
    option = with_output(command).add_argument
    option("plan_file", metavar="PLAN", type=Path, help=tr("a plan file, such as plan.toml"))
    option("--project", dest="project_file", metavar="FILE", type=Path, help=tr("also save the run in this project"))
    option("--pack", dest="pack_file", metavar="FILE", type=Path, help=tr("rank with a district’s model pack"))

    command = with_project(add("export", export, tr("write a project’s saved results again, without retraining")))
    option = with_output(command).add_argument
    option("--run", dest="number", metavar="N", type=int, help=tr("an earlier run’s number, as in the log"))


def with_output(command: argparse.ArgumentParser) -> argparse.ArgumentParser:
    """`folder`, `pdf` and `sharing`, as `write_results` takes them."""
    option = command.add_argument
    option("--out", dest="folder", metavar="DIR", type=Path, required=True, help=tr("the folder to write in"))
    option("--no-pdf", dest="pdf", action="store_false", help=tr("leave out the report and the teachers’ lists"))
    words = tr("add a report for sharing, which hides counts under N (by default {fewest})", fewest=FEWEST_SHOWN)
    option("--sharing", metavar="N", nargs="?", type=whole_number(LEAST, MOST), const=FEWEST_SHOWN, help=words)
    return command


def run(plan_file: Path, project_file: Path | None, pack_file: Path | None, progress: Progress, **output: Any) -> str:
    plan, ranked = checked_plan(plan_file), 0.7 if output["pdf"] else 0.9
    check_writable(output["folder"])
    rank = partial(pack_commands.ranked, pack_file) if pack_file else engine.run
    if project_file:
        return _run_and_save(rank, plan, project_file, progress, output)
    results = rank(plan, progress.part(0, ranked, tr("Starting")))
    engine.write_results(results, progress=progress.part(ranked, 1, tr("Writing the results")), **output)
    return f"{summary(results)}\n\n" + tr("Saved in {folder}", folder=output["folder"])


def _run_and_save(
    rank: Callable[..., engine.Results],
    plan: engine.Plan,
    project_file: Path,
    progress: Progress,
    output: dict[str, Any],
) -> str:
    from engine.reading.sources import read_sources
    from engine.results.decisions import decided

    with opened_or_new(project_file) as project:
        sources = read_sources(plan, progress.part(0, 0.1, tr("Reading the files")))
        results = rank(plan, progress.part(0.1, 0.65), sources)
        step = progress.part(0.65, 0.7, tr("Saving the project"))
        first = not project.log()
        # The run is saved only once its files are written, so that a refusal there leaves the project as it was.
        with project.saving():
            saved = project.add_run(results, project.add_import(plan, sources, step), progress=step)
            results = decided(results, project.decisions(saved.school_year))
            with project.recording("export", saved, sheets=output["pdf"] and results.roster is not None):
                engine.write_results(results, progress=progress.part(0.7, 1, tr("Writing the results")), **output)
    where = tr(
        "Saved in {out}, and as run {run} in {project}", out=output["folder"], run=saved.number, project=project_file
    )
    return with_warnings(project, summary(results), where, *(recovery_words(project) if first else ()))


def export(project_file: Path, number: int | None, progress: Progress, **output: Any) -> str:
    from engine.results.decisions import decided

    with opened(project_file) as project:
        saved = project.run(number)
        results = project.results(saved, progress.part(0, 0.1, tr("Opening the project")))
        results = decided(results, project.decisions(saved.school_year))
        with project.recording("export", saved, sheets=output["pdf"] and results.roster is not None):
            engine.write_results(results, progress=progress.part(0.1, 1, tr("Writing the results")), **output)
    where = tr("Run {run} is saved in {out}", run=saved.number, out=output["folder"])
    return with_warnings(project, summary(results), where)


def summary(results: engine.Results) -> str:
    from engine.reports import narrative
    from engine.reports.audit_words import fairness_summary
    from engine.reports.baseline_words import comparison
    from engine.reports.phrases import stamps

    sections = (
        narrative.list_summary(results),
        narrative.quality(results),
        comparison(results),
        fairness_summary(results),
    )
    parts = [f"{section.title}\n{terminal.wrapped(section.lead, '  ')}" for section in sections if section.lead]
    if marks := stamps(results):
        parts.insert(0, "\n".join(marks))
    if warnings := [terminal.wrapped(str(found), "  - ") for found in results.findings if found.severity == "warning"]:
        parts.append("\n".join([tr("Warnings"), *warnings]))
    return "\n\n".join(parts)
