"""A collection whose text may not be published, as its pages and exports get to see it."""

from dataclasses import replace

from mapsite.catalogue.entry import Collection, Entry

_LONGEST_CATEGORY = 40


def _catalogued(entry: Entry) -> Entry:
    """Catchphrases and a record's other fields are prose too. A lone, short keyword is a category."""
    keywords = entry.card.keywords
    is_category = len(keywords) == 1 and len(keywords[0]) <= _LONGEST_CATEGORY
    card = replace(entry.card, keywords=keywords if is_category else (), metadata={})
    return replace(entry, card=card, passages=(), paragraphs={})


def without_text(collection: Collection) -> Collection:
    return replace(collection, entries=tuple(map(_catalogued, collection.entries)))
