"""The output folder. A site is built beside it and swapped in whole, and other people's files are kept."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import filelock

from mapsite.document import SITE_MARKER
from mapsite.errors import OutputError

_HARMLESS = frozenset({".git", ".gitkeep", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini"})


class Stage(NamedTuple):
    site: Path
    scratch: Path


def _check(output: Path) -> None:
    if output.exists() and not output.is_dir():
        raise OutputError(f"{output} is a file. Name a folder for the site with -o.")
    if Path.cwd().is_relative_to(output) or output.is_mount():
        raise OutputError(
            f"The site can't replace {output}, which is in use. Name a folder inside it with -o."
        )
    if (
        output.is_dir()
        and not (output / SITE_MARKER).is_file()
        and {p.name for p in output.iterdir()} - _HARMLESS
    ):
        raise OutputError(
            f"{output} holds files that mapsite didn't make. Name a new or empty folder with -o."
        )


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _carry_over(old: Path, new: Path) -> None:
    """Move whatever the old site's manifest doesn't list into the new one."""
    manifest = old / SITE_MARKER
    own = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    own_folders = {name[:end] for name in own for end, letter in enumerate(name) if letter == "/"}

    def carry(below: str) -> None:
        for child in list(os.scandir(old / below)):
            name = below + child.name
            if name in own_folders and child.is_dir(follow_symlinks=False):
                carry(name + "/")
            elif name not in own and name != SITE_MARKER and not (new / name).exists():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (old / name).rename(new / name)
            elif name not in own and child.is_dir(follow_symlinks=False):
                carry(name + "/")

    carry("")


def _finish_swap(output: Path, work: Path) -> None:
    """Also repairs a swap that was cut short, at whichever step."""
    old = work / "old"
    if old.exists() and not output.exists():
        old.rename(output)
    elif old.exists():
        _carry_over(old, output)
        old.rename(work / "done")
    if work.exists():
        shutil.rmtree(work)


@contextmanager
def staged(output: Path) -> Iterator[Stage]:
    """Folders to build in. The site takes the place of `output` only if the block succeeds."""
    output = output.resolve()
    work = output.with_name(f".{output.name or 'site'}.building")
    try:
        _check(output)
        output.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(work.with_suffix(".lock"), timeout=0):
            _finish_swap(output, work)
            stage = Stage(work / "site", work / "scratch")
            stage.site.mkdir(parents=True)
            stage.scratch.mkdir(mode=0o700)
            try:
                yield stage
                (stage.site / SITE_MARKER).write_bytes("\n".join(_files(stage.site)).encode())
                if output.exists():
                    output.rename(work / "old")
                stage.site.rename(output)
            finally:
                _finish_swap(output, work)
    except filelock.Timeout as error:
        raise OutputError(
            f"Another build is writing {output}. Wait for it, or name another folder."
        ) from error
    except OSError as error:
        raise OutputError(f"Can't write the site to {output}: {error.strerror or error}.") from error
