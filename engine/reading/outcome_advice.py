"""Finding the column that says who failed, and what its values mean."""

from collections import Counter
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from engine.core.text import fold
from engine.plan.model import Outcome
from engine.reading.cells import counts, loose_spelling, stack, unify
from engine.reading.presets import preset_of
from engine.reading.sources import Sources
from engine.reading.table import column_through, headers
from engine.reading.vocabulary import Meaning, demographic_lock, means, mentions, outcome_meaning

_MOST_VALUES = 30


@dataclass(frozen=True)
class OutcomeValue:
    """A value of the outcome column, the past rows that hold it, and its meaning (None if not recognised)."""

    value: str
    rows: int
    meaning: Meaning | None


def outcome_values(sources: Sources, column: str) -> list[OutcomeValue]:
    """The column's values in past years, commonest first; then blank, as the empty text."""
    values, known = _by_vocabulary(sources, column), _from_preset(sources)
    if known is None or known.below is not None or fold(known.columns[0]) != fold(column):
        return values
    return [replace(found, meaning=_by_patterns(found.value, known)) for found in values]


def outcome_column(sources: Sources) -> str | None:
    """The likeliest outcome column, even if its values are not recognised."""
    if known := _from_preset(sources):
        return next(header for header in headers(sources.history) if fold(header) == fold(known.columns[0]))
    ranks = {column: rank for column in headers(sources.history) if (rank := _rank(sources, column))}
    return max(ranks, key=ranks.__getitem__, default=None)


def stated_outcome(sources: Sources) -> Outcome | None:
    """What a column says. Dropping out counts as failing. Transfers, and values not recognised, are left out."""
    column, known = outcome_column(sources), _from_preset(sources)
    if column is None or (known and known.below is not None):
        return known
    values = outcome_values(sources, column)
    if known is None:
        return _outcome(column, values)
    failed, passed = (_values_meaning(values, meaning) for meaning in ("failed", "passed"))
    return Outcome((column,), failed or tuple(value.strip("*") for value in known.failed), passed) if passed else None


def _from_preset(sources: Sources) -> Outcome | None:
    """The preset's outcome whose columns the most past tables have, if none of them is demographic."""

    def tables_with(outcome: Outcome) -> int:
        return sum(all(map(table.has, outcome.columns)) for table in sources.history)

    def is_locked(column: str) -> bool:
        return bool(demographic_lock(column, column_through(sources.history, column)))

    preset = preset_of(sources.history)
    stated = [outcome for outcome in (preset.outcomes if preset else ()) if outcome.columns and tables_with(outcome)]
    return max((one for one in stated if not any(map(is_locked, one.columns))), key=tables_with, default=None)


def _by_patterns(value: str, known: Outcome) -> Meaning:
    def fits(patterns: tuple[str, ...]) -> bool:
        return any(fnmatchcase(loose_spelling(value), loose_spelling(one).replace("[", "[[]")) for one in patterns)

    return "failed" if fits(known.failed) else "passed" if fits(known.passed) else "left_out"


def _by_vocabulary(sources: Sources, column: str) -> list[OutcomeValue]:
    cells = unify(column_through(sources.history, column))
    rows = Counter(dict(zip(cells.cat.categories, counts(cells).tolist(), strict=True)))
    values = [OutcomeValue(value, count, outcome_meaning(value, column)) for value, count in rows.most_common()]
    blanks = int(cells.isna().sum())
    return [*values, OutcomeValue("", blanks, "left_out")] if blanks else values


def _values_meaning(values: list[OutcomeValue], meaning: str) -> tuple[str, ...]:
    return tuple(found.value for found in values if found.meaning == meaning)


def _outcome(column: str, values: list[OutcomeValue]) -> Outcome | None:
    failed, passed = (_values_meaning(values, meaning) for meaning in ("failed", "passed"))
    recognised = sum(v.rows for v in values if v.value and v.meaning)
    unknown = sum(v.rows for v in values if v.meaning is None)
    return Outcome((column,), failed, passed) if failed and passed and recognised > unknown else None


def _rank(sources: Sources, column: str) -> tuple[bool, ...] | None:
    parts = [table.column(column) for table in sources.history]
    if mentions(column, "earlier", "subject") or max(len(part.cat.categories) for part in parts) > _MOST_VALUES:
        return None
    cells = stack(parts)
    if len(cells.cat.categories) < 2 or demographic_lock(column, cells):
        return None
    named = means(column, "outcome", "measure", "student")
    # "Homework completed" and "Failed subjects" can hold 0 and 1 too.
    counts_something = mentions(column, "behaviour", "course")
    readable = not counts_something and _outcome(column, _by_vocabulary(sources, column)) is not None
    awaited = sources.roster is None or sources.roster.column(column).nunique() < 2
    return (readable and awaited, readable and named, named, readable, awaited) if readable or named else None
