"""From the command to a window drawn on a virtual screen, beside a bare PySide6 window. It needs Xvfb.

`python -m benchmarks.start [--frozen]`; `--frozen` takes the folder made by `packaging/build linux --folder`.
"""

import argparse
import mmap
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.clock import ENVIRONMENT, HEADINGS, Cost, show

_BARE = "from PySide6.QtWidgets import QApplication, QWidget; a = QApplication(); w = QWidget(); w.show(); a.exec()"
_BUILD = Path(__file__).parents[1] / "build"
_WIDTH, _HEIGHT, _TURNS = 1366, 768, 15

Command = Sequence[str | Path]


class Screen:
    def __init__(self, display: str, folder: Path) -> None:
        self._settings = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "XDG_CONFIG_HOME": str(folder)}
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def seconds(self, command: Command) -> float:
        self._wait(drawn=False)
        start = time.perf_counter()
        with subprocess.Popen(command, env=ENVIRONMENT | self._settings, stderr=subprocess.DEVNULL) as program:
            try:
                self._wait(drawn=True)
                return time.perf_counter() - start
            finally:
                program.kill()

    def _wait(self, drawn: bool) -> None:
        """The screen is black, and Qt puts a whole window on it at once."""
        line, limit = len(self._pixels) - 4 * _WIDTH * (_HEIGHT - 200), time.monotonic() + 20
        while any(self._pixels[line : line + 4 * _WIDTH : 64]) != drawn:
            if time.monotonic() > limit:
                sys.exit("No window was drawn")
            time.sleep(0.002)


@contextmanager
def screen(folder: Path) -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0", f"{_WIDTH}x{_HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield Screen(f":{server.stdout.readline().strip()}", folder)
        finally:
            server.terminate()


def frozen_bare(folder: Path) -> Path:
    (folder / "bare.py").write_text(_BARE)
    freeze = [_BUILD / "python/bin/python", "-m", "PyInstaller", "--log-level", "ERROR", "bare.py"]
    subprocess.run(freeze, cwd=folder, check=True)
    return folder / "dist/bare/bare"


def compare(shown: Screen, kind: str, program: Command, bare: Command) -> None:
    """Medians of turns taken in rotation, so that a busy moment slows all alike."""
    commands = {"": bare, "English": program, "Portuguese": [*program, "--language", "pt"]}
    turns = [[shown.seconds(command) for command in commands.values()] for _ in range(_TURNS)]
    floor, *ours = (Cost(median(seconds)) for seconds in zip(*turns, strict=True))
    for language, cost in zip(list(commands)[1:], ours, strict=True):
        show(f"Start page, {kind}, {language}", cost, "a bare window", floor)


def measure(frozen: bool) -> None:
    with tempfile.TemporaryDirectory() as name, screen(Path(name)) as shown:
        compare(shown, "from source", [sys.executable, "-m", "edufair_desktop"], [sys.executable, "-c", _BARE])
        if frozen:
            compare(shown, "frozen", [_BUILD / "linux/edufair/edufair"], [frozen_bare(Path(name))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frozen", action="store_true", help="also time the frozen program")
    print(HEADINGS)
    measure(parser.parse_args().frozen)
