"""Words fitted into a box. SVG doesn't wrap text and the reader's font is unknown, so widths are generous."""

import math
import re
from collections.abc import Iterator

_PIECE = re.compile(r"[\u3400-\uffff]+、?|[^\s\u2e80-\uffff-]+-? ?|\S ?")
_SYLLABLE = re.compile(
    r"(?<=ungs)|(?<=[aeiouyäöüéèê])(?=[b-df-hj-np-tv-z][aeiouäöüé])|(?<=[lmnrst])(?=[bdfgkmpvwz][a-zäöü]{2})"
)
LINE_HEIGHT = 1.2


def _letter_width(letter: str) -> float:
    if letter >= "\u2e80":
        return 1.0
    if letter in "iljtfr .,'’-":
        return 0.34
    return 0.92 if letter in "mwMW" else 0.7 if letter.isupper() else 0.61


def text_width(text: str) -> float:
    """In ems."""
    return sum(map(_letter_width, text))


def _hyphenated(word: str, width: float) -> Iterator[str]:
    if word[0] >= "\u3400" and len(word) > width:
        lines = math.ceil(len(word) / max(int(width), 1))
        length = math.ceil(len(word) / lines)
        yield from (word[start : start + length] for start in range(0, len(word), length))
        return
    while text_width(word.rstrip()) > width and len(word) > 4:
        longest = max(
            (end for end in range(2, len(word) - 2) if text_width(word[:end] + "-") <= width), default=2
        )
        breaks = [
            match.start() for match in _SYLLABLE.finditer(word) if longest / 2 < match.start() <= longest
        ]
        end = max(breaks, default=longest)
        yield word[:end] + "-\n"
        word = word[end:]
    yield word


def wrap(text: str, width: float) -> list[str]:
    """Lines no wider than `width` ems."""
    lines = [""]
    for piece in (part for word in _PIECE.findall(text) for part in _hyphenated(word, width)):
        if lines[-1].endswith("\n") or (lines[-1] and text_width((lines[-1] + piece).rstrip()) > width):
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line]


def keeps_words_whole(text: str, width: float) -> bool:
    return all(text_width(word.rstrip()) <= width for word in _PIECE.findall(text))
