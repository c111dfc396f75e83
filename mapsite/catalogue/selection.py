"""The documents that a collection's settings ask for, by court, kind and date."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

from mapsite.document import Card, Document, Notice, Severity
from mapsite.law.kinds import kinds_of
from mapsite.settings import Branch, CollectionSettings
from mapsite.text.chinese import fold


class Unselected(NamedTuple):
    """Its card has not been masked, so no more than this is kept of it."""

    id: str
    title_digest: str
    revisable: bool
    reason: str


def _spelling(name: str) -> str:
    """台北 is 臺北."""
    return "".join((name if name.isascii() else fold(name)).casefold().split())


def _is_of_court(card: Card, courts: Iterable[str]) -> bool:
    # Without a court on its card, a case has it in its title: [2006] FCA 1.
    name = _spelling(card.court or card.title)
    return any(_spelling(court) in name or card.id.startswith(f"{court},") for court in courts)


def _against_kinds(document: Document, kinds: Iterable[str]) -> str:
    """Kinds of one sort are alternatives, and a form and a branch must both fit."""
    form, branch = kinds_of(document)
    branches = set(kinds) & set(get_args(Branch))
    forms = set(kinds) - branches
    if form == "legislation":
        return "" if form in forms else "left out by `kinds`"
    if forms - ({"legislation"} if branches else set()) and form not in forms:
        return "left out by `kinds`"
    if branches and branch not in branches:
        return "left out by `kinds`" + ("" if branch else ", since nothing says which branch of law it is of")
    return ""


def why_unselected(document: Document, settings: CollectionSettings) -> str:
    """Nothing for a document that is wanted."""
    card = document.card
    if settings.since or settings.until:
        if not card.date:
            return "left out by `since` or `until`, having no date"
        date = card.date.isoformat()
        if date < settings.since or date[: len(settings.until)] > settings.until:
            return "left out by `since` or `until`"
    if settings.courts and not _is_of_court(card, settings.courts):
        return "left out by `courts`"
    return _against_kinds(document, settings.kinds) if settings.kinds else ""


def tally(unselected: Iterable[Unselected]) -> list[Notice]:
    counts = Counter(item.reason for item in unselected)
    return [
        Notice(Severity.SET_ASIDE, f"{count:,} document{'s' * (count > 1)}", reason)
        for reason, count in counts.items()
    ]
