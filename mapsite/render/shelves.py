"""The pages of sections and shelves."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mapsite.render.addresses import charge_url, section_url, shelf_url
from mapsite.render.distributions import Distribution, commonest_charges, distributions
from mapsite.render.documents import Excerpts
from mapsite.render.drawing import draw_inner, draw_section
from mapsite.render.excerpts import KnownNames
from mapsite.render.frame import Item, Link, newest_first
from mapsite.render.wing import Wing
from mapsite.topics.atlas import Section, Shelf

_TYPICAL = 3
_FEWEST_FOR_TYPICAL = 10
_CHARGES = 3
_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_ARROWS = "↑↗→↘↓↙←↖"


def _neighbours(shelf: Shelf, floor: Sequence[Shelf]) -> list[tuple[str, Shelf]]:
    by_step = {(other.x - shelf.x, other.y - shelf.y): other for other in floor}
    return [(arrow, by_step[step]) for step, arrow in zip(_STEPS, _ARROWS, strict=True) if step in by_step]


def _charges(wing: Wing, documents: list[int]) -> list[tuple[Link, int, list[Distribution]]]:
    return [
        (Link(name, charge_url(wing.collection, name)), count, distributions(wing, documents, name))
        for name, count in commonest_charges(wing, documents)[:_CHARGES]
    ]


def _most_cited(wing: Wing, documents: list[int]) -> list[tuple[Link, int]]:
    counts = +Counter({document: wing.times_cited(document) for document in documents})
    return [(Link(*wing.listings[document][:2]), count) for document, count in counts.most_common(_TYPICAL)]


def write_shelves(folder: Path, wing: Wing, excerpts: Excerpts) -> None:
    names = KnownNames(entry.card for entry in wing.collection.entries)

    def write(url: str, template: str, section: Section, **context: object) -> None:
        hue = wing.hues[section.id]
        wing.write(folder, url, template, section=section, hue=hue, locator=wing.locator, **context)

    def write_shelf(shelf: Shelf, section: Section, floor: Sequence[Shelf], parents: list[Shelf]) -> None:
        documents = [placement.document for placement in shelf.placements]
        items = [
            Item(
                wing.listings[document],
                f"#b{blocks.start}" * bool(blocks.start and wing.frame.holds_text),
                names.struck_from(excerpts.get((shelf.id, document), "")),
                cited=wing.times_cited(document),
            )
            for document, blocks in (shelf.placements[:_TYPICAL] if shelf.inner else shelf.placements)
        ]
        write(
            shelf_url(shelf),
            "shelf.html",
            section,
            shelf=shelf,
            parents=parents,
            neighbours=_neighbours(shelf, floor),
            drawing=draw_inner(shelf, section, wing.hues[section.id]),
            typical=items[:_TYPICAL] if shelf.size >= _FEWEST_FOR_TYPICAL else [],
            documents=[] if shelf.inner else newest_first(items),
            charges=_charges(wing, documents),
            most_cited=_most_cited(wing, documents),
        )
        for inner in shelf.inner:
            write_shelf(inner, section, shelf.inner, [*parents, shelf])

    for section in wing.atlas.sections:
        drawing = draw_section(wing.atlas, wing.hues, section)
        write(section_url(section), "section.html", section, drawing=drawing)
        for shelf in section.shelves:
            write_shelf(shelf, section, wing.ground_floor, [])
