"""The build's classifiers. They are slow to import, so a collection that has no use for them never does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from mapsite.annotations import Task
from mapsite.cache import Cache
from mapsite.catalogue.entry import Collection
from mapsite.catalogue.register import Register
from mapsite.classifiers.records import FEWEST_ANSWERS, Estimates, Trial, Verification, stated_answers
from mapsite.classifiers.screening import first_citing, screen
from mapsite.document import Notice, Severity, digest
from mapsite.errors import SettingsError
from mapsite.settings import Settings
from mapsite.text.language import family
from mapsite.workers import Workers

if TYPE_CHECKING:
    from mapsite.classifiers.base import Classifier
    from mapsite.classifiers.stored import Trained


def _load(paths: Sequence[Path]) -> list[Trained]:
    from mapsite.classifiers.stored import load_model

    models = [load_model(path) for path in paths]
    if len({(trained.model.task, trained.language) for trained in models}) < len(models):
        raise SettingsError("`estimates.models` names two models for the same task and language. Keep one.")
    return models


@dataclass(frozen=True)
class Estimating:
    settings: Settings
    home: Path
    methods: Mapping[Task, str]
    models: Sequence[Trained]

    @classmethod
    def of(cls, settings: Settings, home: Path) -> Self:
        """A mistake in the settings shows here, before the long wait."""
        own = settings.estimates
        methods = {task: method for task in Task if (method := getattr(own, task)) != "off"}
        estimating = cls(
            settings, home, methods, _load([home / path for path in own.models]) if own.models else []
        )
        if own.options or set(methods.values()) - {"auto"}:
            from mapsite.classifiers.methods import check_options

            check_options(methods.items(), own.options)
            for task in methods:
                estimating._estimator(task)
        return estimating

    def _estimator(self, task: Task) -> Classifier:
        from mapsite.classifiers.methods import make_estimator, options_in

        return make_estimator(task, self.methods[task], options_in(self.settings, self.home))

    def run(self, register: Register, workers: Workers, cache: Cache) -> Estimates:
        collection = register.collection
        trained = {own.model.task: own for own in self.models if own.language == family(collection.language)}
        tasks = [
            task
            for task in self.methods
            if task in trained
            or sum(stated_answers(task, entry) for entry in collection.entries) >= FEWEST_ANSWERS
        ]
        screened = {}
        if Task.TREATMENT in tasks and Task.TREATMENT not in trained:
            trial = self._screening(collection, workers, cache)
            if not trial.shown:
                tasks.remove(Task.TREATMENT)
                verification = Verification(self.methods[Task.TREATMENT], trial, True)
                screened = {Task.TREATMENT: verification} if trial.cases else {}
        if not tasks:
            return Estimates(verifications=screened)
        with workers.errands() as start:
            if not cache.is_current:  # a rebuild seldom trains
                start(partial(workers.load, "sklearn.svm"))
            from mapsite.classifiers.estimates import estimate

            methods = {task: (self.methods[task], self._estimator(task)) for task in tasks}
            estimates = estimate(register, methods, trained, workers, cache)
        estimates.verifications |= screened
        return estimates

    def _screening(self, collection: Collection, workers: Workers, cache: Cache) -> Trial:
        citing = sorted(first_citing(collection.entries[: collection.settled]), key=lambda own: own.card.id)
        make = partial(replace(self, models=())._estimator, Task.TREATMENT)
        if self.methods[Task.TREATMENT] != "auto":  # it may read files that have changed, or need all cores
            return screen(citing, make, family(collection.language))
        key = digest(repr([collection.language, [(own.fingerprint, own.citations) for own in citing]]), 32)
        in_a_worker = partial(workers.one, screen, citing, make, family(collection.language))
        return cache.remembered(f"screening {key}", Trial, in_a_worker)

    def advice(self, results: Sequence[Estimates]) -> Iterator[Notice]:
        """On what the librarian asked for by name and didn't get."""
        asked = {task: f'"{method}"' for task, method in self.methods.items() if method != "auto"}
        asked |= {own.model.task: "the model" for own in self.models if own.model.task in self.methods}
        for task, method in asked.items():
            tried = [own.verifications[task].trial for own in results if task in own.verifications]
            if not tried:
                why = f"it needs {FEWEST_ANSWERS} stated answers, or a model in the collection's language"
            elif not any(trial.shown for trial in tried):
                why = "it was not right often enough on cases whose answers are known"
            else:
                continue
            yield Notice(Severity.ADVICE, f"estimates.{task}", f"{method} gave no estimates: {why}")


def proofreading(collection: Collection, estimates: Estimates) -> Iterator[str]:
    for document, stated, estimate in sorted(
        estimates.doubts, key=lambda doubt: -doubt.estimate.probabilities[0]
    ):
        entry = collection.entries[document]
        yield (
            f"{entry.card.id} ({collection.url_of(entry)}): states {stated}; "
            f"the facts read like {estimate.labels[0]} (telling words: {', '.join(estimate.words)})"
        )
