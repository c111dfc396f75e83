"""The cases of a collection, read only when the cache doesn't hold what was learnt from them."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import msgpack

from mapsite.annotations import Task
from mapsite.cache import Cache
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.register import Register
from mapsite.classifiers.cases import Case
from mapsite.classifiers.crossfit import sample
from mapsite.classifiers.evidence import Precedent, Precedents, precedents_of
from mapsite.text.language import family
from mapsite.workers import Workers

_MOST_PRECEDENTS = 8000


@dataclass(frozen=True)
class Docket:
    """A collection's facts, or its citations. Only settled documents teach, so a few more change nothing."""

    register: Register
    read: Callable[[Sequence[int]], list[Case]]
    inputs: Callable[[Entry], object]  # all of an entry but its text that its cases depend on
    workers: Workers
    cache: Cache

    @cached_property
    def settled(self) -> list[Case]:
        return self.read(range(self.register.collection.settled))

    @cached_property
    def recent(self) -> list[Case]:
        return self.read(self.register.collection.recent)

    @cached_property
    def _key(self) -> str:
        collection = self.register.collection
        quashed = self.register.quashed_texts(collection.settled)
        state = hashlib.sha256(collection.language.encode())
        for entry in collection.entries[: collection.settled]:
            state.update(
                msgpack.encode([entry.fingerprint, entry.fingerprint in quashed, self.inputs(entry)])
            )
        return state.hexdigest()

    def remembered[Record](self, name: str, kind: type[Record], compute: Callable[[], Record]) -> Record:
        return self.cache.remembered(f"{name} {self._key}", kind, compute)

    @cached_property
    def precedents(self) -> Precedents:
        language = family(self.register.collection.language)

        def cut() -> list[Precedent]:
            known = {case.key: case for case in self.settled if case.penalty or any(map(case.answer, Task))}
            return precedents_of(sample(list(known.values()), _MOST_PRECEDENTS), language, self.workers)

        return Precedents(self.remembered("precedents", list[Precedent], cut), language, self.workers)
