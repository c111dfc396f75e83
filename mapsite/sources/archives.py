"""The files in a zip or tar archive, copied out one by one. No name in an archive ever becomes a path."""

import errno
import io
import lzma
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

from mapsite.errors import UnreadableError
from mapsite.sources.file import encoding_of

ARCHIVE = re.compile(r"\.(?:zip|tar|tgz|tar\.(?:gz|bz2|xz))$", re.IGNORECASE)
DEEPEST_NESTING = 4
LARGEST_EXPANSION = 50 * 2**30
GREATEST_RATIO = 200  # of unpacked size to packed; legal text comes to about 5
ALWAYS_ALLOWED = 64 * 2**20

_ENTRY_BYTES = 512  # what an entry counts for, even if it is empty
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1  # a zip entry's flags
_NAME_ENCODINGS = ("ascii", "utf-8", "cp950", "gb18030", "cp850")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError, OSError)


class TooLargeError(UnreadableError):
    """It spoils the whole archive, and any that holds it."""


@dataclass(slots=True)
class Allowance:
    """The bytes that an archive, with those inside it, may still unpack to."""

    left: int

    @classmethod
    def of(cls, packed: int) -> Allowance:
        return cls(min(LARGEST_EXPANSION, max(ALWAYS_ALLOWED, GREATEST_RATIO * packed)))

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise TooLargeError(
                f"unpacks to over {GREATEST_RATIO} times its size or {LARGEST_EXPANSION // 2**30} GB; "
                "if you trust it, unpack it yourself"
            )


class Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]
    obstacle: str = ""  # why it can't be read

    def copy_to(self, copy: IO[bytes]) -> None:
        if self.obstacle:
            raise UnreadableError(self.obstacle)
        try:
            shutil.copyfileobj(self.open() or io.BytesIO(), copy)
        except NotImplementedError as error:
            raise UnreadableError("packed by a method that mapsite lacks; unpack it yourself") from error
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # the disk's fault, not the archive's
            raise UnreadableError("damaged in its archive; get the archive again") from error


def _below(name: str) -> str:
    return "/".join(step for step in re.split(r"[/\\]", name) if step not in ("", ".", ".."))


def _zip_members(archive: zipfile.ZipFile, allowance: Allowance) -> Iterator[Member]:
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    allowance.spend(sum(entry.file_size + _ENTRY_BYTES for entry in entries))
    # Windows writes names in its local code page, and zipfile takes that for cp437.
    raw = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & _UTF8_NAMES}
    encoding = encoding_of(b"\n".join(raw.values()), _NAME_ENCODINGS) or "cp437"
    for entry in entries:
        name = raw[entry].decode(encoding, "backslashreplace") if entry in raw else entry.filename
        obstacle = ""
        if entry.flag_bits & _ENCRYPTED:
            obstacle = "locked with a password; unpack it yourself"
        elif stat.S_ISLNK(entry.external_attr >> 16):
            obstacle = "a link, not a file"
        yield Member(_below(name), entry.file_size, partial(archive.open, entry), obstacle)


def _tar_members(archive: tarfile.TarFile, allowance: Allowance) -> Iterator[Member]:
    for entry in archive:
        allowance.spend(entry.size + _ENTRY_BYTES)
        if not entry.isdir():
            obstacle = "" if entry.isfile() else "a link, not a file"
            yield Member(_below(entry.name), entry.size, partial(archive.extractfile, entry), obstacle)


def members(packed: IO[bytes], name: str, allowance: Allowance) -> Iterator[Member]:
    try:
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(packed) as zipped:
                yield from _zip_members(zipped, allowance)
        else:
            with tarfile.open(fileobj=packed) as tarred:
                yield from _tar_members(tarred, allowance)
    except (*_DAMAGE, NotImplementedError) as error:
        raise UnreadableError("a damaged or incomplete archive; get it again") from error


def open_office_file(data: bytes, kind: str) -> zipfile.ZipFile:
    """Word's and Excel's files are zips too, and are unpacked in memory."""
    try:
        package = zipfile.ZipFile(io.BytesIO(data))
    except (*_DAMAGE, NotImplementedError) as error:
        is_compound = data.startswith(b"\xd0\xcf\x11\xe0")  # what Office wraps a locked file in
        raise UnreadableError(
            f"locked with a password, or in an older format; save it again as a plain {kind} file"
            if is_compound
            else f"damaged, or not a {kind} file"
        ) from error
    Allowance(min(2**30, Allowance.of(len(data)).left)).spend(sum(e.file_size for e in package.infolist()))
    return package
