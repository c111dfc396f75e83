"""Citations across a collection: which are to one authority, and which of those are in the collection."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from mapsite.annotations import Citation
from mapsite.catalogue.entry import Entry

_FEWEST_WITNESSES = 2
_AGREEMENT = 0.6


@dataclass(eq=False, slots=True)
class Authority:
    key: str
    document: int | None  # if it is in the collection
    name: str = ""
    parallels: set[str] = field(default_factory=set)  # other keys that several documents give it
    cited_by: dict[int, int] = field(default_factory=dict)  # a document, and which of its citations it is


def holders(entries: Sequence[Entry]) -> dict[str, list[int]]:
    """By key, the documents that go by it."""
    found = defaultdict(list)
    for document, entry in enumerate(entries):
        for key in entry.keys:
            found[key].append(document)
    return found


def _sole_holders(entries: Sequence[Entry]) -> dict[str, int]:
    """Copies of one judgment count as one. A key that different documents claim leads to none."""
    return {
        key: documents[0]
        for key, documents in holders(entries).items()
        if len({entries[document].fingerprint for document in documents}) == 1
    }


def _leading_keys(entries: Sequence[Entry]) -> dict[str, str]:
    """From a report's key to the one that it is cited in parallel with. One witness may have mistyped."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for citation in (citation for entry in entries for citation in entry.citations):
        for key in citation.keys[1:]:
            votes[key][citation.keys[0]] += 1
    leading = {}
    for key, counts in votes.items():
        ((leader, count),) = counts.most_common(1)
        if count >= max(_FEWEST_WITNESSES, _AGREEMENT * counts.total()):
            leading[key] = leader
    return leading


def _in_one_series(cited: Entry, citing: Entry) -> bool:
    """A civil and a criminal case may bear one number, and a judgment is taken to cite its own kind."""
    return not cited.ruling.case_keys or cited.ruling.is_criminal == citing.ruling.is_criminal


def resolve(entries: Sequence[Entry]) -> list[list[Authority | None]]:
    """For each document, the authority behind each of its citations; none for one without a key."""
    owners, leading = _sole_holders(entries), _leading_keys(entries)
    authorities: dict[str, Authority] = {}
    names: dict[Authority, Counter[str]] = defaultdict(Counter)

    def led_to(key: str) -> str:
        for _ in range(2):  # a minor report leads to the main one, and that to the neutral citation
            key = key if key in owners else leading.get(key, key)
        return key

    def authority_of(citation: Citation, document: int, place: int) -> Authority | None:
        if not citation.keys:
            return None
        key = led_to(citation.keys[0])
        target = next((owners[key] for key in (key, *citation.keys) if key in owners), None)
        if target is not None and entries[target].fingerprint == entries[document].fingerprint:
            return None
        if target is not None and not _in_one_series(entries[target], entries[document]):
            return None
        if target is not None:
            key = next(own for own in entries[target].keys if own in owners)
        authority = authorities.setdefault(key, Authority(key, target))
        authority.cited_by.setdefault(document, place)
        authority.parallels.update(other for other in citation.keys if other != key == led_to(other))
        names[authority][citation.text] += 1
        return authority

    resolved = [
        [authority_of(citation, document, place) for place, citation in enumerate(entry.citations)]
        for document, entry in enumerate(entries)
    ]
    for authority, counts in names.items():
        if authority.document is None:
            # A common form, and the fuller of two equally common ones.
            authority.name = max(counts, key=lambda name: counts[name] * min(len(name), 40))
        else:
            authority.name = entries[authority.document].card.title
    return resolved
