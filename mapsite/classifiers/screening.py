"""Treatments seldom earn a place, and a few thousand citations tell that much sooner than all.

A worker finds it out, so that the build's own process need not import scikit-learn.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from mapsite.annotations import Task
from mapsite.catalogue.entry import Entry
from mapsite.classifiers.records import UNTRIED, Trial, stated_answers
from mapsite.workers import Workers

if TYPE_CHECKING:
    from mapsite.classifiers.base import Classifier

_CITATIONS = 3000


def first_citing(entries: Sequence[Entry]) -> Iterator[Entry]:
    """By their fingerprints, so that a few more documents change few."""
    count = 0
    for entry in sorted(entries, key=lambda entry: entry.fingerprint):
        if stated := stated_answers(Task.TREATMENT, entry):
            yield entry
            if (count := count + stated) >= _CITATIONS:
                return


def screen(entries: Sequence[Entry], make_estimator: Callable[[], Classifier], language: str) -> Trial:
    from mapsite.classifiers.cases import citation_cases
    from mapsite.classifiers.crossfit import Course, is_enough
    from mapsite.classifiers.evaluation import splits
    from mapsite.classifiers.findings import trial_of
    from mapsite.classifiers.model import answered, learnable

    task, here = Task.TREATMENT, Workers(1)
    cases = answered(task, citation_cases(entries, range(len(entries)), here))
    if not is_enough(task, cases):
        return UNTRIED
    (known, tested), classes = next(splits(cases, 3)), learnable(task, cases)
    _, found = Course(task, frozenset(), language, here).fold(make_estimator(), known, tested, classes)
    return trial_of(task, zip(tested, found, strict=True), classes, precision=0.5)
