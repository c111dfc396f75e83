"""The other ways to colour a map. Each gives every shelf a class, and its value in words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from mapsite.annotations import Penalty
from mapsite.render.distributions import commonest_charges, passed, size_of
from mapsite.render.lettering import text_width
from mapsite.render.templating import translations
from mapsite.render.wing import Wing
from mapsite.topics.atlas import Shelf

_GRADES = 5
_CHARGE_KEYS = "ABCDEF"
_FEWEST_CASES = 3
_TERMS = (6, 12, 36)  # months
_WIDEST_VALUE = 8  # ems


class Reading(NamedTuple):
    grade: int  # its place in the legend
    short: str  # on the map
    long: str  # in the preview


class Lens(NamedTuple):
    name: str
    title: str
    caption: str
    legend: list[tuple[str, str]]  # each class's key and meaning
    readings: list[Reading | None]  # beside the shelves
    is_ordered: bool = True


_Scale = tuple[list[tuple[str, str]], list[Reading | None]]


def _documents(shelf: Shelf) -> list[int]:
    return [placement.document for placement in shelf.placements]


def _graded(values: Sequence[float | None], show: Callable[[float], str]) -> _Scale:
    """Classes of about equal numbers of shelves."""
    known = sorted(value for value in values if value is not None)
    steps = range(1, _GRADES + 1) if known else ()
    tops = sorted({known[(len(known) * step - 1) // _GRADES] for step in steps})
    if len(set(known)) <= _GRADES:
        tops = sorted(set(known))
    least = {bisect_left(tops, value): value for value in reversed(known)}
    legend = [
        (str(grade + 1), "–".join(dict.fromkeys(map(show, (least[grade], top)))))
        for grade, top in enumerate(tops)
    ]
    return legend, [None if v is None else Reading(bisect_left(tops, v), show(v), show(v)) for v in values]


def _years(wing: Wing, shelves: Sequence[Shelf]) -> _Scale:
    years = ([date.year for d in _documents(shelf) if (date := wing.listings[d].date)] for shelf in shelves)
    return _graded([median_low(own) if own else None for own in years], str)


def _cited(wing: Wing, shelves: Sequence[Shelf]) -> _Scale:
    means = [round(sum(map(wing.times_cited, _documents(shelf))) / shelf.size, 1) for shelf in shelves]
    return _graded(means, wing.wording.number)


def _distances(wing: Wing, shelves: Sequence[Shelf]) -> _Scale:
    values = [None if shelf.distance is None else round(100 * shelf.distance) for shelf in shelves]
    return _graded(values, wing.wording.number)


def _charges(wing: Wing, shelves: Sequence[Shelf]) -> _Scale:
    _ = translations(wing.frame.language).gettext
    leaders = [next(iter(commonest_charges(wing, _documents(shelf))), ("", 0)) for shelf in shelves]
    ranked = Counter(name for name, cases in leaders if cases >= _FEWEST_CASES).most_common()
    names = [name for name, _count in ranked[: len(_CHARGE_KEYS)]]
    legend = list(zip(_CHARGE_KEYS, names, strict=False))
    legend += [("+", _("Another offence"))] * (len(ranked) > len(names))
    readings: list[Reading | None] = []
    for name, cases in leaders:
        grade = names.index(name) if name in names else len(names)
        long = f"{name} · {wing.wording.cases(cases)}"
        readings.append(Reading(grade, legend[grade][0], long) if cases >= _FEWEST_CASES else None)
    return legend, readings


def _typical_sentence(wing: Wing, shelf: Shelf) -> tuple[tuple[int, int], str, str, str] | None:
    """The commonest kind of penalty and its median: their rank, class, and short and long wording."""
    _, wording = translations(wing.frame.language).gettext, wing.wording
    group = next(iter(passed(wing, _documents(shelf))), [])
    if (cases := len({document for document, _sentence in group})) < _FEWEST_CASES:
        return None
    sized = sorted((sentence for _document, sentence in group), key=size_of)
    middle = sized[(len(sized) - 1) // 2]
    name, band = wording.penalties[middle.kind], 0
    if middle.kind is Penalty.IMPRISONMENT:
        band, ends = (
            bisect_left(_TERMS, size_of(middle)),
            [wording.quantity(middle.kind, t, None) for t in _TERMS],
        )
        span = _("up to %(size)s") % {"size": ends[band]} if band < len(ends) else _("over %s") % ends[-1]
        name = f"{name} · {span}"
    long = f"{wording.sentence(middle)} · {wording.cases(cases)}"
    return (-list(Penalty).index(middle.kind), band), name, wording.size(middle), long


def _sentences(wing: Wing, shelves: Sequence[Shelf]) -> _Scale:
    typical = [_typical_sentence(wing, shelf) for shelf in shelves]
    names = [name for _rank, name in sorted({own[:2] for own in typical if own})]

    def reading(name: str, short: str, long: str) -> Reading:
        grade = names.index(name)
        return Reading(grade, short if 0 < text_width(short) <= _WIDEST_VALUE else str(grade + 1), long)

    legend = [(str(number), name) for number, name in enumerate(names, 1)]
    return legend, [reading(*own[1:]) if own else None for own in typical]


def lenses(wing: Wing, shelves: Sequence[Shelf]) -> Iterator[Lens]:
    """Only those that tell shelves apart in this collection."""
    _ = translations(wing.frame.language).gettext
    offered = (
        Lens("year", _("Year"), _("The median year of each shelf’s documents."), *_years(wing, shelves)),
        Lens(
            "charge",
            _("Charge"),
            _("The commonest offence on each shelf. It is not true of every case there."),
            *_charges(wing, shelves),
            is_ordered=False,
        ),
        Lens(
            "sentence",
            _("Typical sentence"),
            _("The commonest kind of penalty on each shelf, and its median. It predicts no other case."),
            *_sentences(wing, shelves),
        ),
        Lens(
            "cited",
            _("How much cited"),
            _("How many documents of this collection cite a document on each shelf, on average."),
            *_cited(wing, shelves),
        ),
        Lens(
            "distance",
            _("Distance between shelves"),
            _("How far each shelf’s wording is from its neighbours’: 0 is the same, about 100 is unrelated."),
            *_distances(wing, shelves),
        ),
    )
    return (lens for lens in offered if len(lens.legend) > 1)
