"""The files under `data/`. `schema` describes their fields."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import json

from mapsite.annotations import Article, Origin, Sentence, Verdict
from mapsite.render.addresses import shelf_url
from mapsite.render.tables import write_readme
from mapsite.render.wing import Wing
from mapsite.topics.atlas import Atlas


def _without_span(record: Verdict | Sentence | Article) -> dict[str, object]:
    fields = zip(record._fields, record, strict=True)
    return {name: value for name, value in fields if value is not None and name != "span"}


def _citations(wing: Wing, document: int) -> Iterator[dict[str, object]]:
    entries = wing.collection.entries
    for citation, authority in zip(entries[document].citations, wing.register.cited[document], strict=True):
        yield {
            "text": citation.text,
            "authority": authority and authority.key,
            "target": entries[authority.document].card.id
            if authority and authority.document is not None
            else None,
            "treatment": citation.treatment,
            "origin": citation.treatment_origin or citation.origin,
            "mentions": len(citation.mentions),
        }


def _estimates(wing: Wing, document: int) -> Iterator[dict[str, object]]:
    entries = wing.collection.entries
    for estimate in wing.estimates.by_document.get(document, ()):
        low, median, high = (round(own, 1) for own in estimate.months) if estimate.months else (None,) * 3
        place = estimate.citation
        yield {
            "task": estimate.task,
            "labels": estimate.labels,
            "probabilities": estimate.probabilities,
            "months_low": low,
            "months_median": median,
            "months_high": high,
            "citation": None if place is None else entries[document].citations[place].text,
            "words": estimate.words,
            "nearest": [entries[other].card.id for other in estimate.nearest],
            "origin": Origin.MODEL,
        }


def _documents(wing: Wing) -> Iterator[dict[str, object]]:
    atlas, collection = wing.atlas, wing.collection
    shelves = defaultdict(list)
    for shelf in atlas.shelves():
        for placement in () if shelf.inner else shelf.placements:
            shelves[placement.document].append(shelf.id)
    for document, entry in enumerate(collection.entries):
        card, ruling = entry.card, entry.ruling
        yield {
            "id": card.id,
            "collection": collection.id,
            "title": card.title,
            "url": wing.listings[document].url,
            "language": card.language,
            "date": card.date,
            "shelf": atlas.main_shelves[document],
            "shelves": shelves[document],
            "court": card.court or None,
            "keywords": card.keywords,
            "original_url": card.original_url or None,
            "outcome": ruling.outcome,
            "verdicts": list(map(_without_span, ruling.verdicts)),
            "appeals": [
                {"id": collection.entries[other].card.id, "outcome": outcome, "partial": is_partial}
                for other, outcome, is_partial in wing.register.appeals.get(document, ())
            ],
            "charges": ruling.charge_names,
            "articles": list(map(_without_span, ruling.articles)),
            "sentences": list(map(_without_span, ruling.sentences)),
            "citations": list(_citations(wing, document)),
            "estimates": list(_estimates(wing, document)),
            "metadata": dict(card.metadata),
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


def _write_lines(path: Path, rows: Iterable[dict[str, object]]) -> None:
    with path.open("wb") as file:
        file.writelines(json.encode(row) + b"\n" for row in rows)


def write_exports(data: Path, wings: Sequence[Wing]) -> None:
    """All but the tables, which are made from these."""
    frame = wings[0].frame
    _write_lines(data / "documents.jsonl", (row for wing in wings for row in _documents(wing)))
    _write_lines(data / "shelves.jsonl", (row for wing in wings for row in _shelves(wing.atlas)))
    write_readme(data, [frame.site_title, frame.notice, frame.source, frame.licence])
