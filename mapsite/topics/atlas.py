"""A collection's finished map, as the pages need it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mapsite.catalogue.entry import Collection
from mapsite.text.profiles import Profiles
from mapsite.topics.grid import Grid

LABELS_IN_A_NAME = 3


class Placement(NamedTuple):
    """A document on a shelf, at its most typical passage there."""

    document: int  # index into the collection's entries
    blocks: range


@dataclass(frozen=True, slots=True)
class Shelf:
    id: str
    section: str
    parent: str | None
    x: int
    y: int
    name: str
    is_curated: bool  # the name is the librarian's
    description: str
    labels: tuple[str, ...]
    placements: tuple[Placement, ...]  # the most typical first; those of its inner shelves too
    inner_grid: Grid | None
    inner: tuple[Shelf, ...]
    lettering: tuple[str, ...]  # what the map may write on it, best first, with soft hyphens
    distance: float | None  # from 0 to 2: how unlike the shelves at its sides it is, if it has any

    @property
    def size(self) -> int:
        return len(self.placements)

    @property
    def further_labels(self) -> tuple[str, ...]:
        """Those that the name doesn't give."""
        return self.labels if self.is_curated else self.labels[LABELS_IN_A_NAME:]

    def walk(self) -> Iterator[Shelf]:
        yield self
        for shelf in self.inner:
            yield from shelf.walk()


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    name: str
    description: str
    cells: frozenset[tuple[int, int]]  # empty ones too
    shelves: tuple[Shelf, ...]
    size: int
    lettering: str  # its name, with soft hyphens


@dataclass(frozen=True, slots=True)
class Atlas:
    collection: Collection
    grid: Grid
    sections: tuple[Section, ...]  # the largest first
    main_shelves: tuple[str, ...]  # per document, the shelf that holds most of it
    similar: tuple[tuple[int, ...], ...]  # per document
    profiles: Profiles

    def shelves(self) -> Iterator[Shelf]:
        """Inner ones too."""
        return (shelf for section in self.sections for top in section.shelves for shelf in top.walk())
