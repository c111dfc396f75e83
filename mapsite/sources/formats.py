"""Which reader gets which file."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from mapsite.document import CitationList, Document, Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.sources import eurlex, records, uci
from mapsite.sources.file import BinaryFile, SourceFile, suffix_of
from mapsite.sources.tables import TABLES, Table

Opened = SourceFile | BinaryFile | Table
Reader = Callable[[Opened], Iterator[Document | CitationList | Notice]]


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    telltale: re.Pattern[str] | None  # what tells it from other formats with the same suffix
    reader: str  # by name, so that its library is imported only for such a file


_PAGES = (".html", ".htm", ".xhtml")
JSON_LINES = (".jsonl", ".ndjson")
BINARY = (".pdf", ".docx", ".rtf")
# The first that fits is taken.
FORMATS = (
    Format((".txt", ".text"), None, "plain:read_plain"),
    Format((".md", ".markdown"), None, "markdown:read_markdown"),
    Format((".xml",), uci.CASE, "uci:read_case"),
    Format((".xml", ".akn"), re.compile(r"<(?:\w{1,20}:)?akomaNtoso\b"), "akoma_ntoso:read_akoma_ntoso"),
    Format((*_PAGES, ".xml"), eurlex.DECISION, "eurlex:read_decision"),
    Format((*_PAGES, ".xml"), eurlex.ACT, "eurlex:read_act"),
    Format(_PAGES, None, "html:read_html"),
    Format(JSON_LINES, records.NOT_IN_LINES, "records:read_misnamed_json"),
    Format(JSON_LINES, None, "records:read_json_lines"),
    Format((".json",), records.ONE_TO_A_LINE, "records:read_json_lines"),
    Format((".json",), None, "records:read_json"),
    Format(TABLES, None, "records:read_rows"),
    Format((".pdf",), None, "pdf:read_pdf"),
    Format((".docx",), None, "word:read_word"),
    Format((".rtf",), None, "rtf:read_rtf"),
)
SUFFIXES = frozenset(suffix for candidate in FORMATS for suffix in candidate.suffixes)
# For files that a librarian may well expect to be read.
WAYS_OUT = {
    suffix: way_out
    for suffixes, way_out in (
        (".rar .7z .gz", "unpack it first, with 7-Zip, `unar` or Windows 11's Extract All"),
        (".doc .odt .wpd .pages", "save it as .docx"),
        (".xls .ods .numbers", "save it as .xlsx"),
        (".tif .tiff", "run it through text recognition (OCR) first"),
    )
    for suffix in suffixes.split()
}


def without_suffix(name: str) -> str:
    suffix = suffix_of(name)
    return name[: -len(suffix)] if suffix in SUFFIXES else name


@cache
def _imported(name: str) -> Reader:
    reader: Reader = resolve_name(f"{__package__}.{name}")
    return reader


def reader_for(file: Opened) -> Reader:
    suffix = suffix_of(file.name)
    for suffixes, telltale, name in FORMATS:
        if suffix in suffixes and (
            not telltale or (isinstance(file, SourceFile) and telltale.search(file.text))
        ):
            return _imported(name)
    if isinstance(file, SourceFile) and not file.text.strip():
        raise UnreadableError("holds no text")
    raise UnreadableError(f"a kind of {suffix} file that mapsite doesn't read; save it as a web page or text")


def read_file(file: Opened) -> Iterator[Document | CitationList | Notice]:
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
