"""The rectangle of shelves. They are numbered row by row."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_LARGEST_SIDE = 12


class Grid(NamedTuple):
    width: int
    height: int

    @classmethod
    def holding(cls, shelves: float) -> Grid:
        """Near to square, and never more than one screen can show."""
        height = min(_LARGEST_SIDE, max(1, int(math.sqrt(shelves) + 0.25)))
        return cls(min(_LARGEST_SIDE, max(height, round(shelves / height))), height)

    @classmethod
    def for_collection(cls, passages: int) -> Grid:
        """50 documents get 12 shelves, 800 get 56, and from about 3,700 on there are 144."""
        return cls.holding(min(1.2 * passages**0.58, passages / 2))

    @property
    def cells(self) -> int:
        return self.width * self.height

    def squared_distances(self) -> NDArray[np.int64]:
        y, x = np.divmod(np.arange(self.cells), self.width)
        distances: NDArray[np.int64] = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2
        return distances

    def touching(self) -> NDArray[np.bool_]:
        """At a side or a corner; every shelf touches itself."""
        return self.squared_distances() <= 2
