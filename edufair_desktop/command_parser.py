"""Every command and its options."""

import argparse
from collections.abc import Callable

import engine
from edufair_desktop import (
    commands,
    document_commands,
    pack_commands,
    project_commands,
    run_commands,
    study_commands,
    year_commands,
)
from edufair_desktop.self_test import self_test
from engine.core.language import tr


def command_parser(language_option: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="edufair",
        description=tr(
            "Lists of students who may need support this year, checked on past years and for fairness. "
            "With no command, or with only a project file, opens the window."
        ),
        epilog=tr("To try it: edufair demo --out demo, then edufair run demo/plan.toml --out results"),
        parents=[language_option],
    )
    parser.add_argument("--version", action="version", version=f"EduFair {engine.__version__}")
    choices = parser.add_subparsers(title=tr("commands"), metavar="COMMAND")

    def add(name: str, command: Callable[..., str | None], summary: str) -> argparse.ArgumentParser:
        added = choices.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.set_defaults(command=command)
        return added

    for module in (
        commands,
        run_commands,
        project_commands,
        year_commands,
        document_commands,
        pack_commands,
        study_commands,
    ):
        module.add_commands(add)
    add("self-test", self_test, tr("check this installation on synthetic data"))
    return parser
