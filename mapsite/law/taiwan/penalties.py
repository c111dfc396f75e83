"""The penalties that one clause of an order pronounces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.annotations import Origin, Penalty, Sentence, Span
from mapsite.law.numerals import NUMBER, NUMERALS, PERIOD, period_in_months, to_number

SILVER_YUAN = "silver yuan"


class Wording(NamedTuple):
    kind: Penalty
    words: str
    example: str


WORDINGS = (
    Wording(Penalty.DEATH, "死刑", "處死刑"),
    Wording(Penalty.LIFE, "無期徒刑", "處無期徒刑"),
    Wording(Penalty.IMPRISONMENT, "有期徒刑", "處有期徒刑壹年貳月"),
    Wording(Penalty.IMPRISONMENT, "有期徒", "處有期徒捌月"),  # a common slip, as is the next
    Wording(Penalty.IMPRISONMENT, "有期刑", "處有期刑捌月"),
    Wording(Penalty.DETENTION, "拘役", "處拘役伍拾日"),
    Wording(Penalty.FINE, "罰金", "科罰金新臺幣參萬元"),
)
_KINDS = {wording.words: wording.kind for wording in WORDINGS}
_KIND = "|".join(_KINDS)
# 所處 recalls a sentence, and 易科 converts one.
PRONOUNCEMENT = re.compile(
    rf"(?:(?P<combined>執行(?:之?刑為?)?)|(?P<reduced>減為|減處)|(?P<added>[併并並]科處?)|(?<![所易])[處科]以?)"
    rf"[各均]?(?:(?P<kind>{_KIND})|(?=新[臺台]幣{NUMBER}元之?罰金)|(?<=罰金部分應執行))"
)
_FURTHER_KIND = re.compile(rf"[、及](?P<kind>{_KIND})?")
_PERIOD = re.compile(rf"[各為]?\0*{PERIOD}(?![{NUMERALS.replace('0', '')}]月|半|以[上下])")
_AMOUNT = re.compile(rf"[各為]?(?P<currency>新[臺台]幣|銀[元圓])?\0*(?P<amount>{NUMBER})[元圓]")
_LONGEST_MONTHS = 360
_LONGEST_DETENTION = 120


def _measured(kind: Penalty, text: str, position: int, end: int) -> tuple[Sentence, int] | None:
    sentence = Sentence(0, kind, Origin.TEXT, None)
    if kind in (Penalty.DEATH, Penalty.LIFE):
        return sentence, position
    if kind is Penalty.FINE:
        fine = _AMOUNT.match(text, position, end)
        if not fine or not (amount := to_number(fine["amount"])):
            return None
        currency = fine["currency"] and ("TWD" if fine["currency"][0] == "新" else SILVER_YUAN)
        return sentence._replace(amount=amount, currency=currency), fine.end()
    period = _PERIOD.match(text, position, end)
    months = period and period_in_months(period)
    if not period or not months or months > _LONGEST_MONTHS:
        return None
    if kind is Penalty.IMPRISONMENT:
        return sentence._replace(months=months), period.end()
    days = round(months * 30)
    return (sentence._replace(days=days), period.end()) if days <= _LONGEST_DETENTION else None


def penalties_after(pronouncement: re.Match[str], end: int) -> Iterator[Sentence]:
    """The sentences of a `PRONOUNCEMENT`, with no defendant yet. 各處有期徒刑參月、肆月 gives two."""
    text, start, position = pronouncement.string, pronouncement.start(), pronouncement.end()
    kind = _KINDS[pronouncement["kind"] or "罰金"]
    while measured := _measured(kind, text, position, end):
        sentence, position = measured
        yield sentence._replace(span=Span(start, position))
        while text.startswith("\0", position):
            position += 1
        further = _FURTHER_KIND.match(text, position, end)
        if not further or (kind in (Penalty.DEATH, Penalty.LIFE) and not further["kind"]):
            return
        kind, start, position = _KINDS.get(further["kind"], kind), position + 1, further.end()


def kinds_named(clause: str) -> set[Penalty]:
    """For 有期徒刑部分緩刑, which leaves the fine to be paid."""
    return {kind for words, kind in _KINDS.items() if f"{words}部分" in clause}
