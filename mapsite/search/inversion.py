"""Sorting more (term, place) pairs than fit in memory: sorted runs on disk, merged by ranges of terms."""

from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapsite.text.pieces import expanded, starts_of_runs

PART_SIZE = 1_000_000
MOST_PLACES = 2**32
COUNT_BITS = 10
MOST_COUNTED = 2**COUNT_BITS - 1  # BM25 makes no difference between this many uses and more
_SAMPLING = 200
# The place and then the term, so that as one number a pair sorts by its term.
_HALF, _PAIR = np.dtype("<u4"), np.dtype("<u8")


def _pairs(terms: NDArray[np.integer], places: NDArray[np.integer]) -> NDArray[np.uint64]:
    pairs = np.empty(len(terms), _PAIR)
    pairs.view(_HALF)[::2], pairs.view(_HALF)[1::2] = places, terms
    return pairs


def _read(path: Path, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.uint32]:
    """These stretches of a file of numbers, end to end."""
    numbers, done = np.empty((ends - starts).sum(), _HALF), 0
    with path.open("rb") as file:
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            file.seek(start * _HALF.itemsize)
            file.readinto(numbers[done : (done := done + end - start)].data)
    return numbers


class Postings(NamedTuple):
    terms: NDArray[np.uint32]  # each once, ascending
    bounds: NDArray[np.int64]  # of each term's places, and one past the end
    places: NDArray[np.uint32]


@dataclass(frozen=True, slots=True)
class Part:
    """All the pairs of a range of terms."""

    path: Path
    starts: NDArray[np.int64]  # in the file: of its terms, of their sizes and of its places, by run
    ends: NDArray[np.int64]
    first: int
    end: int

    def load(self) -> Postings:
        """A later run has later places, so only the terms need sorting."""
        terms, sizes, places = map(partial(_read, self.path), self.starts, self.ends, strict=True)
        order = np.sort(_pairs(terms, np.arange(len(terms)))).view(_HALF)[::2].astype(np.intp)
        firsts, wide = starts_of_runs(terms := terms.take(order)), sizes.astype(np.int64)
        bounds = np.append(0, wide.take(order).cumsum())
        return Postings(
            terms.take(firsts), bounds.take(np.append(firsts, len(terms))), expanded(places, wide, order)
        )


@dataclass(slots=True)
class Inversion:
    """A run on disk is its distinct terms, how many places each has, and those places."""

    path: Path
    runs: list[tuple[int, int]] = field(default_factory=list)  # where each starts, and how many terms it has
    samples: list[NDArray[np.uint32]] = field(default_factory=list)  # of each run's terms

    def _spill(self, pairs: NDArray[np.uint64]) -> None:
        """Term 0 is left out."""
        halves = pairs[pairs.searchsorted(np.uint64(1 << 32)) :].view(_HALF)
        terms, places = halves[1::2], halves[::2]
        if len(firsts := starts_of_runs(terms)):
            with self.path.open("ab") as file:
                self.runs.append((file.tell() // _HALF.itemsize, len(firsts)))
                columns = (terms[firsts], np.diff(firsts, append=len(terms)), places)
                file.writelines(np.ascontiguousarray(column, _HALF).data for column in columns)
            self.samples.append(terms[::_SAMPLING].copy())

    def add(self, terms: NDArray[np.uint32], places: NDArray[np.uint32]) -> None:
        pairs = _pairs(terms, places)
        pairs.sort()
        self._spill(pairs)

    def count(self, terms: NDArray[np.uint32], places: NDArray[np.uint32]) -> None:
        """Equal pairs become one, with their number in its last bits. The places must ascend."""
        bits = int(places[-1] - places[0]).bit_length()
        # Mostly both fit in 32 bits, which sort in half the time.
        keys = terms.astype(np.min_scalar_type((int(terms.max()) + 1) << bits | 1 << 31))
        keys <<= bits
        keys |= places - places[0]
        keys.sort()
        lasts = np.flatnonzero(np.append(keys[1:] != keys[:-1], True))
        keys, counts = keys.take(lasts), np.minimum(np.diff(lasts, prepend=-1), MOST_COUNTED)
        self._spill(_pairs(keys >> bits, (keys % 2**bits + places[0]) << COUNT_BITS | counts.astype(_HALF)))

    def _marks(self, start: int, size: int, cuts: list[int]) -> NDArray[np.int64]:
        """For each cut, where in the file it falls among a run's terms, their sizes and its places."""
        terms, sizes = np.fromfile(self.path, _HALF, 2 * size, offset=start * _HALF.itemsize).reshape(2, size)
        at = terms.searchsorted(cuts)
        return start + np.column_stack([at, size + at, 2 * size + np.append(0, sizes.cumsum(dtype=int))[at]])

    def parts(self) -> list[Part]:
        if not self.samples:
            return []
        step = PART_SIZE // _SAMPLING
        cuts = sorted({0, *np.sort(np.concatenate(self.samples))[step::step].tolist(), 2**32 - 1})
        marks = np.stack([self._marks(*run, cuts) for run in self.runs], axis=-1)
        return [
            Part(self.path, marks[number], marks[number + 1], *terms)
            for number, terms in enumerate(pairwise(cuts))
        ]

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
