"""What a Taiwanese judgment decided."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mapsite.annotations import (
    Article,
    Charge,
    Outcome,
    Part,
    PartKind,
    Penalty,
    Ruling,
    Sentence,
    Span,
    Verdict,
    one_each,
    overall_outcome,
)
from mapsite.document import Document
from mapsite.law.taiwan.articles import articles_applied
from mapsite.law.taiwan.case_numbers import appealed_keys, own_keys
from mapsite.law.taiwan.defendants import Defendants
from mapsite.law.taiwan.order import Order, without_asides
from mapsite.law.taiwan.parts import find_parts
from mapsite.law.taiwan.penalties import SILVER_YUAN
from mapsite.law.taiwan.tables import labels_in, read_tables

_CRIMINAL = re.compile(r"刑事|公訴人|自訴人|檢察官|\A(?!(?s:.*)原\s?告)(?s:.*)\n被告")
# A ruling (裁定) only recites sentences that other judgments passed.
_NO_CRIMINAL_JUDGMENT = re.compile("民事|裁定|行政|附民|補償|決定書")
_END_OF_SILVER_YUAN = datetime.date(2006, 7, 1)
_LONGEST_HEADING = 20_000


def _moved[Stated: (Verdict, Charge, Sentence)](
    records: Sequence[Stated], offsets: Sequence[int]
) -> Iterator[Stated]:
    """With spans in the document, where they were in a piece of it."""
    for record in records:
        if record.span and record.span.start < record.span.end:
            yield record._replace(span=Span(offsets[record.span.start], offsets[record.span.end - 1] + 1))


def _implied_currency(order: str, date: datetime.date | None) -> str | None:
    if date:
        return SILVER_YUAN if date < _END_OF_SILVER_YUAN else "TWD" if "以新臺幣" in order else None
    return SILVER_YUAN if re.search("以(?:銀元)?[參叁三][佰百]元", order) else None


def _read_order(text: str, span: Span, heading: str, date: datetime.date | None) -> Ruling:
    words, offsets = text[span.start : span.end], range(*span)
    defendants = Defendants(heading, without_asides(words))
    order = Order(words, defendants)
    verdicts, charges = list(_moved(order.verdicts, offsets)), list(_moved(order.charges, offsets))
    sentences: list[Sentence] = []
    sentenced_in: dict[str, set[int]] = {}
    for subjects, (start, end) in order.by_table:
        for label in labels_in(words[start:end]):
            sentenced_in.setdefault(label, set()).update(subjects)
    if sentenced_in:
        for label, entry, places in read_tables(text, span.end, set(sentenced_in), defendants):
            charges += (c for c in _moved(entry.charges, places) if c.defendant in sentenced_in[label])
            sentences += (s for s in _moved(entry.sentences, places) if s.defendant in sentenced_in[label])
    sentences += _moved(order.sentences, offsets)
    currency = _implied_currency(words, date)
    outcome = overall_outcome(verdicts + [Verdict(None, Outcome.CONVICTED, None)] * order.convicts)
    return Ruling(
        outcome=outcome,
        verdicts=one_each(verdicts),
        charges=one_each(charges),
        sentences=tuple(
            sentence._replace(
                suspended=sentence.kind in order.suspended.get(sentence.defendant, ()),
                currency=sentence.currency or (currency if sentence.kind is Penalty.FINE else None),
            )
            for sentence in sentences
        ),
        is_criminal=True,
        defendants_in_heading=defendants.in_heading,
        quashed_in_part=outcome is Outcome.QUASHED
        and (order.quashed_in_part or any(v.outcome is Outcome.APPEAL_DISMISSED for v in verdicts)),
    )


class _Outline(NamedTuple):
    document: Document
    parts: tuple[Part, ...]
    heading: str
    order: Span | None  # of a criminal judgment


def _outline(document: Document, parts: tuple[Part, ...]) -> _Outline:
    text, card, spans = document.text, document.card, dict(reversed(parts))
    heading = text[: spans[PartKind.HEADING].end if PartKind.HEADING in spans else 0 if parts else 400]
    heading = heading[:_LONGEST_HEADING]
    # A plain file's first line has become its title.
    if "法院" not in heading.partition("\n")[0] and "法院" in card.title:
        heading = f"{card.title[:300]}\n{heading}"
    is_criminal = _CRIMINAL.search(heading) and not _NO_CRIMINAL_JUDGMENT.search(heading.partition("\n")[0])
    return _Outline(document, parts, heading, spans.get(PartKind.ORDER) if is_criminal else None)


def _articles(outline: _Outline, ruling: Ruling) -> tuple[Article, ...]:
    is_conviction = any(verdict.outcome is Outcome.CONVICTED for verdict in ruling.verdicts)
    return articles_applied(outline.document.text, outline.parts, is_conviction)


def read_taiwanese(documents: Sequence[Document]) -> list[Ruling]:
    """A step at a time for all of them, so that its code stays in the processor's cache."""
    outlines = list(map(_outline, documents, [find_parts(own.text) for own in documents], strict=True))
    rulings = [
        _read_order(document.text, order, heading, document.card.date) if order else Ruling()
        for document, _, heading, order in outlines
    ]
    articles = list(map(_articles, outlines, rulings, strict=True))
    keys = [own_keys(outline.heading, outline.document.card) for outline in outlines]
    return [
        replace(ruling, parts=parts, articles=applied, case_keys=own, appeal_from=appealed_keys(heading, own))
        for (_, parts, heading, _), ruling, applied, own in zip(
            outlines, rulings, articles, keys, strict=True
        )
    ]
