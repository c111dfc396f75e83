"""A document's text as HTML. A large collection has half a million blocks, so this is no template,
and it leaves out the quotation marks and end tags that HTML lets go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from mapsite.annotations import Span
from mapsite.document import Block, Kind, block_at

_AROUND = {
    Kind.QUOTATION: ("<blockquote>", "</blockquote>"),
    Kind.FORMALITY: ("<div class=formality>", "</div>"),
    Kind.ROW: ("<div class=wide tabindex=0><table>", "</table></div>"),
    Kind.PREFORMATTED: ("<pre class=wide tabindex=0>", "</pre>"),
}
_LONGEST_OUTLINE = 150


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;")


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[Kind, Iterator[tuple[int, Block]]]]:
    """Neighbouring blocks of one kind, such as the rows of a table, with their places in the document."""
    return groupby(enumerate(blocks), lambda placed: placed[1].kind)


def headings(blocks: Sequence[Block]) -> list[tuple[int, str]]:
    """An article's number and its title are two headings in a row, and one line here."""
    runs = (list(run) for kind, run in _runs(blocks) if kind is Kind.HEADING)
    outline = [(run[0][0], " · ".join(block.text for _, block in run[:2])[:120]) for run in runs]
    return outline[:: -(-len(outline) // _LONGEST_OUTLINE)] if len(outline) > 1 else []


def _linked(text: str, links: Iterable[tuple[int, int, str]]) -> str:
    done, html = 0, ""
    for start, end, url in links:
        if start >= done and "\t" not in text[start:end]:
            html += f"{_escaped(text[done:start])}<a href={url}>{_escaped(text[start:end])}</a>"
            done = end
    return html + _escaped(text[done:])


def _block(place: int, block: Block, html: str) -> str:
    kind, _, number, depth = block
    if kind is Kind.ROW:
        return f"<tr id=b{place}><td>" + html.replace("\t", "<td>")
    if kind is Kind.PREFORMATTED:
        return f"<span id=b{place}>{html}</span>"
    if kind is Kind.HEADING:
        return f"<h2 id=b{place}>{_escaped(number)}{number and ' '}{html}</h2>"
    indent = f" class=in{depth}" if depth else ""
    anchor = f"<a href=#b{place}>{_escaped(number)}</a> " if number else ""
    return f"<p id=b{place}{indent}>{anchor}{html}"


def text_html(blocks: Sequence[Block], starts: list[int], links: Iterable[tuple[Span, str]]) -> Markup:
    """Each block has the anchor bN, N being its place. The site's own links need no escaping."""
    by_block = defaultdict(list)
    for (start, end), url in links:
        place = block_at(starts, start)
        by_block[place].append((start - starts[place], end - starts[place], url))
    pieces = []
    for kind, run in _runs(blocks):
        before, after = _AROUND.get(kind, ("", ""))
        lines = [
            _block(
                place,
                block,
                _linked(block.text, by_block[place]) if place in by_block else _escaped(block.text),
            )
            for place, block in run
        ]
        pieces.append(before + "\n".join(lines) + after)
    return Markup("\n".join(pieces))
