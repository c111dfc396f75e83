"""How much each passage uses each term."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mapsite.text.boilerplate import Boilerplate
from mapsite.text.lexicon import NO_TERM, Lexicon, language_of
from mapsite.text.passages import Passages
from mapsite.text.words import Role

# Not zero: a judgment that is all formula must still be filed by it.
_BOILERPLATE_WEIGHT = 0.2
# Legal texts say first what they are about. The first term counts nine times, the hundredth four.
_OPENING_WEIGHT = 8
_OPENING_TERMS = 100


class Counts(NamedTuple):
    """Passages by terms. The publisher's keywords are in `named` alone, so they never decide the filing."""

    plain: sparse.csr_array
    opening: sparse.csr_array  # the same entries, weighing the start of a passage more
    named: sparse.csr_array  # in the title or the keywords


def count_terms(passages: Passages, lexicon: Lexicon) -> Counts:
    boilerplate = Boilerplate.of(passages, lexicon)
    capitals_mark_names = language_of(lexicon.language).capitals == "names"
    is_lower_case = np.array([not (capitals_mark_names and word[0].isupper()) for word in lexicon.spellings])
    used, named = [], []
    for excerpt in passages.in_batches():
        shape = (int(excerpt.runs[-1]) + 1, len(lexicon.terms))
        kept = np.flatnonzero(lexicon.term_of[excerpt.words] != NO_TERM)
        words, roles, rows = (column[kept] for column in excerpt)
        terms = lexicon.term_of[words]

        is_name = (roles == Role.KEYWORDS) | ((roles == Role.TITLE) & is_lower_case[words])
        ones = np.ones(np.count_nonzero(is_name), np.float32)
        named.append(sparse.csr_array((ones, (rows[is_name], terms[is_name])), shape))

        weights = np.where(boilerplate.covers(terms) & (roles != Role.TITLE), _BOILERPLATE_WEIGHT, 1)
        counted = (roles != Role.KEYWORDS) & (roles != Role.FORMALITY)
        weights, terms, rows = weights[counted].astype(np.float32), terms[counted], rows[counted]
        positions = np.arange(len(rows)) - np.searchsorted(rows, np.arange(shape[0]))[rows]
        emphasis = 1 + _OPENING_WEIGHT * np.exp(positions.astype(np.float32) / -_OPENING_TERMS)
        # As complex numbers, both weightings are summed in one sort.
        used.append(sparse.csr_array((weights * (1 + 1j * emphasis), (rows, terms)), shape))
    both = sparse.vstack(used, "csr")
    plain, opening = (
        sparse.csr_array((np.ascontiguousarray(part), both.indices, both.indptr), both.shape)
        for part in (both.data.real, both.data.imag)
    )
    return Counts(plain, opening, sparse.vstack(named, "csr"))
