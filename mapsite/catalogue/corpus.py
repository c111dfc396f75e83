"""A collection's words as one stream over one lexicon, kept on disk."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mapsite.catalogue.entry import Collection, by_crate
from mapsite.text.lexicon import Lexicon
from mapsite.text.words import WordStream


@dataclass(frozen=True, slots=True)
class Corpus:
    collection: Collection
    lexicon: Lexicon
    stream: WordStream  # in the order of the collection's entries


def assemble(collection: Collection, path: Path, stop_words: Iterable[str] = ()) -> Corpus:
    """Merge the crates' streams into the file at `path`, leaving out documents of other collections."""
    entries = collection.entries
    crates = by_crate(entries)
    frequencies: Counter[str] = Counter()
    line_lengths, roles = {}, {}
    for crate, indices in crates.items():
        stream = crate.words()
        positions = np.array([entries[index].position for index in indices])
        firsts, ends = stream.first_lines[positions], stream.first_lines[positions + 1]
        counts = np.bincount(stream.excerpt(firsts, ends).words).tolist()
        frequencies.update(
            {word: count for word, count in zip(stream.spellings, counts, strict=False) if count}
        )
        lengths = np.diff(stream.line_starts)
        for index, first, end in zip(indices, firsts, ends, strict=True):
            line_lengths[index], roles[index] = lengths[first:end], stream.roles[first:end]

    lexicon = Lexicon.of(frequencies, collection.language, stop_words)
    order = range(len(entries))
    line_starts = np.concatenate([[0], *(line_lengths[index] for index in order)]).cumsum()
    first_lines = np.cumsum([0, *(len(roles[index]) for index in order)])
    numbers = {spelling: number for number, spelling in enumerate(lexicon.spellings)}
    with path.open("wb") as file:
        for crate, indices in crates.items():
            stream = crate.words()
            words = np.array([numbers.get(spelling, 0) for spelling in stream.spellings], np.int32)[
                stream.words
            ]
            starts = stream.line_starts[stream.first_lines]
            for index in indices:
                position = entries[index].position
                file.seek(int(line_starts[first_lines[index]]) * words.itemsize)
                file.write(words[starts[position] : starts[position + 1]].tobytes())
    merged = np.asarray(np.memmap(path, np.int32, "r"))
    all_roles = np.concatenate([roles[index] for index in order])
    return Corpus(
        collection, lexicon, WordStream(lexicon.spellings, merged, all_roles, line_starts, first_lines)
    )
