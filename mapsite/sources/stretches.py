"""A file of JSON Lines, read a stretch at a time since it may be larger than the memory."""

from collections.abc import Iterator
from io import BytesIO
from itertools import count, filterfalse, repeat
from typing import NamedTuple

from mapsite.document import Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.settings import DateOrder
from mapsite.sources.discovery import Found
from mapsite.sources.file import (
    Extract,
    SourceFile,
    clear_encoding,
    decoded,
    encoding_of,
    is_legacy,
    read_text,
)
from mapsite.sources.records import date_order_in, with_date_order

_STRETCH_BYTES = 8 * 2**20  # a larger one would need fresh memory, which takes longer than reading it
_SAMPLE_BYTES = 2**17  # of each


class Line(NamedTuple):
    """As it travels to a worker."""

    data: bytes  # in UTF-8
    number: int
    date_order: DateOrder

    def as_file(self, name: str) -> SourceFile | Notice:
        try:
            text = decoded(self.data, "utf-8", self.number)
        except UnreadableError as error:
            return Notice(Severity.SKIPPED, f"{name}, line {self.number}", str(error))
        return SourceFile(name, text, self.number, date_order=self.date_order)


def _stretches(found: Found) -> Iterator[Extract]:
    """Of whole lines. UTF-16, whose line breaks take two bytes, stays in one."""
    spool, start, size = found.path if isinstance(found.path, Extract) else (found.path, 0, found.size)
    end = start + size
    with spool.open("rb") as file:
        file.seek(start)
        step = size if b"\0" in file.read(min(size, 4)) else _STRETCH_BYTES
        while start < end:
            file.seek(start + step)
            cut = min(start + step + len(file.readline(max(0, end - start - step))), end)
            yield Extract(spool, start, cut - start)
            start = cut


def _sample(stretch: Extract) -> Iterator[bytes]:
    """The first lines that tell anything of the encoding."""
    room = _SAMPLE_BYTES
    for line in filterfalse(bytes.isascii, BytesIO(stretch.read_bytes())):
        yield line
        if (room := room - len(line)) <= 0:
            return


def _usual_encoding(stretches: list[Extract]) -> str | None:
    """That of the sample's lines that aren't in UTF-8, if there are any."""
    sample = (line for stretch in stretches for line in _sample(stretch))
    legacy = b"".join(line for line in sample if "\ufffd" in line.decode(errors="replace"))
    return encoding_of(legacy) if legacy else "utf-8"


def _encoding_for(stretch: Extract, usual: str | None, first_line: int) -> str:
    """A legacy encoding would garble UTF-8 without an error, and a few letters don't tell which it is."""
    if usual and not is_legacy(usual):
        return usual
    own = clear_encoding(stretch.read_bytes(), first_line)
    return usual if usual and is_legacy(own) else own


def _in_utf8(stretch: Extract, encoding: str | None, first_line: int) -> bytes:
    if encoding != "utf-8":
        return read_text(stretch, encoding, first_line).encode()
    data = stretch.read_bytes()  # unchecked, so that a stray byte costs only its line
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def read_gradually(found: Found, encoding: str | None, order: DateOrder) -> Iterator[Line | Notice]:
    """The encoding and the order of dates, if they are not given, are judged for the whole file."""
    if len(stretches := list(_stretches(found))) == 1:
        file = with_date_order(SourceFile(found.name, read_text(found.path, encoding), date_order=order))
        yield from map(Line, BytesIO(file.text.encode()), count(1), repeat(file.date_order))
        return
    usual = encoding or _usual_encoding(stretches)
    if order == "unknown":
        # A date is in ASCII, whatever the rest is in.
        order = date_order_in(stretch.read_bytes().decode("latin-1") for stretch in stretches)
    line = 1
    for stretch in stretches:
        try:
            data = _in_utf8(stretch, encoding or _encoding_for(stretch, usual, line), line)
        except UnreadableError as error:
            last = line + stretch.read_bytes().count(b"\n", 0, -1)
            yield Notice(Severity.SKIPPED, f"{found.name}, lines {line} to {last}", str(error))
            line = last + 1
        else:
            lines = BytesIO(data).readlines()
            yield from map(Line, lines, count(line), repeat(order))
            line += len(lines)
