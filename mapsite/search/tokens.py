"""What search counts in: words, or characters for Chinese. Both are read off the collection's word stream."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mapsite.search.folding import character_table, fold_word, written_words
from mapsite.search.shards import script_order
from mapsite.text.chinese import code_units
from mapsite.text.lexicon import Lexicon, stems
from mapsite.text.words import expanded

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
        written = [written_words(spelling) for spelling in lexicon.spellings]
        uses: dict[str, int] = defaultdict(int)
        settled: dict[str, int] = defaultdict(int)
        for words, count, early in zip(
            written, lexicon.frequencies.tolist(), lexicon.settled_frequencies.tolist(), strict=True
        ):
            for word in words:
                uses[word] += count
                settled[word] += early
        # Fit to suggest, since they are no one's name.
        self.lower_case = Counter(
            {word: count for word, count in uses.items() if word.isalpha() and word.islower()}
        )

        form_of = {word: fold_word(word) or word for word in uses}
        spelled = {"": ""}  # the stemmer needs the accents, so it gets each form's commonest spelling
        frequencies: dict[str, int] = defaultdict(int)
        for word in sorted(
            uses, key=lambda word: (-settled[word], 0 if settled[word] else -uses[word], word)
        ):
            spelled.setdefault(form_of[word], word.lower())
            frequencies[form_of[word]] += settled[word]
        self.forms = sorted(spelled, key=script_order)
        numbers = {form: number for number, form in enumerate(self.forms)}
        tokens = [[BREAK], *([numbers[form_of[word]] for word in words] for words in written[1:])]
        self.expansion = Expansion(
            np.fromiter(chain.from_iterable(tokens), np.uint32), np.array(list(map(len, tokens)))
        )

        stemmed = stems([spelled[form] for form in self.forms], lexicon.language)
        stemmed = [fold_word(stem) or form for stem, form in zip(stemmed, self.forms, strict=True)]
        self.stems = sorted(set(stemmed), key=script_order)
        stem_numbers = {stem: number for number, stem in enumerate(self.stems)}
        self.stem_of = np.array([stem_numbers[stem] for stem in stemmed], np.uint32)

        heavy = sorted((-count, form) for form, count in frequencies.items() if count >= HEAVY_USES)
        self.heavy = [form for _, form in heavy[:_MOST_HEAVY]]
        self.codes = np.zeros(len(self.forms), np.uint8)
        self.codes[[numbers[form] for form in self.heavy]] = np.arange(len(self.heavy)) + 1

    def located(self, tokens: Tokens) -> Tokens:
        return tokens

    def listed(self, tokens: Tokens) -> Tokens:
        return self.stem_of[tokens]

    def heavy_codes(self, tokens: Tokens) -> bytes:
        return self.codes[tokens].tobytes()


Units = Characters | Words
