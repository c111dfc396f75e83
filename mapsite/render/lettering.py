"""Words fitted into a box. SVG doesn't wrap text and the reader's font is unknown, so widths are generous."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from mapsite.text import chinese
from mapsite.topics.seams import SEAM

_WORD = re.compile(r"[\u3400-\uffff]+、?|[^\s\u2e80-\uffff-]+-? ?|\S ?")
_SYLLABLE = re.compile(
    r"(?<=[aeiouyäöüéèê])(?=[b-df-hj-np-tv-z][aeiouäöüé])|(?<=[lmnr])(?=[b-dfgkmpstvwz][aeiouäöüé])"
)
LINE_HEIGHT = 1.15


class Lettering(NamedTuple):
    lines: list[str]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT

    @property
    def width(self) -> float:
        return max(map(text_width, self.lines), default=0) * self.size


def _letter_width(letter: str) -> float:
    if letter >= "\u2e80" or letter in "…mwMW":
        return 1.0
    if letter in "iljtfr .,'’-":
        return 0.35
    return 0.72 if letter.isupper() else 0.62


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """In ems."""
    return sum(map(_letter_width, text.rstrip().replace(SEAM, "")))


def _syllables(part: str, width: float) -> Iterator[str]:
    while text_width(part + "-") > width and len(part) > 4:
        longest = max(
            (end for end in range(2, len(part) - 2) if text_width(part[:end] + "-") <= width), default=2
        )
        breaks = (match.start() for match in _SYLLABLE.finditer(part) if 2 < match.start() <= longest)
        end = max(breaks, default=longest)
        yield part[:end] + SEAM
        part = part[end:]
    yield part


def _chinese_lines(phrase: str, longest: int) -> list[str]:
    """As few and as even as can be, and broken between words wherever that takes no further line."""
    count = math.ceil(len(phrase) / longest)
    if count == 1:
        return [phrase]
    joints = set(accumulate(map(len, chinese.segment(phrase))))
    cuts = range(len(phrase) - (count - 1) * longest, longest + 1)
    cut = min(cuts, key=lambda cut: (cut not in joints, abs(cut - len(phrase) / count)))
    return [phrase[:cut], *_chinese_lines(phrase[cut:], longest)]


def _pieces(word: str, width: float, by_force: bool) -> list[str]:
    """A word stays whole if it can. One that ends in a seam takes a hyphen at the end of a line."""
    if text_width(word) <= width:
        return [word.replace(SEAM, "")]
    if word[0] >= "\u3400":
        return _chinese_lines(word, max(int(width), 1))
    parts = re.findall(f"[^{SEAM}]+{SEAM}?", word)
    return [piece for part in parts for piece in _syllables(part, width)] if by_force else parts


def _shown(line: str) -> str:
    return line.strip().replace(SEAM, "") + "-" * line.endswith(SEAM)


def wrap(text: str, width: float, by_force: bool = False) -> list[str]:
    """Lines of `width` ems. Only by force is a word broken anywhere but at its seams; else it sticks out."""
    lines = [""]
    for piece in (piece for word in _WORD.findall(text) for piece in _pieces(word, width, by_force)):
        if lines[-1] and text_width(_shown(lines[-1] + piece)) > width:
            lines.append("")
        lines[-1] += piece
    return [_shown(line) for line in lines if line]


def fit(
    text: str, width: float, height: float, sizes: Iterable[float], whole: bool = False
) -> Lettering | None:
    """At the first of the sizes that fits; with `whole`, that fits without breaking a word."""
    for size in sizes:
        lettering = Lettering(wrap(text, width / size), size)
        is_broken = whole and any(text_width(word) * size > width for word in _WORD.findall(text))
        if lettering.width <= width and lettering.height <= height and not is_broken:
            return lettering
    return None


def force(text: str, width: float, height: float, size: float) -> Lettering:
    """The last resort: broken between syllables, and cut short with an ellipsis."""
    lines, room = wrap(text, width / size, by_force=True), int(height / size / LINE_HEIGHT)
    if len(lines) > room > 0:
        lines[room - 1] = lines[room - 1][:-2] + "…"
    return Lettering(lines[:room], size)
