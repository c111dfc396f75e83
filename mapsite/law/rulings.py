"""What one document decided, by its own words and by the labels that came with it."""

from collections.abc import Callable
from dataclasses import replace

from mapsite.annotations import Ruling
from mapsite.document import Document
from mapsite.law.china.ruling import read_mainland
from mapsite.law.common_law.sentencing import read_sentencing
from mapsite.law.labelled import read_labels
from mapsite.law.taiwan.ruling import read_taiwanese

READERS: dict[str, Callable[[Document], Ruling]] = {
    "zh-Hant": read_taiwanese,
    "zh-Hans": read_mainland,
    "en": read_sentencing,
}


def read_ruling(document: Document) -> Ruling:
    """Where the source labels a document, its labels stand in place of what the text gives."""
    card = document.card
    reader = None if card.is_legislation else READERS.get(card.language)
    stated = reader(document) if reader else Ruling()
    if not card.metadata:
        return stated
    labelled = read_labels(card.metadata)
    return replace(
        stated,
        outcome=stated.outcome or labelled.outcome,
        charges=labelled.charges or stated.charges,
        sentences=labelled.sentences or stated.sentences,
        articles=labelled.articles or stated.articles,
    )
