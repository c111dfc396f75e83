"""Document pages and their texts for search, written by the workers one crate at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from mapsite.annotations import Part, PartKind, Span
from mapsite.cache import Cache, code_version
from mapsite.catalogue.body import Body
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry, by_crate
from mapsite.document import Card, block_at, digest
from mapsite.output import Stage
from mapsite.progress import Progress
from mapsite.render.addresses import folder_of, seen_from
from mapsite.render.excerpts import excerpt
from mapsite.render.frame import Frame, Listing
from mapsite.render.ledger import Ledger
from mapsite.render.margin import Blocks, Margin, margins
from mapsite.render.templating import page_bytes, templates_version
from mapsite.render.text import headings, text_html
from mapsite.render.wing import Wing
from mapsite.render.wording import Wording
from mapsite.search.shards import QUICKEST, TEXT_LEVEL, scripts
from mapsite.search.texts import text_chunks, text_shard
from mapsite.text.language import family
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


_PAGES = msgspec.json.Decoder(_Page)


def _item_type(entry: Entry) -> str:
    """For Zotero. A text that nothing shows to be a judgment is not called one."""
    if entry.card.is_legislation:
        return "statute"
    return "case" if entry.card.court or entry.keys or entry.ruling.outcome else "document"


class _Sheet(NamedTuple):
    page: _Page
    body: Body


def _text(sheet: _Sheet) -> str:
    page, body = sheet
    here = folder_of(page.listing.url)
    links = ((span, seen_from(url, here)) for span, url in page.margin.links)
    return text_html(body, links) if body else ""


def _html(frame: Frame, wording: Wording, sheet: _Sheet, text: str) -> bytes:
    page, body = sheet

    def block_of(span: Span) -> int:
        return block_at(body.starts, span.start)

    return page_bytes(
        page.listing.url,
        "document.html",
        frame,
        item_type=page.item_type,
        card=page.card,
        margin=page.margin,
        block_of=block_of,
        text=text,
        has_parts=bool(page.parts),
        outline=[(block_of(span), wording.parts[kind]) for kind, span in page.parts] or headings(body),
    )


def _write_pages(ledger: Ledger, frame: Frame, sheets: Sequence[_Sheet], inputs: Sequence[bytes]) -> None:
    """A step at a time for all pages, so that its code stays in the processor's cache."""
    pairs = zip(sheets, inputs, strict=True)
    stale = [(sheet, own) for sheet, own in pairs if not ledger.carry_over(sheet.page.listing.url, own)]
    wording, texts = Wording(frame.language), [_text(sheet) for sheet, _ in stale]
    files = [_html(frame, wording, sheet, text) for (sheet, _), text in zip(stale, texts, strict=True)]
    for (sheet, own), data in zip(stale, files, strict=True):
        ledger.write(sheet.page.listing.url, own, data)


def _telling_blocks(parts: Sequence[Part], body: Body, blocks: Blocks) -> Iterator[int]:
    """For an excerpt: the order and the facts, where they are known, and not an appended statute."""
    spans = [span for kind, span in parts if kind in (PartKind.ORDER, PartKind.FACTS)]
    for start, end in spans or [Span(0, len(body.text) + 1)]:
        first, stop = bisect_left(body.starts, start), bisect_left(body.starts, end)
        yield from range(max(first, blocks.start), min(stop, blocks.stop))


def _excerpts(sheet: _Sheet) -> Iterator[tuple[tuple[str, int], str]]:
    page, body = sheet
    for standing in page.margin.standings if body else ():
        telling = _telling_blocks(page.parts, body, standing.blocks)
        yield (standing.shelf_id, page.document), excerpt(body, telling, standing.labels, page.card)


def _as_search_hit(listing: Listing) -> dict[str, object]:
    return {
        "title": listing.title,
        "url": listing.url,
        "language": listing.language,
        "details": listing.details,
    }


def _write_search_texts(ledger: Ledger, folder: str, sheets: Sequence[_Sheet], level: int) -> None:
    inputs, shards = {}, []
    for page, body in sheets:
        hit, first_blocks = _as_search_hit(page.listing), page.first_blocks if body else [0]
        own = msgspec.json.encode([page.position, page.card.names, hit, first_blocks])
        for name, chunk in text_chunks(page.card, first_blocks, len(body)):
            if not ledger.carry_over(url := f"{folder}/{name}", own):
                inputs[url] = own
                shards.append(text_shard(page.card, body, chunk, hit))
    for (url, own), script in zip(inputs.items(), scripts(shards, level), strict=True):
        ledger.write(url, own, script)


def _write_crate(
    stage: Stage, version: str, text_folder: str, frame: Frame, crate: Crate, packed: bytes
) -> tuple[Excerpts, Path]:
    """The path is of the crate's ledger."""
    # A crate is never rewritten, so its name stands for its texts.
    ledger = Ledger(stage, digest(f"{version} {crate.path.name} {text_folder} {frame.holds_text}", 32))
    framing = digest(repr(frame), 32).encode()
    inputs = msgspec.json.decode(packed, type=list[msgspec.Raw])
    pages = [_PAGES.decode(own) for own in inputs]
    bodies = crate.bodies(page.position for page in pages) if frame.holds_text else [Body()] * len(pages)
    sheets = list(map(_Sheet, pages, bodies, strict=True))
    _write_pages(ledger, frame, sheets, [framing + bytes(own) for own in inputs])
    _write_search_texts(
        ledger, text_folder, sheets, QUICKEST if family(frame.language) == "zh" else TEXT_LEVEL
    )
    return dict(chain.from_iterable(map(_excerpts, sheets))), ledger.close()


def write_documents(stage: Stage, wing: Wing, workers: Workers, cache: Cache, progress: Progress) -> Excerpts:
    entries = wing.collection.entries
    crates, margin_of = by_crate(entries), margins(wing)
    (stage.site / wing.listings[0].url).parent.mkdir(parents=True, exist_ok=True)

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

    shared = (stage, f"{code_version()} {templates_version()}", wing.index.texts, wing.frame)
    # Pickling so many small records would take several times as long.
    jobs = ((*shared, crate, msgspec.json.encode(list(map(page, own)))) for crate, own in crates.items())
    excerpts: Excerpts = {}
    step, done = f"Writing {wing.collection.id}", 0
    progress(step, done, len(entries))
    for crate, (found, ledger) in zip(crates, workers.run(_write_crate, jobs), strict=True):
        # A crate stays out of the cache for its masked names, which could be guessed from the ledger too.
        if cache.keeps(crate.files[0]):
            cache.keep(ledger)
        excerpts |= found
        done += len(crates[crate])
        progress(step, done, len(entries))
    return excerpts
