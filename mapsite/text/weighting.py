"""How much a term says, by how a collection uses it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Dense = NDArray[np.float64]

# A word in one document in fifty is as telling as any rarer one; rarer ones tie cases by their parties.
_HIGHEST_IDF = np.log(50)
_SHORTEST = 1e-12


class Usage(NamedTuple):
    passages: int
    used_in: NDArray[np.int64]  # per term
    log_uses: Dense

    @classmethod
    def of(cls, batches: Iterable[sparse.csr_array], terms: int) -> Self:
        passages, used_in, log_uses = 0, np.zeros(terms, np.int64), np.zeros(terms)
        for counts in batches:
            passages += counts.shape[0]
            used_in += np.bincount(counts.indices, minlength=terms)
            log_uses += np.bincount(counts.indices, np.log1p(counts.data), terms)
        return cls(passages, used_in, log_uses)

    @property
    def idf(self) -> Dense:
        result: Dense = np.log((self.passages + 1) / np.maximum(self.used_in, 1))
        return np.minimum(result, _HIGHEST_IDF)

    @property
    def burstiness(self) -> Dense:
        """How much a passage that uses a term at all uses it. Subjects are repeated; asides are not."""
        return self.log_uses / np.maximum(self.used_in, 1)


def tf_idf(counts: sparse.csr_array, term_weights: Dense) -> sparse.csr_array:
    """Sublinear, with rows of unit length."""
    weights = np.log1p(counts.data, dtype=np.float64) * term_weights.take(counts.indices)
    squares = sparse.csr_array((weights**2, counts.indices, counts.indptr), counts.shape)
    weights /= np.repeat(np.maximum(np.sqrt(squares.sum(1)), _SHORTEST), np.diff(counts.indptr))
    return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)


def lengths_of(vectors: Dense) -> Dense:
    """As a column, and never zero."""
    lengths: Dense = np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), _SHORTEST)
    return lengths[:, None]


def unit_rows(vectors: Dense) -> Dense:
    return vectors / lengths_of(vectors)
