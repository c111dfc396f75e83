"""Reading a source: files go to workers by the crateful and come back as entries."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from mapsite.catalogue.annotating import annotate
from mapsite.catalogue.body import Body
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.descriptions import Description, Descriptions, described
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.loads import Piece, files_in, loads, opened, pieces, unpacked_size
from mapsite.catalogue.receipts import Receipt, Taken, ids_of, piece_key, write_receipts
from mapsite.catalogue.selection import Unselected, why_unselected
from mapsite.catalogue.stock import Stock
from mapsite.document import CitationList, Document, Notice, Severity, digest
from mapsite.law.facts import story_starts
from mapsite.law.masking import masked
from mapsite.law.people import with_anonymous_fields, with_names_masked, with_people
from mapsite.progress import Progress
from mapsite.settings import CollectionSettings
from mapsite.sources.discovery import Found
from mapsite.sources.file import suffix_of
from mapsite.sources.formats import Opened, read_file
from mapsite.sources.tables import TABLES, Table
from mapsite.text.language import detect, language_tag
from mapsite.text.words import split_words
from mapsite.workers import Workers

CRATE_BYTES = 4 * 2**20

_GARBLED = re.compile("[ÃĂÅ][¡-¿Ÿ˜‰œ€ˆ‡]|Â[§°«»£]|â€")
_ON_GARBLED_LETTERS = "has garbled letters such as Ã© or â€™: it was converted twice; get the original again"


@dataclass(frozen=True, slots=True)
class Reading:
    """The settings that bear on reading one document."""

    collection: CollectionSettings
    dictionary: tuple[str, ...] = ()
    masks: bool = True
    masks_names: bool = False
    abridges: bool = False  # whether the map may go by the openings of a Chinese judgment and its facts

    @property
    def key(self) -> str:
        """Another source or another title changes nothing in a document."""
        collection = self.collection.model_dump(exclude={"sources", "title"})
        return repr([collection, self.dictionary, self.masks, self.masks_names, self.abridges])


class _Job(NamedTuple):
    crate: Crate
    pieces: list[tuple[str, Piece]]  # with their keys
    by_file: Mapping[str, list[Description]]
    by_id: Mapping[str, list[Description]]


def _is_description(file: Opened | Notice) -> bool:
    return isinstance(file, Table) and not file.holds_texts


def _contents(
    piece: Piece, settings: CollectionSettings
) -> Iterator[tuple[Document | CitationList | Notice, str]]:
    """Each with the name of its file."""
    for file in files_in(piece, settings):
        if isinstance(file, Notice):
            yield file, file.place
        elif not _is_description(file):
            yield from ((item, file.name) for item in read_file(file))


class _Selected(NamedTuple):
    file: str
    position: int  # in the crate


def _with_language(document: Document, reading: Reading) -> Document:
    card = document.card
    stated = card.language or language_tag(reading.collection.language)
    return document.with_card(replace(card, language=detect(f"{card.title}\n{document.text}", stated)))


def _prepared(documents: list[Document], reading: Reading) -> list[Document]:
    """With their languages, and as private as everything from here on may see them."""
    documents = [_with_language(document, reading) for document in documents]
    documents = list(map(with_people, documents))
    if reading.masks:
        documents = list(map(masked, documents))
    if reading.masks or reading.masks_names:
        documents = [document.with_card(with_anonymous_fields(document.card)) for document in documents]
    return documents


def _is_garbled(text: str) -> bool:
    return any(letter in text for letter in "ÃĂÅÂ€") and bool(_GARBLED.search(text))


def _take(
    piece: Piece, job: _Job, reading: Reading, documents: list[Document]
) -> Iterator[Taken | _Selected]:
    """Adds to the crate's `documents`."""
    for item, name in _contents(piece, reading.collection):
        if not isinstance(item, Document):
            yield item
            continue
        rows = [*job.by_file.get(name, ()), *job.by_id.get(item.card.id, ())]
        document = Document(described(item.card, rows), item.blocks)
        if reason := why_unselected(document, reading.collection):
            card = document.card
            yield Unselected(card.id, digest(card.title), card.revisable, reason)
            continue
        if _is_garbled(document.card.title) or _is_garbled(document.text):
            yield Notice(Severity.NOTE, f"{name} (id {item.card.id})", _ON_GARBLED_LETTERS)
        yield _Selected(name, len(documents))
        documents.append(document)


def _with_entries(items: list[Taken | _Selected], entries: list[Entry]) -> list[Taken]:
    return [entries[item.position] if isinstance(item, _Selected) else item for item in items]


def _fill(job: _Job, reading: Reading) -> Crate:
    """A step at a time for all documents, so that its code stays in the processor's cache."""
    documents: list[Document] = []
    taken = [(key, list(_take(piece, job, reading, documents))) for key, piece in job.pieces]
    documents = _prepared(documents, reading)
    files = [item.file for _, items in taken for item in items if isinstance(item, _Selected)]
    entries = annotate(documents, files, job.crate)
    if reading.masks_names:
        # Names tell the defendants apart, so they go only once the order has been read.
        documents = list(map(with_names_masked, documents))
    abridged = {own.position: story_starts(own.ruling) for own in entries if own.ruling.parts}
    words = split_words(documents, reading.dictionary, abridged if reading.abridges else None)
    job.crate.pack(list(map(Body.of, documents)), words)
    receipts = (Receipt.of(key, _with_entries(items, entries), job.by_id) for key, items in taken)
    write_receipts(job.crate, receipts)
    return job.crate


def _descriptions(files: list[Found], settings: CollectionSettings) -> Descriptions:
    tables = (part for found in files if suffix_of(found.name) in TABLES for part in opened(found, settings))
    return Descriptions.of(
        [table for table in tables if isinstance(table, Table) and not table.holds_texts],
        [found.name for found in files if suffix_of(found.name) not in TABLES],
    )


def take_in(
    files: list[Found], reading: Reading, stock: Stock, workers: Workers, progress: Progress, stage: str
) -> list[Taken]:
    """Read into crates whatever is not in stock already."""
    descriptions = _descriptions(files, reading.collection)
    by_file, by_id = descriptions.by_file, descriptions.by_id
    total = sum(map(unpacked_size, files))
    receipts: list[Receipt | None] = []
    unread: deque[tuple[int, int]] = deque()  # places in `receipts`, and the bytes up to them

    def new_pieces() -> Iterator[tuple[tuple[str, Piece], int]]:
        done = 0
        for piece in pieces(files, reading.collection, CRATE_BYTES):
            key = piece_key(piece, by_file.get(piece.name, ()))
            receipts.append(stock.take(key, by_id))
            done += piece.size
            if not receipts[-1]:
                unread.append((len(receipts) - 1, done))
                yield (key, piece), piece.size

    def job(load: list[tuple[str, Piece]]) -> tuple[_Job, Reading]:
        rows = {piece.name: by_file[piece.name] for _, piece in load if piece.name in by_file}
        return _Job(stock.new_crate(), load, rows, by_id), reading

    progress(stage, 0, total)
    jobs = map(job, loads(new_pieces(), CRATE_BYTES))
    with workers.errands() as start:
        loaded = start(partial(workers.load, __name__)) if total > 2 * CRATE_BYTES else None
        first = list(islice(jobs, 2))
        if loaded:
            loaded()
    for crate in workers.run(_fill, chain(first, jobs)):
        for receipt in stock.add(crate):
            place, done = unread.popleft()
            receipts[place] = receipt
        progress(stage, min(done, total), total)
    progress(stage, total, total)
    taken = [item for receipt in receipts if receipt for item in receipt.items]
    return [*taken, *descriptions.notices(set(ids_of(taken)))]
