"""The look of the program: font, colours and icons, in a light and a dark theme.

A colour is read as `theme.INK`, where it is used: the theme can change at any time.
"""

import re
from functools import cache

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QImageReader, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

import resources
from edufair_desktop import preferences
from edufair_desktop.ui import qt_language

# Light, then dark. The style sheet names them as @INK.
COLOURS = {
    "INK": ("#1B2733", "#E6ECF1"),
    "MUTED": ("#55636F", "#A9B6C2"),
    "FAINT": ("#687581", "#8C99A6"),
    "BRAND": ("#0F5C7A", "#6CC2E6"),
    "FILL": ("#0F5C7A", "#17779C"),
    "FILL_PRESSED": ("#0A465E", "#126283"),
    "FILL_OFF": ("#A3BAC5", "#364B58"),
    "FOCUS": ("#E69F00", "#F5B942"),
    "CANVAS": ("#F4F6F8", "#141A20"),
    "SURFACE": ("#FFFFFF", "#1D252D"),
    "STRIPE": ("#F8FAFB", "#212A33"),
    "HOVER": ("#F0F6F9", "#25323C"),
    "TINT": ("#E3F0F5", "#1C3643"),
    "TINT_LINE": ("#B5D4E0", "#2F5A6E"),
    "SELECTED": ("#D3E8F0", "#234557"),
    "GRID": ("#E9EDF0", "#2A343E"),
    "LINE": ("#D9E0E6", "#34404B"),
    "EDGE": ("#B8C3CC", "#566573"),
    "GOOD": ("#00664A", "#5FD0A8"),
    "GOOD_TINT": ("#E4F4EE", "#17352C"),
    "GOOD_LINE": ("#A8D8C5", "#2B6350"),
    "CAUTION": ("#855900", "#F0C05A"),
    "CAUTION_TINT": ("#FFF6E0", "#3A3118"),
    "CAUTION_LINE": ("#EBCB7E", "#7A6326"),
    "BAD": ("#B3470B", "#FF9D6B"),
    "BAD_TINT": ("#FDECE4", "#40261B"),
    "BAD_LINE": ("#EBB193", "#864A2E"),
}
_ICON_COLOURS = ("BRAND", "MUTED", "GOOD", "CAUTION", "BAD")
_ICON_SIZES = (16, 32, 48, 128)
_Role = QPalette.ColorRole
_PALETTE = {
    _Role.Window: "CANVAS",
    _Role.WindowText: "INK",
    _Role.Base: "SURFACE",
    _Role.AlternateBase: "STRIPE",
    _Role.Text: "INK",
    _Role.Button: "SURFACE",
    _Role.ButtonText: "INK",
    _Role.Highlight: "BRAND",
    _Role.HighlightedText: "SURFACE",
    _Role.PlaceholderText: "FAINT",
    _Role.Link: "BRAND",
}
_SCHEMES = {preferences.LIGHT: Qt.ColorScheme.Light, preferences.DARK: Qt.ColorScheme.Dark}

_choice, _dark = preferences.SYSTEM, False


def __getattr__(name: str) -> str:
    if name not in COLOURS:
        raise AttributeError(name)
    return _colour(name)


def chosen() -> str:
    return _choice


def is_dark() -> bool:
    return _dark


def apply(app: QApplication, choice: str | None = None) -> None:
    """Put on a theme, by default the saved one, and give Qt's own words and numbers the language of the moment."""
    global _choice, _dark
    if not app.styleSheet():
        _set_up(app)
    _choice = choice or preferences.theme()
    _dark = app.property("system_is_dark") if _choice == preferences.SYSTEM else _choice == preferences.DARK
    # Title bars and the system's own dialogs follow this.
    app.styleHints().setColorScheme(_SCHEMES.get(_choice, Qt.ColorScheme.Unknown))
    palette = QPalette(QColor(_colour("CANVAS")))
    for role, name in _PALETTE.items():
        palette.setColor(role, QColor(_colour(name)))
    app.setPalette(palette)
    sheet = (resources.ROOT / "theme.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"@([A-Z_]+)", lambda found: _colour(found[1]), sheet).replace("@icons", resources.ICONS.as_posix())
    if sheet != app.styleSheet():
        app.setStyleSheet(sheet)
    qt_language.follow(app)


def icon(name: str) -> QIcon:
    return _icon(name, _dark)


def picture(name: str, size: int) -> QPixmap:
    return _picture(name, size, _dark)


def restyle(widget: QWidget, **properties: object) -> None:
    """Set properties that the style sheet selects on. Qt does not notice the change by itself."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def _colour(name: str) -> str:
    return COLOURS[name][_dark]


def _set_up(app: QApplication) -> None:
    # Read once: rebuilding the window unasked, when the system goes dark at sunset, would interrupt the user's work.
    app.setProperty("system_is_dark", app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    for file in sorted(resources.FONTS.glob("Inter-*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    font = QFont(resources.FONT_FAMILY)
    font.setPixelSize(14)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    app.setStyle("Fusion")
    app.setFont(font)
    app.setWindowIcon(icon("edufair"))


@cache
def _icon(name: str, dark: bool) -> QIcon:
    made = QIcon()
    for size in _ICON_SIZES:
        made.addPixmap(_picture(name, size, dark))
    return made


@cache
def _picture(name: str, size: int, dark: bool) -> QPixmap:
    """Icons are drawn in the light theme's colours."""
    drawing = (resources.ICONS / f"{name}.svg").read_text(encoding="utf-8")
    for colour in _ICON_COLOURS:
        drawing = drawing.replace(COLOURS[colour][False], COLOURS[colour][dark])
    source = QBuffer()
    source.setData(QByteArray(drawing.encode()))
    reader = QImageReader(source, b"svg")
    reader.setScaledSize(QSize(size, size))
    return QPixmap.fromImage(reader.read())
