"""Methods tried on cases that they have not seen."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from threadpoolctl import threadpool_limits

from mapsite.annotations import Task
from mapsite.classifiers.base import OTHER, Classifier
from mapsite.classifiers.cases import Case
from mapsite.classifiers.measures import Measures, measure
from mapsite.classifiers.model import Guess, answered, class_sizes, fit_model, learnable, shortage, within
from mapsite.errors import ModelError
from mapsite.workers import Workers

FOLDS = 4
Split = tuple[Sequence[Case], Sequence[Case]]


def splits(cases: Sequence[Case], folds: int) -> Iterator[Split]:
    """Training and test cases. No group is on both sides."""
    for fold in range(folds):
        if tested := [case for case in cases if case.fold(folds) == fold]:
            yield [case for case in cases if case.fold(folds) != fold], tested


def is_heavy(estimator: Classifier) -> bool:
    """Whether it needs all the cores, or the GPU, to itself."""
    return "bert" in str(type(getattr(estimator, "classifier", estimator)))


def own_threads(estimator: Classifier | None) -> AbstractContextManager[object]:
    """One BLAS thread, so that results are repeatable, for all but a heavy estimator."""
    return nullcontext() if estimator is not None and is_heavy(estimator) else threadpool_limits(1)


def _try(task: Task, estimator: Classifier, split: Split, classes: set[str]) -> tuple[list[Guess], float]:
    start = time.perf_counter()
    with own_threads(estimator):
        guesses = fit_model(task, estimator, split[0], classes).guess([case.text for case in split[1]])
    return guesses, time.perf_counter() - start


def compare(
    task: Task,
    estimators: Mapping[str, Classifier],
    cases: Sequence[Case],
    test: Sequence[Case] | None,
    workers: Workers,
    most_classes: int | None = None,
) -> dict[str, Measures]:
    """On `test`, or else by cross-validation. `seconds` is for training and testing, in all folds."""
    cases = answered(task, cases)
    if why := shortage(task, cases):
        raise ModelError(f"Too little to learn from: {why}.")
    sizes = class_sizes(task, cases)
    classes = learnable(task, cases) & {label for label, _ in sizes.most_common(most_classes)}
    left_out = sorted({*sizes, *class_sizes(task, answered(task, test or ()))} - classes)

    def kept(cases: Sequence[Case]) -> list[Case]:
        return [
            case
            for case in cases
            if within(task, case, classes) not in ((), None if OTHER in classes else OTHER)
        ]

    if test is None:
        rounds = list(splits(kept(cases), FOLDS))
    else:
        tested = kept(answered(task, test))
        groups = {case.group for case in tested}
        rounds = [([case for case in kept(cases) if case.group not in groups], tested)]
        if not tested:
            raise ModelError(f"No test case states a {task} that the training cases teach.")
    truth = [within(task, case, classes) for _, own in rounds for case in own]
    results = {}
    for name, estimator in estimators.items():
        runner = Workers(1) if is_heavy(estimator) else workers
        tries = list(runner.run(_try, ((task, estimator, split, classes) for split in rounds)))
        results[name] = {
            **measure(task, truth, [guess for guesses, _ in tries for guess in guesses]),
            "seconds": round(sum(seconds for _, seconds in tries), 2),
            "left_out": left_out,
        }
    return results
