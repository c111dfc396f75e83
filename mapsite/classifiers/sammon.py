"""Sammon's mapping, by majorisation: distances are kept as well as can be, and short ones above all."""

import numpy as np
import sklearn
from scipy.linalg import eigh, pinvh

from mapsite.classifiers.base import Floats

_NEAREST = 1e-3  # copies of one text would otherwise weigh without limit


def _ratios(points: Floats, anchors: Floats) -> Floats:
    """One over each mapped distance; zero where two points coincide."""
    mapped: Floats = sklearn.metrics.euclidean_distances(points, anchors)
    return np.divide(1, mapped, out=np.zeros_like(mapped), where=mapped > 1e-6)


def stress(distances: Floats, points: Floats) -> float:
    errors = (distances - sklearn.metrics.euclidean_distances(points)) ** 2 / np.maximum(distances, _NEAREST)
    return float(errors.sum() / distances.sum())


def classical_start(distances: Floats, dimensions: int) -> Floats:
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    first = max(0, len(distances) - dimensions)
    values, vectors = eigh(centred / -2, subset_by_index=(first, len(distances) - 1))
    start: Floats = vectors * np.sqrt(np.maximum(values, 0))
    return start


def improved(distances: Floats, points: Floats, steps: int) -> Floats:
    """No step raises the stress."""
    weights = 1 / np.maximum(distances, _NEAREST)
    inverse = pinvh(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(steps):
        ratios = _ratios(points, points) * weights * distances
        points = inverse @ (ratios.sum(axis=1, keepdims=True) * points - ratios @ points)
    return points


def placed(distances: Floats, anchors: Floats, steps: int = 15) -> Floats:
    """Unseen points, each where its stress against the anchors is least. `distances`: points by anchors."""
    weights = 1 / np.maximum(distances, _NEAREST)
    pull, total = weights @ anchors, weights.sum(axis=1, keepdims=True)
    points: Floats = anchors[distances.argmin(axis=1)]
    for _ in range(steps):
        ratios = _ratios(points, anchors) * weights * distances
        points = (pull + ratios.sum(axis=1, keepdims=True) * points - ratios @ anchors) / total
    return points
