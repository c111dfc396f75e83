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
from mapsite.text.words import ranges

BREAK = 0  # the token between two lines, which no phrase matches


@dataclass(frozen=True, slots=True)
class Expansion:
    """The tokens of each spelling."""

    tokens: NDArray[np.uint32]
    lengths: NDArray[np.int64]

    def of(self, words: NDArray[np.int32]) -> NDArray[np.uint32]:
        return self.tokens[ranges((np.cumsum(self.lengths) - self.lengths)[words], self.lengths[words])]


def characters(lexicon: Lexicon) -> Expansion:
    lengths = np.array([len(spelling.encode("utf-16-le")) // 2 for spelling in lexicon.spellings])
    return Expansion(character_table()[code_units("".join(lexicon.spellings))].astype(np.uint32), lengths)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Folded words and their stems, each sorted, with the break first."""

    expansion: Expansion
    forms: list[str]
    frequencies: NDArray[np.int64]
    stems: list[str]
    stem_of: NDArray[np.uint32]
    common_nouns: Counter[str]  # words as written in lower case, and so no one's name


def vocabulary(lexicon: Lexicon) -> Vocabulary:
    written = [written_words(spelling) for spelling in lexicon.spellings]
    uses: Counter[str] = Counter()
    for words, frequency in zip(written, lexicon.frequencies.tolist(), strict=True):
        for word in words:
            uses[word] += frequency
    form_of = {word: fold_word(word) or word for word in uses}
    # The stemmer needs the accents, so it gets each form's commonest spelling.
    spelled, frequencies = {"": ""}, defaultdict(int, {"": 0})
    for word, frequency in uses.most_common():
        spelled.setdefault(form_of[word], word.lower())
        frequencies[form_of[word]] += frequency
    forms = sorted(spelled, key=script_order)
    stemmed = stems([spelled[form] for form in forms], lexicon.language)
    stemmed = [fold_word(stem) or form for stem, form in zip(stemmed, forms, strict=True)]
    distinct = sorted(set(stemmed), key=script_order)
    form_numbers = {form: number for number, form in enumerate(forms)}
    stem_numbers = {stem: number for number, stem in enumerate(distinct)}
    tokens = [[BREAK], *([form_numbers[form_of[word]] for word in words] for words in written[1:])]
    return Vocabulary(
        Expansion(np.fromiter(chain.from_iterable(tokens), np.uint32), np.array(list(map(len, tokens)))),
        forms,
        np.array([frequencies[form] for form in forms]),
        distinct,
        np.array([stem_numbers[stem] for stem in stemmed], np.uint32),
        Counter({word: count for word, count in uses.items() if word.isalpha() and word.islower()}),
    )
