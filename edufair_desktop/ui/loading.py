"""Loading the heavy libraries in background jobs, before they are needed."""

import gc
from importlib import import_module

from engine import Progress

_FROZEN: set[tuple[str, ...]] = set()


def load_reader(progress: Progress) -> None:
    _load(progress, "engine.reading.suggest", "engine.reading.template", "engine.reports.phrases")


def load_learners(progress: Progress) -> None:
    _load(progress, "engine.forecast", "engine.models.blend", "engine.analysis.analyst", "engine.year.stories")
    _load(progress, "engine.reports.folder", "engine.reports.handouts", "matplotlib.figure")


def _load(progress: Progress, *modules: str) -> None:
    for module in modules:
        progress.check()
        import_module(module)
    # Otherwise every full collection walks the libraries' own objects, and stalls the window for a fifth of a second.
    if modules not in _FROZEN:
        _FROZEN.add(modules)
        gc.freeze()
