"""Texts as sets of hashed terms: characters or words, alone and in pairs. A script does the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mapsite.classifiers.base import Floats, Texts
from mapsite.classifiers.passages import FOCUS
from mapsite.text import chinese, language
from mapsite.text.pieces import starts_of_runs

COLUMNS = 2**21

_DIGITS, _NUMERALS = "0123456789０１２３４５６７８９", "〇○Ｏ一二三四五六七八九十廿百千萬万"
_NUMERAL, _DIGIT = 1, 2
NUMBER = f"[{_DIGITS}{_NUMERALS}]{{2,}}|[{_DIGITS}]"
_WORD = re.compile(r"[^\W\d_]+|\d+|[:;(\n]")
_STEM = 8  # letters of a word that count
_NEAR = 8  # words on either side of the focus
_BATCH = 200  # texts; a row and a column share 32 bits
_FIRST, _SECOND = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B)


def is_chinese(texts: Texts) -> bool:
    return language.is_chinese("".join(text[:200] for text in texts[:: len(texts) // 50 + 1]))


@cache
def character_codes() -> NDArray[np.uint16]:
    """By UTF-16 unit: its simplified form, or zero for whatever parts two terms."""
    folded = chinese.conversion_table("t2s")
    return np.where(((folded >= 0x3400) & (folded < 0xA000)) | (folded == ord("0")), folded, 0)


@cache
def _numeral_kinds() -> NDArray[np.uint8]:
    kinds = np.zeros(2**16, np.uint8)
    kinds[chinese.code_units(_NUMERALS)], kinds[chinese.code_units(_DIGITS)] = _NUMERAL, _DIGIT
    return kinds


def _word_code(word: str) -> int:
    letters = "0" if word.isdigit() else unicodedata.normalize("NFD", word)
    code = 0
    for letter in [letter for letter in letters if not unicodedata.combining(letter)][:_STEM]:
        code = (code * 65599 + ord(letter)) % 2**32
    return code


def _characters(texts: Texts) -> tuple[NDArray[np.uint32], list[int]]:
    """A digit, or a run of numerals, becomes one 0. This is `NUMBER`, many times faster than its pattern."""
    runs = [chinese.code_units(text + "\0") for text in texts]
    units = np.concatenate(runs)
    kinds = _numeral_kinds().take(units)
    continues = np.append(False, (kinds[1:] > 0) & (kinds[:-1] > 0))
    units[(kinds == _DIGIT) | np.append(continues[1:], False)] = ord("0")
    lengths = np.add.reduceat(~continues, np.cumsum([0, *map(len, runs[:-1])]), dtype=np.intp)
    return character_codes().take(units[~continues]).astype(np.uint32), lengths.tolist()


def _units(texts: Texts, by_character: bool) -> tuple[NDArray[np.uint32], list[int]]:
    """All the texts' units end to end, each text closed by a zero, and how many each has."""
    if by_character:
        return _characters(texts)
    words = [[*_WORD.findall(text.lower()), ""] for text in texts]
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, chain.from_iterable(words)), np.int32)
    return np.array(list(map(_word_code, numbers)), np.uint32)[places], list(map(len, words))


def _columns(first: NDArray[np.uint32], second: NDArray[np.uint32] | int) -> NDArray[np.uint32]:
    return ((((first * _FIRST) ^ second) * _SECOND) >> 11).view(np.uint32)


def _alone_and_paired(units: NDArray[np.uint32], rows: NDArray[np.uint32]) -> Iterator[NDArray[np.uint32]]:
    is_term = units > 0
    yield (rows + _columns(units, 0))[is_term]
    yield (rows[:-1] + _columns(units[:-1], units[1:]))[is_term[:-1] & is_term[1:]]


def _beside_the_focus(units: NDArray[np.uint32], rows: NDArray[np.uint32]) -> Iterator[NDArray[np.uint32]]:
    foci = np.flatnonzero(units == _word_code(FOCUS))
    for side, step in enumerate((-1, 1), 1):
        phrase = np.full(len(foci), side, np.uint32)
        for distance in range(1, _NEAR + 1):
            near = np.clip(foci + step * distance, 0, len(units) - 1)
            is_own = rows[near] == rows[foci]
            yield (rows[near] + _columns(units[near], side))[is_own]
            if distance <= 3:
                phrase = phrase * _FIRST + units[near]
                yield (rows[near] + _columns(phrase, 3))[is_own]


def _batch(texts: Texts, by_character: bool, near_focus: bool) -> sparse.csr_array:
    units, lengths = _units(texts, by_character)
    firsts = np.arange(len(texts) + 1, dtype=np.uint32) * COLUMNS
    rows = np.repeat(firsts[:-1], lengths)
    found = np.concatenate(list((_beside_the_focus if near_focus else _alone_and_paired)(units, rows)))
    found.sort()
    found = found.take(starts_of_runs(found))
    starts, columns = np.searchsorted(found, firsts).astype(np.int32), (found & (COLUMNS - 1)).view(np.int32)
    return sparse.csr_array((np.ones(len(found), np.float32), columns, starts), (len(texts), COLUMNS))


def term_sets(texts: Texts, by_character: bool, near_focus: bool = False) -> sparse.csr_array:
    """A one wherever a text has a term. All numbers count as one term."""
    batches = (
        _batch(texts[start : start + _BATCH], by_character, near_focus)
        for start in range(0, len(texts), _BATCH)
    )
    return sparse.vstack([sparse.csr_array((0, COLUMNS), dtype=np.float32), *batches], "csr")


def frequencies(terms: sparse.csr_array) -> NDArray[np.intp]:
    """How many texts have each term."""
    return np.bincount(terms.indices, minlength=terms.shape[1])


def common_terms(terms: sparse.csr_array, fewest: int = 3) -> tuple[NDArray[np.intp], Floats]:
    """The columns that several texts share, and their inverse document frequencies."""
    counts = frequencies(terms)
    columns = np.flatnonzero(counts >= fewest)
    return columns, (np.log(terms.shape[0] / counts[columns]) + 1).astype(np.float32)


def lengths(vectors: sparse.csr_array) -> Floats:
    norms: Floats = np.sqrt(vectors.power(2).sum(axis=1))
    return norms


def weighted(terms: sparse.csr_array, columns: NDArray[np.intp], weights: Floats) -> sparse.csr_array:
    chosen = terms[:, columns]
    chosen.data *= weights[chosen.indices]
    return chosen


def unit(vectors: sparse.csr_array, shortest: float = 1e-9) -> sparse.csr_array:
    """At length one, but a vector below `shortest` stays short: a few stray words must not count for much."""
    result = vectors.copy()
    result.data /= np.repeat(np.maximum(lengths(vectors), shortest), np.diff(vectors.indptr))
    return result


def association(terms: sparse.csr_array, targets: NDArray[np.bool_]) -> Floats:
    """Terms by targets: the squared correlation where a term speaks for a target, else zero."""
    total, sizes = terms.shape[0], targets.sum(axis=0, dtype=np.float32)
    uses = frequencies(terms).astype(np.float32)
    together = (sparse.csr_array(targets.T.astype(np.float32)) @ terms).tocoo()
    uses, sizes = uses[together.col], sizes[together.row]
    excess = np.maximum(together.data * total - uses * sizes, 0)
    together.data = excess**2 / ((uses * (total - uses) + 1) * (sizes * (total - sizes) + 1))
    squared: Floats = together.toarray().T
    return squared


def similarities(first: sparse.csr_array, second: sparse.csr_array) -> Floats:
    """All dot products. Terms that many texts have go through BLAS, which is many times faster for them."""
    is_common = frequencies(second) > second.shape[0] / 25
    dense = second[:, is_common].toarray()
    products: Floats = (dense if first is second else first[:, is_common].toarray()) @ dense.T
    rare = second[:, ~is_common].T.tocsr()
    for start in range(0, first.shape[0], 256):
        products[start : start + 256] += (first[start : start + 256][:, ~is_common] @ rare).toarray()
    return products
