"""German compounds counted towards their halves, so that Zollgebiet and Zolltarif have a term in common."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_SHORTEST_HALF = 4
_FEWEST_DOCUMENTS = 5


def halves(terms: list[str], document_counts: NDArray[np.int64], links: tuple[str, ...]) -> sparse.csr_array:
    """Terms by terms: a one for each term itself, and for the two commonest terms that spell it."""
    counts = document_counts.tolist()
    known = {
        term: number
        for number, term in enumerate(terms)
        if counts[number] >= _FEWEST_DOCUMENTS and len(term) >= _SHORTEST_HALF
    }
    rows, columns = list(range(len(terms))), list(range(len(terms)))
    for number, term in enumerate(terms):
        splits = [
            (known[front], known[term[cut:]])
            for cut in range(_SHORTEST_HALF, len(term) - _SHORTEST_HALF + 1)
            if term[cut:] in known
            for link in links
            if term.endswith(link, 0, cut) and (front := term[: cut - len(link)]) in known
        ]
        if splits:
            rows += (number, number)
            columns += max(splits, key=lambda split: counts[split[0]] * counts[split[1]])
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(terms), len(terms)))
