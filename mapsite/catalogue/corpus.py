"""A collection's words as one stream over one lexicon, kept on disk."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from mapsite.catalogue.entry import Collection, by_crate
from mapsite.text.lexicon import Lexicon
from mapsite.text.words import WordFile, WordStream, numbered


@dataclass(frozen=True, slots=True)
class Corpus:
    collection: Collection
    lexicon: Lexicon
    stream: WordStream  # in the order of the collection's entries


def assemble(collection: Collection, path: Path, stop_words: Iterable[str] = ()) -> Corpus:
    """Merge the crates' streams into the file at `path`, leaving out documents of other collections."""
    entries = collection.entries
    crates = by_crate(entries)
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    seen_as, frequencies = {}, np.zeros((2, 0), np.int64)  # in all documents, and in the recent ones
    line_lengths, roles = {}, {}
    for crate, indices in crates.items():
        stream = crate.words()
        positions = np.array([entries[index].position for index in indices])
        firsts, ends = stream.first_lines[positions], stream.first_lines[positions + 1]
        seen_as[crate] = numbered(seen, stream.spellings)
        frequencies = np.pad(frequencies, [(0, 0), (0, len(seen) - frequencies.shape[1])])
        for row, first in enumerate((0, bisect_left(indices, collection.settled))):
            if first < len(indices):
                words = stream.words_of(firsts[first:], ends[first:])
                frequencies[row, seen_as[crate]] += np.bincount(words, minlength=len(stream.spellings))
        lengths = np.diff(stream.line_starts).astype(np.int32)
        for index, first, end in zip(indices, firsts.tolist(), ends.tolist(), strict=True):
            line_lengths[index], roles[index] = lengths[first:end], stream.roles[first:end].copy()

    used, recent = (
        {word: uses for word, uses in zip(seen, row, strict=True) if uses} for row in frequencies.tolist()
    )
    lexicon = Lexicon.of(used, collection.language, stop_words, recent)
    numbers = np.zeros(len(seen), np.int32)
    numbers[numbered(seen, lexicon.spellings)] = np.arange(len(lexicon.spellings))
    order = range(len(entries))
    line_starts = np.concatenate([[0], *(line_lengths[index] for index in order)]).cumsum()
    first_lines = np.cumsum([0, *(len(roles[index]) for index in order)])
    offsets = (line_starts[first_lines] * numbers.itemsize).tolist()
    with path.open("wb") as file:
        for crate, indices in crates.items():
            stream = crate.words()
            words = numbers[seen_as[crate]].take(stream.words)
            starts = stream.line_starts[stream.first_lines].tolist()
            for index in indices:
                position = entries[index].position
                file.seek(offsets[index])
                file.write(words[starts[position] : starts[position + 1]].data)
    all_roles = np.concatenate([roles[index] for index in order])
    stream = WordStream(lexicon.spellings, WordFile(path), all_roles, line_starts, first_lines)
    return Corpus(collection, lexicon, stream)
