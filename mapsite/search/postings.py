"""The two kinds of list in the index, as `collection.js` reads them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mapsite.search.inversion import COUNT_BITS, MOST_COUNTED, Part
from mapsite.search.shards import QUICKEST, WORDS_LEVEL, Column, Shard, varints, write_store
from mapsite.text.pieces import starts_of_runs

CONTEXT = 2  # words on either side
WINDOW = 8  # words whose codes are read as one number


def _gaps(values: NDArray[np.integer], restarts: NDArray[np.int64]) -> NDArray[np.integer]:
    gaps = np.empty(len(values), values.dtype)
    np.subtract(values[1:], values[:-1], out=gaps[1:])
    gaps[restarts] = values[restarts]
    return gaps


def _keys(terms: NDArray[np.uint32], names: Sequence[str] | None, part: Part) -> list[str | int]:
    return [names[term - part.first] for term in terms.tolist()] if names is not None else terms.tolist()


def write_positions(
    folder: Path, prefix: str, part: Part, names: Sequence[str] | None, heavy_codes: Path | None
) -> list[Shard]:
    """Each term's positions. Beside those of a light word, the run of up to two heavy ones on each side.

    A phrase with "of the" in it is then checked without loading the megabytes that those two take.
    """
    terms, bounds, positions = part.load()
    firsts = bounds[:-1]
    columns = [varints(_gaps(positions, firsts), bounds)]
    if heavy_codes:
        codes = np.asarray(np.memmap(heavy_codes, np.uint8, "r"))  # after CONTEXT zeros, and before WINDOW
        is_light, uses = codes[CONTEXT:][positions[firsts]] == 0, np.diff(bounds)
        light = positions[np.repeat(is_light, uses)].astype(np.intp)
        light_bounds = np.append(0, np.cumsum(uses * is_light))
        # One read for each word's whole surroundings, since they lie all over the file.
        window = (
            np.ndarray((len(codes) - WINDOW + 1,), "<u8", codes, strides=(1,))[light]
            .view(np.uint8)
            .reshape(-1, WINDOW)
        )
        for step in (-1, 1):
            near, far = (window[:, CONTEXT + distance] for distance in (step, 2 * step))
            columns.append(Column(near | (far * (near > 0)) << 4, light_bounds))
    level = QUICKEST if names is None else WORDS_LEVEL  # pairs of characters gain nothing from more
    return write_store(folder, prefix, _keys(terms, names, part), columns, level)


def write_documents(
    folder: Path, prefix: str, part: Part, names: Sequence[str] | None, first_chunks: NDArray[np.uint32]
) -> list[Shard]:
    """Each term's documents, as three numbers: the gap, the uses, and the first chunk with one.

    The uses are doubled, and one is added if the title or the keywords, which are chunk 0, have the term.
    """
    terms, bounds, places = part.load()
    chunks, uses = places >> COUNT_BITS, places & MOST_COUNTED
    documents = np.repeat(np.arange(len(first_chunks) - 1, dtype=np.uint32), np.diff(first_chunks))[chunks]
    within = chunks - first_chunks[documents]
    rows = starts_of_runs(np.repeat(terms, np.diff(bounds)), documents)
    in_title = within[rows] == 0
    in_text_too = in_title & (np.diff(rows, append=len(places)) > 1)
    firsts = rows.searchsorted(bounds[:-1])
    triples = (
        _gaps(documents[rows], firsts),
        2 * np.add.reduceat(uses, rows) + in_title,
        within[rows + in_text_too],
    )
    column = varints(np.column_stack(triples).ravel(), 3 * np.append(firsts, len(rows)))
    return write_store(folder, prefix, _keys(terms, names, part), [column])
