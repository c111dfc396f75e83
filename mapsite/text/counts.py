"""How much each passage uses each term."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mapsite.text.batches import stacked
from mapsite.text.boilerplate import Boilerplate
from mapsite.text.lexicon import NO_TERM, Lexicon, language_of
from mapsite.text.passages import Passages
from mapsite.text.words import Excerpt, Role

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
    settled: int  # the first passages, whose counts don't depend on the others


def count_terms(passages: Passages, lexicon: Lexicon, settled_documents: int) -> Counts:
    settled = int(np.searchsorted(passages.documents, settled_documents))
    boilerplate = Boilerplate.of(passages, lexicon, settled)
    capitals_mark_names = language_of(lexicon.language).capitals == "names"
    is_lower_case = np.array([not (capitals_mark_names and word[0].isupper()) for word in lexicon.spellings])
    has_term = lexicon.term_of != NO_TERM
    named, emphasised = [], bytearray()

    def plain_counts(excerpt: Excerpt) -> sparse.csr_array:
        shape = (int(excerpt.runs[-1]) + 1, len(lexicon.terms))
        kept = np.flatnonzero(has_term.take(excerpt.words))
        words, roles, rows = (column.take(kept) for column in excerpt)
        terms = lexicon.term_of.take(words)

        is_name = (roles == Role.KEYWORDS) | ((roles == Role.TITLE) & is_lower_case.take(words))
        ones = np.ones(np.count_nonzero(is_name), np.float32)
        named.append(sparse.csr_array((ones, (rows[is_name], terms[is_name])), shape))

        is_formula = boilerplate.covers(terms) & (roles != Role.TITLE)
        counted = (roles != Role.KEYWORDS) & (roles != Role.FORMALITY)
        is_formula, terms, rows = is_formula[counted], terms[counted], rows[counted]
        weights = np.array([1, _BOILERPLATE_WEIGHT], np.float32).take(is_formula)
        row_starts = np.searchsorted(rows, np.arange(shape[0], dtype=rows.dtype))
        positions = np.arange(len(rows)) - row_starts.take(rows)
        emphasis = 1 + _OPENING_WEIGHT * np.exp(positions.astype(np.float32) / -_OPENING_TERMS)
        # As complex numbers, both weightings are summed at once. By way of columns, nothing needs sorting.
        both = sparse.csc_array((weights * (1 + 1j * emphasis), (rows, terms)), shape).tocsr()
        emphasised.extend(both.data.imag.tobytes())
        return sparse.csr_array((both.data.real.copy(), both.indices, both.indptr), shape)

    runs = filter(None, (range(settled), range(settled, len(passages))))
    plain = stacked(plain_counts(excerpt) for run in runs for excerpt in passages.in_batches(run))
    opening = sparse.csr_array(
        (np.frombuffer(emphasised, np.float32), plain.indices, plain.indptr), plain.shape
    )
    return Counts(plain, opening, stacked(named), settled)
