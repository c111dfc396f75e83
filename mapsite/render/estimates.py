"""A document's estimates as its page shows them, and how often their kind was right."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.annotations import Estimate, Penalty, Task
from mapsite.render.addresses import charge_url
from mapsite.render.frame import Link, Listing
from mapsite.render.templating import translations
from mapsite.render.wing import Wing
from mapsite.render.wording import Wording

_SENTENCES_QUOTED = 2
_SHORT_TERM = 2  # months; a shorter one is given in days


class Shown(NamedTuple):
    """One estimate, in the reader's language."""

    subject: str  # the citation, for a treatment
    answers: list[tuple[Link, str]]  # each with its probability, if it has one of its own
    term: str
    words: tuple[str, ...]
    nearest: list[tuple[Listing, str]]  # each with what it states


class Panel(NamedTuple):
    """A document's estimates for one task."""

    heading: str
    estimates: list[Shown]
    record: str


def headings(language: str) -> dict[Task, str]:
    _ = translations(language).gettext
    return {
        Task.CHARGE: _("Likely charge"),
        Task.ARTICLES: _("Likely articles"),
        Task.SENTENCE: _("What like facts received"),
        Task.TREATMENT: _("Likely treatment of citations"),
    }


def rounded_down(share: float) -> float:
    """So that 99.6% right is never shown as always right."""
    return math.floor(100 * share + 1e-9) / 100


def track_record(wing: Wing, task: Task) -> str:
    _ = translations(wing.frame.language).gettext
    verification = wing.estimates.verifications[task]
    trial, wording = verification.trial, wing.wording
    record = (
        _("The real term lay within such a range in %(share)s of %(count)s trials.")
        if task is Task.SENTENCE
        else _("Such estimates were right in %(share)s of %(count)s trials.")
    )
    place = (
        _("The trials were on this collection.")
        if verification.is_here
        else _("The trials were on another collection, and it may do worse here.")
    )
    figures = {"share": wording.percent(rounded_down(trial.right)), "count": wording.number(trial.shown)}
    return record % figures + " " * (not wording.is_chinese) + place


def article_link(wing: Wing, label: str) -> Link:
    law, _, number = label.rpartition(" ")
    return wing.article_link(law, number)


def charge_link(wing: Wing, name: str) -> Link:
    """A trained model may know a charge that has no page here."""
    return Link(name, charge_url(wing.collection, name) if name in wing.register.charges else "")


def _length(wording: Wording, months: float) -> str:
    if months < _SHORT_TERM:
        return wording.days(5 * max(1, round(6 * months)))
    return wording.quantity(Penalty.IMPRISONMENT, round(months), None)


def _answers(wing: Wing, estimate: Estimate) -> list[tuple[Link, str]]:
    wording, labels = wing.wording, estimate.labels
    if estimate.task is Task.ARTICLES:
        return [(article_link(wing, label), "") for label in labels]
    if estimate.task is Task.CHARGE:
        links = [charge_link(wing, label) for label in labels]
    elif estimate.task is Task.SENTENCE:
        links = [Link(wording.penalties[Penalty(label)], "") for label in labels]
    else:
        links = [Link(wording.treatments.get(label, label), "") for label in labels]
    shares = (wording.percent(min(share, 0.99)) for share in estimate.probabilities)  # no guess is certain
    return list(zip(links, shares, strict=True))


def _precedent(wing: Wing, task: Task, document: int) -> tuple[Listing, str]:
    listing, ruling = wing.listings[document], wing.collection.entries[document].ruling
    if task is not Task.SENTENCE:
        return listing, " · ".join(listing.details)
    sentences = [own for own in ruling.sentences if own.combined] or ruling.sentences
    passed = map(wing.wording.sentence_in_full, sentences[:_SENTENCES_QUOTED])
    return listing, " · ".join([*ruling.charge_names[:_SENTENCES_QUOTED], *passed])


def _shown(wing: Wing, document: int, estimate: Estimate) -> Shown:
    citations = wing.collection.entries[document].citations
    ends = estimate.months[::2] if estimate.months else ()
    return Shown(
        "" if estimate.citation is None else citations[estimate.citation].text,
        _answers(wing, estimate),
        " – ".join(dict.fromkeys(_length(wing.wording, months) for months in ends)),
        estimate.words,
        [_precedent(wing, estimate.task, other) for other in estimate.nearest],
    )


class Panels:
    def __init__(self, wing: Wing) -> None:
        self.wing = wing
        self.headings = headings(wing.frame.language)
        self.records = {task: track_record(wing, task) for task in wing.estimates.verifications}

    def of(self, document: int) -> Iterator[Panel]:
        estimates = self.wing.estimates.by_document.get(document, ())
        for task in Task if estimates else ():
            if own := [_shown(self.wing, document, one) for one in estimates if one.task is task]:
                yield Panel(self.headings[task], own, self.records[task])
