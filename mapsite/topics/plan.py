"""Where everything stands and what it is called: the part of a map that lasts from one build to the next."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, Field

from mapsite.document import digest
from mapsite.settings import MapSettings
from mapsite.topics.grid import Grid

_ID = "^[a-z0-9]{1,16}$"  # becomes a file name


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ShelfPlan(_Record):
    id: str = Field(pattern=_ID)
    section: str = Field(pattern=_ID)
    labels: list[str] = []  # none until they are chosen, and again when they are out of date
    founders: list[str] = []  # keys of the passages that the map was drawn from
    added: list[str] = []  # and of those shelved since
    inner: Floor | None = None


class Floor(_Record):
    """One screenful: every cell of a grid, row by row."""

    width: int = Field(ge=1)
    shelves: list[ShelfPlan] = Field(min_length=1)

    @property
    def grid(self) -> Grid:
        return Grid(self.width, -(-len(self.shelves) // self.width))

    def walk(self) -> Iterator[ShelfPlan]:
        for shelf in self.shelves:
            yield shelf
            if shelf.inner:
                yield from shelf.inner.walk()

    def leaves(self) -> list[ShelfPlan]:
        return [shelf for shelf in self.walk() if not shelf.inner]


class Plan(_Record):
    settings: MapSettings
    drawn_from: int  # passages
    floor: Floor
    section_names: dict[str, str] = {}
    labelled_by: str = ""  # a hash of the settings that the labels and names were chosen under
    recent: list[str] = []  # keys of the documents that have come since the last full build


def passage_key(document_id: str, ordinal: int) -> str:
    """Hashed, so that a saved map names no document."""
    return digest(f"{ordinal} {document_id}")


def keys_on(shelf: ShelfPlan) -> list[str]:
    leaves = shelf.inner.leaves() if shelf.inner else [shelf]
    return [key for leaf in leaves for key in (*leaf.founders, *leaf.added)]
