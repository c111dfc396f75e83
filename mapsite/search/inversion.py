"""Sorting more (term, place) pairs than fit in memory: sorted runs on disk, merged by ranges of terms."""

from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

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


def _between(run: NDArray[np.uint64], first: int, end: int) -> NDArray[np.uint64]:
    return run[slice(*run.searchsorted(np.array([first << 32, end << 32], _PAIR)))]


@dataclass(frozen=True, slots=True)
class Part:
    """All the pairs of a range of terms."""

    path: Path
    stretches: NDArray[np.int64]  # of the file, one in each run, that hold these pairs and a few more
    first: int
    end: int

    def load(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """Terms and places, sorted."""
        pairs, done = np.empty(np.diff(self.stretches).sum(), _PAIR), 0
        with self.path.open("rb") as file:
            for start, end in self.stretches.tolist():
                file.seek(start * _PAIR.itemsize)
                file.readinto(pairs[done : (done := done + end - start)].data)
        pairs.sort()
        halves = _between(pairs, self.first, self.end).view(_HALF)
        return halves[1::2], halves[::2]


@dataclass(slots=True)
class Inversion:
    path: Path
    run_starts: list[int] = field(default_factory=lambda: [0])
    samples: list[NDArray[np.uint32]] = field(default_factory=list)  # of each run's terms

    def _spill(self, pairs: NDArray[np.uint64]) -> None:
        """Term 0 is left out."""
        if len(pairs := _between(pairs, 1, 2**32 - 1)):
            with self.path.open("ab") as file:
                file.write(pairs.data)
            self.run_starts.append(self.run_starts[-1] + len(pairs))
            self.samples.append(pairs.view(_HALF)[1 :: 2 * _SAMPLING].copy())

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

    def parts(self) -> list[Part]:
        if not self.samples:
            return []
        step = PART_SIZE // _SAMPLING
        cuts = sorted({0, *np.sort(np.concatenate(self.samples))[step::step].tolist(), 2**32 - 1})
        starts = np.array(self.run_starts)[:, None]
        # By run and cut: the first sampled pair that is not before the cut.
        after = starts[:-1] + _SAMPLING * np.array([sample.searchsorted(cuts) for sample in self.samples])
        firsts, ends = np.maximum(after - _SAMPLING, starts[:-1]), np.minimum(after, starts[1:])
        return [
            Part(self.path, np.column_stack([firsts[:, number], ends[:, number + 1]]), *terms)
            for number, terms in enumerate(pairwise(cuts))
        ]

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
