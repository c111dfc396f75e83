"""One document's citations: find, group, attach short forms, read the treatment."""

from collections.abc import Collection

from mapsite.annotations import Citation, Mention, Origin, Span
from mapsite.document import Document
from mapsite.law.citations.authorities import Authority, Sighting, description, group
from mapsite.law.citations.finding import find_references, with_plain_spaces
from mapsite.law.citations.identity import own_keys
from mapsite.law.citations.occurrences import find_occurrences
from mapsite.law.citations.sentences import sentence_around, shortened
from mapsite.law.citations.short_forms import find_short_forms
from mapsite.law.citations.treatment import Finding, read_treatments


def _sightings(text: str, title: str, authorities: list[Authority]) -> list[Sighting]:
    in_full = [
        Sighting(occurrence.start, occurrence.end, occurrence.reach, occurrence.pinpoint, authority)
        for authority in authorities
        for occurrence in authority.occurrences
    ]
    in_full.sort(key=lambda sighting: sighting.start)
    return sorted(
        [*in_full, *find_short_forms(text, title, authorities, in_full)], key=lambda found: found.start
    )


def _citation(text: str, authority: Authority, mentions: list[Mention], finding: Finding | None) -> Citation:
    references, first = authority.ordered_references, mentions[0].span
    return Citation(
        description(text, authority),
        tuple(reference.key for reference in references),
        tuple(mentions),
        is_legislation=not authority.is_case,
        treatment=finding.treatment if finding else None,
        treatment_origin=Origin.TEXT if finding else None,
        passage=finding.passage if finding else shortened(text, sentence_around(text, *first), *first),
    )


def find_citations(document: Document, own: Collection[str] | None = None) -> tuple[Citation, ...]:
    """One for each authority, in the order of first mention, and none for the document itself.

    `own` are its `own_keys`, if the caller has them already.
    """
    text = with_plain_spaces(document.text)
    references = find_references(text, document.card.court)
    if not references:
        return ()
    itself = set(own_keys(document) if own is None else own)
    authorities = [
        found for found in group(find_occurrences(text, references)) if itself.isdisjoint(found.references)
    ]
    sightings = _sightings(text, document.card.title, authorities)
    findings = read_treatments(text, document.blocks, sightings)
    mentions: dict[Authority, list[Mention]] = {}
    for sighting in sightings:
        mentions.setdefault(sighting.authority, []).append(
            Mention(Span(sighting.start, sighting.end), sighting.pinpoint)
        )
    return tuple(
        _citation(text, authority, found, findings.get(authority)) for authority, found in mentions.items()
    )
