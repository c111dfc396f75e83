"""Documents' texts in chunks, so that an excerpt costs a few kilobytes however long its document is."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry, file_name
from mapsite.document import without_names
from mapsite.search.shards import write_shard
from mapsite.text.words import LINES_BEFORE_TEXT, WordStream

_CHUNK_WORDS = 12_000


def chunk_lines(stream: WordStream) -> NDArray[np.int64]:
    """The first line of every chunk. A document's chunk 0 is its title and keywords."""
    text_lines = stream.first_lines[:-1] + LINES_BEFORE_TEXT
    text_starts = np.repeat(stream.line_starts[text_lines], np.diff(stream.first_lines))
    ordinals = (stream.line_starts[:-1] - text_starts) // _CHUNK_WORDS
    return np.union1d(np.flatnonzero(np.diff(np.maximum(ordinals, -1), prepend=0)), stream.first_lines[:-1])


def write_texts(folder: Path, crate: Crate, documents: list[tuple[Entry, list[int]]]) -> None:
    """Each entry comes with the first block of each of its chunks."""
    texts = crate.texts()
    for entry, first_blocks in documents:
        blocks = texts[entry.position]
        for chunk, (first, end) in enumerate(pairwise([*first_blocks, len(blocks)]), 1):
            text = without_names("\n".join(block.text for block in blocks[first:end]), entry.card)
            write_shard(folder / f"{file_name(entry.card.id)}.{chunk}.js", f"{first}\n{text}".encode())
