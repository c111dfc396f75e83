"""Judgments and legislation in Akoma Ntoso."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from mapsite.document import Document
from mapsite.errors import UnreadableError
from mapsite.sources.file import SourceFile, tidy, web_address
from mapsite.sources.front_page import front_card, neutral_citation
from mapsite.sources.markup import footnote, numbered_item, read_fragment
from mapsite.text.dates import find_date

_TAGS = (
    {tag: tag for tag in ("p", "table", "tr", "td", "th", "caption", "ol", "ul", "li", "sup", "del")}
    | dict.fromkeys(("heading", "subheading", "crossHeading"), "h2")
    | dict.fromkeys(("embeddedStructure", "quotedStructure"), "blockquote")
    | dict.fromkeys(("block", "content", "intro", "wrapUp", "listIntroduction", "tocItem"), "div")
)
_CHARACTERS = {"br": "<br>", "eol": " ", "marker": " "}
_DIVISIONS = {"book", "title", "part", "chapter", "article", "section", "schedule"}
_LEGISLATION = {"act", "bill"}


def _name(node: Element) -> str:
    return etree.QName(node).localname


def _words(node: Element | None) -> str:
    return "" if node is None else tidy(etree.tostring(node, encoding=str, method="text", with_tail=False))


def _html(node: Element, notes: list[str]) -> str:
    name = _name(node)
    if name == "meta":
        return ""
    is_division = name in _DIVISIONS
    number = node.find("{*}num")
    heading = node.find("{*}heading") if is_division else None
    html = escape(node.text or "") + "".join(
        ("" if child is number or child is heading else _html(child, notes)) + escape(child.tail or "")
        for child in node
    )
    if name == "authorialNote":
        mark = node.get("marker") or str(len(notes) + 1)
        notes.append(footnote(mark, html))
        return f"<sup>{escape(mark)}</sup>"
    if is_division:
        return f"<h2>{escape(_words(number))} {escape(_words(heading))}</h2>{html}"
    if number is not None:
        return numbered_item(_words(number), html)
    style = node.get("style", "")
    tag = "s" if "line-through" in style else "sup" if "vertical-align:super" in style else ""
    html = f"<{tag}>{html}</{tag}>" if tag else html
    return f"<{_TAGS[name]}>{html}</{_TAGS[name]}>" if name in _TAGS else _CHARACTERS.get(name, "") + html


def _parse(text: str) -> Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = "refers to an entity that is not in the file, or is " if "entity" in error.msg.lower() else ""
        raise UnreadableError(f"{cause}not well-formed XML, at line {error.lineno}") from error
    work = next(root.iter("{*}akomaNtoso"), root).find("*")
    if work is None:
        raise UnreadableError("holds no text")
    return work


def read_akoma_ntoso(file: SourceFile) -> Iterator[Document]:
    work = _parse(file.text)

    def stated(path: str, attribute: str) -> str:
        node = work.find("{*}meta//{*}" + path.replace("/", "/{*}"))
        return "" if node is None else tidy(node.get(attribute, ""))

    notes: list[str] = []
    blocks = read_fragment(_html(work, notes) + "".join(notes))
    card = front_card(file, blocks)
    titles = (_words(work.find(f".//{{*}}{tag}")) for tag in ("docTitle", "shortTitle", "longTitle"))
    is_legislation = _name(work) in _LEGISLATION
    name = stated("FRBRWork/FRBRname", "value")
    name = next(filter(None, titles), name) if is_legislation or not name else name
    citation = _words(work.find("{*}meta//{*}cite")) or _words(work.find("{*}header//{*}neutralCitation"))
    citation = citation or neutral_citation(blocks)
    authors = {f"#{node.get('eId')}": node.get("showAs", "") for node in work.iter("{*}TLCOrganization")}
    court = tidy(authors.get(stated("FRBRWork/FRBRauthor", "href"), "")) or card.court
    # The National Archives put in a date of that name where a judgment gives none.
    is_dated = not re.fullmatch("dummy|unknown", stated("FRBRWork/FRBRdate", "name"))
    card = replace(
        card,
        title=(name if citation in name else f"{name} {citation}") if name else card.title,
        date=(find_date(stated("FRBRWork/FRBRdate", "date")) if is_dated else None) or card.date,
        court="" if is_legislation else court,
        original_url=web_address(stated("FRBRExpression/FRBRuri", "value")),
        is_legislation=is_legislation,
    )
    yield Document(card, tuple(blocks))
