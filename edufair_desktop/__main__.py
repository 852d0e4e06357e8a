import io
import sys

from edufair_desktop.cli import main

_ERROR_ICON = 0x10

if sys.platform == "win32" and sys.stderr is None:
    # The window program has no console, so whatever keeps its window from opening would go unseen.
    sys.stderr = told = io.StringIO()
    if status := main():
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, told.getvalue(), "EduFair", _ERROR_ICON)
    sys.exit(status)

sys.exit(main())
