"""The sentences that one charge received, each kind of penalty and each currency apart."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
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
    extremes: list[str]  # the least and the most, or the one size that all have
    usual: list[str]  # the same without the lowest and the highest tenth, given ten sentences
    bands: list[Band]
    suspended: float | None  # unknown where the source gives terms alone
    commutable: float | None


def size_of(sentence: Sentence) -> float:
    """An amount, or months."""
    return sentence.amount or (sentence.months or 0) + (sentence.days or 0) / _DAYS_IN_A_MONTH


def _size(sentence: Sentence, in_days: bool) -> float:
    return sentence.days or 0 if in_days else size_of(sentence)


def _spread(sentences: list[Sentence], wording: Wording) -> tuple[str, list[str], list[str], list[Band]]:
    kind, currency = sentences[0].kind, sentences[0].currency
    in_days = all(sentence.days and not sentence.months for sentence in sentences)
    sizes = sorted(size for sentence in sentences if (size := _size(sentence, in_days)))
    if not sizes:
        return "", [], [], []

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
    extremes = list(dict.fromkeys(map(written, (sizes[0], sizes[-1]))))
    tenth = len(sizes) // 10
    return (
        median,
        extremes,
        list(dict.fromkeys(map(written, (sizes[tenth], sizes[-1 - tenth])))) if tenth else [],
        [Band(names[band], names[band + 1], counts[band]) for band in range(min(counts), len(limits))],
    )


def commonest_charges(wing: Wing, documents: Iterable[int]) -> list[tuple[str, int]]:
    rulings = (wing.collection.entries[document].ruling for document in wing.register.countable(documents))
    return Counter(name for ruling in rulings for name in ruling.charge_names).most_common()


def passed(wing: Wing, documents: Iterable[int], charge: str = "") -> list[list[tuple[int, Sentence]]]:
    """Sentences with their documents, by kind and currency, the commonest first.

    A combined term is for several offences, and so is left out."""
    groups = defaultdict(list)
    for document in wing.register.countable(documents):
        for sentence in wing.collection.entries[document].ruling.sentences:
            if charge in ("", sentence.charge) and not sentence.combined:
                groups[sentence.kind, sentence.currency].append((document, sentence))
    return sorted(groups.values(), key=len, reverse=True)


def distributions(wing: Wing, among: Iterable[int], charge: str) -> list[Distribution]:
    found = []
    for group in passed(wing, among, charge):
        documents, sentences = {document for document, _ in group}, [sentence for _, sentence in group]
        years = [date.year for document in documents if (date := wing.listings[document].date)]
        read = [sentence for sentence in sentences if sentence.origin is Origin.TEXT]
        found.append(
            Distribution(
                wing.wording.penalties[sentences[0].kind],
                len(sentences),
                len(documents),
                (min(years), max(years)) if years else None,
                *_spread(sentences, wing.wording),
                sum(sentence.suspended for sentence in read) / len(read) if read else None,
                sum(sentence.commutable for sentence in read) / len(read) if read else None,
            )
        )
    return found
