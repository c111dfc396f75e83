"""The running mapsite as a wheel, however it was installed, so that another computer can have the same one.

The name on PyPI isn't ours, and the place that this copy came from may be private, or gone.
"""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

from mapsite.publish.zipped import write_archive

# In a clone, the last two lie outside the first.
_PACKAGES = ("mapsite", "mapsite.sample", "mapsite.templates")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: mapsite\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _package_files() -> Iterator[tuple[str, bytes]]:
    for package in _PACKAGES:
        root = Path(str(files(package)))
        for path in root.rglob("*"):
            below = path.relative_to(root)
            is_stray = any(part.startswith((".", "__pycache__")) for part in below.parts)
            if path.is_file() and not is_stray and not path.name.endswith(".map.json"):
                yield f"{package.replace('.', '/')}/{below.as_posix()}", path.read_bytes()


def _record(name: str, content: bytes) -> str:
    checksum = urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f'"{name}",sha256={checksum},{len(content)}\n'


def write_wheel(folder: Path) -> Path:
    installed = metadata.distribution("mapsite")
    stem = f"mapsite-{installed.version}"
    members = dict(sorted(_package_files()))
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        # An .egg-info, which setuptools leaves in a clone, has its own name for the metadata.
        if text := installed.read_text(name) or (name == "METADATA" and installed.read_text("PKG-INFO")):
            members[f"{stem}.dist-info/{name}"] = text.encode()
    members[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    members[record] = ("".join(_record(*member) for member in members.items()) + f"{record},,\n").encode()
    path = folder / f"{stem}-py3-none-any.whl"
    write_archive(path, members.items())
    return path


def pinned_dependencies() -> Iterator[str]:
    """At the versions that are installed here."""
    for requirement in map(Requirement, metadata.requires("mapsite") or ()):
        if not requirement.marker:
            yield f"{requirement.name}=={Version(metadata.version(requirement.name)).public}"
