"""Each chart, drawn once as SVG for both screen and paper."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.core.language import later, number, tr
from engine.reports.drawing import BLUE, INK, MUTED, ORANGE, PALE, percent_tick, svg
from engine.reports.groups import cut_short, foremost, group_names, rows_of
from engine.reports.phrases import has_track_record, listed_count, percent, printable, shortened
from engine.reports.tables import ventile_sheet
from engine.results.results import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_GROUPS = 14
_SIZE = (4.4, 2.7)
_WIDE, _ROW, _ABOVE, _BELOW = 7.2, 0.22, 0.26, 0.46
_UNCHECKED = later("There are no past results to check against.")


def lift_chart(results: Results) -> bytes:
    if (table := results.ventiles) is None:
        return _message(tr(_UNCHECKED))
    listed = np.array(ventile_sheet(results).highlighted)

    def draw(figure: Figure) -> None:
        axes = _ventile_axes(figure, tr("Times the overall failure rate"), lambda lift, _: number(lift, "g") + "×")
        for chosen, colour, label in ((listed, BLUE, tr("On the list")), (~listed, PALE, tr("Not on the list"))):
            if chosen.any():
                axes.bar(table["ventile"][chosen], table["lift"][chosen].fillna(0), 0.78, color=colour, label=label)
        axes.axhline(1, color=INK, linewidth=0.9, linestyle=(0, (4, 3)), label=tr("By chance"))
        _legend(figure)

    return svg(_SIZE, draw)


def captured_chart(results: Results) -> bytes:
    table, record = results.ventiles, results.track_record
    if table is None or record is None:
        return _message(tr(_UNCHECKED))

    def draw(figure: Figure) -> None:
        axes = figure.add_subplot(
            xlabel=tr("Share listed, from the top of the ranking"), ylabel=tr("Share of failures found")
        )
        shares = np.r_[0, table["students"].cumsum() / table["students"].sum()] * 100
        axes.plot([0, 100], [0, 100], color=INK, linewidth=0.9, linestyle=(0, (4, 3)), label=tr("By chance"))
        axes.plot(shares, np.r_[0, table["captured_response"]] * 100, color=BLUE, linewidth=2, label=tr("This ranking"))
        if record.listed and record.failures:
            label = tr("The list: {share}", share=percent(record.captured))
            at = 100 * record.listed / record.students, 100 * record.captured
            axes.plot(*at, "o", color=ORANGE, markeredgecolor=INK, markersize=7, label=label, clip_on=False)
        axes.set(xlim=(0, 100), ylim=(0, 103))
        axes.xaxis.set_major_formatter(percent_tick)
        axes.yaxis.set_major_formatter(percent_tick)
        axes.grid(axis="y")
        _legend(figure)

    return svg(_SIZE, draw)


def calibration_chart(results: Results, wide: bool = False) -> bytes:
    """Predicted against actual. A rule predicts nothing, so it shows only the actual."""
    if (table := results.ventiles) is None:
        return _message(tr(_UNCHECKED))

    def draw(figure: Figure) -> None:
        axes = _ventile_axes(figure, tr("Failure rate"), percent_tick)
        axes.bar(table["ventile"], table["failure_rate"].fillna(0) * 100, 0.78, color=PALE, label=tr("Actual"))
        if results.forecast.rule is None:
            risks = table["mean_risk"] * 100
            axes.plot(table["ventile"], risks, "o-", color=INK, linewidth=1.2, markersize=3.5, label=tr("Predicted"))
        _legend(figure)

    return svg((_WIDE, 2.4) if wide else _SIZE, draw)


def fairness_chart(results: Results, attribute: str) -> bytes:
    """Miss and false-alarm rates with their ranges; without a past list, the share on this year's."""
    audited = rows_of(results.fairness, attribute)
    if has_track_record(results) and len(audited):
        return error_rates_chart(audited)
    if results.selection is None or not listed_count(results):
        return _message(tr("Nobody is listed, so there is nothing to compare."))
    chosen = rows_of(results.selection, attribute)
    return _selection_rates(chosen) if len(chosen) else _message(tr("There are no groups to compare."))


def need_chart(groups: pd.DataFrame) -> bytes:
    """Who was listed beside who really failed, for some rows of the audit."""
    rows = foremost(groups, MOST_GROUPS)

    def draw(figure: Figure) -> None:
        axes, place = figure.add_subplot(), np.arange(len(rows))
        for shift, rate, colour in ((-0.2, "selection_rate", BLUE), (0.2, "failure_rate", PALE)):
            bars = axes.barh(place + shift, rows[rate] * 100, 0.38, color=colour)
            axes.bar_label(bars, [percent(own) for own in rows[rate]], padding=4, size=7.5)
        axes.set_title(tr("Listed (dark, above) beside really failed (pale, below)"))
        axes.margins(x=0.1)
        axes.xaxis.set_major_formatter(percent_tick)
        axes.grid(axis="x")
        _name_groups(figure, rows, cut_short(groups, MOST_GROUPS))

    return svg((_WIDE, _ABOVE + _BELOW + 1.5 * _ROW * len(rows)), draw)


def bands_chart(bands: pd.DataFrame) -> bytes:
    """The failure rate in each run of ventiles."""

    def draw(figure: Figure) -> None:
        first, last = bands["first_ventile"], bands["last_ventile"]
        axes = _ventile_axes(figure, tr("Failure rate"), percent_tick)
        axes.bar((first + last) / 2, bands["failure_rate"] * 100, last - first + 0.78, color=BLUE)

    return svg((_WIDE, 2.2), draw)


def error_rates_chart(groups: pd.DataFrame) -> bytes:
    rows = foremost(groups, MOST_GROUPS)

    def draw(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        right.set(yticks=[], ylim=(len(rows) - 0.5, -0.5))
        passes = groups["students"].sum() - groups["failures"].sum()
        _ranges(left, rows, "miss", groups["missed"].sum(), groups["failures"].sum())
        _ranges(right, rows, "false_alarm", groups["false_alarms"].sum(), passes)
        left.set_title(tr("Missed, of those who failed"))
        right.set_title(tr("False alarms, of those who passed"))
        key = tr("Dashed line: everyone. Orange diamond: worse than everyone else.")
        _name_groups(figure, rows, f"{key} {cut_short(groups, MOST_GROUPS)}".strip())

    return svg((_WIDE, _ABOVE + _BELOW + _ROW * len(rows)), draw)


def _ranges(axes: Axes, rows: pd.DataFrame, error: str, errors: float, among: float) -> None:
    place, worse = np.arange(len(rows)), (rows[f"{error}_gap"] == "higher").to_numpy(bool)
    rate, low, high = (rows[f"{error}_rate{end}"].to_numpy(float) * 100 for end in ("", "_low", "_high"))
    known = ~np.isnan(rate)
    for chosen, colour, marker in ((known & ~worse, BLUE, "o"), (known & worse, ORANGE, "D")):
        axes.hlines(place[chosen], low[chosen], high[chosen], color=colour, linewidth=1.6)
        axes.plot(rate[chosen], place[chosen], marker, color=colour, markersize=5.5, clip_on=False)
    for row in place[~known]:
        axes.text(
            2, row, tr("nobody failed" if error == "miss" else "nobody passed"), color=MUTED, va="center", size=7.5
        )
    if among:
        axes.axvline(100 * errors / among, color=INK, linewidth=0.8, linestyle=(0, (4, 3)))
    axes.set(xlim=(-2, 102), xticks=range(0, 101, 20))
    axes.xaxis.set_major_formatter(percent_tick)
    axes.grid(axis="x")


def _selection_rates(groups: pd.DataFrame) -> bytes:
    rows = foremost(groups, MOST_GROUPS)

    def draw(figure: Figure) -> None:
        axes = figure.add_subplot()
        bars = axes.barh(np.arange(len(rows)), rows["selection_rate"].fillna(0) * 100, 0.62, color=BLUE)
        axes.bar_label(bars, [percent(rate) for rate in rows["selection_rate"]], padding=4)
        axes.set_title(tr("Share on this year’s list"))
        axes.margins(x=0.1)
        axes.xaxis.set_major_formatter(percent_tick)
        axes.grid(axis="x")
        _name_groups(figure, rows, cut_short(groups, MOST_GROUPS))

    return svg((_WIDE, _ABOVE + _BELOW + _ROW * len(rows)), draw)


def _name_groups(figure: Figure, rows: pd.DataFrame, note: str) -> None:
    """Margins are set here, since the automatic layout gives up on a figure only a few rows tall."""
    axes, height = figure.axes[0], figure.get_figheight()
    axes.set_yticks(range(len(rows)), [shortened(printable(group), 28) for group in group_names(rows)], color=INK)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    figure.set_layout_engine(None)
    names = max(label.get_window_extent().width for label in axes.get_yticklabels()) / figure.dpi
    left = min(max(names + 0.2, 1.1) / _WIDE, 0.38)
    figure.subplots_adjust(left=left, right=0.975, top=1 - _ABOVE / height, bottom=_BELOW / height, wspace=0.16)
    figure.text(0.99, 0.05 / height, note, ha="right", size=7.5, color=MUTED)


def _ventile_axes(figure: Figure, label: str, ticks: Callable[[float, object], str]) -> Axes:
    axes = figure.add_subplot(xlabel=tr("Ventile"), ylabel=label, xlim=(0.3, 20.7), xticks=[1, 5, 10, 15, 20])
    axes.yaxis.set_major_formatter(ticks)
    axes.grid(axis="y")
    return axes


def _legend(figure: Figure) -> None:
    figure.legend(loc="outside upper right", ncols=3, columnspacing=1.2, borderaxespad=0.1)


def _message(text: str) -> bytes:
    return svg((_SIZE[0], 1), lambda figure: figure.text(0.5, 0.5, text, ha="center", va="center", color=MUTED))
