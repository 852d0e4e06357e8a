"""A study's settings, from the plan file, the command line, the window or a program, checked in one way."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from engine.analysis.bench import Bench
from engine.analysis.catalogue import kind_of
from engine.analysis.study import Option, Settings, StudyKind
from engine.core.findings import Refusal
from engine.core.text import fold, listing
from engine.fairness.groups import attributes
from engine.plan.model import Plan

FROM_DATA = ("attribute", "group", "mark")
_MOST_LISTED = 30


def check_analysis(plan: Plan) -> None:
    """Refuse a misspelt study, setting or value anywhere under the plan's `[analysis]`."""
    for name, given in plan.analysis.items():
        settled(kind_of(name), given)


def settled(kind: StudyKind, given: Settings) -> dict[str, Any]:
    """A value for every option. Those that depend on the files are checked later, by `fitted`."""
    names = [option.name for option in kind.options]
    for setting in given:
        if setting not in names:
            code = "study-setting" if names else "study-no-settings"
            raise Refusal(code, study=kind.name, setting=setting, allowed=", ".join(names))
    return {
        option.name: _value(kind, option, given[option.name]) if option.name in given else option.default
        for option in kind.options
    }


def fitted(kind: StudyKind, settings: Settings, bench: Bench) -> dict[str, Any]:
    """The settings, with columns and groups spelt as the files spell them."""
    found = dict(settings)
    # A column comes before its groups.
    for option in sorted(kind.options, key=lambda option: option.kind == "group"):
        if option.kind in FROM_DATA and found[option.name]:
            if option.kind == "group" and not found[column := _column_setting(kind)]:
                raise Refusal("study-group-alone", study=kind.name, setting=option.name, attribute=column)
            found[option.name] = _one(kind, option, found[option.name], offered(kind, option, found, bench))
    return found


def offered(kind: StudyKind, option: Option, settings: Settings, bench: Bench) -> Mapping[str, str]:
    """The values that the files allow for an option of a kind in `FROM_DATA`, each with its label."""
    records, plan = bench.records, bench.plan
    if option.kind == "attribute":
        return {column: plan.label(column) for column in records.demographics}
    if option.kind == "mark":
        return {column: plan.label(column) for column in map(records.source, bench.marks)}
    column = fold(str(settings.get(_column_setting(kind), "")))
    divisions = attributes(records, bench.links, bench.rows) if column else ()
    return {group: group for division in divisions if fold(division.name) == column for group in division.groups}


def _column_setting(kind: StudyKind) -> str:
    return next(option.name for option in kind.options if option.kind == "attribute")


def _value(kind: StudyKind, option: Option, value: object) -> object:
    if option.kind == "number":
        return _number(kind, option, value)
    if option.kind == "one":
        return _one(kind, option, value, option.choices)
    if option.kind == "several":
        return _several(kind, option, value)
    return str(value).strip()


def _number(kind: StudyKind, option: Option, value: object) -> int:
    (least, most), text = option.within, str(value).strip()
    if not (text.removeprefix("-").isdecimal() and least <= int(text) <= most):
        raise Refusal("study-number", study=kind.name, setting=option.name, value=value, least=least, most=most)
    return int(text)


def _one(kind: StudyKind, option: Option, value: object, allowed: Collection[str]) -> str:
    text = str(value)
    alike = (choice for choice in allowed if fold(choice) == fold(text))
    if (found := text if text in allowed else next(alike, None)) is None:
        code, listed = "study-value" if allowed else "study-no-values", listing(allowed, _MOST_LISTED, quote=True)
        raise Refusal(code, study=kind.name, setting=option.name, value=value, allowed=listed)
    return found


def _several(kind: StudyKind, option: Option, value: object) -> tuple[str, ...]:
    """From a list, or text with commas. They come back in the option's own order, so that theirs changes nothing."""
    parts = value.split(",") if isinstance(value, str) else value if isinstance(value, Iterable) else [value]
    picked = {_one(kind, option, part, option.choices) for part in parts if str(part).strip()}
    if option.default and not picked:
        raise Refusal("study-none-picked", study=kind.name, setting=option.name, allowed=", ".join(option.choices))
    return tuple(choice for choice in option.choices if choice in picked)
