"""The caption of a Chinese judgment that came as bare text: its court, its number and its date."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from mapsite.document import Block
from mapsite.law.numerals import NUMBER, to_number
from mapsite.text.dates import find_date

_HEADING_BLOCKS = 4
_COURT = re.compile(r"\w{2,20}?法院(?:\w{2,3}(?:分院|簡易庭))?")
_CASE_NUMBER = re.compile(rf"(?:{NUMBER}年度\w{{1,8}}?字第{NUMBER}號|[（(]\d{{4}}[）)]\w{{1,20}}号)$")
_DATE_LINE = re.compile(rf"(?:(?:中華)?民國)?({NUMBER})年({NUMBER})月({NUMBER})日")


class Caption(NamedTuple):
    court: str
    number: str
    date: datetime.date | None


def _unspaced(block: Block) -> str:
    return "".join(block.text.split())


def spelled_date(text: str) -> datetime.date | None:
    """A date such as 二〇二三年五月四日, if the text is nothing else."""
    match = _DATE_LINE.fullmatch(text)
    return match and find_date("{}年{}月{}日".format(*map(to_number, match.groups())))


def read_caption(blocks: Sequence[Block]) -> Caption | None:
    heading = [_unspaced(block) for block in blocks[:_HEADING_BLOCKS]]
    court = _COURT.match(heading[0]) if heading else None
    number = court and next(filter(None, map(_CASE_NUMBER.search, heading)), None)
    if not court or not number:
        return None
    # The judges' date comes before the clerk's.
    date = next(filter(None, map(spelled_date, map(_unspaced, blocks))), None)
    return Caption(court[0], number[0], date)
