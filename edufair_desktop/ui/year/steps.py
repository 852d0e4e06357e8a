"""Each step of the school year: its words, the files that it asks for, and what it does with them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from edufair_desktop.ui.project.times import moment
from engine import Plan, Progress
from engine.core.language import later, tr
from engine.plan import roles
from engine.plan.answers import Answer
from engine.plan.method import RULE
from engine.project.contents import Run
from engine.project.project import YEAR_END, Project
from engine.year import lists
from engine.year.checkpoint import add_checkpoint
from engine.year.next_year import begin_year, ranking_by
from engine.year.places import set_places
from engine.year.update import update_roster
from engine.year.year_end import close_year


@dataclass(frozen=True)
class Field:
    """`many` files are also optional."""

    words: str
    many: bool = False
    applies: Callable[[Plan], object] = lambda plan: True


@dataclass(frozen=True)
class Given:
    files: Mapping[Field, Sequence[Path]]
    option: Any
    answers: Sequence[Answer] = ()

    def one(self, field: Field) -> Path:
        return self.files[field][0]


@dataclass(frozen=True)
class Step:
    """`options` are the answers to `question`, the usual one first. It is asked only if there are several."""

    kind: str
    title: str
    about: str
    action: str
    fields: tuple[Field, ...]
    perform: Callable[[Project, Given, Progress], Run]
    question: str = ""
    options: Callable[[Project | None, Plan], dict[Any, str]] = lambda project, plan: {}
    applies: Callable[[Plan], object] = lambda plan: True


ROSTER = Field(later("The whole roster, as it is now"))
MARKS = Field(later("This term’s marks"))
PAST_MARKS = Field(later("The same term in past years (the first time only)"), many=True)
PLACES = Field(later("The table of places"))
EXPORT = Field(later("The finished year’s export"))
NEW_ROSTER = Field(later("The new year’s roster"))
NEXT_GRADES = Field(NEW_ROSTER.words, applies=lambda plan: plan.outcome and plan.outcome.repeats_grade)
SIDES = Field(later("New teaching groups or other side tables (optional)"), many=True, applies=lambda plan: plan.extra)


def run_title(run: Run) -> str:
    return tr("{year}, run {run} of {when}", year=run.school_year, run=run.number, when=moment(run.made))


def _update(project: Project, given: Given, progress: Progress) -> Run:
    return update_roster(project, given.one(ROSTER), given.files[SIDES], given.answers, progress)


def _checkpoint(project: Project, given: Given, progress: Progress) -> Run:
    return add_checkpoint(project, given.one(MARKS), given.files[PAST_MARKS], given.option, given.answers, progress)


def _close(project: Project, given: Given, progress: Progress) -> Run:
    run, roster = project.run(given.option) if given.option else None, next(iter(given.files[NEXT_GRADES]), None)
    return close_year(project, given.one(EXPORT), given.files[SIDES], roster, run, given.answers, progress)


def _begin(project: Project, given: Given, progress: Progress) -> Run:
    answers = [ranking_by(given.option == RULE), *given.answers]
    return begin_year(project, given.one(EXPORT), given.one(NEW_ROSTER), given.files[SIDES], answers, progress)


def _terms(project: Project | None, plan: Plan) -> dict[Any, str]:
    last = int(roles.known_from(plan.as_of) or 0)
    return {None: tr("A new term’s"), last: tr("Corrections to checkpoint {number}", number=last)} if last else {}


def _issued(project: Project | None, plan: Plan) -> dict[Any, str]:
    return {
        run.number: run_title(run)
        for run in ((lists.first_day_list(project), *reversed(lists.all_lists(project))) if project else ())
    }


def _rankings(project: Project | None, plan: Plan) -> dict[Any, str]:
    return (
        {RULE: tr("By rule, as this year"), None: tr("By a forecast, if one can be made")} if plan.model == RULE else {}
    )


STEPS = (
    Step(
        lists.UPDATE,
        later("Roster update"),
        later(
            "When students arrive or leave. Those who stay keep their place, decisions and notes, and arrivals are "
            "listed at the issued cut-off."
        ),
        later("Update the roster"),
        (ROSTER, SIDES),
        _update,
    ),
    Step(
        lists.CHECKPOINT,
        later("A term’s marks"),
        later(
            "Rank everyone again, and see who is new on the list and who has left it. The forecast needs the same "
            "term of past years, with the same headings, to learn what the marks mean."
        ),
        later("Add the marks"),
        (MARKS, PAST_MARKS),
        _checkpoint,
        later("These marks are"),
        _terms,
    ),
    Step(
        YEAR_END,
        later("Year end"),
        later("Import the outcomes, and see how the issued list did and whom it served worse. No list changes."),
        later("Check the list"),
        (EXPORT, NEXT_GRADES, SIDES),
        _close,
        later("The list to check"),
        _issued,
    ),
    Step(
        lists.NEXT_YEAR,
        later("Next year"),
        later("The forecast learns from the finished year too, and ranks the new roster. Your choices are kept."),
        later("Make next year’s lists"),
        (EXPORT, NEW_ROSTER, SIDES),
        _begin,
        later("Rank the students"),
        _rankings,
    ),
    Step(
        lists.PLACES,
        later("Places for each school"),
        later("Import a table of two columns: each school, and how many students it can support."),
        later("Use these places"),
        (PLACES,),
        lambda project, given, progress: set_places(project, given.one(PLACES), progress),
        applies=lambda plan: plan.having(roles.SCHOOL),
    ),
)
