"""A catalogued document, and the collection that it belongs to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mapsite.annotations import Citation, Ruling
from mapsite.catalogue.crate import Crate
from mapsite.document import Card, Name, digest
from mapsite.text.language import family

_PLAIN_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d|index)$)(?!.*--)[a-z0-9][a-z0-9_-]{0,59}")


@lru_cache(maxsize=50_000)  # a much-used article is named on thousands of pages
def file_name(name: str) -> str:
    """Safe in an address, on Windows and on a case-blind disk, and different for different names."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    readable = "-".join(re.findall("[a-z0-9]+", letters))[:40].rstrip("-")
    return f"{readable or 'x'}--{digest(name)}"


class Quotation(NamedTuple):
    text: str
    block: int


@dataclass(frozen=True, slots=True)
class Entry:
    card: Card
    place: Name  # the file that it came from
    fingerprint: str  # of its text
    crate: Crate
    position: int  # in the crate
    keys: tuple[Name, ...]  # under which others cite it
    ruling: Ruling
    citations: tuple[Citation, ...]
    passages: tuple[Quotation, ...]  # beside those citations that are in the text, which come first
    paragraphs: Mapping[str, int]  # blocks by their printed numbers


@dataclass(frozen=True, slots=True)
class Collection:
    """The documents of one source in one language, in the order of their ids, the recent ones apart."""

    name: str  # the source's, so shared by its languages
    id: str
    title: str
    language: str  # the commonest tag among its documents
    entries: tuple[Entry, ...]
    holds_text: bool = True  # if not, no passage of it may be in the site
    recent: range = range(0)  # the last entries, which have come since the last full build

    @property
    def settled(self) -> int:
        """The number of the others."""
        return len(self.entries) - len(self.recent)

    @property
    def key(self) -> str:
        """Unlike the id, it stays the same when the source gains a language."""
        return f"{self.name}/{family(self.language)}"

    def url_of(self, entry: Entry) -> str:
        """Depends on the source's name and the document's id alone, never on the map."""
        return f"documents/{file_name(self.name)}/{file_name(entry.card.id)}.html"


def by_crate(entries: Iterable[Entry]) -> dict[Crate, list[int]]:
    """The entries' indices, grouped so that each crate is opened once."""
    groups = defaultdict(list)
    for index, entry in enumerate(entries):
        groups[entry.crate].append(index)
    return dict(sorted(groups.items()))
