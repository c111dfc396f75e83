"""The order of a mainland criminal judgment, which follows 判决如下."""

import re
from collections.abc import Iterator
from itertools import islice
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
_ASIDE = re.compile(
    r"[（(](?!(?:宣告)?缓刑\w{1,3}[年月][）)]|缓期\w年执行[）)])[^（()）]{0,300}[）)]"
    r'|“[^“”]{0,1000}”|「[^「」]{0,1000}」|"[^"]{0,1000}"'
)
_OPEN_QUOTATION = re.compile('[“「"]')
# Spaces, and line breaks before anything that cannot open an item, are only layout.
_LAYOUT = re.compile(
    rf"[^\S\n]+|\n(?![^\S\n]*+(?:[一二三四五六七八九十]{{1,3}}、|{_ROLE}|撤销|维持|驳回|改判))"
)
_ITEM = re.compile(
    r"(?:(?<=[。；;：:即\n\0])|^)(?P<number>[一二三四五六七八九十]{1,3})、"
    r"|(?<=[。；;\0])\n(?![一二三四五六七八九十]{1,3}、)"
)
_CLAUSE = re.compile(r"(?:[^，,。；;：:\n]|,(?=\d{3}))+")
_SUBJECT = re.compile(rf"\s?(?:改判|宣告|判决)?{_ROLE}\0*(?:{_ROLE})?({_NAME}{{2,30}}?)\0*(?=犯|无罪)")
_OFFENCE = re.compile(r"\s?[又另]?犯([\u4e00-\u9fff、\0]{2,40})罪(\0*)(?=$|判处)")
_VERB = re.compile(
    r"(?P<combined>(?:数罪并罚|合并)?(?:决定|合并)(?:合并)?执行)|(?P<added>并处?)|(?:判处|单处|判|处)"
)
_RECITES = re.compile("撤销|维持|^(?:原判|[原一]审(?:法院|判决)|公诉机关|检察)")
_REFERS_BACK = re.compile("(?:予以?|应当?|依法)(?:撤销|维持)(?:[。；;]|$)")
_QUOTES = re.compile("即|[：:]|主文|如下")
_REVOKES = re.compile("撤销[^。；;犯]{0,80}?(?:缓刑|假释)")
_APPEAL_DISMISSED = re.compile("(?<!不予)驳回[^。；]{0,40}?[上抗]诉")
_SUSPENSION = re.compile(
    rf"[（(]?并?(?:宣告|适用)?(?:缓刑(?:考验期限?)?为?{NUMBER}[年个月]|缓期(?:[二两2]年执行|执行))"
)
_NOT_SUSPENDED = re.compile("不|撤销|取消")
_NOT_PROVED = re.compile("[，,][^。；;判]{0,40}?(?:不能?成立|证据不足|不予认定|无罪)")
_NOT_A_NAME = re.compile("[曾因原前不未系否][又还]?$|.[和与及].|涉嫌|指控")
_NOT_FINAL = re.compile("[至到]|以[上下]|的|[，,]?现?(?:改判|改为|减为|减刑为)")
_EARLIER_CASE = re.compile("前罪|原判|原犯|前判|余刑|未执行|连同|加上|^与|总和")
_MOST_SENTENCES = 2000
_MOST_NAMES = 200


def _penalty(text: str, start: int, position: int, end: int) -> Sentence | None:
    for kind, wording in _WORDINGS:
        if (match := wording.match(text, position, end)) and not _NOT_FINAL.match(text, match.end()):
            sentence = Sentence(0, kind, Origin.TEXT, Span(start, match.end()))
            if kind is Penalty.FINE:
                amount = to_number(match["amount"])
                return sentence._replace(amount=amount, currency="CNY") if amount else None
            if kind in (Penalty.DEATH, Penalty.LIFE):
                return sentence
            months = period_in_months(match)
            return sentence._replace(months=months) if months and months <= 300 else None
    return None


class Item(NamedTuple):
    number: int | None
    start: int
    end: int


def _own_words(text: str, span: Span) -> tuple[str, list[int]]:
    """The order without layout, its asides and quotations masked, and each character's offset."""
    masked = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), text[span.start : span.end])
    masked = _OPEN_QUOTATION.split(masked, maxsplit=1)[0]
    layout = {index for gap in _LAYOUT.finditer(masked) for index in range(*gap.span())}
    kept = [index for index in range(len(masked)) if index not in layout]
    return "".join(masked[index] for index in kept), [span.start + index for index in kept]


def _items(text: str) -> Iterator[Item]:
    """Where the items are numbered, a new line continues the one before it."""
    number, start = None, 0
    for mark in _ITEM.finditer(text):
        if mark["number"] or number is None:
            yield Item(number, start, mark.start())
            number, start = to_number(mark["number"] or ""), mark.end()
    yield Item(number, start, len(text))


class Order:
    def __init__(self, text: str, span: Span, heading: str, is_appeal: bool) -> None:
        self.verdicts: list[Verdict] = []
        self.charges: list[Charge] = []
        self.sentences: list[Sentence] = []
        self.quashed_in_part = False
        self.numbers = {name: n for n, name in enumerate(dict.fromkeys(_IN_HEADING.findall(heading)), 1)}
        self.in_heading = len(self.numbers)
        self._original = text
        self._text, self._offsets = _own_words(text, span)
        self._defendant: int | None = None
        items = list(_items(self._text))
        numbers = [item.number for item in items if item.number]
        is_one_list = numbers == list(range(1, len(numbers) + 1))
        for number, start, end in items:
            words = self._text[start:end]
            recital = _RECITES.search(words)
            if dismissal := _APPEAL_DISMISSED.search(words[: recital.start()] if recital else words):
                where = self._span(start + dismissal.start(), start + dismissal.end())
                self.verdicts.append(Verdict(None, Outcome.APPEAL_DISMISSED, where))
            if not recital:
                self._pronounce(start, end)
                continue
            before, recited = words[: recital.start()], words[recital.start() :]
            is_quoting = bool(_QUOTES.search(recited))
            if not _REFERS_BACK.search(words):
                if "犯" in before and "犯" not in recited and _REVOKES.match(recited) and not is_quoting:
                    self._pronounce(start, end)  # an earlier suspension is revoked and the terms combined
                    continue
                self._pronounce(start, start + max(map(before.rfind, "。；;")) + 1)
            self._recite(start + recital.start(), end, is_appeal)
            # Only the next number of the court's own list shows where a quotation ends.
            is_open = recited.rstrip("\n").endswith(("即", "：", ":", "如下"))
            if is_open or not is_one_list or (is_quoting and number is None):
                break
        self._drop_contradictions()

    def _span(self, start: int, end: int) -> Span:
        return Span(self._offsets[start], self._offsets[end - 1] + 1)

    def _recite(self, start: int, end: int, is_appeal: bool) -> None:
        """What is upheld or set aside is not this court's sentence."""
        words = re.split("即|[：:]", self._text[start:end], maxsplit=1)[0]
        is_refused = self._text.endswith(("不", "不予", "请求", "建议"), 0, start)
        if is_appeal and "撤销" in words and not is_refused and not re.search("缓刑|假释", words):
            self.verdicts.append(Verdict(None, Outcome.QUASHED, self._span(start, start + len(words))))
            self.quashed_in_part |= bool(re.search("部分|第.{1,12}项|量刑|对", words))
        self.quashed_in_part |= "维持" in words
        self._defendant = None

    def _drop_contradictions(self) -> None:
        """无罪 acquits of everything, so beside a conviction one of the two is not this court's."""
        acquitted = {v.defendant for v in self.verdicts if v.outcome is Outcome.ACQUITTED}
        unclear = acquitted & {charge.defendant for charge in self.charges}
        self.verdicts = [verdict for verdict in self.verdicts if verdict.defendant not in unclear]
        self.charges = [charge for charge in self.charges if charge.defendant not in unclear]
        self.sentences = [sentence for sentence in self.sentences if sentence.defendant not in unclear]

    def _number(self, name: str) -> int | None:
        if name not in self.numbers and _NOT_A_NAME.search(name):
            return None
        return self.numbers.setdefault(name, len(self.numbers) + 1)

    def _pronounce(self, start: int, end: int) -> None:
        charge: str | None = None
        last: Sentence | None = None  # to which a fine or a suspension may be added
        for clause in _CLAUSE.finditer(self._text, start, end):
            position, stop = clause.span()
            if len(self.sentences) > _MOST_SENTENCES:
                return
            if subject := _SUBJECT.match(self._text, position, stop):
                self._defendant = self._number(subject[1])
                position, charge, last = subject.end(), None, None
            elif re.search(_ROLE, clause[0]):
                self._defendant = None
            if self._defendant is None:
                continue
            if offence := _OFFENCE.match(self._text, position, stop):
                if _NOT_PROVED.match(self._text, offence.end(), end):
                    self._defendant = None
                    continue
                charge, position, last = self._convict(self._defendant, offence), offence.end(), None
            words = self._text[position:stop]
            if subject and words.strip("\0") == "无罪":
                self.verdicts.append(Verdict(self._defendant, Outcome.ACQUITTED, self._span(*clause.span())))
            elif _EARLIER_CASE.search(words):
                charge = last = None
            elif "犯" in words or any(name in words for name in islice(self.numbers, _MOST_NAMES)):
                self._defendant = charge = last = None  # perhaps somebody else, named without a role
            elif verb := _VERB.match(self._text, position, stop):
                sentence = _penalty(self._text, position, verb.end(), stop)
                if sentence and sentence.span:
                    sentence = sentence._replace(span=self._span(*sentence.span))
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
            if last and _SUSPENSION.search(words) and not _NOT_SUSPENDED.search(words):
                self._suspend(last)

    def _convict(self, defendant: int, offence: re.Match[str]) -> str:
        span = self._span(*offence.span())
        stage = re.search("未遂|预备|中止", self._original[span.start : span.end])
        name = offence[1].replace("\0", "")
        name += stage[0] if stage and stage[0] not in name else ""
        self.verdicts.append(Verdict(defendant, Outcome.CONVICTED, span))
        self.charges.append(Charge(name, defendant, Origin.TEXT, span))
        return name

    def _suspend(self, term: Sentence) -> None:
        """A suspension covers the terms that were combined, and never a fine."""
        for index, sentence in enumerate(self.sentences):
            is_covered = term.combined and sentence.defendant == term.defendant
            if sentence == term or (is_covered and sentence.kind is not Penalty.FINE and term.months):
                self.sentences[index] = sentence._replace(suspended=True)
