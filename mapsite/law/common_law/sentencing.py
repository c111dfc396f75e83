"""The plain forms of a sentencing order in English.

Only a sentence that pronounces counts: in the present tense, from its first word, and in no quotation.
"He was sentenced to…" recites another court's.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from mapsite.annotations import Origin, Outcome, Penalty, Ruling, Sentence, Span, Verdict, overall_outcome
from mapsite.document import Document
from mapsite.law.common_law import context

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
_AMOUNT = r"(?P<amount>\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?P<cents>\.\d\d)?(?![\d,.]?\d)"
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
_VERBS = ("sentenced to", "fined", "sentence you to", "fine you")
_PRONOUNCEMENT = re.compile(
    r"(?:^|(?<=[.] ))"
    r"(?P<count>(?:On|For) (?:each of )?(?:counts?|charges?|th(?:is|at) (?:count"
    r"|offence))[\d ,and]{0,30}?,? )?"
    rf"(?:(?:{_PARTY}|(?P<pronoun>he|she)) is|you are|(?:I|we) (?:therefore |now )?(?=sentence you|fine you))"
    rf"(?: (?:hereby|therefore|accordingly))? ?(?:{'|'.join(_VERBS)}) ",
    re.IGNORECASE | re.MULTILINE,
)
_FURTHER_TERM = re.compile(rf" and to {_TERM}(?= imprisonment|,? (?:con(?:current|secutive)))")
_SENTENCE_END = re.compile(r"\.(?!\d)|$")
# Any other word may multiply the amount: billion, k, per day.
_AFTER_AMOUNT = re.compile(
    r"[.,;]|$| (?:for|on|and|with|payable|to be|plus|in|or|which|under)\b(?! (?:each"
    r"|every) (?!count)|.a half)"
)
_MORE_OF_TERM = re.compile(
    rf",? (?:and|to|or|less|plus) (?:a half|{_UNIT}(?! (?:disq|prob|superv)))", re.IGNORECASE
)
_NOT_PRONOUNCED = re.compile(
    r"\?|\b(?:if|unless|would|should|said|says|submits?|submitted|according to|reduced|wrote|reported)\b"
)
_SUSPENSION = re.compile("suspen[ds]", re.IGNORECASE)
_THE_TERM = r"(?:that|this|the) (?:sentence|term)(?: of imprisonment)?"
_WHOLLY_SUSPENDED = re.compile(
    rf"(?:,? \(?(?:which is |which will be |to be )?|[.;]\s(?:{_THE_TERM}|it) (?:is|will be|shall be) )"
    rf"(?:wholly |fully )?suspended(?: for (?:a period of )?{_UNIT})?\)?(?=[.,;]| on condition| with|$)",
    re.IGNORECASE,
)
_IN_PART = re.compile(r"\b(?:after|part\w*|as to|except|save|but|serv\w+|balance|remainder|half)\b")
_NO_SUSPENSION = re.compile(
    r"\b(?:not|cannot)(?: be)? suspend|\b(?:licen[cs]e|registration) (?:is|will be|shall be) suspended"
)
_ANNOUNCES_SUSPENSION = re.compile(
    r"\b(?:is|are|will be|shall be) (?:\w{1,9}ly )?suspended|\b(?:I|[Ww]e) (?:shall |will "
    r"|am going to |intend to )?suspend"
)
_ALLOWED = "The appeal is allowed"
_LONGEST_TERM = 1200  # months
_MOST_PRONOUNCEMENTS = 100
_MONTHS_IN = {"year": 12, "month": 1, "week": 7 / 30, "day": 1 / 30}


def _months(term: str) -> float:
    months = sum(
        (int(count) if count.isdecimal() else sum(_VALUES.get(w, 0) for w in re.split("[- ]", count)))
        * _MONTHS_IN.get(unit, 0)
        for count, unit in _LENGTH.findall(term.lower())
    )
    return round(months, 2)


def _is_suspended(text: str, start: int, end: int) -> bool | None:
    """Of the term that ends at `end`. None if it is suspended in part, or might be."""
    if wholly := _WHOLLY_SUSPENDED.match(text, end):
        return None if _IN_PART.search(text, wholly.end()) else True
    before, after = (_NO_SUSPENSION.sub("", words) for words in (text[:start], text[end:]))
    return None if _SUSPENSION.search(after) or _ANNOUNCES_SUSPENSION.search(before) else False


def _sentences(text: str, pronouncement: re.Match[str], offset: int) -> Iterator[Sentence]:
    forms = ((kind, match) for kind, form in _FORMS if (match := form.match(text, pronouncement.end())))
    kind, match = next(forms, (Penalty.FINE, None))
    if not match:
        return
    ordinal = (pronouncement["ordinal"] or "first").lower()
    span = Span(offset + pronouncement.start(), offset + match.end())
    sentence = Sentence(_ORDINALS.index(ordinal) + 1 if ordinal in _ORDINALS else 1, kind, Origin.TEXT, span)
    stop = _SENTENCE_END.search(text, match.end(), match.end() + 400)
    end = stop.start() if stop else match.end()
    if _NOT_PRONOUNCED.search(text, match.end(), end):
        return
    if kind is Penalty.FINE:
        amount = int(match["amount"].replace(",", "")) + (float(match["cents"]) if match["cents"] else 0)
        currency = match["currency"].lower()
        if _AFTER_AMOUNT.match(text, match.end()) and _is_suspended(text, 0, match.end()) is False:
            yield sentence._replace(amount=amount, currency=_CURRENCIES.get(currency, currency))
        return
    is_suspended = _is_suspended(text, pronouncement.start(), match.end())
    if is_suspended is None:
        return
    sentence = sentence._replace(suspended=is_suspended)
    if kind is Penalty.LIFE:
        yield sentence
    elif 0 < _months(match["term"]) <= _LONGEST_TERM and not _MORE_OF_TERM.match(text, match.end()):
        yield sentence._replace(months=_months(match["term"]), combined="total" in match[0])
        for further in () if is_suspended else _FURTHER_TERM.finditer(text, match.end(), end):
            span = Span(offset + further.start("term"), offset + further.end())
            yield sentence._replace(months=_months(further["term"]), span=span)


def _pronouncements(text: str, own_words: list[Span]) -> Iterator[re.Match[str]]:
    """A pronoun counts only in the sentence after one that sentences the sole party."""
    for span in own_words:
        previous = None
        for match in _PRONOUNCEMENT.finditer(text, *span):
            if match["pronoun"] and (
                not previous or previous["ordinal"] or text.count(". ", previous.end(), match.start()) > 1
            ):
                continue
            previous = match
            yield match


def _is_clear_whose(document: Document, text: str, pronouncements: list[re.Match[str]]) -> bool:
    named = [match for match in pronouncements if not match["pronoun"]]
    roles = {(match["role"] or "you").lower() for match in named}
    if len(roles) > 1 or (roles == {"you"} and context.is_appeal(document.text)):
        return False
    if any(match["ordinal"] for match in named):
        return all(match["ordinal"] for match in named)
    # Two prison terms with no count to tell them apart may be for two people.
    bare = [match for match in named if not match["count"] and "sentence" in match[0]]
    gaps = (text[first.end() : second.start()] for first, second in pairwise(pronouncements))
    return (
        len(bare) < 2
        and not any(map(context.names_somebody, gaps))
        and not context.has_several_parties(document)
    )


def read_sentencing(document: Document) -> Ruling:
    text = context.last_words(document)
    if not any(map(text.lower().__contains__, _VERBS)):
        return Ruling()
    offset, own_words = context.closing(document)
    pronouncements = list(islice(_pronouncements(text, own_words), _MOST_PRONOUNCEMENTS))
    if (
        not 0 < len(pronouncements) < _MOST_PRONOUNCEMENTS
        or context.is_undone(text, pronouncements[0].start())
        or not _is_clear_whose(document, text, pronouncements)
    ):
        return Ruling()
    sentences = [sentence for match in pronouncements for sentence in _sentences(text, match, offset)]
    if not sentences:
        return Ruling()
    verdicts = [
        Verdict(None, Outcome.QUASHED, Span(offset + start, offset + start + len(_ALLOWED)))
        for start, end in own_words
        if text.startswith(_ALLOWED, start, end)
    ][:1]
    firsts = {sentence.defendant: sentence.span for sentence in reversed(sentences)}
    imprisoned = {sentence.defendant for sentence in sentences if sentence.kind is not Penalty.FINE}
    for number in sorted(firsts):
        ordinal = _ORDINALS[number - 1] if pronouncements[0]["ordinal"] else ""
        if context.states_guilt(document.text, ordinal, number in imprisoned):
            verdicts.append(Verdict(number, Outcome.CONVICTED, firsts[number]))
    outcome = overall_outcome(verdicts)
    return Ruling(
        outcome=outcome,
        verdicts=tuple(verdicts),
        sentences=tuple(sentences),
        quashed_in_part=outcome is Outcome.QUASHED,
    )
