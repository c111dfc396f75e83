"""Where the parts of a compound meet, so that the map breaks Umwelt-schutz-gesetz there and nowhere else."""

import re
from collections import Counter
from collections.abc import Iterable

SEAM = "\u00ad"  # a soft hyphen

_LONG_WORD = re.compile(r"[^\W\d]{9,}")
_SHORTEST_PART = 4
_FEWEST_USES = 4
_RARER = 20
# These endings are always followed by another part, which the collection may never use alone.
_SURE_SEAM = re.compile(r"(?:ung|heit|keit|schaft|tät|tion)s(?=\w{4})", re.IGNORECASE)
_ENDINGS = ("schaft", "ische", "lich", "heit", "keit", "ung", "tion", "chen", "innen", "rung", "sation")


class Seams:
    """A part is a word that the collection also uses alone."""

    def __init__(self, words: Iterable[str], uses: Iterable[int], links: tuple[str, ...]) -> None:
        self.links = links
        self.uses: Counter[str] = Counter()
        for word, count in zip(words, uses, strict=True) if links else ():
            if len(word) >= _SHORTEST_PART and count >= _FEWEST_USES:
                self.uses[word] += count

    def _merit(self, front: str, back: str) -> int:
        front_uses = max(self.uses[front.removesuffix(link)] for link in self.links)
        return 0 if back.startswith(_ENDINGS) else front_uses * self.uses[back]

    def _parts(self, word: str) -> list[str]:
        lower = word.lower()
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        merit, cut = max(((self._merit(lower[:cut], lower[cut:]), cut) for cut in cuts), default=(0, 0))
        # Parts that are far rarer than the whole are only its scraps, from lines broken in the source.
        merit *= merit * _RARER**2 >= self.uses[lower] ** 2
        if sure := _SURE_SEAM.search(word):
            merit, cut = 1, sure.end()
        return [*self._parts(word[:cut]), *self._parts(word[cut:])] if merit else [word]

    def marked(self, text: str) -> str:
        return _LONG_WORD.sub(lambda word: SEAM.join(self._parts(word[0])), text) if self.links else text
