"""How good a method's guesses were, by the papers' own measures and the usual ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sklearn

from mapsite.annotations import Task
from mapsite.classifiers.bands import BANDS, band_of
from mapsite.classifiers.base import OTHER
from mapsite.classifiers.model import Guess

Measures = dict[str, Any]


def _averages(truth: Any, given: Any, classes: Any) -> Measures:
    """AP, AR and AF treat all classes alike; WP, WR and WF weigh them by their cases."""
    *scores, sizes = sklearn.metrics.precision_recall_fscore_support(
        truth, given, labels=classes, average=None, zero_division=0
    )
    plain = {f"a{letter}": float(score.mean()) for letter, score in zip("prf", scores, strict=True)}
    weighted = {
        f"w{letter}": float(np.average(score, weights=sizes))
        for letter, score in zip("prf", scores, strict=True)
    }
    return {"macro_f1": plain["af"], **plain, **weighted}


def _calibration_error(guesses: Sequence[Guess], is_right: Any) -> float:
    """The mean gap between stated probability and the share that was right, over ten bins."""
    given = [place for place, guess in enumerate(guesses) if guess.probability is not None]
    probabilities = np.array([guesses[place].probability for place in given], float)
    gaps = np.bincount((probabilities * 9.999).astype(int), probabilities - is_right[given], 1)
    return float(np.abs(gaps).sum() / max(1, len(given)))


def _of_classes(truth: Sequence[str], guesses: Sequence[Guess]) -> Measures:
    true, given = (
        np.array(truth),
        np.array([OTHER if guess.label is None else guess.label for guess in guesses]),
    )
    is_right, is_target, is_answered = true == given, true != OTHER, given != OTHER
    return {
        "accuracy": float(is_right.mean()),
        **_averages(true, given, np.unique(true)),
        "correct_rate": float((is_right & is_target).sum() / max(1, (is_target & is_answered).sum())),
        "rejection_rate": float((is_target & ~is_answered).sum() / max(1, is_target.sum())),
        "calibration_error": _calibration_error(guesses, is_right),
    }


def _of_sets(truth: Sequence[Sequence[str]], guesses: Sequence[Guess]) -> Measures:
    answers = [guess.label or () for guess in guesses]
    encoder = sklearn.preprocessing.MultiLabelBinarizer().fit([*truth, *answers, [OTHER]])
    true, given = encoder.transform(truth), encoder.transform(answers)
    return {
        "accuracy": float((true == given).all(axis=1).mean()),
        "micro_f1": float(2 * (true & given).sum() / (true.sum() + given.sum())),
        **_averages(true, given, np.flatnonzero(true.any(axis=0))),
        "rejection_rate": float(np.mean(~given.any(axis=1))),
    }


def _of_terms(months: Sequence[float], guesses: Sequence[Guess]) -> Measures:
    """Where a method declines, the distance is that of the median term, and its range counts as missed."""
    usual = float(np.median(months))
    low, middle, high = np.array([guess.months or (np.inf, usual, 0) for guess in guesses]).T
    bands = list(map(band_of, months))
    given = [guess.label or band_of(usual) for guess in guesses]
    differences = np.abs(np.array(list(map(BANDS.index, bands))) - list(map(BANDS.index, given)))
    return {
        **_of_classes(bands, guesses),
        "partial_hit": float(1 - differences.mean() / len(BANDS)),
        "level_differences": (np.bincount(differences, minlength=len(BANDS)) / len(months)).tolist(),
        "log_error": float(np.abs(np.log1p(middle) - np.log1p(months)).mean()),
        "coverage": float(np.mean((low <= months) & (high >= months))),
    }


def measure(task: Task, truth: Sequence[Any], guesses: Sequence[Guess]) -> Measures:
    by_task = {Task.ARTICLES: _of_sets, Task.SENTENCE: _of_terms}
    return {"cases": len(truth), **by_task.get(task, _of_classes)(truth, guesses)}  # type: ignore[operator]
