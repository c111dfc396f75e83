"""A saved web page from any publisher."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from msgspec import structs
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mapsite.document import Block, Card, Document, Kind
from mapsite.law.caption import read_caption
from mapsite.sources.file import SourceFile, tidy, web_address
from mapsite.sources.markup import parse_html, read_blocks, remove
from mapsite.sources.paragraphs import numbered, stated_date
from mapsite.sources.plain import text_document
from mapsite.text.dates import find_date

_FURNITURE = (
    "script, style, nav, noscript, iframe, button, select, dialog, [hidden], [role=navigation], "
    "[role=banner], [role=contentinfo], [role=search], [role=dialog], .breadcrumb, .breadcrumbs, "
    ".cookie-banner, .sr-only, .visually-hidden, .skip-link"
)
# These may hold a judgment's heading, order or footnotes, so they go only if they read like a site's.
_FRAME = "header, footer, aside, #header, #footer, #sidebar, #menu, #nav"
_MOST_FRAMES = 25
_SMALL_PRINT = re.compile(
    r"©|cookie|privacy|all rights|impressum|datenschutz|mentions légales|版權|版权", re.I
)
_GERMAN_DECISION = re.compile(
    r"(?!vor|nach)(?:[\w -]{2,40}, )?(?:\w*urteil|beschluss) v(?:om|\.) (.{4,20}?\d{4}).{0,40}", re.IGNORECASE
)
_INLINE = "(?:a|b|i|em|strong)"
_SPACED_INLINE = re.compile(rf"</{_INLINE}>\s[a-z]")
_GLUED_OPENING = re.compile(rf"(?<=[A-Za-z0-9,;:.)\]])(?=<{_INLINE}[ >])")
_GLUED_CLOSING = re.compile(rf"(</{_INLINE}>)(?=[A-Za-z0-9(\[–]|<a )")
_FEWEST_GLUED = 10
_CAPTION = re.compile(r"^[^：:，]{2,30}[判裁] ?[決定决]")
_DEEPEST_CAPTION = 30  # blocks
_SITE_ROOT = re.compile(r"https?://[^/]+/?")


def meta(tree: LexborHTMLParser, *names: str) -> str:
    nodes = (tree.css_first(f'meta[name="{name}" i]') for name in names)
    return next((tidy(node.attributes.get("content") or "") for node in nodes if node), "")


def _content(body: LexborNode) -> LexborNode:
    """The marked-up region that holds most of the page's text, else the page without its frame."""
    remove(body, _FURNITURE)
    half = len(tidy(body.text())) / 2
    # Of several articles, the shorter may be a dissent.
    articles = body.css("article")
    regions = [*articles[: len(articles) == 1], *body.css("main, [role=main]")[:20]]
    if content := next((node for node in regions if len(tidy(node.text())) > half), None):
        return content
    frames = body.css(_FRAME)
    del frames[_MOST_FRAMES:-_MOST_FRAMES]  # a site's own are at either end, and each costs a reading
    for node in reversed(frames):
        text = tidy(node.text())
        linked = sum(len(tidy(link.text())) for link in node.css("a"))
        if (
            len(text) < half
            and (linked > len(text) / 3 or _SMALL_PRINT.search(text))
            and not node.css_first("h1")
        ):
            node.decompose()
    return body


def _with_margin_numbers(blocks: list[Block]) -> list[Block]:
    """German courts put each paragraph's number on a line above it."""
    result: list[Block] = []
    count, waiting = 0, ""
    for block, following in zip_longest(blocks, blocks[1:]):
        is_number = block.kind is Kind.PARAGRAPH and block.text == str(count + 1) and not block.number
        if is_number and following and not following.number and not following.text.isdigit():
            count, waiting = count + 1, block.text
        else:
            result.append(structs.replace(block, number=waiting) if waiting else block)
            waiting = ""
    return result if count > 2 else blocks


def _with_spaces_restored(html: str) -> str:
    """A minifier may strip every space beside a link or italics: pursuant to<a>s 166</a>of the."""
    if _SPACED_INLINE.search(html):
        return html
    spaced, glued = _GLUED_CLOSING.subn(r"\1 ", html)
    return _GLUED_OPENING.sub(" ", spaced) if glued >= _FEWEST_GLUED else html


def _chinese_judgment(card: Card, blocks: list[Block]) -> Document | None:
    """From its caption on: the court's own pages put a form about the case above it."""
    starts = (index for index, block in enumerate(blocks[:_DEEPEST_CAPTION]) if _CAPTION.search(block.text))
    for start in starts:
        if read_caption(blocks[start : start + _DEEPEST_CAPTION]):
            text = "\n".join(block.number + block.text for block in blocks[start:])
            return text_document(replace(card, title=""), text, untitled=card.title)
    return None


def read_html(file: SourceFile) -> Iterator[Document]:
    tree = parse_html(_with_spaces_restored(file.text))
    blocks, heading = [], ""
    if tree.body:
        content = _content(tree.body)
        blocks = _with_margin_numbers(read_blocks(content))
        heading = tidy(h1.text()) if (h1 := content.css_first("h1")) else ""
    page_title = tidy(node.text()) if (node := tree.css_first("title")) else ""
    title = meta(tree, "citation_title", "DC.title") or heading or page_title or file.stem
    is_headed = bool(blocks) and blocks[0].kind is Kind.HEADING and blocks[0].text == title
    decision = next(
        filter(None, (_GERMAN_DECISION.fullmatch(block.text) for block in blocks[: 5 + is_headed])), None
    )
    if decision and not re.search(r"\d", title + page_title):
        title = decision[0]  # the page's own headings name only the site
    canonical = tree.css_first("link[rel=canonical]")
    address = web_address(canonical.attributes.get("href") or "") if canonical else ""
    card = Card(
        file.id,
        title,
        date=find_date(meta(tree, "citation_date", "DC.date"))
        or stated_date(title, blocks[is_headed:])
        or (decision and find_date(decision[1])),
        original_url="" if _SITE_ROOT.fullmatch(address) else address,
    )
    yield _chinese_judgment(card, blocks) or Document(card, tuple(numbered(blocks[is_headed:])))
