"""Training, predicting and evaluating on sources, outside a build."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mapsite.annotations import Task
from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.entry import Collection
from mapsite.catalogue.quoted import with_quoted_texts
from mapsite.catalogue.register import compile_register
from mapsite.classifiers.base import Classifier
from mapsite.classifiers.cases import Case, citation_cases, fact_cases, written_labels
from mapsite.classifiers.evaluation import FOLDS, compare, is_heavy, own_threads, splits
from mapsite.classifiers.measures import Measures
from mapsite.classifiers.methods import (
    TRIVIAL,
    Options,
    check_options,
    make_estimator,
    options_in,
    task_named,
)
from mapsite.classifiers.model import Guess, answered, class_sizes, fit_model, learnable, shortage, within
from mapsite.classifiers.records import Trial
from mapsite.classifiers.stored import Trained, check_destination, load_model, save_model
from mapsite.classifiers.trial import try_out
from mapsite.document import Notice, Severity
from mapsite.errors import ModelError
from mapsite.garbage import seldom_collecting_garbage
from mapsite.progress import silent
from mapsite.project import Place, open_project
from mapsite.text.language import UNDETERMINED, family
from mapsite.workers import Workers


@dataclass(frozen=True)
class Casebook:
    """A source's cases for one task."""

    parts: list[tuple[Collection, list[Case]]]
    skipped: list[Notice]

    def language(self, task: Task) -> str:
        """The one with the most answers. A model reads one language."""
        languages = sorted({family(collection.language) for collection, _ in self.parts})
        return max(
            languages, key=lambda language: sum(bool(own.answer(task)) for own in self.cases(language))
        )

    def cases(self, language: str) -> list[Case]:
        return [case for own, cases in self.parts if _can_read(language, own) for case in cases]


def _can_read(language: str, collection: Collection) -> bool:
    return UNDETERMINED in (language, collection.language) or family(collection.language) == language


def read_cases(source: Place, task: Task, workers: Workers) -> Casebook:
    project = open_project([Path(source)])
    book = Casebook([], [])
    with tempfile.TemporaryDirectory() as scratch, seldom_collecting_garbage():
        for own in project.settings.collections:
            if task is Task.TREATMENT:
                own = with_quoted_texts(own, project.folder, Path(scratch))
            collections, notices = acquire(
                own, project.settings, project.folder, Path(scratch), workers, silent
            )
            book.skipped.extend(notice for notice in notices if notice.severity is Severity.SKIPPED)
            for collection in collections:
                documents = range(len(collection.entries))
                if task is Task.TREATMENT:
                    cases = citation_cases(collection.entries, documents, workers)
                else:
                    cases = fact_cases(compile_register(collection), documents, workers)
                book.parts.append((collection, cases))
    return book


def _estimators(source: Place, task: Task, methods: Sequence[str], options: Options) -> dict[str, Classifier]:
    """Without `methods`, the one that the source's settings name."""
    project = open_project([Path(source)])
    chosen = getattr(project.settings.estimates, task)
    methods = methods or ["auto" if chosen == "off" else chosen]
    check_options([(task, method) for method in methods], options)
    merged = {**options_in(project.settings, project.folder), **options}
    return {method: make_estimator(task, method, merged) for method in methods}


@dataclass(frozen=True)
class Training:
    task: Task
    cases: int
    left_out: list[str]  # classes with too few cases, which the model declines
    trial: Trial  # on a quarter of the cases, held back
    skipped: list[Notice]


def train(
    source: Place,
    task: str,
    output: Place,
    *,
    method: str = "",
    options: Options | None = None,
    workers: int | None = None,
) -> Training:
    """Learn from the source's stated answers, and save the model as `output`."""
    job = task_named(task)
    check_destination(Path(output))
    ((method, estimator),) = _estimators(source, job, [method] if method else [], options or {}).items()
    book = read_cases(source, job, Workers(workers))
    language = book.language(job)
    cases = [case for case in book.cases(language) if case.teaches(job)]
    known = answered(job, cases)
    if why := shortage(job, known):
        raise ModelError(f"Too little to learn from in {source}: {why}.")
    classes = learnable(job, known)
    learnt, held_back = next(splits(cases, FOLDS))
    with own_threads(estimator):
        model, tested = fit_model(job, estimator, learnt, classes), answered(job, held_back)
        trial = try_out(
            job, [within(job, case, classes) for case in tested], model.guess([own.text for own in tested])
        )
        if not is_heavy(estimator):  # which would take hours again
            model, learnt = fit_model(job, estimator, cases, classes), cases
    written = written_labels(job, (entry.card.metadata for own, _ in book.parts for entry in own.entries))
    trained = Trained(model, method, language, trial, sorted({case.group for case in learnt}), {})
    save_model(
        Path(output),
        replace(trained, written={label: written[label] for label in sorted(classes & written.keys())}),
    )
    return Training(
        job, len(answered(job, learnt)), sorted(class_sizes(job, known).keys() - classes), trial, book.skipped
    )


def _row(trained: Trained, guess: Guess) -> dict[str, Any]:
    label, written = guess.label, trained.written
    row = {
        "label": [written.get(own, own) for own in label]
        if isinstance(label, tuple)
        else written.get(label, label),
        "probability": guess.probability and round(guess.probability, 4),
    }
    if trained.model.task is Task.SENTENCE:
        low, months, high = guess.months or (None, None, None)
        row |= {"months": months, "range": months and [low, high]}
        row["penalties"] = {kind: round(share, 4) for kind, share in guess.penalties}
    return row


@dataclass(frozen=True)
class Prediction:
    rows: list[dict[str, Any]]  # one for each document, or for each citation of a case
    skipped: list[Notice]


def _rows(trained: Trained, collection: Collection, cases: list[Case]) -> Iterator[dict[str, Any]]:
    readable = cases if _can_read(trained.language, collection) else []
    guesses = dict(zip(readable, trained.model.guess([case.text for case in readable]), strict=True))
    declined = Guess(None, None)
    if trained.model.task is Task.TREATMENT:
        for case in cases:
            entry = collection.entries[case.document]
            citation = entry.citations[case.citation or 0].text
            yield {"id": entry.card.id, "citation": citation, **_row(trained, guesses.get(case, declined))}
    else:
        by_document = {case.document: guess for case, guess in guesses.items()}
        for document, entry in enumerate(collection.entries):
            yield {"id": entry.card.id, **_row(trained, by_document.get(document, declined))}


def predict(model: Place, source: Place, *, workers: int | None = None) -> Prediction:
    trained = load_model(Path(model))
    book = read_cases(source, trained.model.task, Workers(workers))
    with own_threads(trained.model.estimator):
        return Prediction([row for part in book.parts for row in _rows(trained, *part)], book.skipped)


@dataclass(frozen=True)
class Evaluation:
    measures: dict[str, Measures]  # by method; "trivial" is the answer that needs no reading
    skipped: list[Notice]


def evaluate(
    source: Place,
    task: str,
    methods: Sequence[str] = (),
    *,
    test: Place | None = None,
    classes: int | None = None,
    options: Options | None = None,
    workers: int | None = None,
) -> Evaluation:
    """Each method's measures and the trivial answer's, on `test` or by four-fold cross-validation."""
    job, runner = task_named(task), Workers(workers)
    estimators = {
        **_estimators(source, job, methods, options or {}),
        TRIVIAL: make_estimator(job, TRIVIAL, {}),
    }
    books = [read_cases(own, job, runner) for own in (source, test) if own is not None]
    language = books[0].language(job)
    tested = None if test is None else books[1].cases(language)
    measures = compare(job, estimators, books[0].cases(language), tested, runner, classes)
    return Evaluation(measures, [notice for book in books for notice in book.skipped])
