"""A collection's estimates: who may have one, and from which model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import attrgetter

from mapsite.annotations import Estimate, Task
from mapsite.cache import Cache
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.register import Register
from mapsite.classifiers.base import OTHER, Classifier
from mapsite.classifiers.cases import Case, citation_cases, fact_cases, may_have_estimate
from mapsite.classifiers.crossfit import Course, Lesson, is_enough
from mapsite.classifiers.docket import Docket
from mapsite.classifiers.evaluation import own_threads
from mapsite.classifiers.findings import findings, trial_of
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.records import (
    FEWEST_ANSWERS,
    UNTRIED,
    Doubt,
    Estimates,
    Verification,
)
from mapsite.classifiers.stored import Trained, model_from
from mapsite.text.language import family
from mapsite.workers import Workers

_UNDECIDED_TO_READ = 200  # documents; more are taken to hold one


def _may_be_undecided(entry: Entry) -> bool:
    card, ruling = entry.card, entry.ruling
    return not (card.court or card.is_legislation or ruling.parts or ruling.outcome or ruling.charges)


@dataclass(frozen=True)
class _Estimation:
    register: Register
    workers: Workers
    cache: Cache
    result: Estimates = field(default_factory=Estimates)

    @property
    def entries(self) -> Sequence[Entry]:
        return self.register.collection.entries

    @cached_property
    def facts(self) -> Docket:
        read = partial(fact_cases, self.register, workers=self.workers)
        inputs = attrgetter("ruling", "card.court", "card.is_legislation")
        return Docket(self.register, read, inputs, self.workers, self.cache)

    @cached_property
    def citations(self) -> Docket:
        read = partial(citation_cases, self.entries, workers=self.workers)
        return Docket(self.register, read, attrgetter("citations"), self.workers, self.cache)

    def _docket(self, task: Task) -> Docket:
        return self.citations if task is Task.TREATMENT else self.facts

    def _course(self, task: Task, cases: Iterable[Case]) -> Course:
        wanted = (
            own.document for own in cases if may_have_estimate(task, own, self.entries[own.document].ruling)
        )
        return Course(task, frozenset(wanted), family(self.register.collection.language), self.workers)

    def _standing(self, estimates: Iterable[tuple[int, Estimate]]) -> Iterator[tuple[int, Estimate]]:
        """A recent appeal changes no model, but what it quashes neither has an estimate nor bears one out."""
        texts = self.register.quashed_texts(len(self.entries))
        quashed = {document for document, entry in enumerate(self.entries) if entry.fingerprint in texts}
        for document, estimate in estimates:
            if estimate.task is Task.TREATMENT:
                yield document, estimate
            elif document not in quashed:
                nearest = tuple(other for other in estimate.nearest if other not in quashed)
                yield document, estimate._replace(nearest=nearest)

    def _keep(self, estimates: Iterable[tuple[int, Estimate]]) -> None:
        for document, estimate in sorted(
            self._standing(estimates), key=lambda own: (own[0], own[1].citation or 0)
        ):
            entry = self.entries[document]
            names = "\n".join(entry.card.names)
            kept = estimate._replace(words=tuple(word for word in estimate.words if word not in names))
            if estimate.task is Task.CHARGE and entry.ruling.charges:
                self.result.doubts.append(Doubt(document, entry.ruling.charge_names[0], kept))
            else:
                self.result.by_document[document].append(kept)

    def apply(self, trained: Trained) -> None:
        model, seen, docket = trained.model, set(trained.seen), self._docket(trained.model.task)
        cases = docket.settled + docket.recent
        course, unseen = self._course(model.task, cases), [case for case in cases if case.group not in seen]
        with own_threads(model.estimator):
            found = list(zip(unseen, findings(model, unseen, course.wanted, course.language), strict=True))
        here = trial_of(model.task, found, set(model.estimator.classes_.tolist()) - {OTHER})
        is_here = here.cases >= FEWEST_ANSWERS
        trial = here if is_here else trained.trial
        self.result.verifications[model.task] = Verification(trained.method, trial, is_here)
        self._keep(course.shown(trial, found, lambda: docket.precedents))
        if trial.shown and model.task is Task.CHARGE and isinstance(model.estimator, LinearClassifier):
            self.result.charges = model.estimator

    def _lesson(self, task: Task, estimator: Classifier) -> Lesson:
        docket = self._docket(task)
        if not is_enough(task, docket.settled):
            return Lesson(UNTRIED, [], [])
        return self._course(task, docket.settled).learn(estimator, docket.settled, lambda: docket.precedents)

    def _may_give_articles(self) -> bool:
        """Only an undecided text gets any, and a court's collection seldom has one."""
        candidates = [document for document, entry in enumerate(self.entries) if _may_be_undecided(entry)]
        few = candidates[:_UNDECIDED_TO_READ]
        return few != candidates or bool(self._course(Task.ARTICLES, self.facts.read(few)).wanted)

    def learn(self, task: Task, method: str, estimator: Classifier) -> None:
        if task is Task.ARTICLES and method == "auto" and not self._may_give_articles():
            return
        docket, teach = self._docket(task), partial(self._lesson, task, estimator)
        # The other methods read files, which may have changed.
        lesson = docket.remembered(task, Lesson, teach) if method == "auto" else teach()
        if lesson.trial.cases:
            self.result.verifications[task] = Verification(method, lesson.trial, True)
        self._keep(lesson.estimates)
        if lesson.models:
            course = self._course(task, docket.recent)
            self._keep(course.extend(lesson, docket.recent, lambda: docket.precedents))
        if lesson.whole and isinstance(whole := model_from(lesson.whole).estimator, LinearClassifier):
            self.result.charges = whole


def estimate(
    register: Register,
    methods: Mapping[Task, tuple[str, Classifier]],
    trained: Mapping[Task, Trained],
    workers: Workers,
    cache: Cache,
) -> Estimates:
    """For the tasks in `methods`. A trained model takes its task's place."""
    estimation = _Estimation(register, workers, cache)
    # Sentences first, so that the workers still have the index to write while their evidence is gathered.
    for task in sorted(methods, key=lambda task: task is not Task.SENTENCE):
        if task in trained:
            estimation.apply(trained[task])
        else:
            estimation.learn(task, *methods[task])
    result, order = estimation.result, list(Task)
    result.verifications = {task: own for task in order if (own := result.verifications.get(task))}
    for estimates in result.by_document.values():
        estimates.sort(key=lambda own: order.index(own.task))
    return result
