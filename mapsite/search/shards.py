"""Data as classic scripts, the only thing that a page on `file://` may load. `shards.js` reads them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import deflate
import numpy as np
from msgspec import json
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_SHARD_BYTES = 24_000
_NUMBERS_AT_ONCE = 100_000
# Of deflate. Higher levels take much longer, and save 2% at most.
TEXT_LEVEL, WORDS_LEVEL, QUICKEST = 5, 3, 1
_SCRIPT = b'mapsite.deliver(%d,"%s")\n'


def _base85(data: bytes) -> bytes:
    """From # on, with ~ for the backslash, so that nothing needs escaping. Base64 would be 7% larger."""
    words: NDArray[np.uint32] = np.frombuffer(data, ">u4").astype(np.uint32)
    digits = np.empty((len(words), 5), np.uint8)
    for place in range(4, -1, -1):
        quotients = words // 85
        digits[:, place] = words - quotients * 85 + ord("#")
        words = quotients
    return digits.tobytes().replace(b"\\", b"~")


def scripts(shards: Iterable[bytes], level: int = TEXT_LEVEL) -> Iterator[bytes]:
    """One for each shard. Most are too small to be worth encoding alone."""
    packed = [deflate.zlib_compress(data, level) for data in shards]
    digits, end = _base85(b"".join([own + bytes(-len(own) % 4) for own in packed])), 0
    for own in packed:
        start, end = end, end + 5 * -(-len(own) // 4)
        yield _SCRIPT % (len(own), digits[start:end])


def write_shard(path: Path, data: bytes) -> None:
    path.write_bytes(next(scripts([data])))


def write_json(path: Path, value: object) -> None:
    write_shard(path, json.encode(value))


def _varints(numbers: NDArray[np.integer]) -> tuple[Bytes, NDArray[np.int64]]:
    """Seven bits to a byte, the lowest first; and where each number starts, and the last one ends."""
    values: NDArray[np.integer] = numbers.astype(np.uint32, copy=False)
    lengths = np.ones(len(values), np.uint8)
    for bits in (7, 14, 21, 28):
        lengths += values >= 1 << bits
    starts = np.zeros(len(values) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    encoded = np.empty(starts[-1], np.uint8)
    at = starts[:-1]
    while len(values):
        continues = values >= 128
        encoded[at] = values.astype(np.uint8) | continues * np.uint8(128)
        longer = np.flatnonzero(continues)
        values, at = values[longer] >> 7, at[longer] + 1
    return encoded, starts


class Column(NamedTuple):
    """A run of bytes for each key."""

    data: Bytes
    starts: NDArray[np.int64]  # per key, and one past the end


def varints(numbers: NDArray[np.integer], cuts: NDArray[np.int64]) -> Column:
    """`cuts` are places among the numbers. A few at a time, since one term may have tens of millions."""
    data, starts = bytearray(), np.zeros(len(cuts), np.int64)
    for first in range(0, len(numbers), _NUMBERS_AT_ONCE):
        encoded, own = _varints(numbers[first : first + _NUMBERS_AT_ONCE])
        inside = slice(*cuts.searchsorted([first, first + len(own)]))
        starts[inside] = len(data) + own[cuts[inside] - first]
        data += encoded.data
    return Column(np.frombuffer(data, np.uint8), starts)


class Shard(NamedTuple):
    first_key: str | int
    name: str
    kilobytes: int


def write_store(
    folder: Path,
    prefix: str,
    keys: Sequence[str | int],
    columns: Sequence[Column],
    level: int = QUICKEST,
) -> list[Shard]:
    """Sorted keys and their bytes, cut into shards. A large value stands alone, so its size is known."""
    if not keys:
        return []
    ends = sum((column.starts for column in columns), 6 * np.arange(len(keys) + 1))
    large = np.flatnonzero(np.diff(ends) > _SHARD_BYTES // 2)
    full = np.flatnonzero(np.diff(ends[:-1] // _SHARD_BYTES)) + 1
    cuts = sorted({0, len(keys), *full.tolist(), *large.tolist(), *(large + 1).tolist()})
    shards = []
    for start, end in pairwise(cuts):
        lengths = [np.diff(column.starts[start : end + 1]).tolist() for column in columns]
        header = json.encode([keys[start:end], *lengths])
        values = (column.data[column.starts[start] : column.starts[end]].tobytes() for column in columns)
        shards.append(b"".join([header, b"\n", *values]))
    written = []
    for number, script in enumerate(scripts(shards, level)):
        name = f"{prefix}-{number}"
        size = (folder / f"{name}.js").write_bytes(script)
        written.append(Shard(keys[cuts[number]], name, size // 1000))
    return written


def write_lookup(folder: Path, prefix: str, values: dict[str, object]) -> list[Shard]:
    """A store of JSON values."""
    keys = sorted(values, key=script_order)
    encoded = [json.encode(values[key]) for key in keys]
    column = Column(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))
    return write_store(folder, prefix, keys, [column], TEXT_LEVEL)


def script_order(key: str) -> bytes:
    """JavaScript compares strings by UTF-16 units, and Python by code points."""
    return key.encode("utf-16-be")
