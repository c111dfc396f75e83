"""Whether words are the deciding court's own, said without condition."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mapsite.document import Block, Kind


class Doubt(NamedTuple):
    words: str
    example: str  # {} stands for a citation; it must yield no treatment


# Anywhere in the sentence before the end of the rule's words.
DOUBTS_BEFORE = (
    Doubt(
        r"submi(?:t|ssion)|conten(?:d|tion)|argu(?:e|ing|ment)|urge|invit|suggest|assert|conced|says?\b"
        r"|put (?:to|that)"
        r"|according to|maintain|counsel|asks?\b|asked|(?<!I )accepts? that",
        "Counsel submits that I should follow {}.",
    ),
    Doubt(
        r"(?:said|held|found|concluded|considered|decided|stated|observed|noted|thought|accepted|reasoned"
        r"|view)(?<!my view)(?<!our view)"
        r"(?: \w+){0,3},? (?:that|:)|(?:his|her|their) (?:view|opinion)",
        "The judge below held that {} is distinguishable.",
    ),
    Doubt(
        r"if\b|whether|unless|assum|suppos|were (?:I|we|it)|had (?:I|we)|otherwise|but for",
        "If I follow {}, the claim fails.",
    ),
    Doubt(
        r"not (?:\w+ ){0,2}(?:think|consider|accept|persuaded|satisfied|agree|convinced|mean|follow that"
        r"|see|believe|said|say)"
        r"(?![^,]{0,80} wrong)"
        r"|cannot (?:accept|agree|see)|no (?:reason|basis)|n(?:or|either)\b|reject|doubt\b(?<!no doubt)"
        r"|at first",
        "I do not think that {} is distinguishable.",
    ),
    Doubt(
        r"(?:did|does|has|have|had) not (?:\w+ ){1,3}that|indicat\w+ that|(?:clear|appears|follows) from",
        "The High Court did not rule that {} should not be followed.",
    ),
    Doubt(r"(?:claim|allege)[sd] ", "She claims rent in accordance with the test in {}, I note."),
)
# Anywhere in the sentence after them.
DOUBTS_AFTER = (
    Doubt(r"if\b|unless|were it|but for|only\b", "I would follow {} if the point arose."),
    Doubt(
        r"submit|contend|argue[sd]|it (?:is|was) said|says\b|according to",
        "{} is distinguishable, the tenant submits.",
    ),
)
# Straight after them, where the court goes on to take it back.
DOUBTS_NEXT = (Doubt(r" ?,? (?:but|except|save)\b", "I would follow {} but the statute has changed."),)


def _any_of(doubts: Sequence[Doubt]) -> str:
    return "|".join(doubt.words for doubt in doubts)


_BEFORE = re.compile(rf"\b(?:{_any_of(DOUBTS_BEFORE)})", re.IGNORECASE)
_AFTER = re.compile(rf"\b(?:{_any_of(DOUBTS_AFTER)})")
_NEXT = re.compile(_any_of(DOUBTS_NEXT))
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur)\b")
_REPORTED = re.compile(r"\b(?:submi(?:t|ssion)|conten(?:d|tion)|argu(?:e|ment)|says\b|urge[sd])")
_ANSWERED = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|But|However|however)\b")
_QUOTATION_MARK = re.compile(
    r"(?P<opening>(?<![^\s(\[])['\"‘“](?=[\w.\[(]|\s\.))|(?<=[^\s(\[])['\"’”](?!\w)(?<!s['’])"
)
_OPENS_QUOTATION = re.compile(r"['\"‘“]|\.\.\.|…|\[\d+\] ")
_CLOSES_QUOTATION = re.compile(r"[.?!\]] ?['\"’”]\.?(?: ?[(\[][^()]{1,60}[)\]]\.?)?$")
_BLOCKS_BACK = 8


def is_unqualified(sentence: str, start: int, end: int, previous: str) -> bool:
    """Of the words from `start` to `end` in a sentence, given the sentence before."""
    if _BEFORE.search(sentence, 0, start + 5) or _AFTER.search(sentence, end) or _NEXT.match(sentence, end):
        return False
    # A party's argument runs on for sentences, until the court speaks of itself or answers.
    return not _REPORTED.search(previous) or bool(
        _ANSWERED.search(sentence) or _FIRST_PERSON.search(previous)
    )


def _is_left_open(text: str) -> bool:
    depth = 0
    for mark in _QUOTATION_MARK.finditer(text):
        depth = depth + 1 if mark["opening"] else max(0, depth - 1)
    return depth > 0


def is_quoted(blocks: Sequence[Block], index: int, words_before: str) -> bool:
    """Many sources mark a quotation only by the colon before it, or by marks around several paragraphs."""
    block = blocks[index]
    if block.kind is not Kind.PARAGRAPH or _is_left_open(words_before):
        return True
    if block.number.rstrip(".").isdigit():
        return False
    if _OPENS_QUOTATION.match(block.text) or (index and blocks[index - 1].text.endswith(":")):
        return True
    if _CLOSES_QUOTATION.search(block.text[-80:]) and not _is_left_open(block.text[-1000:].rstrip("'\"’”.")):
        return True
    for earlier in reversed(blocks[max(0, index - _BLOCKS_BACK) : index]):
        if (
            earlier.number.isdigit()
            or earlier.kind is Kind.HEADING
            or _CLOSES_QUOTATION.search(earlier.text[-80:])
        ):
            return False
        if earlier.text.startswith(tuple("'\"‘“")) and _is_left_open(earlier.text[:2000]):
            return True
    return False
