"""An HTML tree as blocks of plain text. No tag or attribute of the source survives."""

import re
from collections.abc import Mapping
from html import escape
from itertools import count
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mapsite.document import Block, Kind
from mapsite.errors import UnreadableError
from mapsite.sources.file import tidy

DEEPEST_MARKUP = 10_000

# All but those that hold nothing, or that the next of their kind closes.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:[pa]|[bh]r|t[dhr]|li|d[dt]|img|col|input|link|meta|option|wbr)\b)[a-z][^<>]*+(?<!/)>", re.I
)
_BLOCK_TAGS = frozenset(
    {"address", "article", "blockquote", "body", "br", "caption", "center", "dd", "div", "dl", "dt"}
    | {"figcaption", "footer", "header", "hr", "li", "main", "ol", "p", "pre", "section", "table"}
    | {"td", "th", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_UNREAD_TAGS = frozenset({"script", "style", "template", "head", "title", "svg", "-comment"})
_KINDS = {"blockquote": Kind.QUOTATION, "pre": Kind.PREFORMATTED} | {
    f"h{level}": Kind.HEADING for level in range(1, 7)
}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIST_MARKER = re.compile(
    r"[(\[‘'“«]{0,2} ?(?:\d{1,4}(?:\.\d+)*[a-z]?|[a-zA-Z]{1,2}|[ivxIVX]{1,6}|[—–•*-])[.)\]]?"
)
_DEEPEST_INDENT = 3
_NUMBERED_ITEM = "mapsite-item"  # the tag by which other readers hand over a number


class _Context(NamedTuple):
    kind: Kind
    depth: int


class _Numbered(NamedTuple):
    """A node whose first block carries a number that the markup holds apart from it."""

    node: LexborNode
    number: str


def parse_html(html: str) -> LexborHTMLParser:
    """For each tag an HTML parser looks through all that are open, so their number is limited."""
    if html.count("<") > DEEPEST_MARKUP:
        depth = 0
        for closes in _NESTING_TAG.findall(html):
            depth += 1 if not closes else -1 if depth else 0
            if depth > DEEPEST_MARKUP:
                raise UnreadableError(f"has over {DEEPEST_MARKUP:,} tags open at once; save its text instead")
    return LexborHTMLParser(html)


def struck_out(text: str) -> str:
    """Letter by letter, since "is <s>not</s> liable" must not read as it did."""
    return re.sub(r"([^\s\u2400-\u2426])", "\\1\u0336", text)


def _children(node: LexborNode, *tags: str) -> list[LexborNode]:
    return [child for child in node.iter() if child.tag in tags]


def _rows(table: LexborNode) -> list[list[LexborNode]]:
    groups = _children(table, "thead", "tbody", "tfoot")
    return [_children(row, "td", "th") for group in groups for row in _children(group, "tr")]


def _hanging_items(rows: list[list[LexborNode]]) -> list[_Numbered]:
    """The items of a table that only sets numbers beside paragraphs, as EUR-Lex does; else none."""
    items = []
    for row in rows:
        if len(row) < 2 or (len(rows) > 1 and len(row) > 2) or row[0].tag == "th":
            return []
        marker = tidy("".join(cell.text() for cell in row[:-1]))
        if marker and not _LIST_MARKER.fullmatch(marker):
            return []
        items.append(_Numbered(row[-1], marker))
    return items


def _grid_item(node: LexborNode) -> _Numbered | None:
    """Consolidated EUR-Lex texts set a number and its paragraph in two columns."""
    cells = _children(node, "div") if node.attributes.get("class") == "grid-container grid-list" else []
    return _Numbered(cells[1], tidy(cells[0].text())) if len(cells) == 2 else None


def _list_items(node: LexborNode) -> list[LexborNode | _Numbered]:
    def stated(element: LexborNode, attribute: str) -> int | None:
        value = element.attributes.get(attribute) or ""
        return int(value) if value.isdecimal() and len(value) < 7 else None

    style = node.attributes.get("type") or "1"
    numbers = count(stated(node, "start") or 1)
    items: list[LexborNode | _Numbered] = []
    for child in node.iter(include_text=True):
        if child.tag != "li":
            items.append(child)
            continue
        if (value := stated(child, "value")) is not None:
            numbers = count(value)
        number = next(numbers)
        if node.tag == "ol" and style == "1":
            items.append(_Numbered(child, f"{number}."))
        elif node.tag == "ol" and style in "aA" and 0 < number <= 26:
            items.append(_Numbered(child, f"{chr(ord(style) + number - 1)}."))
        else:
            items.append(_Numbered(child, "•"))
    return items


class _Walk:
    """Depth first with its own stack, since unclosed tags nest deeper than Python recurses."""

    def __init__(self, kinds_by_class: Mapping[str, Kind]) -> None:
        self.kinds_by_class = kinds_by_class
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.number = ""
        self.context = _Context(Kind.PARAGRAPH, -1)
        self.pending: list[LexborNode | _Numbered | _Context] = []

    def run(self, root: LexborNode) -> list[Block]:
        self.pending.append(root)
        while self.pending:
            step = self.pending.pop()
            if isinstance(step, _Context):
                self.flush()
                if step.depth < self.context.depth and self.number == "•":
                    self.number = ""  # of an item that held only an icon
                self.context = step
            elif isinstance(step, _Numbered):
                self.enter(step.node, self.context.kind, indent=1)
                self.number = f"{self.number} {step.number}".strip()
            else:
                self.visit(step)
        self.flush()
        return self.blocks

    def visit(self, node: LexborNode) -> None:
        tag = node.tag or ""
        if tag == "-text":
            self.pieces.append(node.text_content or "")
        elif tag == "sup":
            # Raised, so that a footnote mark after "Article 6" can't make it Article 62.
            self.pieces.append(node.text().translate(_SUPERSCRIPTS))
        elif tag in ("del", "s", "strike"):
            self.pieces.append(struck_out(node.text()) + " " * (tag == "del"))
        elif tag == _NUMBERED_ITEM:
            self.pending.append(_Numbered(node, tidy(node.attributes.get("number") or "")))
        elif tag == "div" and (item := _grid_item(node)):
            self.pending.append(item)
        elif tag == "table":
            self.table(node)
        elif tag in ("ol", "ul"):
            self.flush()
            self.pending.extend(reversed(_list_items(node)))
        elif tag in _BLOCK_TAGS:
            by_class = self.kinds_by_class.get(node.attributes.get("class") or "")
            self.enter(node, by_class or _KINDS.get(tag, self.context.kind))
        elif tag not in _UNREAD_TAGS:
            self.pending.extend(reversed(list(node.iter(include_text=True))))

    def enter(self, node: LexborNode, kind: Kind, indent: int = 0) -> None:
        self.flush()
        self.pending.append(self.context)
        self.context = _Context(kind, self.context.depth + indent)
        self.pending.extend(reversed(list(node.iter(include_text=True))))

    def table(self, node: LexborNode) -> None:
        self.flush()
        rows = _rows(node)
        if items := _hanging_items(rows):
            self.pending.extend([*reversed(items), *_children(node, "caption")])
        elif len(rows) < 2 or all(len(row) < 2 for row in rows) or node.css_first("table table table"):
            self.enter(node, self.context.kind)
        else:
            self.blocks += [b for caption in _children(node, "caption") for b in read_blocks(caption)]
            for row in rows:
                cells = [" ".join(map(_with_number, read_blocks(cell))) for cell in row]
                if any(cells):
                    self.blocks.append(Block(Kind.ROW, "\t".join(cells)))

    def flush(self) -> None:
        if not self.pieces:
            return
        text = "".join(self.pieces)
        self.pieces = []
        kind, depth = self.context
        if kind is Kind.PREFORMATTED:
            self.blocks += [Block(kind, line.rstrip()) for line in text.splitlines() if line.strip()]
        elif text := tidy(text):
            self.blocks.append(Block(kind, text, self.number, min(max(depth, 0), _DEEPEST_INDENT)))
            self.number = ""


def _with_number(block: Block) -> str:
    return tidy(f"{block.number} {block.text}")


def read_blocks(root: LexborNode, kinds_by_class: Mapping[str, Kind] | None = None) -> list[Block]:
    """The text under a node. `kinds_by_class` gives what a publisher's CSS classes mean."""
    return _Walk(kinds_by_class or {}).run(root)


def numbered_item(number: str, html: str, level: int = 0) -> str:
    """For `read_fragment`."""
    opening = f"<{_NUMBERED_ITEM}>" * level + f'<{_NUMBERED_ITEM} number="{escape(number)}">'
    return opening + html + f"</{_NUMBERED_ITEM}>" * (level + 1)


def footnote(mark: str, html: str) -> str:
    """For `read_fragment`."""
    return f'<div class="footnote">{numbered_item(mark, html)}</div>'


def read_fragment(html: str) -> list[Block]:
    body = parse_html(html).body
    return read_blocks(body, {"footnote": Kind.FORMALITY}) if body else []


def remove(root: LexborNode, selector: str) -> None:
    # Innermost first: a node that went with its parent must not be touched again.
    for node in reversed(root.css(selector)):
        node.decompose()
