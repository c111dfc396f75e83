"""Terms of imprisonment in six bands, and methods that estimate a term's length."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from mapsite.classifiers.base import Classifier, Floats, Texts

BOUNDS = (6, 12, 24, 36, 60)  # in months
BANDS = (
    "under 6 months",
    "6 to 12 months",
    "1 to 2 years",
    "2 to 3 years",
    "3 to 5 years",
    "5 years or more",
)
COVERAGE = 0.8


def band_numbers(months: Sequence[float] | Floats) -> NDArray[np.intp]:
    return np.digitize(months, BOUNDS)


def band_of(months: float) -> str:
    return BANDS[band_numbers([months])[0]]


def quantiles(spread: Floats, terms: Floats, levels: Sequence[float]) -> Floats:
    """For each row of shares over the `terms`, the term at each level."""
    floors = np.subtract(levels, 1e-9)
    places = np.array([below.searchsorted(floors) for below in spread.cumsum(axis=1)], np.intp)
    places = places.reshape(len(spread), len(levels))
    chosen: Floats = terms[np.minimum(places, len(terms) - 1)]
    return chosen


class TermEstimator(Classifier):
    """Fitted on months. As a classifier it answers with a band."""

    terms_: Floats  # every length that it has seen, in order
    tail_: float  # the share cut from each end of a spread to give the range

    def _spread(self, texts: Texts) -> Floats:
        """For each text, shares over `terms_`; zeros to decline."""
        raise NotImplementedError

    def _learn_terms(self, months: Sequence[float]) -> NDArray[np.intp]:
        self.classes_ = np.array(BANDS)
        self.terms_, places = np.unique(np.asarray(months, float), return_inverse=True)
        self.tail_ = (1 - COVERAGE) / 2
        return np.asarray(places)

    def _by_band(self, spread: Floats) -> Floats:
        shares: Floats = spread @ np.eye(len(BANDS))[band_numbers(self.terms_)]
        return shares

    def _support(self, texts: Texts) -> Floats:
        return self._by_band(self._spread(texts))

    def shares_and_months(self, X: Texts) -> tuple[Floats, Floats]:
        spread = self._spread(list(X)) if len(X) else np.zeros((0, len(self.terms_)))
        months = quantiles(spread, self.terms_, (self.tail_, 0.5, 1 - self.tail_))
        return self._by_band(spread), np.where(spread.any(axis=1, keepdims=True), months, np.nan)

    def predict_months(self, X: Texts) -> Floats:
        """Three columns: the low end of the 80% range, the median and the high end. NaN where it declines."""
        return self.shares_and_months(X)[1]

    def score(self, X: Texts, y: Sequence[Any], sample_weight: None = None) -> float:
        return super().score(X, list(map(band_of, y)))


class Banded(TermEstimator):
    """Any classifier as an estimator of terms: it picks a band, whose past terms give the months."""

    def __init__(self, classifier: Classifier | None = None) -> None:
        self.classifier = classifier

    def _fit_bands(self, classifier: Classifier, X: Any, y: Sequence[float]) -> None:
        uses = np.bincount(self._learn_terms(y))
        self.classifier_ = clone(classifier).fit(X, band_numbers(y))
        within = (band_numbers(self.terms_) == self.classifier_.classes_[:, None]) * uses
        self.within_ = within / within.sum(axis=1, keepdims=True)

    def fit(self, X: Texts, y: Sequence[float], **_: object) -> Self:
        self._fit_bands(self.classifier, X, y)  # type: ignore[arg-type]
        return self

    def _spread(self, texts: Texts) -> Floats:
        spread: Floats = self.classifier_.shares(texts) @ self.within_
        return spread
