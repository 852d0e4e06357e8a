"""What goes into the frozen folder, and what is left out of it. `edufair self-test` shows that nothing is missed."""

import re
import sys
from pathlib import Path

from installers.tools import ROOT, files_in

# One of PyInstaller's entries: the place in the bundle, the source, and the kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *("pytest", "setuptools", "pkg_resources", "tkinter", "readline", "curses", "pydoc_data"),
    # Optuna's databases, and the parts of Arrow and Qt that reach other computers.
    *("sqlalchemy", "alembic", "mako", "PySide6.QtNetwork"),
    *(f"pyarrow.{part}" for part in ("flight", "_flight", "substrait", "_substrait", "tests", "_pyarrow_cpp_tests")),
    *(f"pyarrow.{part}" for part in ("_azurefs", "_gcsfs", "_s3fs", "_hdfs")),
    *("PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageTk", "PIL._imagingtk"),
]

# Python's own, and small ones that some desktops lack. The rest must be the system's, to match its drivers and fonts.
LINUX_LIBRARIES = [
    *("libpython*", "libbz2*", "libcrypto*", "libssl*", "libffi*", "liblzma*", "libsqlite3*", "libuuid*", "libexpat*"),
    *("libxcb-cursor*", "libxcb-icccm*", "libxcb-image*", "libxcb-keysyms*", "libxcb-render-util*", "libxcb-util*"),
]

_UNUSED_FILES = (
    r"pyarrow/(include|includes|src|tests)/|pyarrow/.*\.(lib|pyx|pxd|pxi)$",
    r"(^|/)(lib)?arrow_(python_)?(flight|azure|gcs|s3)\b",
    r"matplotlib/mpl-data/(sample_data|images|fonts/afm|fonts/pdfcorefonts)/",
    r"sklearn/datasets/(data|descr|images|tests)/",
    r"PySide6/.*translations/(?!qtbase_)",
    r"PySide6/.*plugins/(egl\w+|generic|networkinformation|tls|xcbglintegrations|wayland-graphics[\w-]+)/",
    r"PySide6/.*plugins/.*q(eglfs|linuxfb|minimal|minimalegl|vkkhrdisplay|vnc|direct2d|gtk3|tvirtualkeyboardplugin)\.",
    r"PySide6/.*plugins/imageformats/(?!(lib)?q(svg|ico)\.)",
    r"opengl32sw|Qt6?(Qml|Quick|VirtualKeyboard|EglF[Ss])",
    # Parts of Windows 10, which Wine's stand-ins must never replace.
    r"^(?i:api-ms-win-.*|ucrtbase|icu.*|bcryptprimitives|mscms)\.dll$",
)
_SOURCES = (".py", ".pyc", ".po")


def own_modules() -> list[str]:
    files = [file for package in ("engine", "edufair_desktop") for file in sorted((ROOT / package).rglob("*.py"))]
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files if file.stem != "__main__"]
    return [module.removesuffix(".__init__") for module in modules]


def resources() -> list[tuple[Path, Path]]:
    files = [Path("resources", file) for file in files_in(ROOT / "resources") if file.suffix not in _SOURCES]
    return [(ROOT / file, file.parent) for file in files]


def pythons_own(entry: Entry) -> Entry:
    """Where Python has its own, newer build of a system library, its modules do not load with the system's."""
    place, _, kind = entry
    own = Path(sys.base_prefix, "lib", place)
    return (place, str(own), kind) if kind == "BINARY" and own.is_file() else entry


def needed(entries: list[Entry]) -> list[Entry]:
    languages = "|".join(["root", "en", *(file.stem for file in (ROOT / "resources/languages").glob("*.po"))])
    other_languages = rf"(babel/locale-data/|translations/qtbase_)(?!({languages})[._])"
    unused = re.compile("|".join([*_UNUSED_FILES, other_languages]))
    return [entry for entry in entries if not unused.search(entry[0].replace("\\", "/"))]
