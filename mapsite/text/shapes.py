"""A text with one byte for each character, which says what kind it is.

A pattern that starts with one plain character is found several times sooner than one that starts with a set.
"""


class Shapes:
    def __init__(self, sets: dict[str, str]) -> None:
        """From each shape to its characters, of which one at least is ASCII. All others are dots."""
        table = bytearray(b"." * 256)
        self._stand_ins: dict[str, str] = {}
        for shape, characters in sets.items():
            self._stand_ins |= {wide: min(characters) for wide in characters if not wide.isascii()}
            for code in characters.encode("ascii", "ignore"):
                table[code] = ord(shape)
        self._table = bytes(table)

    def of(self, text: str) -> bytes:
        for wide, narrow in self._stand_ins.items():
            text = text.replace(wide, narrow)
        return text.encode("ascii", "replace").translate(self._table)
