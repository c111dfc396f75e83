"""Reading a source: files go to workers by the crateful and come back as entries."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from mapsite.catalogue.annotating import annotate
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry
from mapsite.document import CitationList, Document, Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.law.masking import masked
from mapsite.progress import Progress
from mapsite.sources.discovery import Found
from mapsite.sources.file import SourceFile, read_text
from mapsite.sources.formats import JSON_LINES, read_file
from mapsite.text.language import detect
from mapsite.text.words import split_words
from mapsite.workers import Workers

CRATE_BYTES = 4 * 2**20

Load = list[Found | SourceFile | Notice]
Taken = Entry | CitationList | Notice


@dataclass(frozen=True, slots=True)
class Reading:
    """The settings that bear on reading one document."""

    encoding: str | None = None
    language: str = ""
    dictionary: tuple[str, ...] = ()
    masks: bool = True


def _open(found: Found, encoding: str | None) -> SourceFile | Notice:
    try:
        return SourceFile(found.name, read_text(found.path, encoding))
    except UnreadableError as error:
        return Notice(Severity.SKIPPED, found.name, str(error))
    except OSError as error:
        return Notice(Severity.SKIPPED, found.name, f"can't be opened: {error.strerror}")


def _pieces(file: SourceFile, size: int) -> Iterator[SourceFile]:
    length = len(file.text) * CRATE_BYTES // size
    start, line = 0, 1
    while start < len(file.text):
        end = file.text.find("\n", start + length) + 1 or len(file.text)
        yield SourceFile(file.name, file.text[start:end], line)
        line += file.text.count("\n", start, end)
        start = end


def _loads(files: Iterable[Found], encoding: str | None) -> Iterator[tuple[Load, int]]:
    """Each crate's input and its size in bytes. The cuts don't depend on the number of workers."""
    load: Load = []
    size = 0
    for found in files:
        is_divisible = found.size > CRATE_BYTES and found.path.suffix.lower() in JSON_LINES
        if load and (is_divisible or size + found.size > CRATE_BYTES):
            yield load, size
            load, size = [], 0
        if not is_divisible:
            load.append(found)
            size += found.size
        elif isinstance(file := _open(found, encoding), Notice):
            yield [file], found.size
        else:
            for piece in _pieces(file, found.size):
                yield [piece], found.size * len(piece.text) // len(file.text)
    if load:
        yield load, size


def _fill(crate: Crate, load: Load, size: int, reading: Reading) -> tuple[list[Taken], int]:
    documents: list[Document] = []
    taken: list[Taken] = []
    for part in load:
        file = _open(part, reading.encoding) if isinstance(part, Found) else part
        if isinstance(file, Notice):
            taken.append(file)
            continue
        for item in read_file(file):
            if not isinstance(item, Document):
                taken.append(item)
                continue
            item = masked(item) if reading.masks else item
            language = detect(f"{item.card.title}\n{item.text}", item.card.language or reading.language)
            documents.append(Document(replace(item.card, language=language), item.blocks))
            taken.append(annotate(documents[-1], file.name, crate, len(documents) - 1))
    if documents:
        crate.pack(documents, split_words(documents, reading.dictionary))
    return taken, size


def take_in(
    files: list[Found], reading: Reading, folder: Path, workers: Workers, progress: Progress, stage: str
) -> list[Taken]:
    """Read the files into crates in `folder`."""
    folder.mkdir(parents=True)
    total, done = sum(found.size for found in files), 0
    jobs = (
        (Crate(folder / f"{number:06}"), load, size, reading)
        for number, (load, size) in enumerate(_loads(files, reading.encoding))
    )
    taken: list[Taken] = []
    progress(stage, 0, total)
    for from_crate, size in workers.run(_fill, jobs):
        taken += from_crate
        done += size
        progress(stage, done, total)
    progress(stage, total, total)
    return taken
