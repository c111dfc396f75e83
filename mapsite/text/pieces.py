"""A long text as its distinct pieces and their order, without a Python object for each occurrence."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pyarrow


def _in_arrow(data: bytes | NDArray[np.integer], ends: NDArray[np.integer]) -> pyarrow.Array:
    import pyarrow  # 60 MB that a rebuild may never need

    buffers = [None, pyarrow.py_buffer(np.append(np.int64(0), ends)), pyarrow.py_buffer(data)]
    return pyarrow.Array.from_buffers(pyarrow.large_binary(), len(ends), buffers)


def distinct_pieces(data: bytes, ends: NDArray[np.integer]) -> tuple[list[bytes], NDArray[np.int32]]:
    """Each piece of the data once, and for each of the `ends` the place of its piece in that list."""
    import pyarrow.compute

    pool = pyarrow.system_memory_pool()  # Arrow's own would hold on to the memory
    encoded = pyarrow.compute.dictionary_encode(_in_arrow(data, ends), memory_pool=pool)
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()


def ends_of_runs(is_inside: NDArray[np.bool_]) -> NDArray[np.intp]:
    """From whether each place but the first belongs with the one before it."""
    return np.flatnonzero(np.concatenate([[False], ~is_inside, [True]]))


def starts_of_runs(*columns: NDArray[np.integer]) -> NDArray[np.int64]:
    """Where any of the columns changes."""
    changes = np.zeros(len(columns[0]), bool)
    changes[:1] = True
    for column in columns:
        changes[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(changes)


def ranges[Item: np.integer](starts: NDArray[Item], lengths: NDArray[Item]) -> NDArray[Item]:
    """Several `arange`s end to end."""
    offsets = np.repeat(starts - np.cumsum(lengths, dtype=lengths.dtype) + lengths, lengths)
    offsets += np.arange(len(offsets), dtype=offsets.dtype)
    return offsets


def expanded[Item: np.integer](
    parts: NDArray[Item], lengths: NDArray[np.int64], wholes: NDArray[np.integer]
) -> NDArray[Item]:
    """Each of the wholes in its parts. `parts` has those of all wholes, and `lengths` their numbers."""
    import pyarrow.compute

    pieces = _in_arrow(np.ascontiguousarray(parts), parts.itemsize * np.cumsum(lengths))
    taken = pyarrow.compute.take(pieces, wholes, memory_pool=pyarrow.system_memory_pool())
    return np.frombuffer(taken.buffers()[2], parts.dtype)
