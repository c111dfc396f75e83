"""Documents on disk between stages, a few megabytes to a crate."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mapsite.document import Block, Document, Kind
from mapsite.text.words import WordStream


@dataclass(frozen=True, slots=True, order=True)
class Crate:
    """Pickled, which is safe only because the folder is private to one build."""

    path: Path

    def pack(self, documents: Sequence[Document], words: WordStream) -> None:
        # Plain columns pickle several times faster than blocks do.
        columns = [tuple(zip(*document.blocks, strict=True)) for document in documents]
        self.path.with_suffix(".texts").write_bytes(pickle.dumps(columns))
        self.path.with_suffix(".words").write_bytes(pickle.dumps(words))

    def texts(self) -> list[tuple[Block, ...]]:
        columns: list[tuple[tuple[Kind | str | int, ...], ...]]
        columns = pickle.loads(self.path.with_suffix(".texts").read_bytes())
        return [tuple(map(Block._make, zip(*document, strict=True))) for document in columns]

    def words(self) -> WordStream:
        stream: WordStream = pickle.loads(self.path.with_suffix(".words").read_bytes())
        return stream
