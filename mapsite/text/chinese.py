"""Chinese script folding and word segmentation."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import opencc
from numpy.typing import NDArray

from mapsite.text.wordlist import wordlist

if TYPE_CHECKING:
    import rjieba

_HAN = range(0x3400, 0xA000)
_FULL_WIDTH = range(0xFF10, 0xFF5B)
_PLANE = 0x10000
_SUBJECT_TAGS = frozenset({"n", "nz", "v", "vn", "a", "an", "ad", "b", "i", "j", "l"})
_CLAUSE = re.compile("[^，。、；：（）「」\x00]*+.?", re.DOTALL)
_CLAUSES_AT_ONCE = 500
_CODE_BITS = 21
_NUMERAL = re.compile(
    "第?[〇零一二两三四五六七八九十廿卅百千万亿壹贰参叁肆伍陆柒捌玖拾佰仟]+[条项款年月日时分号元次个名人张支包份点段]{0,2}"
)


@cache
def conversion_table(conversion: str) -> NDArray[np.uint16]:
    """One code unit for one, out of context, so that offsets in the folded text hold for the original."""
    table = np.arange(_PLANE, dtype=np.uint16)
    converted = opencc.OpenCC(conversion).convert("\n".join(map(chr, _HAN))).split("\n")
    for code, character in zip(_HAN, converted, strict=True):
        if len(character) == 1 and ord(character) < _PLANE:
            table[code] = ord(character)
    for code in _FULL_WIDTH:
        if chr(code).isalnum():
            table[code] = code - 0xFEE0
    return table


def code_units(text: str) -> NDArray[np.uint16]:
    return np.frombuffer(text.encode("utf-16-le"), dtype="<u2")


def fold(text: str) -> str:
    """In simplified characters, at the same length."""
    return (
        conversion_table("t2s").take(code_units(text)).astype("<u2", copy=False).tobytes().decode("utf-16-le")
    )


def han_share(text: str) -> float:
    units = code_units(text)
    han = int(np.count_nonzero((units >= _HAN.start) & (units < _HAN.stop)))
    latin = int(np.count_nonzero(((units | 0x20) >= ord("a")) & (units <= ord("z"))))
    return han / max(1, han + latin)


@cache
def _leanings() -> NDArray[np.int8]:
    """1 for a character that simplifying changes, and -1 for one that the reverse does."""
    traditional, simplified = (conversion_table(way) != np.arange(_PLANE) for way in ("t2s", "s2t"))
    leanings: NDArray[np.int8] = traditional.astype(np.int8) - simplified
    return leanings


def is_traditional(text: str) -> bool:
    return bool(_leanings().take(code_units(text)).sum() >= 0)


@cache
def segmenter(dictionary: tuple[str, ...] = ()) -> "rjieba.Jieba":
    import rjieba  # it loads its dictionary, which other languages need not wait for

    jieba = rjieba.Jieba()
    for word in (*wordlist("zh-dictionary"), *dictionary):
        jieba.add_word(fold(word), None, "n")
    return jieba


def clauses(text: str) -> list[str]:
    """End to end they make the text, and no word reaches from one into the next."""
    return _CLAUSE.findall(text)


class Segments(NamedTuple):
    spellings: list[str]  # each once
    words: NDArray[np.intp]  # indices into them
    counts: NDArray[np.int64]  # of each text's words


def _distinct(
    text: str, starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> tuple[list[str], NDArray[np.intp]]:
    """A word of up to three characters is one number, and numbers are far quicker to tell apart."""
    codes, lengths = np.frombuffer(f"{text}  ".encode("utf-32-le"), "<u4").astype(np.int64), ends - starts
    keys = (codes[:-2] | codes[1:-1] << _CODE_BITS | codes[2:] << 2 * _CODE_BITS).take(starts)
    keys &= np.array([2 ** (_CODE_BITS * length) - 1 for length in range(4)]).take(lengths, mode="clip")
    longer = np.flatnonzero(lengths > 3)
    numbers: dict[str, int] = defaultdict(count(-1, -1).__next__)
    keys[longer] = [
        numbers[text[a:b]] for a, b in zip(starts[longer].tolist(), ends[longer].tolist(), strict=True)
    ]
    distinct, words = np.unique(keys, return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[words] = np.arange(len(words))
    return [text[a:b] for a, b in zip(starts[examples].tolist(), ends[examples].tolist(), strict=True)], words


def segment_all(texts: Sequence[str], dictionary: tuple[str, ...] = ()) -> Segments:
    """The words of these clauses, as written. jieba's dictionary is simplified, so it cuts a folded copy."""
    cut, lengths = segmenter(dictionary).cut, array("q")
    # A few at a time, so that the pieces stay in the processor's cache.
    for first in range(0, len(texts), _CLAUSES_AT_ONCE):
        # Without the HMM an unknown word, which is usually a name, falls into single characters.
        lengths.fromlist(list(map(len, cut(fold("".join(texts[first : first + _CLAUSES_AT_ONCE])), False))))
    ends = np.cumsum(lengths, dtype=np.int64)
    firsts = ends.searchsorted(np.cumsum([0, *map(len, texts)]), "right")
    return Segments(*_distinct("".join(texts), ends - lengths, ends), np.diff(firsts))


def segment(text: str) -> list[str]:
    spellings, words, _ = segment_all([text])
    return [spellings[word] for word in words]


def is_numeral(word: str) -> bool:
    """Whether a folded word is a number, bare or with its unit."""
    return bool(_NUMERAL.fullmatch(word))


@cache
def names_a_subject(word: str) -> bool:
    """Whether a folded word is a common noun, a verb or the like, and no person, place or particle."""
    tags = segmenter().tag(word, False)
    return len(tags) > 1 or tags[0][1] in _SUBJECT_TAGS


@lru_cache(maxsize=100_000)
def is_common_word(word: str) -> bool:
    """Whether the dictionary has it as one word, and not as a person's name."""
    tags = segmenter().tag(fold(word), False)
    return len(tags) == 1 and not tags[0][1].startswith("nr")
