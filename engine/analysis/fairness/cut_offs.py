"""What a cut-off for each group would do. Only a what-if: it would need each student's group to make the list."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import Chosen, unlike_the_lists, with_remedy
from engine.analysis.fairness.gaps import ATTRIBUTE, GROUP_COLUMNS, Auditor, gap_sentence, worst
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Chart, Option, Settings, Study, StudyKind, Table
from engine.core.arrays import Flags, Floats, Ints
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.evaluation.metrics import track_record
from engine.evaluation.paired import captured_gain
from engine.fairness.groups import Attribute

_FEWEST = 5
_RATES = {"miss-rate": later("Miss rate"), "selection-rate": later("Selection rate")}


def run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench = sampled(bench)
    auditor, rate = Auditor(bench, settings["attribute"]), settings["equalise"]
    risks = bench.risks(with_remedy(bench.plan, settings), progress.part(0, 0.95))
    shared = bench.ranked(risks)
    gaps = auditor.gaps(shared)
    attribute = auditor.chosen(gaps)
    counted = bench.failed if rate == "miss-rate" else np.ones(len(risks), bool)
    own = bench.ranked(standings(risks, attribute.group, counted)).assign(risk=risks)
    before, after = _groups(gaps, shared, attribute), _groups(auditor.gaps(own), own, attribute)
    conclusions = (
        *unlike_the_lists(bench, settings, has_remedy=True),
        tr("This is only a what-if. EduFair never makes a list that treats two students differently by their group."),
        gap_sentence(worst(before)),
        *_effects(shared, own, before, after, rate),
    )
    return Study(conclusions, bench.population, (_chart(before, after, rate), _table(before, after)))


def standings(risks: Floats, group: Ints, counted: Flags) -> Floats:
    """The share of its group's counted rows that each row's risk is above. Listing by it evens out that share.

    A group with too few to go by is measured against everyone.
    """
    found = np.empty(len(risks))
    for number in np.unique(group):
        own = group == number
        levels, sizes = np.unique(
            risks[own & counted if (own & counted).sum() >= _FEWEST else counted], return_counts=True
        )
        shares = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
        found[own] = np.interp(risks[own], [0, *levels, 1], [0, *shares, 1])
    return found


def _groups(gaps: pd.DataFrame, ranked: pd.DataFrame, attribute: Attribute) -> pd.DataFrame:
    table = gaps[gaps["attribute"] == attribute.name].reset_index(drop=True)
    return table.assign(cut_off=ranked["risk"].where(ranked["listed"]).groupby(attribute.group).min())


def _effects(
    shared: pd.DataFrame, own: pd.DataFrame, before: pd.DataFrame, after: pd.DataFrame, rate: str
) -> Iterator[str]:
    record, gain = track_record(shared), captured_gain(own, shared)
    yield tr(
        "With a cut-off for each group, a list of the same size would find {found:,} failures instead of {before:,} "
        "(95% interval for the difference: {low:+,} to {high:+,}). Places that would change hands: {moved:,}.",
        found=track_record(own).found,
        before=record.found,
        low=round(gain.low * record.failures),
        high=round(gain.high * record.failures),
        moved=int((shared["listed"] & ~own["listed"]).sum()),
    )
    if rate == "miss-rate":
        words = later("The groups’ miss rates would be at most {new:.0f} points apart, instead of {old:.0f}.")
    else:
        words = later("The groups’ selection rates would be at most {new:.0f} points apart, instead of {old:.0f}.")
    sizeable = before["failures" if rate == "miss-rate" else "students"] >= _FEWEST
    old, new = (table[rate.replace("-", "_")][sizeable] for table in (before, after))
    if sizeable.sum() > 1:
        yield tr(words, new=np.ceil(100 * np.ptp(new)), old=100 * np.ptp(old))
    yield tr("The cut-offs were set on these same students, so in another year the rates would be less even.")


def _chart(before: pd.DataFrame, after: pd.DataFrame, rate: str) -> Chart:
    name = rate.replace("-", "_")
    columns = {"group": "y", name: "x", f"{name}_low": "low", f"{name}_high": "high"}
    series = {tr("One cut-off"): before, tr("A cut-off for each group"): after}
    data = pd.concat([table[list(columns)].assign(series=label) for label, table in series.items()])
    title = tr("Each group of “{attribute}”", attribute=before["attribute"].iloc[0])
    data = data.rename(columns=columns).dropna().reset_index(drop=True)
    return Chart("rates", title, "ranges", data, x_label=tr(_RATES[rate]), percent="x")


def _table(before: pd.DataFrame, after: pd.DataFrame) -> Table:
    changed = after[["cut_off", "listed", "selection_rate", "miss_rate", "false_alarm_rate"]].add_prefix("what_if_")
    shown = {
        "group": (tr("Group"), ""),
        "failures": (tr("Failures"), ",.0f"),
        "what_if_cut_off": (tr("Own cut-off"), ".0%"),
        "miss_rate": (tr("Miss rate"), ".0%"),
        "what_if_miss_rate": (tr("Miss rate, what-if"), ".0%"),
        "selection_rate": (tr("Selection rate"), ".0%"),
        "what_if_selection_rate": (tr("Selection rate, what-if"), ".0%"),
        "false_alarm_rate": (tr("False-alarm rate"), ".0%"),
        "what_if_false_alarm_rate": (tr("False-alarm rate, what-if"), ".0%"),
    }
    note = tr(
        "A group’s cut-off is the lowest risk that it would have on the list. A group with under {fewest} students "
        "to go by is ranked against everyone.",
        fewest=_FEWEST,
    )
    return Table("cut_offs", tr("Cut-offs"), before[[*GROUP_COLUMNS, "cut_off"]].join(changed), shown, note)


def seconds(bench: Bench, settings: Settings) -> float:
    fits = 2 if bench.plan.remedy else 1
    return fits * fold_seconds(bench, Chosen.of(bench.plan, settings))


STUDY = StudyKind(
    name="cut-offs",
    title=later("Cut-offs for each group"),
    question=later("What if each group had its own cut-off?"),
    options=(ATTRIBUTE, Option("equalise", later("Rate to make equal"), "one", "miss-rate", _RATES)),
    run=run,
    seconds=seconds,
)
