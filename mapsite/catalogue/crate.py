"""Documents on disk between stages and between builds, a few megabytes to a crate."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from msgspec import msgpack

from mapsite.cache import read_sealed, write_sealed
from mapsite.document import Block
from mapsite.text.words import WordStream

_Array = tuple[str, memoryview]


@dataclass(frozen=True, slots=True, order=True)
class Crate:
    path: Path

    @property
    def files(self) -> tuple[Path, Path]:
        return self.path.with_suffix(".texts"), self.path.with_suffix(".words")

    def pack(self, texts: Sequence[Sequence[Block]], stream: WordStream) -> None:
        words = np.asarray(stream.words).astype(np.min_scalar_type(len(stream.spellings)))
        arrays = (words, stream.roles, stream.line_starts, stream.first_lines)
        contents = (texts, (stream.spellings, [(array.dtype.str, array.data) for array in arrays]))
        for path, content in zip(self.files, contents, strict=True):
            write_sealed(path, msgpack.encode(content))

    def texts(self) -> list[tuple[Block, ...]]:
        return msgpack.decode(read_sealed(self.files[0]), type=list[tuple[Block, ...]])

    def words(self) -> WordStream:
        spellings, arrays = msgpack.decode(read_sealed(self.files[1]), type=tuple[list[str], list[_Array]])
        words, *lines = (np.frombuffer(data, kind) for kind, data in arrays)
        return WordStream(spellings, words.astype(np.int32), *lines)

    def copy_into(self, other: Crate, positions: Container[int]) -> None:
        """Those documents alone, in their places, and no word of the rest."""
        texts, stream = self.texts(), self.words()
        is_kept = np.array([position in positions for position in range(len(texts))], bool)
        words = np.asarray(stream.words) * np.repeat(is_kept, np.diff(stream.line_starts[stream.first_lines]))
        used = np.union1d(words, [0])
        words = np.searchsorted(used, words).astype(np.int32)
        other.pack(
            [blocks if kept else () for blocks, kept in zip(texts, is_kept, strict=True)],
            replace(stream, spellings=[stream.spellings[word] for word in used], words=words),
        )
