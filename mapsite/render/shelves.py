"""The pages of sections and shelves."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mapsite.render.documents import Excerpts
from mapsite.render.drawing import draw_inner, draw_locator, draw_section, hues
from mapsite.render.frame import Frame, Listing, section_url, shelf_url
from mapsite.render.templating import write_page
from mapsite.topics.atlas import Atlas, Section, Shelf

_TYPICAL = 3
_FEWEST_FOR_TYPICAL = 10
_ARROWS = {
    (0, -1): "↑",
    (1, -1): "↗",
    (1, 0): "→",
    (1, 1): "↘",
    (0, 1): "↓",
    (-1, 1): "↙",
    (-1, 0): "←",
    (-1, -1): "↖",
}


class Shelved(NamedTuple):
    listing: Listing
    anchor: str  # of the passage that stands here
    excerpt: str


def _neighbours(shelf: Shelf, floor: Sequence[Shelf]) -> list[tuple[str, Shelf]]:
    by_step = {(other.x - shelf.x, other.y - shelf.y): other for other in floor}
    return [(arrow, by_step[step]) for step, arrow in _ARROWS.items() if step in by_step]


def write_shelves(
    folder: Path, atlas: Atlas, frame: Frame, listings: Sequence[Listing], excerpts: Excerpts
) -> None:
    colours, locator = hues(atlas), draw_locator(atlas)

    def write(url: str, template: str, section: Section, **context: object) -> None:
        shared = {"frame": frame, "section": section, "hue": colours[section.id], "locator": locator}
        write_page(folder, url, template, frame.language, **shared, **context)

    def write_shelf(shelf: Shelf, section: Section, floor: Sequence[Shelf], parents: list[Shelf]) -> None:
        shelved = [
            Shelved(
                listings[document],
                f"#b{blocks.start}" if blocks.start else "",
                excerpts.get((shelf.id, document), ""),
            )
            for document, blocks in (shelf.placements[:_TYPICAL] if shelf.inner else shelf.placements)
        ]
        newest_first = sorted(shelved, key=lambda item: item.listing.date or datetime.date.min, reverse=True)
        write(
            shelf_url(shelf),
            "shelf.html",
            section,
            shelf=shelf,
            parents=parents,
            neighbours=_neighbours(shelf, floor),
            drawing=draw_inner(shelf, section, colours[section.id]),
            typical=shelved[:_TYPICAL] if shelf.size >= _FEWEST_FOR_TYPICAL else [],
            documents=[] if shelf.inner else newest_first,
        )
        for inner in shelf.inner:
            write_shelf(inner, section, shelf.inner, [*parents, shelf])

    ground_floor = [shelf for section in atlas.sections for shelf in section.shelves]
    for section in atlas.sections:
        write(section_url(section), "section.html", section, drawing=draw_section(atlas, section))
        for shelf in section.shelves:
            write_shelf(shelf, section, ground_floor, [])
