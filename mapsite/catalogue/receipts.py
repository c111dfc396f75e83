"""What reading each piece of a source gave, as a list that lies with its crate."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self, get_args

import msgspec

from mapsite.cache import read_sealed, write_sealed
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.descriptions import Description
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.loads import Piece
from mapsite.catalogue.selection import Unselected
from mapsite.document import CitationList, Notice, digest

Taken = Entry | CitationList | Unselected | Notice
RowsById = Mapping[str, Sequence[Description]]

SUFFIX = ".receipts"
_KINDS = get_args(Taken)


def ids_of(items: Iterable[Taken]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Entry | Unselected):
            yield item.card.id if isinstance(item, Entry) else item.id


def piece_key(piece: Piece, rows: Iterable[Description]) -> str:
    """`rows` are those of the librarian's tables that name its file."""
    return digest(repr([piece.name, piece.content, [row.card for row in rows]]), 32)


class Receipt(NamedTuple):
    key: str
    items: list[Taken]
    described: str  # a hash of the rows that name its documents by their ids, which only reading tells

    @classmethod
    def of(cls, key: str, items: list[Taken], by_id: RowsById) -> Self:
        rows = [row.card for name in ids_of(items) for row in by_id.get(name, ())] if by_id else []
        return cls(key, items, digest(repr(rows)) if rows else "")


def write_receipts(crate: Crate, receipts: Iterable[Receipt]) -> None:
    """Without the crate's path, since it moves."""
    tagged = [
        (key, [(_KINDS.index(type(item)), item) for item in items], described)
        for key, items, described in receipts
    ]
    write_sealed(crate.path.with_suffix(SUFFIX), msgspec.json.encode(tagged, enc_hook=_no_path))


def _no_path(path: Path) -> None:
    if not isinstance(path, Path):
        raise NotImplementedError(type(path))


def read_receipts(crate: Crate, known: dict[object, object]) -> list[Receipt]:
    """Names and offsets that are `known` are shared, which nearly halves an entry's memory."""

    def as_written(kind: type, value: object) -> object:
        if type(value) is str or type(value) is int:
            return known.setdefault(value, value)
        return crate.path if kind is Path else value

    decoders = [msgspec.json.Decoder(kind, dec_hook=as_written) for kind in _KINDS]
    tagged = msgspec.json.decode(
        read_sealed(crate.path.with_suffix(SUFFIX)), type=list[tuple[str, list[tuple[int, msgspec.Raw]], str]]
    )
    return [
        Receipt(key, [decoders[kind].decode(item) for kind, item in items], described)
        for key, items, described in tagged
    ]
