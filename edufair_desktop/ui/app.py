"""Starting the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from edufair_desktop.ui import before_start, theme
from edufair_desktop.ui.window import Window
from engine import __version__

# Time enough to draw the start page, which loading the libraries would slow.
_HEAD_START_MS = 100


def main(file: Path | None = None) -> int:
    before_start.prepare()
    app = QApplication(sys.argv[:1])
    app.setApplicationName("EduFair")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("edufair")
    theme.apply(app)
    window = Window()
    sys.excepthook = lambda kind, error, trace: window.show_unexpected(error)
    window.show_fitted()
    QTimer.singleShot(_HEAD_START_MS, window, window.load_ahead)
    if file:
        (window.open_pack if file.suffix.lower() == ".edufair-pack" else window.open_project)(file.absolute())
    return app.exec()
