"""The geometry of a map: sections as countries, shelves as their provinces. `map.html` turns it into SVG."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from mapsite.render.lettering import LINE_HEIGHT, Lettering, fit, force
from mapsite.render.naming import Name, place_far_names, place_name
from mapsite.render.terrain import SEA, Point, Terrain
from mapsite.topics.atlas import Atlas, Section, Shelf
from mapsite.topics.seams import SEAM

_WIDTH = 1200
_CELL_WIDTHS = range(100, 260)
_MOST_COLUMNS_FOR_THREE_LABELS = 6
_NEAR = 0.64  # the size of the lettering that zooming in brings out
_SQUEEZES = (1, 0.92, 0.85, 0.78)
_EMS_ACROSS_A_PHONE = 35
_LOCATOR_CELL = (30, 26)


class Line(NamedTuple):
    text: str
    x: int
    y: int
    size: float
    is_minor: bool = False


class Cell(NamedTuple):
    shelf: Shelf
    path: str
    dot: tuple[int, int, float]  # x, y and radius: the fuller the shelf, the larger
    lines: list[Line]
    near_lines: list[Line]
    far_lines: Sequence[Line] = ()


class Country(NamedTuple):
    section: Section
    number: int
    hue: int
    path: str
    is_faint: bool = False
    cells: Sequence[Cell] = ()
    name: Sequence[Line] = ()
    near_name: Sequence[Line] = ()
    far_name: Sequence[Line] = ()


class Drawing(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    cell_width: int
    cell_height: int
    label_size: int
    coast: str
    countries: list[Country]

    @property
    def view_box(self) -> str:
        return f"{self.left} {self.top} {self.width} {self.height}"

    @property
    def shelves(self) -> list[Shelf]:
        """In the order in which they are drawn."""
        return [cell.shelf for country in self.countries for cell in country.cells]


def _lines(letterings: Sequence[Lettering], x: float, top: float) -> list[Line]:
    lines = []
    for rank, (texts, size) in enumerate(letterings):
        for text in texts:
            lines.append(Line(text, round(x), round(top + 0.88 * size), round(size, 1), rank > 0))
            top += size * LINE_HEIGHT
    return lines


class _Sheet:
    """One terrain at one scale."""

    def __init__(self, owners: Mapping[Point, str], columns: int) -> None:
        self.terrain = Terrain(owners)
        self.width = min(max(_WIDTH // columns, _CELL_WIDTHS.start), _CELL_WIDTHS.stop)
        self.height = 46 + round(self.width * 0.42)
        self.label_size = round(9 + self.width / 26)
        self.margin = 0.08 * self.height
        self.dot_room = 1.4 * self.label_size

    @property
    def room(self) -> float:
        """For words, above a cell's dot."""
        return self.height - 2 * self.margin - self.dot_room

    def outline(self, cells: frozenset[Point]) -> str:
        return self.terrain.outline(cells, self.width, self.height)

    def _stack(
        self, labels: Sequence[str], most: int, size: float, width: float, room: float
    ) -> list[Lettering]:
        """The best labels that fit. Only if none does is a word broken between syllables."""
        stack: list[Lettering] = []
        for label in labels:
            left = room - sum(lettering.height for lettering in stack)
            if len(stack) < most and (lettering := fit(label, width, left, (size * s for s in _SQUEEZES))):
                stack.append(lettering)
        if not stack and labels and room > self.room / 2:
            stack.append(force(labels[0], width, room, size * _SQUEEZES[-1]))
        return stack

    def cell(self, shelf: Shelf, labels: Sequence[str], most: int, fullest: int, covered: float = 0) -> Cell:
        """`covered` is the height that the section's name takes from its top."""
        left, right, ceiling = self.terrain.clearing((shelf.x, shelf.y))
        x, top = (left + right) / 2 * self.width, shelf.y * self.height + self.margin
        width = min(right - left - 0.05, 0.94) * self.width
        lowered = max(0, ceiling * self.height + 2 - top)
        stack = self._stack(labels, most, self.label_size, width, self.room - max(covered, lowered))
        height = sum(lettering.height for lettering in stack)
        foot = self.room - min((self.room - max(covered, lowered) - height) / 2, 0.2 * self.room) * bool(
            stack
        )
        near_room = foot - max(covered * _NEAR + 3 * bool(covered), lowered)
        near = self._stack(shelf.lettering, 6, self.label_size * _NEAR, 0.92 * width, near_room)
        radius = round(self.label_size * (0.1 + 0.5 * math.sqrt(shelf.size / fullest)), 1)
        return Cell(
            shelf,
            self.outline(frozenset({(shelf.x, shelf.y)})),
            (round(x), round(top + foot + self.dot_room / 2), radius),
            _lines(stack, x, top + foot - height),
            _lines(near, x, top + foot - sum(lettering.height for lettering in near)),
        )

    def drawing(self, cells: Sequence[Point], countries: list[Country], sea: float = SEA) -> Drawing:
        """Framed round `cells`."""
        xs, ys = zip(*cells, strict=True)
        return Drawing(
            round((min(xs) - sea) * self.width),
            round((min(ys) - sea) * self.height),
            round((max(xs) - min(xs) + 1 + 2 * sea) * self.width),
            round((max(ys) - min(ys) + 1 + 2 * sea) * self.height),
            self.width,
            self.height,
            self.label_size,
            self.outline(frozenset(self.terrain.owners)),
            countries,
        )


def _owners(atlas: Atlas) -> dict[Point, str]:
    return {cell: section.id for section in atlas.sections for cell in section.cells}


def _telling_first(section: Section) -> dict[str, list[str]]:
    """Each shelf's labels, with those last that the section's name or a fuller shelf shows already."""
    shown = section.name.lower()
    labels = {}
    for shelf in sorted(section.shelves, key=lambda shelf: -shelf.size):
        stale = [own for own in shelf.lettering if own.replace(SEAM, "").lower().removesuffix("s") in shown]
        labels[shelf.id] = sorted(shelf.lettering[:4], key=stale.__contains__)
        shown += " " + "".join(labels[shelf.id][:1]).replace(SEAM, "").lower()
    return labels


def _name_lines(name: Name | None, down: float = 0, factor: float = 1) -> list[Line]:
    if not name:
        return []
    return _lines([name.lettering._replace(size=name.lettering.size * factor)], name.x, name.top + down)


def draw_map(atlas: Atlas, hues: Mapping[str, int], nameless: str) -> Drawing:
    columns = atlas.grid.width
    sheet = _Sheet(_owners(atlas), columns)
    size, fullest = (sheet.width, sheet.height), max(shelf.size for shelf in atlas.shelves())
    most = 3 if columns <= _MOST_COLUMNS_FOR_THREE_LABELS else 2 if columns <= 9 else 1
    far_names = place_far_names(atlas.sections, size, columns, (columns + 2 * SEA) * sheet.width / 30)
    countries = []
    for number, section in enumerate(atlas.sections, 1):
        name = place_name(section, section.lettering or nameless, size, sheet.room, 13 + sheet.label_size)
        # A name that leaves no room for a label stands in the middle of what there is.
        spare = sheet.room - name.lettering.height
        down = sheet.margin + (spare / 2 if spare < 2 * sheet.label_size else 3)
        covered = dict.fromkeys(name.cells, name.lettering.height + down - sheet.margin + 3)
        labels = _telling_first(section)
        countries.append(
            Country(
                section,
                number,
                hues[section.id],
                sheet.outline(section.cells),
                cells=[
                    sheet.cell(shelf, labels[shelf.id], most, fullest, covered.get((shelf.x, shelf.y), 0))
                    for shelf in section.shelves
                ],
                name=_name_lines(name, down),
                near_name=_name_lines(name, sheet.margin + 3, _NEAR),
                far_name=_name_lines(far_names.get(section.id)),
            )
        )
    return sheet.drawing([(0, 0), (columns - 1, atlas.grid.height - 1)], countries)


def _far_labels(sheet: _Sheet, shelves: Sequence[Shelf], size: float) -> dict[str, Lettering]:
    """Each shelf's best label that fits and that no fuller shelf has, or else its number in the list."""
    shown: set[str] = set()
    labels = {}
    for number, shelf in enumerate(sorted(shelves, key=lambda shelf: -shelf.size), 1):
        labels[shelf.id] = Lettering([str(number)], min(size, 0.6 * sheet.height))
        for label in shelf.lettering:
            if label not in shown and (own := fit(label, 0.88 * sheet.width, 0.8 * sheet.height, [size])):
                labels[shelf.id] = own
                shown.add(label)
                break
    return labels


def _enlarged(sheet: _Sheet, shelves: Sequence[Shelf], columns: int) -> list[Cell]:
    """Where a phone would shrink the labels too far, each shelf also has one large one."""
    fullest, size = (
        max(shelf.size for shelf in shelves),
        (columns + 2 * SEA) * sheet.width / _EMS_ACROSS_A_PHONE,
    )
    far = _far_labels(sheet, shelves, size) if size > 1.15 * sheet.label_size else {}
    cells = []
    for shelf in shelves:
        cell = sheet.cell(shelf, shelf.lettering, 4, fullest)._replace(near_lines=[])
        if label := far.get(shelf.id):
            top = (shelf.y + 0.5) * sheet.height - label.height / 2
            cell = cell._replace(far_lines=_lines([label], cell.dot[0], top))
        cells.append(cell)
    return cells


def draw_section(atlas: Atlas, hues: Mapping[str, int], section: Section) -> Drawing:
    """That part of the map, enlarged."""
    xs = [x for x, _ in section.cells]
    sheet = _Sheet(_owners(atlas), max(max(xs) - min(xs) + 2, 7))
    countries = [
        Country(other, 0, hues[other.id], sheet.outline(other.cells), is_faint=True)
        for other in atlas.sections
        if other is not section
    ]
    cells = _enlarged(sheet, section.shelves, max(xs) - min(xs) + 1)
    countries.append(Country(section, 0, hues[section.id], sheet.outline(section.cells), cells=cells))
    return sheet.drawing(sorted(section.cells), countries)


def draw_inner(shelf: Shelf, section: Section, hue: int) -> Drawing | None:
    """The map within a large shelf."""
    if not (grid := shelf.inner_grid):
        return None
    cells = list(product(range(grid.width), range(grid.height)))
    sheet = _Sheet(dict.fromkeys(cells, section.id), max(grid.width + 1, 7))
    shelves = _enlarged(sheet, shelf.inner, grid.width)
    country = Country(section, 0, hue, sheet.outline(frozenset(cells)), cells=shelves)
    return sheet.drawing(cells, [country])


def draw_locator(atlas: Atlas, hues: Mapping[str, int]) -> Drawing:
    """The sections alone, small, for "you are here"."""
    terrain, (width, height) = Terrain(_owners(atlas)), _LOCATOR_CELL
    countries = [
        Country(section, 0, hues[section.id], terrain.outline(section.cells, width, height, stride=2))
        for section in atlas.sections
    ]
    size = (atlas.grid.width + 1) * width, (atlas.grid.height + 1) * height
    return Drawing(-width // 2, -height // 2, *size, width, height, 0, "", countries)
