"""What a build's classifiers hand on. Nothing here needs scikit-learn."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from mapsite.annotations import Estimate, Task
from mapsite.catalogue.entry import Entry

if TYPE_CHECKING:
    from mapsite.classifiers.linear import LinearClassifier

FEWEST_ANSWERS = 100
"""A collection with fewer stated answers teaches a build nothing."""


def stated_answers(task: Task, entry: Entry) -> int:
    if task is Task.TREATMENT:
        return sum(bool(citation.treatment and citation.mentions) for citation in entry.citations)
    ruling = entry.ruling
    return bool(
        {Task.CHARGE: ruling.charges, Task.ARTICLES: ruling.articles, Task.SENTENCE: ruling.sentences}[task]
    )


class Trial(NamedTuple):
    cases: int  # guesses whose answers are known
    shown: int  # those of them that were good enough to show; none if the method shows nothing
    right: float  # the share of those, or of all if none; for sentences, within the range
    trivial: float  # the same without reading; for sentences, the share in as wide a range about the median
    bar: float = 0  # the least probability that is shown
    labels: tuple[str, ...] = ()  # the only ones shown, of charges and treatments

    def admits(self, task: Task, label: object, probability: float | None) -> bool:
        if not self.shown or probability is None or probability < self.bar:
            return False
        return task in (Task.SENTENCE, Task.ARTICLES) or label in self.labels


UNTRIED = Trial(0, 0, 0, 0)


class Verification(NamedTuple):
    method: str
    trial: Trial
    is_here: bool  # measured on this collection, and not on the one that a model was trained on


class Doubt(NamedTuple):
    """A judgment whose facts point strongly to another charge than its order."""

    document: int
    stated: str
    estimate: Estimate


@dataclass
class Estimates:
    by_document: dict[int, list[Estimate]] = field(default_factory=lambda: defaultdict(list))
    verifications: dict[Task, Verification] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    charges: LinearClassifier | None = None  # for readers' own descriptions, if it earned a place
