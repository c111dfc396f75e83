"""Appeals tied to the judgments below them, by case number and never by name."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mapsite.annotations import Outcome
from mapsite.catalogue.authorities import holders
from mapsite.catalogue.entry import Entry


class Appeal(NamedTuple):
    document: int
    outcome: Outcome | None
    is_partial: bool  # it may leave standing some or all of what this judgment decided


def later_appeals(entries: Sequence[Entry]) -> dict[int, list[Appeal]]:
    """For each judgment that was appealed in the collection: its appeals, then the appeals from those."""
    by_key = holders(entries)
    direct: dict[int, dict[str, Appeal]] = defaultdict(dict)
    for document, entry in enumerate(entries):
        for key in entry.ruling.appeal_from:
            below = [other for other in by_key.get(key, ()) if _may_precede(entries[other], entry)]
            # Co-defendants tried apart share a case number, and the appeal may be from either judgment.
            is_ambiguous = len({entries[other].fingerprint for other in below}) > 1
            appeal = Appeal(document, entry.ruling.outcome, entry.ruling.quashed_in_part or is_ambiguous)
            for other in below:
                direct[other].setdefault(entry.fingerprint, appeal)

    def history(document: int) -> list[Appeal]:
        found = dict(direct[document])
        pending = list(found.values())
        for appeal in pending:
            for fingerprint, further in direct.get(appeal.document, {}).items():
                if fingerprint not in found and further.document != document:
                    # It rules on the appeal, and only by way of that on this judgment.
                    found[fingerprint] = further._replace(is_partial=True)
                    pending.append(further)
        return list(found.values())

    return {document: history(document) for document in list(direct)}


def _may_precede(below: Entry, appeal: Entry) -> bool:
    in_order = not (below.card.date and appeal.card.date) or below.card.date <= appeal.card.date
    # A court numbers its civil and its criminal cases apart, in series of the same name.
    same_series = below.ruling.is_criminal == appeal.ruling.is_criminal
    return in_order and same_series and below.fingerprint != appeal.fingerprint
