"""Score the map beside the MiniSom baseline, at the same number of shelves.

python benchmarks/filing.py CORPORA [--unseen] [--abridged]
"""

import argparse
import os
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import baseline
import joblib
import numpy as np
import topics
from threadpoolctl import threadpool_limits

import mapsite.catalogue.acquire
from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.corpus import assemble
from mapsite.catalogue.entry import Collection, by_crate
from mapsite.document import digest
from mapsite.progress import silent
from mapsite.settings import CollectionSettings, MapSettings, Settings
from mapsite.text.counts import count_terms
from mapsite.text.language import family
from mapsite.text.passages import cut
from mapsite.text.vectors import vectorise
from mapsite.topics.filing import Features, draw_plan
from mapsite.topics.grid import Grid
from mapsite.topics.plan import keys_on
from mapsite.workers import Workers

SEEDS = range(5)


def misfiled(shelves: np.ndarray, answers: list[str | None]) -> np.ndarray:
    """Per labelled document, whether its topic is not the commonest on its shelf."""
    labelled = [(shelf, topic) for shelf, topic in zip(shelves, answers, strict=True) if topic]
    counts = defaultdict(Counter)
    for shelf, topic in labelled:
        counts[shelf][topic] += 1
    return np.array([topic != counts[shelf].most_common(1)[0][0] for shelf, topic in labelled])


def ten_nearest(vectors: np.ndarray) -> np.ndarray:
    similarities = vectors @ vectors.T
    np.fill_diagonal(similarities, -1)
    return np.argsort(-similarities, axis=1)[:, :10]


def body_texts(collection: Collection) -> list[str]:
    """With the title where it is the text's own first line, as an act's is."""
    texts = [""] * len(collection.entries)
    for crate, documents in by_crate(collection.entries).items():
        bodies = crate.bodies(collection.entries[document].position for document in documents)
        for document, body in zip(documents, bodies, strict=True):
            card = collection.entries[document].card
            texts[document] = "\n".join([card.title * (not card.keywords), *body.lines])
    return texts


def our_shelves(collection: Collection, side: int, scratch: Path) -> list[np.ndarray]:
    corpus = assemble(collection, scratch / "words")
    keys = [str(number) for number in range(len(collection.entries))]
    counts = count_terms(cut(corpus.stream), corpus.lexicon, collection.settled)
    features = Features.of(keys, vectorise(counts, corpus.lexicon))
    results = []
    for seed in SEEDS:
        floor = draw_plan(features, MapSettings(size=(side, side), seed=seed), "").floor
        # The outer map alone, so that inner maps don't add shelves.
        cells = {key: cell for cell, shelf in enumerate(floor.shelves) for key in keys_on(shelf)}
        results.append(np.array([cells[key] for key in keys]))
    return results


def score(case: topics.Case, scratch: Path) -> float:
    source = CollectionSettings(sources=(str(case.source),), name="scored")
    collection = acquire(source, Settings(), Path(), scratch, Workers(), silent)[0][0]
    answers = [case.topic(entry.card) for entry in collection.entries]
    is_odd = np.array(
        [int(digest(e.card.id), 16) % 2 == 1 for e, a in zip(collection.entries, answers, strict=True) if a]
    )
    with threadpool_limits(1):
        ours = our_shelves(collection, case.side, scratch)
    vectors = baseline.vectors(body_texts(collection), family(collection.language))
    stock = joblib.Parallel(-1)(joblib.delayed(baseline.shelve)(vectors, case.side, seed) for seed in SEEDS)
    near, touching = ten_nearest(vectors), Grid(case.side, case.side).touching()
    errors = [np.mean([misfiled(shelves, answers) for shelves in runs], axis=0) for runs in (stock, ours)]
    close = [
        mean(touching[shelves[:, None], shelves[near]].mean() for shelves in runs) for runs in (stock, ours)
    ]
    ratio, odd_ratio = (
        errors[1].mean() / errors[0].mean(),
        errors[1][is_odd].mean() / errors[0][is_odd].mean(),
    )
    print(
        f"| {case.name} | {len(is_odd):,} | {case.side**2} | {errors[0].mean():.1%} | {errors[1].mean():.1%} "
        f"| {ratio:.2f} | {odd_ratio:.2f} | {close[0]:.1%} | {close[1]:.1%} |",
        flush=True,
    )
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "--unseen", action="store_true", help="collections that the defaults were not chosen on"
    )
    parser.add_argument("--abridged", action="store_true", help="read judgments as in a large collection")
    arguments = parser.parse_args()
    if arguments.abridged:
        mapsite.catalogue.acquire.ABRIDGED_ABOVE = 0
    # Otherwise glibc returns MiniSom's temporaries to the system at every step, and the baseline crawls.
    os.environ |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
    print(
        "| Collection | Labelled | Shelves | Misfiled: baseline | mapsite | Ratio | Odd half "
        "| Near: baseline | mapsite |"
    )
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as folder:
        cases = (topics.unseen_cases if arguments.unseen else topics.main_cases)(
            arguments.corpora, Path(folder)
        )
        ratios = [score(case, Path(folder) / str(number)) for number, case in enumerate(cases)]
    print(f"\nMean ratio: {mean(ratios):.2f}")


if __name__ == "__main__":
    main()
