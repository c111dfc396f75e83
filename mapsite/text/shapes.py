"""A text with one byte for each character, which says what kind it is.

A pattern that starts with one plain character is found several times sooner than one that starts with a set.
"""

import numpy as np

_LAST = 0xFFFF


class Shapes:
    def __init__(self, sets: dict[str, str]) -> None:
        """From each shape to its characters. All others are dots."""
        self._table = np.full(_LAST + 1, ord("."), np.uint8)
        for shape, characters in sets.items():
            self._table[list(map(ord, characters))] = ord(shape)
        self._ascii = self._table[:256].tobytes()

    def of(self, text: str) -> bytes:
        if text.isascii():
            return text.encode().translate(self._ascii)
        return self._table.take(np.frombuffer(text.encode("utf-32-le"), "<u4"), mode="clip").tobytes()
