"""What a mainland judgment decided. It has no headings: set phrases open its parts."""

import re
from dataclasses import replace

from mapsite.annotations import Outcome, Part, PartKind, Ruling, Span, one_each, overall_outcome
from mapsite.document import Document
from mapsite.law.china.articles import articles_in
from mapsite.law.china.order import Order

_FACTS = re.compile(r"(?:公诉机关|检察院)指控[：:，,]|经审理查明|原[判审](?:法院|判决)?(?:认定|查明)|诉称")
_REASONS = "本院认为"
_ORDER = re.compile("(?:判决|裁定)如下[：:]?\n?")
_CLOSING = re.compile(r"如不服本(?:判决|裁定)|本(?:判决|裁定)[为系]终审|(?<!\w)(?:代理)?审\s?判\s?[长员]")
_STATUTES = re.compile(r"\n附[：:录]?[^\n]{0,14}(?:法律|法条|条文)")
_CRIMINAL = re.compile("被告人|公诉机关|被告单位")
_APPEAL = re.compile("上诉人|抗诉|再审|原公诉机关")
_LONGEST_HEADING = 20_000
_LONGEST_GROUNDS = 1000


def _sentence_start(text: str, position: int) -> int:
    return max(text.rfind("。", 0, position), text.rfind("\n", 0, position)) + 1


def find_parts(text: str) -> tuple[Part, ...]:
    """None for a text that does not end as a judgment does, such as an extract that quotes an order."""
    orders = list(_ORDER.finditer(text))
    closing = _CLOSING.search(text, orders[-1].end()) if orders else None
    if not closing:
        return ()
    order = orders[-1].end()
    starts = {0: PartKind.HEADING}
    reasons = text.rfind(_REASONS, 0, order)
    if facts := _FACTS.search(text, 0, reasons if reasons >= 0 else order):
        starts[_sentence_start(text, facts.start())] = PartKind.FACTS
    if reasons >= 0:
        starts[reasons] = PartKind.REASONS
    starts |= {order: PartKind.ORDER, closing.start(): PartKind.CLOSING}
    if statutes := _STATUTES.search(text, closing.end()):
        starts[statutes.start() + 1] = PartKind.STATUTES
    ends = [end - (text[end - 1] == "\n") for end in [*list(starts)[1:], len(text)]]
    return tuple(
        Part(kind, Span(start, end))
        for (start, kind), end in zip(starts.items(), ends, strict=True)
        if start < end
    )


def read_mainland(document: Document) -> Ruling:
    text = document.text
    parts = find_parts(text)
    span = dict(parts).get(PartKind.ORDER)
    if not span:
        return Ruling(parts)
    grounds = Span(max(_sentence_start(text, span.start - 1), span.start - _LONGEST_GROUNDS), span.start)
    ruling = Ruling(parts, articles=one_each(articles_in(text, grounds)))
    heading = text[: min(parts[0].span.end, span.start, _LONGEST_HEADING)]
    title = "".join(f"{document.card.title}{heading[:60]}".split())
    if not ("刑事" in title or _CRIMINAL.search(heading)) or re.search(
        "(?<!附带)民事[判裁]|行政[判裁]", title
    ):
        return ruling
    order = Order(text, span, heading, is_appeal=bool(_APPEAL.search(heading)))
    outcome = overall_outcome(order.verdicts)
    return replace(
        ruling,
        outcome=outcome,
        verdicts=one_each(order.verdicts),
        charges=one_each(order.charges),
        sentences=tuple(order.sentences),
        is_criminal=True,
        defendants_in_heading=order.in_heading,
        quashed_in_part=outcome is Outcome.QUASHED and order.quashed_in_part,
    )
