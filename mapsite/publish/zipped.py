"""A site as a zip whose bytes depend on nothing but the site's."""

import hashlib
import stat
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_START = "START-HERE.html"
_UNIX = 3


def write_archive(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in members:
            member = ZipInfo(name)  # dated 1980, whenever it was written
            member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, content, ZIP_DEFLATED)


def _members(site: Path, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    checksums = []
    for name in (_START, *names):
        content = (files("mapsite.publish") / "files" / name if name == _START else site / name).read_bytes()
        checksums.append(f"{hashlib.sha256(content).hexdigest()}  {name}\n")
        yield name, content
    yield "SHA256SUMS", "".join(checksums).encode()


def write_zip(site: Path, names: Iterable[str], path: Path) -> None:
    write_archive(path, ((f"library/{name}", content) for name, content in _members(site, names)))
