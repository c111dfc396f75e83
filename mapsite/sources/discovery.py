"""The files below a source, and a notice for each that is passed over."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mapsite.document import SITE_MARKER, Notice, Severity
from mapsite.errors import SourceError
from mapsite.report import is_report
from mapsite.sources.formats import JSON_LINES, SUFFIXES

LARGEST_FILE = 200 * 2**20
LARGEST_JSON_LINES = 4 * 2**30

_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*\.(?:toml|map\.json)", re.I)
_ABOUT_THE_FOLDER = re.compile(r"(?:read_?me|licen[cs]e|copying)(?:\.(?:txt|md))?", re.IGNORECASE)


class Found(NamedTuple):
    path: Path
    name: str  # below the source
    size: int


def _by_number(name: str) -> tuple[str, str]:
    """2025-9 before 2025-10, since a later file's revision wins."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name), name


def _examine(path: Path, name: str) -> Found | Notice:
    # A name that isn't Unicode, as from an old archive, must still be printable.
    name = unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        return Notice(Severity.SKIPPED, name, f"mapsite doesn't read {suffix or 'extensionless'} files")
    if not path.is_file():
        return Notice(Severity.SKIPPED, name, "a broken link, or not a regular file")
    size = path.stat().st_size
    limit = LARGEST_JSON_LINES if suffix in JSON_LINES else LARGEST_FILE
    if size > limit:
        return Notice(Severity.SKIPPED, name, f"larger than {limit // 2**20} MB; split it")
    return Found(path, name, size)


def discover(source: Path) -> Iterator[Found | Notice]:
    """In the order of their names. What mapsite wrote is never input."""
    if not source.exists():
        raise SourceError(f"{source}: no such file or folder.")
    if not source.is_dir():
        yield _examine(source, source.name)
        return
    if (source / SITE_MARKER).exists():
        raise SourceError(f"{source} is a site that mapsite built. Name the folder of documents instead.")
    seen = set()
    failures: list[OSError] = []
    for folder_name, folders, files in os.walk(source, onerror=failures.append, followlinks=True):
        folder = Path(folder_name)
        real = folder.resolve()
        if real in seen or SITE_MARKER in files:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted((name for name in folders if not _CLUTTER.fullmatch(name)), key=_by_number)
        below = folder.relative_to(source)
        for file in sorted(files, key=_by_number):
            name = (below / file).as_posix()
            if _ABOUT_THE_FOLDER.fullmatch(file):
                yield Notice(Severity.SET_ASIDE, name, "describes the folder; rename it if it is a document")
            elif not _CLUTTER.fullmatch(file) and not is_report(folder / file):
                yield _examine(folder / file, name)
    for failure in failures:
        yield Notice(Severity.SKIPPED, str(failure.filename), f"can't be opened: {failure.strerror}")
