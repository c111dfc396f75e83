"""What one document decided, by its own words and by the labels that came with it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from mapsite.annotations import Outcome, Ruling
from mapsite.document import Document
from mapsite.law.china.ruling import read_mainland
from mapsite.law.common_law.context import has_several_parties, speaks_of_acquittal
from mapsite.law.common_law.sentencing import read_sentencing
from mapsite.law.labelled import read_labels
from mapsite.law.taiwan.ruling import read_taiwanese

READERS: dict[str, Callable[[Sequence[Document]], Iterable[Ruling]]] = {
    "zh-Hant": read_taiwanese,
    "zh-Hans": partial(map, read_mainland),
    "en": partial(map, read_sentencing),
}
_CLEARED = re.compile("[無无]罪")


def _clears_somebody(document: Document, stated: Ruling) -> bool:
    outcomes = {verdict.outcome for verdict in stated.verdicts}
    if outcomes & {Outcome.ACQUITTED, Outcome.DISMISSED}:
        return True
    text = document.text
    return Outcome.CONVICTED not in outcomes and (bool(_CLEARED.search(text)) or speaks_of_acquittal(text))


def _has_several_defendants(document: Document, stated: Ruling) -> bool:
    numbers = [verdict.defendant or 1 for verdict in stated.verdicts]
    numbers += [sentence.defendant for sentence in stated.sentences]
    return max([stated.defendants_in_heading, *numbers]) > 1 or has_several_parties(document)


def _with_labels(document: Document, stated: Ruling) -> Ruling:
    """The source's labels stand in place of what the text gives, unless it is unclear whose they are."""
    card = document.card
    if not card.metadata:
        return stated
    labelled = read_labels(card.metadata)
    if labelled.sentences or labelled.charges:
        if _clears_somebody(document, stated):
            labelled = Ruling(articles=labelled.articles)
        elif _has_several_defendants(document, stated):
            labelled = Ruling(charges=stated.charges or labelled.charges, articles=labelled.articles)
    return replace(
        stated,
        outcome=stated.outcome or labelled.outcome,
        charges=labelled.charges or stated.charges,
        sentences=labelled.sentences or stated.sentences,
        articles=labelled.articles or stated.articles,
    )


def _reader_key(document: Document) -> str:
    return "" if document.card.is_legislation else document.card.language


def read_rulings(documents: Iterable[Document]) -> list[Ruling]:
    rulings: list[Ruling] = []
    for language, group in groupby(documents, _reader_key):
        run = list(group)
        stated = READERS[language](run) if language in READERS else [Ruling()] * len(run)
        rulings += map(_with_labels, run, stated, strict=True)
    return rulings
