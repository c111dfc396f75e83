"""The sentence around a mention."""

import re

from mapsite.annotations import Span

LONGEST = 500
_REACH = 700  # characters looked at on either side, so that a text without stops stays cheap
# It starts with one set of characters, which lets the search skip ahead.
_END = re.compile(
    r"[.?!。！？](?:(?<=[。！？])"
    r"|(?<!\b[A-Zvsp]\.)(?<!\b(?:Co|No|Mr|Ms|Dr|St|cf|Cf|eg|ie|pp|vs|ss|Nr|Rn)\.)"
    r"(?<!\b(?:Pty|Ltd|Inc|Mrs|e\.g|i\.e|Art)\.)"
    r"['\"’”)]{0,2}(?= ['\"‘“(]? ?[A-ZÀ-Ý])"
    # A judge's title ends a sentence more often than an initial does.
    r"|(?<= J\.)(?= (?:I|In|It|The|That|This|There|His|Her)\b))"
)


def sentence_around(text: str, start: int, end: int) -> Span:
    """Never past its line. Stops inside `start` to `end`, as in a party's name, end nothing."""
    floor, ceiling = max(0, start - _REACH), min(len(text), end + _REACH)
    first = max(floor, text.rfind("\n", floor, start) + 1)
    for stop in _END.finditer(text, first, start + 1):
        if stop.end() <= start:
            first = stop.end()
    line_end = text.find("\n", end, ceiling)
    last = ceiling if line_end < 0 else line_end
    if closing := _END.search(text, end, last):
        last = closing.end()
    return Span(first + (first < start and text[first] == " "), last)


def shortened(text: str, sentence: Span, start: int, end: int) -> Span:
    """A long sentence is cut, at spaces if it has any, to the words around `start` to `end`."""
    if sentence.end - sentence.start <= LONGEST:
        return sentence
    spare = max(0, LONGEST - (end - start))
    first = max(sentence.start, min(start - spare * 2 // 3, sentence.end - LONGEST), start - spare)
    last = min(sentence.end, first + LONGEST)
    if first > sentence.start:
        first = text.find(" ", first, start) + 1 or first
    if last < sentence.end and (space := text.rfind(" ", end, last)) > 0:
        last = space
    return Span(first, last)
