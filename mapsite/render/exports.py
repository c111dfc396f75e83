"""The JSON Lines files under `data/`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mapsite.render.frame import shelf_url
from mapsite.topics.atlas import Atlas


def _documents(atlas: Atlas) -> Iterator[dict[str, object]]:
    collection = atlas.collection
    shelves = defaultdict(list)
    for shelf in atlas.shelves():
        for placement in () if shelf.inner else shelf.placements:
            shelves[placement.document].append(shelf.id)
    for document, entry in enumerate(collection.entries):
        card = entry.card
        yield {
            "id": card.id,
            "collection": collection.id,
            "title": card.title,
            "url": collection.url_of(entry),
            "language": card.language,
            "date": card.date and card.date.isoformat(),
            "shelf": atlas.main_shelves[document],
            "shelves": shelves[document],
            "court": card.court or None,
            "keywords": card.keywords,
            "original_url": card.original_url or None,
            "outcome": None,
            "charges": card.charges,
            "articles": [],
            "sentences": [],
            "citations": [],
            "estimates": [],
            "metadata": card.metadata,
        }


def _shelves(atlas: Atlas) -> Iterator[dict[str, object]]:
    sections = {section.id: section.name for section in atlas.sections}
    for shelf in atlas.shelves():
        yield {
            "id": shelf.id,
            "collection": atlas.collection.id,
            "url": shelf_url(shelf),
            "name": shelf.name,
            "labels": shelf.labels,
            "section": shelf.section,
            "section_name": sections[shelf.section],
            "parent": shelf.parent,
            "x": shelf.x,
            "y": shelf.y,
            "size": shelf.size,
        }


def _write(path: Path, rows: Iterable[dict[str, object]]) -> None:
    # Half a surrogate pair in someone's metadata comes out as the JSON escape that it came in as.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def write_exports(folder: Path, atlases: Sequence[Atlas]) -> None:
    _write(folder / "data/documents.jsonl", (row for atlas in atlases for row in _documents(atlas)))
    _write(folder / "data/shelves.jsonl", (row for atlas in atlases for row in _shelves(atlas)))
