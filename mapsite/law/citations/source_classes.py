"""Treatments as a source lists them, merged into the citations read from the text."""

from collections.abc import Sequence
from dataclasses import replace

from mapsite.annotations import Citation, Origin, Treatment
from mapsite.law.citations.identity import keys_in

# By the class's letters alone.
SPELLINGS = {
    "notfollowed": Treatment.NOT_FOLLOWED.value,
    "refto": "referred to",
    "referred": "referred to",
    "referredto": "referred to",
    "appl": Treatment.APPLIED.value,
    "foll": Treatment.FOLLOWED.value,
    "dist": Treatment.DISTINGUISHED.value,
    "cons": "considered",
}
# A source may list one case twice. These say no more than that it is cited, so any other class wins.
_SLIGHT = (None, "cited", "referred to")


def _normalised(source_class: str) -> str | None:
    words = " ".join(source_class.lower().split())
    return SPELLINGS.get("".join(filter(str.isalpha, words)), words) or None


def with_source_treatments(
    citations: Sequence[Citation], listed: Sequence[tuple[str, str]]
) -> tuple[Citation, ...]:
    """`listed` holds (reference, class). A reference that the text lacks is added, without mentions."""
    merged = list(citations)
    places = {key: place for place, citation in enumerate(merged) for key in citation.keys}
    for written, source_class in listed:
        reference, keys = " ".join(written.split()), keys_in(written)
        if not reference:
            continue
        # An unreported case has no key, and is known by its words.
        place = next((places[key] for key in keys or (reference,) if key in places), len(merged))
        if place == len(merged):
            merged.append(Citation(reference, keys, (), Origin.SOURCE))
            places.update(dict.fromkeys(keys or (reference,), place))
        citation, treatment = merged[place], _normalised(source_class)
        if treatment and (citation.treatment_origin is not Origin.SOURCE or citation.treatment in _SLIGHT):
            merged[place] = replace(citation, treatment=treatment, treatment_origin=Origin.SOURCE)
    return tuple(merged)
