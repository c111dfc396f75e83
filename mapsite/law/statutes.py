"""Statute files, to show the text and the penalty of an article that judgments apply."""

import datetime
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mapsite.law.china import articles as mainland
from mapsite.law.numerals import NUMBER, article_number
from mapsite.law.taiwan import law_names
from mapsite.text.dates import find_date


class Provision(NamedTuple):
    text: str  # a line for each paragraph
    penalties: tuple[str, ...]  # each range that it states, in its own words: 處五年以下有期徒刑、拘役…


@dataclass(frozen=True, slots=True)
class Statute:
    law: str  # as in `Article.law`
    date: datetime.date | None  # of this version, which may be later than the one that a court applied
    articles: Mapping[str, Provision]  # by number, as in `Article.article`


_KINDS = "死刑|[無无]期徒刑|有期徒刑|拘役|管制|[罰罚]金|[沒没]收[財财][產产]"
_PENALTY = re.compile(
    rf"(?:(?<=[，；：])|^)(?:[各均]|對.{{1,12}}?|对.{{1,20}}?)?((?:[處处]|科|判处)[^，。；：\n]{{0,60}}?(?:{_KINDS})[^，。；：\n]{{0,60}}"
    r"(?:，(?:得?[併并]科|(?:可以)?并处|或科|或者单处)[^，。；：\n]{1,60}){0,2})",
    re.MULTILINE,
)
_TAIWANESE_NUMBER = re.compile(r"第\s*(\d{1,5})(?:-(\d{1,3}))?\s*條")
_MAINLAND_ARTICLE = re.compile(rf"第({NUMBER})条(?:之({NUMBER}))?(?:\s+|$)")
_MAINLAND_DATE = re.compile(r"\d{4}年\d{1,2}月\d{1,2}日")


def _provision(text: str) -> Provision:
    text = "\n".join(line.strip() for line in text.splitlines() if line.strip())
    return Provision(text, tuple(dict.fromkeys(_PENALTY.findall(text))))


def _read_ministry_json(text: str) -> Statute | None:
    """A law from Taiwan's Ministry of Justice."""
    try:
        record = json.loads(text.removeprefix("\ufeff"))
    except ValueError, RecursionError:
        return None
    if not isinstance(record, dict):
        return None
    name, entries = record.get("法規名稱"), record.get("法規內容")
    if not isinstance(name, str) or not isinstance(entries, list):
        return None
    articles = {}
    for entry in entries:
        heading = _TAIWANESE_NUMBER.match(str(entry.get("條號")).strip()) if isinstance(entry, dict) else None
        number = article_number(*heading.groups()) if heading else None
        if number and isinstance(words := entry.get("條文內容"), str):
            articles[number] = _provision(words)
    date = str(record.get("最新異動日期"))
    return Statute(law_names.law_name(name), find_date(date), articles)


def _read_mainland_markdown(text: str) -> Statute | None:
    """A title, the dates of adoption and amendment, then a paragraph that opens each article."""
    title, *lines = [line.strip() for line in text.removeprefix("\ufeff").strip().splitlines()] or [""]
    if not title.startswith("# "):
        return None
    paragraphs: dict[str, list[str]] = {}
    dates = []
    current: list[str] = []
    for line in lines:
        opening = _MAINLAND_ARTICLE.match(line)
        if opening and (number := article_number(*opening.groups())) and number not in paragraphs:
            current = paragraphs[number] = [line[opening.end() :]]
        elif line.startswith(("#", "<!--")):
            current = []
        elif not paragraphs and (date := _MAINLAND_DATE.match(line)):
            dates.append(find_date(date[0]))
        else:
            current.append(line)
    articles = {number: _provision("\n".join(words)) for number, words in paragraphs.items()}
    return Statute(mainland.law_name(title[2:]), max(filter(None, dates), default=None), articles)


_READERS: dict[str, Callable[[str], Statute | None]] = {
    "json": _read_ministry_json,
    "md": _read_mainland_markdown,
}


def read_statute(text: str, suffix: str) -> Statute | None:
    """None for a file that is no statute in a known form."""
    reader = _READERS.get(suffix.lower().removeprefix("."))
    statute = reader(text) if reader else None
    return statute if statute and statute.law and statute.articles else None
