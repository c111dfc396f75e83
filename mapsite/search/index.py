"""Writing one collection's index."""

import os
import shutil
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from mapsite.cache import Cache
from mapsite.catalogue.corpus import Corpus
from mapsite.catalogue.entry import Collection, file_name
from mapsite.document import digest
from mapsite.errors import SourceError
from mapsite.search.inversion import COUNT_BITS, MOST_PLACES
from mapsite.search.segments import Segment, Segmenter, folder_digest
from mapsite.search.shards import Shard, write_json, write_lookup
from mapsite.search.texts import chunk_lines
from mapsite.search.tokens import Characters, Units, Words
from mapsite.text.language import family
from mapsite.text.lexicon import language_of
from mapsite.text.words import LINES_BEFORE_TEXT
from mapsite.workers import Workers

_SUGGESTIONS = 30_000


@dataclass(frozen=True, slots=True)
class Index:
    """What a page must know before it loads any shard."""

    is_chinese: bool
    endings: tuple[str, ...]
    heavy: list[str]
    forms: list[Shard]
    segments: list[Segment]
    texts: str  # their folder, from the site's root
    first_blocks: list[list[int]]  # per document, of each chunk of its text


def index_url(collection: Collection) -> str:
    return f"search/{file_name(collection.id)}"


def _write_vocabulary(folder: Path, vocabulary: Words) -> list[Shard]:
    """Each form's stem and fellow forms, so that the page needs no stemmer; and the words to suggest."""
    families = defaultdict(list)
    stems = [vocabulary.stems[stem] for stem in vocabulary.stem_of.tolist()]
    for form, stem in zip(vocabulary.forms, stems, strict=True):
        families[stem].append(form)
    write_json(folder / "spellings.js", vocabulary.lower_case[:_SUGGESTIONS])
    forms = zip(vocabulary.forms[1:], stems[1:], strict=True)
    return write_lookup(
        folder,
        "f",
        {form: 0 if families[stem] == [form] == [stem] else [stem, *families[stem]] for form, stem in forms},
    )


def _settled(
    segmenter: Segmenter, collection: Collection, folder: Path, old: Path | None, cache: Cache
) -> Segment:
    """The previous site's, if it is of the same documents and as it was written."""
    documents = range(collection.settled)

    def write() -> tuple[Segment, str]:
        return segmenter.write(folder, documents), folder_digest(folder)

    entries = collection.entries[: collection.settled]
    held = [(e.fingerprint, e.card.title, e.card.keywords, e.card.language, e.card.names) for e in entries]
    key = digest(repr([collection.id, collection.language, collection.holds_text, held]), 32)
    segment, files = cache.remembered(f"index {key}", tuple[Segment, str], write)
    if folder.exists():
        return segment
    with suppress(OSError):
        if old and folder_digest(old) == files:
            shutil.copytree(old, folder, copy_function=os.link)
            return segment
    shutil.rmtree(folder, ignore_errors=True)
    return segmenter.write(folder, documents)


def write_index(
    site: Path, previous: Path | None, corpus: Corpus, scratch: Path, workers: Workers, cache: Cache
) -> Index:
    """`previous` is a site that the same code built, whose files may serve again."""
    collection, stream = corpus.collection, corpus.stream
    folder, old = site / index_url(collection), previous and previous / index_url(collection)
    (folder / "texts").mkdir(parents=True)
    is_chinese = family(collection.language) == "zh"
    units: Units = Characters(corpus.lexicon) if is_chinese else Words(corpus.lexicon)
    first_lines = chunk_lines(stream)
    tokens = units.expansion.lengths @ corpus.lexicon.frequencies
    if tokens >= MOST_PLACES or len(first_lines) << COUNT_BITS >= MOST_PLACES:
        raise SourceError(
            f"{collection.id} is too large for one search index, which holds 4,000 million words or Chinese "
            "characters and about two million documents. Split it into several [[collections]]."
        )
    segmenter = Segmenter(stream, units, first_lines, collection.holds_text, scratch, workers)
    segments = [_settled(segmenter, collection, folder / "settled", old and old / "settled", cache)]
    if collection.recent:
        segments.append(segmenter.write(folder / "recent", collection.recent))
    first_chunks = np.searchsorted(first_lines, stream.first_lines)
    return Index(
        is_chinese=is_chinese,
        endings=language_of(collection.language).endings,
        heavy=units.heavy,
        forms=_write_vocabulary(folder, units) if isinstance(units, Words) else [],
        segments=segments,
        texts=f"{index_url(collection)}/texts",
        first_blocks=[
            (first_lines[first + 1 : end] - first_lines[first] - LINES_BEFORE_TEXT).tolist()
            for first, end in pairwise(first_chunks)
        ],
    )
