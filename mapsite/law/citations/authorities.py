"""Occurrences that share a key are one authority."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mapsite.law.citations.occurrences import Occurrence
from mapsite.law.citations.reference import Form, Reference

_ONE_EACH = (Form.NEUTRAL, Form.ECLI)  # a decision has no second of these


@dataclass(slots=True, eq=False)
class Authority:
    references: dict[str, Reference] = field(default_factory=dict)  # the first for each key
    occurrences: list[Occurrence] = field(default_factory=list)
    identifier: str = ""  # its neutral citation or ECLI

    @property
    def is_case(self) -> bool:
        return self.occurrences[0].references[0].form is not Form.ACT

    @property
    def ordered_references(self) -> list[Reference]:
        return sorted(self.references.values(), key=lambda reference: (reference.form, reference.start))


class Sighting(NamedTuple):
    """A mention, in full or short, and whose it is."""

    start: int
    end: int
    reach: int  # past the pinpoint
    pinpoint: str
    authority: Authority


def _merged(one: Authority, other: Authority, owners: dict[str, Authority]) -> Authority:
    # Moving the smaller keeps a long chain of merges from being quadratic.
    smaller, larger = sorted((one, other), key=lambda authority: len(authority.occurrences))
    larger.references |= smaller.references
    larger.occurrences += smaller.occurrences
    larger.identifier = larger.identifier or smaller.identifier
    owners.update(dict.fromkeys(smaller.references, larger))
    return larger


def group(occurrences: list[Occurrence]) -> list[Authority]:
    """No key has two owners. A misprinted page never joins two decisions: the first to give it keeps it."""
    owners: dict[str, Authority] = {}
    for occurrence in occurrences:
        identifier = next((found.key for found in occurrence.references if found.form in _ONE_EACH), "")
        authority = Authority(occurrences=[occurrence], identifier=identifier)
        for reference in sorted(occurrence.references, key=lambda found: found.form):
            owner = owners.get(reference.key)
            if owner is None:
                authority.references[reference.key] = reference
                owners[reference.key] = authority
            elif owner is not authority and len({owner.identifier, authority.identifier} - {""}) < 2:
                authority = _merged(authority, owner, owners)
    authorities = list(dict.fromkeys(owners.values()))
    for authority in authorities:
        authority.occurrences.sort(key=lambda occurrence: occurrence.start)
    return sorted(authorities, key=lambda authority: authority.occurrences[0].start)


def _case_numbers(text: str, authority: Authority) -> str:
    """As written together, since a list would turn "C‑1/31 to C‑9/31" into two cases."""
    runs = (
        [found for found in each.references if found.form is Form.EU_CASE] for each in authority.occurrences
    )
    longest = max(runs, key=len)
    return text[longest[0].start : longest[-1].end] if longest else ""


def description(text: str, authority: Authority) -> str:
    """The first full name that the document gives, then every reference as the document first writes it."""
    names = [occurrence.name for occurrence in authority.occurrences if occurrence.name]
    name = next((name for name in names if name.is_full), names[0] if names else None)
    references = authority.ordered_references
    is_european = references[0].form in (Form.ECLI, Form.EU_CASE)
    written = [reference.label or text[reference.start : reference.end] for reference in references]
    if is_european:
        others = [
            words for words, found in zip(written, references, strict=True) if found.form is not Form.EU_CASE
        ]
        return ", ".join(filter(None, [name and name.text, _case_numbers(text, authority), *others]))
    # Without a year in front, the volume would run into the name.
    gap = ", " if written[0][0].isdigit() else " "
    return gap.join(filter(None, [name and name.text, "; ".join(written)]))
