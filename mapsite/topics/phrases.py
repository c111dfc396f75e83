"""From a term to the whole phrase in which a shelf's documents use it: "founded" to "well-founded fear"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapsite.text.lexicon import NO_TERM
from mapsite.text.words import Excerpt, Role
from mapsite.topics.label_words import LabelWords

_BROKEN_SHARE = 0.8  # of its uses: a phrase that goes on alike more often than this is a fragment
_LEAST_OF_TERM = 0.2
_MOST_TERMS = 3
_MOST_JOINERS = 2
_USES_PER_PASSAGE = 8
_LEAST_NOMINAL = 0.12
_NAMED_SHARE = 0.3


class Phrase(NamedTuple):
    text: str
    terms: frozenset[int]
    nominal: float  # from 0 to 1: how much it is used as the name of a thing


class _Use(NamedTuple):
    start: int
    end: int
    weight: float
    passage: int


def _total(uses: Iterable[_Use]) -> float:
    return sum([use.weight for use in uses])


class Concordance:
    """Where a few passages use some terms. A phrase grows while `grow_share` of its uses go on alike."""

    def __init__(self, excerpt: Excerpt, vocabulary: LabelWords, grow_share: float) -> None:
        self.grow_share = grow_share
        self.vocabulary = vocabulary
        self.excerpt = excerpt
        self.words = np.concatenate([excerpt.words, np.zeros(_MOST_JOINERS + 1, np.int32)]).data
        self.terms = np.where(excerpt.roles != Role.FORMALITY, vocabulary.term_of[excerpt.words], NO_TERM)
        self.fewest_passages = min(2, int(excerpt.runs[-1]) + 1)

    def _uses(self, at: NDArray[np.int64]) -> list[_Use]:
        """Each passage has the same weight in all, however long it is."""
        runs = self.excerpt.runs[at]
        early = np.arange(len(at)) - np.searchsorted(runs, runs) < _USES_PER_PASSAGE
        at, runs = at[early], runs[early]
        weights = 1 / np.bincount(runs)[runs]
        return list(map(_Use, at.tolist(), (at + 1).tolist(), weights.tolist(), runs.tolist(), strict=True))

    def _continuations(self, uses: list[_Use]) -> Iterator[list[_Use]]:
        """The uses, grouped by the next term on either side."""
        words, is_joiner, extension = self.words, self.vocabulary.is_joiner, self.vocabulary.extension
        for step in (1, -1):
            groups = defaultdict(list)
            for start, end, weight, passage in uses:
                position = first = end if step > 0 else start - 1
                while is_joiner[words[position]] and abs(position - first) < _MOST_JOINERS:
                    position += step
                if (word := extension[words[position]]) != NO_TERM:
                    longer = _Use(min(start, position), max(end, position + 1), weight, passage)
                    groups[word, position - first].append(longer)
            yield from groups.values()

    def _spelled(self, uses: list[_Use]) -> tuple[int, ...]:
        spellings: dict[tuple[int, ...], float] = defaultdict(float)
        for use in uses:
            spellings[tuple(self.words[use.start : use.end])] += use.weight
        # German inflects every word of a phrase, and its shortest form is usually the plain one.
        least = (0.1 if self.vocabulary.language.capitals == "nouns" else 0.99) * max(spellings.values())
        common = (words for words, weight in spellings.items() if weight > least)
        return self.vocabulary.uninflected(min(common, key=lambda words: len(self.vocabulary.text_of(words))))

    def _with_suffix(self, uses: list[_Use]) -> list[_Use]:
        """贓物認領保管 with its 單: a single character is no term, but may complete one."""
        suffixed = [
            use._replace(end=use.end + 1) for use in uses if self.vocabulary.is_suffix[self.words[use.end]]
        ]
        return suffixed if _total(suffixed) > _BROKEN_SHARE * _total(uses) else uses

    def _share(self, uses: list[_Use], chosen: Iterable[bool]) -> float:
        return _total(use for use, is_chosen in zip(uses, chosen, strict=True) if is_chosen) / _total(uses)

    def _phrase(self, uses: list[_Use]) -> Phrase | None:
        vocabulary, words = self.vocabulary, self.words
        spelled = self._spelled(self._with_suffix(uses))
        after_title = (
            vocabulary.follows_honorific(words[use.start - 2], words[use.start - 1]) for use in uses
        )
        if self._share(uses, after_title) > 0.2 or not vocabulary.may_show(spelled):
            return None
        as_noun = (
            vocabulary.stands_as_noun(words[use.start - 1], words[use.end - 1], words[use.end])
            for use in uses
        )
        nominal = self._share(uses, as_noun)
        terms = frozenset(int(vocabulary.term_of[word]) for word in spelled) - {NO_TERM}
        return Phrase(vocabulary.text_of(spelled), terms, nominal) if nominal >= _LEAST_NOMINAL else None

    def phrase_around(self, term: int) -> Phrase | None:
        """None if the term is used only as a name, or only inside a formula too long for a label."""
        at = np.flatnonzero(self.terms == term)
        is_named = self.excerpt.roles[at] <= Role.KEYWORDS
        if self.vocabulary.language.capitals == "names" and (self.excerpt.roles[at] == Role.KEYWORDS).all():
            return None  # some publishers put all keywords in lower case, names too
        # A title or a publisher's keyword is someone's considered name for the subject.
        named = self._uses(at[is_named])
        phrase = self._grown(named) if _total(named) >= _NAMED_SHARE * (self.excerpt.runs[-1] + 1) else None
        return phrase or self._grown(self._uses(at))

    def _grown(self, uses: list[_Use]) -> Phrase | None:
        term_weight = _total(uses)
        whole: list[list[_Use]] = []
        for _ in range(_MOST_TERMS):
            if len({use.passage for use in uses}) < self.fewest_passages:
                break
            longer = max(self._continuations(uses), key=_total, default=[])
            share = _total(longer) / _total(uses)
            is_repeated = len(longer) > 1 and len({use.passage for use in longer}) >= self.fewest_passages
            if share < _BROKEN_SHARE or not is_repeated:
                whole.append(uses)
            if share < self.grow_share or not is_repeated or _total(longer) < _LEAST_OF_TERM * term_weight:
                break
            uses = longer
        return next(filter(None, map(self._phrase, reversed(whole))), None)
