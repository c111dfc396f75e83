"""What pages say of the site and of each other: small records, since they travel to the workers."""

import datetime
from typing import NamedTuple


class Link(NamedTuple):
    text: str
    url: str  # from the site's root; none if there is nowhere to go


class Listing(NamedTuple):
    """A document in a list."""

    title: str
    url: str
    language: str
    date: datetime.date | None
    details: tuple[str, ...]  # its date, its category, its outcome and what became of it


class Item(NamedTuple):
    """A listing, with what one list has to add."""

    listing: Listing
    anchor: str = ""
    excerpt: str = ""
    remarks: tuple[str, ...] = ()
    cited: int = 0  # by how many documents, in a list that can be sorted


class Override(NamedTuple):
    """A librarian's template. Its text travels, so that a worker never renders from a stale copy."""

    name: str
    path: str
    source: str


class Frame(NamedTuple):
    """Around every page of a collection."""

    site_title: str
    site_language: str  # taken for that of the librarian's own words
    notice: str
    source: str
    licence: str
    logo: str
    address: str
    allows_indexing: bool
    overrides: tuple[Override, ...]
    language: str
    collection: Link
    about: str  # the folder of its statistics and methods; none on a page of several collections
    last_date: datetime.date | None
    holds_text: bool


def newest_first(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.listing.date or datetime.date.min, reverse=True)
