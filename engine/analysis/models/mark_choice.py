"""Which mark to predict."""

import numpy as np

from engine.analysis.bench import Bench
from engine.core.findings import Refusal
from engine.core.text import fold, listing
from engine.evaluation.metrics import auc
from engine.plan import roles
from engine.reading.vocabulary import mentions

_MARKS = ("mark", "subject", "score", "grade_or_mark")
_NOT_MARKS = ("absence", "attendance", "behaviour", "failures", "size", "date")


def chosen_mark(bench: Bench, asked: str) -> str:
    """The name of a measure: the one asked for, else the outcome's mark, else the mark that says most about failing."""
    records, outcome, numbers = bench.records, bench.plan.outcome, bench.marks
    if asked:
        if named := [name for name in numbers if fold(records.source(name)) == fold(asked)]:
            return named[0]
        if numbers:
            columns = listing(dict.fromkeys(map(records.source, numbers)), quote=True)
            raise Refusal("study-not-a-mark", column=asked, columns=columns)
    deciding = bench.plan.outcome_columns if outcome and outcome.below is not None else []
    marks = [name for name in numbers if records.source(name) in deciding]
    if not (marks := marks or [name for name in numbers if _could_be_mark(bench, name)]):
        raise Refusal("study-no-mark")
    named = [name for name in marks if mentions(records.source(name), *_MARKS)]
    return max(named or marks, key=lambda name: _telling(bench, name))


def _could_be_mark(bench: Bench, name: str) -> bool:
    column, values = bench.records.source(name), bench.records.numbers(name)[bench.rows]
    final = bench.plan.columns[column] == roles.YEAR_END or bench.records.measures[name].dated
    if not final or column in bench.plan.outcome_columns:
        return False
    return not mentions(column, *_NOT_MARKS) and len(np.unique(values[~np.isnan(values)])) > 2


def _telling(bench: Bench, name: str) -> float:
    """How well it separates those who failed. A mark that few students have counts for little."""
    values = bench.records.numbers(name)[bench.rows]
    known = ~np.isnan(values)
    failed = bench.failed[known]
    return abs(auc(failed, values[known]) - 0.5) * float(known.mean()) if 0 < failed.sum() < len(failed) else 0.0
