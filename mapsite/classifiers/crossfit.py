"""Learning from a collection itself, so that no case is judged by a model that saw its answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mapsite.annotations import Estimate, Task
from mapsite.classifiers.base import Classifier
from mapsite.classifiers.cases import Case
from mapsite.classifiers.evaluation import is_heavy, own_threads
from mapsite.classifiers.evidence import Precedents
from mapsite.classifiers.findings import Finding, admitted, findings, trial_of
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.model import answered, fit_model, learnable, shortage
from mapsite.classifiers.records import FEWEST_ANSWERS, Trial
from mapsite.classifiers.stored import model_bytes, model_from
from mapsite.workers import Workers

_MOST_TO_LEARN_FROM = 12_000
_PLENTY = 2000  # cases, half of which teach nearly as well as three quarters


class Lesson(NamedTuple):
    """All that was learnt for one task."""

    trial: Trial
    estimates: list[tuple[int, Estimate]]  # by document
    models: list[bytes]  # one for each fold, which it never saw; none if nothing is shown
    whole: bytes | None = None  # a model of charges that saw every fold


def sample(cases: Sequence[Case], size: int = _MOST_TO_LEARN_FROM) -> list[Case]:
    """Whole groups, in their order, chosen by hash so that a few more documents change few."""
    last = sorted(case.group[8:] for case in cases)[:size][-1:]
    return [case for case in cases if [case.group[8:]] <= last]


def is_enough(task: Task, cases: Sequence[Case]) -> bool:
    known = answered(task, cases)
    return len({case.group for case in known}) >= FEWEST_ANSWERS / 5 and (
        len(known) >= FEWEST_ANSWERS and not shortage(task, known)
    )


@dataclass(frozen=True)
class Course:
    """One task on one collection."""

    task: Task
    wanted: frozenset[int]  # the documents that may be given an estimate
    language: str
    workers: Workers

    def fold(
        self, estimator: Classifier, known: Sequence[Case], tested: Sequence[Case], classes: set[str]
    ) -> tuple[bytes, list[Finding]]:
        with own_threads(estimator):
            model = fit_model(self.task, estimator, known, classes)
            return model_bytes(model), findings(model, tested, self.wanted, self.language)

    def shown(
        self, trial: Trial, found: Sequence[tuple[Case, Finding]], precedents: Callable[[], Precedents]
    ) -> list[tuple[int, Estimate]]:
        """The estimates that earned a place, with their evidence."""
        estimates = admitted(self.task, trial, found)
        if not estimates or (self.task is Task.CHARGE and all(case.charge for case, _ in estimates)):
            return [(case.document, estimate) for case, estimate in estimates]  # for the proofreader alone
        with own_threads(None):
            return list(precedents().support(estimates))

    def learn(
        self, estimator: Classifier, cases: Sequence[Case], precedents: Callable[[], Precedents]
    ) -> Lesson:
        teaching = sample([case for case in cases if case.teaches(self.task)])
        classes = learnable(self.task, answered(self.task, teaching))
        folds = 2 if len(teaching) >= _PLENTY or is_heavy(estimator) else 4
        useful = [case for case in cases if case.answer(self.task) or case.document in self.wanted]
        tested = [[case for case in useful if case.fold(folds) == fold] for fold in range(folds)]
        jobs = [
            (estimator, [case for case in teaching if case.fold(folds) != fold], tested[fold], classes)
            for fold in range(folds)
        ]
        if self.task is Task.SENTENCE and self.wanted:
            precedents()  # now, so that the workers are free for the index while the evidence is gathered
        if is_portable := self.task is Task.CHARGE and isinstance(estimator, LinearClassifier):
            jobs.insert(0, (estimator, teaching, [], classes))
        results = list((Workers(1) if is_heavy(estimator) else self.workers).run(self.fold, jobs))
        found = [
            pair
            for own, (_, given) in zip(tested, results[-folds:], strict=True)
            for pair in zip(own, given, strict=True)
        ]
        trial = trial_of(self.task, found, classes)
        if not trial.shown:
            return Lesson(trial, [], [])
        models = [model for model, _ in results]
        return Lesson(
            trial, self.shown(trial, found, precedents), models[-folds:], models[0] if is_portable else None
        )

    def _by_fold(self, models: Sequence[bytes], cases: Sequence[Case]) -> Iterator[tuple[Case, Finding]]:
        for fold, stored in enumerate(models):
            if own := [case for case in cases if case.fold(len(models)) == fold]:
                model = model_from(stored)
                with own_threads(model.estimator):
                    yield from zip(own, findings(model, own, self.wanted, self.language), strict=True)

    def extend(
        self, lesson: Lesson, recent: Sequence[Case], precedents: Callable[[], Precedents]
    ) -> list[tuple[int, Estimate]]:
        """Estimates for cases that came after the lesson."""
        return self.shown(lesson.trial, list(self._by_fold(lesson.models, recent)), precedents)
