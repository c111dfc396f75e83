"""Sorting more (term, place) pairs than fit in memory: sorted runs on disk, merged by ranges of terms."""

from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PART_SIZE = 2_000_000
_SAMPLING = 1000


@dataclass(frozen=True, slots=True)
class Part:
    """All the pairs of a range of terms."""

    runs: tuple[Path, ...]
    first: int
    end: int

    def load(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """Terms and places, sorted."""
        bounds = np.array([self.first << 32, self.end << 32], np.uint64)
        runs = (np.load(path, mmap_mode="r") for path in self.runs)
        pairs = np.concatenate([run[slice(*np.searchsorted(run, bounds))] for run in runs])
        pairs.sort()
        return (pairs >> np.uint64(32)).astype(np.uint32), pairs.astype(np.uint32)


@dataclass(slots=True)
class Inversion:
    prefix: Path
    runs: list[Path] = field(default_factory=list)
    sample: list[NDArray[np.uint64]] = field(default_factory=list)

    def add(self, terms: NDArray[np.uint32], places: NDArray[np.integer]) -> None:
        """Term 0 is left out."""
        pairs = terms.astype(np.uint64) << np.uint64(32) | places.astype(np.uint64)
        pairs.sort()
        pairs = pairs[np.searchsorted(pairs, np.uint64(1 << 32)) :]
        if len(pairs):
            self.runs.append(Path(f"{self.prefix}-{len(self.runs)}.npy"))
            np.save(self.runs[-1], pairs)
            self.sample.append(pairs[::_SAMPLING] >> np.uint64(32))

    def parts(self) -> list[Part]:
        if not self.runs:
            return []
        cuts = np.sort(np.concatenate(self.sample))[PART_SIZE // _SAMPLING :: PART_SIZE // _SAMPLING]
        return [
            Part(tuple(self.runs), *bounds) for bounds in pairwise(sorted({0, *cuts.tolist(), 2**32 - 1}))
        ]
