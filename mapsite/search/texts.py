"""Documents' texts in chunks, so that an excerpt costs a few kilobytes however long its document is."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from mapsite.document import Card, Document, digest, without_names
from mapsite.search.shards import carry_over, write_shards
from mapsite.text.pieces import ranges
from mapsite.text.words import LINES_BEFORE_TEXT, WordStream

_CHUNK_WORDS = 12_000


class TextFolder(NamedTuple):
    path: Path
    previous: Path | None  # in the site that this one replaces


def chunk_lines(stream: WordStream) -> NDArray[np.int64]:
    """The first line of every chunk. A document's chunk 0 is its title and keywords."""
    titles, ends = stream.first_lines[:-1], stream.first_lines[1:]
    texts = titles + LINES_BEFORE_TEXT
    starts = stream.line_starts[texts]
    chunks = (stream.line_starts[ends - 1] - starts) // _CHUNK_WORDS + 1
    marks = np.repeat(starts, chunks) + _CHUNK_WORDS * ranges(np.zeros_like(chunks), chunks)
    return np.union1d(titles, np.searchsorted(stream.line_starts, marks))


def text_name(card: Card) -> str:
    """From the id, so that a text's files stay as they are when other documents come and go."""
    return digest(card.id)


def text_shards(
    document: Document, first_blocks: list[int], listing: Mapping[str, object]
) -> Iterator[tuple[str, bytes]]:
    """Each chunk starts with a line of JSON that says how to list its document, which saves a request."""
    card, blocks = document.card, document.blocks
    for chunk, (first, end) in enumerate(pairwise([*first_blocks, len(blocks)]), 1):
        text = without_names("\n".join([block.text for block in blocks[first:end]]), card)
        header = json.encode({**listing, "firstBlock": first})
        yield f"{text_name(card)}.{chunk}.js", b"\n".join([header, text.encode()])


def write_texts(folder: TextFolder, shards: Mapping[str, bytes]) -> None:
    if old := folder.previous:
        shards = {
            name: data
            for name, data in shards.items()
            if not carry_over(old / name, folder.path / name, data)
        }
    write_shards(folder.path, shards)
