"""Whether a few features, chosen by a filter inside each fold, rank as well as all of them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import MODEL, Chosen, unlike_the_lists
from engine.analysis.models.gains import SLIGHT, chance_warning, clear_side, columns_of, figures, ranges, shown_figures
from engine.analysis.models.selection_votes import Votes, filter_name
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Chart, Choice, Option, Settings, Study, StudyKind, Table
from engine.core.findings import Refusal
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.core.text import listing
from engine.evaluation.metrics import auc
from engine.evaluation.significance import corrected_difference
from engine.evaluation.splits import FOLDS, folds
from engine.plan.method import STEPS

_MOST_ROWS = 10_000
_NONE, *_FILTERS = STEPS["select"]
_VOTE_SECONDS = 0.1


def _run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench, chosen = sampled(bench, _MOST_ROWS), Chosen.of(bench.plan, settings).but(select=_NONE)
    votes = Votes.of(bench, chosen.method.cohorts, settings["repeats"], progress.part(0, 0.2))
    if len(votes.whole.candidates) < 2:
        raise Refusal("study-one-feature")
    table = _table(_runs(bench, chosen, votes, settings["repeats"], progress.part(0.2, 1)), votes)
    conclusions = (
        *chance_warning(table),
        *_verdicts(table),
        *votes.conclusions(),
        *unlike_the_lists(bench, settings),
    )
    choices = (_choice(bench, chosen, row) for row in table.to_dict("records"))
    return Study(conclusions, bench.population, (*_parts(table, chosen), *votes.parts()), tuple(choices))


def _runs(bench: Bench, chosen: Chosen, votes: Votes, repeats: int, progress: Progress) -> pd.DataFrame:
    """A row for each filter and fold. `margin` is the half-width of the interval of that repeat's AUC."""
    turns, runs = [(how, repeat) for how in STEPS["select"] for repeat in range(repeats)], []
    for done, (how, repeat) in enumerate(turns):
        learn = chosen.learn if how == _NONE else votes.applied(chosen.learn, how, repeat)
        ranked = bench.ranked(bench.risks(learn, progress.part(done / len(turns), (done + 1) / len(turns)), repeat))
        whole = figures(ranked)
        for _, own in ranked.groupby(folds(bench.records, bench.rows, repeat)):
            failed = own["failed"].to_numpy()
            if 0 < failed.sum() < len(failed):
                fold = auc(failed, own["risk"].to_numpy()), own["listed"][failed].mean()
                runs.append((how, *fold, whole["auc"] - whole["auc_low"]))
    return pd.DataFrame(runs, columns=["select", "auc", "captured", "margin"])


def _table(runs: pd.DataFrame, votes: Votes) -> pd.DataFrame:
    rows, everything = [], runs[runs["select"] == _NONE]
    for how, own in runs.groupby("select", sort=False):
        value, margin = own["auc"].mean(), own["margin"].mean()
        row = {"filter": filter_name(how), "select": how, "features": len(votes.whole.candidates), "auc": value}
        row |= {"auc_low": max(0, value - margin), "auc_high": min(1, value + margin)}
        row["captured_response"] = own["captured"].mean()
        if how != _NONE:
            for figure in ("auc", "captured"):
                gaps = np.subtract(own[figure].to_numpy(), everything[figure].to_numpy())
                row |= columns_of(f"{figure}_gain", corrected_difference(gaps, FOLDS, len(_FILTERS))[0])
            row |= {"features": len(votes.whole.chosen(how)), "stability": votes.stability(how)}
        rows.append(row)
    return pd.DataFrame(rows)


def _verdicts(table: pd.DataFrame) -> Iterator[str]:
    filters = table.iloc[1:].sort_values("auc_gain", ascending=False, kind="stable")
    side = filters.apply(clear_side, axis=1)
    better, worse = filters[side > 0], filters[side < 0]
    best = (better if len(better) else filters).iloc[0]
    if len(better):
        words = later("Selection helps: “{filter}” ranks clearly better with {features} of the {total} features.")
    elif len(worse) == len(filters):
        words = later(
            "Selection harms: even the best, “{filter}”, ranks worse with {features} of the {total} features."
        )
    elif best["auc_gain_low"] > -SLIGHT:
        words = later("“{filter}” ranks about as well with {features} of the {total} features, but not clearly better.")
    else:
        words = later(
            "Selection brings no clear gain, and may cost accuracy. The best is “{filter}”, with {features} of the "
            "{total} features."
        )
    yield tr(words, total=table["features"].iloc[0], **best)
    yield tr(
        "Its AUC is {auc:.3f}, against {plain:.3f} with all the features: a change of {auc_gain:+.3f} "
        "({auc_gain_low:+.3f} to {auc_gain_high:+.3f}).",
        plain=table["auc"].iloc[0],
        **best,
    )
    if 0 < len(worse) < len(filters):
        yield tr("Clearly worse than all the features: {filters}.", filters=listing(worse["filter"], quote=True))


def _parts(table: pd.DataFrame, chosen: Chosen) -> Iterator[Table | Chart]:
    shown = {
        "filter": (tr("Selection"), ""),
        "features": (tr("Features"), "d"),
        **shown_figures(),
        "stability": (tr("Stability"), ".2f"),
    }
    note = tr(
        "{model}. Each fold chose its own features. The intervals allow for the folds’ shared students, and for the "
        "number of filters. Stability is 1 when every fold makes the same choice, and 0 for choices made by chance.",
        model=chosen.name,
    )
    yield Table("accuracy", tr("With and without selection"), table, shown, note)
    data = ranges(table, "filter", "auc_gain")
    yield Chart("gains", tr("What selection gains or loses"), "ranges", data, tr("Change in AUC"), guide=0.0)


def _choice(bench: Bench, chosen: Chosen, row: Settings) -> Choice:
    summary = tr("AUC {auc:.3f}; the list held {captured_response:.0%} of those who failed.", **row)
    own = chosen.but(select=row["select"])
    return Choice(own.name, summary, own.adopted(bench.plan))


def _seconds(bench: Bench, settings: Settings) -> float:
    fits = fold_seconds(sampled(bench, _MOST_ROWS), Chosen.of(bench.plan, settings).but(select=_NONE))
    # With few features, a fit takes about half as long.
    return float(1 + settings["repeats"] * (FOLDS * _VOTE_SECONDS + fits * (1 + len(_FILTERS) / 2)))


STUDY = StudyKind(
    "selection",
    later("Feature selection"),
    later("Which few features say the most, and are they enough?"),
    (
        MODEL,
        Option("repeats", later("Repeats"), "number", 2, within=(1, 10), help=later("Each deals out five new folds.")),
    ),
    _run,
    _seconds,
)
