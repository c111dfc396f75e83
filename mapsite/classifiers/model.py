"""A method fitted for one task, and what it guesses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone

from mapsite.annotations import Task
from mapsite.classifiers.bands import TermEstimator
from mapsite.classifiers.base import OTHER, Classifier, Texts
from mapsite.classifiers.cases import Case
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.trivial import CommonestClass
from mapsite.errors import ModelError

FEWEST_CASES = 20


class Guess(NamedTuple):
    label: Any  # None if declined
    probability: float | None
    months: tuple[float, float, float] | None = None  # low, median, high
    penalties: tuple[tuple[str, float], ...] = ()  # the likeliest first


@dataclass(frozen=True)
class Model:
    task: Task
    estimator: Classifier
    penalties: Classifier | None = None  # the kind of a sentence, where `estimator` gives its length

    def guess(self, texts: Texts) -> list[Guess]:
        if not isinstance(self.estimator, TermEstimator):
            return [Guess(*answer) for answer in self.estimator.answer(texts)]
        shares, months = self.estimator.shares_and_months(texts)
        names = self.penalties.classes_.tolist() if self.penalties else []
        kinds = self.penalties.shares(texts) if self.penalties else np.zeros((len(texts), 0))
        return [
            Guess(
                *answer, tuple(terms), tuple(sorted(zip(names, own, strict=True), key=lambda kind: -kind[1]))
            )
            if answer.label
            else Guess(None, None)
            for answer, terms, own in zip(
                self.estimator.answers_from(shares), months.tolist(), kinds.tolist(), strict=True
            )
        ]


def answered(task: Task, cases: Iterable[Case]) -> list[Case]:
    """Those that state the task's answer. Joined cases repeat one text, which counts once."""
    return list(
        {(case.text, case.answer(task)): case for case in reversed(list(cases)) if case.answer(task)}.values()
    )[::-1]


def class_sizes(task: Task, cases: Iterable[Case]) -> Counter[str]:
    """Empty for sentences, whose bands are fixed."""
    if task is Task.ARTICLES:
        return Counter(article for case in cases for article in case.articles)
    return Counter() if task is Task.SENTENCE else Counter(case.answer(task) for case in cases)


def learnable(task: Task, cases: Iterable[Case]) -> set[str]:
    return {label for label, size in class_sizes(task, cases).items() if size >= FEWEST_CASES}


def shortage(task: Task, cases: Sequence[Case]) -> str | None:
    """Why these answered cases are too few to learn from, if they are."""
    if len(cases) < 2 * FEWEST_CASES:
        return f"{len(cases)} cases state their {task} and can be read; at least {2 * FEWEST_CASES} must"
    if task is not Task.SENTENCE and len(learnable(task, cases)) < 2:
        return f"fewer than two classes of {task} have {FEWEST_CASES} cases each"
    return None


def within(task: Task, case: Case, classes: set[str]) -> Any:
    """The case's answer in terms of these classes."""
    if task is Task.ARTICLES:
        return tuple(article for article in case.articles if article in classes)
    return case.answer(task) if task is Task.SENTENCE or case.answer(task) in classes else OTHER


def _penalty_classifier(cases: Iterable[Case]) -> Classifier:
    kinds = {case.text: case.penalty for case in cases if case.penalty}
    estimator = LinearClassifier() if len(set(kinds.values())) > 1 else CommonestClass()
    return estimator.fit(list(kinds), list(kinds.values()))


def fit_model(task: Task, estimator: Classifier, cases: Sequence[Case], classes: set[str]) -> Model:
    """Cases of other classes teach it when to decline."""
    known = answered(task, cases)
    if len(known) < 4:
        raise ModelError(f"Too few different texts state their {task} to learn from.")
    texts, answers = [case.text for case in known], [within(task, case, classes) for case in known]
    if task is not Task.SENTENCE:
        return Model(task, clone(estimator).fit(texts, answers))
    charges = [case.charge or "" for case in known]
    articles = [case.articles or ((case.charge,) if case.charge else ()) for case in known]
    common = {
        label for label, size in Counter(label for own in articles for label in own).items() if size >= 10
    }
    articles = [tuple(label for label in own if label in common) for own in articles]
    fitted = clone(estimator).fit(texts, answers, charges=charges, articles=articles)
    return Model(task, fitted, _penalty_classifier(cases))
