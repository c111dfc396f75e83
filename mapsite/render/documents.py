"""Document pages and their texts for search, written by the workers one crate at a time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from mapsite.annotations import Part, PartKind, Span
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import by_crate
from mapsite.document import Block, Card, Document, Kind, block_at, block_starts
from mapsite.progress import Progress
from mapsite.render.excerpts import excerpt
from mapsite.render.frame import Frame, Listing
from mapsite.render.margin import Margin, margins
from mapsite.render.templating import environment, write_page
from mapsite.render.wing import Wing
from mapsite.render.wording import Wording
from mapsite.search.index import index_url
from mapsite.search.texts import write_text
from mapsite.workers import Workers

Excerpts = dict[tuple[str, int], str]
"""By shelf id and document."""

_LONGEST_OUTLINE = 150
_LINK = Markup('{}<a href="{}">{}</a>')


class _Page(NamedTuple):
    document: int
    position: int  # in the crate
    listing: Listing
    card: Card
    parts: tuple[Part, ...]
    margin: Margin
    first_blocks: list[int]  # of its chunks in the search index


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[Kind, list[tuple[int, Block]]]]:
    """Neighbouring blocks of one kind, such as the rows of a table, with their places in the document."""
    return ((kind, list(run)) for kind, run in groupby(enumerate(blocks), lambda placed: placed[1].kind))


def _headings(blocks: Sequence[Block]) -> list[tuple[int, str]]:
    """An article's number and its title are two headings in a row, and one line here."""
    runs = (run for kind, run in _runs(blocks) if kind is Kind.HEADING)
    outline = [(run[0][0], " · ".join(block.text for _, block in run[:2])[:120]) for run in runs]
    return outline[:: -(-len(outline) // _LONGEST_OUTLINE)] if len(outline) > 1 else []


def _linked(
    blocks: Sequence[Block], starts: list[int], links: list[tuple[Span, str]], root: str
) -> list[Block]:
    """With citations as links. Each piece of text is escaped here, or else by the template."""
    by_block = defaultdict(list)
    for span, url in links:
        by_block[block_at(starts, span.start)].append((span, url))
    result = list(blocks)
    for place, own in by_block.items():
        text, done, pieces = blocks[place].text, 0, []
        for (start, end), url in own:
            start, end = start - starts[place], end - starts[place]
            if start >= done and "\t" not in text[start:end]:
                pieces.append(_LINK.format(text[done:start], root + url, text[start:end]))
                done = end
        result[place] = blocks[place]._replace(text=Markup().join([*pieces, text[done:]]))
    return result


def _write_page(
    folder: Path, frame: Frame, wording: Wording, page: _Page, blocks: Sequence[Block], starts: list[int]
) -> None:
    def block_of(span: Span) -> int:
        return block_at(starts, span.start)

    write_page(
        folder,
        page.listing.url,
        "document.html",
        frame.language,
        frame=frame,
        card=page.card,
        margin=page.margin,
        block_of=block_of,
        runs=_runs(_linked(blocks, starts, page.margin.links, "../" * page.listing.url.count("/"))),
        outline=[(block_of(span), wording.parts[kind]) for kind, span in page.parts] or _headings(blocks),
    )


def _telling_blocks(parts: Sequence[Part], starts: list[int]) -> Container[int]:
    """For an excerpt: the order and the facts, where they are known, and not an appended statute."""
    spans = [span for kind, span in parts if kind in (PartKind.ORDER, PartKind.FACTS)]
    telling = {
        place for start, end in spans for place in range(bisect_left(starts, start), bisect_left(starts, end))
    }
    return telling or range(len(starts))


def _as_search_hit(listing: Listing, language: str) -> dict[str, object]:
    date = [environment(language).filters["date"](listing.date)] if listing.date else []
    details = [*date, *listing.details]
    return {"title": listing.title, "url": listing.url, "language": listing.language, "details": details}


def _write_crate(
    folder: Path, index_folder: Path, frame: Frame, crate: Crate, pages: list[_Page]
) -> tuple[int, Excerpts]:
    texts, wording = crate.texts(), Wording(frame.language)
    excerpts = {}
    for page in pages:
        blocks = texts[page.position]
        starts = block_starts(blocks)
        _write_page(folder, frame, wording, page, blocks, starts)
        hit = _as_search_hit(page.listing, frame.language)
        write_text(index_folder, Document(page.card, blocks), page.first_blocks, hit)
        telling = _telling_blocks(page.parts, starts)
        for standing in page.margin.standings:
            passage = [blocks[place] for place in standing.blocks if place in telling]
            excerpts[standing.shelf_id, page.document] = excerpt(passage, standing.labels, page.card)
    return len(pages), excerpts


def write_documents(folder: Path, wing: Wing, workers: Workers, progress: Progress) -> Excerpts:
    entries = wing.collection.entries
    margin_of, index_folder = margins(wing), folder / index_url(wing.collection)
    (folder / wing.listings[0].url).parent.mkdir(parents=True, exist_ok=True)

    def page(document: int) -> _Page:
        entry = entries[document]
        listing, first_blocks = wing.listings[document], wing.index.first_blocks[document]
        return _Page(
            document,
            entry.position,
            listing,
            entry.card,
            entry.ruling.parts,
            margin_of(document),
            first_blocks,
        )

    jobs = (
        (folder, index_folder, wing.frame, crate, list(map(page, documents)))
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
