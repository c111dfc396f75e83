"""Sparse matrices a few thousand rows at a time, since a copy of a large one would fill the memory."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

_ROWS_AT_ONCE = 4000


def in_batches(
    matrix: sparse.csr_array, first: int = 0, end: int | None = None
) -> Iterator[sparse.csr_array]:
    end = matrix.shape[0] if end is None else end
    return (matrix[row : min(row + _ROWS_AT_ONCE, end)] for row in range(first, end, _ROWS_AT_ONCE))


def stacked(batches: Iterable[sparse.csr_array]) -> sparse.csr_array:
    """As `sparse.vstack`, which would hold everything twice."""
    data, indices, lengths = bytearray(), bytearray(), [np.zeros(1, np.int32)]
    for batch in batches:
        data += batch.data.data
        indices += batch.indices.astype(np.int32, copy=False).data
        lengths.append(np.diff(batch.indptr))
    starts = np.concatenate(lengths).cumsum(dtype=np.int32)
    columns = (np.frombuffer(data, batch.dtype), np.frombuffer(indices, np.int32), starts)
    return sparse.csr_array(columns, (len(starts) - 1, batch.shape[1]))


def spilled(matrix: sparse.csr_array, folder: Path) -> Callable[[], Iterator[sparse.csr_array]]:
    """Writes its batches to the folder, and gives a function that reads them back one by one."""
    paths = []
    for number, batch in enumerate(in_batches(matrix)):
        paths.append(folder / f"batch-{number}.npz")
        sparse.save_npz(paths[-1], batch, compressed=False)
    return lambda: map(sparse.load_npz, paths)
