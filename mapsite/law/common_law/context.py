"""What surrounds an English sentencing order: whose words it is, whom it is for, and whether it stands."""

import re

from mapsite.annotations import Span
from mapsite.document import Document, Kind

_CLOSING_BLOCKS = 12
_ROLE = "(?:defendant|appellant|respondent|offender|accused)"
_SAID = (
    r"(?:said|stated|told|remarks?|remarked|reads?|ordered|pronounced|concluded|continued|addressed|words)"
)
_ENDS_BY_INTRODUCING = re.compile(
    rf"\b(?:{_SAID}|terms|follows|following|orders?|was|were)\b.{{0,40}}[:—–-]$"
)
_REPORTS = re.compile(
    rf"\b(?:judge|magistrate|recorder|Honour|Lordship|court below|transcript)\b[^.]{{0,60}}\b{_SAID}\b"
    rf"|\b(?:{_SAID}|order|sentence)\b[^.]{{0,40}}\b(?:as follows|these (?:terms|words)|the following|thus)\b"
    r"|\b(?:said|reads?|was) this\b|\b(?:seeks?|proposed?|draft)\b[^.]{0,30}\borders?\b|\bSuppose\b"
)
_QUOTATION = re.compile(r"[\"“‘:]|(?<!\w)'")
_APPEAL = re.compile(
    r"\b(?:appellant|(?:trial|sentencing) judge|court below|(?:the|this) appeal)\b", re.IGNORECASE
)
_NO_NEW_SENTENCE = re.compile(
    r"\bconvictions?\b[^.]{0,40}\b(?:quashed|set aside|unsafe)|\b(?:quash"
    r"|set aside) (?:\w{1,9} )?convictions?"
    r"|\bappeal (?:\w{1,12} ){0,3}(?:dismissed|fails)|\bdismiss the appeal|\bre-?trial\b|\bnew trial\b",
    re.IGNORECASE,
)
_UNDOES = re.compile(
    r"\b(?:quash|set aside|acquit|appeal (?:is |must be )?allowed|allow the appeal|substitut"
    r"|vacated|revoked|rescind|remit)",
    re.IGNORECASE,
)
_PLURAL = re.compile(
    r"\b(?:(?:the|both|two|three) (?:defendants|appellants|respondents)|(?:each|both|all|two|three) of you"
    rf"|you (?:both|two|each)|you (?:have|are) (?:both|each)|(?:second|other) {_ROLE}"
    rf"|co-?(?:defendant|accused))\b",
    re.IGNORECASE,
)
_JOINT_TITLE = re.compile(r"\bv\.? .{0,80}(?: and |&|\b(?:Ors|Anor)\b)")
_ADDRESSED = re.compile(
    r"\b([A-Z][\w'’-]{1,30})[,.:] (?:(?:[Pp]lease|[Ww]ould you|[Ww]ill you) )?[Ss]tand\b"
    r"|\b(?!(?:However|Accordingly|First|Firstly|Second|Secondly|Finally|Instead|Then|Now|Today)\b)"
    r"([A-Z][\w'’-]{1,30}), you\b"
)
_NAME = re.compile(r"[\w,] (?!I\b|Count\b)[A-Z]|[A-Z]\w{1,30}[,:]|[^.\n]\n|(?:^|[.\n] ?)[A-Z]\w{1,30}\.")
_NO_CRIME = re.compile(r"contempt|(?:civil|pecuniary) penalt|disciplinary", re.IGNORECASE)
_DOUBT = re.compile(
    r"\b(?:not|never|no|nor|neither|if|unless|whether|had|would|may|might|den\w+|alleg\w+"
    r"|previous\w*|prior|once"
    r"|formerly|ago|earlier|unrelated|another|other|withdr\w+|wrongly)\b|n['’]t\b|\b[Ii]n (?:19|20)\d\d\b",
    re.IGNORECASE,
)
_ADMITS = r"(?:(?:has |have )?pleaded guilty|(?:is|are|stands?) (?:convicted|found guilty))"
_WAS_FOUND = r"(?:was|were|has been|have been) (?:convicted|found guilty)"
_ACQUITS = re.compile(r"\bacquitted\b|(?<!pleaded )(?<!pleads )(?<!plea of )\bnot guilty\b", re.IGNORECASE)


def _follows(number: str, previous: str) -> bool:
    """Quoted paragraphs have numbers too, but not the judgment's next one."""
    this, last = (re.search(r"\d{1,6}", each) for each in (number, previous))
    return bool(this and last and int(this[0]) == int(last[0]) + 1)


def last_words(document: Document) -> str:
    return "\n".join(block.text for block in document.blocks[-_CLOSING_BLOCKS:])


def closing(document: Document) -> tuple[int, list[Span]]:
    """Where the last paragraphs start, and from there the stretches that are in the court's own voice."""
    start = sum(len(block.text) + 1 for block in document.blocks[:-_CLOSING_BLOCKS])
    spans: list[Span] = []
    offset, number, is_quoted = 0, "", False
    for block in document.blocks[-_CLOSING_BLOCKS:]:
        text = block.text
        if block.number and (not is_quoted or _follows(block.number, number)):
            number, is_quoted = block.number, False
        report = _REPORTS.search(text)
        if block.kind is Kind.PARAGRAPH and not is_quoted:
            end = min((mark.start() for mark in (report, _QUOTATION.search(text)) if mark), default=len(text))
            spans.append(Span(offset, offset + end))
        is_unclosed = text.count("“") > text.count("”") or text.count('"') % 2 == 1
        is_quoted |= bool(report or is_unclosed or _ENDS_BY_INTRODUCING.search(text[-80:]))
        offset += len(text) + 1
    return start, spans


def is_appeal(text: str) -> bool:
    return bool(_APPEAL.search(text))


def is_undone(text: str, pronounced_at: int) -> bool:
    """Whether the closing paragraphs show that a sentence among them is another court's, or has fallen."""
    return bool(_NO_NEW_SENTENCE.search(text) or _UNDOES.search(text, pronounced_at))


def names_somebody(text: str) -> bool:
    """Errs towards yes: a capital within a sentence, a word of address, or a heading."""
    return bool(_NAME.search(text))


def has_several_parties(document: Document) -> bool:
    text = document.text
    addressed = {match[1] or match[2] for match in _ADDRESSED.finditer(text)}
    return len(addressed) > 1 or bool(_PLURAL.search(text) or _JOINT_TITLE.search(document.card.title))


def speaks_of_acquittal(text: str) -> bool:
    return bool(_ACQUITS.search(text))


def states_guilt(text: str, ordinal: str, is_imprisoned: bool) -> bool:
    """A fine may be no punishment for a crime, so it needs the party's own plea or a finding made now."""
    if _NO_CRIME.search(text):
        return False
    party = f"the {ordinal} {_ROLE}" if ordinal else f"(?:the {_ROLE}|you)"
    pattern = rf"\b{party} {_ADMITS}|\b(?:I|we) find {party} guilty"
    if is_imprisoned:
        party = party if ordinal else f"(?:{party}|he|she|him|her)"
        pattern += rf"|\b{party} (?:{_ADMITS}|{_WAS_FOUND})"
        pattern += rf"|\bjury (?:has )?(?:convicted {party}|found {party} guilty)"
    guilt = re.compile(pattern, re.IGNORECASE)
    return any(
        guilt.search(sentence) and not _DOUBT.search(sentence) for sentence in re.split(r"[.\n]", text)
    )
