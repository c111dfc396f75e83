"""A document's entry: its card, with what its text states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mapsite.annotations import Citation, Ruling
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry, Quotation
from mapsite.document import (
    Card,
    CitationList,
    Document,
    Notice,
    Severity,
    block_at,
    block_starts,
    digest,
    without_names,
)
from mapsite.law.citations import find_citations, own_keys, with_source_treatments
from mapsite.law.rulings import read_rulings


def _paragraphs(document: Document) -> dict[str, int]:
    numbers = {place: own.number.strip("[].") for place, own in enumerate(document.blocks) if own.number}
    uses = Counter(numbers.values())
    return {number: block for block, number in numbers.items() if number.isdigit() and uses[number] == 1}


def _quoted(text: str, card: Card) -> str:
    """A long sentence comes cut to the words around its citation."""
    return "…" * text[:1].islower() + without_names(text, card) + "…" * text[-1:].isalnum()


def _citations(document: Document, own: tuple[str, ...], ruling: Ruling) -> tuple[Citation, ...]:
    keys = {*own, *ruling.case_keys}
    return tuple(citation for citation in find_citations(document, own) if keys.isdisjoint(citation.keys))


def _passages(document: Document, citations: Sequence[Citation]) -> tuple[Quotation, ...]:
    starts = block_starts(document.blocks) if citations else []
    return tuple(
        Quotation(_quoted(document.text[start:end], document.card), block_at(starts, start))
        for start, end in (citation.passage or (0, 0) for citation in citations)
    )


def annotate(documents: Sequence[Document], places: Sequence[str], crate: Crate) -> list[Entry]:
    """For a crate's documents, with the files that they came from."""
    rulings, own = read_rulings(documents), list(map(own_keys, documents))
    citations = list(map(_citations, documents, own, rulings, strict=True))
    return [
        Entry(
            document.card,
            places[position],
            digest(document.text, 24),
            crate,
            position,
            keys=(*own[position], *rulings[position].case_keys),
            ruling=rulings[position],
            citations=citations[position],
            passages=_passages(document, citations[position]),
            paragraphs=_paragraphs(document),
        )
        for position, document in enumerate(documents)
    ]


def with_citation_lists(
    entries: Sequence[Entry], lists: Iterable[CitationList]
) -> tuple[list[Entry], list[Notice]]:
    """A publisher's lists of citations, merged into the judgments whose titles they bear."""
    by_title = {listed.title: listed for listed in lists}
    merged = [
        replace(entry, citations=with_source_treatments(entry.citations, by_title[entry.card.title].classes))
        if entry.card.title in by_title
        else entry
        for entry in entries
    ]
    titles = {entry.card.title for entry in entries}
    reason = "lists the citations of a case whose text is not here"
    strays = (listed for title, listed in by_title.items() if title not in titles)
    return merged, [Notice(Severity.SET_ASIDE, listed.place, reason) for listed in strays]
