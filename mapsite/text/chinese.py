"""Chinese script folding and word segmentation."""

import re
import string
from codecs import utf_32_le_decode
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import opencc
from numpy.typing import NDArray

from mapsite.text.pieces import distinct_pieces, ends_of_runs, expanded
from mapsite.text.wordlist import wordlist

if TYPE_CHECKING:
    import rjieba

_HAN = range(0x3400, 0xA000)
_FULL_WIDTH = range(0xFF10, 0xFF5B)
_PLANE = 0x10000
_SUBJECT_TAGS = frozenset({"n", "nz", "v", "vn", "a", "an", "ad", "b", "i", "j", "l"})
_PHRASES_AT_ONCE = 1000
_WIDE, _WIDTH = "utf-32-le", 4  # bytes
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


@cache
def _scripts() -> NDArray[np.uint8]:
    """1 for a Han character and 2 for a Latin letter."""
    scripts = np.zeros(_PLANE, np.uint8)
    scripts[_HAN.start : _HAN.stop], scripts[code_units(string.ascii_letters)] = 1, 2
    return scripts


def han_share(text: str) -> float:
    scripts = _scripts().take(code_units(text)).tobytes()
    return scripts.count(1) / max(1, len(scripts) - scripts.count(0))


@cache
def _leanings() -> NDArray[np.int8]:
    """1 for a character that simplifying changes, and -1 for one that the reverse does."""
    traditional, simplified = (conversion_table(way) != np.arange(_PLANE) for way in ("t2s", "s2t"))
    leanings: NDArray[np.int8] = traditional.astype(np.int8) - simplified
    return leanings


def is_traditional(text: str) -> bool:
    return bool(_leanings().take(code_units(text)).sum() >= 0)


@cache
def _segmenter(dictionary: tuple[str, ...]) -> rjieba.Jieba:
    import rjieba  # it loads its dictionary, which other languages need not wait for

    jieba = rjieba.Jieba()
    for word in (*wordlist("zh-dictionary"), *dictionary):
        jieba.add_word(fold(word), None, "n")
    return jieba


def segmenter(dictionary: tuple[str, ...] = ()) -> rjieba.Jieba:
    return _segmenter(dictionary)  # `cache` would tell a default from the same value given, and load two


class Segments(NamedTuple):
    spellings: list[str]  # each once
    words: NDArray[np.int32]  # indices into them


@cache
def _kinds(dictionary: tuple[str, ...]) -> NDArray[np.uint8]:
    """By code: 1 for Han, 2 for what no word joins to it, and 0 for letters and the like, as in T恤."""
    kinds = np.full(_PLANE + 1, 2, np.uint8)
    kinds[code_units(string.ascii_letters + fold("".join(dictionary)))] = 0
    kinds[_HAN.start : _HAN.stop], kinds[0xD800:0xFB00], kinds[_PLANE] = 1, 0, 0
    kinds[:_PLANE] = kinds.take(conversion_table("t2s"))
    return kinds


def _phrases(text: str, dictionary: tuple[str, ...]) -> tuple[list[bytes], NDArray[np.int32]]:
    """Runs of Han, and what stands between them. Judgments repeat their phrases, and each is cut once."""
    data = text.encode(_WIDE)
    kinds = _kinds(dictionary).take(np.frombuffer(data, "<u4"), mode="clip")
    return distinct_pieces(data, _WIDTH * ends_of_runs(kinds[1:] + kinds[:-1] != 3))


def _word_lengths(text: str, dictionary: tuple[str, ...]) -> NDArray[np.int64]:
    # jieba's dictionary is simplified. Without the HMM an unknown word, usually a name, falls apart.
    words = segmenter(dictionary).cut(fold(text), False)
    return np.fromiter(map(len, words), np.int64, len(words))


def segment_all(text: str, dictionary: tuple[str, ...] = ()) -> Segments:
    """The words as written, which end to end make the text."""
    phrases, order = _phrases(text, dictionary)
    # A few at a time, so that their words stay in the processor's cache.
    starts = range(0, len(phrases), _PHRASES_AT_ONCE)
    batches = [bytes(_WIDTH).join([*phrases[start : start + _PHRASES_AT_ONCE], b""]) for start in starts]
    ends = _WIDTH * np.concatenate([_word_lengths(own.decode(_WIDE), dictionary) for own in batches]).cumsum()
    spellings, words = distinct_pieces(b"".join(batches), ends)
    partings = ends.searchsorted(np.cumsum(np.fromiter(map(len, phrases), np.int64) + _WIDTH))
    words = expanded(np.delete(words, partings), np.diff(partings, prepend=-1) - 1, order)
    return Segments([utf_32_le_decode(own)[0] for own in spellings], words)


@cache
def _is_spelt() -> NDArray[np.bool_]:
    """By code: the letters and digits that jieba keeps together, narrow or wide."""
    is_spelt = np.zeros(_PLANE + 1, bool)
    is_spelt[:_PLANE] = np.isin(conversion_table("t2s"), code_units(string.ascii_letters + string.digits))
    return is_spelt


def characters(text: str) -> Segments:
    """Each character alone, but a number or a Latin word whole. That is several times quicker than words."""
    codes = np.frombuffer(text.encode(_WIDE), "<u4").astype(np.intp)
    spelt = np.flatnonzero(_is_spelt().take(codes, mode="clip"))
    ends = np.flatnonzero(np.diff(spelt, append=-1) != 1) + 1
    runs, order = distinct_pieces(codes[spelt].astype("<u4").tobytes(), _WIDTH * ends)
    # A character is its own key, so only the runs need hashing. They take the keys after the last character.
    first_run, lasts = codes.max(initial=0) + 1, spelt[ends - 1]
    codes[lasts] = first_run + order
    keys = np.delete(codes, np.delete(spelt, ends - 1))
    is_used = np.bincount(keys) > 0
    spellings = [*map(chr, np.flatnonzero(is_used[:first_run])), *(own.decode(_WIDE) for own in runs)]
    return Segments(spellings, (is_used.cumsum(dtype=np.int32) - 1).take(keys))


def segment(text: str) -> list[str]:
    return [text[start:end] for start, end in pairwise([0, *_word_lengths(text, ()).cumsum()])]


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
