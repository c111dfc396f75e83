"""A collection's vocabulary: every spelling, and the term that it counts towards."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import compress

import numpy as np
import Stemmer
from numpy.typing import NDArray

from mapsite.text import chinese
from mapsite.text.language import LANGUAGES, Language, family
from mapsite.text.wordlist import wordlist
from mapsite.text.words import LINE_END

NO_TERM = -1
_LONGEST_WORD = 60


def language_of(tag: str) -> Language:
    return LANGUAGES.get(family(tag), Language(()))


def folded(spellings: Iterable[str], language: str) -> list[str]:
    """In lower case and one script."""
    text = "\n".join(spellings)
    text = chinese.fold(text) if family(language) == "zh" else unicodedata.normalize("NFKC", text)
    return text.lower().replace("’", "'").replace("‑", "-").split("\n")


def stems(words: list[str], language: str) -> list[str]:
    """Of words that are folded already."""
    if not (algorithm := language_of(language).stemmer):
        return words
    stemmer = Stemmer.Stemmer(algorithm, maxCacheSize=0)  # the words are distinct
    result: list[str] = stemmer.stemWords(words)
    return result


def _is_content(word: str, is_chinese: bool) -> bool:
    if is_chinese:
        return len(word) > 1 and word.isalpha() and not word.isascii() and not chinese.is_numeral(word)
    return 2 < len(word) <= _LONGEST_WORD and word.replace("-", "").isalpha()


@dataclass(frozen=True, slots=True)
class Lexicon:
    language: str
    spellings: list[str]  # spelling 0 ends a line
    frequencies: NDArray[np.int64]  # per spelling
    settled_frequencies: NDArray[np.int64]  # without the recent documents
    term_of: NDArray[np.int32]  # per spelling; NO_TERM for stop words, numbers and punctuation
    terms: list[str]  # stems, never shown; those that only recent documents use come last

    @classmethod
    def of(
        cls,
        frequencies: Mapping[str, int],
        language: str,
        stop_words: Iterable[str] = (),
        recent: Mapping[str, int] = {},
    ) -> Lexicon:
        """`recent` is the part of the frequencies that recent documents make up."""
        spellings = [LINE_END, *sorted(frequencies.keys() - {LINE_END})]
        words = folded(spellings, language)
        stop = set(wordlist(f"{family(language)}-stop"))
        stop_stems = set(stems(folded(stop_words, language), language))
        is_chinese = family(language) == "zh"
        term_names = [
            stem if word not in stop and stem not in stop_stems and _is_content(word, is_chinese) else ""
            for word, stem in zip(words, stems(words, language), strict=True)
        ]
        uses = np.array([frequencies.get(spelling, 0) for spelling in spellings], np.int64)
        settled_uses = uses - np.array([recent.get(spelling, 0) for spelling in spellings], np.int64)
        settled = set(compress(term_names, settled_uses.tolist())) - {""}
        terms = [*sorted(settled), *sorted(set(term_names) - settled - {""})]
        numbers = {term: number for number, term in enumerate(terms)}
        return cls(
            language,
            spellings,
            uses,
            settled_uses,
            np.array([numbers.get(name, NO_TERM) for name in term_names], np.int32),
            terms,
        )

    def share_of(self, chosen: Iterable[bool], frequencies: NDArray[np.int64]) -> NDArray[np.float64]:
        """Per term, the share of its uses that have one of the chosen spellings."""
        uses = np.bincount(self.term_of + 1, frequencies, len(self.terms) + 1)
        chosen_uses = np.bincount(self.term_of + 1, frequencies * np.fromiter(chosen, bool), len(uses))
        return (chosen_uses / np.maximum(uses, 1))[1:]
