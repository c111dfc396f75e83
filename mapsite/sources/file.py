"""A source file as the readers get it, with the name that gives its document an id."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import chardet

from mapsite.errors import UnreadableError
from mapsite.settings import DateOrder

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp950", "gb18030")
# A lone accent in English can pass for one of these, though never with much confidence.
_RARER_ENCODINGS = ("cp1250", "cp1251", "cp1253", "cp932", "cp949")
_LEAST_CONFIDENCE = 0.12
_WAY_OUT = "save it as UTF-8, or set `encoding` in mapsite.toml"

# A whole word that is valid UTF-8 and looks meant. Big5 and GB18030 give a letter or two by chance.
_WORD_IN_UTF8 = re.compile(
    "(?<![^\0-?])(?=[^\0-?\ufffd]++(?!\ufffd))[^\0-?]*?(?:[a-z][À-ž]|[À-ž][a-z]|[–-…€]|[Α-я]{4}|[ぁ-힣]{4})"
)

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_MANY_SIGNS = re.compile(r"[^\x00-\u02ff\w]{30}")
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class NamedFile:
    name: str  # the path below the source, with forward slashes
    date_order: DateOrder = field(default="unknown", kw_only=True)

    @property
    def id(self) -> str:
        return self.name[: len(self.name) - len(suffix_of(self.name))]

    @property
    def stem(self) -> str:
        return self.id.rpartition("/")[2]


@dataclass(frozen=True, slots=True)
class SourceFile(NamedFile):
    text: str
    first_line: int = 1  # a long file of records comes in pieces


@dataclass(frozen=True, slots=True)
class BinaryFile(NamedFile):
    data: bytes


class Extract(NamedTuple):
    """A file out of an archive. All lie end to end in one spool: a file for each would be far slower."""

    spool: Path
    start: int
    size: int

    def absolute(self) -> Extract:
        return self._replace(spool=self.spool.absolute())

    def read_bytes(self) -> bytes:
        with self.spool.open("rb") as spool:
            spool.seek(self.start)
            return spool.read(self.size)


def suffix_of(name: str) -> str:
    stem, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return (dot + suffix).lower() if stem else ""


def encoding_of(data: bytes, candidates: tuple[str, ...] = ENCODINGS + _RARER_ENCODINGS) -> str | None:
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False)
    is_doubtful = guess["encoding"] in _RARER_ENCODINGS and guess["confidence"] < _LEAST_CONFIDENCE
    # chardet calls all Big5 by its Hong Kong variant, which reads ～ and ‧ otherwise than Windows wrote them.
    return None if is_doubtful else "cp950" if guess["encoding"] == "big5hkscs" else guess["encoding"]


def is_legacy(encoding: str | None) -> bool:
    return not (encoding or "").startswith(("ascii", "utf"))


def _refuse_mixed(data: bytes, first_line: int) -> None:
    """A legacy encoding would garble the UTF-8 in a file, be that most of it or one word."""
    text = data.decode("utf-8", "replace")
    strays, beyond_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    if strays in (0, beyond_ascii):
        return
    if 2 * strays <= beyond_ascii:
        odd = text.index("\ufffd")
    elif word := _WORD_IN_UTF8.search(text):
        odd = word.start()
    else:
        return
    raise UnreadableError(
        f"mixes UTF-8 with another encoding, first in line {text.count('\n', 0, odd) + first_line}; "
        "retype that character and save the file as UTF-8, or set `encoding` in mapsite.toml"
    )


def clear_encoding(data: bytes, first_line: int) -> str:
    if is_legacy(encoding := encoding_of(data)):
        _refuse_mixed(data, first_line)
    if encoding is None:
        raise UnreadableError(f"not text, or in an unclear or mixed encoding; {_WAY_OUT}")
    return encoding


def decoded(data: bytes, encoding: str, first_line: int) -> str:
    """With every line ending in a line feed."""
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + first_line
        raise UnreadableError(f"not valid {encoding} in line {line}; {_WAY_OUT}") from error
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: Path | Extract, encoding: str | None = None, first_line: int = 1) -> str:
    data = path.read_bytes()
    return decoded(data, encoding or clear_encoding(data, first_line), first_line)


def _stream_safe(signs: re.Match[str]) -> str:
    """Composing sorts a run of accents in quadratic time, so a long run is parted as Unicode advises."""
    return signs[0] + "\u034f" * unicodedata.category(signs[0][-1]).startswith("M")


def visible(text: str) -> str:
    """Without control characters, and with accents composed."""
    text = _INVISIBLE.sub("", text)
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _MANY_SIGNS.sub(_stream_safe, text))


def _is_clean(text: str) -> bool:
    return text.isprintable() and unicodedata.is_normalized("NFC", text)


def tidy(text: str) -> str:
    """One visible line with single spaces."""
    if not _is_clean(text):
        text = " ".join(text.split())
        return text if _is_clean(text) else " ".join(visible(text).split())
    while "  " in text:  # several times faster than splitting
        text = text.replace("  ", " ")
    return text.strip()


def web_address(text: str) -> str:
    """The text if a page may link to it, else nothing: a source must not smuggle in `javascript:`."""
    address = tidy(text).replace(" ", "%20")
    return address if _WEB_ADDRESS.fullmatch(address) else ""
