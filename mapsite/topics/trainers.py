"""The ways to train a map. Each gives the shelves' centres, and each vector's shelf."""

import numpy as np
from minisom import MiniSom
from scipy import sparse

from mapsite.text.weighting import Dense, unit_rows
from mapsite.topics.batch import train_batch
from mapsite.topics.grid import Grid
from mapsite.topics.neighbours import Indices, closest

_ONLINE_EPOCHS = 10
_ONLINE_STEPS = range(2000, 200_000)


def _train_online(vectors: Dense, grid: Grid, seed: int, _: sparse.csr_array | None) -> tuple[Dense, Indices]:
    som = MiniSom(grid.height, grid.width, vectors.shape[1], sigma=max(grid) / 4, random_seed=seed)
    som.random_weights_init(vectors)
    steps = min(max(_ONLINE_EPOCHS * len(vectors), _ONLINE_STEPS.start), _ONLINE_STEPS.stop)
    som.train(vectors[np.random.default_rng(seed).permutation(len(vectors))], steps, random_order=True)
    centres = unit_rows(som.get_weights().reshape(grid.cells, -1))
    return centres, closest(vectors, centres)


TRAINERS = {"batch": train_batch, "online": _train_online}
