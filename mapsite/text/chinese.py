"""Chinese script folding and word segmentation."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise

import numpy as np
import opencc
import rjieba
from numpy.typing import NDArray

from mapsite.text.wordlist import wordlist

_HAN = range(0x3400, 0xA000)
_FULL_WIDTH = range(0xFF10, 0xFF5B)
_PLANE = 0x10000
_SUBJECT_TAGS = frozenset({"n", "nz", "v", "vn", "a", "an", "ad", "b", "i", "j", "l"})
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
    return conversion_table("t2s")[code_units(text)].astype("<u2").tobytes().decode("utf-16-le")


def han_share(text: str) -> float:
    units = code_units(text)
    han = int(np.count_nonzero((units >= _HAN.start) & (units < _HAN.stop)))
    latin = int(np.count_nonzero(((units | 0x20) >= ord("a")) & (units <= ord("z"))))
    return han / max(1, han + latin)


def is_traditional(text: str) -> bool:
    units = code_units(text)
    return bool(
        np.count_nonzero(conversion_table("t2s")[units] != units)
        >= np.count_nonzero(conversion_table("s2t")[units] != units)
    )


@cache
def segmenter(dictionary: tuple[str, ...] = ()) -> rjieba.Jieba:
    jieba = rjieba.Jieba()
    for word in (*wordlist("zh-dictionary"), *dictionary):
        jieba.add_word(fold(word), None, "n")
    return jieba


def segment(text: str, dictionary: tuple[str, ...] = ()) -> list[str]:
    """The text cut into words, as written. jieba's dictionary is simplified, so it cuts a folded copy."""
    # Without the HMM an unknown word, which is usually a name, falls into single characters.
    pieces = segmenter(dictionary).cut(fold(text), False)
    return [text[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))]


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
