"""Sentences that the order gives by pointing at a table (附表), whether box-drawn or run together."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mapsite.annotations import Span
from mapsite.law.taiwan.defendants import Defendants
from mapsite.law.taiwan.order import Order
from mapsite.law.taiwan.penalties import PRONOUNCEMENT

_LABEL = r"附\s?[表件]\s?([一二三四五六七八九十]{1,3}|[甲乙丙丁壹貳參叁肆A-ZＡ-Ｚ㈠-㈩]|\d{1,2}(?!\d))?"
_REFERENCE = re.compile(_LABEL + r"(?:[、及至]([一二三四五六七八九十甲乙丙丁㈠-㈩])(?![、至及]?\d))?")
_TITLE = re.compile(rf"\n[【（(]?(?:本判決|本院)?{_LABEL}(?![^\n]{{0,12}}所示)")
# What follows these was written by someone else.
_ANOTHER_JUDGMENT = re.compile(r"\n主\s?文\n")
_EARLIER_SENTENCES = re.compile(
    "(?:原審判決|原審|原判決|第一審判決|第一審)(?!判決|附[表件]|(?:犯罪)?事實)|原宣告|確定判決|判決確定|求刑|前案"
)
_BORDER = re.compile("[│┃║├┤┼]")
_RULE = re.compile("[─━═]")
_OFFENCE_OPENS = re.compile(
    r"(?:[（(][^（()）]{1,30}[）)])?[均各]?(?:共同|幫助|教唆|連續|成年人|法人|犯(?!罪)|販賣|轉讓|施用|持有|運輸|製造|意圖"
    r"|竊盜|攜帶|行使|侵入|，?(?:累犯，)?[各均]?處)"
)
_PENALTY_FOLLOWS = re.compile("，?(?:累犯，)?[各均]?處")
_RECITED = re.compile("[判求量]處|判決|確定|前案|另案|業經")
_UNNAMED_OFFENCE = re.compile(r"(?:共同|幫助|教唆)*犯(?!罪)[^。\n\d]{2,60}?罪，[^。\n]{0,12}\Z")
_ENTRY_END = re.compile("[。\n]")
_TERM = re.compile("[壹貳參叁肆伍陸柒捌玖拾佰仟萬年月日元新臺幣]{1,16}(?<=[年月日元])")
_REACH = 160

# A cell's words, and the offset in the document of each character.
Cell = tuple[str, Sequence[int]]


def _boxed_cells(text: str, span: Span) -> Iterator[Cell]:
    columns: list[list[int]] = []

    def close(column: list[int]) -> Cell:
        words = "".join(text[index] for index in column)
        # A cell that a rule cuts short may stop at 壹年 of 壹年貳月.
        whole = max(words.rfind("。"), words.rfind("，")) + 1
        offsets = column[:whole]
        column.clear()
        return words[:whole], offsets

    position = span.start
    for line in text[span.start : span.end].split("\n"):
        borders = [position + border.start() for border in _BORDER.finditer(line)]
        position += len(line) + 1
        if len(borders) - 1 != len(columns):
            yield from map(close, columns)
            columns = [[] for _ in borders[1:]]
        for column, (left, right) in zip(columns, pairwise(borders), strict=True):
            if _RULE.search(text, left, right):
                yield close(column)
            else:
                column += (index for index in range(left + 1, right) if not text[index].isspace())
    yield from map(close, columns)


def _cells(text: str, span: Span) -> list[Cell]:
    if _BORDER.search(text, *span):
        return list(_boxed_cells(text, span))
    return [(text[span.start : span.end], range(*span))]


def _entry_start(words: str, floor: int, penalty: int, defendants: Defendants) -> int | None:
    """Where the entry begins that leads up to a penalty: at its defendants, if it names them."""
    floor = max(floor, penalty - _REACH)
    floor = max(floor, words.rfind("。", floor, penalty) + 1)
    if _RECITED.search(words, max(floor, penalty - 12), penalty + 1):
        return None  # the column of facts may tell of an accomplice's sentence
    start, position = None, floor
    while position < penalty:
        named, end = defendants.listed_at(words, position)
        # In 甲、乙共同犯…罪，甲處…, the entry starts with the first of the names.
        is_repeated = start is not None and _PENALTY_FOLLOWS.match(words, end)
        if named and _OFFENCE_OPENS.match(words, end) and not is_repeated:
            start = position
        position = max(end, position + 1)
    if start is None and defendants.count == 1:
        offence = _UNNAMED_OFFENCE.search(words, floor, penalty)
        if offence:
            return offence.start()
        # A bare penalty fills a cell; after a comma it ends words that were not understood.
        return None if words[penalty - 1 : penalty] == "，" else penalty
    return start


def _entries(cell: Cell, defendants: Defendants) -> Iterator[tuple[Order, Sequence[int]]]:
    words, offsets = cell
    starts: list[tuple[int, int]] = []
    floor = 0
    for penalty in PRONOUNCEMENT.finditer(words):
        opens_entry = not (penalty["added"] or penalty["reduced"] or penalty["combined"])
        if opens_entry and (start := _entry_start(words, floor, penalty.start(), defendants)) is not None:
            starts.append((start, penalty.end()))
        floor = penalty.end()
    for (start, penalty_end), (limit, _) in pairwise([*starts, (len(words), 0)]):
        stop = _ENTRY_END.search(words, penalty_end, min(limit, penalty_end + _REACH))
        end = stop.start() if stop else min(limit, penalty_end + _REACH)
        # Without a full stop, the next row's number follows the term directly.
        if (term := _TERM.match(words, penalty_end, end)) and words[term.end() : term.end() + 1].isdigit():
            end = term.end()
        yield Order(words[start:end], defendants, (1,) if defendants.count == 1 else ()), offsets[start:end]


def labels_in(reference: str) -> set[str]:
    """附表一、二 as 一 and 二; a table without a number has the empty label."""
    return {label for pair in _REFERENCE.findall(reference) for label in (pair if pair[1] else pair[:1])}


def read_tables(
    text: str, start: int, labels: set[str], defendants: Defendants
) -> Iterator[tuple[str, Order, Sequence[int]]]:
    """Each entry of the labelled tables after `start`: its table's label, what it says, and its offsets."""
    another = _ANOTHER_JUDGMENT.search(text, start)
    end = another.start() if another else len(text)
    titles = list(_TITLE.finditer(text, start, end))
    unread = set(labels)
    for title, stop in zip(titles, [*(title.start() for title in titles[1:]), end], strict=False):
        label = title[1] or ""
        if label not in unread:
            continue
        cells = _cells(text, Span(title.end(), stop))
        entries = [entry for cell in cells for entry in _entries(cell, defendants)]
        if entries:
            unread.remove(label)
            # A table that sets the old sentence beside the new is not read at all.
            first = min(offsets[0] for _, offsets in entries if offsets)
            if not _EARLIER_SENTENCES.search(_column_names(text, Span(title.end(), first))):
                yield from ((label, *entry) for entry in entries)


def _column_names(text: str, span: Span) -> str:
    if not _BORDER.search(text, *span):
        return text[span.start : span.end]
    rows = [_BORDER.split(line) for line in text[span.start : span.end].split("\n") if _BORDER.search(line)]
    columns = ("".join(row[index] for row in rows if index < len(row)) for index in range(20))
    return "".join("".join(columns).split())
