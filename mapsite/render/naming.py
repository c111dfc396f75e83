"""Where a section's name stands on the map, seen from the usual distance and from afar."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mapsite.render.lettering import Lettering, fit, force
from mapsite.render.terrain import SEA, Point
from mapsite.topics.atlas import Section

_BOLD = 1.04
_LONGEST_STRIP = 4
_OWN_GROUND = 0.7  # the share of a far name that must lie on its own section


class Name(NamedTuple):
    lettering: Lettering
    x: float  # of its middle
    top: float
    cells: Sequence[Point] = ()  # whose labels make room for it


def _middle(section: Section) -> list[float]:
    return [sum(axis) / len(section.cells) + 0.5 for axis in zip(*section.cells, strict=True)]


def _strips(cells: frozenset[Point]) -> Iterator[list[Point]]:
    for (x, y), length in product(sorted(cells), range(1, _LONGEST_STRIP + 1)):
        if cells.issuperset(strip := [(x + step, y) for step in range(length)]):
            yield strip


def place_name(section: Section, text: str, cell: Point, room: float, largest: int) -> Name:
    """Across the top of a run of cells: large, near the middle, and over few shelves."""
    sizes, middle = range(largest, largest // 2 - 1, -1), _middle(section)

    def fitted(length: int) -> Lettering:
        width = (length - 0.18) * cell[0] / _BOLD
        return (
            fit(text, width, room, sizes, whole=True)
            or fit(text, width, room, sizes[-2:])
            or force(text, width, room, sizes[-1] - 1)
        )

    fits = {length: fitted(length) for length in range(1, _LONGEST_STRIP + 1)}

    def merit(strip: list[Point]) -> float:
        (x, y), (lines, size) = strip[0], fits[len(strip)]
        off_centre = math.dist((x + len(strip) / 2, y + 0.5), middle)
        return 25 * size / largest - 1.2 * len(strip) - len(lines) - 1.5 * off_centre

    strip = max(_strips(section.cells), key=merit)
    return Name(fits[len(strip)], (strip[0][0] + len(strip) / 2) * cell[0], strip[0][1] * cell[1], strip)


def _overlap(one: Name, other: Name) -> bool:
    gap = abs(one.x - other.x) - (one.lettering.width + other.lettering.width) / 2
    return gap < 4 and -other.lettering.height - 4 < other.top - one.top < one.lettering.height + 4


def _far_candidates(section: Section, text: str, cell: Point, columns: int, size: float) -> Iterator[Name]:
    middle = _middle(section)
    spots = sorted(
        {(x + dx, y + dy) for x, y in section.cells for dx in (0.25, 0.5, 0.75, 1) for dy in (0.5, 1)},
        key=lambda spot: (math.dist(spot, middle), spot),
    )
    for ems in (8, 10, 6):
        if not (lettering := fit(text, ems * size, 2.4 * size, [size, 0.9 * size], whole=True)):
            continue
        across, down = lettering.width / cell[0], lettering.height / cell[1]
        for x, y in spots:
            ground = [
                (math.floor(x + across * dx / 10), math.floor(y + down * dy)) in section.cells
                for dx in range(-4, 5)
                for dy in (-0.3, 0.3)
            ]
            if sum(ground) >= _OWN_GROUND * len(ground) and across / 2 - SEA <= min(x, columns - x):
                yield Name(lettering, x * cell[0], y * cell[1] - lettering.height / 2)


def place_far_names(sections: Sequence[Section], cell: Point, columns: int, size: float) -> dict[str, Name]:
    """For a phone: the name, else its first part, else the section's number in the list."""
    placed: dict[str, Name] = {}
    for number, section in sorted(enumerate(sections, 1), key=lambda pair: len(pair[1].cells)):
        first_part = re.sub("[,、].*", "…", section.name)
        candidates = (
            name
            for text in filter(None, (section.name, first_part, str(number)))
            for name in _far_candidates(section, text, cell, columns, size)
            if not any(_overlap(name, other) for other in placed.values())
        )
        if name := next(candidates, None):
            placed[section.id] = name
    return placed
