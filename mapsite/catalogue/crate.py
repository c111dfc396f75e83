"""Documents on disk between stages and between builds, a few megabytes to a crate."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import msgpack

from mapsite.cache import read_sealed, write_sealed
from mapsite.catalogue.body import Body
from mapsite.text.words import WordStream

_SAMPLING = 101
_Array = tuple[str, memoryview]
_Packed = tuple[str, memoryview, bytes, dict[int, int], dict[int, str]]


def _packed(body: Body) -> _Packed:
    # Chinese takes two bytes to a character and not three, and is read back much sooner.
    sample = body.text[::_SAMPLING]
    encoding = "utf-16-le" if len(sample.encode()) > 2 * len(sample) else "utf-8"
    return encoding, memoryview(body.text.encode(encoding)), body.kinds, body.depths, body.numbers


def _unpacked(encoding: str, data: memoryview, *columns: Any) -> Body:
    return Body(str(data, encoding), *columns)


@dataclass(frozen=True, slots=True, order=True)
class Crate:
    path: Path

    @property
    def files(self) -> tuple[Path, Path]:
        return self.path.with_suffix(".texts"), self.path.with_suffix(".words")

    def pack(self, bodies: Sequence[Body], stream: WordStream) -> None:
        words = np.asarray(stream.words).astype(np.min_scalar_type(len(stream.spellings)))
        arrays = (words, stream.roles, stream.line_starts, stream.first_lines)
        texts = list(map(_packed, bodies))
        contents = (texts, (stream.spellings, [(array.dtype.str, array.data) for array in arrays]))
        for path, content in zip(self.files, contents, strict=True):
            write_sealed(path, msgpack.encode(content))

    def bodies(self, positions: Iterable[int]) -> list[Body]:
        texts = msgpack.decode(read_sealed(self.files[0]), type=list[_Packed])
        return [_unpacked(*texts[position]) for position in positions]

    def words(self) -> WordStream:
        spellings, arrays = msgpack.decode(read_sealed(self.files[1]), type=tuple[list[str], list[_Array]])
        words, *lines = (np.frombuffer(data, kind) for kind, data in arrays)
        return WordStream(spellings, words.astype(np.int32), *lines)

    def copy_into(self, other: Crate, positions: Container[int]) -> None:
        """Those documents alone, in their places, and no word of the rest."""
        stream = self.words()
        every = range(len(stream.first_lines) - 1)
        is_kept = np.array([position in positions for position in every], bool)
        words = np.asarray(stream.words) * np.repeat(is_kept, np.diff(stream.line_starts[stream.first_lines]))
        used = np.union1d(words, [0])
        words = np.searchsorted(used, words).astype(np.int32)
        other.pack(
            [body if kept else Body() for body, kept in zip(self.bodies(every), is_kept, strict=True)],
            replace(stream, spellings=[stream.spellings[word] for word in used], words=words),
        )
