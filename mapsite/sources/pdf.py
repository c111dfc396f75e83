"""A PDF that holds text. Scans are reported, not read."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from mapsite.document import Card, Document, Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.sources.file import BinaryFile, tidy
from mapsite.sources.front_page import described
from mapsite.sources.paragraphs import numbered
from mapsite.sources.plain import text_document
from mapsite.sources.printed import Line, Page, body_of, indented_text, paragraphs_of
from mapsite.text.language import is_chinese

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

# PDFium joins a line that ends in a hyphen to the next, and puts U+FFFE for the hyphen.
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_STAMP_LENGTH = 100  # a filing stamp is often the only text on a scanned page
_LEAST_LETTERS = 0.3


def _page(page: PdfPage) -> Page:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    letters = page.get_textpage()
    # One character for each UTF-16 unit, since PDFium counts in those.
    text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\u200b", letters.get_text_range())
    height = page.get_height()

    def box(position: int) -> tuple[float, float, float, float]:
        index = max(0, FPDFText_GetCharIndexFromTextIndex(letters, position))
        left, bottom, right, top = letters.get_charbox(index, loose=True)
        return left, bottom, right, top

    lines = []
    for match in _LINE.finditer(text):
        if words := tidy(match[0].replace("\ufffe", "-")):
            start, end = match.span()
            # A raised footnote mark may stand at either end, and a space has no height.
            inner = len(match[0]) // 2
            _, bottom, _, top = box(end - len(match[0][inner:].lstrip()))
            lines.append(Line(words, box(start)[0], box(end - 1)[2], height - top, top - bottom))
    return Page(_from_the_top(lines), height)


def _from_the_top(lines: list[Line]) -> list[Line]:
    """A box may be drawn after the text below it. Columns, which stand side by side, keep their order."""
    turns = [index for index, (a, b) in enumerate(pairwise(lines), 1) if b.top < a.top - 2 * a.size]
    runs = [lines[start:end] for start, end in pairwise([0, *turns, len(lines)]) if start < end]
    runs.sort(key=lambda run: run[0].top)
    is_stacked = all(above[-1].top < below[0].top for above, below in pairwise(runs))
    return [line for run in runs for line in run] if is_stacked else lines


def _has_picture(page: PdfPage) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    return any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))


def _length(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)


def _open(data: bytes) -> tuple[list[Page], list[int], str]:
    """Its pages' bodies, the numbers of those that are pictures, and the title in its properties."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as pdf:
            pages = body_of([_page(page) for page in pdf])
            bare = (index for index, page in enumerate(pages) if _length(page) < _STAMP_LENGTH)
            pictures = [index + 1 for index in bare if _has_picture(pdf[index])]
            return pages, pictures, tidy(pdf.get_metadata_value("Title"))
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        is_locked = getattr(error, "err_code", None) in locks
        raise UnreadableError(
            "locked with a password; save a copy without one" if is_locked else "damaged, or not a PDF"
        ) from error


def read_pdf(file: BinaryFile) -> Iterator[Document | Notice]:
    pages, pictures, title = _open(file.data)
    if pictures and all(number in pictures or not page.lines for number, page in enumerate(pages, 1)):
        raise UnreadableError("a scan without text; run it through text recognition (OCR) first")
    text = "".join(line.text for page in pages for line in page.lines)
    if sum(map(str.isalnum, text)) < _LEAST_LETTERS * len(text):
        raise UnreadableError("its fonts don't say which letters they draw; run text recognition (OCR) on it")
    if pictures:
        place = f"{file.name}, page {', '.join(map(str, pictures))}"
        yield Notice(Severity.NOTE, place, "pages that are pictures, whose words are not in the library")
    if is_chinese(text):
        yield text_document(Card(file.id, ""), indented_text(pages), untitled=file.stem)
    else:
        yield described(file, numbered(paragraphs_of(pages)), title)
