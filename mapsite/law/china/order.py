"""The order of a mainland criminal judgment, which follows 判决如下."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.annotations import Charge, Origin, Outcome, Penalty, Sentence, Span, Verdict
from mapsite.law.numerals import NUMBER, PERIOD, period_in_months, to_number


class Wording(NamedTuple):
    kind: Penalty
    pattern: str
    example: str


WORDINGS = (
    Wording(Penalty.DEATH, "死刑", "判处死刑"),
    Wording(Penalty.LIFE, "无期徒刑", "判处无期徒刑"),
    Wording(Penalty.IMPRISONMENT, f"有期徒刑{PERIOD}(?!半|以[上下])", "判处有期徒刑一年六个月"),
    Wording(Penalty.DETENTION, f"拘役{PERIOD}(?!半|以[上下])", "判处拘役三个月"),
    Wording(Penalty.SURVEILLANCE, f"管制{PERIOD}(?!半|以[上下])", "判处管制一年"),
    Wording(Penalty.FINE, f"罚金(?:人民币)?(?P<amount>{NUMBER})元", "单处罚金人民币二千元"),
)
_WORDINGS = [(wording.kind, re.compile(wording.pattern)) for wording in WORDINGS]
_ROLE = r"(?:原审)?(?:被告人|被告单位|上诉人|上诉单位)"
_NAME = r"[\w×*＊·•.]"
_IN_HEADING = re.compile(
    rf"(?:^|[。\s])(?:(?:原审)?(?:被告人|被告单位)|上诉(?:人|单位)[（(]原审被告(?:人|单位)[）)])[：:]?({_NAME}{{2,30}})[，,。（(]"
)
_ASIDE = re.compile(r"[（(][^（()）\n]{0,300}[）)]|“[^“”]{0,1000}”")
_ITEM = re.compile(r"(?:(?<=[。；;：:])|^)\s?[一二三四五六七八九十]{1,3}、|\n", re.MULTILINE)
_CLAUSE = re.compile(r"(?:[^，,。；;：:\n]|,(?=\d{3}))+")
_SUBJECT = re.compile(rf"\s?(?:改判|宣告|判决)?{_ROLE}\0*(?:{_ROLE})?({_NAME}{{2,30}}?)\0*(?=犯|无罪)")
_OFFENCE = re.compile(r"\s?[又另]?犯([\u4e00-\u9fff、\0]{2,40})罪(\0*)(?=$|判处)")
_VERB = re.compile(
    r"(?P<combined>(?:数罪并罚|合并)?(?:决定|合并)(?:合并)?执行)|(?P<added>并处?)|(?:判处|单处|判|处)"
)
_RECITES = re.compile("撤销|维持")
_APPEAL_DISMISSED = re.compile("驳回[^。；]{0,40}?[上抗]诉")
_SUSPENSION = re.compile(rf"(?:宣告)?缓刑(?:考验期)?{NUMBER}[年个]|缓期[二两2]年执行")
_EARLIER_CASE = re.compile("前罪|原判|原犯|前判|余刑|未执行|连同|加上|^与|总和")
_MOST_SENTENCES = 2000


def _penalty(text: str, start: int, position: int, end: int) -> Sentence | None:
    for kind, wording in _WORDINGS:
        if match := wording.match(text, position, end):
            sentence = Sentence(0, kind, Origin.TEXT, Span(start, match.end()))
            if kind is Penalty.FINE:
                amount = to_number(match["amount"])
                return sentence._replace(amount=amount, currency="CNY") if amount else None
            if kind in (Penalty.DEATH, Penalty.LIFE):
                return sentence
            months = period_in_months(match)
            return sentence._replace(months=months) if months and months <= 300 else None
    return None


class Order:
    def __init__(self, text: str, span: Span, heading: str, is_appeal: bool) -> None:
        self.verdicts: list[Verdict] = []
        self.charges: list[Charge] = []
        self.sentences: list[Sentence] = []
        self.quashed_in_part = False
        self.numbers = {name: n for n, name in enumerate(dict.fromkeys(_IN_HEADING.findall(heading)), 1)}
        self.in_heading = len(self.numbers)
        self._original = text
        masked = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), text[span.start : span.end])
        self._text = "\n" * span.start + masked
        self._defendant: int | None = None
        for start, end in self._items(span):
            words = self._text[start:end]
            if dismissal := _APPEAL_DISMISSED.search(self._text, start, end):
                self.verdicts.append(Verdict(None, Outcome.APPEAL_DISMISSED, Span(*dismissal.span())))
            if not _RECITES.search(words[:30]):
                self._pronounce(start, end)
                continue
            # What is upheld or set aside is quoted after 即, and is not this court's sentence.
            own_words, _, quoted = words.partition("即")
            if is_appeal and "撤销" in own_words and not re.search("缓刑|假释", own_words):
                self.verdicts.append(Verdict(None, Outcome.QUASHED, Span(start, start + len(own_words))))
                self.quashed_in_part |= bool(re.search("部分|第.{1,12}项|量刑|对", own_words))
            self.quashed_in_part |= "维持" in own_words
            self._defendant = None
            if quoted and not quoted.strip("：: "):
                break  # the quotation has numbered items of its own

    def _items(self, span: Span) -> Iterator[tuple[int, int]]:
        start = span.start
        for mark in _ITEM.finditer(self._text, *span):
            yield start, mark.start()
            start = mark.end()
        yield start, span.end

    def _pronounce(self, start: int, end: int) -> None:
        charge: str | None = None
        last: Sentence | None = None  # to which a fine or a suspension may be added
        for clause in _CLAUSE.finditer(self._text, start, end):
            position, stop = clause.span()
            if len(self.sentences) > _MOST_SENTENCES:
                return
            if subject := _SUBJECT.match(self._text, position, stop):
                self._defendant = self.numbers.setdefault(subject[1], len(self.numbers) + 1)
                position, charge, last = subject.end(), None, None
            elif re.search(_ROLE, clause[0]):
                self._defendant = None
            if self._defendant is None:
                continue
            if offence := _OFFENCE.match(self._text, position, stop):
                charge, position, last = self._convict(self._defendant, offence), offence.end(), None
            words = self._text[position:stop]
            if subject and words.startswith("无罪"):
                self.verdicts.append(Verdict(self._defendant, Outcome.ACQUITTED, Span(*clause.span())))
            elif _EARLIER_CASE.search(words) or "犯" in words:
                charge = last = None
            elif verb := _VERB.match(self._text, position, stop):
                sentence = _penalty(self._text, position, verb.end(), stop)
                if sentence and verb["added"] and last:
                    self.sentences.append(
                        sentence._replace(
                            defendant=last.defendant, combined=last.combined, charge=last.charge
                        )
                    )
                elif sentence and not verb["added"] and (charge or verb["combined"]):
                    is_combined = bool(verb["combined"])
                    last = sentence._replace(
                        defendant=self._defendant,
                        combined=is_combined,
                        charge=None if is_combined else charge,
                    )
                    self.sentences.append(last)
            if last and _SUSPENSION.search(words) and "撤销" not in words:
                self._suspend(last)

    def _convict(self, defendant: int, offence: re.Match[str]) -> str:
        stage = re.search("未遂|预备|中止", self._original[offence.start() : offence.end()])
        name = offence[1].replace("\0", "")
        name += stage[0] if stage and stage[0] not in name else ""
        span = Span(*offence.span())
        self.verdicts.append(Verdict(defendant, Outcome.CONVICTED, span))
        self.charges.append(Charge(name, defendant, Origin.TEXT, span))
        return name

    def _suspend(self, term: Sentence) -> None:
        """A suspension covers the terms that were combined, and never a fine."""
        for index, sentence in enumerate(self.sentences):
            is_covered = term.combined and sentence.defendant == term.defendant
            if sentence == term or (is_covered and sentence.kind is not Penalty.FINE and term.months):
                self.sentences[index] = sentence._replace(suspended=True)
