"""`sammon-qda`: keywords by frequency, a Sammon mapping to a few dimensions, then quadratic discriminants."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import scipy
import sklearn
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from mapsite.classifiers import sammon, terms
from mapsite.classifiers.base import Classifier, Floats, Texts
from mapsite.classifiers.words import content_words, language_of, vocabulary_of, word_counts

_STEPS_A_ROUND = 5
_MOST_ROUNDS = 20


def keywords(counts: sparse.csr_array, threshold: float, most: int) -> sparse.csr_array:
    """Each text's frequency scores, for the words whose scores are nearest to the threshold."""
    scores = counts.multiply(1 / np.maximum(counts.sum(axis=1), 1)[:, None]).tocsr()
    rows = np.repeat(np.arange(scores.shape[0]), np.diff(scores.indptr))
    by_nearness = np.lexsort((np.abs(scores.data - threshold), rows))
    scores.data[by_nearness[np.arange(len(rows)) - scores.indptr[rows] >= most]] = 0
    scores.eliminate_zeros()
    return scores


class SammonQda(Classifier):
    def __init__(
        self,
        threshold: float = 0.05,
        keywords: int = 100,
        dimensions: int = 24,
        anchors: int = 600,
        shrinkage: float = 0.3,
    ) -> None:
        self.threshold = threshold
        self.keywords = keywords
        self.dimensions = dimensions
        self.anchors = anchors
        self.shrinkage = shrinkage

    def _vectors(self, counts: sparse.csr_array) -> sparse.csr_array:
        return terms.unit(keywords(counts, self.threshold, self.keywords).multiply(self.rarity_).tocsr())

    def _discriminate(self, points: Floats, codes: NDArray[np.intp]) -> None:
        """Each class's covariance is shrunk towards a sphere, so that a small class has one too."""
        sphere = np.eye(points.shape[1]) * (points.var(axis=0).mean() + 1e-9)
        groups = [points[codes == code] for code in range(len(self.classes_))]
        self.means_ = np.array([group.mean(axis=0) for group in groups])
        self.covariances_ = np.array(
            [(1 - self.shrinkage) * np.cov(group.T, bias=True) + self.shrinkage * sphere for group in groups]
        )

    def _posterior(self, points: Floats) -> Floats:
        likelihoods = [
            scipy.stats.multivariate_normal(mean, covariance).logpdf(points)
            for mean, covariance in zip(self.means_, self.covariances_, strict=True)
        ]
        posterior: Floats = softmax(np.column_stack(likelihoods) + np.log(self.priors_), axis=1)
        return posterior

    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        codes = self._encode(y)
        self.language_, self.priors_ = language_of(X), np.bincount(codes) / len(codes)
        documents = content_words(X, self.language_)
        words = vocabulary_of(documents)
        counts = word_counts(documents, words)
        common, self.rarity_ = terms.common_terms(counts)
        self.vocabulary_ = [words[column] for column in common]
        vectors = self._vectors(counts[:, common])
        # Mapping every text against every other would be quadratic.
        anchors = np.random.default_rng(0).permutation(len(codes))[: self.anchors]
        self.anchor_vectors_ = vectors[anchors]
        distances = sklearn.metrics.euclidean_distances(vectors, self.anchor_vectors_)
        mapped = sammon.classical_start(distances[anchors], self.dimensions)
        self.errors_: list[float] = []
        for _ in range(_MOST_ROUNDS):
            mapped = sammon.improved(distances[anchors], mapped, _STEPS_A_ROUND)
            points = sammon.placed(distances, mapped)
            self._discriminate(points, codes)
            error = float(
                ((self._posterior(points) - np.eye(len(self.classes_))[codes]) ** 2).sum(axis=1).mean()
            )
            if self.errors_ and error >= self.errors_[-1] - 1e-4:
                break
            self.errors_.append(error)
            self.anchor_points_, best = mapped, points
        self._discriminate(best, codes)
        return self

    def _support(self, texts: Texts) -> Floats:
        vectors = self._vectors(word_counts(content_words(texts, self.language_), self.vocabulary_))
        distances = sklearn.metrics.euclidean_distances(vectors, self.anchor_vectors_)
        points = sammon.placed(distances, self.anchor_points_)
        support: Floats = self._posterior(points) * (np.diff(vectors.indptr) > 0)[:, None]
        return support
