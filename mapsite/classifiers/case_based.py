"""`case-based`: past cases vote for their charges, if they share enough words with the new one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from mapsite.classifiers import instances
from mapsite.classifiers.base import OTHER, Classifier, Floats, Texts
from mapsite.classifiers.words import content_words, language_of, vocabulary_of, word_counts
from mapsite.errors import ModelError
from mapsite.text.chinese import fold

ORDERS = ("merge-prune", "merge-count-prune", "prune-merge")
PROTOTYPES = ("none", "only", "recovered")
_CLAUSE = re.compile("[^，。；、：\n]+")
_WHEN, _WHERE = set("年月日时分"), set("市县路村里段巷弄号")
_FIRST_WORD = 0xE000  # past the surrogates
_UNSEEN = "?"
_BATCH = 256


def without_time_and_place(text: str) -> str:
    """One such character alone is usually part of another word."""
    clauses = _CLAUSE.findall(fold(text))
    return "，".join(own for own in clauses if len(_WHEN & set(own)) < 2 and len(_WHERE & set(own)) < 2)


class CaseBased(Classifier):
    def __init__(
        self,
        ordered: bool = True,
        vote_from: float = 0.3,
        pi: float = 1.0,
        tau: float = 0.0,
        order: str = "merge-prune",
        prototypes: str = "none",
    ) -> None:
        self.ordered = ordered
        self.vote_from = vote_from
        self.pi = pi
        self.tau = tau
        self.order = order
        self.prototypes = prototypes

    def _words(self, texts: Texts) -> list[list[str]]:
        return content_words(list(map(without_time_and_place, texts)), self.language_)

    def _spelled(self, documents: list[list[str]]) -> list[str]:
        letters = {word: chr(_FIRST_WORD + place) for place, word in enumerate(self.vocabulary_)}
        return ["".join(letters.get(word, _UNSEEN) for word in words) for words in documents]

    def _refined(self, base: instances.Base) -> instances.Base:
        def merge(base: instances.Base) -> instances.Base:
            if self.prototypes != "none":
                return instances.prototypes(base, self.prototypes == "recovered")
            return instances.merged(base, self.pi)

        averages = instances.frequencies(base)
        if self.order == "prune-merge":
            return merge(instances.pruned(base, averages, self.tau))
        base = merge(base)
        return instances.pruned(
            base, averages if self.order == "merge-prune" else instances.frequencies(base), self.tau
        )

    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        if self.order not in ORDERS or self.prototypes not in PROTOTYPES:
            raise ModelError(
                f"`order` is one of {', '.join(ORDERS)}; `prototypes` one of {', '.join(PROTOTYPES)}."
            )
        codes = self._encode(y)
        self.language_ = language_of(X)
        documents = self._words(X)
        self.vocabulary_ = vocabulary_of(documents)
        base = defaultdict(list)
        for code, instance in zip(codes.tolist(), self._spelled(documents), strict=True):
            # Other charges have no instances: they are what gets no vote.
            if instance and self.classes_[code] != OTHER:
                base[code].append(instance)
        refined = self._refined(base)
        self.instances_ = [instance for own in refined.values() for instance in own]
        self.codes_ = np.array([code for code, own in refined.items() for _ in own], int)
        return self

    def similarities(self, texts: Texts) -> Floats:
        """Texts by instances: the words in common, as the mean of their shares of the two."""
        cases = self._spelled(self._words(texts))
        if self.ordered and self.prototypes == "none":
            common = process.cdist(cases, self.instances_, scorer=LCSseq.similarity, dtype=np.float32)
            sizes = list(map(len, self.instances_))
        else:
            letters = [chr(_FIRST_WORD + place) for place in range(len(self.vocabulary_))]
            known = word_counts([list(set(own)) for own in self.instances_], letters)
            common, sizes = (
                (word_counts(list(map(list, cases)), letters) @ known.T).toarray(),
                known.sum(axis=1),
            )
        lengths = np.array([max(1, len(case)) for case in cases])
        likeness: Floats = common * (1 / lengths[:, None] + 1 / np.array(sizes)) / 2
        return likeness

    def _support(self, texts: Texts) -> Floats:
        members = np.eye(len(self.classes_))[self.codes_]
        votes = []
        for start in range(0, len(texts), _BATCH):
            likeness = self.similarities(texts[start : start + _BATCH])
            is_voting = likeness >= self.vote_from
            totals = (likeness * is_voting) @ members
            # Total similarity only breaks ties.
            votes.append(is_voting @ members + 1e-3 * totals / (1 + totals))
        return np.vstack(votes)
