"""The sentences that one charge received, each kind of penalty and each currency apart."""

from bisect import bisect_left
from collections import Counter, defaultdict
from typing import NamedTuple

from mapsite.annotations import Origin, Penalty, Sentence
from mapsite.render.wing import Wing
from mapsite.render.wording import Wording

_MONTHS = (2, 4, 6, 9, 12, 24, 36, 60, 84, 120, 180, 240, 360)
_DAYS = (10, 20, 30, 40, 50, 60, 90, 120, 180, 366)
_AMOUNTS = tuple(digit * 10**power for power in range(2, 10) for digit in (1, 3))
_DAYS_IN_A_MONTH = 30


class Band(NamedTuple):
    over: str
    up_to: str
    sentences: int


class Distribution(NamedTuple):
    penalty: str
    sentences: int
    cases: int
    years: tuple[int, int] | None
    median: str
    bands: list[Band]
    suspended: float | None  # unknown where the source gives terms alone
    commutable: float | None


def _size(sentence: Sentence, in_days: bool) -> float:
    if in_days:
        return sentence.days or 0
    return sentence.amount or (sentence.months or 0) + (sentence.days or 0) / _DAYS_IN_A_MONTH


def _spread(sentences: list[Sentence], wording: Wording) -> tuple[str, list[Band]]:
    kind, currency = sentences[0].kind, sentences[0].currency
    in_days = all(sentence.days and not sentence.months for sentence in sentences)
    sizes = sorted(size for sentence in sentences if (size := _size(sentence, in_days)))
    if not sizes:
        return "", []

    def written(size: float) -> str:
        return wording.days(size) if in_days else wording.quantity(kind, round(size, 1), currency)

    ends = [
        end
        for end in (_DAYS if in_days else _AMOUNTS if kind is Penalty.FINE else _MONTHS)
        if end < sizes[-1]
    ]
    limits = [*ends, sizes[-1]]
    counts = Counter(bisect_left(limits, size) for size in sizes)
    # The lower middle, so that the median is a sentence that a court passed.
    median = written(sizes[(len(sizes) - 1) // 2])
    names = ["", *map(written, limits)]
    return median, [
        Band(names[band], names[band + 1], counts[band]) for band in range(min(counts), len(limits))
    ]


def distributions(wing: Wing, charge: str) -> list[Distribution]:
    """The commonest kind first. A combined term is for several offences, and so is left out."""
    groups = defaultdict(list)
    for document in wing.register.countable(wing.register.charges[charge]):
        for sentence in wing.collection.entries[document].ruling.sentences:
            if sentence.charge == charge and not sentence.combined:
                groups[sentence.kind, sentence.currency].append((document, sentence))
    found = []
    for (kind, _), passed in sorted(groups.items(), key=lambda group: -len(group[1])):
        documents, sentences = {document for document, _ in passed}, [sentence for _, sentence in passed]
        years = [date.year for document in documents if (date := wing.listings[document].date)]
        read = [sentence for sentence in sentences if sentence.origin is Origin.TEXT]
        found.append(
            Distribution(
                wing.wording.penalties[kind],
                len(sentences),
                len(documents),
                (min(years), max(years)) if years else None,
                *_spread(sentences, wing.wording),
                sum(sentence.suspended for sentence in read) / len(read) if read else None,
                sum(sentence.commutable for sentence in read) / len(read) if read else None,
            )
        )
    return found
