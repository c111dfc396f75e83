"""The search page, and the shards that tell it of documents, filters and shelves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from msgspec import json

from mapsite.document import digest
from mapsite.render.addresses import shelf_url
from mapsite.render.frame import Frame
from mapsite.render.subjects import subjects
from mapsite.render.templating import write_page
from mapsite.render.wing import Wing
from mapsite.search.everyday import everyday_words
from mapsite.search.folding import character_table, reference_key
from mapsite.search.index import index_url
from mapsite.search.shards import write_json, write_lookup
from mapsite.search.texts import text_name
from mapsite.settings import Settings

_PAGES_OFFERED = 2000
_NAMES_TO_A_SHARD = 4000  # of documents' texts


def _filter(values: Iterable[Iterable[tuple[str, str]]]) -> dict[str, object]:
    """From each document's (value, name) pairs. One number stands for a list of one."""
    numbers: dict[tuple[str, str], int] = {}
    own = [[numbers.setdefault(value, len(numbers)) for value in dict.fromkeys(pairs)] for pairs in values]
    return {"choices": list(numbers), "of": _compact(own)}


def _compact(lists: Iterable[list[int]]) -> list[int | list[int]]:
    return [numbers[0] if len(numbers) == 1 else numbers for numbers in lists]


def _filters(wing: Wing) -> dict[str, object]:
    entries, names = wing.collection.entries, {section.id: section.name for section in wing.atlas.sections}
    sections = (
        [wing.ground_floor[place].section for place in wing.ground_shelves[n]] for n in range(len(entries))
    )
    return {
        "section": _filter([(section, names[section]) for section in own] for own in sections),
        "year": _filter([(str(e.card.date.year),) * 2] if e.card.date else [] for e in entries),
        "charge": _filter([(name, name) for name in e.ruling.charge_names] for e in entries),
        "court": _filter([(e.card.court, e.card.court)] if e.card.court else [] for e in entries),
    }


def _references(wing: Wing) -> dict[str, object]:
    """Documents by their own citations, and by the parallel ones under which others cite them."""
    entries = wing.collection.entries
    documents: dict[str, dict[int, None]] = defaultdict(dict)
    for document, entry in enumerate(entries):
        references = [*entry.keys, *(key.partition(" ")[2] for key in entry.ruling.case_keys)]
        if authority := wing.register.as_authority.get(document):
            references += sorted(authority.parallels)
        for reference in references:
            documents[reference_key(reference, wing.index.is_chinese)][document] = None
    return {key: list(found) for key, found in documents.items() if key}


def _write_shards(site: Path, wing: Wing, settings: Settings) -> dict[str, object]:
    folder, index = site / index_url(wing.collection), wing.index
    entries = wing.collection.entries
    write_json(folder / "everyday.js", everyday_words(wing.frame.language, settings.words.everyday))
    named = subjects(wing)
    offered = (*named["charges"][:_PAGES_OFFERED], *named["authorities"][:_PAGES_OFFERED])
    write_json(
        folder / "pages.js",
        [{"name": s.link.text, "url": s.link.url, "count": len(s.documents)} for s in offered],
    )
    names = [text_name(entry.card) for entry in entries]
    for number, start in enumerate(range(0, len(names), _NAMES_TO_A_SHARD)):
        write_json(folder / f"names-{number}.js", names[start : start + _NAMES_TO_A_SHARD])
    manifest = {
        "stores": {"forms": index.forms, "references": write_lookup(folder, "c", _references(wing))},
        "segments": [
            (own.name, own.positions, own.documents, len(own.chunk_lengths)) for own in index.segments
        ],
        "holdsText": wing.frame.holds_text,
        "endings": index.endings,
        "heavy": index.heavy,
        "chunkLengths": [length for own in index.segments for length in own.chunk_lengths],
        "chunkCounts": [len(blocks) + 1 for blocks in index.first_blocks],
        "namesToAShard": _NAMES_TO_A_SHARD,
        "filters": _filters(wing),
        "cell": (wing.locator.cell_width, wing.locator.cell_height),
        "shelves": [
            {"name": shelf.name, "url": shelf_url(shelf), "x": shelf.x, "y": shelf.y, "size": shelf.size}
            for shelf in wing.ground_floor
        ],
        "shelvesOf": _compact(wing.ground_shelves[document] for document in range(len(entries))),
    }
    if index.is_chinese:
        table = character_table()
        changed = np.flatnonzero(table != np.arange(len(table)))
        manifest["characters"] = ["".join(map(chr, codes)) for codes in (changed, table[changed])]
    write_json(folder / "manifest.js", manifest)
    version = digest(
        json.encode([manifest, names, [entry.fingerprint for entry in entries], wing.listings]).decode(), 8
    )
    return {"folder": index_url(wing.collection), "version": version}


def write_search(site: Path, wings: Sequence[Wing], frame: Frame, settings: Settings) -> None:
    write_page(
        site,
        "search.html",
        "search.html",
        frame,
        collections=[_write_shards(site, wing, settings) | {"number": n} for n, wing in enumerate(wings)],
        locators=[(wing.frame, wing.locator) for wing in wings],
    )
