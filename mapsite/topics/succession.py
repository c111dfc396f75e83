"""After a remap, shelves and sections take over the ids of those whose documents they hold.

Addresses and the librarian's names hang on the ids, so they follow the documents.
"""

from collections import Counter, defaultdict

from mapsite.topics.plan import Floor, Plan, keys_on

_LEAST_OVERLAP = 0.5  # Dice's coefficient, over the passages in both plans


def _heirs(old: dict[str, list[str]], new: dict[str, list[str]]) -> dict[str, str]:
    """New ids to old ones, the closest pairs first."""
    homes = defaultdict(list)
    for name, keys in old.items():
        for key in keys:
            homes[key].append(name)
    surviving = {key for keys in new.values() for key in keys}
    old_sizes = {name: sum(key in surviving for key in keys) for name, keys in old.items()}
    pairs = []
    for name, keys in new.items():
        known = [key for key in keys if key in homes]
        for old_name, shared in Counter(home for key in known for home in homes[key]).items():
            pairs.append((2 * shared / (len(known) + old_sizes[old_name]), name, old_name))
    heirs: dict[str, str] = {}
    taken = set()
    for overlap, name, old_name in sorted(pairs, reverse=True):
        # A shelf that holds exactly what it held has its old id already.
        is_free = name == old_name or (old_name not in new and name not in old)
        if overlap >= _LEAST_OVERLAP and is_free and name not in heirs and old_name not in taken:
            heirs[name] = old_name
            taken.add(old_name)
    return heirs


def _shelves(floor: Floor) -> dict[str, list[str]]:
    return {shelf.id: keys_on(shelf) for shelf in floor.walk()}


def _sections(floor: Floor) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = defaultdict(list)
    for shelf in floor.shelves:
        sections[shelf.section] += keys_on(shelf)
    return sections


def inherit_ids(plan: Plan, previous: Plan) -> None:
    shelves = _heirs(_shelves(previous.floor), _shelves(plan.floor))
    sections = _heirs(_sections(previous.floor), _sections(plan.floor))
    for shelf in plan.floor.walk():
        shelf.id = shelves.get(shelf.id, shelf.id)
        shelf.section = sections.get(shelf.section, shelf.section)
