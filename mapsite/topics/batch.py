"""The batch trainer: Kohonen's batch map on cosine similarity, with three additions.

A passage prefers shelves that touch those of its neighbours; whole shelves change places when that
brings neighbours together; and an empty shelf takes half of a crowded one beside it.
"""

import numpy as np
from scipy import sparse

from mapsite.text.weighting import Dense, unit_rows
from mapsite.topics.grid import Grid
from mapsite.topics.neighbours import Indices, membership

_SHRINKING_EPOCHS = 35
_SETTLING_EPOCHS = 5
_LAST_RADIUS = 0.15
_SWAP_RADIUS = 1.0
_FILL_RADIUS = 0.5
_NEIGHBOUR_PULL = 0.08
# Moving all at once, neighbours would chase each other for ever.
_MOVING_SHARE = 0.7
# Below one, a crowded subject takes fewer shelves than its share and leaves room for the rare ones.
_CROWD_POWER = 0.7
_NEARLY_EMPTY = 0.1  # of the mean
_FEWEST_TO_SPLIT = 2


def _fill_empty(shelves: Indices, vectors: Dense, fit: Dense, centres: Dense, grid: Grid) -> None:
    errors = np.bincount(shelves, 1 - fit, grid.cells)
    touching = grid.touching()
    for empty in np.flatnonzero(
        np.bincount(shelves, minlength=grid.cells) <= _NEARLY_EMPTY * len(shelves) / grid.cells
    ):
        crowded = np.argmax(errors * touching[empty])
        members = np.flatnonzero(shelves == crowded)
        if len(members) < _FEWEST_TO_SPLIT or crowded == empty:
            continue
        spread = vectors[members] - vectors[members].mean(0)
        axis = spread[np.square(spread).sum(1).argmax()]
        for _ in range(3):  # towards the first principal component
            axis = spread.T @ (spread @ axis)
        towards_empty = axis if centres[empty] @ axis > 0 else -axis
        shelves[members[spread @ towards_empty > 0]] = empty
        errors[crowded] /= 2


def _swapped(shelves: Indices, graph: sparse.csr_array, grid: Grid) -> Indices:
    """Greedy exchanges of two shelves, each the one that puts most links between touching shelves."""
    members = membership(shelves, grid.cells).tocsr()
    links = (members @ graph @ members.T).toarray()
    np.fill_diagonal(links, 0)
    beside = grid.touching() - np.eye(grid.cells)
    order = np.arange(grid.cells)
    for _ in range(grid.cells):
        kept = links @ beside
        gains = kept + kept.T - kept.diagonal()[:, None] - kept.diagonal() + 2 * links * beside
        pair = list(np.unravel_index(gains.argmax(), gains.shape))
        if gains.max() < 1e-9:
            break
        links[pair] = links[pair[::-1]]
        links[:, pair] = links[:, pair[::-1]]
        order[pair] = order[pair[::-1]]
    return np.argsort(order)[shelves]


def train_batch(
    vectors: Dense, grid: Grid, seed: int, graph: sparse.csr_array | None
) -> tuple[Dense, Indices]:
    """The shelves' centres, and each vector's shelf."""
    random = np.random.default_rng(seed)
    size = len(vectors)
    centres = vectors[random.choice(size, grid.cells, replace=size < grid.cells)]
    distances, pull = grid.squared_distances(), (_NEIGHBOUR_PULL * grid.touching()).astype(np.float32)
    radii = [
        *np.geomspace(max(grid) / 2, _LAST_RADIUS, _SHRINKING_EPOCHS),
        *[_LAST_RADIUS] * _SETTLING_EPOCHS,
    ]
    shelves = (vectors @ centres.T).argmax(1)
    narrow = vectors.astype(np.float32)  # only to choose between shelves
    for epoch, radius in enumerate(radii):
        scores = narrow @ centres.T.astype(np.float32)
        if graph is None:
            shelves = scores.argmax(1)
        else:
            pulled = (graph @ membership(shelves, grid.cells).T).astype(np.float32) @ pull
            pulled += scores
            moves = random.random(size) < _MOVING_SHARE
            shelves = np.where(moves, pulled.argmax(1), shelves)
        if radius < _FILL_RADIUS and epoch < len(radii) - 1:
            _fill_empty(shelves, vectors, scores[np.arange(size), shelves], centres, grid)
        if graph is not None and radius < _SWAP_RADIUS and epoch % 3 == 0:
            shelves = _swapped(shelves, graph, grid)
        damping = np.maximum(np.bincount(shelves, minlength=grid.cells), 1) ** (_CROWD_POWER - 1)
        sums = (membership(shelves, grid.cells) @ vectors) * damping[:, None]
        # The floor keeps a centre for an empty shelf that is far from all others.
        centres = unit_rows(np.maximum(np.exp(distances / (-2 * radius**2)), 1e-10) @ sums)
    return centres, shelves
