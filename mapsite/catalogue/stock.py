"""One source's crates: those that the last build left, and those that this one fills."""

import uuid
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from mapsite.cache import Cache, code_version, read_sealed
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.receipts import SUFFIX, Receipt, RowsById, Taken, read_receipts, write_receipts
from mapsite.document import digest


class Stock:
    def __init__(self, folder: Path, settings_key: str, cache: Cache | None) -> None:
        """New crates go in `folder`. Those filled under other settings, or by other code, are not seen."""
        folder.mkdir(parents=True)
        self._folder, self._cache = folder, cache
        self._prefix = digest(code_version() + settings_key, 24) if cache else ""
        self._known: dict[object, object] = {}
        self._sizes: dict[Crate, int] = {}  # in pieces
        self._used: dict[Crate, list[Receipt]] = defaultdict(list)
        self._untaken: dict[str, tuple[Crate, Receipt]] = {}
        for path in sorted(cache.folder.glob(f"{self._prefix}-*{SUFFIX}")) if cache else ():
            with suppress(OSError, LookupError, msgspec.DecodeError):
                crate = Crate(path.with_suffix(""))
                for file in crate.files:
                    read_sealed(file)
                self._untaken |= {receipt.key: (crate, receipt) for receipt in self._receipts(crate)}

    def _receipts(self, crate: Crate) -> list[Receipt]:
        receipts = read_receipts(crate, self._known)
        self._sizes[crate] = len(receipts)
        return receipts

    def take(self, key: str, by_id: RowsById) -> Receipt | None:
        """Once: a piece that comes twice is read again, and so makes two documents."""
        if key not in self._untaken:
            return None
        crate, receipt = self._untaken.pop(key)
        if Receipt.of(key, receipt.items, by_id).described != receipt.described:
            return None
        self._used[crate].append(receipt)
        return receipt

    def new_crate(self) -> Crate:
        return Crate(self._folder / f"{self._prefix}-{uuid.uuid4().hex}")

    def add(self, crate: Crate) -> list[Receipt]:
        self._used[crate] = self._receipts(crate)
        return self._used[crate]

    def keep(self, may_stay: Callable[[Taken], bool]) -> None:
        """For the next build: the pieces that this one used, if all that they gave may stay."""
        if not self._cache:
            return
        for crate, receipts in self._used.items():
            kept = [own for own in receipts if all(map(may_stay, own.items))]
            if not kept:
                continue
            if len(kept) < self._sizes[crate]:
                whole, crate = crate, self.new_crate()
                entries = (item for own in kept for item in own.items if isinstance(item, Entry))
                whole.copy_into(crate, {entry.position for entry in entries})
                write_receipts(crate, kept)
            self._cache.keep(*crate.files, crate.path.with_suffix(SUFFIX))
