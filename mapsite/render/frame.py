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
    details: tuple[str, ...]  # its category, its outcome and what became of it


class Item(NamedTuple):
    """A listing, with what one list has to add."""

    listing: Listing
    anchor: str = ""
    excerpt: str = ""
    remarks: tuple[str, ...] = ()


class Frame(NamedTuple):
    """Around every page of a collection."""

    site_title: str
    notice: str
    language: str
    collection: Link
    last_date: datetime.date | None
    allows_indexing: bool


def newest_first(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.listing.date or datetime.date.min, reverse=True)
