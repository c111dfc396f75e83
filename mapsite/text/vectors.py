"""TF-IDF vectors, reduced by SVD."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd, row_norms

from mapsite.text.compounds import halves
from mapsite.text.counts import Counts
from mapsite.text.lexicon import Lexicon, language_of
from mapsite.text.profiles import Profiles

Dense = NDArray[np.float64]

_SUBJECT_DIMENSIONS = 128
_WORDING_DIMENSIONS = 192
_SVD_SAMPLE = 10_000
_ROWS_AT_ONCE = 10_000
# A word in one document in fifty is as telling as any rarer one; rarer ones tie cases by their parties.
_HIGHEST_IDF = np.log(50)
_NAME_SHARE = 0.98


class Vectors(NamedTuple):
    """One row of unit length per passage, or of zeros if it has no telling word."""

    subject: Dense  # leans on openings, and on words that a text repeats once it uses them
    wording: Dense  # plain TF-IDF
    profiles: Profiles  # `subject` before it is reduced


def unit_rows(vectors: Dense) -> Dense:
    result: Dense = vectors / np.maximum(row_norms(vectors), 1e-12)[:, None]
    return result


def document_counts(counts: sparse.csr_array) -> NDArray[np.int64]:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf(counts: sparse.csr_array) -> Dense:
    result: Dense = np.log((counts.shape[0] + 1) / np.maximum(document_counts(counts), 1))
    return np.minimum(result, _HIGHEST_IDF)


def burstiness(counts: sparse.csr_array) -> Dense:
    """How much a passage that uses a term at all uses it. Subjects are repeated; asides are not."""
    totals = np.bincount(counts.indices, np.log1p(counts.data), counts.shape[1])
    return totals / np.maximum(document_counts(counts), 1)


def tf_idf(counts: sparse.csr_array, term_weights: Dense) -> sparse.csr_array:
    """Sublinear, with rows of unit length."""
    weights = np.log1p(counts.data, dtype=np.float64) * term_weights[counts.indices]
    matrix = sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)
    matrix.data /= np.repeat(np.maximum(row_norms(matrix), 1e-12), np.diff(counts.indptr))
    return matrix


def _reduced(counts: sparse.csr_array, term_weights: Dense, dimensions: int) -> Dense:
    size = counts.shape[0]
    if counts.shape[1] == 0:
        return np.zeros((size, 1))
    sample = tf_idf(counts[:: -(-size // _SVD_SAMPLE)], term_weights)
    dimensions = min(dimensions, max(8, size // 3), *sample.shape)
    basis = randomized_svd(sample, dimensions, n_iter=2, random_state=0)[2].T.copy()
    parts = [
        tf_idf(counts[row : row + _ROWS_AT_ONCE], term_weights) @ basis
        for row in range(0, size, _ROWS_AT_ONCE)
    ]
    return unit_rows(np.concatenate(parts))


def _telling_terms(counts: sparse.csr_array, lexicon: Lexicon) -> NDArray[np.bool_]:
    size, used_in = counts.shape[0], document_counts(counts)
    fewest = 1 if size < 10 else 2 if size < 300 else 3
    telling = (used_in >= fewest) & (used_in <= max(size / 2, min(size, 5)))
    if language_of(lexicon.language).capitals == "names":
        # Judges, parties and places, unless the collection is typed in capitals.
        is_name = lexicon.share_of(word[0].isupper() for word in lexicon.spellings) >= _NAME_SHARE
        telling &= ~is_name | is_name.all()
    return telling


def vectorise(counts: Counts, lexicon: Lexicon) -> Vectors:
    plain, opening = counts.plain, counts.opening
    if links := language_of(lexicon.language).compound_links:
        parts = halves(lexicon.terms, document_counts(plain), links)
        plain, opening = plain @ parts, opening @ parts
    telling = _telling_terms(plain, lexicon)
    plain, opening = plain[:, telling], opening[:, telling]
    weights = idf(opening) * burstiness(opening)
    with ThreadPoolExecutor(2) as threads:
        subject = threads.submit(_reduced, opening, weights, _SUBJECT_DIMENSIONS)
        wording = threads.submit(_reduced, plain, idf(plain), _WORDING_DIMENSIONS)
        rows = range(0, opening.shape[0], _ROWS_AT_ONCE)
        batches = (tf_idf(opening[row : row + _ROWS_AT_ONCE], weights) for row in rows)
        return Vectors(subject.result(), wording.result(), Profiles.of(batches, weights, telling, lexicon))
