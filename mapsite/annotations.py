"""What a document states, and what is estimated of it, as frozen records."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mapsite.document import Name, Offset


class Origin(StrEnum):
    SOURCE = "source"  # a field of the input
    TEXT = "text"  # the document's own words
    MODEL = "model"  # a classifier's estimate


class Span(NamedTuple):
    """Offsets into `Document.text`."""

    start: Offset
    end: Offset


class PartKind(StrEnum):
    HEADING = "heading"
    ORDER = "order"
    FACTS = "facts"
    REASONS = "reasons"
    CLOSING = "closing"  # date, signatures, notice of appeal
    INDICTMENT = "indictment"
    STATUTES = "statutes"
    TABLE = "table"


class Part(NamedTuple):
    kind: PartKind
    span: Span


class Outcome(StrEnum):
    CONVICTED = "convicted"
    ACQUITTED = "acquitted"
    DISMISSED = "dismissed"  # the prosecution ended without a verdict
    APPEAL_DISMISSED = "appeal dismissed"
    QUASHED = "quashed"  # this judgment set aside the one below, wholly or in part
    MIXED = "mixed"  # of a whole judgment, whose defendants or counts fared differently


class Verdict(NamedTuple):
    """One defendant may have several: a quashing and a new conviction, or a conviction and an acquittal."""

    defendant: int | None  # counted from 1 in the order of the heading; None if the order names nobody
    outcome: Outcome
    span: Span | None


def overall_outcome(verdicts: Iterable[Verdict]) -> Outcome | None:
    outcomes = {verdict.outcome for verdict in verdicts}
    if Outcome.QUASHED in outcomes:
        return Outcome.QUASHED
    return Outcome.MIXED if len(outcomes) > 1 else next(iter(outcomes), None)


class Charge(NamedTuple):
    """An offence of conviction."""

    name: Name  # the same for every wording of one offence: 竊盜, 施用第二級毒品
    defendant: int | None
    origin: Origin
    span: Span | None


class Penalty(StrEnum):
    DEATH = "death"
    LIFE = "life"
    IMPRISONMENT = "imprisonment"
    DETENTION = "detention"
    SURVEILLANCE = "surveillance"
    FINE = "fine"


class Sentence(NamedTuple):
    defendant: int
    kind: Penalty
    origin: Origin
    span: Span | None
    months: int | float | None = None  # a whole number stays one on its way through the cache
    days: int | None = None
    amount: int | float | None = None
    currency: Name | None = None  # TWD, CNY, GBP..., or "silver yuan"
    suspended: bool = False
    commutable: bool = False
    combined: bool = False  # the term to serve for several offences together
    charge: Name | None = None  # a Charge's name
    counts: int = 1  # how many offences each drew this same sentence


class Article(NamedTuple):
    law: Name  # the same for every way of naming one law: 刑法
    article: Name  # 185-3
    origin: Origin
    span: Span | None  # the first mention


def one_each[Repeated: (Verdict, Charge, Article)](records: Iterable[Repeated]) -> tuple[Repeated, ...]:
    """The first of those that differ only in where they were read."""
    firsts: dict[object, Repeated] = {}
    for record in records:
        firsts.setdefault(record[:2], record)
    return tuple(firsts.values())


@dataclass(frozen=True, slots=True)
class Ruling:
    """What a judgment decided. Whatever is unclear is left out."""

    parts: tuple[Part, ...] = ()
    outcome: Outcome | None = None
    verdicts: tuple[Verdict, ...] = ()
    charges: tuple[Charge, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    articles: tuple[Article, ...] = ()
    case_keys: tuple[Name, ...] = ()  # its own court and case numbers, several if cases were joined
    appeal_from: tuple[str, ...] = ()  # `case_keys` of the judgments under appeal
    is_criminal: bool = False  # a court numbers its civil and criminal cases apart, so their keys can collide
    # Defendants with a higher number are in the order under a pseudonym that the heading does not explain.
    defendants_in_heading: int = 0
    quashed_in_part: bool = False  # other defendants, other counts or the conviction itself still stand

    @property
    def charge_names(self) -> list[str]:
        """Each once, whichever defendants it belongs to."""
        return list(dict.fromkeys(charge.name for charge in self.charges))


class Treatment(StrEnum):
    FOLLOWED = "followed"
    APPLIED = "applied"
    DISTINGUISHED = "distinguished"
    NOT_FOLLOWED = "not followed"
    OVERRULED = "overruled"


class Mention(NamedTuple):
    span: Span  # the words to link; no two mentions in a document overlap
    pinpoint: str = ""  # a paragraph number, as in "at [12]"


@dataclass(frozen=True, slots=True)
class Citation:
    """One authority that a document cites, however often and in whatever forms."""

    text: Name  # for readers: the name, if the document gives one, and the references
    keys: tuple[Name, ...]  # its normalised references, the neutral one first; parallel ones make several
    mentions: tuple[Mention, ...]
    origin: Origin = Origin.TEXT
    is_legislation: bool = False
    treatment: str | None = None  # a Treatment if read from the text; else the source's own word
    treatment_origin: Origin | None = None
    passage: Span | None = None  # that gives the treatment, else the sentence of the first mention


class Task(StrEnum):
    CHARGE = "charge"
    ARTICLES = "articles"
    SENTENCE = "sentence"
    TREATMENT = "treatment"


class Estimate(NamedTuple):
    """A guess, from a model that never saw this document's answer."""

    task: Task
    labels: tuple[str, ...]  # a charge, a treatment or several articles; for a sentence, kinds of penalty
    probabilities: tuple[float, ...]  # one for each kind of penalty; else one for the whole answer
    months: tuple[float, float, float] | None  # a term's low end, median and high end
    words: tuple[str, ...]  # that speak for it
    nearest: tuple[int, ...]  # documents of the collection
    citation: int | None = None  # which of the document's citations
