"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import font_table_group, rtf_to_text

from mapsite.document import Block, Document, Kind
from mapsite.errors import UnreadableError
from mapsite.sources.file import BinaryFile, tidy
from mapsite.sources.front_page import described
from mapsite.sources.markup import struck_out
from mapsite.sources.paragraphs import TABBED_NUMBER, across_pages, numbered

_CELL_END, _ROW_END, _NOTES, _PAGE_END, _STRIKE, _UNSTRIKE = map(chr, range(0x241A, 0x2420))
_LONGEST_FONT_ENTRY = 1000
_LITERAL = re.compile(rb"[\x80-\xff]|\\[\\{}]")
_WORDS = r"(?:\\[a-z]{1,32}-?\d{0,10}\s{0,3}){0,60}?"
# What striprtf would otherwise get wrong for a library, and what to put in its place.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\'(?=[^0-9a-fA-F])", ""),
        (r"\\(?:nest)?cell\b ?", _CELL_END),
        (r"\\row\b ?", _ROW_END + r"\\par "),
        (r"\\(?:page|sect)\b ?", rf"\\par {_PAGE_END}\\par "),
        (r"\\field\b", r"\\plainfield"),  # it would add each link's address to the text
        (r"\\v(?:1)?\b(?:(?!\\v)[^{}])*+\\v0 ?", ""),  # hidden text
        (rf"\{{(?={_WORDS}\\(?:v|deleted)\b)", r"{\\*"),  # and deletions that are only tracked
        (
            r"\\strike(?:1|d1)?\b ?((?:[^{}\\]++|\\(?!strike|plain\b).)*+)",
            rf"{_STRIKE}\1{_UNSTRIKE}",
        ),
    )
]
_STRUCK = re.compile(f"{_STRIKE}([^{_STRIKE}{_UNSTRIKE}]*){_UNSTRIKE}?|{_UNSTRIKE}")
_NOTE_OR_BRACE = re.compile(r"\{(?:\\\*)?\\footnote\b|\\chftn\b|\\.|[{}]", re.DOTALL)


def _with_footnotes_last(source: str) -> str:
    """striprtf drops them."""
    body: list[str] = []
    notes: list[str] = []
    depth = done = number = 0
    for token in _NOTE_OR_BRACE.finditer(source) if "\\footnote" in source else ():
        into = notes if depth else body
        into.append(source[done : token.start()])
        done = token.end()
        if token[0] == "\\chftn":
            number += not depth
            into.append(f"{{{str(number).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}}}")
        elif token[0].endswith("footnote"):
            notes.append("\\par {")
            depth += 1
        else:
            into.append(token[0])
            depth += {"{": 1, "}": -1}.get(token[0], 0) if depth else 0
    text = "".join([*body, source[done:]]).rstrip("\x00\r\n ").removesuffix("}")
    return f"{text}\\par {_NOTES}{''.join(notes)}}}"


def _text(data: bytes) -> str:
    # RTF is ASCII; a byte beyond that is in the file's code page, like the escape that stands for it.
    # A literal backslash or brace gets such an escape too, so that no pattern can take it for markup.
    source = _LITERAL.sub(lambda byte: b"\\'%x" % byte[0][-1], data.removeprefix(b"\xef\xbb\xbf"))
    text = source.decode("ascii").lstrip()
    fonts = font_table_group(text)  # type: ignore[no-untyped-call]
    if not text.startswith("{\\rtf") or max(map(len, fonts.split(";"))) > _LONGEST_FONT_ENTRY:
        raise UnreadableError("damaged, or not an RTF file")
    text = text.replace(fonts, fonts.replace(";", ";\n"), 1)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    try:
        plain: str = rtf_to_text(_with_footnotes_last(text), errors="replace")
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise UnreadableError("damaged, or in a code page that mapsite lacks; save it as .docx") from error
    plain = _STRUCK.sub(lambda run: struck_out(run[1] or ""), plain)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _blocks(text: str, kind: Kind) -> Iterator[Block]:
    for stretch in text.split(_ROW_END):
        # Nothing marks where a row begins, so it is taken to be with the last line of its first cell.
        before, is_row, others = stretch.partition(_CELL_END)
        lines = before.split("\n")
        cells = [tidy(cell) for cell in (lines.pop(), *others.split(_CELL_END)[:-1])] if is_row else []
        for line in lines:
            number = TABBED_NUMBER.match(line)
            if words := tidy(line[number.end() :] if number else line):
                yield Block(kind, words, number[1] if number else "")
        if any(cells[1:]):
            yield Block(Kind.ROW, "\t".join(cells))
        elif any(cells):
            yield Block(kind, cells[0])
        if is_row:
            yield from _blocks(others.rpartition(_CELL_END)[2], kind)


def read_rtf(file: BinaryFile) -> Iterator[Document]:
    body, _, notes = _text(file.data).partition(_NOTES)
    pages = [list(_blocks(page, Kind.PARAGRAPH)) for page in body.split(_PAGE_END)]
    footnotes = _blocks(notes.replace(_PAGE_END, ""), Kind.FORMALITY)
    yield described(file, [*numbered(across_pages(pages)), *footnotes])
