"""What a model leans on, for all students and for one."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.analysis.bench import Bench
from engine.analysis.chosen_model import MODEL, Chosen, in_use, unlike_the_lists, with_remedy
from engine.analysis.models.explain_sources import Grouping
from engine.analysis.models.explain_student import explained, first_by_hash, rows_of, subject_of
from engine.analysis.models.gains import figures
from engine.analysis.sampled_bench import fold_seconds, sampled
from engine.analysis.study import Chart, Option, Settings, Study, StudyKind, Table
from engine.cohorts.features import Feature
from engine.core.arrays import Floats, Ints
from engine.core.language import later, tr
from engine.core.progress import Progress
from engine.core.text import listing
from engine.models.lesson import Learn, Lesson, Model

_IN_FOLD = 100
_MOST_ROWS_DRAWN = 12


def _run(bench: Bench, settings: Settings, progress: Progress) -> Study:
    chosen, learn, some = Chosen.of(bench.plan, settings), with_remedy(bench.plan, settings), sampled(bench)
    asked = rows_of(bench, settings["student"]) if settings["student"] else bench.records.roster
    risks, dots = _out_of_fold(some, learn, progress.part(0, 0.7))
    candidates = asked if len(asked) else some.rows[[risks.argmax()]]
    student = explained(bench, learn, subject_of(bench, candidates), progress.part(0.7, 1))
    importance, rows = _importance(dots), dots["row"].nunique()
    conclusions = (
        *_of_all(importance, chosen, figures(some.ranked(risks))),
        *student.conclusions(),
        tr("These show what the model uses, which need not be what makes a student fail."),
        *unlike_the_lists(bench, settings, has_remedy=in_use(settings)),
    )
    sample = tr("The summary is of {rows:,} of them, taken at random.", rows=rows)
    population = f"{some.population} {sample}" if rows < len(some.rows) else some.population
    return Study(conclusions, population, (*_summary(importance, dots), *student.shown()))


def _out_of_fold(bench: Bench, learn: Learn, progress: Progress) -> tuple[Floats, pd.DataFrame]:
    """Every row's risk, and the dots of some rows of each fold."""
    dots: list[pd.DataFrame] = []
    shaded_by: dict[str, Feature] = {}

    def explaining(lesson: Lesson, step: Progress) -> Model:
        model = learn(lesson, step)
        dots.extend(_dots(bench, model, first_by_hash(bench, lesson.scored, _IN_FOLD), shaded_by))
        return model

    return bench.risks(explaining, progress), pd.concat(dots, ignore_index=True)


def _dots(bench: Bench, model: Model, rows: Ints, shaded_by: dict[str, Feature]) -> Iterator[pd.DataFrame]:
    """For each source `y`, its part `x` of each row's score, measured from the rows' average.

    The first fold fills in `shaded_by`, so that a shade means the same in all of them.
    """
    grouping, parts = Grouping.of(bench.records, model.features), model.contributions(rows)[:, :-1].astype(np.float64)
    parts -= parts.mean(axis=0)
    for name, own, feature in zip(grouping.names, grouping.summed(parts).T, grouping.leading(parts), strict=True):
        feature = shaded_by.setdefault(name, feature)
        shade = np.nan if feature.is_category else _shades(feature.values[rows])
        yield pd.DataFrame({"row": rows, "y": name, "x": own, "shade": shade})


def _importance(dots: pd.DataFrame) -> pd.DataFrame:
    sizes = dots["x"].abs().groupby(dots["y"].rename("source"), sort=False).sum() / dots["row"].nunique()
    table = pd.DataFrame({"mean_size": sizes, "share": sizes / (sizes.sum() or 1)})
    return table.sort_values("mean_size", ascending=False, kind="stable").reset_index()


def _of_all(importance: pd.DataFrame, chosen: Chosen, accuracy: Settings) -> Iterator[str]:
    if accuracy["auc_low"] <= 0.5:
        yield tr("This model is not clearly better than chance (AUC {auc:.2f}), so this may explain noise.", **accuracy)
    if len(top := importance[importance["share"] > 0].head(3)):
        yield tr(
            "{model} leans most on {sources}: {share:.0%} of all that moves its scores.",
            model=chosen.name,
            sources=listing(top["source"], quote=True),
            share=top["share"].sum(),
        )


def _summary(importance: pd.DataFrame, dots: pd.DataFrame) -> Iterator[Table | Chart]:
    top = importance.head(_MOST_ROWS_DRAWN)
    bars = pd.DataFrame({"y": top["source"], "x": top["mean_size"]})
    yield Chart("leans-on", tr("What the model leans on"), "bars", bars, tr("Mean size of its part of the score"))
    swarm = bars[["y"]].merge(dots[["y", "x", "shade"]], on="y")
    note = tr("A dot for each student, shaded by how high their value is. Categories and blanks are grey.")
    title, axis = tr("Which way each input pushes"), tr("Added to the score; more is worse")
    yield Chart("swarm", title, "swarm", swarm, axis, guide=0.0, note=note)
    shown = {"source": (tr("Input"), ""), "mean_size": (tr("Mean size"), ".3f"), "share": (tr("Share"), ".0%")}
    note = tr("Inputs that say the same thing share the credit, so a small part does not show that one is useless.")
    yield Table("importance", tr("Each input’s part"), importance, shown, note)


def _shades(values: Floats) -> Floats:
    """From 0 to 1 by rank, so that one extreme value does not wash out the rest."""
    place = pd.Series(values).rank()
    return np.asarray((place - place.min()) / ((place.max() - place.min()) or 1))


def _seconds(bench: Bench, settings: Settings) -> float:
    chosen = Chosen.of(bench.plan, settings)
    return 3 + fold_seconds(bench, chosen) + chosen.seconds(bench, len(bench.rows))


STUDY = StudyKind(
    "explain",
    later("Explanations"),
    later("What does the model lean on, and why is this student where they are?"),
    (MODEL, Option("student", later("Student’s id"), "student", help=later("If blank, the one at the highest risk."))),
    _run,
    _seconds,
)
