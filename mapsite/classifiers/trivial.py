"""The answer that needs no reading, which every method must beat."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mapsite.classifiers.base import Classifier, Floats, SetClassifier, Texts


class CommonestClass(Classifier):
    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        self.counts_ = np.bincount(self._encode(y))
        return self

    def _support(self, texts: Texts) -> Floats:
        return np.tile(self.counts_.astype(float), (len(texts), 1))


class CommonestSet(SetClassifier):
    def fit(self, X: Texts, y: Sequence[Sequence[Any]]) -> Self:
        self._encode_sets(y)
        ((commonest, uses),) = Counter(tuple(sorted(labels)) for labels in y).most_common(1)
        self.shares_ = np.isin(self.classes_, commonest) * uses / len(y)
        return self

    def _support(self, texts: Texts) -> Floats:
        return np.tile(self.shares_, (len(texts), 1))

    def _choose_set(self, probabilities: Floats) -> NDArray[np.intp]:
        return np.flatnonzero(probabilities)
