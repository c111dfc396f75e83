"""The terms by which `describe/likeness.js` finds the documents most like a description."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mapsite.render.parcels import Parcel
from mapsite.search.everyday import everyday_words
from mapsite.search.folding import fold_word
from mapsite.text import chinese
from mapsite.text.language import family
from mapsite.text.lexicon import language_of
from mapsite.text.profiles import Profiles

# The page loads all of them, so that no request shows what was typed.
_MOST_POSTINGS = 800_000
_MOST_TERMS = 25_000
_STEPS_TO_A_HALF = 2
_FEW_DOCUMENTS = 1 / 400  # of the collection; a rarer word says more of one case than of its subject


def _forms(profiles: Profiles, columns: NDArray[np.intp], is_chinese: bool) -> list[str]:
    """Each term's folded spellings, so that the page needs no stemmer."""
    spellings = profiles.spellings
    folded = chinese.fold("\n".join(spellings)).splitlines() if is_chinese else map(fold_word, spellings)
    forms: dict[int, dict[str, None]] = defaultdict(dict)
    for column, form in zip(profiles.columns.tolist(), folded, strict=True):
        forms[column][form] = None
    return [" ".join(forms[column]) for column in columns.tolist()]


def _folding() -> list[str]:
    table = chinese.conversion_table("t2s")
    changed = np.flatnonzero(table != np.arange(len(table)))
    return ["".join(map(chr, codes)) for codes in (changed, table[changed])]


def likeness(
    profiles: Profiles, documents: Sequence[int], language: str, own_words: Mapping[str, Sequence[str]]
) -> Parcel:
    """Its numbers are each term's documents as gaps, and then the term's weight in each, on a log scale."""
    postings = profiles.vectors[documents].tocsc()
    if (excess := postings.nnz - _MOST_POSTINGS) > 0:
        postings.data[postings.data < np.partition(postings.data, excess)[excess]] = 0
        postings.eliminate_zeros()
    sizes = np.diff(postings.indptr)
    columns = np.sort(np.argsort(-sizes, kind="stable")[: min(_MOST_TERMS, np.count_nonzero(sizes))])
    postings, sizes = postings[:, columns], sizes[columns]
    gaps = np.diff(postings.indices, prepend=0)
    gaps[postings.indptr[:-1]] = postings.indices[postings.indptr[:-1]]
    steps = np.rint(-_STEPS_TO_A_HALF * np.log2(np.minimum(postings.data, 1))).astype(int)
    weights = profiles.weights[columns] * sizes / (sizes + _FEW_DOCUMENTS * len(documents))
    is_chinese = family(language) == "zh"
    header = {
        "forms": _forms(profiles, columns, is_chinese),
        "weights": weights.round(1).tolist(),
        "sizes": sizes.tolist(),
        "stepsToAHalf": _STEPS_TO_A_HALF,
        "endings": language_of(language).endings,
        "characters": _folding() if is_chinese else None,
        "isSimplified": language == "zh-Hans",
        "everyday": everyday_words(language, own_words),
    }
    return Parcel(header, np.concatenate([gaps, steps]))
