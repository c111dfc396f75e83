"""Dates as legal texts and spreadsheets spell them."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from babel.dates import get_month_names

from mapsite.settings import DateOrder

_ROC_EPOCH = 1911
_LONGEST = 2000  # characters, beyond any title
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_MONTH = r"(?P<month>[^\W\d_]{3,10})\.?"
_SPELLINGS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"^(?P<year>\d{3,4})(?P<month>\d\d)(?P<day>\d\d)$",
        r"(?:^(?=[01]\d\d)|民國 ?)(?P<year>\d{2,3})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>\d{2,4}) ?年 ?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?日",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ -]{_MONTH},?[ -](?P<year>\d{{4}})",
        rf"\b{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
    )
]
_EITHER_ORDER = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4})(?!\d)")


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        name.lower().rstrip("."): number
        for locale in ("en", "de", "fr")
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=locale).items()
    }


def _date(year: str, month: str, day: str) -> datetime.date | None:
    try:
        return datetime.date(
            int(year) + (_ROC_EPOCH if len(year) < 4 else 0),
            int(month) if month.isdigit() else _months()[month.lower()],
            int(day),
        )
    except KeyError, ValueError:
        return None


def date_order_of(dates: Iterable[str]) -> DateOrder:
    """Of a column of dates: one like 25/03/2024 settles the rest, unless another contradicts it."""
    slashed = [match for date in dates if (match := _EITHER_ORDER.match(date.strip()))]
    day_first, month_first = (any(int(match[part]) > 12 for match in slashed) for part in (1, 2))
    return "unknown" if day_first == month_first else "day-first" if day_first else "month-first"


def find_date(text: str, order: DateOrder = "unknown") -> datetime.date | None:
    """The first date in a short text. One like 01/02/2024 is none unless its order is known."""
    if _ISO.fullmatch(text):  # most are, and a table may hold a great many
        return _date(*text.split("-"))
    return _spelled_date(text[:_LONGEST], order) if text else None


@lru_cache(maxsize=1024)  # a court decides many cases a day
def _spelled_date(text: str, order: DateOrder) -> datetime.date | None:
    text = unicodedata.normalize("NFKC", text).strip()
    matches = (match for spelling in _SPELLINGS for match in spelling.finditer(text))
    for match in sorted(matches, key=re.Match.start):
        if date := _date(**match.groupdict()):
            return date
    if slashed := _EITHER_ORDER.match(text):
        first, second, year = slashed.groups()
        readings = {"month-first": _date(year, first, second), "day-first": _date(year, second, first)}
        possible = set(readings.values()) - {None}
        return possible.pop() if len(possible) == 1 else readings.get(order)
    return None
