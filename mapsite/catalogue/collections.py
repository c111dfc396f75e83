"""From a source's entries to its collections: one document to an id, one language to a collection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mapsite.catalogue.entry import Collection, Entry
from mapsite.document import Notice, Severity, digest
from mapsite.text.language import UNDETERMINED, family

_FEWEST_FOR_A_MAP = 5


def _content(entry: Entry) -> str:
    return digest(entry.fingerprint + repr(entry.card), 8)


def settle_ids(entries: Iterable[Entry]) -> tuple[list[Entry], list[Notice]]:
    """A publisher's id seen again is a revision and wins; any other clash leaves both documents standing."""
    claims = defaultdict(list)
    for entry in entries:
        claims[entry.card.id].append(entry)
    settled: list[Entry] = []
    notices = []
    for name, claimants in claims.items():
        if len(claimants) == 1:
            settled += claimants
            continue
        is_revised = claimants[-1].card.revisable
        kept = {_content(entry): entry for entry in (claimants[-1:] if is_revised else claimants)}
        for entry in claimants:
            place, content = f"{entry.place} (id {name})", _content(entry)
            if content not in kept:
                notices.append(
                    Notice(Severity.SET_ASIDE, place, "replaced by a later record with the same id")
                )
            elif kept[content] is not entry:
                notices.append(Notice(Severity.SET_ASIDE, place, "a copy of a document with the same id"))
            elif len(kept) == 1:
                settled.append(entry)
            else:
                # None keeps the bare id, or an old link could come to show another person's case.
                notices.append(
                    Notice(Severity.NOTE, place, "shares its id with another, so both got longer ones")
                )
                settled.append(replace(entry, card=replace(entry.card, id=f"{name}-{content}")))
    return sorted(settled, key=lambda entry: entry.card.id), notices


def _commonest(values: Iterable[str]) -> str:
    counts = Counter(values)
    return min(counts, key=lambda value: (value == UNDETERMINED, -counts[value], value))


def by_language(name: str, title: str, entries: Sequence[Entry]) -> list[Collection]:
    """The largest first. Strays, and documents whose language can't be told, go with it."""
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
