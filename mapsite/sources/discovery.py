"""The files below a source or inside it, and a notice for each that is passed over."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from mapsite.document import SITE_MARKER, Notice, Severity
from mapsite.errors import SourceError, UnreadableError
from mapsite.report import is_report
from mapsite.sources.archives import ARCHIVE, DEEPEST_NESTING, Allowance, TooLargeError, members
from mapsite.sources.file import Extract, suffix_of
from mapsite.sources.formats import JSON_LINES, SUFFIXES, WAYS_OUT

LARGEST_FILE = 200 * 2**20
LARGEST_JSON_LINES = 4 * 2**30

_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*\.(?:toml|map\.json)", re.I)
_ABOUT_THE_FOLDER = re.compile(r"(?:read_?me|licen[cs]e|copying)(?:\.(?:txt|md))?", re.IGNORECASE)
_SITE_EXPORT = "data/shelves.jsonl"  # tells a site that has been packed without its hidden files


class Found(NamedTuple):
    path: Path | Extract
    name: str  # below the source
    size: int


def _by_number(name: str) -> tuple[str, str]:
    """2025-9 before 2025-10, since a later file's revision wins."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name), name


def _as_walked(name: str) -> list[tuple[bool, tuple[str, str]]]:
    """A folder's own files before its subfolders."""
    *folders, file = name.split("/")
    return [*((True, _by_number(folder)) for folder in folders), (False, _by_number(file))]


def _printable(name: str) -> str:
    """A name may not be Unicode, as from an old archive."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def _check_readable(name: str, size: int) -> None:
    suffix = suffix_of(name)
    if suffix not in SUFFIXES:
        way_out = f"; {WAYS_OUT[suffix]}" if suffix in WAYS_OUT else ""
        raise UnreadableError(f"mapsite doesn't read {suffix or 'extensionless'} files{way_out}")
    limit = LARGEST_JSON_LINES if suffix in JSON_LINES else LARGEST_FILE
    if size > limit:
        raise UnreadableError(f"larger than {limit // 2**20} MB; split it")


def _about_the_folder(name: str) -> Notice:
    return Notice(Severity.SET_ASIDE, name, "describes the folder; rename it if it is a document")


def _unpack(
    archive: IO[bytes], archive_name: str, below: str, spool: IO[bytes], allowance: Allowance, depth: int
) -> list[Found | Notice]:
    """As if it were the folder `below`."""
    if depth > DEEPEST_NESTING:
        raise UnreadableError(f"archives nested more than {DEEPEST_NESTING} deep; unpack it yourself")
    spooled = Path(spool.name)
    contents: list[tuple[str, list[Found | Notice]]] = []
    sites = []
    for member in members(archive, archive_name, allowance):
        name, steps = below + _printable(member.name), member.name.split("/")
        if f"/{member.name}".endswith(f"/{_SITE_EXPORT}"):
            sites.append(name.removesuffix(_SITE_EXPORT))
        if any(map(_CLUTTER.fullmatch, steps)):
            continue
        try:
            if _ABOUT_THE_FOLDER.fullmatch(steps[-1]):
                contents.append((name, [_about_the_folder(name)]))
            elif ARCHIVE.search(name):
                with tempfile.TemporaryFile(dir=spooled.parent) as inner:
                    member.copy_to(inner)
                    inner.seek(0)
                    contents.append((name, _unpack(inner, name, f"{name}/", spool, allowance, depth + 1)))
            else:
                _check_readable(name, member.size)
                start = spool.tell()
                member.copy_to(spool)
                extract = Extract(spooled, start, spool.tell() - start)
                contents.append((name, [Found(extract, name, extract.size)]))
        except TooLargeError:
            raise
        except UnreadableError as error:
            contents.append((name, [Notice(Severity.SKIPPED, name, str(error))]))
    if sites:
        return [Notice(Severity.SET_ASIDE, archive_name, "holds a site that mapsite built")]
    contents.sort(key=lambda content: _as_walked(content[0]))
    found = [item for _, items in contents for item in items]
    return found or [Notice(Severity.SKIPPED, archive_name, "an archive with no files in it")]


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise UnreadableError(f"can't be opened: {error.strerror}") from error


def _examine(path: Path, name: str, into: Path | None, is_source: bool = False) -> list[Found | Notice]:
    name = _printable(name)
    try:
        if not path.is_file():
            raise UnreadableError("a broken link, or not a regular file")
        found = Found(path, name, path.stat().st_size)
        if into and ARCHIVE.search(name):
            into.mkdir(parents=True, exist_ok=True)
            below = "" if is_source else f"{name}/"
            with _opened(path) as archive, tempfile.NamedTemporaryFile(dir=into, delete=False) as spool:
                return _unpack(archive, name, below, spool, Allowance.of(found.size), 1)
        _check_readable(name, found.size)
    except UnreadableError as error:
        return [Notice(Severity.SKIPPED, name, str(error))]
    return [found]


def _refuse_own_output(source: Path) -> None:
    real = source.resolve()
    for folder in (real, *real.parents):
        if (manifest := folder / SITE_MARKER).is_file():
            below = f"{real.relative_to(folder).as_posix()}/"
            own = manifest.read_text("utf-8").splitlines()
            if folder == real or any(f"{name}/".startswith(below) for name in own):
                raise SourceError(
                    f"{source} is a site that mapsite built, or part of one. Name the documents instead."
                )


def discover(
    source: Path, unpack_into: Path | None = None, ignored: Collection[Path] = ()
) -> Iterator[Found | Notice]:
    """In the order of their names. `ignored` are resolved paths. What mapsite wrote is never input."""
    if not source.exists():
        raise SourceError(f"{source}: no such file or folder.")
    _refuse_own_output(source)
    if not source.is_dir():
        yield from _examine(source, source.name, unpack_into, is_source=True)
        return
    seen = set(ignored)
    failures: list[OSError] = []
    for folder_name, folders, files in os.walk(source, onerror=failures.append, followlinks=True):
        folder = Path(folder_name)
        real = folder.resolve()
        if real in seen or SITE_MARKER in files or ("data" in folders and (folder / _SITE_EXPORT).is_file()):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted((name for name in folders if not _CLUTTER.fullmatch(name)), key=_by_number)
        below = folder.relative_to(source)
        passed_over = {path.name for path in ignored if path.parent == real}
        for file in sorted(set(files) - passed_over, key=_by_number):
            name = (below / file).as_posix()
            if _ABOUT_THE_FOLDER.fullmatch(file):
                yield _about_the_folder(name)
            elif not _CLUTTER.fullmatch(file) and not is_report(folder / file):
                yield from _examine(folder / file, name, unpack_into)
    for failure in failures:
        yield Notice(Severity.SKIPPED, str(failure.filename), f"can't be opened: {failure.strerror}")
