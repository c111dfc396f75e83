"""Why an estimate is what it is: the words that speak for it, and the cases most like this one."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from mapsite.classifiers import terms
from mapsite.classifiers.base import Classifier, Texts
from mapsite.classifiers.cases import Case
from mapsite.classifiers.words import word_counts
from mapsite.text import chinese
from mapsite.text.language import family
from mapsite.text.wordlist import wordlist

WORDS, NEAREST = 5, 3
_MOST_KNOWN = 6000
_CANDIDATES = 30
_BATCH = 512
_LOWER_CASE = re.compile(r"\b[a-zß-ÿ]{4,}\b(?<!case)")
_ANY_CASE = re.compile(r"\b[^\W\d_]{4,}\b")


@lru_cache(maxsize=200_000)
def _tells(word: str, language: str) -> bool:
    plain = chinese.fold(word).lower()
    if plain in _dull_words(language):
        return False
    is_han = len(word) > 1 and word.isalpha() and not word.isascii() and "○" not in word
    return language != "zh" or (is_han and not chinese.is_numeral(plain) and chinese.names_a_subject(plain))


@lru_cache
def _dull_words(language: str) -> set[str]:
    return {chinese.fold(word) for kind in ("stop", "vague") for word in wordlist(f"{language}-{kind}")}


def plain_words(text: str, language: str) -> list[str]:
    """As written, each once. None is a name, as far as a dictionary or a capital letter can tell."""
    language = family(language)
    words = (
        chinese.segment(text)
        if language == "zh"
        else (_ANY_CASE if language == "de" else _LOWER_CASE).findall(text)
    )
    return [word for word in dict.fromkeys(words) if _tells(word, language)]


def words_for(estimator: Classifier, labels: Container[str], words: Texts) -> tuple[str, ...]:
    """Those that, read alone, most incline the model to these labels."""
    is_given = [label in labels for label in estimator.classes_.tolist()]
    leanings = estimator.shares(words)[:, is_given].sum(axis=1)
    floor = estimator.shares([""])[0, is_given].sum()
    return tuple(
        words[place] for place in np.argsort(-leanings, kind="stable")[:WORDS] if leanings[place] > floor
    )


class Precedents:
    """Cases with known answers, to look among."""

    def __init__(self, cases: Sequence[Case], language: str) -> None:
        self.cases = sorted(cases, key=lambda case: case.group)[:_MOST_KNOWN]
        documents = [plain_words(case.text, language) for case in self.cases]
        words = sorted({word for own in documents for word in own})
        counts = word_counts(documents, words).astype(np.float32)
        common, self.rarity = terms.common_terms(counts)
        self.vocabulary = [words[column] for column in common]
        self.vectors = terms.unit(terms.weighted(counts, common, self.rarity))

    def like(self, documents: Sequence[list[str]]) -> Iterator[list[int]]:
        """For each list of words, places in `cases`, the most alike first."""
        count = min(_CANDIDATES, len(self.cases))
        for start in range(0, len(documents), 4 * _BATCH):
            counts = word_counts(documents[start : start + 4 * _BATCH], self.vocabulary).astype(np.float32)
            for row in terms.similarities(counts.multiply(self.rarity).tocsr(), self.vectors):
                best = np.argpartition(row, -count)[-count:] if count else np.zeros(0, int)
                yield [
                    place for place in best[np.argsort(-row[best], kind="stable")].tolist() if row[place] > 0
                ]

    def shared_words(self, words: Iterable[str], places: Sequence[int]) -> tuple[str, ...]:
        """The rarest of the words that most of these cases have too."""
        weights: dict[str, float] = {}
        for place in places:
            for column in self.vectors.indices[slice(*self.vectors.indptr[place : place + 2])].tolist():
                weights[self.vocabulary[column]] = (
                    weights.get(self.vocabulary[column], 0) + self.rarity[column]
                )
        return tuple(
            islice(
                sorted((word for word in words if word in weights), key=lambda word: -weights[word]), WORDS
            )
        )
