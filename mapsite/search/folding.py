"""How search splits and folds text. `folding.js` does the same to queries, and a test compares the two."""

import re
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mapsite.text.chinese import conversion_table

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]|[^\W_{_HAN}⁰¹²³⁴-⁹]+")
_LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ς": "σ"})
_NUMBER_OR_WORD = re.compile(r"[0-9]+|[a-z]+|[\u3400-\u9fff]")


def written_words(text: str) -> list[str]:
    return _WORD.findall(text)


def fold_word(word: str) -> str:
    """Without case, accents or width."""
    if word.isascii():
        return word.lower()
    parts = unicodedata.normalize("NFKD", word)
    return (
        "".join(part for part in parts if unicodedata.category(part)[0] != "M").lower().translate(_LIGATURES)
    )


@cache
def character_table() -> NDArray[np.uint16]:
    """For Chinese: one UTF-16 unit for one, without script, case, accents or width."""
    table = conversion_table("tw2s").copy()
    for code in (
        *range(1, 0x250),
        *range(0x2000, 0x200B),
        0x3000,
        *range(0xF900, 0xFB00),
        *range(0xFF01, 0xFF5F),
    ):
        plain = " " if chr(code).isspace() else fold_word(chr(code))
        if len(plain) == 1 and ord(plain) < len(table):
            table[code] = ord(plain)
    for _ in range(3):  # a few characters simplify to one that simplifies again
        table = table[table]
    return table


@cache
def _characters() -> str:
    return "".join(map(chr, character_table().tolist()))


def fold_characters(text: str) -> str:
    return text.translate(_characters())


def reference_key(reference: str, is_chinese: bool) -> str:
    """A citation or case number, however it is spaced and punctuated."""
    folded = fold_characters(reference) if is_chinese else " ".join(map(fold_word, written_words(reference)))
    return " ".join(part for part in _NUMBER_OR_WORD.findall(folded) if part not in "年度字第号")
