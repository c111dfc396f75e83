"""A built site's exports, read back as typed records."""

import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from mapsite.errors import OutputError
from mapsite.publish.built import no_site
from mapsite.render.schema import DocumentRecord, Record, ShelfRecord


@dataclass(frozen=True, slots=True)
class Library:
    documents: tuple[DocumentRecord, ...]
    shelves: tuple[ShelfRecord, ...]

    def __repr__(self) -> str:
        return f"<Library of {len(self.documents):,} documents on {len(self.shelves):,} shelves>"


def _read[Kind: Record](path: Path, kind: type[Kind]) -> tuple[Kind, ...]:
    try:
        with path.open("rb") as lines:
            return tuple(map(kind.model_validate_json, lines))
    except OSError as error:
        raise no_site(path.parent.parent) from error
    except ValidationError as error:
        raise OutputError(f"{path} is damaged, or from another mapsite. Build the site again.") from error


def read_library(site: str | os.PathLike[str] = "site") -> Library:
    """The documents and shelves of a built site. Raises `MapsiteError` if there is none."""
    data = Path(site, "data")
    return Library(
        _read(data / "documents.jsonl", DocumentRecord), _read(data / "shelves.jsonl", ShelfRecord)
    )
