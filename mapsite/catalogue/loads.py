"""A source's files, opened and cut into loads that each fill about one crate."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mapsite.document import Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.settings import CollectionSettings
from mapsite.sources.discovery import Found
from mapsite.sources.file import BinaryFile, SourceFile, read_text, suffix_of
from mapsite.sources.formats import BINARY, JSON_LINES, Opened
from mapsite.sources.tables import TABLES, Table, read_tables

Load = list[Found | Opened | Notice]


def opened(found: Found, settings: CollectionSettings) -> list[Opened | Notice]:
    """More than one only for a workbook."""
    suffix, order = suffix_of(found.name), settings.date_order
    try:
        if suffix in TABLES:
            return [*read_tables(found.path, found.name, settings.encoding, order)]
        if suffix in BINARY:
            return [BinaryFile(found.name, found.path.read_bytes(), date_order=order)]
        return [SourceFile(found.name, read_text(found.path, settings.encoding), date_order=order)]
    except UnreadableError as error:
        return [Notice(Severity.SKIPPED, found.name, str(error))]
    except OSError as error:
        return [Notice(Severity.SKIPPED, found.name, f"can't be opened: {error.strerror}")]


def _pieces_of_text(file: SourceFile, size: int, crate_bytes: int) -> Iterator[tuple[Load, int]]:
    length = len(file.text) * crate_bytes // size
    start, line = 0, 1
    while start < len(file.text):
        end = file.text.find("\n", start + length) + 1 or len(file.text)
        yield (
            [replace(file, text=file.text[start:end], first_line=line)],
            size * (end - start) // len(file.text),
        )
        line += file.text.count("\n", start, end)
        start = end


def _pieces_of_table(table: Table, size: int, crate_bytes: int) -> Iterator[tuple[Load, int]]:
    start = length = 0
    for end, row in enumerate(table.rows, 1):
        length += sum(map(len, row.cells))
        if length > crate_bytes / 2 or end == len(table.rows):
            yield [replace(table, rows=table.rows[start:end])], size * (end - start) // len(table.rows)
            start, length = end, 0


def _pieces(found: Found, settings: CollectionSettings, crate_bytes: int) -> Iterator[tuple[Load, int]]:
    parts = opened(found, settings)
    for part in parts:
        if isinstance(part, SourceFile):
            yield from _pieces_of_text(part, found.size, crate_bytes)
        elif isinstance(part, Table) and part.holds_texts:
            yield from _pieces_of_table(part, found.size // len(parts), crate_bytes)
        else:
            yield [part], found.size // len(parts)


def loads(
    files: Iterable[Found], settings: CollectionSettings, crate_bytes: int
) -> Iterator[tuple[Load, int]]:
    """Each crate's input and its size in bytes. The cuts don't depend on the number of workers."""
    load: Load = []
    size = 0
    for found in files:
        suffix = suffix_of(found.name)
        # A workbook is compressed.
        unpacked = found.size * (4 if suffix == ".xlsx" else 1)
        is_divisible = unpacked > crate_bytes and suffix in (*JSON_LINES, *TABLES)
        if load and (is_divisible or size + found.size > crate_bytes):
            yield load, size
            load, size = [], 0
        if is_divisible:
            yield from _pieces(found, settings, crate_bytes)
        else:
            load.append(found)
            size += found.size
    if load:
        yield load, size
