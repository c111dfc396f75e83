"""A collection's estimates: who may have one, and from which model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mapsite.annotations import Estimate, Task
from mapsite.cache import Cache
from mapsite.catalogue.entry import Entry
from mapsite.catalogue.register import Register
from mapsite.classifiers.base import OTHER, Classifier
from mapsite.classifiers.cases import Case, citation_cases, fact_cases, may_have_estimate
from mapsite.classifiers.crossfit import Course, Lesson, is_enough
from mapsite.classifiers.evaluation import own_threads, splits
from mapsite.classifiers.findings import findings, trial_of
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.model import answered, learnable
from mapsite.classifiers.records import FEWEST_ANSWERS, Doubt, Estimates, Trial, Verification
from mapsite.classifiers.stored import Trained, model_from
from mapsite.document import digest
from mapsite.text.language import family
from mapsite.workers import Workers

_SCREENING = 3000  # citations


def _first_citing(entries: Sequence[Entry], documents: Iterable[int]) -> Iterator[int]:
    count = 0
    for document in sorted(documents, key=lambda document: entries[document].fingerprint):
        if stated := sum(bool(own.treatment and own.mentions) for own in entries[document].citations):
            yield document
            if (count := count + stated) >= _SCREENING:
                return


@dataclass(frozen=True)
class _Estimation:
    register: Register
    workers: Workers
    cache: Cache
    result: Estimates = field(default_factory=Estimates)

    @property
    def entries(self) -> Sequence[Entry]:
        return self.register.collection.entries

    @property
    def settled(self) -> int:
        """Only these first documents teach, so that a few more change no estimate."""
        return self.register.collection.settled

    @cached_property
    def facts(self) -> list[Case]:
        return fact_cases(self.register, self.workers)

    def _citations(self, documents: Iterable[int]) -> list[Case]:
        return citation_cases(self.entries, sorted(documents), self.workers)

    def _cases(self, task: Task) -> list[Case]:
        return self._citations(range(len(self.entries))) if task is Task.TREATMENT else self.facts

    def _course(self, task: Task, cases: Iterable[Case]) -> Course:
        wanted = (
            own.document for own in cases if may_have_estimate(task, own, self.entries[own.document].ruling)
        )
        return Course(task, frozenset(wanted), family(self.register.collection.language), self.workers)

    def _keep(self, estimates: Iterable[tuple[int, Estimate]]) -> None:
        for document, estimate in sorted(estimates, key=lambda own: (own[0], own[1].citation or 0)):
            entry = self.entries[document]
            names = "\n".join(entry.card.names)
            kept = estimate._replace(words=tuple(word for word in estimate.words if word not in names))
            if estimate.task is Task.CHARGE and entry.ruling.charges:
                self.result.doubts.append(Doubt(document, entry.ruling.charge_names[0], kept))
            else:
                self.result.by_document[document].append(kept)

    def apply(self, trained: Trained) -> None:
        model, seen, cases = trained.model, set(trained.seen), self._cases(trained.model.task)
        course, unseen = self._course(model.task, cases), [case for case in cases if case.group not in seen]
        with own_threads(model.estimator):
            found = list(zip(unseen, findings(model, unseen, course.wanted, course.language), strict=True))
        here = trial_of(model.task, found, set(model.estimator.classes_.tolist()) - {OTHER})
        is_here = here.cases >= FEWEST_ANSWERS
        trial = here if is_here else trained.trial
        self.result.verifications[model.task] = Verification(trained.method, trial, is_here)
        self._keep(course.shown(trial, found, cases))
        if trial.shown and model.task is Task.CHARGE and isinstance(model.estimator, LinearClassifier):
            self.result.charges = model.estimator

    def _screen_treatments(self, estimator: Classifier) -> Trial | None:
        """They seldom earn a place, and a few thousand citations tell that much sooner than all."""
        first = _first_citing(self.entries, range(self.settled))
        cases = answered(Task.TREATMENT, self._citations(first))
        if not is_enough(Task.TREATMENT, cases):
            return None
        (known, tested), classes = next(splits(cases, 3)), learnable(Task.TREATMENT, cases)
        _, found = self._course(Task.TREATMENT, []).fold(estimator, known, tested, classes)
        return trial_of(Task.TREATMENT, zip(tested, found, strict=True), classes, precision=0.5)

    def _lesson(self, course: Course, method: str, estimator: Classifier, cases: Sequence[Case]) -> Lesson:
        if method != "auto":  # the others read files, which may have changed
            return course.learn(estimator, cases)
        taught = [(case._replace(text=digest(case.text)), case.document in course.wanted) for case in cases]
        key = digest(repr((course.task, course.language, estimator.get_params(), taught)))
        return self.cache.remembered(key, Lesson, lambda: course.learn(estimator, cases))

    def learn(self, task: Task, method: str, estimator: Classifier) -> None:
        if task is Task.TREATMENT:
            if not (screening := self._screen_treatments(estimator)):
                return
            if not screening.shown:
                self.result.verifications[task] = Verification(method, screening, True)
                return
        cases = self._cases(task)
        course, known = self._course(task, cases), [case for case in cases if case.document < self.settled]
        if not is_enough(task, known) or (task is Task.ARTICLES and not course.wanted):
            return
        lesson = self._lesson(course, method, estimator, known)
        self.result.verifications[task] = Verification(method, lesson.trial, True)
        recent = [case for case in cases if case.document >= self.settled]
        self._keep([*lesson.estimates, *course.extend(lesson, recent, known)])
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
    for task, (method, estimator) in methods.items():
        if task in trained:
            estimation.apply(trained[task])
        else:
            estimation.learn(task, method, estimator)
    return estimation.result
