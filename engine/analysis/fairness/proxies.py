"""What the inputs reveal of demographics, after Grimm et al. (2026), and which of them make a gap in risk."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import ndtri

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import MODEL, Chosen, unlike_the_lists
from engine.analysis.fairness import proxies_parts as parts
from engine.analysis.fairness.proxies_gap import gap_parts, gaps
from engine.analysis.fairness.proxies_reveal import MOST_GROUPS, Revealed, revealed
from engine.analysis.fairness.risk_parts import explained
from engine.analysis.fairness.subjects import candidates, demographics
from engine.analysis.sampled_bench import sampled
from engine.analysis.study import Option, Settings, Study, StudyKind
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.core.text import listing
from engine.evaluation.splits import FOLDS
from engine.fairness.remedies import remedied

_MOST_ROWS = 15_000
_MOST_SENTENCES = 3
_NAMED_SHARE = 0.1


def run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench, plan = sampled(bench, _MOST_ROWS), bench.plan
    attributes = demographics(bench)
    groups = candidates(attributes, settings["attribute"], settings["group"])
    found = explained(bench, remedied(Chosen.of(plan, settings).learn, plan.remedy), progress.part(0, 0.3))
    apart = gaps(bench, found, groups)
    clearest = apart["z"].idxmax()
    gap, shares = apart.loc[clearest], gap_parts(bench, found, groups[clearest])
    told = revealed(bench, attributes, progress.part(0.3, 1))
    conclusions = [*_revealed(told), *_gap(gap, shares, len(groups))]
    if np.ptp(bench.records.year[bench.rows]):
        conclusions.append(tr("Risks are for a year like the latest, while the failures are those of all the years."))
    return Study(
        (*conclusions, *unlike_the_lists(bench, settings, has_remedy=True)),
        bench.population,
        (*parts.revealed(told), *parts.gap(gap, shares, apart.drop(columns="z"))),
    )


def _revealed(told: Revealed) -> Iterator[str]:
    clear = told.groups[told.groups["beyond_chance"]].drop_duplicates("attribute")
    if clear.empty:
        yield tr(
            "The inputs could not be shown to reveal any demographic column. A weak link may still have been missed."
        )
        return
    yield tr(
        "The inputs together say something about {attributes}. Leaving such a column out does not hide it from the "
        "model, so check the audit for its groups.",
        attributes=listing(clear["attribute"], quote=True),
    )
    for own in clear.head(_MOST_SENTENCES).itertuples():
        inputs = told.inputs[(told.inputs["attribute"] == own.attribute) & (told.inputs["group"] == own.group)]
        yield tr(
            "“{group}” in “{attribute}” is told from the rest with a kappa of {kappa:.2f} (0 is a guess, 1 is "
            "certainty) and an AUC of {auc:.2f}, mostly by {inputs}.",
            group=own.group,
            attribute=own.attribute,
            kappa=own.kappa,
            auc=own.auc,
            inputs=_leading(inputs.set_index("input")["share"]),
        )


def _gap(gap: pd.Series, parts: pd.DataFrame, compared: int) -> Iterator[str]:
    yield tr(
        "The mean risk for “{group}” in “{attribute}” is {risk:.1%}, and for everyone else {others_risk:.1%}. "
        "In fact {failure_rate:.1%} and {others_failure_rate:.1%} failed.",
        **gap,
    )
    if abs(gap["z"]) < -ndtri(0.025 / compared):
        yield tr("This gap in risk could be chance.")
    else:
        shares = parts.iloc[:-1].set_index("input")["part"] / gap["gap"]
        yield tr("The largest parts of this gap in risk come from {inputs}.", inputs=_leading(shares))


def _leading(shares: pd.Series) -> str:
    largest = shares.nlargest(3)
    return listing(largest.index[: max(1, (largest >= _NAMED_SHARE).sum())], quote=True)


def seconds(bench: Bench, settings: Settings) -> float:
    rows = min(len(bench.rows), _MOST_ROWS)
    groups = len(bench.records.demographics) * (1 + MOST_GROUPS) / 2
    model = Chosen.of(bench.plan, settings).seconds(bench, rows)
    return FOLDS * (model + groups * (0.02 + 1e-6 * rows * len(bench.records.measures)))


STUDY = StudyKind(
    name="proxies",
    title=later("Proxies"),
    question=later("What do the inputs reveal about who a student is, and which of them make a gap in risk?"),
    options=(
        Option(
            "attribute",
            later("Demographic column"),
            "attribute",
            help=later("Whose gap in risk to take apart. Left empty, it is the group most clearly at higher risk."),
        ),
        Option("group", later("Group"), "group", help=later("It is compared with everyone else.")),
        MODEL,
    ),
    run=run,
    seconds=seconds,
)
