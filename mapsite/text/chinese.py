"""Chinese script folding and word segmentation."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import opencc
import rjieba
from numpy.typing import NDArray

from mapsite.text.wordlist import wordlist

_HAN = range(0x3400, 0xA000)
_FULL_WIDTH = range(0xFF10, 0xFF5B)
_PLANE = 0x10000
_SUBJECT_TAGS = frozenset({"n", "nz", "v", "vn", "a", "an", "ad", "b", "i", "j", "l"})
_CLAUSE = re.compile("[^，。、；：（）「」\x00]*+.?", re.DOTALL)
_GAP = "\x01"  # cleaning leaves none in a text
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
def segmenter(dictionary: tuple[str, ...] = ()) -> rjieba.Jieba:
    jieba = rjieba.Jieba()
    for word in (*wordlist("zh-dictionary"), *dictionary):
        jieba.add_word(fold(word), None, "n")
    return jieba


def clauses(text: str) -> list[str]:
    """End to end they make the text, and no word reaches from one into the next."""
    return _CLAUSE.findall(text)


def segment_each(
    texts: Sequence[str], dictionary: tuple[str, ...] = ()
) -> tuple[list[str], NDArray[np.int64]]:
    """The words of these clauses as written, end to end, and how many each has.

    jieba's dictionary is simplified, so it cuts a folded copy.
    """
    text = "".join(texts)
    # Without the HMM an unknown word, which is usually a name, falls into single characters.
    pieces = segmenter(dictionary).cut(fold(text), False)
    ends, text_ends = (
        np.fromiter(map(len, parts), np.int64, len(parts)).cumsum() for parts in (pieces, texts)
    )
    # One split is several times faster than a slice for each word.
    codes = np.insert(np.frombuffer(text.encode("utf-32-le"), "<u4"), ends, ord(_GAP))
    words = codes.tobytes().decode("utf-32-le").split(_GAP)[:-1]
    return words, np.diff(ends.searchsorted(text_ends, "right"), prepend=0)


def segment(text: str, dictionary: tuple[str, ...] = ()) -> list[str]:
    return segment_each([text], dictionary)[0]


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
