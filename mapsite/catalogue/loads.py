"""A source's files, cut into pieces that are read apart, and gathered into loads that each fill a crate."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from mapsite.document import Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.settings import CollectionSettings
from mapsite.sources.discovery import Found
from mapsite.sources.file import BinaryFile, SourceFile, read_text, suffix_of
from mapsite.sources.formats import BINARY, JSON_LINES, Opened
from mapsite.sources.stretches import Line, read_gradually
from mapsite.sources.tables import TABLES, Table, read_tables


class Piece(NamedTuple):
    """A file, or one line or row of a large file of records."""

    part: Found | Line | Opened | Notice
    name: str  # of the file
    content: str  # a hash of all that it holds, wherever in the file it stands
    size: int  # about its bytes


def _unopened(found: Found, error: OSError) -> Notice:
    return Notice(Severity.SKIPPED, found.name, f"can't be opened: {error.strerror}")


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
        return [_unopened(found, error)]


def files_in(piece: Piece, settings: CollectionSettings) -> list[Opened | Notice]:
    match piece.part:
        case Found():
            return opened(piece.part, settings)
        case Line():
            file = piece.part.as_file(piece.name)
            return [file] if isinstance(file, Notice) or file.text.strip() else []
    return [piece.part]


def unpacked_size(found: Found) -> int:
    """A workbook is compressed."""
    return found.size * (4 if suffix_of(found.name) == ".xlsx" else 1)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _whole(found: Found) -> Piece:
    try:
        content = _hash(found.path.read_bytes())
    except OSError as error:
        return Piece(_unopened(found, error), found.name, "", 0)
    # A worker may stand in another folder.
    return Piece(found._replace(path=found.path.absolute()), found.name, content, unpacked_size(found))


def _opened_gradually(found: Found, settings: CollectionSettings) -> Iterator[Line | Notice]:
    try:
        parts = read_gradually(found, settings.encoding, settings.date_order)
        parts = (part for part in parts if isinstance(part, Notice) or not part.data.isspace())
        yield next(parts, Notice(Severity.SKIPPED, found.name, "holds no text"))
        yield from parts
    except UnreadableError as error:
        yield Notice(Severity.SKIPPED, found.name, str(error))
    except OSError as error:
        yield _unopened(found, error)


def _records(found: Found, settings: CollectionSettings) -> Iterator[Piece]:
    for part in (_opened_gradually if suffix_of(found.name) in JSON_LINES else opened)(found, settings):
        if isinstance(part, Line):
            data = part.data.removesuffix(b"\n")
            yield Piece(part._replace(data=data), found.name, f"{part.date_order} {_hash(data)}", len(data))
        elif isinstance(part, Table) and part.holds_texts:
            for row in part.rows:
                data = repr([part.columns, part.date_order, row.cells, row.fault]).encode()
                size = len("".join(row.cells).encode())
                yield Piece(replace(part, rows=[row]), part.name, _hash(data), size)
        else:
            yield Piece(part, found.name, "", 0)


def pieces(files: Iterable[Found], settings: CollectionSettings, crate_bytes: int) -> Iterator[Piece]:
    for found in files:
        if unpacked_size(found) > crate_bytes and suffix_of(found.name) in (*JSON_LINES, *TABLES):
            yield from _records(found, settings)
        else:
            yield _whole(found)


def loads[Item](sized: Iterable[tuple[Item, int]], crate_bytes: int) -> Iterator[list[Item]]:
    """The cuts don't depend on the number of workers."""
    load: list[Item] = []
    total = 0
    for item, size in sized:
        if load and total + size > crate_bytes:
            yield load
            load, total = [], 0
        load.append(item)
        total += size
    if load:
        yield load
