"""The positions and document lists of a run of documents. That is the settled ones, or the recent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import deflate
import numpy as np
from numpy.typing import NDArray

from mapsite.document import digest
from mapsite.search.inversion import Inversion, Part
from mapsite.search.postings import CONTEXT, WINDOW, write_documents, write_positions
from mapsite.search.shards import Shard
from mapsite.search.tokens import BREAK, Characters, Units
from mapsite.text.passages import cut
from mapsite.text.words import WordStream
from mapsite.workers import Workers

type Writer[Extra] = Callable[[Path, str, Part, Sequence[str] | None, Extra], list[Shard]]


class Segment(NamedTuple):
    """Its positions count from its own start, and its documents from the collection's."""

    name: str  # of its folder
    positions: list[Shard]
    documents: list[Shard]
    chunk_lengths: list[int]  # in tokens


def folder_digest(folder: Path) -> str:
    return digest(
        repr(sorted((path.name, deflate.crc32(path.read_bytes())) for path in folder.iterdir())), 32
    )


@dataclass(frozen=True, slots=True)
class Segmenter:
    stream: WordStream
    units: Units
    chunk_lines: NDArray[np.int64]  # the first of each chunk
    holds_text: bool
    scratch: Path
    workers: Workers

    def _invert(self, documents: range, scratch: Path) -> tuple[Inversion, Inversion, list[int]]:
        """Terms by position, terms by chunk, and each chunk's length. Each token's heavy code goes to a file.

        Positions would give the text back, so a collection that doesn't hold its text gets none.
        """
        units = self.units
        by_position, by_chunk = Inversion(scratch / "positions"), Inversion(scratch / "chunks")
        chunk_lengths: list[int] = []
        position, line = 0, self.stream.first_lines[documents.start]
        with (scratch / "codes").open("wb") as heavy_codes:
            heavy_codes.write(bytes(CONTEXT))
            for excerpt in cut(self.stream).in_batches(documents):
                tokens = units.expansion.of(excerpt.words)
                line_starts = np.append(0, np.flatnonzero(tokens == BREAK) + 1)
                end_line = line + len(line_starts) - 1
                first, end = np.searchsorted(self.chunk_lines, [line, end_line])
                lengths = np.diff(line_starts[self.chunk_lines[first:end] - line], append=len(tokens))
                chunks = np.repeat(np.arange(first, end, dtype=np.uint32), lengths)
                by_chunk.count(units.listed(tokens), chunks)
                if self.holds_text:
                    positions = np.arange(position, position + len(tokens), dtype=np.uint32)
                    by_position.add(units.located(tokens), positions)
                    heavy_codes.write(units.heavy_codes(tokens))
                elif isinstance(units, Characters):
                    by_chunk.count(units.within_words(tokens, excerpt.words), chunks)
                chunk_lengths += lengths.tolist()
                position, line = position + len(tokens), end_line
            heavy_codes.write(bytes(WINDOW))
        return by_position, by_chunk, chunk_lengths

    def write(self, folder: Path, documents: range) -> Segment:
        folder.mkdir()
        scratch = self.scratch / folder.name
        scratch.mkdir(parents=True)
        by_position, by_chunk, chunk_lengths = self._invert(documents, scratch)

        def store[Extra](
            write: Writer[Extra], prefix: str, terms: Inversion, names: list[str] | None, extra: Extra
        ) -> list[Shard]:
            jobs = (
                (folder, f"{prefix}{number}", part, names and names[part.first : part.end], extra)
                for number, part in enumerate(terms.parts())
            )
            shards = list(chain.from_iterable(self.workers.run(write, jobs)))
            terms.discard()
            return shards

        codes = scratch / "codes" if self.units.heavy else None
        first_chunks = np.searchsorted(self.chunk_lines, self.stream.first_lines).astype(np.uint32)
        return Segment(
            folder.name,
            store(write_positions, "p", by_position, self.units.forms, codes),
            store(write_documents, "d", by_chunk, self.units.stems, first_chunks),
            chunk_lengths,
        )
