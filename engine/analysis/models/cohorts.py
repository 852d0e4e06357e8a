"""Whether older years still help: learning from the last one, two, three... and testing on the year after."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import MODEL, Chosen, unlike_the_lists
from engine.analysis.models.gains import (
    captured_chart,
    chance_warning,
    clear_side,
    figures,
    gains,
    ranges,
    shown_figures,
)
from engine.analysis.study import Chart, Choice, Settings, Study, StudyKind, Table
from engine.core.arrays import Ints
from engine.core.findings import Refusal
from engine.core.language import later, tr, trn
from engine.core.progress import Progress
from engine.core.text import listing
from engine.evaluation.splits import FEWEST, enough

_ALL = 0


def _run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    chosen = Chosen.of(bench.plan, settings).but(cohorts=_ALL)
    tested, spans = _spans(bench)
    if len(spans) < 2:
        usable = np.unique(bench.records.year[bench.rows])
        raise Refusal("study-few-years", years=listing(bench.records.years[year] for year in usable), fewest=FEWEST)
    table = pd.DataFrame(list(_tried(bench, chosen, tested, spans, progress))[::-1])
    population = tr(
        "The {rows:,} records of {year}, of which {failures:,} are failures. Each model learned only from the years "
        "before it.",
        rows=len(tested),
        year=bench.records.years[bench.records.year[tested[0]]],
        failures=int(bench.records.failed[tested].sum()),
    )
    conclusions = (*chance_warning(table), *_verdicts(table), *unlike_the_lists(bench, settings))
    choices = (_choice(bench, chosen, row) for row in sorted(table.to_dict("records"), key=_preference))
    return Study(conclusions, population, tuple(_parts(table, chosen)), tuple(choices))


def _spans(bench: Bench) -> tuple[Ints, dict[int, Ints]]:
    """The latest year with enough of each outcome, and the rows of its last one, two, three... years before."""
    records, rows = bench.records, bench.rows
    year = records.year[rows]
    last = max((own for own in np.unique(year) if enough(records, rows[year == own])), default=-1)
    firsts = np.unique(year[year < last])[::-1]
    spans = {count: rows[(year >= first) & (year < last)] for count, first in enumerate(firsts, 1)}
    return rows[year == last], {count: own for count, own in spans.items() if enough(records, own)}


def _tried(
    bench: Bench, chosen: Chosen, tested: Ints, spans: dict[int, Ints], progress: Progress
) -> Iterator[dict[str, object]]:
    """The longest span comes first, and the others are set against it."""
    among, longest = np.isin(bench.rows, tested), None
    for done, (count, training) in enumerate(reversed(spans.items())):
        step = progress.part(done / len(spans), (done + 1) / len(spans))
        risks = np.zeros(len(among))
        risks[among] = chosen.learn(bench.lesson(training, tested), step.part(0, 0.8)).risks(tested)
        ranked = bench.ranked(risks)[among]
        gained: dict[str, float] = {} if longest is None else gains(ranked, longest, len(spans) - 1, step.part(0.8, 1))
        yield {
            "learned_from": trn("The last year", "The last {count} years", count) if gained else tr("All years"),
            "cohorts": count if gained else _ALL,
            "years": listing(bench.records.years[year] for year in np.unique(bench.records.year[training])),
            "records": len(training),
            **figures(ranked),
            **gained,
        }
        longest = ranked if longest is None else longest


def _verdicts(table: pd.DataFrame) -> Iterator[str]:
    fewer = table.iloc[:-1]
    side = fewer.apply(clear_side, axis=1)
    best, better, worse = fewer.loc[fewer["auc_gain"].idxmax()], fewer[side > 0], fewer[side < 0]
    if better.empty:
        yield tr(
            "Leaving out older years brings no clear gain. The best shorter span, “{learned_from}”, changes the AUC "
            "by {auc_gain:+.3f} ({auc_gain_low:+.3f} to {auc_gain_high:+.3f}).",
            **best,
        )
    else:
        yield tr(
            "Older years seem to mislead: “{learned_from}” raises the AUC by {auc_gain:.3f} ({auc_gain_low:.3f} to "
            "{auc_gain_high:.3f}) over all years.",
            **better.loc[better["auc_gain"].idxmax()],
        )
    if len(worse):
        yield tr("Clearly worse than all years: {spans}.", spans=listing(worse["learned_from"], quote=True))
    yield tr("This rests on one tested year, and another year may favour another span.")


def _parts(table: pd.DataFrame, chosen: Chosen) -> Iterator[Table | Chart]:
    shown = {"learned_from": (tr("Learned from"), ""), "records": (tr("Records"), ",d"), **shown_figures()}
    note = tr(
        "{model}. Gains are over all years, and their intervals allow for the number of spans tried. A student’s own "
        "earlier results are inputs in every span.",
        model=chosen.name,
    )
    yield Table("cohorts", tr("Each span of years"), table, shown, note)
    data = ranges(table, "learned_from", "auc")
    yield Chart("auc", tr("Accuracy on the tested year"), "ranges", data, tr("AUC, with its 95% interval"))
    yield captured_chart(table, "learned_from")


def _preference(row: Settings) -> tuple[float, bool]:
    """As the verdict advises: the clear gains, the largest first, and then all years."""
    return -row["auc_gain"] if clear_side(row) > 0 else 0, row["cohorts"] != _ALL


def _choice(bench: Bench, chosen: Chosen, row: Settings) -> Choice:
    summary = tr("AUC {auc:.3f} on the tested year; the list held {captured_response:.0%} of those who failed.", **row)
    own = chosen.but(cohorts=int(row["cohorts"]))
    return Choice(own.name, summary, own.adopted(bench.plan))


def _seconds(bench: Bench, settings: Settings) -> float:
    chosen = Chosen.of(bench.plan, settings)
    return 1 + sum(chosen.seconds(bench, len(rows)) for rows in _spans(bench)[1].values())


STUDY = StudyKind(
    "cohorts",
    later("Years to learn from"),
    later("Do older years still help, or are the latest enough?"),
    (MODEL,),
    _run,
    _seconds,
)
