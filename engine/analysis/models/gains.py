"""Figures for several rankings of the same students, and what one gains over another."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from engine.analysis.study import Chart
from engine.core.language import tr
from engine.core.progress import Progress
from engine.evaluation.metrics import Estimate, auc_estimate, track_record
from engine.evaluation.paired import auc_gain, captured_gain

# With many students, a difference in AUC can be certain and still too small to matter.
SLIGHT = 0.005


def columns_of(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def figures(ranked: pd.DataFrame) -> dict[str, float]:
    record = track_record(ranked)
    estimate = auc_estimate(*(ranked[column].to_numpy() for column in ("failed", "risk", "student")))
    captured = Estimate(record.captured, record.captured_low, record.captured_high)
    return columns_of("auc", estimate) | columns_of("captured_response", captured)


def gains(ranked: pd.DataFrame, other: pd.DataFrame, comparisons: int, progress: Progress) -> dict[str, float]:
    auc_columns = columns_of("auc_gain", auc_gain(ranked, other, comparisons, progress))
    return auc_columns | columns_of("captured_gain", captured_gain(ranked, other))


def clear_side(row: Mapping[str, float]) -> int:
    """1 for a gain in AUC that is beyond chance and large enough to matter, -1 for such a loss, and otherwise 0."""
    beyond_chance = row["auc_gain_low"] > 0 or row["auc_gain_high"] < 0
    return int(np.sign(row["auc_gain"])) if beyond_chance and abs(row["auc_gain"]) >= SLIGHT else 0


def shown_figures() -> Mapping[str, tuple[str, str]]:
    return {
        "auc": (tr("AUC"), ".3f"),
        "auc_gain": (tr("Gain in AUC"), "+.3f"),
        "auc_gain_low": (tr("At least"), "+.3f"),
        "auc_gain_high": (tr("At most"), "+.3f"),
        "captured_response": (tr("Failures listed"), ".0%"),
        "captured_gain": (tr("Gain in failures listed"), "+.1%"),
    }


def ranges(table: pd.DataFrame, label: str, figure: str) -> pd.DataFrame:
    """A figure and its interval, as the data of a chart of ranges."""
    names = {label: "y", figure: "x", f"{figure}_low": "low", f"{figure}_high": "high"}
    return table[list(names)].dropna().rename(columns=names)


def captured_chart(table: pd.DataFrame, label: str) -> Chart:
    title, axis = tr("Failures that the list holds"), tr("Share of those who failed, with its 95% interval")
    return Chart("captured", title, "ranges", ranges(table, label, "captured_response"), axis, percent="x")


def chance_warning(table: pd.DataFrame) -> list[str]:
    if (table["auc_low"] > 0.5).any():
        return []
    return [tr("None of these forecasts is clearly better than chance, so the differences between them mean little.")]
