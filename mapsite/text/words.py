"""Documents split into words once, as one array that the vectors and the labels both read."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import chain, count, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapsite.document import Document, Kind
from mapsite.text import chinese
from mapsite.text.language import family
from mapsite.text.pieces import distinct_pieces, ends_of_runs, expanded, ranges

LINE_END = "\x00"  # word 0 of every stream; cleaning leaves none in a text

_OPENING = 1200  # characters, and on to the end of the sentence

_LETTER = r"[^\W_⁰¹²³⁴-⁹]"
_WORD = re.compile(
    rf"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’](?={_LETTER})"  # French elision
    rf"|['’]s\b|{_LETTER}+(?:[-‑]{_LETTER}+)*|\S",
    re.IGNORECASE,
)
_INSIDE_A_CHUNK = bytes(byte > 127 or chr(byte).isalnum() or chr(byte) in "'-_" for byte in range(256))


class Role(IntEnum):
    TITLE = 0
    KEYWORDS = 1
    HEADING = 2
    BODY = 3
    FORMALITY = 4


LINES_BEFORE_TEXT = 2  # the title and the keywords
_ROLES = dict.fromkeys(Kind, Role.BODY) | {Kind.HEADING: Role.HEADING, Kind.FORMALITY: Role.FORMALITY}


@dataclass(frozen=True, slots=True)
class WordFile:
    """Mapped for one excerpt at a time, so that it never fills the memory."""

    path: Path

    def __array__(self, dtype: object = None, copy: bool | None = None) -> NDArray[np.int32]:
        return np.memmap(self.path, np.int32, "r")


@dataclass(frozen=True, slots=True)
class WordStream:
    """The words and punctuation of several documents, as written. Each block is one line."""

    spellings: list[str]
    words: NDArray[np.int32] | WordFile  # indices into `spellings`
    roles: NDArray[np.uint8]  # per line
    line_starts: NDArray[np.int64]  # per line, and one past the end
    first_lines: NDArray[np.int64]  # per document, and one past the end

    def words_of(self, first_lines: NDArray[np.int64], end_lines: NDArray[np.int64]) -> NDArray[np.int32]:
        """Of several runs of lines, end to end."""
        words = np.asarray(self.words)
        runs = zip(self.line_starts[first_lines].tolist(), self.line_starts[end_lines].tolist(), strict=True)
        return np.concatenate([words[start:end] for start, end in runs])

    def excerpt(self, first_lines: NDArray[np.int64], end_lines: NDArray[np.int64]) -> Excerpt:
        lines = ranges(first_lines, end_lines - first_lines)
        lengths = self.line_starts[end_lines] - self.line_starts[first_lines]
        return Excerpt(
            self.words_of(first_lines, end_lines),
            np.repeat(self.roles[lines], self.line_starts[lines + 1] - self.line_starts[lines]),
            np.repeat(np.arange(len(lengths), dtype=np.int32), lengths),
        )


class Excerpt(NamedTuple):
    words: NDArray[np.int32]
    roles: NDArray[np.uint8]  # per word
    runs: NDArray[np.int32]  # per word, the run of lines that it came from


def _joined(document: Document) -> str:
    card = document.card
    return LINE_END.join([card.title, "; ".join(card.keywords), *[own.text for own in document.blocks], ""])


def _is_chinese(document: Document) -> bool:
    return family(document.card.language) == "zh"


def _roles(document: Document) -> tuple[Role, ...]:
    card = document.card
    is_citation = card.court and card.title.startswith(card.court)  # and says nothing of the subject
    blocks = [_ROLES[block.kind] for block in document.blocks]
    return (Role.FORMALITY if is_citation else Role.TITLE, Role.KEYWORDS, *blocks)


def numbered(numbering: defaultdict[str, int], texts: Sequence[str]) -> NDArray[np.int32]:
    return np.fromiter(map(numbering.__getitem__, texts), np.int32, len(texts))


def _spaced_words(texts: Iterable[str], numbering: defaultdict[str, int]) -> NDArray[np.int32]:
    """The pattern is slow, so it sees each distinct chunk once, and only if that is more than letters."""
    data = "".join(texts).encode()
    is_inside = np.frombuffer(data.translate(_INSIDE_A_CHUNK), bool)
    is_space = np.frombuffer(data, np.uint8)[1:] == ord(" ")  # which goes with the chunk before it
    chunks, order = distinct_pieces(data, ends_of_runs(is_inside[1:] & is_inside[:-1] | is_space))
    stripped = (chunk.decode().rstrip() for chunk in chunks)
    words = [[chunk] if chunk.isalpha() else _WORD.findall(chunk) for chunk in stripped]
    numbers = numbered(numbering, list(chain.from_iterable(words)))
    return expanded(numbers, np.fromiter(map(len, words), np.int64), order)


def _each_split(
    texts: Sequence[str], split: Callable[[str], chinese.Segments], numbering: defaultdict[str, int]
) -> Iterator[NDArray[np.int32]]:
    """All in one call, since they share most of their phrases."""
    spellings, order = split(LINE_END.join([*texts, ""]))
    words = numbered(numbering, spellings).take(order)
    ends = np.flatnonzero(words == 0)[np.cumsum([text.count(LINE_END) + 1 for text in texts]) - 1]
    return (words[start + 1 : end] for start, end in pairwise([-1, *ends.tolist()]))


def _openings_and_rests(text: str, starts: Iterable[int]) -> list[str]:
    """They take turns, and end to end they make the text."""
    cuts = [0, 0]
    for start in sorted(starts):
        end = text.find("。", start + _OPENING) + 1 or len(text)
        cuts[-1:] = [end] if start <= cuts[-1] else [cuts[-1], start, end]
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _stretches(document: Document, starts: Sequence[int] | None) -> list[str]:
    """Those to cut into words, each followed by one to leave as characters."""
    text = _joined(document)
    if starts is None:
        return [text, ""]
    offset = len(text) - len(document.text) - len(LINE_END)
    return _openings_and_rests(text, [0, *(offset + start for start in starts)])


def split_words(
    documents: Sequence[Document],
    dictionary: tuple[str, ...] = (),
    abridged: Mapping[int, Sequence[int]] | None = None,
) -> WordStream:
    """A Chinese document among the `abridged` has words only at its start and at these offsets.

    The rest is single characters, which are all that search needs, and which the map passes over.
    """
    numbering: defaultdict[str, int] = defaultdict(count(1).__next__, {LINE_END: 0})
    runs = [np.zeros(0, np.int32)]
    for is_chinese, run in groupby(enumerate(documents), lambda own: _is_chinese(own[1])):
        if is_chinese:
            texts = [text for place, own in run for text in _stretches(own, (abridged or {}).get(place))]
            cut = _each_split(texts[::2], partial(chinese.segment_all, dictionary=dictionary), numbering)
            spelt = _each_split(texts[1::2], chinese.characters, numbering)
            runs += chain.from_iterable(zip(cut, spelt, strict=True))
        else:
            runs.append(_spaced_words((_joined(own) for _, own in run), numbering))
    words = np.concatenate(runs)
    return WordStream(
        list(numbering),
        words,
        np.fromiter(chain.from_iterable(map(_roles, documents)), np.uint8),
        np.concatenate([[0], np.flatnonzero(words == 0) + 1]),
        np.cumsum([0, *(LINES_BEFORE_TEXT + len(document.blocks) for document in documents)]),
    )
