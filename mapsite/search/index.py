"""Writing one collection's index."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mapsite.catalogue.corpus import Corpus
from mapsite.catalogue.entry import Collection, file_name
from mapsite.search import tokens
from mapsite.search.inversion import Inversion, Part
from mapsite.search.postings import CONTEXT, write_documents, write_positions
from mapsite.search.shards import Shard, write_json, write_lookup
from mapsite.search.texts import chunk_lines
from mapsite.search.tokens import BREAK
from mapsite.text.language import family
from mapsite.text.lexicon import language_of
from mapsite.text.passages import cut
from mapsite.text.words import LINES_BEFORE_TEXT
from mapsite.workers import Workers

HEAVY_USES = 300_000
_MOST_HEAVY = 15  # a code takes four bits
_SUGGESTIONS = 30_000

Extra = TypeVar("Extra")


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


def _token_batches(corpus: Corpus, expansion: tokens.Expansion) -> Iterator[NDArray[np.uint32]]:
    return (expansion.of(excerpt.words) for excerpt in cut(corpus.stream).in_batches())


def _pairs(characters: NDArray[np.uint32]) -> NDArray[np.uint32]:
    following = np.append(characters[1:], np.uint32(BREAK))
    return np.where(
        (characters == BREAK) | (following == BREAK), np.uint32(BREAK), characters << 16 | following
    )


def _write_vocabulary(folder: Path, vocabulary: tokens.Vocabulary) -> list[Shard]:
    """Each form's stem and fellow forms, so that the page needs no stemmer; and the words to suggest."""
    families = defaultdict(list)
    stems = [vocabulary.stems[stem] for stem in vocabulary.stem_of.tolist()]
    for form, stem in zip(vocabulary.forms, stems, strict=True):
        families[stem].append(form)
    write_json(
        folder / "spellings.js", [word for word, _ in vocabulary.common_nouns.most_common(_SUGGESTIONS)]
    )
    forms = zip(vocabulary.forms[1:], stems[1:], strict=True)
    return write_lookup(
        folder,
        "f",
        {form: 0 if families[stem] == [form] == [stem] else [stem, *families[stem]] for form, stem in forms},
    )


def write_index(site: Path, corpus: Corpus, scratch: Path, workers: Workers) -> Index:
    collection, stream = corpus.collection, corpus.stream
    folder = site / index_url(collection)
    (folder / "texts").mkdir(parents=True)
    scratch.mkdir()
    vocabulary = None if family(collection.language) == "zh" else tokens.vocabulary(corpus.lexicon)
    heavy = np.zeros(0, np.int64)
    if vocabulary:
        commonest = np.argsort(-vocabulary.frequencies, kind="stable")[:_MOST_HEAVY]
        heavy = commonest[vocabulary.frequencies[commonest] >= HEAVY_USES]
        codes = np.zeros(len(vocabulary.forms), np.uint8)
        codes[heavy] = np.arange(len(heavy)) + 1

    first_lines = chunk_lines(stream)
    chunk_of_line = np.searchsorted(first_lines, np.arange(len(stream.roles)), "right") - 1
    by_position, by_chunk = Inversion(scratch / "positions"), Inversion(scratch / "chunks")
    line_lengths: list[NDArray[np.int64]] = []
    position = line = 0
    with (scratch / "codes").open("wb") as heavy_codes:
        heavy_codes.write(bytes(CONTEXT))
        for batch in _token_batches(
            corpus, vocabulary.expansion if vocabulary else tokens.characters(corpus.lexicon)
        ):
            lengths = np.diff(np.flatnonzero(batch == BREAK), prepend=-1)
            by_position.add(
                batch if vocabulary else _pairs(batch), np.arange(position, position + len(batch))
            )
            chunks = np.repeat(chunk_of_line[line : line + len(lengths)], lengths)
            by_chunk.add(vocabulary.stem_of[batch] if vocabulary else batch, chunks)
            if len(heavy):
                heavy_codes.write(codes[batch].tobytes())
            line_lengths.append(lengths)
            position, line = position + len(batch), line + len(lengths)
        heavy_codes.write(bytes(CONTEXT))

    def store(
        write: Callable[[Path, str, Part, Sequence[str] | None, Extra], list[Shard]],
        prefix: str,
        inversion: Inversion,
        names: list[str] | None,
        extra: Extra,
    ) -> list[Shard]:
        jobs = (
            (folder, f"{prefix}{number}", part, names and names[part.first : part.end], extra)
            for number, part in enumerate(inversion.parts())
        )
        return list(chain.from_iterable(workers.run(write, jobs)))

    first_chunks = np.searchsorted(first_lines, stream.first_lines)
    forms, stems = (vocabulary.forms, vocabulary.stems) if vocabulary else (None, None)
    stores = {
        "positions": store(
            write_positions, "p", by_position, forms, scratch / "codes" if len(heavy) else None
        ),
        "documents": store(write_documents, "d", by_chunk, stems, first_chunks),
        "forms": _write_vocabulary(folder, vocabulary) if vocabulary else [],
    }

    def first_blocks(document: int) -> list[int]:
        lines = first_lines[first_chunks[document] + 1 : first_chunks[document + 1]]
        blocks: list[int] = (lines - stream.first_lines[document] - LINES_BEFORE_TEXT).tolist()
        return blocks

    return Index(
        is_chinese=not vocabulary,
        endings=language_of(collection.language).endings,
        heavy=[vocabulary.forms[form] for form in heavy] if vocabulary else [],
        stores=stores,
        chunk_lengths=np.add.reduceat(np.concatenate(line_lengths), first_lines).tolist(),
        first_blocks=list(map(first_blocks, range(len(collection.entries)))),
    )
