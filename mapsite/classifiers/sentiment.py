"""How dark a text's adjectives and adverbs are, by the company that they keep."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy import sparse

from mapsite.classifiers.base import Floats
from mapsite.errors import ModelError, UnreadableError
from mapsite.sources.file import read_text
from mapsite.text.chinese import fold

_FILE_NAMES = ("正面|positive", "負面|负面|negative")


def seed_words(folder: str) -> list[set[str]]:
    """The positive and the negative ones, from NTUSD's two files or else from the short list that ships."""
    if not folder:
        seeds = (files("mapsite.classifiers") / "tables/sentiment-seeds.txt").read_text("utf-8")
        return [set(fold(line).split()) for line in seeds.splitlines() if not line.startswith("#")]
    paths = [
        [path for path in sorted(Path(folder).glob("*")) if re.search(name, path.name, re.I)]
        for name in _FILE_NAMES
    ]
    if not all(paths):
        raise ModelError(
            f"{folder} should hold NTUSD's two lists, named with 正面 and 負面 or positive and negative."
        )
    try:
        return [{word for path in own for word in fold(read_text(path)).split()} for own in paths]
    except (OSError, UnreadableError) as error:
        raise ModelError(f"Can't read NTUSD in {folder}: {error}.") from error


def word_scores(
    counts: sparse.csr_array, scored: Sequence[int], positive: Sequence[int], negative: Sequence[int]
) -> Floats:
    """For the `scored` columns: summed PMI with the negative words, less that with the positive ones.

    Words occur together when they are in one text. A pair that never does adds nothing.
    """
    present = counts.sign()
    uses = present.sum(axis=0)

    def summed(seeds: Sequence[int]) -> Floats:
        pairs = (present[:, list(scored)].T @ present[:, list(seeds)]).tocoo()
        expected = uses[list(scored)][pairs.row] * uses[list(seeds)][pairs.col] / counts.shape[0]
        return np.bincount(pairs.row, np.log(pairs.data / expected), len(scored)).astype(float)

    return summed(negative) - summed(positive)
