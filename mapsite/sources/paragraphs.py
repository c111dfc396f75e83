"""What readers of several formats must work out from bare paragraphs: their numbers, and the date."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from msgspec import structs

from mapsite.document import Block, Kind
from mapsite.text.dates import find_date

ENDS_SENTENCE = re.compile(r"[.:;?!。：；？！][\"'’”)\]]{0,2}$")
# In a word processor, a number typed by hand has a tab after it.
TABBED_NUMBER = re.compile(
    r"[\t ]{0,9}(\d{1,3}(?:\.\d{1,3}){0,3}\.?|\(?\w{1,4}\)|[a-z]{1,4}\.|\[\d{1,3}\]) {0,3}\t(?=\s*\S)"
)

_NUMBER = re.compile(r"(\[(\d{1,4})\]|(\d{1,4})\.?) (?!\d{3})")
_LONE_MARKER = re.compile(r"\d{1,3}\.|\(\w{1,4}\)|[—•]")
_HEADER_LINES = 3
_LONGEST_HEADER = 80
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
            yield structs.replace(block, text=f"{marker.text} {block.text}")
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


def _is_header_like(block: Block) -> bool:
    return not block.number and len(block.text) < _LONGEST_HEADER and not block.text[0].islower()


def _cut_sentence(above: Sequence[Block], below: Sequence[Block]) -> int | None:
    """How many short lines stand between the halves of a sentence that runs over to the next page."""
    if not above or above[-1].kind is not Kind.PARAGRAPH or ENDS_SENTENCE.search(above[-1].text):
        return None
    lines = len(list(takewhile(_is_header_like, below[:_HEADER_LINES])))
    resumes = lines < len(below) and below[lines].text[0].islower() and not below[lines].number
    return lines if resumes and below[lines].kind is Kind.PARAGRAPH else None


def across_pages(pages: Sequence[Sequence[Block]]) -> Iterator[Block]:
    """A file converted from print has running headers in its text, which show by cutting sentences."""
    pages = [page for page in pages if page]
    cuts = [None, *(_cut_sentence(above, below) for above, below in pairwise(pages))]
    uses = Counter(block.text for page in pages for block in page[:_HEADER_LINES])
    cutting = {block.text for page, cut in zip(pages, cuts, strict=False) for block in page[: cut or 0]}
    headers = {text for text in cutting if uses[text] > 1}
    runs: list[list[Block]] = []  # each the pieces of one paragraph
    for page, cut in zip(pages, cuts, strict=False):
        own = list(dropwhile(lambda block: block.text in headers, page)) if runs else page
        if cut is not None and len(page) - len(own) == cut:
            runs[-1].append(own[0])
            own = own[1:]
        runs += ([block] for block in own)
    for run in runs:
        heads = (piece.text[:-1] if piece.text[-1] == "-" else f"{piece.text} " for piece in run[:-1])
        yield structs.replace(run[0], text="".join([*heads, run[-1].text]))


def _counting_up(found: list[_Numbered]) -> Iterator[_Numbered]:
    last, numbers = 0, [candidate.number for candidate in found]
    for position, number in enumerate(numbers):
        # A jump is a gap in the source, unless the count resumes soon: then it was a quotation.
        coming = numbers[position + 1 : position + _LOOKAHEAD]
        is_gap = last + 1 not in coming and (number + 1 in coming[:3] or number <= last + 3)
        if number == last + 1 or (is_gap and last < number <= last + _LONGEST_GAP):
            last = number
            yield found[position]


def numbered(blocks: Iterable[Block]) -> list[Block]:
    """Set printed paragraph numbers apart from the text: the longest count that keeps to one style."""
    result = list(_with_markers_attached(blocks))
    styles = defaultdict(list)
    for index, block in enumerate(result):
        match = _NUMBER.match(block.text) if block.kind is Kind.PARAGRAPH and not block.number else None
        if match and not _is_date(block.text):
            styles[match[1].strip("0123456789")].append(_Numbered(index, int(match[2] or match[3]), match))
    for index, _, match in max((list(_counting_up(found)) for found in styles.values()), key=len, default=[]):
        result[index] = structs.replace(result[index], number=match[1], text=match.string[match.end() :])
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
