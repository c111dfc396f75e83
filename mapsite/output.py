"""The output folder. A site is built beside it and swapped in whole, and other people's files are kept."""

import os
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import filelock

from mapsite.document import SITE_MARKER
from mapsite.errors import OutputError
from mapsite.workers import Workers

_HARMLESS = frozenset({".git", ".gitkeep", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini"})
_FILES_TO_A_JOB = 4000
_ERASERS = 8


class Stage(NamedTuple):
    site: Path
    scratch: Path
    previous: Path  # the site that it is to replace, if there is one
    cache: Path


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


def _files(folder: Path, below: str = "") -> Iterator[str]:
    with os.scandir(folder / below) as children:
        for child in children:
            if child.is_dir(follow_symlinks=False):
                yield from _files(folder, f"{below}{child.name}/")
            else:
                yield below + child.name


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def _keep_if_same(old: str, new: str, fresh: os.stat_result) -> None:
    stamp = os.lstat(old)
    if not os.path.samestat(stamp, fresh) and stamp.st_size == fresh.st_size and _read(old) == _read(new):
        os.utime(new, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
        # Where the disk has links, the new copy need never reach it and the old one need not be erased.
        os.link(old, f"{new}~")
        os.replace(f"{new}~", new)


def _keep_unchanged(site: Path, previous: Path | None, names: Sequence[str]) -> int:
    """Returns the size of all these files."""
    total = 0
    for name in names:
        total += (fresh := os.stat(new := f"{site}/{name}")).st_size
        if previous:
            with suppress(OSError):
                _keep_if_same(f"{previous}/{name}", new, fresh)
    return total


def finish(stage: Stage, workers: Workers) -> int:
    """Write the manifest, and give unchanged files their old times so that no upload sends them again.

    Returns the site's size.
    """
    names = sorted(_files(stage.site))
    (stage.site / SITE_MARKER).write_bytes("\n".join(names).encode())
    names.append(SITE_MARKER)
    previous = stage.previous if stage.previous.is_dir() else None
    starts = range(0, len(names), _FILES_TO_A_JOB)
    jobs = ((stage.site, previous, names[start : start + _FILES_TO_A_JOB]) for start in starts)
    return sum(workers.run(_keep_unchanged, jobs))


def _carry_over(old: Path, new: Path) -> None:
    """Move whatever the old site's manifest doesn't list into the new one."""
    manifest = old / SITE_MARKER
    own = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    parents = {PurePosixPath(folder) for folder in {name.rpartition("/")[0] for name in own}}
    own_folders = {str(folder) for parent in parents for folder in (parent, *parent.parents)}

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


def erase(folder: Path) -> None:
    """Many files at once, since a disk may take far longer to answer than to erase."""

    def unlink(names: Sequence[str]) -> None:
        for name in names:
            with suppress(OSError):  # `rmtree` will say why
                os.unlink(f"{folder}/{name}")

    names = [] if folder.is_symlink() else list(_files(folder))
    with ThreadPoolExecutor(_ERASERS) as threads:
        threads.map(unlink, (names[start::_ERASERS] for start in range(_ERASERS)))
    shutil.rmtree(folder)


def _finish_swap(output: Path, work: Path) -> None:
    """Also repairs a swap that was cut short, at whichever step."""
    old = work / "old"
    if old.exists() and not output.exists():
        old.rename(output)
    elif old.exists():
        _carry_over(old, output)
        old.rename(work / "done")
    if work.exists():
        erase(work)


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
            stage = Stage(work / "site", work / "scratch", output, work.with_suffix(".cache"))
            stage.site.mkdir(parents=True)
            stage.scratch.mkdir(mode=0o700)
            try:
                yield stage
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
