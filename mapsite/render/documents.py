"""Document pages and their texts for search, written by the workers one crate at a time."""

from bisect import bisect_left
from collections.abc import Container, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from mapsite.annotations import Part, PartKind, Span
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry, by_crate
from mapsite.document import Block, Card, Document, block_at, block_starts
from mapsite.progress import Progress
from mapsite.render.addresses import folder_of, seen_from
from mapsite.render.excerpts import excerpt
from mapsite.render.frame import Frame, Listing
from mapsite.render.margin import Margin, margins
from mapsite.render.templating import write_page
from mapsite.render.text import headings, text_html
from mapsite.render.wing import Wing
from mapsite.render.wording import Wording
from mapsite.search.texts import TextFolder, text_shards, write_texts
from mapsite.workers import Workers

Excerpts = dict[tuple[str, int], str]
"""By shelf id and document."""


class _Page(NamedTuple):
    document: int
    position: int  # in the crate
    listing: Listing
    card: Card
    item_type: str
    parts: tuple[Part, ...]
    margin: Margin
    first_blocks: list[int]  # of its chunks in the search index


def _item_type(entry: Entry) -> str:
    """For Zotero. A text that nothing shows to be a judgment is not called one."""
    if entry.card.is_legislation:
        return "statute"
    return "case" if entry.card.court or entry.keys or entry.ruling.outcome else "document"


def _write_page(
    folder: Path, frame: Frame, wording: Wording, page: _Page, blocks: Sequence[Block], starts: list[int]
) -> None:
    def block_of(span: Span) -> int:
        return block_at(starts, span.start)

    here = folder_of(page.listing.url)
    links = ((span, seen_from(url, here)) for span, url in page.margin.links)
    write_page(
        folder,
        page.listing.url,
        "document.html",
        frame,
        item_type=page.item_type,
        card=page.card,
        margin=page.margin,
        block_of=block_of,
        text=text_html(blocks, starts, links) if blocks else "",
        has_parts=bool(page.parts),
        outline=[(block_of(span), wording.parts[kind]) for kind, span in page.parts] or headings(blocks),
    )


def _telling_blocks(parts: Sequence[Part], starts: list[int]) -> Container[int]:
    """For an excerpt: the order and the facts, where they are known, and not an appended statute."""
    spans = [span for kind, span in parts if kind in (PartKind.ORDER, PartKind.FACTS)]
    telling = {
        place for start, end in spans for place in range(bisect_left(starts, start), bisect_left(starts, end))
    }
    return telling or range(len(starts))


def _as_search_hit(listing: Listing) -> dict[str, object]:
    return {
        "title": listing.title,
        "url": listing.url,
        "language": listing.language,
        "details": listing.details,
    }


def _write_crate(
    folder: Path, text_folder: TextFolder, frame: Frame, crate: Crate, packed: bytes
) -> tuple[int, Excerpts]:
    texts, wording = crate.texts() if frame.holds_text else None, Wording(frame.language)
    pages = msgspec.json.decode(packed, type=list[_Page])
    excerpts = {}
    shards: dict[str, bytes] = {}
    for page in pages:
        blocks = texts[page.position] if texts else ()
        starts = block_starts(blocks)
        _write_page(folder, frame, wording, page, blocks, starts)
        hit = _as_search_hit(page.listing)
        shards.update(text_shards(Document(page.card, blocks), page.first_blocks if blocks else [0], hit))
        telling = _telling_blocks(page.parts, starts)
        for standing in page.margin.standings if blocks else ():
            passage = [blocks[place] for place in range(*standing.blocks) if place in telling]
            excerpts[standing.shelf_id, page.document] = excerpt(passage, standing.labels, page.card)
    write_texts(text_folder, shards)
    return len(pages), excerpts


def write_documents(folder: Path, wing: Wing, workers: Workers, progress: Progress) -> Excerpts:
    entries = wing.collection.entries
    margin_of = margins(wing)
    (folder / wing.listings[0].url).parent.mkdir(parents=True, exist_ok=True)

    def page(document: int) -> _Page:
        entry = entries[document]
        listing, first_blocks = wing.listings[document], wing.index.first_blocks[document]
        return _Page(
            document,
            entry.position,
            listing,
            entry.card,
            _item_type(entry),
            entry.ruling.parts if wing.frame.holds_text else (),
            margin_of(document),
            first_blocks,
        )

    # Pickling so many small records would take several times as long.
    jobs = (
        (folder, wing.index.texts, wing.frame, crate, msgspec.json.encode(list(map(page, documents))))
        for crate, documents in by_crate(entries).items()
    )
    excerpts: Excerpts = {}
    stage, done = f"Writing {wing.collection.id}", 0
    progress(stage, done, len(entries))
    for count, found in workers.run(_write_crate, jobs):
        excerpts |= found
        done += count
        progress(stage, done, len(entries))
    return excerpts
