"""`auto` for charges and articles: linear SVMs over the terms that tell the classes apart."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import scipy
import sklearn
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, log_softmax, softmax
from sklearn.exceptions import ConvergenceWarning

from mapsite.classifiers import terms
from mapsite.classifiers.base import Classifier, Floats, SetClassifier, Texts

_TERMS = 6000
_TERMS_OF_A_CLASS = 120
_INNER_FOLDS = 3
_LARGE = 2000  # texts, of which a third is plenty to calibrate by
_FAINT = 0.2  # of `shortest`


def one_against_rest(
    vectors: sparse.csr_array,
    targets: NDArray[np.bool_],
    cost: float = 1,
    easy: NDArray[np.bool_] | None = None,
) -> Floats:
    """Weights by term and target. The last row holds the intercepts.

    `easy` marks the texts that are known to lie well outside a class. They would not move its boundary.
    """
    weights = np.zeros((vectors.shape[1] + 1, targets.shape[1]), np.float32)
    rows = sparse.csr_matrix(vectors, dtype=np.float64)
    with (
        warnings.catch_warnings(category=ConvergenceWarning, action="ignore"),
        sklearn.config_context(assume_finite=True, skip_parameter_validation=True),
    ):
        for column, target in enumerate(targets.T):
            if target.all() or not target.any():
                weights[-1, column] = 1 if target.all() else -1
            else:
                own = slice(None) if easy is None else np.flatnonzero(~easy[:, column])
                machine = sklearn.svm.LinearSVC(C=cost, tol=0.1, dual=True, random_state=0)
                machine.fit(rows if easy is None else rows[own], target[own])
                weights[:, column] = np.append(machine.coef_, machine.intercept_)
    return weights


def _strongest(strengths: Floats, count: int) -> NDArray[np.intp]:
    """The places of those above zero, which are few."""
    places = np.flatnonzero(strengths > 0)
    return places[np.argsort(-strengths[places], kind="stable")[:count]]


class Margins(Classifier):
    """How far each text is on the right side of each class's boundary."""

    def _fit_margins(
        self, found: sparse.csr_array, targets: NDArray[np.bool_], easy: NDArray[np.bool_] | None = None
    ) -> None:
        columns, rarity = terms.common_terms(found, fewest=2)
        strengths = terms.association(found[:, columns], targets)
        strongest = strengths.max(axis=1, initial=0)
        own = [_strongest(column, _TERMS_OF_A_CLASS) for column in strengths.T]
        kept = np.union1d(np.argsort(-strongest, kind="stable")[:_TERMS], np.concatenate(own))
        self.columns_ = columns[kept]
        self.scales_ = (rarity[kept] * strongest[kept] ** 0.25).astype(np.float32)
        vectors = terms.weighted(found, self.columns_, self.scales_)
        self.shortest_ = max(float(np.percentile(terms.lengths(vectors), 5)) / 2, 1e-6)
        self.weights_ = one_against_rest(terms.unit(vectors, self.shortest_), targets, easy=easy)

    def _margins(self, found: sparse.csr_array) -> tuple[Floats, NDArray[np.bool_]]:
        """Also whether each text has enough known terms to go by."""
        vectors = terms.weighted(found, self.columns_, self.scales_)
        margins = terms.unit(vectors, self.shortest_) @ self.weights_[:-1] + self.weights_[-1]
        return margins, terms.lengths(vectors) > _FAINT * self.shortest_

    def _easy(self, found: sparse.csr_array, targets: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """By the trial's model. Each class keeps the rival that comes closest to it, however far that is."""
        margins = np.where(targets, -np.inf, self._margins(found)[0])
        easy: NDArray[np.bool_] = ~targets & (margins < np.minimum(margins.max(axis=0), -1))
        return easy

    def _fit_and_try(self, texts: Texts, targets: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.bool_]]:
        """Margins of texts that the trial's model had not seen, and their targets, to calibrate by."""
        self.by_character_ = terms.is_chinese(texts)
        found = terms.term_sets(list(texts), self.by_character_)
        folds = np.random.default_rng(0).permutation(len(texts)) % _INNER_FOLDS
        margins, tried = [], []
        is_large = len(texts) > _LARGE
        for fold in range(1 if is_large else min(_INNER_FOLDS, len(texts))):
            self._fit_margins(found[folds != fold], targets[folds != fold])
            margins.append(self._margins(found[folds == fold])[0])
            tried.append(targets[folds == fold])
        self._fit_margins(found, targets, self._easy(found, targets) if is_large else None)
        return np.vstack(margins).astype(np.float64), np.vstack(tried)


class LinearClassifier(Margins):
    def __init__(self, least_probability: float = 0.25) -> None:
        self.least_probability = least_probability

    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        codes = self._encode(y)
        margins, targets = self._fit_and_try(X, codes[:, None] == np.arange(len(self.classes_)))
        # As if one more text had been misjudged, so that a small, easy set doesn't teach certainty.
        hedged = (targets * len(targets) + 1 / targets.shape[1]) / (len(targets) + 1)
        # A rare class's margin is about -1 for every text, which without its prior would be a fair chance.
        priors = np.log(np.bincount(codes) / len(codes))

        def loss(factors: Floats) -> float:
            return float(-(hedged * log_softmax(factors[0] * margins + factors[1] * priors, axis=1)).sum())

        best = scipy.optimize.minimize(loss, [3, 0.1], bounds=[(0.01, 20), (0, 1)])
        self.sharpness_, trust = best.x.tolist()
        self.weights_[-1] += trust * priors / self.sharpness_
        return self

    def _support(self, texts: Texts) -> Floats:
        margins, is_known = self._margins(terms.term_sets(texts, self.by_character_))
        support: Floats = softmax(self.sharpness_ * margins.astype(np.float64), axis=1) * is_known[:, None]
        return support


class LinearSetClassifier(Margins, SetClassifier):
    def __init__(self, least_probability: float = 0.15) -> None:
        self.least_probability = least_probability

    @staticmethod
    def _logits(calibration: Floats, margins: Floats) -> Floats:
        """A label is likelier for a wide margin, and less likely where another label's is wider."""
        behind = margins - margins.max(axis=1, keepdims=True)
        logits: Floats = calibration[0] * margins + calibration[1] * behind + calibration[2]
        return logits

    def fit(self, X: Texts, y: Sequence[Sequence[Any]]) -> Self:
        margins, targets = self._fit_and_try(X, self._encode_sets(y))

        def loss(calibration: Floats) -> float:
            logits = self._logits(calibration, margins)
            return float(
                (np.logaddexp(0, logits) - targets * logits).sum() + 0.05 * calibration @ calibration
            )

        self.calibration_ = scipy.optimize.minimize(loss, np.array([3.0, 0, 0]), method="L-BFGS-B").x
        return self

    def _support(self, texts: Texts) -> Floats:
        margins, is_known = self._margins(terms.term_sets(texts, self.by_character_))
        support: Floats = expit(self._logits(self.calibration_, margins)) * is_known[:, None]
        return support

    def _choose_set(self, probabilities: Floats) -> NDArray[np.intp]:
        """Those likelier than not, or else the likeliest."""
        ranked = np.argsort(-probabilities, kind="stable")
        ranked = ranked[probabilities[ranked] > self.least_probability]
        return ranked[: max(1, np.count_nonzero(probabilities > 0.5))]
