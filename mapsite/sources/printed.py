"""Paragraphs from the lines of printed pages, without their running headers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from mapsite.document import Block, Kind
from mapsite.sources.file import tidy
from mapsite.sources.paragraphs import ENDS_SENTENCE

_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]{0,3}(?:(?:page|seite|p\.|第) ?)?\d{1,4} ?[頁页]?"
    r"(?:[，,]? ?(?:of|von|sur|/|共) ?\d{1,4} ?[頁页]?)?[-–—\]) ]{0,3}",
    re.IGNORECASE,
)
_LINE_NUMBER = re.compile(r"(\d\d?)(?: |$)")
_MARKER = re.compile(
    r"(?:\(\w{1,4}\)|\d{1,3}(?:\.\d{1,2}){0,3}[.)]?|[a-z]\)|(?!v\.)[ivx]{1,4}[.)]|\[\d{1,3}\]|•) "
)
_LABEL = re.compile(r"[A-Z][\w()]{2,20}(?: [\w()]{1,20}){0,3}:")
_RULE = re.compile(r"[—–_-]{4,}")
_FOOTNOTE = re.compile(r"\d{1,3} ?[A-Z“\"‘§(\[]|[*†]")
_FOOTNOTE_MARK = re.compile(r"(?:[a-z]{4}|\))(?:[.,;:”]{1,2} ?)?(\d{1,3})(?= |$)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_EDGE_LINES = 4  # of a header or a footer
_MARGIN = 0.09  # of a page's height
_SMALL_PRINT = 0.9  # of the body's size
_GAP = 1.25  # of the usual distance between lines


class Line(NamedTuple):
    text: str
    left: float
    right: float
    top: float  # from the top of the page
    size: float  # of its letters


class Page(NamedTuple):
    lines: list[Line]
    height: float


def _with_small_footnotes(lines: list[Line]) -> list[Line]:
    """Where all letters are of one size, a footnote shows by its mark higher up the page."""
    marks: set[str] = set()
    for index, line in enumerate(lines):
        number = re.match(r"\d{1,3}", line.text) if _FOOTNOTE.match(line.text) else None
        if number and number[0] in marks and line.top - lines[index - 1].top > 1:
            return [*lines[:index], *(note._replace(size=0.8) for note in lines[index:])]
        marks.update(_FOOTNOTE_MARK.findall(line.text))
    return lines


def typewritten_pages(text: str) -> list[Page]:
    """Text that keeps its pages' layout in spaces and form feeds."""
    pages = []
    for page in text.split("\f"):
        rows = [row.rstrip() for row in page.strip("\n").expandtabs().split("\n")]
        lines = [
            Line(tidy(row), (len(row) - len(row.lstrip())) / 2, len(row) / 2, number, 1)
            for number, row in enumerate(rows)
            if tidy(row)
        ]
        pages.append(Page(_with_small_footnotes(lines), len(rows)))
    return pages


def _pitch(pages: Iterable[Page]) -> float:
    """The usual distance between the lines of a paragraph."""
    steps = [
        below.top - above.top
        for page in pages
        for above, below in pairwise(page.lines)
        if below.top - above.top > above.size / 2 and not ENDS_SENTENCE.search(above.text)
    ]
    return median(steps) if steps else 1


def _guises(line: Line, page_number: int) -> set[str]:
    """What the line would have in common with the same header on other pages."""
    numbers = list(re.finditer(r"\d{1,4}", line.text[:200]))
    unnumbered = line.text.strip("0123456789 ")  # the count may start again with each part
    return {unnumbered if len(unnumbered) > 15 else line.text} | {
        f"{line.text[: number.start()]}{{{int(number[0]) - page_number}}}{line.text[number.end() :]}"
        for number in numbers
    }


def _without_edge(pages: Sequence[Page], from_top: bool) -> list[Page]:
    pitch = _pitch(pages)
    inwards = [sorted(page.lines, key=lambda line: line.top, reverse=not from_top) for page in pages]
    uses = Counter(
        guise
        for number, lines in enumerate(inwards)
        for guise in set().union(*(_guises(line, number) for line in lines[:_EDGE_LINES]))
    )
    enough = 2 if len(pages) <= 4 else 3
    result = []
    for number, (page, lines) in enumerate(zip(pages, inwards, strict=True)):
        count = 0
        for index, line in enumerate(lines[:_EDGE_LINES]):
            is_number = not count and bool(_PAGE_NUMBER.fullmatch(line.text))
            if not is_number and max(uses[guise] for guise in _guises(line, number)) < enough:
                break
            # Text that merely recurs stands with the body.
            in_margin = (line.top if from_top else page.height - line.top) < _MARGIN * page.height
            is_apart = index + 1 < len(lines) and abs(lines[index + 1].top - line.top) > _GAP * pitch
            if is_number or is_apart or (in_margin and not ENDS_SENTENCE.search(line.text)):
                count = index + 1
        running = set(lines[:count])
        result.append(page._replace(lines=[line for line in page.lines if line not in running]))
    return result


def _without_line_numbers(page: Page) -> Page:
    """Pleadings and Taiwanese judgments count their lines down the margin: 01, 02, or 1, 2 on their own."""
    counted: dict[int, re.Match[str]] = {}
    for index, line in enumerate(page.lines):
        match = _LINE_NUMBER.match(line.text)
        if match and int(match[1]) == len(counted) + 1 and (len(match[1]) == 2 or match[1] == line.text):
            counted[index] = match
    if len(counted) < max(3, len(page.lines) / 3):
        return page
    lines = (
        line._replace(text=line.text[counted[index].end() :]) if index in counted else line
        for index, line in enumerate(page.lines)
    )
    return page._replace(lines=[line for line in lines if line.text])


def body_of(pages: Sequence[Page]) -> list[Page]:
    """The pages without what only the printer added."""
    pages = [_without_line_numbers(page) for page in pages]
    return _without_edge(_without_edge(pages, from_top=True), from_top=False)


def _footnotes_start(lines: Sequence[Line], body_size: float) -> int:
    start = len(lines)
    while start and lines[start - 1].size < _SMALL_PRINT * body_size:
        start -= 1
    openings = (
        index
        for index in range(max(start, 1), len(lines))
        if _RULE.fullmatch(lines[index].text) or (index == start and _FOOTNOTE.match(lines[index].text))
    )
    return next(openings, len(lines))


class _Hyphens:
    """A hyphen that ends a line stays if the document spells the word so elsewhere."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.words = Counter(word for line in lines for word in _WORD.findall(line.text.lower()))
        broken = (self._halves(a.text, b.text) for a, b in pairwise(lines) if a.text.endswith("-"))
        self.breaks_words = any(head + tail in self.words for head, tail in broken if head and tail)

    @staticmethod
    def _halves(above: str, below: str) -> tuple[str, str]:
        head, tail = _WORD.match(above[-2::-1]), _WORD.match(below)
        return head[0][::-1].lower() if head else "", tail[0].lower() if tail else ""

    def ending(self, above: str, below: str) -> str:
        """The upper line as it runs on into the lower."""
        if not above.endswith(("-", "–", "—")) or above[-2:-1] in " ":
            return f"{above} "
        head, tail = self._halves(above, below)
        if above[-1] != "-" or not (head[-1:].isalpha() and below[0].islower()):
            return above
        if tail in ("and", "or", "und", "oder"):
            return f"{above} "
        are_words = all(len(half) > 2 and self.words[half] > 1 for half in (head, tail))
        is_compound = f"{head}-{tail}" in self.words or (
            head + tail not in self.words and (are_words or "-" in head + tail)
        )
        return above[:-1] if self.breaks_words and not is_compound else above


class _Typesetting:
    def __init__(self, pages: Sequence[Page]) -> None:
        lines = [line for page in pages for line in page.lines]
        self.pitch = _pitch(pages)
        self.hyphens = _Hyphens(lines)
        sizes: defaultdict[float, int] = defaultdict(int)
        for line in lines:
            sizes[round(line.size, 1)] += len(line.text)
        self.size = max(sizes, key=sizes.__getitem__)
        self.left = sorted(line.left for line in lines)[len(lines) // 10]
        self.right = sorted(line.right for line in lines)[len(lines) * 9 // 10]

    def _runs_on(self, above: Line, below: Line) -> bool:
        ends = bool(ENDS_SENTENCE.search(above.text))
        marker = _MARKER.match(below.text)
        if marker and (ends or above.text.endswith(("; and", "; or", ", and", ", or"))):
            return False
        if _LABEL.match(below.text) and below.left < above.left - 2 * self.size:
            return False  # the next row of a cover sheet
        is_spaced = below.top - above.top > _GAP * self.pitch * max(1, above.size / self.size)
        if not ends and not marker and below.text[0].islower() and len(above.text) > 25:
            return True
        if is_spaced or (ends and below.left > above.left + above.size / 2 and not _MARKER.match(above.text)):
            return False
        # A quotation is set in from the right about as far as from the left.
        margin = self.right - min(max(above.left - self.left, 0), 4 * self.size)
        word = (len(below.text.partition(" ")[0]) + 1) * (below.right - below.left) / len(below.text)
        return above.right + 1.3 * word + self.size > margin

    def paragraphs(self, lines: Sequence[Line], kind: Kind) -> Iterator[Block]:
        pieces: list[str] = []
        for above, below in zip(lines, [*lines[1:], None], strict=False):
            if below and self._runs_on(above, below):
                pieces.append(self.hyphens.ending(above.text, below.text))
            else:
                yield Block(kind, "".join([*pieces, above.text]))
                pieces = []


def paragraphs_of(pages: Sequence[Page]) -> list[Block]:
    """Footnotes go to the end, so that they cut no sentence in two."""
    if not any(page.lines for page in pages):
        return []
    typesetting = _Typesetting(pages)
    body: list[Line] = []
    notes: list[Line] = []
    for lines, _ in pages:
        start = _footnotes_start(lines, typesetting.size)
        body += lines[:start]
        notes += (line for line in lines[start:] if not _RULE.fullmatch(line.text))
    return [*typesetting.paragraphs(body, Kind.PARAGRAPH), *typesetting.paragraphs(notes, Kind.FORMALITY)]


def indented_text(pages: Sequence[Page]) -> str:
    """Chinese lines as the courts' own text files have them, set in by full-width spaces."""
    lines = [line for page in pages for line in page.lines]
    margin = min(line.left for line in lines)
    return "\n".join(
        "\u3000" * min(round((line.left - margin) / max(line.size, 1)), 20) + line.text for line in lines
    )
