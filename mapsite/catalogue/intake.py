"""Reading a source: files go to workers by the crateful and come back as entries."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from mapsite.catalogue.annotating import annotate
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.descriptions import Description, Descriptions, described
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.loads import Load, loads, opened
from mapsite.catalogue.selection import Unselected, why_unselected
from mapsite.document import CitationList, Document, Notice, Severity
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

Taken = Entry | CitationList | Unselected | Notice

_GARBLED = re.compile("[ÃĂÅ][¡-¿Ÿ˜‰œ€ˆ‡]|Â[§°«»£]|â€")
_ON_GARBLED_LETTERS = (
    "has garbled letters such as Ã© or â€™: the file mixes UTF-8 with another encoding, or was converted "
    'twice. With `encoding = "utf-8"`, the build names the line of a stray byte'
)


@dataclass(frozen=True, slots=True)
class Reading:
    """The settings that bear on reading one document."""

    collection: CollectionSettings
    dictionary: tuple[str, ...] = ()
    masks: bool = True
    masks_names: bool = False


@dataclass(frozen=True, slots=True)
class _Job:
    crate: Crate
    load: Load
    size: int
    by_file: Mapping[str, list[Description]]
    by_id: Mapping[str, list[Description]]


def _is_description(file: Opened | Notice) -> bool:
    return isinstance(file, Table) and not file.holds_texts


def _contents(
    job: _Job, settings: CollectionSettings
) -> Iterator[tuple[Document | CitationList | Notice, str]]:
    """Each with the name of its file."""
    for part in job.load:
        for file in opened(part, settings) if isinstance(part, Found) else [part]:
            if isinstance(file, Notice):
                yield file, file.place
            elif not _is_description(file):
                yield from ((item, file.name) for item in read_file(file))


def _prepared(document: Document, text: str, reading: Reading) -> Document:
    """With its language, and as private as everything from here on may see it."""
    card = document.card
    language = detect(f"{card.title}\n{text}", card.language or language_tag(reading.collection.language))
    document = with_people(Document(replace(card, language=language), document.blocks))
    if reading.masks:
        document = masked(document)
    if reading.masks or reading.masks_names:
        document = Document(with_anonymous_fields(document.card), document.blocks)
    return document


def _fill(job: _Job, reading: Reading) -> tuple[list[Taken], int]:
    documents: list[Document] = []
    taken: list[Taken] = []
    for item, name in _contents(job, reading.collection):
        if not isinstance(item, Document):
            taken.append(item)
            continue
        rows = [*job.by_file.get(name, ()), *job.by_id.get(item.card.id, ())]
        document = Document(described(item.card, rows), item.blocks)
        if reason := why_unselected(document, reading.collection):
            taken.append(Unselected(document.card, reason))
            continue
        text = document.text
        if any(letter in text for letter in "ÃĂÅÂ€") and _GARBLED.search(text):
            taken.append(Notice(Severity.NOTE, f"{name} (id {item.card.id})", _ON_GARBLED_LETTERS))
        document = _prepared(document, text, reading)
        # Names tell the defendants apart, so they go only once the order has been read.
        taken.append(annotate(document, name, job.crate, len(documents)))
        documents.append(with_names_masked(document) if reading.masks_names else document)
    if documents:
        job.crate.pack(documents, split_words(documents, reading.dictionary))
    return taken, job.size


def _descriptions(files: list[Found], settings: CollectionSettings) -> Descriptions:
    tables = (part for found in files if suffix_of(found.name) in TABLES for part in opened(found, settings))
    return Descriptions.of(
        [table for table in tables if isinstance(table, Table) and not table.holds_texts],
        [found.name for found in files if suffix_of(found.name) not in TABLES],
    )


def take_in(
    files: list[Found], reading: Reading, folder: Path, workers: Workers, progress: Progress, stage: str
) -> list[Taken]:
    """Read the files into crates in `folder`."""
    folder.mkdir(parents=True)
    total, done = sum(found.size for found in files), 0
    descriptions = _descriptions(files, reading.collection)

    def job(number: int, load: Load, size: int) -> _Job:
        names = (part.name for part in load if not isinstance(part, Notice))
        by_file = {name: descriptions.by_file[name] for name in names if name in descriptions.by_file}
        return _Job(Crate(folder / f"{number:06}"), load, size, by_file, descriptions.by_id)

    cuts = enumerate(loads(files, reading.collection, CRATE_BYTES))
    taken: list[Taken] = []
    progress(stage, 0, total)
    for from_crate, size in workers.run(_fill, ((job(number, *cut), reading) for number, cut in cuts)):
        taken += from_crate
        done += size
        progress(stage, done, total)
    progress(stage, total, total)
    ids = {item.card.id for item in taken if isinstance(item, Entry | Unselected)}
    return [*taken, *descriptions.notices(ids)]
