"""The frozen records that pass between stages."""

import datetime
import hashlib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from msgspec import Struct

SITE_MARKER = ".mapsite"  # the file by which mapsite knows a folder for its own

# For values that many records repeat. msgspec hands each `object` to a hook, which keeps one copy of it.
if TYPE_CHECKING:
    Name = str
    Offset = int
else:
    Name = Offset = object


class Kind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    QUOTATION = "quotation"
    ROW = "row"  # of a table; tabs separate the cells
    PREFORMATTED = "preformatted"  # one line whose spacing matters
    FORMALITY = "formality"  # parties, signatures, footnotes: shown, but no guide to the subject


class Block(Struct, frozen=True, array_like=True, gc=False):
    """A paragraph or the like. Its text holds no line break."""

    kind: Kind
    text: str
    number: str = ""  # as the source prints it
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Card:
    """What the catalogue says of a document: everything but its text."""

    id: str
    title: str
    date: datetime.date | None = None
    language: Name = ""
    original_url: str = ""
    court: Name = ""
    keywords: tuple[Name, ...] = ()  # the publisher's own: catchphrases, a case's category
    names: tuple[Name, ...] = ()  # people whom labels and excerpts must not name
    metadata: Mapping[str, object] = field(default_factory=dict)
    is_legislation: bool = False  # known to be, and so to name no party
    revisable: bool = False  # the id is a publisher's, so seeing it again means a revision


@dataclass(frozen=True)
class Document:
    card: Card
    blocks: tuple[Block, ...]

    @cached_property
    def text(self) -> str:
        """The cleaned plain text, one line per block."""
        return "\n".join([block.text for block in self.blocks])

    def with_card(self, card: Card) -> Document:
        """Its text need not be put together again."""
        other = Document(card, self.blocks)
        vars(other)["text"] = self.text
        return other


@dataclass(frozen=True, slots=True)
class CitationList:
    """A publisher's list of what one judgment cites, kept in a file of its own."""

    place: str
    title: str  # the judgment's
    classes: tuple[tuple[str, str], ...]  # each reference, and how it is treated


class Severity(StrEnum):
    SKIPPED = "skipped"  # may be a document, and is not in the site
    SET_ASIDE = "set aside"  # is no document, is in the site already, or is left out by a setting
    NOTE = "note"  # on a document that is in the site
    ADVICE = "advice"  # on the map or the settings


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the librarian should know about the input."""

    severity: Severity
    place: str
    reason: str


def block_starts(blocks: Sequence[Block]) -> list[int]:
    """Where each block starts in the document's text."""
    return list(accumulate([len(block.text) + 1 for block in blocks[:-1]], initial=0))


def block_at(starts: Sequence[int], offset: int) -> int:
    return bisect_right(starts, offset) - 1


def without_names(text: str, card: Card) -> str:
    """For previews, which are seen by people who never asked for the document."""
    for name in sorted(card.names, key=len, reverse=True):
        text = text.replace(name, "○" * len(name))
    return text


def digest(text: str, length: int = 12) -> str:
    """A short name for a text that is the same on every machine."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:length]
