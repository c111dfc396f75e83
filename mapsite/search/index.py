"""Writing one collection's index."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mapsite.catalogue.corpus import Corpus
from mapsite.catalogue.entry import Collection, file_name
from mapsite.search.inversion import Inversion, Part
from mapsite.search.postings import CONTEXT, write_documents, write_positions
from mapsite.search.shards import Shard, write_json, write_lookup
from mapsite.search.texts import chunk_lines
from mapsite.search.tokens import BREAK, Characters, Units, Words
from mapsite.text.language import family
from mapsite.text.lexicon import language_of
from mapsite.text.passages import cut
from mapsite.text.words import LINES_BEFORE_TEXT, WordStream
from mapsite.workers import Workers

_SUGGESTIONS = 30_000

Extra = TypeVar("Extra")
Writer = Callable[[Path, str, Part, Sequence[str] | None, Extra], list[Shard]]


@dataclass(frozen=True, slots=True)
class Index:
    """What a page must know before it loads any shard."""

    is_chinese: bool
    endings: tuple[str, ...]
    heavy: list[str]
    stores: dict[str, list[Shard]]
    chunk_lengths: list[int]  # in tokens
    first_blocks: list[list[int]]  # per document, of each chunk of its text


def index_url(collection: Collection) -> str:
    return f"search/{file_name(collection.id)}"


def _write_vocabulary(folder: Path, vocabulary: Words) -> list[Shard]:
    """Each form's stem and fellow forms, so that the page needs no stemmer; and the words to suggest."""
    families = defaultdict(list)
    stems = [vocabulary.stems[stem] for stem in vocabulary.stem_of.tolist()]
    for form, stem in zip(vocabulary.forms, stems, strict=True):
        families[stem].append(form)
    write_json(folder / "spellings.js", [word for word, _ in vocabulary.lower_case.most_common(_SUGGESTIONS)])
    forms = zip(vocabulary.forms[1:], stems[1:], strict=True)
    return write_lookup(
        folder,
        "f",
        {form: 0 if families[stem] == [form] == [stem] else [stem, *families[stem]] for form, stem in forms},
    )


def _invert(
    stream: WordStream, units: Units, first_lines: NDArray[np.int64], scratch: Path, holds_text: bool
) -> tuple[Inversion, Inversion, NDArray[np.int64]]:
    """Terms by position, terms by chunk, and each chunk's length. Each token's heavy code goes to a file.

    Positions would give the text back, so a collection that doesn't hold its text gets none.
    """
    chunk_of_line = np.searchsorted(first_lines, np.arange(len(stream.roles)), "right") - 1
    by_position, by_chunk = Inversion(scratch / "positions"), Inversion(scratch / "chunks")
    line_lengths: list[NDArray[np.int64]] = []
    position = line = 0
    with (scratch / "codes").open("wb") as heavy_codes:
        heavy_codes.write(bytes(CONTEXT))
        for excerpt in cut(stream).in_batches():
            tokens = units.expansion.of(excerpt.words)
            lengths = np.diff(np.flatnonzero(tokens == BREAK), prepend=-1)
            chunks = np.repeat(chunk_of_line[line : line + len(lengths)], lengths)
            by_chunk.add(units.listed(tokens), chunks)
            if holds_text:
                by_position.add(units.located(tokens), np.arange(position, position + len(tokens)))
                heavy_codes.write(units.heavy_codes(tokens))
            elif isinstance(units, Characters):
                by_chunk.add(units.within_words(tokens, excerpt.words), chunks)
            line_lengths.append(lengths)
            position, line = position + len(tokens), line + len(lengths)
        heavy_codes.write(bytes(CONTEXT))
    return by_position, by_chunk, np.add.reduceat(np.concatenate(line_lengths), first_lines)


def write_index(site: Path, corpus: Corpus, scratch: Path, workers: Workers) -> Index:
    collection, stream = corpus.collection, corpus.stream
    folder = site / index_url(collection)
    (folder / "texts").mkdir(parents=True)
    scratch.mkdir()
    units: Units = (Characters if family(collection.language) == "zh" else Words)(corpus.lexicon)
    first_lines = chunk_lines(stream)
    first_chunks = np.searchsorted(first_lines, stream.first_lines)
    by_position, by_chunk, chunk_lengths = _invert(stream, units, first_lines, scratch, collection.holds_text)

    def store(
        write: Writer[Extra], prefix: str, terms: Inversion, names: list[str] | None, extra: Extra
    ) -> list[Shard]:
        jobs = (
            (folder, f"{prefix}{number}", part, names and names[part.first : part.end], extra)
            for number, part in enumerate(terms.parts())
        )
        return list(chain.from_iterable(workers.run(write, jobs)))

    codes = scratch / "codes" if units.heavy else None
    stores = {
        "positions": store(write_positions, "p", by_position, units.forms, codes),
        "documents": store(write_documents, "d", by_chunk, units.stems, first_chunks),
        "forms": _write_vocabulary(folder, units) if isinstance(units, Words) else [],
    }
    return Index(
        is_chinese=isinstance(units, Characters),
        endings=language_of(collection.language).endings,
        heavy=units.heavy,
        stores=stores,
        chunk_lengths=chunk_lengths.tolist(),
        first_blocks=[
            (first_lines[first + 1 : end] - first_lines[first] - LINES_BEFORE_TEXT).tolist()
            for first, end in pairwise(first_chunks)
        ],
    )
