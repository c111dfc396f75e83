"""The papers' methods work on dictionary words, where `auto` works on characters."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from mapsite.text import chinese
from mapsite.text.language import detect, family
from mapsite.text.lexicon import folded, stems
from mapsite.text.wordlist import wordlist

_WORD = re.compile(r"[^\W\d_]{3,}")


def content_words(texts: Sequence[str], language: str) -> list[list[str]]:
    """Folded and stemmed, in order, without single characters, numbers or stop words."""
    stop = set(wordlist(f"{family(language)}-stop"))
    if family(language) == "zh":
        cuts = (chinese.segmenter().cut(chinese.fold(text), False) for text in texts)
        return [[word for word in words if _is_word(word) and word not in stop] for words in cuts]
    cuts = (folded(_WORD.findall(text), language) for text in texts)
    return [stems([word for word in words if word and word not in stop], language) for words in cuts]


def language_of(texts: Sequence[str]) -> str:
    return detect("\n".join(text[:400] for text in texts[:: len(texts) // 30 + 1]))


@lru_cache(maxsize=100_000)
def _is_word(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and not word.isascii() and not chinese.is_numeral(word)


@lru_cache(maxsize=100_000)
def part_of_speech(word: str) -> str:
    """jieba's tag for a folded word: n for nouns, v for verbs, a for adjectives, d for adverbs."""
    tag: str = chinese.segmenter().tag(word, False)[0][1]
    return tag


def vocabulary_of(documents: Iterable[list[str]]) -> list[str]:
    return sorted({word for words in documents for word in words})


def word_counts(documents: Sequence[list[str]], vocabulary: Sequence[str]) -> sparse.csr_array:
    places = {word: place for place, word in enumerate(vocabulary)}
    known = [[places[word] for word in words if word in places] for words in documents]
    columns = np.array([place for own in known for place in own], np.int32)
    starts = np.cumsum([0, *map(len, known)], dtype=np.int32)
    counts = sparse.csr_array((np.ones(len(columns)), columns, starts), (len(documents), len(vocabulary)))
    counts.sum_duplicates()
    return counts
