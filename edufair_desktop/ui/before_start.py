"""What must be settled before Qt starts."""

import sys

from PySide6.QtGui import QGuiApplication


def prepare() -> None:
    if sys.platform == "win32":
        import ctypes

        # Under Wine 8, Qt dies without a word while it reads the system's colours.
        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            QGuiApplication.setDesktopSettingsAware(False)
