"""A collection's estimates. Each comes from a model that never saw that document's answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from mapsite.annotations import Estimate, Task
from mapsite.catalogue.register import Register
from mapsite.classifiers.base import OTHER, Classifier
from mapsite.classifiers.cases import Case, citation_cases, fact_cases, may_have_sentence_estimate
from mapsite.classifiers.evaluation import is_heavy, splits
from mapsite.classifiers.evidence import NEAREST, Precedents, plain_words, words_for
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.model import Guess, Model, answered, fit_model, learnable, shortage, within
from mapsite.classifiers.records import FEWEST_ANSWERS, Doubt, Estimates, Trial, Verification
from mapsite.classifiers.stored import Trained
from mapsite.classifiers.trial import try_out
from mapsite.text.language import family
from mapsite.workers import Workers

FOLDS = 3
_MOST_TO_LEARN_FROM = 20_000
_SCREENING = 3000  # citations
_STRONGLY = 0.9
_NOTABLE_PENALTY = 0.05


class Finding(NamedTuple):
    case: Case
    guess: Guess
    estimate: Estimate | None


def _is_doubtful(case: Case, guess: Guess, classes: set[str]) -> bool:
    """Not where one is a form of the other, as aggravated theft is, or the stated one is too rare."""
    if not (guess.label and case.charge in classes and (guess.probability or 0) >= _STRONGLY):
        return False
    return guess.label not in (case.charge or "") and (case.charge or "") not in guess.label


def _explained(
    model: Model, case: Case, guess: Guess, words: list[str], like: list[int], known: Precedents
) -> Estimate:
    like = [place for place in like if known.cases[place].group != case.group]
    if model.task is Task.SENTENCE:
        notable = {kind: share for kind, share in guess.penalties if share >= _NOTABLE_PENALTY}
        labels, shares = tuple(notable), tuple(notable.values())
        like = like[:NEAREST]
        telling = known.shared_words(words, like)
    else:
        labels, shares = (
            guess.label if model.task is Task.ARTICLES else (guess.label,),
            (guess.probability or 0,),
        )
        answers = ((place, known.cases[place].answer(model.task)) for place in like)
        like = [
            place
            for place, own in answers
            if own == labels[0] or (isinstance(own, tuple) and labels[0] in own)
        ]
        telling = words_for(model.estimator, labels, words)
    nearest = tuple(dict.fromkeys(known.cases[place].document for place in like))[:NEAREST]
    shares = tuple(round(share, 2) for share in shares)
    return Estimate(model.task, labels, shares, guess.months, telling, nearest, case.citation)


def _findings(
    model: Model, known: Sequence[Case], tested: Sequence[Case], wanted: set[int], language: str
) -> list[Finding]:
    """Evidence is costly, so only guesses that may be shown get it. `wanted` holds documents."""
    task = model.task
    guesses = model.guess([case.text for case in tested])
    classes = set(model.estimator.classes_.tolist())
    needy = [
        place
        for place, (case, guess) in enumerate(zip(tested, guesses, strict=True))
        if (task is Task.CHARGE and _is_doubtful(case, guess, classes))
        or (
            case.document in wanted
            and guess.label
            and (task is Task.SENTENCE or (not case.answer(task) and (guess.probability or 0) >= 0.5))
        )
    ]
    estimates = {}
    if needy:
        precedents = Precedents(answered(task, known), language)
        words = [plain_words(tested[place].text, language) for place in needy]
        for place, own, like in zip(needy, words, precedents.like(words), strict=True):
            estimates[place] = _explained(model, tested[place], guesses[place], own, like, precedents)
    # The texts stay behind.
    return [
        Finding(case._replace(text=""), guesses[place], estimates.get(place))
        for place, case in enumerate(tested)
    ]


def _fold(
    task: Task,
    estimator: Classifier,
    known: Sequence[Case],
    tested: Sequence[Case],
    classes: set[str],
    wanted: set[int],
    language: str,
) -> list[Finding]:
    with threadpool_limits(None if is_heavy(estimator) else 1):
        return _findings(fit_model(task, estimator, known, classes), known, tested, wanted, language)


def sample(cases: Sequence[Case], size: int = _MOST_TO_LEARN_FROM) -> list[Case]:
    """Whole groups, in their order, chosen by hash so that a few more documents change few."""
    last = sorted(case.group[8:] for case in cases)[:size][-1:]
    return [case for case in cases if [case.group[8:]] <= last]


def _trial(task: Task, findings: Sequence[Finding], classes: set[str], **bar: float) -> Trial:
    stated = {(own.case.group, own.case.citation): own for own in findings if own.case.answer(task)}.values()
    return try_out(
        task, [within(task, own.case, classes) for own in stated], [own.guess for own in stated], **bar
    )


@dataclass(frozen=True)
class _Estimating:
    register: Register
    workers: Workers
    result: Estimates

    @property
    def language(self) -> str:
        return family(self.register.collection.language)

    def wanted(self, task: Task, cases: Sequence[Case]) -> set[int]:
        entries = self.register.collection.entries
        if task is Task.SENTENCE:
            return {
                own.document for own in cases if may_have_sentence_estimate(own, entries[own.document].ruling)
            }
        if task is Task.TREATMENT:
            return {case.document for case in cases}
        silent = (case for case in cases if case.is_undecided and not entries[case.document].ruling.charges)
        return {
            case.document
            for case in silent
            if task is Task.CHARGE or not entries[case.document].ruling.articles
        }

    def keep(self, task: Task, verification: Verification, findings: Sequence[Finding]) -> None:
        self.result.verifications[task] = verification
        entries = self.register.collection.entries
        for case, guess, estimate in findings:
            if estimate and verification.trial.admits(task, guess.label, guess.probability):
                names = "\n".join(entries[case.document].card.names)
                estimate = estimate._replace(
                    words=tuple(word for word in estimate.words if word not in names)
                )
                if task is Task.CHARGE and case.charge:
                    self.result.doubts.append(Doubt(case.document, case.charge, estimate))
                else:
                    self.result.by_document[case.document].append(estimate)

    def apply(self, trained: Trained, cases: Sequence[Case]) -> None:
        task, seen = trained.model.task, set(trained.seen)
        unseen = [case for case in cases if case.group not in seen]
        findings = _findings(trained.model, cases, unseen, self.wanted(task, cases), self.language)
        here = _trial(task, findings, set(trained.model.estimator.classes_.tolist()) - {OTHER})
        is_here = here.cases >= FEWEST_ANSWERS
        self.keep(task, Verification(trained.method, here if is_here else trained.trial, is_here), findings)

    def cross_fit(
        self, task: Task, estimator: Classifier, cases: Sequence[Case], wanted: set[int]
    ) -> tuple[list[Finding], set[str]]:
        classes = learnable(task, sample(answered(task, cases)))
        useful = [
            own
            for own in cases
            if own.answer(task) or own.document in wanted or (task is Task.SENTENCE and own.penalty)
        ]
        jobs = (
            (
                task,
                estimator,
                sample([own for own in known if own.answer(task) or own.penalty]),
                tested,
                classes,
                wanted,
                self.language,
            )
            for known, tested in splits(useful, FOLDS)
        )
        runner = Workers(1) if is_heavy(estimator) else self.workers
        findings = [finding for found in runner.run(_fold, jobs) for finding in found]
        return sorted(
            findings, key=lambda finding: (finding.case.document, finding.case.citation or 0)
        ), classes

    def learn(self, task: Task, method: str, estimator: Classifier, cases: Sequence[Case]) -> None:
        known, wanted = answered(task, cases), self.wanted(task, cases)
        if not is_enough(task, known) or (task is Task.ARTICLES and not wanted):
            return
        findings, classes = self.cross_fit(task, estimator, cases, wanted)
        self.keep(task, Verification(method, _trial(task, findings, classes), True), findings)

    def treatments_show_promise(self, method: str, estimator: Classifier) -> bool:
        """They seldom earn a place, and a few thousand citations tell that much sooner than all."""
        entries = self.register.collection.entries
        documents = list(_first_citing(self.register))
        cases = answered(Task.TREATMENT, citation_cases(entries, sorted(documents), self.workers))
        if not is_enough(Task.TREATMENT, cases):
            return False
        known, tested = next(splits(cases, FOLDS))
        classes = learnable(Task.TREATMENT, cases)
        findings = _fold(Task.TREATMENT, estimator, known, tested, classes, set(), self.language)
        if _trial(Task.TREATMENT, findings, classes, precision=0.5).shown:
            return True
        self.result.verifications[Task.TREATMENT] = Verification(
            method, _trial(Task.TREATMENT, findings, classes), True
        )
        return False


def _first_citing(register: Register) -> Iterator[int]:
    entries, count = register.collection.entries, 0
    for document in sorted(range(len(entries)), key=lambda document: entries[document].fingerprint):
        if stated := sum(bool(own.treatment and own.mentions) for own in entries[document].citations):
            yield document
            if (count := count + stated) >= _SCREENING:
                return


def is_enough(task: Task, known: Sequence[Case]) -> bool:
    return (
        len(known) >= FEWEST_ANSWERS
        and not shortage(task, known)
        and len({own.fold(FOLDS) for own in known}) == FOLDS
    )


def estimate(
    register: Register,
    methods: Mapping[Task, tuple[str, Classifier]],
    trained: Mapping[Task, Trained],
    workers: Workers,
) -> Estimates:
    """For the tasks in `methods`. A trained model of the collection's language takes its task's place."""
    entries = register.collection.entries
    work = _Estimating(register, workers, Estimates())
    facts = fact_cases(register, workers) if methods.keys() - {Task.TREATMENT} else []
    for task, (method, estimator) in methods.items():
        cases = facts
        if task is Task.TREATMENT:
            if task not in trained and not work.treatments_show_promise(method, estimator):
                continue
            cases = citation_cases(entries, range(len(entries)), workers)
        if task in trained:
            work.apply(trained[task], cases)
        else:
            work.learn(task, method, estimator, cases)
    if (charges := work.result.verifications.get(Task.CHARGE)) and charges.trial.shown:
        given = trained.get(Task.CHARGE)
        estimator = given.model.estimator if given else methods[Task.CHARGE][1]
        if isinstance(estimator, LinearClassifier):
            if not given:
                known = sample(answered(Task.CHARGE, facts))
                estimator = fit_model(Task.CHARGE, estimator, known, learnable(Task.CHARGE, known)).estimator
            work.result.charges = estimator
    return work.result
