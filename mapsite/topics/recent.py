"""The documents that have come since the last full build.

Search indexes them apart and the classifiers don't learn from them, so that a rebuild leaves the rest alone.
"""

from dataclasses import replace

from mapsite.catalogue.entry import Collection, Entry
from mapsite.settings import MapSettings
from mapsite.topics.plan import Plan, keys_on, passage_key

_MOST_RECENT = 0.2  # of the collection; then all are settled again


def with_recent(collection: Collection, previous: Plan | None, settings: MapSettings) -> Collection:
    if not previous or previous.settings != settings:
        return collection
    settled = {key for shelf in previous.floor.shelves for key in keys_on(shelf)} - set(previous.recent)
    old: list[Entry] = []
    new: list[Entry] = []
    for entry in collection.entries:
        (old if passage_key(entry.card.id, 0) in settled else new).append(entry)
    if len(new) > _MOST_RECENT * len(collection.entries):
        return collection
    return replace(collection, entries=(*old, *new), recent=range(len(old), len(collection.entries)))


def recent_keys(collection: Collection) -> list[str]:
    return sorted(passage_key(collection.entries[number].card.id, 0) for number in collection.recent)
