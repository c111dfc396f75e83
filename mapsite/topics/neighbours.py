"""Each passage's nearest neighbours, in time that grows with the collection and not with its square."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mapsite.cache import Recall, anew
from mapsite.text.weighting import Dense, lengths_of, unit_rows

Indices = NDArray[np.int64]
Narrow = NDArray[np.float32]

_CANDIDATES = 4000  # up to this many passages the search is exact
_CELL = 400
_MOST_GROUPS = 64  # at one level of k-means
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
        starts = np.arange(size + 1, dtype=np.int32) * count
        links = sparse.csr_array((values, self.indices.astype(np.int32).ravel(), starts), (size, size))
        return (links + links.T) / (2 * max(count, 1))


def membership(groups: Indices, count: int) -> sparse.csc_array:
    """Groups by members, with a one for each member."""
    return sparse.csc_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)), (count, len(groups)))


def members_of(groups: Indices, count: int) -> list[Indices]:
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups, minlength=count))[:-1])


def closest(vectors: NDArray[np.floating], centres: NDArray[np.floating]) -> Indices:
    rows = max(1, 2**22 // len(centres))
    return np.concatenate(
        [(vectors[row : row + rows] @ centres.T).argmax(1) for row in range(0, len(vectors), rows)]
    )


def _cells(vectors: Narrow, members: Indices) -> Iterator[Indices]:
    """Small groups of like passages: a few steps of k-means, with large groups cut up."""
    own, step = vectors[members], max(_CELL, len(members) // _MOST_GROUPS)
    centres = own[::step]
    for _ in range(3):
        groups = closest(own, centres)
        centres = unit_rows(membership(groups, len(centres)).astype(np.float32) @ own).astype(np.float32)
    del own
    for group in (members[places] for places in members_of(groups, len(centres)) if len(places)):
        if step > _CELL and 2 * _CELL < len(group) < len(members) / 2:
            yield from _cells(vectors, group)
        else:
            yield from np.array_split(group, -(-len(group) // (2 * _CELL)))


def _searches(vectors: Narrow, rows: range, among: range) -> Iterator[tuple[Indices, Indices]]:
    """Some of the rows, and the candidates to compare them with."""
    if len(among) <= _CANDIDATES:
        candidates = np.array(among)
        yield from ((some, candidates) for some in np.array_split(rows, -(-len(rows) // _CELL)))
        return
    cells = list(_cells(vectors, np.arange(len(vectors))))
    centres = unit_rows(np.array([vectors[cell].sum(0) for cell in cells]))
    asking, offered = (
        [cell[(cell >= own.start) & (cell < own.stop)] for cell in cells] for own in (rows, among)
    )
    sizes = np.array(list(map(len, offered)))
    for some, centre in zip(asking, centres, strict=True):
        if len(some):
            order = np.argsort(-(centres @ centre), kind="stable")
            enough = np.searchsorted(np.cumsum(sizes[order]), _CANDIDATES * 3 // 4) + 1
            yield some, np.concatenate([offered[other] for other in order[:enough]])


def _best(found: Dense, count: int) -> Dense:
    """`found` is two tables, of indices and of similarities."""
    return np.take_along_axis(found, np.argsort(-found[1:], kind="stable")[..., :count], 2)


def _search(vectors: Narrow, rows: range, among: range, count: int) -> Dense:
    """As `_best` gives them."""
    found = np.zeros((2, len(rows), count))
    for some, candidates in _searches(vectors, rows, among) if count else ():
        likeness, each = vectors[some] @ vectors[candidates].T, np.arange(len(some))
        _, itself, again = np.intersect1d(some, candidates, assume_unique=True, return_indices=True)
        likeness[itself, again] = -np.inf
        for place in range(count):  # for so few, this is quicker than a partition
            best = likeness.argmax(axis=1)
            found[:, some - rows.start, place] = candidates[best], likeness[each, best]
            likeness[each, best] = -np.inf
    return found


def nearest(vectors: NDArray[np.floating], count: int, settled: int, recall: Recall = anew) -> Neighbours:
    """A settled passage keeps its settled neighbours in their order, and recent ones step in between."""
    count = min(count, settled - 1)
    narrow = vectors.astype(np.float32, copy=False)
    old, new, everything = range(settled), range(settled, len(narrow)), range(len(narrow))
    # Without the dimensions that were added for the recent ones.
    own = narrow[:settled, : np.flatnonzero(narrow[:settled].any(0)).max(initial=0) + 1]
    found = recall(lambda: _search(own, old, old, count), f"nearest {count}", own)
    if new:
        found = _best(np.dstack([found, _search(narrow, old, new, min(count, len(new)))]), count)
        found = np.hstack([found, _search(narrow, new, everything, count)])
    return Neighbours(found[0].astype(np.int64), found[1])


def blended(vectors: Dense, neighbours: Neighbours) -> Dense:
    """Each vector drawn towards its neighbours', so that an odd case is filed with its kind."""
    graph = neighbours.graph(np.maximum(neighbours.similarities, 0) ** 2)
    graph = sparse.diags_array(_BLEND / (1 - _BLEND) / np.maximum(graph.sum(1), 1e-12)) @ graph
    result = vectors.copy()
    for _ in range(_BLEND_STEPS):
        for columns in np.array_split(result, 4, axis=1):  # to spare a whole copy
            columns[:] = graph @ columns
        result += vectors
        result /= lengths_of(result)
    return result
