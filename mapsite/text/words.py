"""Documents split into words once, as one array that the vectors and the labels both read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapsite.document import Document, Kind
from mapsite.text import chinese
from mapsite.text.language import family

LINE_END = "\x00"  # word 0 of every stream; cleaning leaves none in a text

_LETTER = r"[^\W_⁰¹²³⁴-⁹]"
_WORD = re.compile(
    rf"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’](?={_LETTER})"  # French elision
    rf"|['’]s\b|{_LETTER}+(?:[-‑]{_LETTER}+)*|\S",
    re.IGNORECASE,
)


class Role(IntEnum):
    TITLE = 0
    KEYWORDS = 1
    HEADING = 2
    BODY = 3
    FORMALITY = 4


LINES_BEFORE_TEXT = 2  # the title and the keywords
_ROLES = {Kind.HEADING: Role.HEADING, Kind.FORMALITY: Role.FORMALITY}


@dataclass(frozen=True, slots=True)
class WordStream:
    """The words and punctuation of several documents, as written. Each block is one line."""

    spellings: list[str]
    words: NDArray[np.int32]  # indices into `spellings`
    roles: NDArray[np.uint8]  # per line
    line_starts: NDArray[np.int64]  # per line, and one past the end
    first_lines: NDArray[np.int64]  # per document, and one past the end

    def excerpt(self, first_lines: NDArray[np.int64], end_lines: NDArray[np.int64]) -> "Excerpt":
        """The words of several runs of lines, end to end."""
        lines = ranges(first_lines, end_lines - first_lines)
        starts = self.line_starts[first_lines]
        lengths = self.line_starts[end_lines] - starts
        pieces = [self.words[start : start + length] for start, length in zip(starts, lengths, strict=True)]
        return Excerpt(
            np.concatenate(pieces),
            np.repeat(self.roles[lines], self.line_starts[lines + 1] - self.line_starts[lines]),
            np.repeat(np.arange(len(starts), dtype=np.int32), lengths),
        )


class Excerpt(NamedTuple):
    words: NDArray[np.int32]
    roles: NDArray[np.uint8]  # per word
    runs: NDArray[np.int32]  # per word, the run of lines that it came from


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count(1).__next__, {LINE_END: 0})


def _chunks(document: Document, dictionary: tuple[str, ...]) -> list[str]:
    card = document.card
    lines = [card.title, "; ".join(card.keywords), *(block.text for block in document.blocks), ""]
    if family(card.language) == "zh":
        return chinese.segment(LINE_END.join(lines), dictionary)
    return f" {LINE_END} ".join(lines).split()


def _roles(document: Document) -> tuple[Role, ...]:
    card = document.card
    is_citation = card.court and card.title.startswith(card.court)  # and says nothing of the subject
    blocks = (_ROLES.get(block.kind, Role.BODY) for block in document.blocks)
    return (Role.FORMALITY if is_citation else Role.TITLE, Role.KEYWORDS, *blocks)


def ranges(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """Several `arange`s end to end."""
    ends = np.cumsum(lengths)
    offsets: NDArray[np.int64] = np.repeat(starts - (ends - lengths), lengths)
    return offsets + np.arange(len(offsets))


def _ids(numbering: defaultdict[str, int], texts: Iterable[str]) -> NDArray[np.int32]:
    return np.fromiter(map(numbering.__getitem__, texts), np.int32)


def split_words(documents: Sequence[Document], dictionary: tuple[str, ...] = ()) -> WordStream:
    # Splitting at spaces is several times faster than a pattern, which then sees each distinct chunk once.
    chunk_numbers, word_numbers = _numbering(), _numbering()
    chunks = _ids(chunk_numbers, chain.from_iterable(_chunks(document, dictionary) for document in documents))
    parts = [
        [chunk] if chunk.isalpha() or chunk.isspace() else _WORD.findall(chunk) for chunk in chunk_numbers
    ]
    lengths = np.fromiter(map(len, parts), np.int64)
    words = _ids(word_numbers, chain.from_iterable(parts))
    words = words[ranges((np.cumsum(lengths) - lengths)[chunks], lengths[chunks])]
    return WordStream(
        list(word_numbers),
        words,
        np.fromiter(chain.from_iterable(map(_roles, documents)), np.uint8),
        np.concatenate([[0], np.flatnonzero(words == 0) + 1]),
        np.cumsum([0, *(LINES_BEFORE_TEXT + len(document.blocks) for document in documents)]),
    )
