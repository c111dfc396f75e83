"""The UCI Legal Case Reports. They look like XML, but no file is well-formed."""

import html
import re
from collections.abc import Iterator

from msgspec import structs

from mapsite.document import Block, Card, CitationList, Document, Kind, Notice, Severity
from mapsite.sources.file import SourceFile, tidy, web_address
from mapsite.sources.paragraphs import ENDS_SENTENCE, numbered, stated_date

CASE = re.compile(r"<case>\s*<name>")

_NAME = re.compile(r"<name>([^<]*)")
_ADDRESS = re.compile(r"<AustLII>([^<]*)")
_CATCHPHRASE = re.compile(r"<catchphrase [^<>]*>([^<]*)")
_SENTENCE = re.compile(r"<sentence [^<>]*>([^<]*)")
_CLASSED = re.compile(r"<class>([^<]*)</class>\s*<tocase>([^<]*)")
_QUOTED = re.compile(r"<text>([^<]*)")
_FOOTER = "AustLII: Copyright Policy"
_CERTIFICATE = re.compile(r"I certify that th(?:e|is)\b")
_PARAGRAPH_START = re.compile(r"\d{1,4} +[A-Z'\"(]|I certify that th")
_CLOSING_QUOTE = re.compile(r"['\"’”)\]]+(?=\s|$)")
# Real breaks come with a space beside them; a bare one is the web page's own line wrap.
_WRAPPED = re.compile(r"\n(?<=[\w,]\n)(?=\w)")
_STRANDED_NUMBER = re.compile(r"\.(?<=[a-z]{3}\.) (\d{1,3}) *\n\s*(?=[A-Z])")
_PADDED_BRACKET = re.compile(r"\((?<=\() ")
_HEADING_LENGTH = 90
# Cases that have lost their paragraphs would otherwise be one wall of text.
_LONGEST_PARAGRAPH = 1200


def _without_padding(text: str) -> str:
    """Left by the web page's links. The marks are far quicker to find than the spaces beside them."""
    text = _PADDED_BRACKET.sub("(", text)
    for mark in ");":
        text = mark.join([piece.removesuffix(" ") for piece in text.split(mark)])
    return text


def _lines(sentences: list[str]) -> Iterator[str]:
    """The files list sentences. Paragraphs show only as line breaks and numbers within them."""
    pieces: list[str] = []
    length = 0
    for sentence in sentences:
        if quote := _CLOSING_QUOTE.match(sentence):
            pieces.append(quote[0])
            sentence = sentence[quote.end() :]
        first, _, rest = sentence.partition("\n")
        is_heading = rest and len(first) < _HEADING_LENGTH and first[:1].isupper() and first[-1:] == " "
        too_long = length > _LONGEST_PARAGRAPH and first[:1].isupper() and pieces[-1][-3:-1].islower()
        if too_long or _PARAGRAPH_START.match(first) or (is_heading and not ENDS_SENTENCE.search(first[:-1])):
            pieces.append("\n")
            length = 0
        pieces += (" ", sentence)
        length = len(sentence) - sentence.rfind("\n") if rest else length + len(sentence)
    text = html.unescape("".join(pieces)).partition(_FOOTER)[0]
    text = _without_padding(text)
    text = _STRANDED_NUMBER.sub(r".\n\1 ", _WRAPPED.sub(" ", text))
    return filter(None, map(tidy, text.split("\n")))


def _is_heading(block: Block, following: Block, has_numbers: bool) -> bool:
    if block.number or len(block.text) > _HEADING_LENGTH or not block.text[0].isupper():
        return False
    if block.text[-1] in ".,:;'\"" or block.text.endswith((" and", " or")):
        return False
    return bool(following.number) if has_numbers else len(following.text) > 2 * _HEADING_LENGTH


def _blocks(lines: list[str]) -> Iterator[Block]:
    certificates = [index for index, line in enumerate(lines) if _CERTIFICATE.match(line)]
    end = certificates[-1] if certificates and len(lines) - certificates[-1] < 200 else len(lines)
    body = numbered(Block(Kind.PARAGRAPH, line) for line in lines[:end])
    has_numbers = any(block.number for block in body[:10])
    for block, following in zip(body, body[1:] + body[-1:], strict=True):
        yield (
            structs.replace(block, kind=Kind.HEADING) if _is_heading(block, following, has_numbers) else block
        )
    yield from (Block(Kind.FORMALITY, line) for line in lines[end:])


def title_of(file: SourceFile) -> str:
    name = _NAME.search(file.text)
    return tidy(html.unescape(name[1] if name else "")) or file.stem


def quoted_passages(file: SourceFile) -> list[str]:
    """Of a list of citations, each once."""
    return list(dict.fromkeys(tidy(html.unescape(passage)) for passage in _QUOTED.findall(file.text)))


def read_case(file: SourceFile) -> Iterator[Document | CitationList | Notice]:
    head, has_text, body = file.text.partition("<sentences>")
    title, address = title_of(file), _ADDRESS.search(head)
    if "<citations>" in head:
        classes = ((tidy(html.unescape(case)), tidy(kind)) for kind, case in _CLASSED.findall(head))
        yield CitationList(file.name, title, tuple(classes))
        return
    if not has_text:
        yield Notice(Severity.SET_ASIDE, file.name, "summarises other cases and holds no judgment")
        return
    card = Card(
        file.id,
        title,
        date=stated_date(title, []),
        original_url=web_address(address[1]) if address else "",
        keywords=tuple(tidy(html.unescape(phrase)) for phrase in _CATCHPHRASE.findall(head)),
    )
    yield Document(card, tuple(_blocks(list(_lines(_SENTENCE.findall(body))))))
