"""Documents' texts in chunks, so that an excerpt costs a few kilobytes however long its document is."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from mapsite.catalogue.body import Body
from mapsite.document import Card, digest, without_names
from mapsite.text.language import family
from mapsite.text.pieces import ranges
from mapsite.text.words import LINES_BEFORE_TEXT, WordStream

_CHUNK_WORDS = 12_000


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


def text_chunks(card: Card, first_blocks: list[int], blocks: int) -> Iterator[tuple[str, slice]]:
    """Each chunk's file and its blocks."""
    for chunk, (first, end) in enumerate(pairwise([*first_blocks, blocks]), 1):
        yield f"{text_name(card)}.{chunk}.js", slice(first, end)


def text_shard(card: Card, body: Body, chunk: slice, listing: Mapping[str, object]) -> bytes:
    """It starts with a line of JSON that says how to list its document, which saves a request."""
    text = without_names(body.text_of(chunk), card)
    shard = f"{json.encode({**listing, 'firstBlock': chunk.start}).decode()}\n{text}"
    # In two bytes to a character, Chinese packs smaller and sooner than in three.
    return f"\ufeff{shard}".encode("utf-16-le") if family(card.language) == "zh" else shard.encode()
