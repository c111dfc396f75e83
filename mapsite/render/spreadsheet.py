"""CSV in which a spreadsheet finds no formula, and takes no text for a number or a date."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

LIST_SEPARATOR = " | "
_LONGEST_CELL = 32_767  # Excel's, in UTF-16 units

_MONTH = (
    r"(?:jan(?:uary?|vier|v)?|f[eé]b(?:ruary?)?|f[eé]vr(?:ier)?|m[aä]r(?:ch|z|s)?|mrz|apr(?:il)?|avr(?:il)?"
    r"|ma[iy]|jun[ei]?|juin|jul[iy]?|juil(?:let)?|aug(?:ust)?|août|sep(?:t(?:emb(?:er|re))?)?"
    r"|o[ck]t(?:ob(?:er|re))?|nov(?:emb(?:er|re))?|d[eé][cz](?:emb(?:er|re))?)"
)
_MISREAD = re.compile(
    rf"""
    \s*[=+\-@＝＋－＠] | ['\#]  # a formula, our own mark, an error value
    | \s*(?:true|false|wahr|falsch|vrai|faux)\s*$
    | (?!(?:0|[1-9][0-9]{{0,10}})$)  # a whole number this short is shown as it is
      (?=\D*\d)(?:[\d\s.,:/()+\-%$€£¥年月日時时分秒]|(?<=[\d.])e(?=[-+\d])|(?<=\d)[tz]
      |{_MONTH}|(?<=[\d\s])[ap]m?)++$
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Where lists are written with semicolons, Excel starts a cell after each, even between quotation marks.
_FORMULA_WITHIN = re.compile(r';(?=["=+\-@])')
_BREAKS = re.compile(r"[\x00-\x1f]+")


@lru_cache(maxsize=4096)  # most cells repeat
def as_text(text: str) -> str:
    if ";" in text or not text.isprintable():
        text = _FORMULA_WITHIN.sub("; ", _BREAKS.sub(" ", text))
    if _MISREAD.match(text):
        text = "'" + text
    if len(text) > _LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * _LONGEST_CELL:
        return units[: 2 * (_LONGEST_CELL - 1)].decode("utf-16-le", "ignore") + "…"
    return text


def _cell(value: object) -> object:
    if value is None or type(value) is int:
        return value
    match value:
        case str():
            return as_text(value)
        case bool():
            return "true" if value else "false"
        case float() if value.is_integer():
            return int(value)
        case list() | tuple():
            return as_text(LIST_SEPARATOR.join(value))
        case dict():
            return as_text(json.dumps(value, ensure_ascii=False)) if value else None
    return value


@contextmanager
def csv_file(path: Path, columns: Iterable[str]) -> Iterator[Callable[[Iterable[object]], object]]:
    """Gives a function that writes a row."""
    # Without the byte order mark, Excel reads the file in the computer's legacy encoding.
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\ufeff")
        writer = csv.writer(file)
        writer.writerow(columns)
        yield lambda row: writer.writerow([as_text(own) if type(own) is str else _cell(own) for own in row])
