"""TF-IDF vectors, reduced by SVD. Those of the settled passages don't depend on the recent ones."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mapsite.cache import Recall, anew
from mapsite.text.batches import in_batches, stacked
from mapsite.text.compounds import halves
from mapsite.text.counts import Counts
from mapsite.text.lexicon import Lexicon, language_of
from mapsite.text.profiles import Profiles
from mapsite.text.weighting import Dense, Usage, tf_idf, unit_rows

_SUBJECT_DIMENSIONS = 128
_WORDING_DIMENSIONS = 192
_SVD_SAMPLE = 5000  # passages; more give no better map
_SPARE_DIMENSIONS = 10
_POWER_STEPS = 2
_ROUNDING_ERROR = 1e-5  # of the largest eigenvalue, in single precision
_NAME_SHARE = 0.98


class Vectors(NamedTuple):
    """One row of unit length per passage, or of zeros if it has no telling word."""

    subject: Dense  # leans on openings, and on words that a text repeats once it uses them
    wording: NDArray[np.float32]  # plain TF-IDF; it only ranks neighbours
    profiles: Profiles  # `subject` before it is reduced
    settled: int  # passages


class _Weights(NamedTuple):
    """Of each term; zero if it tells nothing."""

    settled: Dense
    whole: Dense


def _mixtures(gram: Callable[[Dense], Dense], rows: int, dimensions: int) -> Dense:
    """How to mix the rows of a matrix X into its first right singular vectors. `gram` multiplies by X Xᵀ.

    This is randomised SVD on the rows' side alone: no matrix as tall as the vocabulary is factorised.
    """
    probes = np.random.RandomState(0).normal(size=(rows, dimensions + _SPARE_DIMENSIONS))
    for _ in range(_POWER_STEPS):
        probes = gram(probes)
    probes = np.linalg.qr(probes).Q
    images = gram(probes)
    squares, turn = np.linalg.eigh(probes.T @ images)
    whitening = turn / np.sqrt(np.where(squares > _ROUNDING_ERROR * max(1, squares[-1]), squares, np.inf))
    images = images @ whitening
    mixtures: Dense = probes @ (whitening @ np.linalg.eigh(images.T @ images)[1][:, : -dimensions - 1 : -1])
    return mixtures


def _novelty(recent: sparse.csr_array, known: Dense, dimensions: int) -> Dense:
    """What recent passages share beyond their `known` coordinates, so that a new subject shows as one."""

    def gram(probes: Dense) -> Dense:
        result: Dense = recent @ (recent.T @ probes) - known @ (known.T @ probes)
        return result

    return gram(_mixtures(gram, len(known), dimensions))


def _reduced(
    counts: sparse.csr_array, weights: _Weights, settled: int, most: int, kind: type, recall: Recall
) -> NDArray[np.floating]:
    size, telling = counts.shape[0], np.flatnonzero(weights.settled)
    rows = np.linspace(0, settled, min(settled, _SVD_SAMPLE), endpoint=False, dtype=int)
    sample = tf_idf(counts[rows][:, telling], weights.settled[telling])
    sampled = np.flatnonzero(np.bincount(sample.indices))
    # Sparse products add in one order, so single precision is as repeatable, and twice as quick.
    sample, columns = sample[:, sampled].astype(np.float32), telling[sampled]
    dimensions = max(1, min(most, max(8, settled // 3), *sample.shape))

    def gram(probes: Dense) -> Dense:
        result: Dense = (sample @ (sample.T @ probes.astype(np.float32))).astype(np.float64)
        return result

    inputs = (sample.data, sample.indices, sample.indptr)
    mixtures = recall(
        lambda: _mixtures(gram, sample.shape[0], dimensions), f"mixtures {most} {dimensions}", *inputs
    )
    basis = sample.T @ mixtures.astype(np.float32)
    # The recent passages get their share of further dimensions.
    further = -(-dimensions * (size - settled) // size)
    vectors, row = np.zeros((size, dimensions + further), kind), 0
    for batch in in_batches(counts, 0, settled):
        reduced = tf_idf(batch[:, columns], weights.settled[columns]).astype(np.float32) @ basis
        vectors[row : (row := row + len(reduced)), :dimensions] = unit_rows(reduced.astype(np.float64))
    if further:
        own_weights = np.where(weights.settled > 0, weights.settled, weights.whole)
        recent = stacked(tf_idf(batch, own_weights) for batch in in_batches(counts, settled))
        known = recent[:, columns] @ basis
        vectors[settled:] = unit_rows(np.hstack([known, _novelty(recent, known, further)]))
    return vectors


def _telling_terms(usage: Usage, lexicon: Lexicon, uses: NDArray[np.int64]) -> NDArray[np.bool_]:
    size, used_in = usage.passages, usage.used_in
    fewest = 1 if size < 10 else 2 if size < 300 else 3
    telling = (used_in >= fewest) & (used_in <= max(size / 2, min(size, 5)))
    if language_of(lexicon.language).capitals == "names":
        # Judges, parties and places, unless the collection is typed in capitals.
        is_name = lexicon.share_of((word[0].isupper() for word in lexicon.spellings), uses) >= _NAME_SHARE
        telling &= ~is_name | is_name[lexicon.share_of([True] * len(uses), uses) > 0].all()
    return telling


def vectorise(counts: Counts, lexicon: Lexicon, recall: Recall = anew) -> Vectors:
    plain, opening, settled, terms = counts.plain, counts.opening, counts.settled, len(lexicon.terms)
    if links := language_of(lexicon.language).compound_links:
        parts = halves(lexicon.terms, Usage.of(in_batches(plain, 0, settled), terms).used_in, links)
        plain, opening = plain @ parts, opening @ parts

    def weights(end: int, uses: NDArray[np.int64]) -> tuple[Dense, Dense]:
        """For the subject and for the wording. Both matrices have the same entries."""
        usage = Usage.of(in_batches(opening, 0, end), terms)
        idf = usage.idf * _telling_terms(usage, lexicon, uses)
        return idf * usage.burstiness, idf

    whole = weights(plain.shape[0], lexicon.frequencies)
    early = weights(settled, lexicon.settled_frequencies) if settled < plain.shape[0] else whole
    by_subject, by_wording = map(_Weights, early, whole, strict=True)
    with ThreadPoolExecutor(2) as threads:
        subject = threads.submit(
            _reduced, opening, by_subject, settled, _SUBJECT_DIMENSIONS, np.float64, recall
        )
        wording = threads.submit(
            _reduced, plain, by_wording, settled, _WORDING_DIMENSIONS, np.float32, recall
        )
        telling = by_subject.whole > 0
        batches = (tf_idf(batch[:, telling], by_subject.whole[telling]) for batch in in_batches(opening))
        profiles = Profiles.of(batches, by_subject.whole[telling], telling, lexicon)
        return Vectors(
            np.asarray(subject.result(), np.float64),
            np.asarray(wording.result(), np.float32),
            profiles,
            settled,
        )
