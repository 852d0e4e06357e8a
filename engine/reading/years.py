"""Putting school years in order: 2024, 2024/25, 2013B."""

import re
from collections.abc import Iterable

from engine.core.findings import Refusal
from engine.core.text import fold, quoted

YearKey = tuple[int, str]

_SPAN = re.compile(r"(?<!\d)((?:19|20)\d\d)\s*[-/–_]?\s*((?:19|20)?\d\d)(?!\d)")
_SHORT_SPAN = re.compile(r"(?<!\d)(\d\d)\s*[-/–_]\s*(\d\d)(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d")
_TERM = re.compile(r"[a-z]?\d*")


def year_keys(labels: Iterable[str], column: str) -> dict[str, YearKey]:
    """A sort key for each label. Spellings of one year, such as 2024/25 and 2024-2025, share a key."""
    keys = {label: year_key(label) for label in labels}
    known = {label: key for label, key in keys.items() if key}
    rests = {rest for _, rest in known.values()}
    # "Spring" and "Autumn" have no order that holds in both hemispheres.
    unordered = [label for label, (_, rest) in known.items() if len(rests) > 1 and not _TERM.fullmatch(rest)]
    if strange := [label for label in keys if label not in known] or unordered:
        raise Refusal("strange-year", column=column, values=quoted(sorted(strange)))
    return {label: (year, rest.zfill(4)) for label, (year, rest) in known.items()}


def year_key(label: str) -> YearKey | None:
    """The first year that the label names, or else its number (`Year 2`), and what is left of it."""
    text = re.sub(r"[.,]0+$", "", fold(label))
    named = _YEAR.search(text)
    if span := _span_in(text):
        year = int(span[1])
        return year if named else year + (1900 if year > 69 else 2000), _rest(text, span)
    found = named or re.search(r"\d{1,9}", text)
    return (int(found[0]), _rest(text, found)) if found else None


def is_span(label: str) -> bool:
    """Whether the label names both of a school year's calendar years."""
    return _span_in(fold(label)) is not None


def _span_in(text: str) -> re.Match[str] | None:
    spans = (_SPAN if _YEAR.search(text) else _SHORT_SPAN).finditer(text)
    return next((span for span in spans if (int(span[2]) - int(span[1])) % 100 == 1), None)


def calendar_key(label: str) -> YearKey | None:
    """The label's key, if it names a year of the calendar."""
    key = year_key(label)
    return key if key and 1900 <= key[0] < 2100 else None


def _rest(text: str, found: re.Match[str]) -> str:
    return re.sub(r"[\W_]", "", text[: found.start()] + text[found.end() :])
