"""Document pages, written by the workers one crate at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry, by_crate
from mapsite.document import Block, Kind
from mapsite.progress import Progress
from mapsite.render.drawing import hues
from mapsite.render.excerpts import excerpt
from mapsite.render.frame import Frame, Link, Listing, section_url, shelf_url
from mapsite.render.templating import write_page
from mapsite.text.language import family
from mapsite.topics.atlas import Atlas
from mapsite.workers import Workers

Excerpts = dict[tuple[str, int], str]
"""By shelf id and document."""

_LONGEST_OUTLINE = 150


class Standing(NamedTuple):
    """One of the shelves that a document stands on."""

    shelf_id: str
    shelf: Link
    section: Link
    hue: int
    labels: tuple[str, ...]
    blocks: range


class _Page(NamedTuple):
    document: int
    entry: Entry
    url: str
    standings: list[Standing]  # the main one first
    similar: list[Listing]


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[Kind, list[tuple[int, Block]]]]:
    """Neighbouring blocks of one kind, such as the rows of a table, with their places in the document."""
    return ((kind, list(run)) for kind, run in groupby(enumerate(blocks), lambda placed: placed[1].kind))


def _outline(blocks: Sequence[Block]) -> list[tuple[int, str]]:
    """An article's number and its title are two headings in a row, and one line here."""
    runs = (run for kind, run in _runs(blocks) if kind is Kind.HEADING)
    outline = [(run[0][0], " · ".join(block.text for _, block in run[:2])[:120]) for run in runs]
    return outline[:: -(-len(outline) // _LONGEST_OUTLINE)] if len(outline) > 1 else []


def _write_crate(folder: Path, frame: Frame, crate: Crate, pages: list[_Page]) -> tuple[int, Excerpts]:
    texts = crate.texts()
    excerpts = {}
    for page in pages:
        card, blocks = page.entry.card, texts[page.entry.position]
        write_page(
            folder,
            page.url,
            "document.html",
            frame.language,
            frame=frame,
            card=card,
            runs=_runs(blocks),
            outline=_outline(blocks),
            standings=page.standings,
            similar=page.similar,
        )
        for standing in page.standings:
            passage = blocks[standing.blocks.start : standing.blocks.stop]
            is_chinese = family(card.language) == "zh"
            excerpts[standing.shelf_id, page.document] = excerpt(
                passage, standing.labels, card.names, is_chinese
            )
    return len(pages), excerpts


def _standings(atlas: Atlas) -> dict[int, list[Standing]]:
    colours = hues(atlas)
    standings: dict[int, list[Standing]] = defaultdict(list)
    for section in atlas.sections:
        for shelf in (shelf for top in section.shelves for shelf in top.walk() if not shelf.inner):
            links = Link(shelf.name, shelf_url(shelf)), Link(section.name, section_url(section))
            for document, blocks in shelf.placements:
                standings[document].append(
                    Standing(shelf.id, *links, colours[section.id], shelf.labels, blocks)
                )
    for document, own in standings.items():
        own.sort(
            key=lambda standing: (standing.shelf_id != atlas.main_shelves[document], standing.blocks.start)
        )
    return standings


def write_documents(
    folder: Path,
    atlas: Atlas,
    frame: Frame,
    listings: Sequence[Listing],
    workers: Workers,
    progress: Progress,
) -> Excerpts:
    entries = atlas.collection.entries
    standings = _standings(atlas)
    (folder / listings[0].url).parent.mkdir(parents=True, exist_ok=True)

    def page(document: int) -> _Page:
        similar = [listings[other] for other in atlas.similar[document]]
        return _Page(document, entries[document], listings[document].url, standings[document], similar)

    jobs = (
        (folder, frame, crate, list(map(page, documents))) for crate, documents in by_crate(entries).items()
    )
    excerpts: Excerpts = {}
    stage, done = f"Writing {atlas.collection.id}", 0
    progress(stage, done, len(entries))
    for count, found in workers.run(_write_crate, jobs):
        excerpts |= found
        done += count
        progress(stage, done, len(entries))
    return excerpts
