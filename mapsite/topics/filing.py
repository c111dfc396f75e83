"""Drawing a new plan, or shelving this month's passages on an old one."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mapsite.cache import Recall, anew
from mapsite.document import digest
from mapsite.settings import MapSettings
from mapsite.text.vectors import Vectors
from mapsite.text.weighting import Dense, unit_rows
from mapsite.topics.grid import Grid
from mapsite.topics.neighbours import Indices, Neighbours, blended, closest, members_of, membership, nearest
from mapsite.topics.plan import Floor, Plan, ShelfPlan, keys_on
from mapsite.topics.sections import group_sections
from mapsite.topics.trainers import TRAINERS

FULLEST_SHELF = 300
_INNER_SHELF = 60
_DEEPEST = 2  # entrance, shelf, inner shelf, innermost shelf: the fourth click opens a document
_NEIGHBOURS = 10
_TRAINING_SAMPLE = 30_000
_DRIFT_CHANGED = 0.5
_DRIFT_MISFITS = 0.05


@dataclass(frozen=True, slots=True)
class Features:
    """What filing knows of the passages."""

    keys: list[str]
    subject: Dense
    alike: Neighbours  # by subject
    neighbours: Neighbours  # by wording

    @classmethod
    def of(cls, keys: list[str], vectors: Vectors, recall: Recall = anew) -> Features:
        # Fewer than a small collection has of one subject.
        count = min(_NEIGHBOURS, max(1, vectors.settled // 12))
        both = (vectors.subject, vectors.wording)
        with ThreadPoolExecutor(2) as threads:
            found = threads.map(lambda own: nearest(own, count, vectors.settled, recall), both)
        return cls(keys, vectors.subject, *found)


@dataclass(frozen=True, slots=True)
class _Drawing:
    keys: list[str]
    vectors: Dense
    graph: sparse.csr_array
    settings: MapSettings
    salt: str

    def _name(self, kind: str, members: Indices) -> str:
        return digest(" ".join([self.salt, kind, *(self.keys[member] for member in members)]), 10)

    def _train(self, members: Indices, grid: Grid) -> tuple[Dense, Indices]:
        train, seed = TRAINERS[self.settings.trainer], self.settings.seed
        if len(members) <= _TRAINING_SAMPLE:
            return train(self.vectors[members], grid, seed, self.graph[members][:, members])
        step = -(-len(members) // _TRAINING_SAMPLE)
        centres, _ = train(self.vectors[members[::step]], grid, seed, None)
        cells = [closest(self.vectors[some], centres) for some in np.array_split(members, step)]
        return centres, np.concatenate(cells)

    def floor(self, members: Indices, grid: Grid, depth: int = 0, section: str = "") -> Floor:
        centres, cells = self._train(members, grid)
        sizes = np.bincount(cells, minlength=grid.cells)
        if depth and sizes.max() > 0.8 * len(members):
            # Copies of one form can't be told apart, so they are dealt out in order.
            cells[np.argsort(cells, kind="stable")] = np.arange(len(members)) * grid.cells // len(members)
        sections = [section] * grid.cells
        if not depth:
            groups = group_sections(centres, sizes, grid)
            names = [self._name("section", members[groups[cells] == own]) for own in range(groups.max() + 1)]
            sections = [names[group] for group in groups]
        shelves = []
        for cell, held in enumerate(members[rows] for rows in members_of(cells, grid.cells)):
            name = self._name(f"shelf {depth} {cell} {members[0]}", held)
            shelf = ShelfPlan(id=name, section=sections[cell])
            if len(held) > FULLEST_SHELF and depth < _DEEPEST:
                shelf.inner = self.floor(
                    held, Grid.holding(len(held) / _INNER_SHELF), depth + 1, shelf.section
                )
            else:
                shelf.founders = [self.keys[member] for member in held]
            shelves.append(shelf)
        return Floor(width=grid.width, shelves=shelves)


def draw_plan(features: Features, settings: MapSettings, salt: str) -> Plan:
    """Ids come from `salt` and from what a shelf holds, so a name given to one never lands on a stranger."""
    smooth = blended(features.subject, features.alike)
    drawing = _Drawing(features.keys, smooth, features.neighbours.graph(), settings, salt)
    size = len(features.keys)
    grid = Grid(*settings.size) if settings.size else Grid.for_collection(size)
    return Plan(settings=settings, drawn_from=size, floor=drawing.floor(np.arange(size), grid))


def _shelf_numbers(keys: list[str], held: list[list[str]]) -> Indices:
    numbers = {key: number for number, shelf_keys in enumerate(held) for key in shelf_keys}
    return np.array([numbers.get(key, -1) for key in keys])


def extend_plan(plan: Plan, features: Features) -> Plan | None:
    """The plan with departed passages gone and new ones beside their like; none if no passage remains."""
    plan = plan.model_copy(deep=True)
    leaves = plan.floor.leaves()
    present = set(features.keys)
    for shelf in plan.floor.walk():
        # A departed document's words must not live on in a label.
        if not present.issuperset(keys_on(shelf)):
            shelf.labels = []
            plan.section_names.pop(shelf.section, None)
    for leaf in leaves:
        leaf.founders = [key for key in leaf.founders if key in present]
        leaf.added = [key for key in leaf.added if key in present]
    leaves = [leaf for leaf in leaves if leaf.founders or leaf.added]
    if not leaves:
        return None
    shelves = _shelf_numbers(features.keys, [leaf.founders + leaf.added for leaf in leaves])
    if len(new := np.flatnonzero(shelves < 0)):
        smooth = blended(features.subject, features.alike)
        centres = unit_rows((membership(shelves + 1, len(leaves) + 1) @ smooth)[1:])
        for passage, shelf in zip(new, closest(smooth[new], centres), strict=True):
            leaves[shelf].added.append(features.keys[passage])
    return plan


def drift(plan: Plan, features: Features) -> str:
    """Why the plan no longer suits the collection; nothing while it does."""
    leaves = plan.floor.leaves()
    founded = _shelf_numbers(features.keys, [leaf.founders for leaf in leaves])
    added = _shelf_numbers(features.keys, [leaf.added for leaf in leaves])
    founders, newcomers = np.flatnonzero(founded >= 0), np.flatnonzero(added >= 0)
    changed = (len(newcomers) + plan.drawn_from - len(founders)) / max(plan.drawn_from, 1)
    if changed > _DRIFT_CHANGED:
        return f"additions and removals come to {changed:.0%} of what the map was drawn from"
    if any(leaf.added and len(leaf.founders) + len(leaf.added) > 2 * FULLEST_SHELF for leaf in leaves):
        return f"a shelf has grown past {2 * FULLEST_SHELF} documents"
    if not len(newcomers):
        return ""
    sums = (membership(founded + 1, len(leaves) + 1) @ features.subject)[1:]
    # A founder is measured against its shelf without itself, as a newcomer is.
    sample = founders[:: len(founders) // _TRAINING_SAMPLE + 1]
    own = features.subject[sample]
    usual = np.sum(own * unit_rows(sums[founded[sample]] - own), axis=1)
    fits = np.sum(features.subject[newcomers] * unit_rows(sums)[added[newcomers]], axis=1)
    misfits = np.count_nonzero(fits < np.quantile(usual, 0.1))
    if misfits - 0.1 * len(newcomers) > max(2, _DRIFT_MISFITS * len(features.keys)):
        return f"{misfits:,} of the {len(newcomers):,} additions fit no shelf well"
    return ""
