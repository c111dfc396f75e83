"""The geometry of a map: sections as countries, shelves as their cells. `map.html` turns it into SVG."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mapsite.render.lettering import LINE_HEIGHT, keeps_words_whole, wrap
from mapsite.render.outlines import Point, outline
from mapsite.topics.atlas import Atlas, Section, Shelf

_WIDTH = 1200
_CELL_WIDTHS = range(100, 280)
_PADDING = 7
_GAUGE_ROOM = 14
_CORNER = 16
_NAME_SIZES = range(25, 11, -1)
_BOLD = 1.06
_LOCATOR_CELL = (20, 16)
_GOLDEN_ANGLE = 137.5


class Line(NamedTuple):
    text: str
    x: int
    y: int
    is_minor: bool = False


class Cell(NamedTuple):
    shelf: Shelf
    x: int
    y: int
    lines: list[Line]
    gauge: int  # a bar's length, for how full the shelf is


class Country(NamedTuple):
    section: Section
    number: int
    hue: int
    path: str
    is_faint: bool = False
    cells: Sequence[Cell] = ()
    name: Sequence[Line] = ()
    name_size: int = 0
    centre: Point = (0, 0)


class Drawing(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    cell_width: int
    cell_height: int
    label_size: int
    countries: list[Country]


class _Scale(NamedTuple):
    width: int
    height: int
    label_size: int

    @classmethod
    def for_columns(cls, columns: int) -> "_Scale":
        width = min(max(_WIDTH // columns, _CELL_WIDTHS.start), _CELL_WIDTHS.stop)
        return cls(width, 46 + round(width * 0.44), round(9 + width / 26))


def hues(atlas: Atlas) -> dict[str, int]:
    """By position, not by size, so that colours stay put as the collection grows."""
    in_order = sorted(atlas.sections, key=lambda section: min(section.cells))
    return {section.id: round(25 + place * _GOLDEN_ANGLE) % 360 for place, section in enumerate(in_order)}


def _strips(cells: frozenset[Point]) -> Iterator[tuple[int, int, int]]:
    """Runs of up to four cells in a row, as x, y and length."""
    for (x, y), length in product(sorted(cells), range(1, 5)):
        if all((x + step, y) in cells for step in range(length)):
            yield x, y, length


def _place_name(section: Section, scale: _Scale) -> tuple[list[Line], int, dict[Point, int]]:
    """The name's lines and size, and the height that it takes from the top of each cell under it."""
    middle = [sum(axis) / len(section.cells) + 0.5 for axis in zip(*section.cells, strict=True)]

    def fitted(length: int) -> tuple[int, list[str]]:
        room = scale.height - _PADDING - _GAUGE_ROOM
        for size in _NAME_SIZES:
            width = (length * scale.width - 2 * _PADDING) / size / _BOLD
            lines = wrap(section.name, width)
            if len(lines) * size * LINE_HEIGHT <= room and (
                size < 15 or keeps_words_whole(section.name, width)
            ):
                return size, lines
        return size, lines[: int(room / size / LINE_HEIGHT)]

    fits = {length: fitted(length) for length in range(1, 5)}

    def merit(strip: tuple[int, int, int]) -> float:
        x, y, length = strip
        size, lines = fits[length]
        return size - 1.2 * length - len(lines) - 1.5 * math.dist((x + length / 2, y + 0.5), middle)

    x, y, length = max(_strips(section.cells), key=merit)
    size, texts = fits[length]
    centre = round((x + length / 2) * scale.width)
    top = y * scale.height + _PADDING
    lines = [
        Line(text, centre, round(top + size * (LINE_HEIGHT * row + 0.95))) for row, text in enumerate(texts)
    ]
    return lines, size, {(x + step, y): round(len(lines) * size * LINE_HEIGHT) + 2 for step in range(length)}


def _cell(shelf: Shelf, labels: Sequence[str], scale: _Scale, fullest: int, covered: int = 0) -> Cell:
    x, y = shelf.x * scale.width, shelf.y * scale.height
    room = scale.height - _PADDING - _GAUGE_ROOM - covered
    pitch = scale.label_size * LINE_HEIGHT
    rows: list[tuple[str, bool]] = []
    for rank, label in enumerate([shelf.name] if shelf.is_curated else labels):
        wrapped = wrap(label, (scale.width - 2 * _PADDING + 4) / scale.label_size)
        if (len(rows) + len(wrapped)) * pitch > room:
            break
        rows += ((text, rank > 0) for text in wrapped)
    top = y + _PADDING + covered + (room - len(rows) * pitch) / 2
    lines = [
        Line(text, x + scale.width // 2, round(top + pitch * row + 0.9 * scale.label_size), is_minor)
        for row, (text, is_minor) in enumerate(rows)
    ]
    return Cell(shelf, x, y, lines, round((scale.width - 2 * _CORNER) * math.sqrt(shelf.size / fullest)))


def _telling_labels(section: Section) -> dict[str, tuple[str, ...]]:
    """One label for each shelf: its best that the section's name and fuller shelves don't show."""
    shown = section.name.lower()
    labels = {}
    for shelf in sorted(section.shelves, key=lambda shelf: -shelf.size):
        fresh = (label for label in shelf.labels[:3] if label.lower().removesuffix("s") not in shown)
        labels[shelf.id] = (*fresh, *shelf.labels)[:1]
        shown += " " + "".join(labels[shelf.id]).lower()
    return labels


def _countries(atlas: Atlas, width: int, height: int, corner: int) -> list[Country]:
    colours = hues(atlas)
    return [
        Country(section, number, colours[section.id], outline(section.cells, width, height, corner))
        for number, section in enumerate(atlas.sections, 1)
    ]


def draw_map(atlas: Atlas) -> Drawing:
    scale = _Scale.for_columns(atlas.grid.width)
    fullest = max(shelf.size for shelf in atlas.shelves())
    is_dense = atlas.grid.width > 9
    countries = []
    for country in _countries(atlas, scale.width, scale.height, _CORNER):
        name, size, covered = _place_name(country.section, scale)
        shelves = country.section.shelves
        labels = _telling_labels(country.section) if is_dense else {s.id: s.labels[:3] for s in shelves}
        cells = [_cell(s, labels[s.id], scale, fullest, covered.get((s.x, s.y), 0)) for s in shelves]
        x, y = sorted(covered)[len(covered) // 2]
        centre = (round((x + 0.5) * scale.width), round((y + 0.5) * scale.height))
        countries.append(country._replace(cells=cells, name=name, name_size=size, centre=centre))
    return Drawing(0, 0, atlas.grid.width * scale.width, atlas.grid.height * scale.height, *scale, countries)


def draw_section(atlas: Atlas, section: Section) -> Drawing:
    """That part of the map, enlarged."""
    xs, ys = zip(*section.cells, strict=True)
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    scale = _Scale.for_columns(max(columns, 5))
    fullest = max(shelf.size for shelf in section.shelves)
    countries = [
        country._replace(cells=[_cell(shelf, shelf.labels[:4], scale, fullest) for shelf in section.shelves])
        if country.section is section
        else country._replace(is_faint=True)
        for country in _countries(atlas, scale.width, scale.height, _CORNER)
    ]
    left, top = min(xs) * scale.width, min(ys) * scale.height
    return Drawing(left, top, columns * scale.width, rows * scale.height, *scale, countries)


def draw_inner(shelf: Shelf, section: Section, hue: int) -> Drawing | None:
    """The map within a large shelf."""
    if not (grid := shelf.inner_grid):
        return None
    scale = _Scale.for_columns(max(grid.width, 5))
    fullest = max(inner.size for inner in shelf.inner)
    path = outline(set(product(range(grid.width), range(grid.height))), scale.width, scale.height, _CORNER)
    country = Country(
        section, 0, hue, path, cells=[_cell(inner, inner.labels[:4], scale, fullest) for inner in shelf.inner]
    )
    return Drawing(0, 0, grid.width * scale.width, grid.height * scale.height, *scale, [country])


def draw_locator(atlas: Atlas) -> Drawing:
    """The sections alone, small, for "you are here"."""
    width, height = _LOCATOR_CELL
    countries = _countries(atlas, width, height, 4)
    return Drawing(0, 0, atlas.grid.width * width, atlas.grid.height * height, width, height, 0, countries)
