"""A document's text as HTML. A large collection has half a million blocks, so this is no template,
and it leaves out the quotation marks and end tags that HTML lets go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from mapsite.annotations import Span
from mapsite.document import Block, Kind, block_at

_LONGEST_OUTLINE = 150


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;")


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[Kind, int, int]]:
    """Where neighbouring blocks of one kind, such as the rows of a table, start and end."""
    end = 0
    for kind, run in groupby([block.kind for block in blocks]):
        yield kind, end, (end := end + len(list(run)))


def headings(blocks: Sequence[Block]) -> list[tuple[int, str]]:
    """An article's number and its title are two headings in a row, and one line here."""
    runs = ((start, blocks[start:end]) for kind, start, end in _runs(blocks) if kind is Kind.HEADING)
    outline = [(start, " · ".join(block.text for block in run[:2])[:120]) for start, run in runs]
    return outline[:: -(-len(outline) // _LONGEST_OUTLINE)] if len(outline) > 1 else []


def _linked(text: str, links: Iterable[tuple[int, int, str]]) -> str:
    done, html = 0, ""
    for start, end, url in links:
        if start >= done and "\t" not in text[start:end]:
            html += f"{_escaped(text[done:start])}<a href={url}>{_escaped(text[start:end])}</a>"
            done = end
    return html + _escaped(text[done:])


def _paragraph(place: int, block: Block, html: str) -> str:
    indent = f" class=in{block.depth}" if block.depth else ""
    anchor = f"<a href=#b{place}>{_escaped(block.number)}</a> " if block.number else ""
    return f"<p id=b{place}{indent}>{anchor}{html}"


def _heading(place: int, block: Block, html: str) -> str:
    return f"<h2 id=b{place}>{_escaped(block.number)}{block.number and ' '}{html}</h2>"


def _row(place: int, block: Block, html: str) -> str:
    return f"<tr id=b{place}><td>" + html.replace("\t", "<td>")


def _line(place: int, block: Block, html: str) -> str:
    return f"<span id=b{place}>{html}</span>"


# What stands before a run of such blocks, how each is written, and what stands after.
_MARKUP = {
    Kind.PARAGRAPH: ("", _paragraph, ""),
    Kind.HEADING: ("", _heading, ""),
    Kind.QUOTATION: ("<blockquote>", _paragraph, "</blockquote>"),
    Kind.FORMALITY: ("<div class=formality>", _paragraph, "</div>"),
    Kind.ROW: ("<div class=wide tabindex=0><table>", _row, "</table></div>"),
    Kind.PREFORMATTED: ("<pre class=wide tabindex=0>", _line, "</pre>"),
}


def text_html(blocks: Sequence[Block], starts: list[int], links: Iterable[tuple[Span, str]]) -> Markup:
    """Each block has the anchor bN, N being its place. The site's own links need no escaping."""
    by_block = defaultdict(list)
    for (start, end), url in links:
        place = block_at(starts, start)
        by_block[place].append((start - starts[place], end - starts[place], url))
    html = [_escaped(text) if "&" in (text := block.text) or "<" in text else text for block in blocks]
    for place, own in by_block.items():
        html[place] = _linked(blocks[place].text, own)
    pieces = []
    for kind, start, end in _runs(blocks):
        before, write, after = _MARKUP[kind]
        written = map(write, range(start, end), blocks[start:end], html[start:end], strict=True)
        pieces.append(before + "\n".join(written) + after)
    return Markup("\n".join(pieces))
