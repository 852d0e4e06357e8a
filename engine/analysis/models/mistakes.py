"""The students whom a list got wrong, and how they differ from those whom it got right."""

from collections.abc import Iterator

import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import MODEL, Chosen, in_use, unlike_the_lists, with_remedy
from engine.analysis.models.mistake_inputs import gaps_chart, inputs_table
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Settings, Study, StudyKind, Table
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.evaluation.cut_offs import confusion
from engine.evaluation.ranking import VENTILES
from engine.fairness.tallies import FALSE_ALARM, MISSED, states
from engine.plan import roles


def _run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    bench = sampled(bench)
    chosen, learn = Chosen.of(bench.plan, settings), with_remedy(bench.plan, settings)
    ranked = bench.ranked(bench.risks(learn, progress.part(0, 0.95)))
    state = states(ranked)
    inputs = inputs_table(bench, state)
    missed = _students(bench, ranked[state == MISSED].sort_values(["risk", "tie"]))
    false_alarms = _students(bench, ranked[state == FALSE_ALARM].sort_values(["risk", "tie"], ascending=False))
    return Study(
        (*unlike_the_lists(bench, settings, has_remedy=in_use(settings)), *_conclusions(ranked, chosen.name)),
        bench.population,
        (
            gaps_chart(inputs.data),
            inputs,
            Table("missed", tr("Failed, but not listed"), *missed, tr("The lowest risks come first.")),
            Table("false-alarms", tr("Listed, but passed"), *false_alarms, tr("The highest risks come first.")),
        ),
    )


def _students(bench: Bench, ranked: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, tuple[str, str]]]:
    labels = {
        roles.NAME: tr("Name"),
        roles.SCHOOL: tr("School"),
        roles.GRADE: tr("Grade"),
        roles.COURSE: tr("Course"),
    }
    shown = {
        "id": (tr("Id") if bench.plan.having(roles.ID) else tr("Row"), ""),
        **{role: (label, "") for role, label in labels.items() if bench.plan.having(role)},
        "year": (tr("Year"), ""),
        "risk": (tr("Risk"), ".1%"),
        "ventile": (tr("Ventile"), "d"),
    }
    return ranked[list(shown)].reset_index(drop=True), shown


def _conclusions(ranked: pd.DataFrame, model: str) -> Iterator[str]:
    failed, listed = ranked["failed"].to_numpy(), ranked["listed"].to_numpy()
    counts, missed = confusion(failed, listed), ranked[failed & ~listed]
    yield tr(
        "{model}: the list missed {missed:,} of the {failures:,} who failed, and {false_alarms:,} of the {listed:,} on "
        "it passed.",
        model=model,
        missed=counts.missed,
        failures=failed.sum(),
        false_alarms=counts.false_alarms,
        listed=listed.sum(),
    )
    if (no_room := int(failed.sum() - listed.sum())) > 0:
        yield tr("More failed than the list has places, so even a perfect one would miss {count:,}.", count=no_room)
    if len(missed):
        yield tr(
            "Of those missed, {share:.0%} were ranked in the safer half, where a somewhat longer list would not reach.",
            share=(missed["ventile"] > VENTILES // 2).mean(),
        )
    if missed["newcomer"].any():
        yield tr(
            "Newcomers are {missed:.0%} of those missed, and {failed:.0%} of all who failed.",
            missed=missed["newcomer"].mean(),
            failed=ranked["newcomer"][failed].mean(),
        )
    if counts.false_alarms:
        yield tr("A false alarm is not always an error: the student may have passed because help was given.")


def _seconds(bench: Bench, settings: Settings) -> float:
    return 1 + fold_seconds(bench, Chosen.of(bench.plan, settings))


STUDY = StudyKind(
    "mistakes",
    later("Mistakes"),
    later("Whom did the list get wrong, and what sets them apart?"),
    (MODEL,),
    _run,
    _seconds,
)
