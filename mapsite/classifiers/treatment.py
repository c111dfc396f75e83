"""`auto` for treatments: ridge regression on the words around a citation and on how prominent it is."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import scipy
import sklearn
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import log_softmax, softmax

from mapsite.classifiers import terms
from mapsite.classifiers.base import Classifier, Floats, Texts
from mapsite.classifiers.passages import sizes_in

_INNER_FOLDS = 3


class TreatmentClassifier(Classifier):
    def __init__(self, ridge: float = 12.0) -> None:
        self.ridge = ridge

    def _read(self, texts: Texts) -> tuple[list[sparse.csr_array], Floats]:
        found = [terms.term_sets(list(texts), self.by_character_, is_near) for is_near in (False, True)]
        return found, np.array(list(map(sizes_in, texts)), np.float32)

    def _vectors(self, found: list[sparse.csr_array], sizes: Floats) -> sparse.csr_array:
        wide, near = (
            terms.unit(terms.weighted(*own)) for own in zip(found, self.columns_, self.scales_, strict=True)
        )
        prominence = sparse.csr_array((sizes - self.means_) / self.deviations_)
        return sparse.hstack([wide, 0.6 * near, 0.15 * prominence], "csr")

    def _regression(self, vectors: sparse.csr_array, targets: Floats) -> Floats:
        model = sklearn.linear_model.Ridge(self.ridge, solver="sparse_cg", tol=0.02).fit(vectors, targets)
        return np.vstack([model.coef_.T, model.intercept_])

    def _calibrate(self, scores: Floats, targets: NDArray[np.bool_]) -> None:
        def logs(link: Floats) -> Floats:
            logarithms: Floats = log_softmax(link[0] * scores + link[1:], axis=1)
            return logarithms

        def loss(link: Floats) -> float:
            return float(-logs(link)[targets].sum() + 0.05 * link @ link)

        priors = targets.mean(axis=0)
        self.link_ = scipy.optimize.minimize(loss, np.append(1, np.log(priors)), method="L-BFGS-B").x
        # By probability alone it would nearly always say "cited". So name each class as often as it occurs.
        self.favour_, tried = -np.log(priors), logs(self.link_)
        for _ in range(100):
            rates = np.bincount((tried + self.favour_).argmax(axis=1), minlength=len(priors)) / len(tried)
            self.favour_ += 0.05 * np.log((priors + 1e-3) / (rates + 1e-3))

    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        """A judgment's citations should stand together in `X`, so that they are held back together."""
        targets = self._encode(y)[:, None] == np.arange(len(self.classes_))
        self.by_character_ = terms.is_chinese(X)
        found, sizes = self._read(X)
        common = [terms.common_terms(own, fewest=max(2, min(8, len(X) // 500))) for own in found]
        self.columns_, self.scales_ = map(list, zip(*common, strict=True))
        self.means_, self.deviations_ = sizes.mean(axis=0), sizes.std(axis=0) + 0.1
        vectors = self._vectors(found, sizes)
        scaled = ((targets - targets.mean(axis=0)) / (targets.std(axis=0) + 1e-6)).astype(np.float32)
        folds = np.arange(len(X)) * _INNER_FOLDS * 4 // len(X) % _INNER_FOLDS
        scores = np.zeros(targets.shape)
        for fold in np.unique(folds):
            trial = self._regression(vectors[folds != fold], scaled[folds != fold])
            scores[folds == fold] = vectors[folds == fold] @ trial[:-1] + trial[-1]
        self._calibrate(scores, targets)
        self.weights_ = self._regression(vectors, scaled)
        return self

    def _support(self, texts: Texts) -> Floats:
        scores = self._vectors(*self._read(texts)) @ self.weights_[:-1] + self.weights_[-1]
        support: Floats = softmax(self.link_[0] * scores + self.link_[1:], axis=1)
        return support

    def _choose(self, probabilities: Floats) -> NDArray[np.intp]:
        return super()._choose(probabilities * np.exp(self.favour_))
