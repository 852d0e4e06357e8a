"""The charts' shared look, and their one way of becoming SVG."""

import io
import threading
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import resources
from engine.core.language import number, tr
from engine.core.text import fenced

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE, ORANGE, INK, MUTED, PALE, RULE = "#0072B2", "#E69F00", "#1B2733", "#5A6875", "#A9C7DA", "#E1E7EC"

_STYLE: dict[Any, Any] = {
    # Text stays text, so that Typst and Qt shape it and find a font for any script.
    "svg.fonttype": "none",
    "svg.hashsalt": "edufair",
    "text.parse_math": False,
    "font.family": list(resources.FONT_FAMILIES),
    "font.size": 9,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.titlesize": 9,
    "axes.titleweight": 600,
    "axes.titlelocation": "left",
    # Otherwise every drawing measures all the ticks, to place the title clear of them.
    "axes.titley": 1.0,
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 5,
    "legend.frameon": False,
    "legend.handlelength": 1.4,
}
# matplotlib's settings are shared by all threads.
_ONE_AT_A_TIME = threading.Lock()


@cache
def _add_fonts() -> None:
    from matplotlib.font_manager import fontManager

    for font in resources.font_files():
        fontManager.addfont(font)
    # matplotlib complains of each family that lacks the titles' weight, though it only measures with them.
    others = [entry for entry in fontManager.ttflist if entry.name in resources.FONT_FAMILIES[1:]]
    fontManager.ttflist += [replace(entry, weight=600) for entry in others]


def percent_tick(value: float, _: object) -> str:
    """For an axis that runs from 0 to 100."""
    return tr("{share:g}%", share=round(value, 6) + 0)


def _local_numbers(figure: Figure) -> None:
    from matplotlib.ticker import ScalarFormatter

    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        if isinstance(axis.get_major_formatter(), ScalarFormatter):
            axis.set_major_formatter(lambda value, _: number(round(value, 10) + 0, ".10g").replace("-", "−"))


def svg(size: tuple[float, float], draw: Callable[[Figure], object]) -> bytes:
    """Draw a figure of the given size in inches."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with _ONE_AT_A_TIME, style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        _add_fonts()
        figure = Figure(figsize=size, layout="constrained")
        draw(figure)
        _local_numbers(figure)
        drawing = io.StringIO()
        figure.savefig(drawing, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    # Qt would take the list of families for one unknown name. It finds the others by itself, as Typst does.
    families = [f"'{family}'" for family in resources.FONT_FAMILIES]
    return fenced(drawing.getvalue().replace(", ".join(families), families[0])).encode()
