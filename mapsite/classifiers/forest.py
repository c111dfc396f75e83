"""A forest whose leaves remember their cases' terms, so that it gives a whole spread and not one number."""

from typing import Self

import numpy as np
import sklearn
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator

from mapsite.classifiers.base import Floats

_TREES = 60  # more are no better
_SAMPLE = 0.75


class SpreadForest(BaseEstimator):  # type: ignore[misc]
    """Keeps its trees as plain arrays, end to end, which don't depend on scikit-learn's version."""

    def fit(self, features: Floats, targets: Floats, outcomes: NDArray[np.intp], weights: Floats) -> Self:
        """Trees split by the weighted `targets`; leaves count `outcomes`."""
        features = np.asfortranarray(features, np.float32)
        random = np.random.default_rng(0)
        self.sampled_ = random.random((len(features), _TREES)) < _SAMPLE
        self.sampled_[random.integers(len(features), size=_TREES), np.arange(_TREES)] = True
        trees = [
            sklearn.tree.ExtraTreeRegressor(min_samples_leaf=3, max_features=0.15, random_state=seed)
            .fit(features, targets, weights * self.sampled_[:, seed], check_input=False)
            .tree_
            for seed in range(_TREES)
        ]
        self.roots_ = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        self.features_ = np.concatenate([tree.feature for tree in trees]).astype(np.int32)
        self.thresholds_ = np.concatenate([tree.threshold for tree in trees])
        children = [np.stack([tree.children_left, tree.children_right], axis=1) for tree in trees]
        self.children_ = np.vstack([own + root for own, root in zip(children, self.roots_, strict=True)])
        cases, in_tree = np.nonzero(self.sampled_)
        leaves = self._leaves(features)[cases, in_tree]
        self.shares_ = sparse.csr_array(
            (1 / np.bincount(leaves)[leaves], (leaves, outcomes[cases])),
            (len(self.features_), outcomes.max() + 1),
        )
        return self

    def _leaves(self, features: Floats) -> NDArray[np.intp]:
        features = np.asarray(features, np.float32)
        nodes = np.tile(self.roots_, len(features))
        moving = np.arange(len(nodes))
        while len(moving := moving[self.features_[nodes[moving]] >= 0]):
            at = nodes[moving]
            goes_right = features[moving // len(self.roots_), self.features_[at]] > self.thresholds_[at]
            nodes[moving] = self.children_[at, goes_right.astype(np.intp)]
        return nodes.reshape(len(features), -1)

    def spread(self, features: Floats, is_training: bool = False) -> Floats:
        """For the training cases themselves, by the trees that left them out."""
        leaves = self._leaves(features)
        cases, in_tree = np.nonzero(~self.sampled_ if is_training else np.ones(leaves.shape, bool))
        reached = sparse.csr_array(
            (1 / np.bincount(cases)[cases], (cases, leaves[cases, in_tree])),
            (len(features), len(self.features_)),
        )
        spread: Floats = (reached @ self.shares_).toarray()
        return spread
