"""What search counts in: words, or characters for Chinese. Both are read off the collection's word stream."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from mapsite.search.folding import character_table, fold_word, written_words
from mapsite.search.shards import script_order
from mapsite.text.chinese import code_units
from mapsite.text.lexicon import Lexicon, stems
from mapsite.text.pieces import expanded
from mapsite.text.words import numbered

BREAK = 0  # the token between two lines, which no phrase matches
HEAVY_USES = 300_000
_MOST_HEAVY = 15  # a code takes four bits

Tokens = NDArray[np.uint32]


@dataclass(frozen=True, slots=True)
class Expansion:
    """The tokens of each spelling."""

    tokens: NDArray[np.uint32]
    lengths: NDArray[np.int64]

    def of(self, words: NDArray[np.int32]) -> NDArray[np.uint32]:
        return expanded(self.tokens, self.lengths, words)


class Characters:
    """Positions are kept for pairs of characters, and documents for single ones, each under its code."""

    forms = stems = None

    def __init__(self, lexicon: Lexicon) -> None:
        lengths = np.array([len(spelling.encode("utf-16-le")) // 2 for spelling in lexicon.spellings])
        self.expansion = Expansion(
            character_table()[code_units("".join(lexicon.spellings))].astype(np.uint32), lengths
        )
        self.heavy: list[str] = []

    def located(self, tokens: Tokens) -> Tokens:
        following = np.append(tokens[1:], np.uint32(BREAK))
        return np.where((tokens == BREAK) | (following == BREAK), np.uint32(BREAK), tokens << 16 | following)

    def listed(self, tokens: Tokens) -> Tokens:
        return tokens

    def within_words(self, tokens: Tokens, words: NDArray[np.int32]) -> Tokens:
        """Only the pairs that one word holds. Those across words would chain up into the text."""
        pairs = self.located(tokens)
        pairs[np.cumsum(self.expansion.lengths[words]) - 1] = BREAK
        return pairs

    def heavy_codes(self, tokens: Tokens) -> bytes:
        return b""


class Words:
    """Positions are kept for folded words, and documents for their stems. Both lists are sorted."""

    def __init__(self, lexicon: Lexicon) -> None:
        """No stem and no heavy word of the settled documents depends on the recent ones."""
        written = [
            [own] if own.isascii() and own.isalnum() else written_words(own) for own in lexicon.spellings
        ]
        lengths = np.fromiter(map(len, written), np.int64)
        numbering: defaultdict[str, int] = defaultdict(count().__next__)
        places = numbered(numbering, list(chain.from_iterable(written)))
        words = list(numbering)
        uses, settled = (
            np.bincount(places, np.repeat(own, lengths), len(words))
            for own in (lexicon.frequencies, lexicon.settled_frequencies)
        )
        # Fit to suggest, since they are no one's name. The commonest come first.
        by_use = (words[place] for place in np.argsort(-uses, kind="stable").tolist())
        self.lower_case = [word for word in by_use if word.isalpha() and word.islower()]

        form_of = [fold_word(word) or word for word in words]
        self.forms = sorted({"", *form_of}, key=script_order)
        numbers = {form: number for number, form in enumerate(self.forms)}
        tokens = np.array([numbers[form] for form in form_of], np.uint32)
        lengths[0] = 1
        self.expansion = Expansion(np.append(np.uint32(BREAK), tokens[places]), lengths)

        # The stemmer needs the accents, so it gets each form's commonest spelling.
        ranks = zip(settled.tolist(), (uses * (settled == 0)).tolist(), words, form_of, strict=True)
        accented = {form for word, form in zip(words, form_of, strict=True) if not word.isascii()}
        spelled = {
            form: word.lower() for *_, word, form in sorted(rank for rank in ranks if rank[-1] in accented)
        }
        stemmed = stems([spelled.get(form, form) for form in self.forms], lexicon.language)
        stemmed = [fold_word(stem) or form for stem, form in zip(stemmed, self.forms, strict=True)]
        self.stems = sorted(set(stemmed), key=script_order)
        stem_numbers = {stem: number for number, stem in enumerate(self.stems)}
        self.stem_of = np.array([stem_numbers[stem] for stem in stemmed], np.uint32)

        frequencies = np.bincount(tokens, settled, len(self.forms))
        heaviest = np.argsort(-frequencies, kind="stable")[:_MOST_HEAVY]
        self.heavy = [self.forms[form] for form in heaviest if frequencies[form] >= HEAVY_USES]
        self.codes = np.zeros(len(self.forms), np.uint8)
        self.codes[[numbers[form] for form in self.heavy]] = np.arange(len(self.heavy)) + 1

    def located(self, tokens: Tokens) -> Tokens:
        return tokens

    def listed(self, tokens: Tokens) -> Tokens:
        return self.stem_of.take(tokens)

    def heavy_codes(self, tokens: Tokens) -> bytes:
        return self.codes.take(tokens).tobytes()


Units = Characters | Words
