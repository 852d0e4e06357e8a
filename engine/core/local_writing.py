"""One language's way of writing numbers and dates, and of counting."""

from datetime import date, datetime

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.numbers import get_decimal_symbol, get_group_symbol


class LocalWriting:
    def __init__(self, language: str) -> None:
        self._locale = locale = Locale(language)
        percent = locale.percent_formats[None].suffix[0]
        self._symbols = str.maketrans({".": get_decimal_symbol(locale), ",": get_group_symbol(locale), "%": percent})

    def is_singular(self, count: float) -> bool:
        return self._locale.plural_form(float(count)) == "one"

    def number(self, english: str) -> str:
        return english.translate(self._symbols)

    def date(self, day: date, spec: str) -> str:
        """The spec only says whether the month is named, and whether the time is shown."""
        if "%B" in spec or "%b" in spec:
            text = format_date(day, "long" if "%B" in spec else "medium", self._locale)
        else:
            text = format_skeleton("yMd", date(day.year, day.month, day.day), locale=self._locale)
        return f"{text} {day:%H:%M}" if isinstance(day, datetime) and ("%H" in spec or not spec) else text
