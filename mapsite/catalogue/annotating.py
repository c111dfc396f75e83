"""A document's entry: its card, with what its text states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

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
from mapsite.law.rulings import read_ruling


def _paragraphs(document: Document) -> dict[str, int]:
    numbers = [block.number.strip("[].") for block in document.blocks]
    uses = Counter(numbers)
    return {number: block for block, number in enumerate(numbers) if number.isdigit() and uses[number] == 1}


def _quoted(text: str, card: Card) -> str:
    """A long sentence comes cut to the words around its citation."""
    return "…" * text[:1].islower() + without_names(text, card) + "…" * text[-1:].isalnum()


def annotate(document: Document, place: str, crate: Crate, position: int) -> Entry:
    text, ruling = document.text, read_ruling(document)
    own = own_keys(document)
    keys = (*own, *ruling.case_keys)
    citations = tuple(
        citation for citation in find_citations(document, own) if set(keys).isdisjoint(citation.keys)
    )
    starts = block_starts(document.blocks)
    passages = (
        Quotation(_quoted(text[start:end], document.card), block_at(starts, start))
        for start, end in (citation.passage or (0, 0) for citation in citations)
    )
    return Entry(
        document.card,
        place,
        digest(text, 24),
        crate,
        position,
        keys=keys,
        ruling=ruling,
        citations=citations,
        passages=tuple(passages),
        paragraphs=_paragraphs(document),
    )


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
