"""Case instances, and how a base of them is made smaller. Each is a string, a character to a word."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

Base = Mapping[int, list[str]]
"""Instances by class."""
Frequencies = Mapping[int, Mapping[str, float]]

_TYPICAL = (0.5, 1.5)


def _common_part(first: str, second: str) -> str:
    return "".join(
        first[block.a : block.a + block.size] for block in LCSseq.editops(first, second).as_matching_blocks()
    )


def _merge_once(instances: list[str], share: float) -> tuple[list[str], bool]:
    """Each instance against those after it. Also whether any common part was added."""
    kept, added, waiting = [], [], instances
    while waiting:
        first, *rest = waiting
        common = process.cdist([first], rest, scorer=LCSseq.similarity)[0]
        covers_first = common >= share * len(first)
        covers_other = common >= share * np.array(list(map(len, rest)))
        end = int(np.argmax(covers_first)) if covers_first.any() else len(rest)
        if end == len(rest):
            kept.append(first)
        elif covers_other[end]:
            added.append(_common_part(first, rest[end]))
        waiting = [other for place, other in enumerate(rest) if place > end or not covers_other[place]]
    return kept + added, bool(added)


def merged(base: Base, share: float) -> Base:
    """Two that have `share` of their words in common become that part; one that another covers is dropped."""
    result = {}
    for label, instances in base.items():
        has_grown = share < 1
        while has_grown:
            instances, has_grown = _merge_once(instances, share)
        result[label] = instances
    return result


def frequencies(base: Base) -> Frequencies:
    """Per class, how often an instance has each word on average."""
    return {
        label: {word: uses / len(instances) for word, uses in Counter("".join(instances)).items()}
        for label, instances in base.items()
    }


def pruned(base: Base, averages: Frequencies, least: float) -> Base:
    """Without words that are rare in their class and occur in another."""
    classes = Counter(word for own in averages.values() for word in own)
    result = {}
    for label, instances in base.items():
        vague = [word for word, average in averages[label].items() if average < least and classes[word] > 1]
        table = dict.fromkeys(map(ord, vague))
        result[label] = [rest for instance in instances if (rest := instance.translate(table))]
    return result


def prototypes(base: Base, recovers: bool) -> Base:
    """A class's words of middling frequency as one instance, and perhaps those that it describes poorly."""
    result = {}
    for label, averages in frequencies(base).items():
        typical = {word for word, average in averages.items() if _TYPICAL[0] <= average <= _TYPICAL[1]}
        unlike = [own for own in base[label] if recovers and len(typical & set(own)) <= len(typical) / 2]
        result[label] = ["".join(sorted(typical))] * bool(typical) + unlike
    return result
