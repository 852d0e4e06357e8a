"""EduFair's engine: a plan goes in, immutable results come out. `docs/reference/python.md` describes its interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.core.findings import Finding, Refusal
from engine.core.progress import Cancelled, Progress
from engine.core.version import VERSION

if TYPE_CHECKING:
    from engine.analysis.analyst import Analyst, analyse
    from engine.demo.files import write_demo
    from engine.forecast import run
    from engine.plan.file import load_plan, plan_text
    from engine.plan.model import Capacity, Outcome, Plan
    from engine.reading.suggest import suggest_plan
    from engine.reports.folder import write_results
    from engine.reports.study_files import write_study
    from engine.results.results import Results

__version__ = VERSION
__all__ = [
    "Analyst",
    "Cancelled",
    "Capacity",
    "Finding",
    "Outcome",
    "Plan",
    "Progress",
    "Refusal",
    "Results",
    "analyse",
    "load_plan",
    "plan_text",
    "run",
    "suggest_plan",
    "write_demo",
    "write_results",
    "write_study",
]

# The start page and `--help` must not wait for these, most of which bring in pandas and the learners.
_ON_FIRST_USE = {
    "Analyst": "engine.analysis.analyst",
    "Capacity": "engine.plan.model",
    "Outcome": "engine.plan.model",
    "Plan": "engine.plan.model",
    "Results": "engine.results.results",
    "analyse": "engine.analysis.analyst",
    "load_plan": "engine.plan.file",
    "plan_text": "engine.plan.file",
    "run": "engine.forecast",
    "suggest_plan": "engine.reading.suggest",
    "write_demo": "engine.demo.files",
    "write_results": "engine.reports.folder",
    "write_study": "engine.reports.study_files",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(name)
    return getattr(import_module(_ON_FIRST_USE[name]), name)
