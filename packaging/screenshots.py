"""Take the pictures of docs/guide/, by working the window on synthetic data: python packaging/screenshots.py"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication, QWidget

import engine
from edufair_desktop import preferences
from edufair_desktop.ui import theme
from edufair_desktop.ui.window import Window
from engine.core import language

SIZE = (1280, 700)
Picture = tuple[str, QWidget]


def settle(window: Window) -> None:
    """One job may start another, so the window must stay idle for a while."""
    idle = 0
    while idle < 8:
        QApplication.processEvents()
        time.sleep(0.05)
        idle = 0 if window.runner.busy else idle + 1


def walk(window: Window, folder: Path) -> Iterator[Picture]:
    yield "start", window
    window.open_plan(engine.write_demo(folder / "exports"))
    for name in ("files", "outcome", "columns", "capacity"):
        yield name, window
        window.wizard.next.click()
    settle(window)
    view = window.results
    for name, page in (("overview", view.overview), ("fairness", view.fairness), ("print", view.printing)):
        view.side.go(page)
        yield name, window
    view.side.go(view.students)
    settle(window)
    view.students.table.selectRow(0)
    view.students.open_button.click()
    yield "student", window
    view.side.go(view.year)
    yield "year", window


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs/pictures")
    parser.add_argument("--language", choices=language.LANGUAGES, default=language.ENGLISH)
    parser.add_argument("--theme", choices=preferences.THEMES, default=preferences.LIGHT)
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"XDG_CONFIG_HOME": folder, "QT_QPA_PLATFORM": os.environ.get("QT_QPA_PLATFORM", "offscreen")}
        preferences.set_theme(given.theme)
        language.use(given.language)
        theme.apply(QApplication())
        window = Window()
        window.resize(*SIZE)
        window.show()
        for name, shown in walk(window, Path(folder)):
            settle(window)
            picture = ImageQt.fromqpixmap(shown.grab()).convert("RGB")
            picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(given.out / f"{name}.png")
        window.shut_down()


if __name__ == "__main__":
    main()
