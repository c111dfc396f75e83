"""Records: the rows of a table, or JSON with one in a file, a list of them, or one to a line."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from mapsite.document import Document, Notice, Severity, digest
from mapsite.errors import UnreadableError
from mapsite.settings import DateOrder
from mapsite.sources import american, judicial_yuan
from mapsite.sources.fields import TEXT_FIELDS, by_name, read_card
from mapsite.sources.file import NamedFile, SourceFile
from mapsite.sources.plain import text_document
from mapsite.sources.tables import Table
from mapsite.text.dates import date_order_of

# Two lines that each open an object, of which one may be broken.
ONE_TO_A_LINE = re.compile(r"\A\s*\{[^\n]*(?:\}[ \t]*\n\s*\{|\n\{[^\n]*\}[ \t]*(?:\n\{|\s*\Z))")

# A list, or a record that is spread over lines.
NOT_IN_LINES = re.compile(r"\A\s*(?:\[\s*\{|\{[ \t]*\n)")

_SLASHED_DATE = re.compile(r'"(?:date|Date|DATE|JDATE)": ?"(\d\d?[-/]\d\d?[-/]\d{4})')
# NaN, which pandas writes for an empty cell, is no JSON and must not reach the exports.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def _parse(text: str) -> object:
    content = _DECODER.decode(text)
    if _SURROGATE.search(text):  # half of a pair, left by a cut, can't be written to any file
        return json.loads(json.dumps(content, ensure_ascii=False).encode(errors="replace"))
    return content


def _read_record(
    record: object, file: NamedFile, default_id: Callable[[], str], place: str
) -> Iterator[Document | Notice]:
    if not isinstance(record, dict):
        raise UnreadableError('not a record; write {"text": "..."}')
    keys = by_name(record)
    if any(key in keys for key in judicial_yuan.TEXT_KEYS):
        yield judicial_yuan.read_judgment(record, default_id, file.date_order)
        return
    text_key = next((keys[name] for name in TEXT_FIELDS if name in keys), None)
    text = record.get(text_key)
    if isinstance(text, str):
        fields = {key: value for key, value in record.items() if key != text_key}
        card, notices = read_card(fields, default_id(), place, file.date_order)
        yield from notices
        yield text_document(card, text, untitled=card.id)
    elif american.is_caselaw_access(record):
        yield american.read_caselaw_access(record, default_id())
    elif american.is_courtlistener(record):
        yield american.read_courtlistener(record, default_id())
    else:
        raise UnreadableError("the record has no `text`")


def _read_one_of_many(record: object, file: NamedFile, place: str) -> Iterator[Document | Notice]:
    def default_id() -> str:
        """By its text, so that its address survives records added above it and corrections to its fields."""
        fields = record.items() if isinstance(record, dict) else ()
        texts = (value for key, value in fields if key.strip().lower() in TEXT_FIELDS)
        return f"{file.id}-{digest(str(next(texts, '')))}"

    try:
        for item in _read_record(record, file, default_id, place):
            if isinstance(item, Document) and not item.blocks:
                raise UnreadableError("holds no text")
            yield item
    except UnreadableError as error:
        yield Notice(Severity.SKIPPED, place, str(error))


def date_order_in(texts: Iterable[str]) -> DateOrder:
    """One date such as 25/03/2024 settles how the others in its file are read."""
    return date_order_of(date for text in texts for date in _SLASHED_DATE.findall(text))


def with_date_order(file: SourceFile) -> SourceFile:
    order = date_order_in([file.text]) if file.date_order == "unknown" else file.date_order
    return file if order == file.date_order else replace(file, date_order=order)


def read_json_lines(file: SourceFile) -> Iterator[Document | Notice]:
    file = with_date_order(file)
    if file.first_line == 1 and not file.text.strip():
        raise UnreadableError("holds no text")
    for number, line in enumerate(file.text.split("\n"), file.first_line):
        if not line or line.isspace():
            continue
        place = f"{file.name}, line {number}"
        try:
            yield from _read_one_of_many(_parse(line.rstrip().removesuffix(",")), file, place)
        except ValueError, RecursionError:
            yield Notice(Severity.SKIPPED, place, "not valid JSON; each line must be one whole record")


def read_json(file: SourceFile) -> Iterator[Document | Notice]:
    if not file.text.strip():
        raise UnreadableError("holds no text")
    file = with_date_order(file)
    try:
        content = _parse(file.text)
    except ValueError as error:
        raise UnreadableError(f"not valid JSON: {error}") from error
    if isinstance(content, dict) and "next" in content and isinstance(content.get("results"), list):
        content = content["results"]  # one page of an API's answer
    if isinstance(content, list) and content:
        for number, record in enumerate(content, 1):
            yield from _read_one_of_many(record, file, f"{file.name}, record {number}")
    else:
        yield from _read_record(content, file, lambda: file.id, file.name)


def read_misnamed_json(file: SourceFile) -> Iterator[Document | Notice]:
    """A file called JSON Lines that opens like plain JSON. It may be lines after all, one of them broken."""
    try:
        _parse(file.text)
    except ValueError:
        return read_json_lines(file)
    return read_json(file)


def read_rows(table: Table) -> Iterator[Document | Notice]:
    for row in table.records():
        yield from [row] if isinstance(row, Notice) else _read_one_of_many(row[0], table, row[1])
