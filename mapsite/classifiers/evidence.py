"""Why an estimate is what it is: the words that speak for it, and the cases most like this one."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mapsite.annotations import Estimate, Task
from mapsite.classifiers import terms
from mapsite.classifiers.base import Classifier
from mapsite.classifiers.cases import Case
from mapsite.classifiers.circumstances import deed_and_record
from mapsite.classifiers.words import word_counts
from mapsite.text import chinese
from mapsite.text.wordlist import wordlist
from mapsite.workers import Workers

_WORDS, _NEAREST = 5, 3
_LONGEST_DEED = 800  # characters of Chinese, by when it has been told once
_CANDIDATES = 30
_BATCH = 1024
_MOST_IN_MEMORY = 16 * _BATCH  # cases' words
_WORTH_A_TURN = 4 * _BATCH  # cases; fewer are cut sooner than the workers are done with the index
_LOWER_CASE = re.compile(r"\b[a-zß-ÿ]{4,}\b(?<!case)")
_ANY_CASE = re.compile(r"\b[^\W\d_]{4,}\b")


@lru_cache
def _telling(language: str) -> Callable[[str], bool]:
    dull = {chinese.fold(word) for kind in ("stop", "vague") for word in wordlist(f"{language}-{kind}")}

    @lru_cache(maxsize=200_000)
    def tells(word: str) -> bool:
        if word.lower() in dull:
            return False
        is_han = len(word) > 1 and word.isalpha() and not word.isascii()
        return language != "zh" or (is_han and not chinese.is_numeral(word) and chinese.names_a_subject(word))

    return tells


def plain_words(text: str, language: str) -> list[str]:
    """Folded, each once. None is a name, as far as a dictionary or a capital letter can tell."""
    if language == "zh":
        words = chinese.segmenter().cut(deed_and_record(text)[0][:_LONGEST_DEED], False)
    else:
        words = (_ANY_CASE if language == "de" else _LOWER_CASE).findall(text)
    return list(filter(_telling(language), dict.fromkeys(words)))


def _as_written(words: Sequence[str], text: str) -> tuple[str, ...]:
    folded = chinese.fold(text)
    starts = ((folded.find(word), len(word)) for word in words)
    return tuple(text[start : start + length] for start, length in starts if start >= 0)


def words_for(estimator: Classifier, labels: Container[str], text: str, language: str) -> tuple[str, ...]:
    """The text's words that, read alone, most incline the model to these labels."""
    words = plain_words(text, language)
    is_given = [label in labels for label in estimator.classes_.tolist()]
    floor, *leanings = estimator.shares(["", *words])[:, is_given].sum(axis=1).tolist()
    ranked = sorted(range(len(words)), key=lambda place: -leanings[place])[:_WORDS]
    return _as_written([words[place] for place in ranked if leanings[place] > floor], text)


class Precedent(NamedTuple):
    case: Case  # without its text
    words: list[str]


def _words_of(texts: Sequence[str], language: str) -> list[list[str]]:
    return [plain_words(text, language) for text in texts]


def precedents_of(cases: Sequence[Case], language: str, workers: Workers) -> list[Precedent]:
    texts = [case.text for case in cases]
    jobs = ((texts[start : start + _BATCH], language) for start in range(0, len(texts), _BATCH))
    words = chain.from_iterable(workers.run(_words_of, jobs))
    return [Precedent(case._replace(text=""), own) for case, own in zip(cases, words, strict=True)]


def _bears_out(known: Case, estimate: Estimate) -> bool:
    """A like case is evidence for a sentence, whatever it received, but for a label only if it has it."""
    if estimate.task is Task.SENTENCE:
        return bool(known.penalty)
    answer = known.answer(estimate.task)
    return estimate.labels[0] in (answer if isinstance(answer, tuple) else [answer])


class Precedents:
    """Cases with known answers, to look among."""

    def __init__(self, known: Sequence[Precedent], language: str, workers: Workers) -> None:
        self.known, self.language, self.workers = known, language, workers
        uses = Counter(chain.from_iterable(words for _, words in known))
        self.rarity = {word: math.log(len(known) / count) + 1 for word, count in uses.items() if count >= 3}
        self.vectors = terms.unit(self._vectors([words for _, words in known]))

    def _vectors(self, documents: Sequence[list[str]]) -> sparse.csr_array:
        rarity = np.fromiter(self.rarity.values(), np.float32)
        return word_counts(documents, list(self.rarity)).astype(np.float32).multiply(rarity).tocsr()

    def _like(self, documents: Sequence[list[str]], charge: str | None) -> Iterator[Iterator[Precedent]]:
        """For each list of words, the most alike first; of this charge, if one is given."""
        places = [place for place, (case, _) in enumerate(self.known) if charge in (None, case.charge)]
        known, vectors = [self.known[place] for place in places], self.vectors[places]
        count = min(_CANDIDATES, len(known))
        for start in range(0, len(documents), _BATCH):
            for row in terms.similarities(self._vectors(documents[start : start + _BATCH]), vectors):
                best = np.argpartition(row, -count)[-count:] if count else np.zeros(0, int)
                best = best[np.lexsort((best, -row[best]))]
                yield map(known.__getitem__, best[row[best] > 0].tolist())

    def _shared_words(self, words: list[str], others: Sequence[Precedent]) -> list[str]:
        """The rarest of the words that most of the others have too."""
        uses = Counter(chain.from_iterable(own for _, own in others))
        shared = (word for word in words if word in uses and word in self.rarity)
        return sorted(shared, key=lambda word: -uses[word] * self.rarity[word])[:_WORDS]

    def support(self, estimates: Sequence[tuple[Case, Estimate]]) -> Iterator[tuple[int, Estimate]]:
        """By document, with the nearest cases and, if it has no words yet, those that it shares with them."""
        for start in range(0, len(estimates), _MOST_IN_MEMORY):
            yield from self._support(estimates[start : start + _MOST_IN_MEMORY])

    def _support(self, estimates: Sequence[tuple[Case, Estimate]]) -> Iterator[tuple[int, Estimate]]:
        cut = {case.key: words for case, words in self.known}
        uncut = [case for case, _ in estimates if case.key not in cut]
        workers = self.workers if len(uncut) > _WORTH_A_TURN else Workers(1)
        cut |= {case.key: words for case, words in precedents_of(uncut, self.language, workers)}
        # A case of the same charge says more than one that only sounds alike.
        sizes = Counter(case.charge for case, _ in self.known)
        by_charge = defaultdict(list)
        for case, estimate in estimates:
            is_common = estimate.task is Task.SENTENCE and sizes[case.charge] >= _CANDIDATES
            by_charge[case.charge if is_common else None].append((case, estimate))
        for charge, own in by_charge.items():
            likes = self._like([cut[case.key] for case, _ in own], charge)
            for (case, estimate), like in zip(own, likes, strict=True):
                yield case.document, self._supported(case, estimate, cut[case.key], like)

    def _supported(
        self, case: Case, estimate: Estimate, words: list[str], like: Iterable[Precedent]
    ) -> Estimate:
        others = (near for near in like if near.case.group != case.group and _bears_out(near.case, estimate))
        nearest = sorted(others, key=lambda near: case.charge not in (None, near.case.charge))[:_NEAREST]
        telling = estimate.words or _as_written(self._shared_words(words, nearest), case.text)
        return estimate._replace(
            words=telling, nearest=tuple(dict.fromkeys(near.case.document for near in nearest))
        )
