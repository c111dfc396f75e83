"""The words around a citation, with the case that is meant marked: what a treatment is estimated from."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from mapsite.annotations import Citation

FOCUS = "thiscase"

_BEFORE, _AFTER = 250, 400  # characters
_MOST_MENTIONS = 5
_NAME = r"[A-Z][\w']{1,20}"
_JUDGES = re.compile(rf" (?:Justice {_NAME}|{_NAME}(?:(?:,| and) {_NAME}){{0,6}} (?:[CL]?JJ?|FM)\b)")
_SIZES = re.compile(" ".join(["([0-9]{1,12})"] * 7))


def sizes_in(passage: str) -> list[float]:
    """From its last line, as logarithms. Zeros for a text that has none."""
    line = _SIZES.fullmatch(passage.rpartition("\n")[2])
    return [math.log1p(int(size)) for size in line.groups()] if line else [0] * _SIZES.groups


def citation_passages(text: str, citations: Sequence[Citation], wanted: Iterable[int]) -> Iterator[str]:
    """Cases and judges lose their names, so that neither is learnt. The last line tells its prominence."""
    mentions = sorted(
        (own.span, place) for place, citation in enumerate(citations) for own in citation.mentions
    )
    spans = [span for span, _ in mentions]
    cases = len({place for _, place in mentions})
    for place in wanted:
        pieces: list[str] = []
        own = citations[place].mentions
        for mention in own[:_MOST_MENTIONS]:
            done, end = max(0, mention.span.start - _BEFORE), mention.span.end + _AFTER
            for span, owner in mentions[max(0, bisect_left(spans, (done,)) - 1) : bisect_left(spans, (end,))]:
                if span.end > done:
                    stand_in = (
                        FOCUS if span == mention.span else "samecase" if owner == place else "anothercase"
                    )
                    pieces += (text[done : span.start], f" {stand_in} ")
                    done = span.end
            pieces += (text[done:end], "\n\n")
        following = bisect_left(spans, (own[0].span.end,))
        undisturbed = (spans[following].start if following < len(spans) else len(text)) - own[0].span.end
        pinpoints = sum(bool(mention.pinpoint) for mention in own)
        depth = 16 * own[0].span.start // len(text)
        sizes = (len(own), int(len(own) > 1), cases, len(text), max(0, undisturbed), pinpoints, depth)
        yield _JUDGES.sub(" judge", "".join(pieces)) + " ".join(map(str, sizes))
