"""From a collection's words to its atlas."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mapsite.cache import Recall
from mapsite.catalogue.corpus import Corpus
from mapsite.document import Notice, Severity
from mapsite.settings import MapSettings, Settings
from mapsite.text.batches import spilled
from mapsite.text.counts import count_terms
from mapsite.text.passages import Passages, cut
from mapsite.text.vectors import vectorise
from mapsite.topics.atlas import Atlas
from mapsite.topics.filing import Features, draw_plan, drift, extend_plan
from mapsite.topics.furnishing import Furnisher
from mapsite.topics.label_words import LabelWords
from mapsite.topics.labels import Labeller
from mapsite.topics.neighbours import Neighbours, nearest
from mapsite.topics.plan import Plan, passage_key
from mapsite.topics.recent import recent_keys
from mapsite.topics.succession import inherit_ids

_SIMILAR_DOCUMENTS = 6
_LEAST_SIMILARITY = 0.25


class Mapped(NamedTuple):
    atlas: Atlas
    plan: Plan
    notices: list[Notice]


def passage_keys(corpus: Corpus, passages: Passages) -> list[str]:
    entries = corpus.collection.entries
    return [
        passage_key(entries[document].card.id, ordinal)
        for document, own in groupby(passages.documents.tolist())
        for ordinal, _ in enumerate(own)
    ]


def _plan(
    features: Features, settings: MapSettings, previous: Plan | None, remap: bool, name: str
) -> tuple[Plan, str]:
    """The plan to use, and what the librarian should know about it."""
    remark = ""
    if previous and not remap:
        if previous.settings != settings:
            remark = "the [map] settings have changed, so the map was drawn afresh"
        elif plan := extend_plan(previous, features):
            reason = drift(plan, features)
            return plan, reason and f"{reason}; build with --remap to draw the map afresh"
        else:
            remark = "no document of the saved map is left, so the map was drawn afresh"
    plan = draw_plan(features, settings, salt=name)
    if previous:
        inherit_ids(plan, previous)
    return plan, remark


def _similar(neighbours: Neighbours) -> tuple[tuple[int, ...], ...]:
    close = neighbours.similarities[:, :_SIMILAR_DOCUMENTS] >= _LEAST_SIMILARITY
    return tuple(
        tuple(row[:count]) for row, count in zip(neighbours.indices.tolist(), close.sum(1), strict=True)
    )


def map_collection(
    corpus: Corpus, settings: Settings, previous: Plan | None, remap: bool, recall: Recall, scratch: Path
) -> Mapped:
    collection, lexicon = corpus.collection, corpus.lexicon
    passages = cut(corpus.stream, settings.map.passages)
    counts = count_terms(passages, lexicon, collection.settled)
    vectors = vectorise(counts, lexicon, recall)
    named, profiles = counts.named, vectors.profiles
    # In a large collection, each of these is hundreds of megabytes that the plan can do without.
    opening = spilled(counts.opening, scratch)
    del counts
    features = Features.of(passage_keys(corpus, passages), vectors, recall)
    del vectors
    plan, remark = _plan(features, settings.map, previous, remap, collection.key)
    plan.recent = recent_keys(collection)

    neighbours = features.neighbours
    if len(passages) > len(collection.entries):
        whole = vectorise(count_terms(cut(corpus.stream), lexicon, collection.settled), lexicon, recall)
        neighbours, profiles = (
            nearest(whole.wording, _SIMILAR_DOCUMENTS, whole.settled, recall),
            whole.profiles,
        )

    names = (name for entry in collection.entries for name in entry.card.names)
    vocabulary = LabelWords(lexicon, names, settings.labels.barred)
    labeller = Labeller(opening, named, passages, vocabulary, settings.labels)
    furnisher = Furnisher(plan, features, labeller, settings)
    atlas = Atlas(
        collection,
        plan.floor.grid,
        furnisher.sections(),
        furnisher.main_shelves(),
        _similar(neighbours),
        profiles,
    )
    return Mapped(atlas, plan, [Notice(Severity.ADVICE, collection.id, remark)] if remark else [])
