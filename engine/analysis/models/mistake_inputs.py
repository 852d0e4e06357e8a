"""How the inputs of the students whom a list got wrong differ from those of the students whom it got right."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.study import Chart, Table
from engine.cohorts.names import feature_name, source_name
from engine.core.arrays import Floats, Ints, group_means
from engine.core.language import tr
from engine.fairness.tallies import CLEARED, FALSE_ALARM, FOUND, MISSED, STATES

_MEANS = {"found": FOUND, "missed": MISSED, "false_alarms": FALSE_ALARM, "rightly_left": CLEARED}
_GAPS = {
    "missed_less_found": (MISSED, FOUND),
    "missed_less_rightly_left": (MISSED, CLEARED),
    "false_alarms_less_found": (FALSE_ALARM, FOUND),
    "false_alarms_less_rightly_left": (FALSE_ALARM, CLEARED),
}
_FEWEST_IN_CATEGORY = 20
_MOST_CATEGORIES = 12
_MOST_BARS = 10


def inputs_table(bench: Bench, state: Ints) -> Table:
    """`state` says, for each of the bench's rows, which of the four things happened."""
    rows = []
    for source, name, values in _inputs(bench):
        known = values[~np.isnan(values)]
        if len(known) and np.ptp(known):
            # The blank at the end gives every state a mean, even one that nobody is in.
            means = group_means(np.append(values, np.nan), np.append(state, STATES - 1))
            gaps = [(means[one] - means[other]) / known.std() for one, other in _GAPS.values()]
            rows.append((source, name, *means[list(_MEANS.values())], *gaps))
    data = pd.DataFrame(rows, columns=["source", "input", *_MEANS, *_GAPS])
    widest = data[["missed_less_found", "false_alarms_less_rightly_left"]].abs().max(axis=1)
    shown = {
        "input": (tr("Input"), ""),
        "found": (tr("Found"), ",.2f"),
        "missed": (tr("Missed"), ",.2f"),
        "false_alarms": (tr("False alarms"), ",.2f"),
        "rightly_left": (tr("Rightly not listed"), ",.2f"),
        "missed_less_rightly_left": (tr("Missed, against rightly not listed"), "+.2f"),
        "false_alarms_less_found": (tr("False alarms, against found"), "+.2f"),
    }
    note = tr(
        "Each group’s mean; for a category, the share who have it. Last year’s results, and values set against peers, "
        "are in standard deviations. So are the last two columns: near 0, the two groups look alike on that input."
    )
    ordered = data.loc[widest.sort_values(ascending=False, kind="stable").index].reset_index(drop=True)
    return Table("inputs", tr("The four groups’ inputs"), ordered, shown, note)


def _inputs(bench: Bench) -> Iterator[tuple[str, str, Floats]]:
    """Each number, and each of a category's common values as 0 or 1, after its source column and its own name."""
    for feature in bench.features.items:
        name, values = feature_name(bench.records, feature), feature.values[bench.rows]
        source = source_name(bench.records, feature)
        if not feature.is_category:
            yield source, name, values.astype(float)
            continue
        labels, counts = bench.records.categories(feature.column or ""), np.bincount(values[values >= 0])
        common = np.argsort(-counts, kind="stable")[: min(_MOST_CATEGORIES, (counts >= _FEWEST_IN_CATEGORY).sum())]
        # Of two values, the rarer says it all.
        for code in common[-1:] if np.count_nonzero(counts) == 2 else common:
            flags = np.where(values < 0, np.nan, values == code)
            yield source, tr("{name}: {value}", name=name, value=labels[code]), flags


def gaps_chart(inputs: pd.DataFrame) -> Chart:
    series = {
        "missed_less_found": tr("Missed, against those found"),
        "false_alarms_less_rightly_left": tr("False alarms, against others who passed"),
    }
    bars = inputs.drop_duplicates("source").head(_MOST_BARS).rename(columns={"input": "y"} | series)
    return Chart(
        "gaps",
        tr("How the mistakes differ"),
        "bars",
        bars.melt("y", list(series.values()), "series", "x").dropna(),
        tr("Difference, in standard deviations"),
        note=tr("Each wrongly ranked group is set against those who had the same outcome and were ranked rightly."),
    )
