"""A source file as the readers get it: decoded, with the name that gives its document an id."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import chardet

from mapsite.errors import UnreadableError

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp950", "gb18030")

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str  # the path below the source, with forward slashes
    text: str
    first_line: int = 1  # a long file of records comes in pieces

    @property
    def id(self) -> str:
        return str(PurePosixPath(self.name).with_suffix(""))

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with every line ending in a line feed."""
    data = path.read_bytes()
    encoding = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False)[
            "encoding"
        ]
    )
    if encoding is None:
        raise UnreadableError("not text; if it is, set `encoding` in mapsite.toml")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise UnreadableError(
            f"not valid {encoding}; save it as UTF-8, or set `encoding` in mapsite.toml"
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def visible(text: str) -> str:
    """Without control characters, and with accents composed."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def tidy(text: str) -> str:
    """One visible line with single spaces."""
    line = " ".join(text.split())
    return line if line.isascii() and line.isprintable() else " ".join(visible(line).split())


def web_address(text: str) -> str:
    """The text if a page may link to it, else nothing: a source must not smuggle in `javascript:`."""
    address = tidy(text).replace(" ", "%20")
    return address if _WEB_ADDRESS.fullmatch(address) else ""
