"""The list of all entries by title, which a ZIM's header may point to.

libzim has stopped writing it, but the zimcheck that Linux distributions carry fails a file without it.
"""

import hashlib
import mmap
import struct
from pathlib import Path

_HEADER = struct.Struct("<24xI4xQQ24xQ")  # entries; where the paths, the titles and the checksum are
_TITLES_FIELD, _CHECKSUM_FIELD = 40, 72
_ABSENT = 2**64 - 1
_REDIRECT = b"\xff\xff"


def _sort_key(zim: mmap.mmap, entry: int) -> tuple[int, bytes]:
    """The entry's namespace and title. One without a title goes by its path."""
    start = entry + (12 if zim[entry : entry + 2] == _REDIRECT else 16)
    middle = zim.find(b"\0", start)
    return zim[entry + 3], zim[middle + 1 : zim.find(b"\0", middle + 1)] or zim[start:middle]


def add_title_list(path: Path) -> None:
    with path.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0) as zim:
            count, paths, titles, checksum = _HEADER.unpack_from(zim)
            if titles != _ABSENT:
                return
            keys = [_sort_key(zim, entry) for entry in struct.unpack_from(f"<{count}Q", zim, paths)]
            # The list takes the checksum's place at the end, and a new checksum follows it.
            struct.pack_into("<Q", zim, _TITLES_FIELD, checksum)
            struct.pack_into("<Q", zim, _CHECKSUM_FIELD, checksum + 4 * count)
        file.truncate(checksum)
        file.seek(checksum)
        file.write(struct.pack(f"<{count}I", *sorted(range(count), key=keys.__getitem__)))
        file.seek(0)
        file.write(hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).digest())
