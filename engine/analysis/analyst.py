"""Running studies on one plan's files."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.analysis.bench import Bench
from engine.analysis.catalogue import kind_of
from engine.analysis.settings import FROM_DATA, check_analysis, fitted, offered, settled
from engine.analysis.study import Choice, Settings, Study, StudyKind
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.core.threads import no_library_threads
from engine.plan.model import Plan
from engine.reading.sources import Sources, read_sources


@dataclass(frozen=True, eq=False)
class Finished(Study):
    """A study, with what it was run on."""

    kind: StudyKind = field(kw_only=True)
    settings: Settings = field(kw_only=True)
    plan: Plan = field(kw_only=True)


class Analyst:
    """Reads and links a plan's files once, for any number of studies. The caller's settings go over the plan's."""

    def __init__(self, plan: Plan, progress: Progress = SILENT, sources: Sources | None = None) -> None:
        check_analysis(plan)
        self.plan = plan
        self.sources = sources or read_sources(plan, progress.part(0, 0.5, tr("Reading the files")))
        self._bench = Bench.of(plan, self.sources, progress.part(0.5, 1, tr("Linking the years")))

    def settings(self, name: str, /, **given: object) -> dict[str, Any]:
        """Every setting of the study, as it would be run."""
        kind = kind_of(name)
        return fitted(kind, settled(kind, {**self.plan.analysis.get(name, {}), **given}), self._bench)

    def offers(self, name: str, /, **given: object) -> dict[str, Mapping[str, str]]:
        """The values, with their labels, of each setting that names a column or a group."""
        kind, settings = kind_of(name), {**self.plan.analysis.get(name, {}), **given}
        asked = (option for option in kind.options if option.kind in FROM_DATA)
        return {option.name: offered(kind, option, settings, self._bench) for option in asked}

    def seconds(self, name: str, /, **given: object) -> float:
        """Roughly how long the study will take."""
        return kind_of(name).seconds(self._bench, self.settings(name, **given))

    def study(self, name: str, /, progress: Progress = SILENT, **given: object) -> Finished:
        kind, settings = kind_of(name), self.settings(name, **given)
        with no_library_threads(), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            found = kind.run(self._bench, settings, progress.part(0, 1, tr(kind.title)))
        choices = tuple(map(self._before_guards, found.choices))
        return Finished(
            found.conclusions, found.population, found.parts, choices, kind=kind, settings=settings, plan=self.plan
        )

    def _before_guards(self, choice: Choice) -> Choice:
        """A study's plan has its leaks and proxies already moved. Run as it is, it would no longer report them."""
        guarded = vars(self._bench.plan)
        changes = {setting: value for setting, value in vars(choice.plan).items() if value != guarded[setting]}
        return replace(choice, plan=replace(self.plan, **changes))


def analyse(plan: Plan, name: str, /, progress: Progress = SILENT, **settings: object) -> Finished:
    """Run one study. Raises `Refusal` when it cannot be done as asked, and `Cancelled` when told to stop."""
    settled(kind_of(name), settings)
    return Analyst(plan, progress.part(0, 0.1)).study(name, progress.part(0.1, 1), **settings)
