"""The few lines of a document that show why it is on its shelf."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from mapsite.catalogue.body import KINDS, Body
from mapsite.document import Card, Kind, without_names
from mapsite.text.language import family

_STOP = re.compile(r"[。；.;](?:(?<=.[。；])|(?<=[a-zà-ÿ)]{3}.)(?= [A-ZÀ-Ý(]))")
_PROSE = (Kind.PARAGRAPH, Kind.QUOTATION)
_BLOCKS_READ = 40
_CHARACTERS_READ = 3000  # of a block
_LENGTH = 240
_CHINESE_LENGTH = 90


def _sentences(text: str) -> list[str]:
    ends = [stop.end() for stop in _STOP.finditer(text)]
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)]) if start < end]


def excerpt(body: Body, places: Iterable[int], labels: Sequence[str], card: Card) -> str:
    """The early sentence that holds most of the shelf's labels, with people's names struck out."""
    is_chinese = family(card.language) == "zh"
    length = _CHINESE_LENGTH if is_chinese else _LENGTH
    # Without their endings, so that "patents" finds "patent".
    needles = [label if is_chinese else label.lower()[: max(4, len(label) - 2)] for label in labels]
    prose = (body.lines[place][:_CHARACTERS_READ] for place in places if KINDS[body.kinds[place]] in _PROSE)
    best, best_score = "", -1.0
    for place, text in enumerate(islice(prose, _BLOCKS_READ)):
        if best_score > len(needles) - place / 20:
            break
        lowered = text.lower()
        present = [needle for needle in needles if needle in lowered]
        if len(present) - place / 20 <= best_score:
            continue
        for sentence in _sentences(text):
            opening = sentence[:length].lower()
            score = (
                sum(needle in opening for needle in present) * min(1, 4 * len(sentence) / length) - place / 20
            )
            if score > best_score:
                best, best_score = sentence.strip(), score
    best = without_names(best, card)
    if len(best) <= length:
        return best
    return (best[:length] if is_chinese else best[:length].rsplit(" ", 1)[0]) + "…"


class KnownNames:
    """A Chinese name that one judgment shows to be a person's is one in the excerpts of all the others."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.by_opening: dict[tuple[str, ...], list[str]] = defaultdict(list)
        names = {name for card in cards if family(card.language) == "zh" for name in card.names}
        # Two characters are too often a word as well.
        for name in sorted(
            (name for name in names if len(name) > 2 and "○" not in name), key=len, reverse=True
        ):
            self.by_opening[tuple(name[:3])].append(name)

    def struck_from(self, text: str) -> str:
        openings = zip(text, text[1:], text[2:], strict=False) if self.by_opening else ()
        for opening in sorted(self.by_opening.keys() & openings):
            for name in self.by_opening[opening]:
                text = text.replace(name, "○" * len(name))
        return text
