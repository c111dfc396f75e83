"""A built site as one file, for readers without a network."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from mapsite.errors import OutputError
from mapsite.publish.built import own_files
from mapsite.publish.zipped import write_zip


def _write_zim(site: Path, names: list[str], path: Path) -> None:
    try:
        from mapsite.publish.zim import write_zim
    except ImportError as error:
        raise OutputError(
            "A ZIM needs libzim, which has no build for Python 3.15. In 3.14, run `pip install libzim`."
        ) from error
    try:
        write_zim(site, names, path)
    except RuntimeError as error:  # libzim has no other kind
        raise OSError(error) from error


_WRITERS = {".zip": write_zip, ".zim": _write_zim}


def pack(site: str | os.PathLike[str], output: str | os.PathLike[str]) -> str:
    """Pack the files that mapsite wrote into a .zip or a .zim, and return its SHA-256."""
    site, output = Path(site), Path(output)
    write = _WRITERS.get(output.suffix.lower())
    if not write:
        raise OutputError(f"{output}: the name must end in .zip or .zim.")
    names = own_files(site)
    # A failure then leaves the previous archive whole.
    unfinished = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        write(site, names, unfinished)
        with unfinished.replace(output).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise OutputError(f"Can't pack {site} as {output}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
