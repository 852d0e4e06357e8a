"""The one model that a study is about: the plan's, or another by name."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.bench import Bench
from engine.analysis.study import Option, Settings
from engine.core.language import later, tr
from engine.evaluation.splits import MOSTLY_NEW
from engine.fairness.remedies import remedied
from engine.models.choice import NAMES, describe, fit_seconds, learning
from engine.models.lesson import Learn
from engine.plan.method import LEARNERS, RECOMMENDED, RULE, Method
from engine.plan.model import Plan

IN_USE = "in-use"
MODEL = Option(
    "model",
    later("Model"),
    "one",
    IN_USE,
    {IN_USE: later("The one that makes the lists"), **{key: NAMES[key] for key in (RECOMMENDED, *LEARNERS)}},
)
_FEATURES_OF_A_COLUMN = 2


def in_use(settings: Settings) -> bool:
    """Whether the study is of the model that makes the lists. One that offers no choice of model always is."""
    return bool(settings.get("model", IN_USE) == IN_USE)


@dataclass(frozen=True)
class Chosen:
    model: str
    method: Method

    @classmethod
    def of(cls, plan: Plan, settings: Settings) -> Chosen:
        """A model named in the settings has the usual steps, and the plan's years."""
        if not in_use(settings):
            return cls(settings["model"], Method(cohorts=plan.method.cohorts))
        return cls(RECOMMENDED if plan.model == RULE else plan.model, plan.method)

    @property
    def learn(self) -> Learn:
        return learning(self.model, self.method)

    @property
    def name(self) -> str:
        return describe(self.model, self.method)

    def but(self, **steps: Any) -> Chosen:
        return replace(self, method=replace(self.method, **steps))

    def adopted(self, plan: Plan) -> Plan:
        return replace(plan, model=self.model, method=self.method)

    def seconds(self, bench: Bench, rows: int) -> float:
        """For one fit. Building the features just to count them would not be instant."""
        return fit_seconds(self.model, self.method, rows, _FEATURES_OF_A_COLUMN * len(bench.records.measures) + 10)


def with_remedy(plan: Plan, settings: Settings) -> Learn:
    """The plan's remedy goes with the model in use, and not with one that is named."""
    return remedied(Chosen.of(plan, settings).learn, plan.remedy if in_use(settings) else None)


def unlike_the_lists(bench: Bench, settings: Settings, has_remedy: bool = False) -> list[str]:
    """How the model that was studied differs from what makes the lists, where the analyst did not ask for that."""
    plan, records = bench.plan, bench.records
    if plan.model == RULE and in_use(settings):
        return [tr("Your lists are made by rule. This study is of the recommended model instead.")]
    if records.year[-1] == 1 and len(records.roster) and bench.links.known[records.roster].mean() > MOSTLY_NEW:
        return [tr("With one past year, a model cannot learn from last year’s marks, and your lists may be by rule.")]
    return [tr("These figures are without your fairness remedy.")] if plan.remedy and not has_remedy else []
