"""Files of the previous site that would come out the same, linked and not made again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, msgpack

from mapsite.cache import checksum, read_sealed, write_sealed
from mapsite.output import Stage


def _seal(inputs: bytes, data: bytes) -> bytes:
    """Of the file too, so that one that was edited or damaged is made again."""
    return hashlib.sha256(inputs + checksum(data)).digest()[:12]


class Ledger:
    """The files of one crate. Its name and a file's inputs must hold all that the file depends on."""

    def __init__(self, stage: Stage, name: str) -> None:
        self._stage, self._name = stage, name
        self._old: dict[str, bytes] = {}
        self._new: dict[str, bytes] = {}
        with suppress(OSError, DecodeError):
            self._old = msgpack.decode(read_sealed(stage.cache / name), type=dict[str, bytes])

    def carry_over(self, url: str, inputs: bytes) -> bool:
        """False if the file must be written."""
        if url not in self._old:
            return False
        try:
            with open(old := f"{self._stage.previous}/{url}", "rb", buffering=0) as file:
                if _seal(inputs, file.read()) != self._old[url]:
                    return False
            os.link(old, f"{self._stage.site}/{url}")
        except OSError:
            return False
        self._new[url] = self._old[url]
        return True

    def write(self, url: str, inputs: bytes, data: bytes) -> None:
        with open(f"{self._stage.site}/{url}", "wb") as file:
            file.write(data)
        self._new[url] = _seal(inputs, data)

    def close(self) -> Path:
        """Returns a file for the cache to keep."""
        write_sealed(path := self._stage.scratch / self._name, msgpack.encode(self._new))
        return path
