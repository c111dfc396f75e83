"""`two-phase`: the likeliest articles, then the sentence from those, their ranges and the sentiment."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import entr, expit, softmax

from mapsite.catalogue.statutes import load_statutes
from mapsite.classifiers import sentiment, terms
from mapsite.classifiers.bands import Banded
from mapsite.classifiers.base import Classifier, Floats, SetClassifier, Texts
from mapsite.classifiers.linear import one_against_rest
from mapsite.classifiers.words import content_words, language_of, part_of_speech, vocabulary_of, word_counts
from mapsite.errors import ModelError
from mapsite.law.numerals import PERIOD, period_in_months
from mapsite.text.chinese import fold

_BOUND = re.compile(PERIOD + "以(?P<side>[上下])")
_USUAL_LIMITS = (2.0, 180.0)  # months, where an article names only one end


def multilabel_entropy(counts: sparse.csr_array, labels: NDArray[np.bool_]) -> Floats:
    """Per term. It is low where the texts that have the term agree on their articles."""
    shares = (counts.sign().T @ labels.astype(float)) / np.maximum(terms.frequencies(counts), 1)[:, None]
    entropy: Floats = (entr(shares) + entr(1 - shares)).sum(axis=1)
    return entropy


def statutory_range(penalties: Iterable[str]) -> tuple[float, float] | None:
    """In months, from the first of an article's penalties that sets a fixed term."""
    for penalty in penalties:
        bounds = {bound["side"]: period_in_months(bound) for bound in _BOUND.finditer(fold(penalty))}
        if "有期徒刑" in penalty and bounds:
            return bounds.get("上") or _USUAL_LIMITS[0], bounds.get("下") or _USUAL_LIMITS[1]
    return None


class TopArticles(SetClassifier):
    """The first phase."""

    def __init__(self, k: int = 7, features: int = 1500) -> None:
        self.k = k
        self.features = features

    def _vectors(self, counts: sparse.csr_array) -> sparse.csr_array:
        return terms.unit(counts.multiply(self.rarity_).tocsr())

    def fit(self, X: Texts, y: Sequence[Sequence[Any]]) -> Self:
        labels = self._encode_sets(y)
        self.language_ = language_of(X)
        documents = content_words(X, self.language_)
        # There is a tagger for Chinese alone.
        words = [
            word for word in vocabulary_of(documents) if word.isascii() or part_of_speech(word)[0] in "nva"
        ]
        counts = word_counts(documents, words)
        # A word of two or three texts has low entropy by chance.
        common, rarity = terms.common_terms(counts, fewest=max(2, len(X) // 300))
        chosen = np.argsort(multilabel_entropy(counts[:, common], labels), kind="stable")[: self.features]
        self.vocabulary_, self.rarity_ = [words[column] for column in common[chosen]], rarity[chosen] - 1
        self.weights_ = one_against_rest(self._vectors(counts[:, common[chosen]]), labels)
        return self

    def _support(self, texts: Texts) -> Floats:
        counts = word_counts(content_words(texts, self.language_), self.vocabulary_)
        support: Floats = expit(2 * (self._vectors(counts) @ self.weights_[:-1] + self.weights_[-1]))
        return support

    def _choose_set(self, probabilities: Floats) -> NDArray[np.intp]:
        return np.argsort(-probabilities, kind="stable")[: self.k]


class BandMachine(Classifier):
    """The second phase's SVM, which reads rows of numbers."""

    def fit(self, X: Any, y: Sequence[Any]) -> Self:
        codes = self._encode(y)
        self.weights_ = one_against_rest(
            sparse.csr_array(X), codes[:, None] == np.arange(len(self.classes_)), 0.1
        )
        return self

    def _support(self, texts: Any) -> Floats:
        support: Floats = softmax(3 * (np.array(texts) @ self.weights_[:-1] + self.weights_[-1]), axis=1)
        return support


class TwoPhase(Banded):
    def __init__(
        self,
        k: int = 7,
        features: int = 1500,
        sentiment: bool = True,
        punishment: bool = True,
        ntusd: str = "",
        statutes: str = "",
    ) -> None:
        self.k = k
        self.features = features
        self.sentiment = sentiment
        self.punishment = punishment
        self.ntusd = ntusd
        self.statutes = statutes

    def _learn_sentiment(self, texts: Texts) -> None:
        documents = content_words(texts, self.articles_.language_)
        words = vocabulary_of(documents)
        positive, negative = (
            [place for place, word in enumerate(words) if word in seeds]
            for seeds in sentiment.seed_words(self.ntusd)
        )
        scored = [place for place, word in enumerate(words) if part_of_speech(word)[0] in "ad"]
        self.sentiment_words_ = [words[place] for place in scored]
        self.sentiment_scores_ = sentiment.word_scores(
            word_counts(documents, words), scored, positive, negative
        )

    def _learn_ranges(self, articles: Sequence[Sequence[str]], months: Sequence[float]) -> None:
        """From the statutes. For a law that they lack, from the terms that cite the article."""
        statutes, _ = load_statutes(Path(path) for path in self.statutes.split("|") if path)
        ranges = []
        for label in self.articles_.classes_.tolist():
            law, _, number = label.rpartition(" ")
            if law in statutes:
                provision = statutes[law].articles.get(number)
                ranges.append((provision and statutory_range(provision.penalties)) or (0, 0))
            else:
                terms_seen = [term for term, own in zip(months, articles, strict=True) if label in own]
                ranges.append((min(terms_seen), max(terms_seen)))
        self.ranges_ = np.array(ranges, float)

    def _numbers(self, texts: Texts) -> tuple[Floats, Floats]:
        """Which articles are among the top k; then the sentiment, the average period and the total period."""
        ranked = np.argsort(-self.articles_.shares(texts), axis=1, kind="stable")[:, : self.k]
        cited = np.zeros((len(texts), len(self.ranges_)))
        np.put_along_axis(cited, ranked, 1, axis=1)
        felt = word_counts(content_words(texts, self.articles_.language_), self.sentiment_words_).sign()
        mood = felt @ self.sentiment_scores_ / np.maximum(felt.sum(axis=1), 1)
        average = cited @ self.ranges_.mean(axis=1) / np.maximum(cited @ np.sign(self.ranges_[:, 1]), 1)
        numbers = np.column_stack([mood, average, cited @ self.ranges_[:, 1]])
        return cited, numbers * [self.sentiment, self.punishment, self.punishment]

    def fit(self, X: Texts, y: Sequence[float], articles: Sequence[Sequence[str]] = (), **_: object) -> Self:  # type: ignore[override]
        if not any(articles):
            raise ModelError("two-phase learns sentences by way of articles, and these cases state none.")
        self.articles_ = TopArticles(self.k, self.features).fit(X, articles)
        self._learn_sentiment(X)
        self._learn_ranges(articles, y)
        cited, numbers = self._numbers(X)
        self.means_, self.deviations_ = numbers.mean(axis=0), numbers.std(axis=0) + 1e-9
        self._fit_bands(BandMachine(), self._rows(cited, numbers), y)
        return self

    def _rows(self, cited: Floats, numbers: Floats) -> Any:
        return np.hstack([cited, (numbers - self.means_) / self.deviations_])

    def _spread(self, texts: Texts) -> Floats:
        return super()._spread(self._rows(*self._numbers(texts)))
