"""The plain forms of a sentencing order in English.

Only a sentence that pronounces counts: in the present tense, from its first word, and in no quotation.
"He was sentenced to…" recites another court's.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.annotations import Origin, Outcome, Penalty, Ruling, Sentence, Span, Verdict, overall_outcome
from mapsite.document import Document, Kind

_SMALL = (  # noqa: SIM905
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: n for n, word in enumerate(_SMALL, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_COUNT = rf"(?:\d{{1,3}}|(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[:9])}))?|{'|'.join(_SMALL)})"
_LENGTH = re.compile(rf"({_COUNT}) (year|month|week|day)", re.IGNORECASE)
_UNIT = rf"{_COUNT} (?:year|month|week|day)s?['’]?s?"
_TERM = rf"(?P<term>{_UNIT}(?:,? (?:and )?{_UNIT})?)(?! and a half)"
_AMOUNT = r"(?P<amount>\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?P<cents>\.\d\d)?(?![\d,.]?\d| ?(?:million|m\b))"
_CURRENCIES = {"£": "GBP", "€": "EUR", "$": "dollars", "pounds": "GBP", "euros": "EUR"}


class Form(NamedTuple):
    kind: Penalty
    pattern: str
    example: str


FORMS = (
    Form(Penalty.LIFE, "life imprisonment|imprisonment for life", "life imprisonment"),
    Form(
        Penalty.IMPRISONMENT,
        rf"(?:a (?:total|term) of )?{_TERM} (?:of )?(?:immediate )?(?:imprisonment|in prison)",
        "two years and six months' imprisonment",
    ),
    Form(
        Penalty.IMPRISONMENT,
        rf"(?:a (?:term|period) of )?imprisonment (?:for|of) (?:a (?:term|period) of )?{_TERM}",
        "imprisonment for a term of 14 months",
    ),
    Form(Penalty.FINE, rf"(?:a fine of |the sum of )?(?P<currency>[£€$]){_AMOUNT}", "a fine of £1,200"),
    Form(
        Penalty.FINE,
        rf"(?:a fine of |the sum of )?{_AMOUNT} (?P<currency>pounds|euros|dollars|crowns)",
        "a fine of 300 crowns",
    ),
)
_FORMS = [(form.kind, re.compile(form.pattern, re.IGNORECASE)) for form in FORMS]
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
_PARTY = (
    rf"the (?:(?P<ordinal>{'|'.join(_ORDINALS)}) )?(?P<role>defendant|appellant|respondent|offender|accused)"
)
_PRONOUNCEMENT = re.compile(
    r"(?:^|(?<=[.] ))"
    r"(?:(?:On|For) (?:each of )?(?:counts?|charges?|th(?:is|at) (?:count|offence))[\d ,and]{0,30}?,? )?"
    rf"(?:(?:{_PARTY}|(?P<pronoun>he|she)) is|you are|(?:I|we) (?:therefore |now )?(?=sentence you|fine you))"
    r"(?: (?:hereby|therefore|accordingly))? ?(?:sentenced to|fined|sentence you to|fine you) ",
    re.IGNORECASE,
)
_FURTHER_TERM = re.compile(rf" and to {_TERM}(?= imprisonment|,? (?:con(?:current|secutive)))")
_SENTENCE_END = re.compile(r"\.(?!\d)|;|$")
_SUSPENDED = re.compile(r"(?<!not be )(?<!not )(?<!partly )(?<!partially )\bsuspended\b(?! after| in part)")
_INTRODUCES_QUOTATION = re.compile(r"\b(?:said|stated|remarks|read|terms|follows|ordered|orders?)\b.{0,40}:$")
_GUILT = re.compile("pleaded guilty|pleas? of guilty|convicted|found (?:you |him |her )?guilty")
_CLOSING_BLOCKS = 12
_MONTHS_IN = {"year": 12, "month": 1, "week": 7 / 30, "day": 1 / 30}


def _months(term: str) -> float:
    months = sum(
        (int(count) if count.isdecimal() else sum(_VALUES.get(w, 0) for w in re.split("[- ]", count)))
        * _MONTHS_IN.get(unit, 0)
        for count, unit in _LENGTH.findall(term.lower())
    )
    return round(months, 2)


def _sentences(paragraph: str, pronouncement: re.Match[str], offset: int) -> Iterator[Sentence]:
    forms = ((kind, match) for kind, form in _FORMS if (match := form.match(paragraph, pronouncement.end())))
    kind, match = next(forms, (Penalty.FINE, None))
    if not match:
        return
    ordinal = (pronouncement["ordinal"] or "first").lower()
    span = Span(offset + pronouncement.start(), offset + match.end())
    sentence = Sentence(_ORDINALS.index(ordinal) + 1 if ordinal in _ORDINALS else 1, kind, Origin.TEXT, span)
    stop = _SENTENCE_END.search(paragraph, match.end(), match.end() + 400)
    end = stop.start() if stop else match.end()
    if kind is Penalty.FINE:
        amount = int(match["amount"].replace(",", "")) + (float(match["cents"]) if match["cents"] else 0)
        currency = match["currency"].lower()
        yield sentence._replace(amount=amount, currency=_CURRENCIES.get(currency, currency))
    elif kind is Penalty.LIFE:
        yield sentence
    else:
        sentence = sentence._replace(suspended=bool(_SUSPENDED.search(paragraph, match.end(), end)))
        yield sentence._replace(months=_months(match["term"]), combined="total" in match[0])
        for further in _FURTHER_TERM.finditer(paragraph, match.end(), end):
            span = Span(offset + further.start("term"), offset + further.end())
            yield sentence._replace(months=_months(further["term"]), span=span)


def _closing_paragraphs(document: Document) -> Iterator[tuple[str, int]]:
    """The court's own last paragraphs, where its order is, with their offsets."""
    offset, is_quoted = 0, False
    for index, block in enumerate(document.blocks, _CLOSING_BLOCKS - len(document.blocks)):
        if index >= 0:
            is_quoted = is_quoted and not block.number
            if block.kind is Kind.PARAGRAPH and not is_quoted:
                yield re.split(r"[\"“‘:]|(?<!\w)'", block.text, maxsplit=1)[0], offset
            is_quoted = is_quoted or bool(_INTRODUCES_QUOTATION.search(block.text[-80:]))
        offset += len(block.text) + 1


def read_sentencing(document: Document) -> Ruling:
    sentences: list[Sentence] = []
    verdicts: list[Verdict] = []
    roles: set[str] = set()
    for paragraph, offset in _closing_paragraphs(document):
        if "sentence" not in paragraph and "fine" not in paragraph:
            continue
        speaks_of_sole_party = False
        for pronouncement in _PRONOUNCEMENT.finditer(paragraph):
            if pronouncement["pronoun"] and not speaks_of_sole_party:
                continue
            speaks_of_sole_party = not pronouncement["ordinal"]
            roles.update(filter(None, [pronouncement["role"]]))
            sentences += _sentences(paragraph, pronouncement, offset)
        if sentences and not verdicts and (allowed := re.match("The appeal is allowed", paragraph)):
            verdicts.append(Verdict(None, Outcome.QUASHED, Span(offset, offset + allowed.end())))
    if not sentences or len(roles) > 1:
        return Ruling()
    # A fine for contempt or a civil penalty is no conviction.
    if _GUILT.search(document.text):
        firsts = {sentence.defendant: sentence.span for sentence in reversed(sentences)}
        verdicts += [Verdict(number, Outcome.CONVICTED, firsts[number]) for number in sorted(firsts)]
    outcome = overall_outcome(verdicts)
    return Ruling(
        outcome=outcome,
        verdicts=tuple(verdicts),
        sentences=tuple(sentences),
        quashed_in_part=outcome is Outcome.QUASHED,
    )
