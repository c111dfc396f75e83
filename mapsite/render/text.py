"""A document's text as HTML. A large collection has half a million blocks, so this is no template,
and it leaves out the quotation marks and end tags that HTML lets go."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from mapsite.annotations import Span
from mapsite.catalogue.body import KINDS, Body
from mapsite.document import Kind, block_at

_LONGEST_OUTLINE = 150


class _Tags(NamedTuple):
    block: str
    after_id: str = ""
    block_end: str = ""
    run: str = ""  # around neighbouring blocks of one kind, such as the rows of a table
    run_end: str = ""


_MARKUP = {
    Kind.PARAGRAPH: _Tags("p"),
    Kind.HEADING: _Tags("h2", "", "</h2>"),
    Kind.QUOTATION: _Tags("p", "", "", "<blockquote>", "</blockquote>"),
    Kind.FORMALITY: _Tags("p", "", "", "<div class=formality>", "</div>"),
    Kind.ROW: _Tags("tr", "<td>", "", "<div class=wide tabindex=0><table>", "</table></div>"),
    Kind.PREFORMATTED: _Tags("span", "", "</span>", "<pre class=wide tabindex=0>", "</pre>"),
}
_TAGS = [_MARKUP[kind] for kind in KINDS]


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;")


def headings(body: Body) -> list[tuple[int, str]]:
    """An article's number and its title are two headings in a row, and one line here."""
    lines = {place: body.lines[place] for place in body.places(Kind.HEADING)}
    outline = [
        (place, " · ".join(lines[own] for own in (place, place + 1) if own in lines)[:120])
        for place in lines
        if place - 1 not in lines
    ]
    return outline[:: -(-len(outline) // _LONGEST_OUTLINE)] if len(outline) > 1 else []


def _linked(text: str, links: Iterable[tuple[int, int, str]]) -> str:
    done, html = 0, ""
    for start, end, url in links:
        if start >= done and "\t" not in text[start:end]:
            html += f"{_escaped(text[done:start])}<a href={url}>{_escaped(text[start:end])}</a>"
            done = end
    return html + _escaped(text[done:])


def _lines(body: Body, links: Iterable[tuple[Span, str]]) -> list[str]:
    by_block, starts = defaultdict(list), body.starts
    for (start, end), url in links:
        place = block_at(starts, start)
        by_block[place].append((start - starts[place], end - starts[place], url))
    html = body.lines.copy() if (text := _escaped(body.text)) == body.text else text.split("\n")
    for place, own in by_block.items():
        html[place] = _linked(body.lines[place], own)
    for place in body.places(Kind.ROW):
        html[place] = html[place].replace("\t", "<td>")
    for place, number in body.numbers.items():
        if (tag := _TAGS[body.kinds[place]].block) == "p":
            html[place] = f"<a href=#b{place}>{_escaped(number)}</a> {html[place]}"
        elif tag == "h2":
            html[place] = f"{_escaped(number)} {html[place]}"
    return html


@lru_cache(2**14)  # most documents open their blocks alike
def _opening(place: int, before: int | None, kind: int, depth: int | None) -> str:
    """With the end of the block before."""
    tags, end = _TAGS[kind], ""
    if before is not None:
        end = _TAGS[before].block_end + _TAGS[before].run_end * (kind != before) + "\n"
    indent = f" class=in{depth}" if depth and tags.block == "p" else ""
    return f"{end}{tags.run * (kind != before)}<{tags.block} id=b{place}{indent}>{tags.after_id}"


def text_html(body: Body, links: Iterable[tuple[Span, str]]) -> Markup:
    """Each block has the anchor bN, N being its place. The site's own links need no escaping."""
    kinds, last = body.kinds, _TAGS[body.kinds[-1]]
    pieces = [last.block_end + last.run_end] * (2 * len(body) + 1)
    pieces[:-1:2] = map(_opening, count(), [None, *kinds], kinds, map(body.depths.get, count()), strict=False)
    pieces[1::2] = _lines(body, links)
    return Markup("".join(pieces))
