"""A document's blocks by column, for the stages after reading, which need no record for each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, count
from operator import add
from typing import Self

from mapsite.document import Document, Kind

KINDS = tuple(Kind)
_CODES = {kind: code for code, kind in enumerate(KINDS)}


@dataclass(frozen=True)
class Body:
    text: str = ""  # one line per block
    kinds: bytes = b""  # places in KINDS
    depths: dict[int, int] = field(default_factory=dict)  # of the few blocks that have one
    numbers: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document) -> Self:
        blocks = document.blocks
        return cls(
            document.text,
            bytes([_CODES[block.kind] for block in blocks]),
            {place: block.depth for place, block in enumerate(blocks) if block.depth},
            {place: block.number for place, block in enumerate(blocks) if block.number},
        )

    def __len__(self) -> int:
        return len(self.kinds)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n") if self.kinds else []

    @cached_property
    def starts(self) -> list[int]:
        """Where each block starts in the text, and where one more would."""
        return list(map(add, accumulate(map(len, self.lines), initial=0), count()))

    def text_of(self, blocks: slice) -> str:
        return self.text[self.starts[blocks.start] : self.starts[blocks.stop] - 1]

    def places(self, kind: Kind) -> Iterator[int]:
        place = -1
        while (place := self.kinds.find(_CODES[kind], place + 1)) >= 0:
            yield place
