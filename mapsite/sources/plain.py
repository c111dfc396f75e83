"""Plain text, with a line or a wrapped run of lines for each paragraph."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mapsite.document import Block, Card, Document, Kind
from mapsite.law.caption import read_caption
from mapsite.law.taiwan.heading import court_of, people_in
from mapsite.law.taiwan.layout import is_hard_wrapped, unwrap
from mapsite.sources.file import SourceFile, tidy, visible
from mapsite.sources.paragraphs import ENDS_SENTENCE, numbered, stated_date
from mapsite.text.language import is_chinese

_TITLE_LENGTH = 300
_WRAP_WIDTHS = range(45, 121)
_LIST_ITEM = re.compile(r"\s*(?:\(\w{1,4}\)|\d{1,3}[.)]|\[\d{1,3}\]|[-•*])\s")


def _joined(lines: list[str]) -> Iterator[str]:
    """Lines as paragraphs, joining those that were cut at a margin."""
    if len(lines) == 1:
        yield from lines
        return
    widths = sorted(len(line) for line in lines if line)
    margin = widths[len(widths) * 9 // 10] if widths else 0
    cut = [line for line in lines if len(line) > 0.7 * margin and not ENDS_SENTENCE.search(line)]
    if margin not in _WRAP_WIDTHS or len(cut) < len(widths) / 4:
        yield from lines
        return
    running: list[str] = []
    for line in lines:
        if running:
            previous = running[-1]
            word_would_fit = not line or len(previous) + len(line.split()[0]) < 0.85 * margin
            if word_would_fit or (_LIST_ITEM.match(line) and ENDS_SENTENCE.search(previous)):
                yield " ".join(running)
                running = []
        if line:
            running.append(line)
    yield " ".join(running)


def text_blocks(text: str) -> tuple[Block, ...]:
    lines = [line.rstrip() for line in visible(text).splitlines()]
    text = "\n".join(lines)
    if text.isascii() or not is_chinese(text):
        lines = list(_joined(lines))
    elif is_hard_wrapped(text):
        return tuple(unwrap(text))
    return tuple(numbered([Block(Kind.PARAGRAPH, line) for line in map(tidy, lines) if line]))


def text_document(card: Card, text: str, untitled: str) -> Document:
    """A document whose card gains what the opening lines of its text state."""
    blocks = text_blocks(text)
    first = blocks[0].text if len(blocks) > 1 and not blocks[0].number else ""
    is_title = len(first) <= _TITLE_LENGTH and not re.search(r"[。；;:：,，]$|[a-zà-ÿ]{4}\.$", first)
    if any(block.kind is Kind.FORMALITY for block in blocks):
        card = replace(card, court=card.court or court_of(blocks), names=people_in(blocks))
    if not text.isascii() and (caption := read_caption(blocks)):
        title = card.title or f"{caption.court} {caption.number}"
        card = replace(card, title=title, court=card.court or caption.court, date=card.date or caption.date)
    if not card.title and first and is_title:
        card = replace(card, title=first, date=card.date or stated_date(first, blocks[1:]))
        blocks = blocks[1:]
    return Document(card if card.title else replace(card, title=untitled), blocks)


def read_plain(file: SourceFile) -> Iterator[Document]:
    yield text_document(Card(file.id, ""), file.text, untitled=file.stem)
