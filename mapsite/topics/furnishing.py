"""A plan's shelves and sections, filled with their documents and given their labels and names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count

import numpy as np

from mapsite.document import digest
from mapsite.settings import Curation, Settings
from mapsite.text.weighting import unit_rows
from mapsite.topics.atlas import LABELS_IN_A_NAME, Placement, Section, Shelf
from mapsite.topics.filing import Features
from mapsite.topics.labels import Label, Labeller
from mapsite.topics.naming import SectionNamer
from mapsite.topics.neighbours import Indices
from mapsite.topics.plan import Floor, Plan, ShelfPlan, keys_on
from mapsite.topics.seams import Seams


class Furnisher:
    """Writes the labels that it chooses back into the plan, for the next build to keep."""

    def __init__(self, plan: Plan, features: Features, labeller: Labeller, settings: Settings) -> None:
        self.plan = plan
        self.features = features
        self.labeller = labeller
        self.passages = labeller.passages
        self.settings = settings
        labelled_by = digest(repr([settings.labels, settings.words.stop, settings.words.dictionary]))
        if plan.labelled_by != labelled_by:
            plan.labelled_by, plan.section_names = labelled_by, {}
            for shelf in plan.floor.walk():
                shelf.labels = []
        self.leading_labels: dict[str, list[Label]] = defaultdict(list)  # of each section's shelves
        self.numbers = {key: number for number, key in enumerate(features.keys)}
        words = labeller.vocabulary
        self.seams = Seams(words.folded, words.lexicon.frequencies.tolist(), words.language.compound_links)

    def _members(self, shelves: Sequence[ShelfPlan]) -> Indices:
        return np.array(sorted(self.numbers[key] for shelf in shelves for key in keys_on(shelf)), np.int64)

    def _placements(self, members: Indices) -> tuple[Placement, ...]:
        vectors = self.features.subject[members]
        placements: dict[int, Placement] = {}
        for passage in members[np.argsort(-(vectors @ vectors.sum(0)), kind="stable")].tolist():
            document = int(self.passages.documents[passage])
            placements.setdefault(document, Placement(document, self.passages.blocks(passage)))
        return tuple(placements.values())

    def _name(self, labels: Sequence[str], is_partial: bool = False) -> str:
        language = self.labeller.vocabulary.language
        text = language.comma.join(labels) + language.etcetera * is_partial
        return text[:1].upper() + text[1:]

    def _distances(self, floor: Floor, members: Sequence[Indices]) -> list[float | None]:
        """The mean cosine distance from each shelf's documents to those at its sides: the U-matrix."""
        centres = unit_rows(np.array([self.features.subject[own].sum(0) for own in members]))
        is_beside = (floor.grid.squared_distances() == 1) & np.array([len(own) > 0 for own in members])
        return [
            round(float(1 - (centres[beside] @ centre).mean()), 3) if beside.any() else None
            for centre, beside in zip(centres, is_beside, strict=True)
        ]

    def _shelves(self, floor: Floor, parent: str | None) -> Iterator[Shelf]:
        held = [self._members([shelf]) for shelf in floor.shelves]
        distances = self._distances(floor, held)
        for cell, (shelf, members) in enumerate(zip(floor.shelves, held, strict=True)):
            if not len(members):
                continue
            if not shelf.labels or shelf.section not in self.plan.section_names:
                labels = self.labeller.labels(members)
                shelf.labels = shelf.labels or [label.text for label in labels]
                self.leading_labels[shelf.section] += labels[:LABELS_IN_A_NAME]
            curation = self.settings.shelves.get(shelf.id, Curation())
            yield Shelf(
                id=shelf.id,
                section=shelf.section,
                parent=parent,
                x=cell % floor.width,
                y=cell // floor.width,
                name=curation.name or self._name(shelf.labels[:LABELS_IN_A_NAME]),
                is_curated=bool(curation.name),
                description=curation.description,
                labels=tuple(shelf.labels),
                placements=self._placements(members),
                inner_grid=shelf.inner.grid if shelf.inner else None,
                inner=tuple(self._shelves(shelf.inner, shelf.id)) if shelf.inner else (),
                lettering=tuple(map(self.seams.marked, [curation.name] if curation.name else shelf.labels)),
                distance=distances[cell],
            )

    def _name_sections(self, members: dict[str, Indices]) -> None:
        names = self.plan.section_names
        unnamed = {section: held for section, held in members.items() if section not in names}
        for section, (labels, is_partial) in (
            SectionNamer(self.labeller).names(unnamed, self.leading_labels).items()
        ):
            name = self._name([label.text for label in labels], is_partial)
            variants = chain([name], (f"{name} ({number})" for number in count(2)))
            names[section] = name and next(variant for variant in variants if variant not in names.values())

    def sections(self) -> tuple[Section, ...]:
        floor = self.plan.floor
        shelves = list(self._shelves(floor, None))
        members = {
            section: self._members([shelf for shelf in floor.shelves if shelf.section == section])
            for section in dict.fromkeys(shelf.section for shelf in shelves)
        }
        self._name_sections(members)
        sections = []
        for section, held in members.items():
            curation = self.settings.sections.get(section, Curation())
            cells = (cell for cell, shelf in enumerate(floor.shelves) if shelf.section == section)
            name = curation.name or self.plan.section_names[section]
            sections.append(
                Section(
                    id=section,
                    name=name,
                    description=curation.description,
                    cells=frozenset((cell % floor.width, cell // floor.width) for cell in cells),
                    shelves=tuple(shelf for shelf in shelves if shelf.section == section),
                    size=len(np.unique(self.passages.documents[held])),
                    lettering=self.seams.marked(name),
                )
            )
        return tuple(sorted(sections, key=lambda section: -section.size))

    def main_shelves(self) -> tuple[str, ...]:
        most_words = [(0, "")] * (int(self.passages.documents[-1]) + 1)
        documents, lengths = self.passages.documents.tolist(), self.passages.lengths.tolist()
        for leaf in self.plan.floor.leaves():
            words: Counter[int] = Counter()
            for passage in self._members([leaf]).tolist():
                words[documents[passage]] += lengths[passage]
            for document, length in words.items():
                if length > most_words[document][0]:
                    most_words[document] = length, leaf.id
        return tuple(shelf for _, shelf in most_words)
