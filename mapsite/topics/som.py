"""The self-organising map as a scikit-learn estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from mapsite.settings import Trainer
from mapsite.text.weighting import unit_rows
from mapsite.topics.grid import Grid
from mapsite.topics.neighbours import Indices, closest
from mapsite.topics.trainers import TRAINERS


class SelfOrganisingMap(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Sorts dense vectors onto a grid of shelves by cosine similarity.

    `size` is (width, height), by default chosen from the number of vectors. Shelves are numbered row by
    row. After `fit`, `labels_` holds each vector's shelf, `cluster_centers_` the shelves' centres and
    `grid_` the size.
    """

    def __init__(
        self, size: tuple[int, int] | None = None, trainer: Trainer = "batch", random_state: int = 0
    ):
        self.size = size
        self.trainer = trainer
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None, neighbours: sparse.csr_array | None = None) -> Self:
        """`neighbours` is a symmetric graph of the vectors that the batch trainer should keep close."""
        if self.trainer not in TRAINERS:
            raise ValueError(f"trainer must be one of {', '.join(TRAINERS)}, not {self.trainer!r}")
        vectors = unit_rows(validate_data(self, X, dtype=np.float64))
        self.grid_ = Grid(*self.size) if self.size else Grid.for_collection(len(vectors))
        train = TRAINERS[self.trainer]
        self.cluster_centers_, self.labels_ = train(vectors, self.grid_, self.random_state, neighbours)
        return self

    def predict(self, X: ArrayLike) -> Indices:
        """The shelf whose centre is nearest."""
        check_is_fitted(self)
        return closest(validate_data(self, X, dtype=np.float64, reset=False), self.cluster_centers_)
