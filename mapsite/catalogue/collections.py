"""From a source's entries to its collections: one document to an id, one language to a collection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mapsite.catalogue.entry import Collection, Entry
from mapsite.document import Notice, Severity, digest
from mapsite.text.language import UNDETERMINED, family

_FEWEST_FOR_A_MAP = 5


def _is_copy(entry: Entry, other: Entry) -> bool:
    return entry.fingerprint == other.fingerprint and entry.card == replace(other.card, id=entry.card.id)


def settle_ids(entries: Iterable[Entry]) -> tuple[list[Entry], list[Notice]]:
    """A publisher's id seen again is a revision and wins; any other clash leaves both documents standing."""
    by_id: dict[str, Entry] = {}
    notices = []
    for entry in entries:
        name = entry.card.id
        earlier = by_id.get(name)
        place = f"{entry.place} (id {name})"
        if earlier and entry.card.revisable and not _is_copy(entry, earlier):
            reason = "replaced by a later record with the same id"
            notices.append(Notice(Severity.SET_ASIDE, f"{earlier.place} (id {name})", reason))
        elif earlier:
            name = f"{name}-{digest(entry.fingerprint + repr(entry.card), 8)}"
            if _is_copy(entry, earlier) or name in by_id:
                notices.append(Notice(Severity.SET_ASIDE, place, "a copy of a document with the same id"))
                continue
            notices.append(Notice(Severity.NOTE, place, "its id was taken, so it has a longer one"))
            entry = replace(entry, card=replace(entry.card, id=name))
        by_id[name] = entry
    return [by_id[name] for name in sorted(by_id)], notices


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
