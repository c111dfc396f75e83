"""Which reader gets which file."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from mapsite.document import CitationList, Document, Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.sources import eurlex, html, markdown, plain, records, uci
from mapsite.sources.file import SourceFile

Reader = Callable[[SourceFile], Iterator[Document | CitationList | Notice]]


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    telltale: re.Pattern[str] | None  # what tells it from other formats with the same suffix
    read: Reader


_PAGES = (".html", ".htm", ".xhtml")
JSON_LINES = (".jsonl", ".ndjson")
# The first that fits is taken.
FORMATS = (
    Format((".txt", ".text"), None, plain.read_plain),
    Format((".md", ".markdown"), None, markdown.read_markdown),
    Format((".xml",), uci.CASE, uci.read_case),
    Format((*_PAGES, ".xml"), eurlex.DECISION, eurlex.read_decision),
    Format((*_PAGES, ".xml"), eurlex.ACT, eurlex.read_act),
    Format(_PAGES, None, html.read_html),
    Format(JSON_LINES, None, records.read_json_lines),
    Format((".json",), records.ONE_TO_A_LINE, records.read_json_lines),
    Format((".json",), None, records.read_json),
)
SUFFIXES = frozenset(suffix for candidate in FORMATS for suffix in candidate.suffixes)


def reader_for(file: SourceFile) -> Reader:
    suffix = PurePosixPath(file.name).suffix.lower()
    for suffixes, telltale, read in FORMATS:
        if suffix in suffixes and (telltale is None or telltale.search(file.text)):
            return read
    raise UnreadableError(f"a kind of {suffix} file that mapsite doesn't read")


def read_file(file: SourceFile) -> Iterator[Document | CitationList | Notice]:
    """The file's documents, and a notice for whatever in it could not be read."""
    try:
        for item in reader_for(file)(file):
            if isinstance(item, Document) and not item.blocks:
                raise UnreadableError("holds no text")
            yield item
    except UnreadableError as error:
        yield Notice(Severity.SKIPPED, file.name, str(error))
    except RecursionError:
        yield Notice(Severity.SKIPPED, file.name, "nested too deeply to read")
