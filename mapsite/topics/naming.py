"""Names for sections: the few labels that between them cover a section, and that it has most claim to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mapsite.text.batches import in_batches
from mapsite.topics.labels import Label, Labeller, ranked, repeats
from mapsite.topics.neighbours import Indices

_MAIN_TERM = 0.3  # of a passage's heaviest
_GROW_SHARE = 0.55  # more than for a shelf: a section's name should stay general
_CANDIDATES = 12
_CLAIM_POWER = 0.5
_WELL_COVERED = 0.65
_WORTH_NAMING = 0.04
_MOST_IN_A_NAME = 3
_LONGEST_NAME = 56


class Name(NamedTuple):
    labels: list[Label]
    is_partial: bool  # most of the section is about other things


class _Uses(NamedTuple):
    """Passages by the few terms that may name a section."""

    terms: Indices
    weights: sparse.csr_array
    named: sparse.csr_array


class SectionNamer:
    def __init__(self, labeller: Labeller) -> None:
        self.labeller = labeller
        batches = in_batches(labeller.weights) if labeller.weights.nnz else ()
        self.heaviest = np.concatenate([[], *(batch.max(axis=1).toarray() for batch in batches)])

    def _are_about(self, uses: _Uses, members: Indices, columns: Indices) -> NDArray[np.bool_]:
        """Rather than mentioning them. Terms by members."""
        weights, named = (own[members][:, columns].T.toarray() for own in (uses.weights, uses.named))
        about: NDArray[np.bool_] = named | (weights > _MAIN_TERM * self.heaviest[members])
        return about

    def _candidates(self, uses: _Uses, members: Indices, rest: Indices) -> Iterator[Label]:
        labeller, terms = self.labeller, uses.terms
        claim = uses.weights[members].sum(0) / labeller.totals[terms]
        weights = uses.weights[rest]
        users = np.maximum((weights > 0).sum(0), 1)
        scores = weights.sum(0) * claim**_CLAIM_POWER * labeller.naming_bonus(rest, terms, users)
        best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
        for index, are_about in zip(best, self._are_about(uses, rest, best), strict=True):
            term, about = int(terms[index]), rest[are_about]
            if len(about) > _WORTH_NAMING * len(members):
                yield from filter(
                    None, [labeller.label(labeller.concordance(about, _GROW_SHARE), term, scores[index])]
                )

    def _name(self, members: Indices, terms: Indices, taken: list[Label]) -> Name:
        uses = _Uses(terms, self.labeller.weights[:, terms].astype(np.float64), self.labeller.named[:, terms])
        chosen: list[Label] = []
        rest = members
        while len(terms) and len(chosen) < _MOST_IN_A_NAME and len(rest) > (1 - _WELL_COVERED) * len(members):
            room = _LONGEST_NAME - sum(len(label.text) for label in chosen)
            labels = [
                label
                for label in ranked(self._candidates(uses, members, rest))
                if not repeats(label, chosen) and (not chosen or len(label.text) <= room)
            ]
            if not labels:
                break
            chosen.append(next((label for label in labels if not repeats(label, taken)), labels[0]))
            rest = rest[~self._are_about(uses, rest, np.flatnonzero(terms == chosen[-1].term))[0]]
        return Name(chosen, is_partial=bool(chosen) and len(rest) > len(members) / 2)

    def names(
        self,
        sections: Mapping[str, Indices],
        shelf_labels: Mapping[str, Sequence[Label]],
    ) -> dict[str, Name]:
        """From the labels of each section's shelves. The largest choose first; no label leads twice."""
        names: dict[str, Name] = {}
        for section in sorted(sections, key=lambda section: -len(sections[section])):
            terms = np.array(sorted({label.term for label in shelf_labels[section]}), np.int64)
            taken = [label for name in names.values() for label in name.labels[:1]]
            names[section] = self._name(sections[section], terms, taken)
        return names
