"""What every method has in common: texts in, probabilities out, and the right to decline."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

OTHER = "(other)"
"""Stands for all classes too rare to learn. To answer it is to decline."""

Floats = NDArray[np.floating[Any]]
Texts = Sequence[str]


class Answer(NamedTuple):
    label: Any  # None if declined; a tuple of labels for articles
    probability: float | None


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fitted attributes are arrays, JSON values and other estimators: all that a model file holds."""

    classes_: NDArray[Any]
    least_probability = 0.0

    def _support(self, texts: Texts) -> Floats:
        """For each text, a weight of at least zero for each class. A row of zeros declines."""
        raise NotImplementedError

    def _choose(self, probabilities: Floats) -> NDArray[np.intp]:
        chosen: NDArray[np.intp] = probabilities.argmax(axis=1)
        return chosen

    def _encode(self, labels: Sequence[Any]) -> NDArray[np.intp]:
        self.classes_, codes = np.unique(np.asarray(labels), return_inverse=True)
        return codes

    def shares(self, X: Texts) -> Floats:
        """Like `predict_proba`, but zeros where the method has nothing to go on."""
        check_is_fitted(self)
        if not len(X):
            return np.zeros((0, len(self.classes_)))
        support = self._support(list(X)).astype(np.float64)
        shares: Floats = support / np.maximum(support.sum(axis=1, keepdims=True), 1e-300)
        return shares

    def predict_proba(self, X: Texts) -> Floats:
        shares = self.shares(X)
        return np.where(shares.any(axis=1, keepdims=True), shares, 1 / shares.shape[1])

    def answers_from(self, shares: Floats) -> list[Answer]:
        labels = self.classes_.tolist()
        return [
            Answer(labels[chosen], float(row[chosen]))
            if row[chosen] > self.least_probability and labels[chosen] != OTHER
            else Answer(None, None)
            for row, chosen in zip(shares, self._choose(shares), strict=True)
        ]

    def answer(self, X: Texts) -> list[Answer]:
        return self.answers_from(self.shares(X))

    def predict(self, X: Texts) -> NDArray[Any]:
        """None where it declines, unless it was taught `OTHER`, which it then answers."""
        declined = OTHER if OTHER in self.classes_.tolist() else None
        labels = [declined if label is None else label for label, _ in self.answer(X)]
        return np.fromiter(labels, object, len(labels))

    def score(self, X: Texts, y: Sequence[Any], sample_weight: None = None) -> float:
        """Accuracy. To decline is to be wrong."""
        return float(np.mean([given == true for given, true in zip(self.predict(X), y, strict=True)]))


class SetClassifier(Classifier):
    """For texts with several labels each, whose probabilities don't add up to one."""

    def _encode_sets(self, labels: Sequence[Sequence[Any]]) -> NDArray[np.bool_]:
        self.classes_ = np.unique([label for own in labels for label in own])
        return np.array([np.isin(self.classes_, list(own)) for own in labels])

    def _choose_set(self, probabilities: Floats) -> NDArray[np.intp]:
        raise NotImplementedError

    def shares(self, X: Texts) -> Floats:
        check_is_fitted(self)
        return self._support(list(X)) if len(X) else np.zeros((0, len(self.classes_)))

    def predict_proba(self, X: Texts) -> Floats:
        return self.shares(X)

    def answers_from(self, shares: Floats) -> list[Answer]:
        """The likeliest label first, with their mean probability."""
        answers = []
        for row in shares:
            chosen = self._choose_set(row)
            labels = tuple(self.classes_[chosen].tolist())
            answers.append(Answer(labels, float(row[chosen].mean())) if labels else Answer(None, None))
        return answers

    def score(self, X: Texts, y: Sequence[Any], sample_weight: None = None) -> float:
        return float(
            np.mean([set(own or ()) == set(true) for own, true in zip(self.predict(X), y, strict=True)])
        )
