"""The `edufair` command. Nothing heavy is imported until a command needs it, and only the window needs Qt."""

import argparse
import atexit
import gc
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import engine
from edufair_desktop import preferences, terminal
from edufair_desktop.errors import Problem, words_for
from engine.core.language import LANGUAGES, current, tr, use
from engine.core.system_language import system_language

_REFUSED = 2
_YOUNG_OBJECTS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    terminal.prepare_streams()
    collect_seldom()
    # Libraries warn programmers, by the screenful. Coming last, this gives way to Python's -W option.
    warnings.simplefilter("ignore", append=True)
    try:
        with terminal.output():
            options = _options(arguments)
        if isinstance(options, int):
            return options
        return _perform(**options) if "command" in options else _open_window(**options)
    except engine.Cancelled, KeyboardInterrupt:
        terminal.tell("edufair: " + tr("Stopped. Nothing is left half-written."))
    except Exception as error:
        terminal.tell(f"edufair: {words_for(error)}")
    return _REFUSED


def collect_seldom() -> None:
    # Python's last collection would otherwise walk every library's objects, for a third of a second.
    atexit.register(gc.freeze)
    # Importing the libraries makes a million lasting objects, which frequent collections would walk again and again.
    gc.set_threshold(_YOUNG_OBJECTS)


def _options(arguments: Sequence[str] | None) -> dict[str, Any] | int:
    """The command and its arguments, or the exit status once help or a mistake has been shown."""
    try:
        use(preferences.language() or system_language())
        chosen, rest = _language_option().parse_known_args(arguments)
        use(chosen.language or current())
        if not rest:
            return {}
        if len(rest) == 1 and (rest[0].lower().endswith(".edufair") or ("." in rest[0] and Path(rest[0]).is_file())):
            return {"project": Path(rest[0])}
        from edufair_desktop.command_parser import command_parser

        options = vars(command_parser(_language_option()).parse_args(rest))
        del options["language"]
        return options
    except SystemExit as finished:
        return _REFUSED if finished.code else 0


def _perform(command: Callable[..., str | None], **options: object) -> int:
    with terminal.stoppable() as stopped, terminal.progress_line(stopped) as progress:
        text = command(progress=progress, **options)
    if text:
        terminal.say(text)
    return 0


def _open_window(project: Path | None = None) -> int:
    # Without a screen, Qt aborts the whole process instead of raising an error.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Problem(
            tr("There is no screen to open the window on. “edufair --help” lists the commands that need none.")
        )
    from edufair_desktop.ui.app import main as show_window

    return show_window(project)


def _language_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="edufair", add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=LANGUAGES, help=tr("of messages and documents; by default the system’s"))
    return parser
