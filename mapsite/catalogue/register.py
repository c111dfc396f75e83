"""What a collection's documents state, gathered across them: by charge, by article and by authority."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mapsite.annotations import Outcome
from mapsite.catalogue.appeals import Appeal, later_appeals
from mapsite.catalogue.authorities import Authority, resolve
from mapsite.catalogue.entry import Collection

_MUCH_CITED = 8


@dataclass(frozen=True, slots=True)
class Register:
    collection: Collection
    cited: list[list[Authority | None]]  # per document, beside its citations
    as_authority: dict[int, Authority]  # the documents that others cite
    much_cited: dict[str, Authority]  # by key, the most cited first
    appeals: dict[int, list[Appeal]]
    charges: dict[str, list[int]]
    articles: dict[tuple[str, str], list[int]]

    def is_quashed(self, document: int) -> bool:
        """Wholly or in part."""
        return any(appeal.outcome is Outcome.QUASHED for appeal in self.appeals.get(document, ()))

    def quashed_texts(self, first: int) -> set[str]:
        """Their fingerprints, as far as the first so many documents tell."""
        return {
            self.collection.entries[document].fingerprint
            for document, appeals in self.appeals.items()
            if any(own.outcome is Outcome.QUASHED and max(document, own.document) < first for own in appeals)
        }

    def countable(self, documents: Iterable[int]) -> Iterator[int]:
        """Those that belong in statistics: none that was quashed, and joined cases once."""
        documents = list(documents)
        entries = self.collection.entries
        seen = {entries[document].fingerprint for document in documents if self.is_quashed(document)}
        for document in documents:
            if entries[document].fingerprint not in seen:
                seen.add(entries[document].fingerprint)
                yield document


def compile_register(collection: Collection) -> Register:
    entries = collection.entries
    cited = resolve(entries)
    authorities = dict.fromkeys(authority for own in cited for authority in own if authority)
    ranked = sorted(authorities, key=lambda authority: (-len(authority.cited_by), authority.key))
    charges, articles = defaultdict(list), defaultdict(list)
    for document, entry in enumerate(entries):
        for name in entry.ruling.charge_names:
            charges[name].append(document)
        for article in dict.fromkeys((article.law, article.article) for article in entry.ruling.articles):
            articles[article].append(document)
    return Register(
        collection,
        cited,
        {authority.document: authority for authority in authorities if authority.document is not None},
        {authority.key: authority for authority in ranked if len(authority.cited_by) >= _MUCH_CITED},
        later_appeals(entries),
        dict(sorted(charges.items(), key=lambda item: -len(item[1]))),
        dict(sorted(articles.items(), key=lambda item: -len(item[1]))),
    )
