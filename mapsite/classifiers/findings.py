"""A model's guesses on a collection's cases, and which of them may be shown."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from mapsite.annotations import Estimate, Task
from mapsite.classifiers.cases import Case
from mapsite.classifiers.evidence import words_for
from mapsite.classifiers.model import Guess, Model, within
from mapsite.classifiers.records import Trial
from mapsite.classifiers.trial import LEAST_PRECISION, LEAST_PROBABILITY, try_out

_STRONGLY = 0.9
_AT_ONCE = 4000  # cases, whose terms must fit in memory
_NOTABLE_PENALTY = 0.05


class Finding(NamedTuple):
    guess: Guess
    estimate: Estimate | None  # if a page or the proofreader has a use for it; its nearest cases come later


def _is_doubtful(case: Case, guess: Guess, classes: Container[str]) -> bool:
    """Not where the stated charge is too rare to know, or one is a form of the other, aggravated say."""
    if not (case.charge and case.charge in classes and (guess.probability or 0) >= _STRONGLY):
        return False
    shorter, longer = sorted((guess.label, case.charge), key=len)
    letters = iter(longer)
    return not all(letter in letters for letter in shorter)


def _estimate(model: Model, case: Case, guess: Guess, language: str) -> Estimate:
    if model.task is Task.SENTENCE:
        notable = {kind: round(share, 2) for kind, share in guess.penalties if share >= _NOTABLE_PENALTY}
        return Estimate(model.task, tuple(notable), tuple(notable.values()), guess.months, (), ())
    labels = guess.label if model.task is Task.ARTICLES else (guess.label,)
    words = words_for(model.estimator, labels, case.text, language)
    return Estimate(model.task, labels, (round(guess.probability or 0, 2),), None, words, (), case.citation)


def findings(model: Model, cases: Sequence[Case], wanted: Container[int], language: str) -> list[Finding]:
    """`wanted` holds the documents that may be given an estimate."""
    task, classes = model.task, set(model.estimator.classes_.tolist())

    def is_useful(case: Case, guess: Guess) -> bool:
        if task is Task.SENTENCE:
            return case.document in wanted
        if case.answer(task):
            return task is Task.CHARGE and _is_doubtful(case, guess, classes)
        return case.document in wanted and (guess.probability or 0) >= LEAST_PROBABILITY

    batches = (cases[start : start + _AT_ONCE] for start in range(0, len(cases), _AT_ONCE))
    guesses = (guess for batch in batches for guess in model.guess([case.text for case in batch]))
    return [
        Finding(
            guess, _estimate(model, case, guess, language) if guess.label and is_useful(case, guess) else None
        )
        for case, guess in zip(cases, guesses, strict=True)
    ]


def trial_of(
    task: Task, found: Iterable[tuple[Case, Finding]], classes: set[str], precision: float = LEAST_PRECISION
) -> Trial:
    stated = {case.key: (case, own) for case, own in found if case.answer(task)}.values()
    truth = [within(task, case, classes) for case, _ in stated]
    return try_out(task, truth, [own.guess for _, own in stated], precision)


def admitted(task: Task, trial: Trial, found: Iterable[tuple[Case, Finding]]) -> list[tuple[Case, Estimate]]:
    return [
        (case, estimate)
        for case, (guess, estimate) in found
        if estimate and trial.admits(task, guess.label, guess.probability)
    ]
