"""What readers of several formats must work out from bare paragraphs: their numbers, and the date."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mapsite.document import Block, Kind
from mapsite.text.dates import find_date

ENDS_SENTENCE = re.compile(r"[.:;?!。：；？！][\"'’”)\]]{0,2}$")
# In a word processor, a number typed by hand has a tab after it.
TABBED_NUMBER = re.compile(
    r"[\t ]{0,9}(\d{1,3}(?:\.\d{1,3}){0,3}\.?|\(?\w{1,4}\)|[a-z]{1,4}\.|\[\d{1,3}\]) {0,3}\t(?=\s*\S)"
)

_NUMBER = re.compile(r"(\[(\d{1,4})\]|(\d{1,4})\.?) (?!\d{3})")
_LONE_MARKER = re.compile(r"\d{1,3}\.|\(\w{1,4}\)|[—•]")
_LOOKAHEAD = 30
_LONGEST_GAP = 12
_MONTH_FOLLOWS = re.compile(r"\S+ \S{3,10} \d{4}")
_LABELLED_DATE = re.compile(
    r"(?:date(?: of (?:judgment|decision))?|decided|decision date|judgment date|datum)\s?:?\s(.{6,30})",
    re.IGNORECASE,
)
# What follows one of these in a title is about some other document or event.
_OF_ANOTHER_DOCUMENT = re.compile(
    r"\b(?:from|against|on|to|re|concerning|amending|appeal|review|gegen|über|zu[mr]|betreffend"
    r"|contre|sur|portant|modifiant|recours)\b|不服|關於|关于",
    re.IGNORECASE,
)
_OPENING_BLOCKS = 12


class _Numbered(NamedTuple):
    place: int
    number: int
    match: re.Match[str]


def _with_markers_attached(blocks: Iterable[Block]) -> Iterator[Block]:
    """A list's marker that stands alone on a line belongs to the paragraph below it."""
    marker = None
    for block in blocks:
        is_plain = block.kind is Kind.PARAGRAPH and not block.number
        if marker and is_plain:
            yield block._replace(text=f"{marker.text} {block.text}")
        elif marker:
            yield from (marker, block)
        elif is_plain and _LONE_MARKER.fullmatch(block.text):
            marker = block
            continue
        else:
            yield block
        marker = None
    if marker:
        yield marker


def _counting_up(found: list[_Numbered]) -> Iterator[_Numbered]:
    last = 0
    for position, candidate in enumerate(found):
        number = candidate.number
        # A jump is a gap in the source, unless the count resumes soon: then it was a quotation.
        coming = [later.number for later in found[position + 1 : position + _LOOKAHEAD]]
        is_gap = last + 1 not in coming and (number + 1 in coming[:3] or number <= last + 3)
        if number == last + 1 or (is_gap and last < number <= last + _LONGEST_GAP):
            last = number
            yield candidate


def numbered(blocks: Iterable[Block]) -> list[Block]:
    """Set printed paragraph numbers apart from the text: the longest count that keeps to one style."""
    result = list(_with_markers_attached(blocks))
    styles = defaultdict(list)
    for index, block in enumerate(result):
        match = _NUMBER.match(block.text) if block.kind is Kind.PARAGRAPH and not block.number else None
        if match and not _is_date(block.text):
            styles[match[1].strip("0123456789")].append(_Numbered(index, int(match[2] or match[3]), match))
    for index, _, match in max((list(_counting_up(found)) for found in styles.values()), key=len, default=[]):
        result[index] = result[index]._replace(number=match[1], text=match.string[match.end() :])
    return result


def _is_date(text: str) -> bool:
    match = _MONTH_FOLLOWS.match(text)
    return bool(match and find_date(match[0]))


def stated_date(title: str, blocks: Sequence[Block]) -> datetime.date | None:
    """The date in the title, or on a line of the heading that calls it the document's date."""
    in_brackets = re.search(r"\(([^()]{8,30})\)$", title)
    own = (in_brackets and find_date(in_brackets[1])) or find_date(_OF_ANOTHER_DOCUMENT.split(title)[0])
    labelled = (_LABELLED_DATE.fullmatch(block.text) for block in blocks[:_OPENING_BLOCKS])
    return next((find_date(match[1]) for match in labelled if match), None) or own
