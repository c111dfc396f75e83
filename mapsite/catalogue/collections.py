"""From a source's entries to its collections: one document to an id, one language to a collection."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mapsite.catalogue.entry import Collection, Entry
from mapsite.document import Notice, Severity, digest
from mapsite.sources.file import suffix_of
from mapsite.sources.formats import BINARY
from mapsite.sources.tables import TABLES
from mapsite.text.language import UNDETERMINED, family

_FEWEST_FOR_A_MAP = 5


class Settled(NamedTuple):
    entries: list[Entry]
    notices: list[Notice]
    longer_ids: dict[str, str]  # each with the id that it was made from


def _content(entry: Entry) -> str:
    return digest(entry.fingerprint + repr(entry.card), 8)


def settle_ids(entries: Iterable[Entry]) -> Settled:
    """A publisher's id seen again is a revision and wins; any other clash leaves both documents standing."""
    claims = defaultdict(list)
    for entry in entries:
        claims[entry.card.id].append(entry)
    settled: list[Entry] = []
    notices = []
    longer_ids = {}
    for name, claimants in claims.items():
        if len(claimants) == 1:
            settled += claimants
            continue
        is_revised = claimants[-1].card.revisable
        kept = {_content(entry): entry for entry in (claimants[-1:] if is_revised else claimants)}
        # A PDF or a spreadsheet that is put beside a text, as its original often is, must not move its page.
        texts = {_content(e) for e in claimants if suffix_of(e.place) not in (*BINARY, *TABLES)}
        for entry in claimants:
            place, content = f"{entry.place} (id {name})", _content(entry)
            if content not in kept:
                notices.append(
                    Notice(Severity.SET_ASIDE, place, "replaced by a later record with the same id")
                )
            elif kept[content] is not entry:
                notices.append(Notice(Severity.SET_ASIDE, place, "a copy of a document with the same id"))
            elif len(kept) == 1 or texts == {content}:
                settled.append(entry)
            else:
                # None keeps the bare id, or an old link could come to show another person's case.
                notices.append(
                    Notice(Severity.NOTE, place, "shares its id with another, so it got a longer one")
                )
                settled.append(replace(entry, card=replace(entry.card, id=f"{name}-{content}")))
                longer_ids[settled[-1].card.id] = name
    return Settled(sorted(settled, key=lambda entry: entry.card.id), notices, longer_ids)


@dataclass(frozen=True, slots=True)
class Revisions:
    """Across a library's collections, which come to it last first: each month's folder may be one."""

    # With the date, since two publishers may use the same number.
    texts: dict[tuple[str, datetime.date | None], str] = field(default_factory=dict)

    def remove_revised(self, entries: Iterable[Entry]) -> tuple[list[Entry], list[Notice]]:
        kept, notices = [], []
        for entry in entries:
            card = entry.card
            if (
                card.revisable
                and self.texts.setdefault((card.id, card.date), entry.fingerprint) != entry.fingerprint
            ):
                reason = "replaced by a record with the same id in a later collection"
                notices.append(Notice(Severity.SET_ASIDE, f"{entry.place} (id {card.id})", reason))
            else:
                kept.append(entry)
        return kept, notices


def duplicates(entries: Iterable[Entry]) -> Iterator[Notice]:
    """All stay, since joined cases print one judgment under each of their numbers."""
    firsts: dict[str, Entry] = {}
    for entry in entries:
        if (first := firsts.setdefault(entry.fingerprint, entry)) is not entry:
            place = f"{entry.place} (id {entry.card.id}, like {first.card.id})"
            yield Notice(
                Severity.NOTE, place, "a duplicate: another document has the same text; both are kept"
            )


def _commonest(values: Iterable[str]) -> str:
    counts = Counter(values)
    return min(counts, key=lambda value: (value == UNDETERMINED, -counts[value], value))


def by_language(name: str, title: str, entries: Sequence[Entry]) -> list[Collection]:
    """The largest first. Strays, and documents whose language can't be told, go with it."""
    if not entries:
        return []
    languages = [family(entry.card.language) for entry in entries]
    main, counts = _commonest(languages), Counter(languages)
    groups = defaultdict(list)
    for entry, language in zip(entries, languages, strict=True):
        is_stray = counts[language] < min(_FEWEST_FOR_A_MAP, len(entries) / 100)
        groups[main if is_stray or language == UNDETERMINED else language].append(entry)
    return [
        Collection(
            name,
            f"{name}-{language}" if len(groups) > 1 else name,
            title,
            _commonest(entry.card.language for entry in members),
            tuple(members),
        )
        for language, members in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
    ]
