"""What stands on a shelf: a whole document, or a run of its paragraphs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mapsite.settings import Cutting
from mapsite.text.words import LINES_BEFORE_TEXT, Excerpt, Role, WordStream

_SHORTEST = 200  # words; less says too little of a subject
_LONGEST = {"sections": 2000, "paragraphs": 400}
_WORDS_AT_ONCE = 1_000_000


@dataclass(frozen=True, slots=True)
class Passages:
    """Runs of a stream's lines that cover it, in order."""

    stream: WordStream
    documents: NDArray[np.int64]
    first_lines: NDArray[np.int64]
    end_lines: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def lengths(self) -> NDArray[np.int64]:
        return self.stream.line_starts[self.end_lines] - self.stream.line_starts[self.first_lines]

    def blocks(self, passage: int) -> range:
        """The passage's blocks within its document."""
        offset = self.stream.first_lines[self.documents[passage]] + LINES_BEFORE_TEXT
        return range(max(0, self.first_lines[passage] - offset), self.end_lines[passage] - offset)

    def openings(self, chosen: NDArray[np.integer], words: int) -> Excerpt:
        """The chosen passages, each cut at the first line end after so many words."""
        starts = self.stream.line_starts
        firsts = self.first_lines[chosen]
        return self.stream.excerpt(
            firsts, np.minimum(np.searchsorted(starts, starts[firsts] + words), self.end_lines[chosen])
        )

    def in_batches(self, chosen: range) -> Iterator[Excerpt]:
        totals = np.cumsum(self.lengths[chosen.start : chosen.stop])
        cuts = chosen.start + np.flatnonzero(np.diff(totals // _WORDS_AT_ONCE)) + 1
        for start, end in pairwise([chosen.start, *cuts, chosen.stop]):
            yield self.stream.excerpt(self.first_lines[start:end], self.end_lines[start:end])


def _cuts(stream: WordStream, first: int, end: int, cutting: Cutting) -> Iterator[int]:
    starts, roles = stream.line_starts[first : end + 1].tolist(), stream.roles[first:end].tolist()
    yield first
    opened = starts[0]
    for line in range(LINES_BEFORE_TEXT + 1, end - first):
        length = starts[line] - opened
        at_heading = cutting == "sections" and roles[line] == Role.HEADING
        is_due = length >= (_SHORTEST if at_heading else _LONGEST[cutting])
        may_start = roles[line] != Role.FORMALITY and roles[line - 1] != Role.HEADING
        if is_due and may_start and starts[-1] - starts[line] >= _SHORTEST:
            opened = starts[line]
            yield first + line


def cut(stream: WordStream, cutting: Cutting = "off") -> Passages:
    if cutting == "off":
        firsts = stream.first_lines[:-1]
    else:
        bounds = pairwise(stream.first_lines.tolist())
        firsts = np.array([line for first, end in bounds for line in _cuts(stream, first, end, cutting)])
    documents = np.searchsorted(stream.first_lines, firsts, "right") - 1
    return Passages(stream, documents, firsts, np.append(firsts[1:], stream.first_lines[-1]))
