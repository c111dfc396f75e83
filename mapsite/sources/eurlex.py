"""EUR-Lex pages: acts in the Official Journal's layouts, and decisions of the Court of Justice."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec import structs
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mapsite.document import Block, Card, Document, Kind
from mapsite.errors import UnreadableError
from mapsite.sources.file import SourceFile, tidy
from mapsite.sources.html import meta
from mapsite.sources.markup import parse_html, read_blocks, remove
from mapsite.text.dates import find_date

ACT = re.compile(
    r'id="TexteOnly"|class="(?:(?:oj-)?doc-ti|title-doc-first|Typedudocument(?:_cp)?)"'
    r"|<title>(?:Consolidated TEXT|Konsolidierter TEXT|TEXTE consolidé):"
)
DECISION = re.compile(r'class="sum-title-1"')

_HEADINGS = ["doc-ti", "ti-art", "sti-art", "ti-section-1", "ti-section-2", "title-article-norm"]
_HEADINGS += ["stitle-article-norm", "ti-grseq-1", *(f"title-grseq-{level}" for level in range(1, 6))]
_KINDS_BY_CLASS = {
    prefix + name: kind
    for kind, names in ((Kind.HEADING, _HEADINGS), (Kind.FORMALITY, ["note", "final", "signaturecase"]))
    for name in names
    for prefix in ("", "oj-")
}
_MOST_MASTHEAD_CELLS = 50
_ARTICLE = re.compile(r"(?:Article|Artikel) (?:\d+ ?[a-z]{0,6}|premier)|(?:ANNEXE?|ANHANG)(?: [IVX]+)?")
_RIDER = re.compile(r"\(.*(?:EEA|EEE|EWR|notifi|Official Journal|Journal officiel|Amtsblatt).*\)")
_CORRIGENDUM = re.compile(r"Corrigendum|Rectificatif|Berichtigung", re.IGNORECASE)
_CELEX = re.compile(r"\d{5}[A-Z]{1,2}\d{4}(?:R\(\d\d\))?")
_CASE_NUMBERS = re.compile(r"(?:Joined )?Cases? [CT][-‑]\d[^,]{0,80}|[CT][-‑]\d+/\d\d")
# XHTML closes these in one tag; an HTML parser would take the rest of the page as their content.
_SELF_CLOSED = re.compile(r"<(?:a|title|script)\b[^<>]{0,200}/>")
_INDENTED_SUPERSCRIPT = re.compile(r'([Nn(])\s{1,40}(?=<span class="(?:oj-)?super)')


def _parse(file: SourceFile) -> LexborHTMLParser:
    return parse_html(_INDENTED_SUPERSCRIPT.sub(r"\1", _SELF_CLOSED.sub("", file.text)))


def _journal_title(tree: LexborHTMLParser) -> str:
    """The act's title, taken out of the page. It is set as several lines, and annexes share its class."""
    first = tree.css_first(".oj-doc-ti, .doc-ti, .title-doc-first")
    if not first or not first.parent:
        return ""
    siblings = [node for node in first.parent.iter() if node.attributes.get("class")]
    start = next(index for index, node in enumerate(siblings) if node.mem_id == first.mem_id)
    classes = (first.attributes["class"], "title-doc-last")  # the subject, in a consolidated text
    lines = list(takewhile(lambda node: node.attributes["class"] in classes, siblings[start:]))
    texts = [tidy(line.text()) for line in lines]
    for line, text in zip(lines, texts, strict=True):
        if _RIDER.fullmatch(text):
            line.attrs["class"] = "note"
        else:
            line.decompose()
    return " ".join(text for text in texts if not _RIDER.fullmatch(text))


def _cover_title(tree: LexborHTMLParser) -> str:
    """Of a Commission proposal, or of an older consolidated text, where it links to the act."""
    lines = (
        tree.css(".Statut, .Typedudocument_cp, .Titreobjet_cp")[:3]
        or tree.css(".Statut, .Typedudocument, .Titreobjet")[:3]
    )
    link = tree.css_first("td > a[href*=CELEX]:has(p)")
    return " ".join(tidy(line.text()) for line in lines or (link.css("p") if link else []))


def _remove_mastheads(content: LexborNode) -> None:
    """From their cells outwards: asking every table what it holds is quadratic where tables nest."""
    tables = {}
    for cell in content.css(".oj-hd-date, .oj-hd-ti, .hd-date")[:_MOST_MASTHEAD_CELLS]:
        node: LexborNode | None = cell
        while node and node.tag != "table":
            node = node.parent
        if node and len(node.css("table")) == 1:
            tables[node.mem_id] = node
    for table in tables.values():
        table.decompose()


def read_act(file: SourceFile) -> Iterator[Document]:
    tree = _parse(file)
    journal_date = tree.css_first(".oj-hd-date, .hd-date, .Emission")
    published = find_date(journal_date.text()) if journal_date else None
    title = _journal_title(tree) or meta(tree, "DC.description") or _cover_title(tree) or file.stem
    content = tree.css_first("#TexteOnly") or tree.css_first("#document1") or tree.body
    if content is None:
        raise UnreadableError("holds no text")
    _remove_mastheads(content)
    remove(content, ".modref, .arrow")
    for number in content.css("span.num"):
        number.insert_after(" ")
    blocks = tuple(
        structs.replace(block, kind=Kind.HEADING) if _ARTICLE.fullmatch(block.text) else block
        for block in read_blocks(content, _KINDS_BY_CLASS)
    )
    card = Card(
        file.id,
        title,
        # A corrigendum's or a proposal's title gives the date of the act that it would change.
        date=published
        if _CORRIGENDUM.match(title) or tree.css_first(".Emission")
        else find_date(title) or published,
        original_url=f"https://eur-lex.europa.eu/legal-content/AUTO/?uri=CELEX:{file.stem}"
        if _CELEX.fullmatch(file.stem)
        else "",
        is_legislation=True,
    )
    yield Document(card, blocks)


def read_decision(file: SourceFile) -> Iterator[Document]:
    tree = _parse(file)
    if tree.body is None:
        raise UnreadableError("holds no text")
    heading = [tidy(node.text()) for node in tree.css(".sum-title-1")[:2]] or [file.stem]
    keyword_line = tree.css_first(".index")
    keywords = re.split(" [—–-] ", tidy(keyword_line.text()).strip("()‛‘’")) if keyword_line else []
    if keyword_line:
        keyword_line.decompose()
    blocks: list[Block] = read_blocks(tree.body, _KINDS_BY_CLASS | {"sum-title-1": Kind.FORMALITY})
    case = _CASE_NUMBERS.search(" ".join(block.text for block in blocks[:6]))
    title = f"{case[0]}: {heading[0]}" if case else heading[0]
    yield Document(Card(file.id, title, find_date(heading[-1]), keywords=tuple(keywords)), tuple(blocks))
