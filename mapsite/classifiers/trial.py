"""Which estimates have earned a place on a page, judged by guesses whose answers are known."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from mapsite.annotations import Task
from mapsite.classifiers.base import OTHER
from mapsite.classifiers.model import FEWEST_CASES, Guess
from mapsite.classifiers.records import Trial

LEAST_PRECISION = 0.7
LEAST_PROBABILITY = 0.5
_LEAST_GAIN = 0.9  # of the trivial answer's error
_LEAST_COVERAGE = 0.7


def _surely(right: Any, tried: Any) -> Any:
    """The low end of Wilson's interval, so that a lucky few prove nothing."""
    z = 1.645
    return (right + z**2 / 2 - z * np.sqrt(right * (tried - right) / tried + z**2 / 4)) / (tried + z**2)


def _of_terms(months: Sequence[float], guesses: Sequence[Guess]) -> Trial:
    rows = [(term, *guess.months) for term, guess in zip(months, guesses, strict=True) if guess.months]
    if len(rows) < FEWEST_CASES:
        return Trial(len(months), 0, 0, 0)
    true, low, middle, high = np.log1p(rows).T
    misses = np.abs(true - np.median(true))
    coverage = float(np.mean((low <= true) & (true <= high)))
    earns = np.abs(true - middle).mean() < _LEAST_GAIN * misses.mean() and coverage >= _LEAST_COVERAGE
    return Trial(
        len(months), len(rows) * bool(earns), coverage, float(np.mean(misses <= np.mean(high - low) / 2))
    )


def _rightness(true: Any, given: Any) -> float:
    """For articles, the share of those named that were right."""
    return len(set(true) & set(given)) / len(given) if isinstance(given, tuple) else float(true == given)


def try_out(
    task: Task, truth: Sequence[Any], guesses: Sequence[Guess], precision: float = LEAST_PRECISION
) -> Trial:
    """The lowest bar above which guesses are surely right often enough, and beat the trivial answer."""
    if task is Task.SENTENCE:
        return _of_terms(truth, guesses)
    counts = Counter(
        label for true in truth for label in (true if task is Task.ARTICLES else [true]) if label != OTHER
    )
    commonest, uses = counts.most_common(1)[0] if counts else (None, 0)
    trivial = uses / max(1, len(truth))
    tried = [
        (guess, _rightness(true, guess.label))
        for true, guess in zip(truth, guesses, strict=True)
        if guess.label
    ]
    overall = sum(right for _, right in tried) / max(1, len(truth))
    # That a citation is merely cited is no news.
    candidates = [
        (guess, right)
        for guess, right in tried
        if (guess.probability or 0) >= LEAST_PROBABILITY
        and not (task is Task.TREATMENT and guess.label == commonest)
    ]
    candidates.sort(key=lambda candidate: -(candidate[0].probability or 0))
    numbers = np.arange(1, len(candidates) + 1)
    bounds = _surely(np.cumsum([right for _, right in candidates]), numbers)
    # A bar can't part guesses of the same probability.
    is_cut = np.diff([guess.probability or 0 for guess, _ in candidates], append=0) < 0
    enough = numbers[is_cut & (bounds >= max(precision, trivial)) & (numbers >= FEWEST_CASES)]
    if not len(enough) or (task is not Task.TREATMENT and overall <= trivial):
        return Trial(len(truth), 0, overall, trivial)
    bar = candidates[enough[-1] - 1][0].probability or 0
    passed = [(guess.label, right) for guess, right in candidates if (guess.probability or 0) >= bar]
    labels: tuple[str, ...] = ()
    if task is not Task.ARTICLES:
        # Good classes must not carry a bad one.
        given, hits = (
            Counter(label for label, _ in passed),
            Counter(label for label, right in passed if right),
        )
        labels = tuple(sorted(label for label in given if _surely(hits[label], given[label]) > 0.5))
        passed = [(label, right) for label, right in passed if label in labels]
    right = sum(right for _, right in passed) / len(passed) if passed else overall
    return Trial(len(truth), len(passed), right, trivial, bar, labels)
