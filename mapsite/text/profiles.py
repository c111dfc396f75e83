"""Each document's heaviest terms, against which a reader's own description is matched."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mapsite.text.lexicon import Lexicon

_LIGHTEST = 0.05  # in a vector of length one; lighter terms are most of it, and change no ranking


class Profiles(NamedTuple):
    vectors: sparse.csr_array  # documents by terms
    weights: NDArray[np.float64]  # of each term, in any text
    spellings: list[str]
    columns: NDArray[np.int64]  # of each spelling

    @classmethod
    def of(
        cls,
        batches: Iterable[sparse.csr_array],
        weights: NDArray[np.float64],
        is_column: NDArray[np.bool_],
        lexicon: Lexicon,
    ) -> Self:
        """From TF-IDF rows over those of the lexicon's terms that are columns."""
        vectors = sparse.vstack(
            [rows.multiply(rows >= _LIGHTEST).astype(np.float32) for rows in batches], "csr"
        )
        # NO_TERM is -1, and so finds the appended one.
        columns = np.append(np.where(is_column, np.cumsum(is_column) - 1, -1), -1)[lexicon.term_of]
        kept = np.flatnonzero(columns >= 0)
        return cls(vectors, weights, [lexicon.spellings[place] for place in kept.tolist()], columns[kept])
