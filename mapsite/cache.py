"""What one build leaves for the next, in a folder beside the site. It holds data and never code."""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Protocol

import deflate
import numpy as np
from msgspec import DecodeError, msgpack
from numpy.typing import NDArray

from mapsite.document import digest

Numbers = NDArray[np.float64]

# So that git and backup programs pass it over.
_SIGNS = {".gitignore": b"*\n", "CACHEDIR.TAG": b"Signature: 8a477f597d28d172789f06886806bc55\n"}
_CHECKSUM = 4  # bytes


class DamagedError(OSError):
    """A file is not as it was written."""


class Recall(Protocol):
    def __call__(self, compute: Callable[[], Numbers], name: str, *inputs: NDArray[Any]) -> Numbers:
        """The result, which must depend on the name and the inputs alone."""


def anew(compute: Callable[[], Numbers], name: str, *inputs: NDArray[Any]) -> Numbers:
    return compute()


def _installed(requirement: str) -> str:
    try:
        return metadata.version(re.split(r"[^\w.-]", requirement)[0])
    except metadata.PackageNotFoundError:
        return ""


@cache
def code_version() -> str:
    """Changes with mapsite's code and tables, with its libraries, and with Python and so with Unicode."""
    needed = [name for name in metadata.requires("mapsite") or () if "extra ==" not in name]
    state = hashlib.sha256(repr([sys.version_info[:2], *map(_installed, needed)]).encode())
    for path in sorted(Path(__file__).parent.rglob("*.*")):
        if path.suffix in (".py", ".txt"):
            state.update(path.read_bytes())
    return state.hexdigest()


def checksum(data: bytes | memoryview) -> bytes:
    return int(deflate.crc32(data)).to_bytes(_CHECKSUM)


def write_sealed(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.writelines((checksum(data), data))


def read_sealed(path: Path) -> memoryview:
    sealed = memoryview(path.read_bytes() if path.is_file() else b"")
    if sealed[:_CHECKSUM] != checksum(sealed[_CHECKSUM:]):
        raise DamagedError(f"{path} is missing or damaged")
    return sealed[_CHECKSUM:]


@dataclass(frozen=True, slots=True)
class Cache:
    """Only read during a build. What the build has kept then takes its place, and all else is gone."""

    folder: Path
    scratch: Path
    settings_key: str = ""
    _kept: dict[str, Path] = field(default_factory=dict)

    @property
    def is_current(self) -> bool:
        """Whether this very code built the site that is there now."""
        return (self.folder / code_version()).is_file()

    def keep(self, *paths: Path) -> None:
        """Of the cache, or from the build's scratch folder."""
        self._kept.update((path.name, path) for path in paths)

    def keeps(self, path: Path) -> bool:
        return path.name in self._kept

    def remembered[Record](self, key: str, kind: type[Record], compute: Callable[[], Record]) -> Record:
        """The key must change with everything that the result depends on, but the code and the settings."""
        name = digest(f"{code_version()} {self.settings_key} {key}", 32)
        path = self._kept.get(name, self.folder / name)
        try:
            result = msgpack.decode(read_sealed(path), type=kind)
        except OSError, DecodeError:
            path = Path(mkdtemp(dir=self.scratch), name)  # two threads may ask for the same
            write_sealed(path, msgpack.encode(compute()))
            result = msgpack.decode(read_sealed(path), type=kind)  # as the next build will see it
        self.keep(path)
        return result

    def recall(self, compute: Callable[[], Numbers], name: str, *inputs: NDArray[Any]) -> Numbers:
        def flattened() -> tuple[list[int], bytes]:
            return list((result := compute()).shape), result.astype("<f8").tobytes()

        hashes = [
            (array.shape, hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()) for array in inputs
        ]
        shape, data = self.remembered(f"{name} {hashes}", tuple[list[int], bytes], flattened)
        return np.frombuffer(data, "<f8").reshape(shape).copy()

    def discard(self) -> None:
        """It goes with the scratch folder. A link goes too, and what it leads to stays."""
        if self.folder.is_symlink() or self.folder.exists():
            self.folder.rename(self.scratch / "stale cache")

    def renew(self) -> None:
        fresh = self.scratch / "cache"
        fresh.mkdir(mode=0o700)
        for name, text in (_SIGNS | {code_version(): b""}).items():
            (fresh / name).write_bytes(text)
        for name, path in self._kept.items():
            with suppress(OSError):  # what is lost here is made again
                path.rename(fresh / name)
        self.discard()
        fresh.rename(self.folder)
