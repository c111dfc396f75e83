"""JSON records: one in a file, a list of them, or one to a line."""

import json
import re
from collections.abc import Iterator

from mapsite.document import Document, Notice, Severity, digest
from mapsite.errors import UnreadableError
from mapsite.sources import judicial_yuan
from mapsite.sources.fields import by_name, read_card
from mapsite.sources.file import SourceFile
from mapsite.sources.plain import text_document

# A whole object on the first line, and another after it.
ONE_TO_A_LINE = re.compile(r"\A\s*\{[^\n]*\}[ \t]*\n\s*\{")

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TEXT_KEYS = ("text", "fact")  # CAIL2018 calls it `fact`


def _parse(text: str) -> object:
    # NaN, which pandas writes for an empty cell, is no JSON and must not reach the exports.
    content = json.loads(text, strict=False, parse_constant=lambda _: None)
    if _SURROGATE.search(text):  # half of a pair, left by a cut, can't be written to any file
        return json.loads(json.dumps(content, ensure_ascii=False).encode(errors="replace"))
    return content


def _read_record(record: object, default_id: str, place: str) -> Iterator[Document | Notice]:
    if not isinstance(record, dict):
        raise UnreadableError('not a record; write {"text": "..."}')
    keys = by_name(record)
    if any(key in keys for key in judicial_yuan.TEXT_KEYS):
        yield judicial_yuan.read_judgment(record, default_id)
        return
    text_key = next((keys[name] for name in _TEXT_KEYS if name in keys), None)
    text = record.get(text_key)
    if not isinstance(text, str):
        raise UnreadableError("the record has no `text`")
    card, notices = read_card({k: v for k, v in record.items() if k != text_key}, default_id, place)
    yield from notices
    yield text_document(card, text, untitled=card.id)


def _read_one_of_many(record: object, file: SourceFile, place: str) -> Iterator[Document | Notice]:
    # Named by its text, so that its address survives records added above it and corrections to its fields.
    fields = record.items() if isinstance(record, dict) else ()
    texts = (value for key, value in fields if key.strip().lower() in (*_TEXT_KEYS, *judicial_yuan.TEXT_KEYS))
    default_id = f"{file.id}-{digest(str(next(texts, '')))}"
    try:
        for item in _read_record(record, default_id, place):
            if isinstance(item, Document) and not item.blocks:
                raise UnreadableError("holds no text")
            yield item
    except UnreadableError as error:
        yield Notice(Severity.SKIPPED, place, str(error))


def read_json_lines(file: SourceFile) -> Iterator[Document | Notice]:
    if file.first_line == 1 and not file.text.strip():
        raise UnreadableError("holds no text")
    for number, line in enumerate(file.text.split("\n"), file.first_line):
        if not line.strip():
            continue
        place = f"{file.name}, line {number}"
        try:
            yield from _read_one_of_many(_parse(line), file, place)
        except (ValueError, RecursionError):
            yield Notice(Severity.SKIPPED, place, "not valid JSON; each line must be one whole record")


def read_json(file: SourceFile) -> Iterator[Document | Notice]:
    try:
        content = _parse(file.text)
    except ValueError as error:
        raise UnreadableError(f"not valid JSON: {error}") from error
    if isinstance(content, list) and content:
        for number, record in enumerate(content, 1):
            yield from _read_one_of_many(record, file, f"{file.name}, record {number}")
    else:
        yield from _read_record(content, file.id, file.name)
