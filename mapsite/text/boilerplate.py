"""Formulas that recur throughout a collection, found from the collection itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mapsite.text.lexicon import NO_TERM, Lexicon
from mapsite.text.passages import Passages

_RUN = 5  # terms; numbers and stop words between them may vary
_LEAST_SHARE = 0.1
_FEWEST_DOCUMENTS = 12
_SAMPLE = 600
_SAMPLE_WORDS = 20_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_TABLE_BITS = 24


def _hashes(terms: NDArray[np.int32]) -> NDArray[np.uint64]:
    """Of the run that starts at each term."""
    wide = terms.astype(np.uint64)
    hashes = np.zeros(max(0, len(terms) - _RUN + 1), np.uint64)
    for offset in range(_RUN):
        hashes += wide[offset : offset + len(hashes)]
        hashes *= _MIXER
    return hashes >> np.uint64(64 - _TABLE_BITS)


@dataclass(frozen=True, slots=True)
class Boilerplate:
    is_common: NDArray[np.bool_]  # by hash

    @classmethod
    def of(cls, passages: Passages, lexicon: Lexicon, among: int) -> Boilerplate:
        """By the first so many passages."""
        sample = np.unique(np.linspace(0, among - 1, _SAMPLE).astype(int))
        excerpt = passages.openings(sample, _SAMPLE_WORDS)
        terms = lexicon.term_of[excerpt.words]
        hashes = _hashes(terms[terms != NO_TERM]).astype(np.int64)
        pairs = np.sort(hashes * _SAMPLE + excerpt.runs[terms != NO_TERM][: len(hashes)])
        once_each = pairs[np.diff(pairs, prepend=-1) > 0]
        runs, documents = np.unique(once_each // _SAMPLE, return_counts=True)
        is_common = np.zeros(2**_TABLE_BITS, bool)
        is_common[runs[documents > max(_FEWEST_DOCUMENTS, _LEAST_SHARE * len(sample))]] = True
        return cls(is_common)

    def covers(self, terms: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Which of the terms, given in the text's order, are part of a formula."""
        starts = self.is_common.take(_hashes(terms).view(np.int64))
        covered = np.zeros(len(terms), bool)
        for offset in range(_RUN):
            covered[offset : offset + len(starts)] |= starts
        return covered
