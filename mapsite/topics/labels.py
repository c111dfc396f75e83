"""LabelSOM: two thresholds choose a shelf's candidate terms, and contrast with the map ranks them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mapsite.settings import LabelSettings
from mapsite.text.batches import in_batches, stacked
from mapsite.text.passages import Passages
from mapsite.text.weighting import Dense, Usage, tf_idf
from mapsite.topics.label_words import LabelWords
from mapsite.topics.neighbours import Indices
from mapsite.topics.phrases import Concordance

_CANDIDATES = 24
_UNCHOOSY = LabelSettings(max_deviation=2, min_weight=0.02, count=3)
_GROW_SHARE = 0.45
_READ_PASSAGES = 24
_READ_WORDS = 2500
_NAMED_USES = 15  # what a mention in the title or the keywords counts for
_NAMED_WEIGHT = 1.5
_UNNAMED_STANDING = 0.5
_USUAL_NAMING_RATE = 0.05
_CONTRAST_POWER = 0.3
_PHRASE_BONUS = 1.25


class Label(NamedTuple):
    text: str
    score: float
    term: int  # that it grew from
    stems: frozenset[str]


def _akin(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if shorter[0] >= "\u3400":
        return shorter in longer
    return shorter == longer or (4 <= len(shorter) >= len(longer) - 4 and longer.startswith(shorter[:-1]))


def repeats(label: Label, others: Iterable[Label]) -> bool:
    """Whether it shares a word with one of the others, in any form: bankrupt and bankruptcy are one."""
    return any(_akin(stem, other) for earlier in others for other in earlier.stems for stem in label.stems)


def ranked(labels: Iterable[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: -label.score)


class Labeller:
    def __init__(
        self,
        opening: Callable[[], Iterator[sparse.csr_array]],
        named: sparse.csr_array,
        passages: Passages,
        vocabulary: LabelWords,
        settings: LabelSettings,
    ):
        """`opening` and `named` are those of the passages' `Counts`, the first in batches."""
        self.passages = passages
        self.vocabulary = vocabulary
        self.settings = settings
        self.named: sparse.csr_array = named > 0

        def uses() -> Iterator[sparse.csr_array]:
            for counted, is_named in zip(opening(), in_batches(self.named), strict=True):
                yield counted + is_named.astype(np.float32) * _NAMED_USES

        usage = Usage.of(uses(), named.shape[1])
        # A word that is much used and never in a title, like "Excellency", is form rather than subject.
        naming_rate = np.bincount(self.named.indices, minlength=named.shape[1]) / np.maximum(usage.used_in, 1)
        standing = _UNNAMED_STANDING + (1 - _UNNAMED_STANDING) * np.minimum(
            naming_rate / _USUAL_NAMING_RATE, 1
        )
        term_weights = np.sqrt(usage.idf) * usage.burstiness * standing * vocabulary.starts_label
        self.weights = stacked(tf_idf(batch, term_weights).astype(np.float32) for batch in uses())
        self.totals = np.sum([np.ones(batch.shape[0]) @ batch for batch in in_batches(self.weights)], axis=0)

    def _candidates(self, members: Indices, settings: LabelSettings) -> tuple[Indices, Dense]:
        """The terms that pass LabelSOM's thresholds, and how well each tells these passages from the rest."""
        weights = self.weights[members]
        is_used = np.zeros(weights.shape[1], bool)
        is_used[weights.indices] = True
        terms, columns = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[weights.indices]
        sums = np.bincount(columns, weights.data, len(terms))
        means = sums / len(members)
        # Deviations above and below a mean cancel, so those above it are half of them all.
        above = np.bincount(columns, np.maximum(weights.data - means[columns], 0), len(terms))
        chosen = (means > 0) & (means >= settings.min_weight * means.max(initial=0))
        chosen &= 2 * above / len(members) <= settings.max_deviation * means
        terms, means, sums = terms[chosen], means[chosen], sums[chosen]
        return terms, means * (sums / self.totals[terms]) ** _CONTRAST_POWER * self.naming_bonus(
            members, terms
        )

    def naming_bonus(self, members: Indices, terms: Indices, users: Dense | None = None) -> Dense:
        """More for terms that titles and publishers' keywords use."""
        named = np.bincount(self.named[members].indices, minlength=self.named.shape[1])[terms]
        bonus: Dense = 1 + _NAMED_WEIGHT * np.minimum(named / (len(members) if users is None else users), 1)
        return bonus

    def concordance(self, members: Indices, grow_share: float = _GROW_SHARE) -> Concordance:
        read = members[:: -(-len(members) // _READ_PASSAGES)]
        return Concordance(self.passages.openings(read, _READ_WORDS), self.vocabulary, grow_share)

    def label(self, concordance: Concordance, term: int, score: float) -> Label | None:
        phrase = concordance.phrase_around(term)
        if not phrase:
            return None
        score *= min(1, 2.5 * phrase.nominal) * (_PHRASE_BONUS if len(phrase.terms) > 1 else 1)
        return Label(
            phrase.text, score, term, frozenset(self.vocabulary.lexicon.terms[t] for t in phrase.terms)
        )

    def _best_first(self, concordance: Concordance, terms: Indices, scores: Dense) -> Iterator[Label]:
        """The scores descend, so a term need not be grown while it could not overtake the best label."""
        waiting: list[Label] = []
        for term, score in zip(terms.tolist(), scores.tolist(), strict=True):
            while waiting and waiting[0].score >= _PHRASE_BONUS * score:
                yield waiting.pop(0)
            if label := self.label(concordance, term, score):
                waiting = ranked([*waiting, label])
        yield from waiting

    def labels(self, members: Indices) -> list[Label]:
        concordance = self.concordance(members)
        labels: list[Label] = []
        # A mixed shelf has no term in common, and is better named by examples than not at all.
        for settings in (self.settings, _UNCHOOSY):
            wanted = settings.count
            if len(labels) >= wanted:
                break
            terms, scores = self._candidates(members, settings)
            best = np.argsort(-scores, kind="stable")[: max(_CANDIDATES, 3 * wanted)]
            for label in self._best_first(concordance, terms[best], scores[best]):
                if not repeats(label, labels):
                    labels.append(label)
                if len(labels) == wanted:
                    break
        return labels[: self.settings.count]
