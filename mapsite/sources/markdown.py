"""Markdown, with optional YAML front matter."""

import re
from collections.abc import Iterator
from dataclasses import replace

import pyromark
import yaml
from msgspec import structs

from mapsite.document import Document, Kind, Notice
from mapsite.errors import UnreadableError
from mapsite.sources.fields import read_card
from mapsite.sources.file import SourceFile
from mapsite.sources.markup import parse_html, read_blocks
from mapsite.sources.paragraphs import numbered, stated_date

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
# Markdown renumbers lists, but a paragraph's number is part of the law.
_ORDERED_ITEM = re.compile(r"^[ \t]*(\d{1,3})([.)])(?= )", re.MULTILINE)
_ITEM_WITH_OWN_MARKER = re.compile(r"(\(?\w{1,5}[.)]) ")
# Converters leave line breaks inside cells, which would end the table.
_BROKEN_ROW = re.compile(r"^\|.*[^|\s]\n(?:[^|\n].*(?<!\|)\n){0,8}[^|\n].*\|$", re.MULTILINE)
# <name redacted> is text, and so are the stars of A***n and 2*3*4.
_NO_TAG = re.compile(
    r"<(?!!--|https?:|/?(?:a|b|i|u|s|p|em|strong|su[bp]|br|hr|del|ins|span|div|img|small|center|blockquote"
    r"|h[1-6]|[ou]l|li|table|t[dhr]|thead|tbody|script|style)(?:/?>| /?>| [\w-]+=))",
    re.IGNORECASE,
)
_INNER_STAR = re.compile(r"\*(?<=[0-9A-Za-z]\*)\*{0,99}+[*0-9A-Za-z]")
_INNER_STARS_ONLY = re.compile(r"^(?:[^*\n]++(?<=[0-9A-Za-z])\*++(?=[0-9A-Za-z]))++[^*\n]*+$", re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^(\w{1,20})\](:?)")
# Values stay as written: YAML would read the id 007 as 7 and the language "no" as false.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _front_matter(text: str) -> tuple[dict[str, object], str]:
    match = _FRONT_MATTER.match(text)
    if not match:
        return {}, text
    try:
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(match[1], _LOADER)):
            raise UnreadableError("its front matter uses a YAML alias; write the value out")
        fields = yaml.load(match[1], _LOADER)
    except yaml.YAMLError as error:
        line = f" near line {error.problem_mark.line + 2}" if getattr(error, "problem_mark", None) else ""  # type: ignore[attr-defined]
        raise UnreadableError(
            f"its front matter is not YAML{line}; quote values that hold a colon"
        ) from error
    return (fields, text[match.end() :]) if isinstance(fields, dict) else ({}, text)


def _footnote(match: re.Match[str]) -> str:
    """Footnotes keep their own labels; Markdown would renumber them too."""
    return f"\n<sup class=footnote>{match[1]}</sup> " if match[2] else f"<sup>{match[1]}</sup>"


def read_markdown(file: SourceFile) -> Iterator[Document | Notice]:
    fields, body = _front_matter(file.text)
    body = _NO_TAG.sub("&lt;", body)
    if _INNER_STAR.search(body):  # few texts have one, and it is far quicker to look for
        body = _INNER_STARS_ONLY.sub(lambda line: line[0].replace("*", "\\*"), body)
    body = _FOOTNOTE.sub(_footnote, _ORDERED_ITEM.sub(r"\n\1\\\2", body))
    body = _BROKEN_ROW.sub(lambda row: row[0].replace("\n", " "), body) if "|" in body else body
    html = pyromark.html(body, options=pyromark.Options.ENABLE_TABLES)
    tree = parse_html(html.replace("<p><sup class=footnote>", "<p class=footnote><sup>"))
    blocks = read_blocks(tree.body, {"footnote": Kind.FORMALITY}) if tree.body else []
    for index, block in enumerate(blocks):
        if block.number == "•" and (marker := _ITEM_WITH_OWN_MARKER.match(block.text)):
            blocks[index] = structs.replace(block, number=marker[1], text=block.text[marker.end() :])
    card, notices = read_card(fields, file.id, file.name, file.date_order)
    if blocks and blocks[0].kind is Kind.HEADING and card.title in ("", blocks[0].text):
        card = replace(card, title=blocks.pop(0).text)
    title = card.title or file.stem
    date = card.date if card.date or notices else stated_date(title, blocks)
    yield from notices
    yield Document(replace(card, title=title, date=date), tuple(numbered(blocks)))
