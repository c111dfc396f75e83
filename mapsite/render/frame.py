"""What pages say of the site and of each other: small records, since they travel to the workers."""

import datetime
from typing import NamedTuple

from mapsite.catalogue.entry import Collection, Entry
from mapsite.topics.atlas import Section, Shelf


class Link(NamedTuple):
    text: str
    url: str  # from the site's root


class Listing(NamedTuple):
    """A document in a list."""

    title: str
    url: str
    language: str
    date: datetime.date | None
    category: str


class Frame(NamedTuple):
    """Around every page of a collection."""

    site_title: str
    notice: str
    language: str
    collection: Link
    last_date: datetime.date | None
    allows_indexing: bool


def shelf_url(shelf: Shelf) -> str:
    return f"shelves/{shelf.id}.html"


def section_url(section: Section) -> str:
    return f"sections/{section.id}.html"


def listing(collection: Collection, entry: Entry) -> Listing:
    card = entry.card
    # A lone keyword is the court's category for the case, which its bare number doesn't give.
    category = card.keywords[0] if len(card.keywords) == 1 else ""
    return Listing(card.title, collection.url_of(entry), card.language, card.date, category)
