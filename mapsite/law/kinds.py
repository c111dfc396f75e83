"""What kind of document it is: its form, and the branch of the law."""

import re
from typing import get_args

from mapsite.document import Document
from mapsite.law.labelled import read_labels
from mapsite.settings import Branch, Form

_RULING = re.compile(r"裁定|\bORDER OF THE\b|\bORDONNANCE\b|\bBeschluss\b")
# The first that fits is taken: a suit for damages attached to a prosecution is civil.
_BRANCHES: dict[Branch, str] = {
    "civil": "民事|家事|Civil Division|EWCA Civ",
    "criminal": "刑事|(?i:criminal)|EWCA Crim",
    "administrative": "行政|(?i:administrative court|verwaltungsgericht)",
    "constitutional": "憲法法庭|(?i:constitutional court|verfassungsgericht)",
    "disciplinary": "懲戒",
}
_BY_COURT_CODE: dict[str, Branch] = {"M": "criminal", "V": "civil"}  # the last letter of TPDM, TPDV
_JID = re.compile(r"[A-Z]{3}([A-Z]),\d")


def _stated(document: Document) -> set[str]:
    fields = document.card.metadata.items()
    return {
        word
        for key, value in fields
        if key.lower() == "kind"
        for word in re.findall(r"\w+", str(value).lower())
    }


def kinds_of(document: Document) -> tuple[Form, Branch | None]:
    """A record's own `kind` holds. Whatever is not known to be legislation or a ruling is a judgment."""
    card, stated = document.card, _stated(document)
    form: Form | None = next((form for form in get_args(Form) if form in stated), None)
    branch: Branch | None = next((branch for branch in get_args(Branch) if branch in stated), None)
    if form == "legislation" or (card.is_legislation and not form):
        return "legislation", None
    # A Chinese judgment says what it is in its first two lines, which are no sentences.
    opening = ("".join(block.text.split()) for block in document.blocks[:2])
    captions = (line for line in opening if len(line) < 60 and not re.search("[，。A-Za-z]", line))
    heading = " ".join((card.title, card.court, *captions))
    named = (branch for branch, pattern in _BRANCHES.items() if re.search(pattern, heading))
    code = _JID.match(card.id)
    branch = branch or next(named, None) or (_BY_COURT_CODE.get(code[1]) if code else None)
    if not branch and read_labels(card.metadata).charges:
        branch = "criminal"
    return form or ("ruling" if _RULING.search(heading) else "judgment"), branch
