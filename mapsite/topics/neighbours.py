"""Each passage's nearest neighbours, in time that grows with the collection and not with its square."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mapsite.text.vectors import Dense, unit_rows

Indices = NDArray[np.int64]

_CANDIDATES = 4000  # up to this many passages the search is exact
_CELL = 400
_BLEND = 0.9
_BLEND_STEPS = 5


class Neighbours(NamedTuple):
    """A row per passage, the nearest first."""

    indices: Indices
    similarities: Dense

    def graph(self, weights: Dense | None = None) -> sparse.csr_array:
        """Symmetric: the mean of the links each way."""
        size, count = self.indices.shape
        values = np.ones(size * count) if weights is None else weights.ravel()
        links = sparse.csr_array((values, self.indices.ravel(), np.arange(size + 1) * count), (size, size))
        return (links + links.T) / (2 * max(count, 1))


def membership(groups: Indices, count: int) -> sparse.csr_array:
    """Groups by members, with a one for each member."""
    return sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))), (count, len(groups)))


def members_of(groups: Indices, count: int) -> list[Indices]:
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups, minlength=count))[:-1])


def closest(vectors: Dense, centres: Dense) -> Indices:
    rows = max(1, 2**22 // len(centres))
    return np.concatenate(
        [(vectors[row : row + rows] @ centres.T).argmax(1) for row in range(0, len(vectors), rows)]
    )


def _cells(vectors: Dense) -> list[Indices]:
    """Small groups of like passages: a few steps of k-means, with large groups cut up."""
    centres = vectors[::_CELL]
    for _ in range(3):
        groups = closest(vectors, centres)
        centres = unit_rows(membership(groups, len(centres)) @ vectors)
    filled = (members for members in members_of(groups, len(centres)) if len(members))
    return [cell for members in filled for cell in np.array_split(members, -(-len(members) // (2 * _CELL)))]


def _searches(vectors: Dense) -> Iterator[tuple[Indices, Indices]]:
    """Passages, and the candidates to compare them with."""
    everything = np.arange(len(vectors))
    if len(vectors) <= _CANDIDATES:
        yield from ((rows, everything) for rows in np.array_split(everything, -(-len(vectors) // _CELL)))
        return
    cells = _cells(vectors)
    centres = unit_rows(np.array([vectors[cell].sum(0) for cell in cells]))
    sizes = np.array([len(cell) for cell in cells])
    for cell, centre in zip(cells, centres, strict=True):
        order = np.argsort(-(centres @ centre), kind="stable")
        enough = np.searchsorted(np.cumsum(sizes[order]), _CANDIDATES * 3 // 4) + 1
        yield cell, np.concatenate([cells[other] for other in order[:enough]])


def nearest(vectors: Dense, count: int) -> Neighbours:
    count = min(count, len(vectors) - 1)
    found = Neighbours(np.zeros((len(vectors), count), np.int64), np.zeros((len(vectors), count)))
    narrow = vectors.astype(np.float32)
    for rows, candidates in _searches(vectors) if count else ():
        distances = -(narrow[rows] @ narrow[candidates].T)
        distances[rows[:, None] == candidates] = np.inf
        best = np.argpartition(distances, count - 1, axis=1)[:, :count]
        best = np.take_along_axis(best, np.take_along_axis(distances, best, 1).argsort(1, kind="stable"), 1)
        found.indices[rows] = candidates[best]
        found.similarities[rows] = -np.take_along_axis(distances, best, 1)
    return found


def blended(vectors: Dense, neighbours: Neighbours) -> Dense:
    """Each vector drawn towards its neighbours', so that an odd case is filed with its kind."""
    graph = neighbours.graph(np.maximum(neighbours.similarities, 0) ** 2)
    graph = sparse.diags_array(1 / np.maximum(graph.sum(1), 1e-12)) @ graph
    result = vectors
    for _ in range(_BLEND_STEPS):
        result = unit_rows((1 - _BLEND) * vectors + _BLEND * (graph @ result))
    return result
