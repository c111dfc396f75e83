"""A Word file as it would print with its tracked changes accepted: no hidden text, no comments."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from html import escape

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import parse_xml
from lxml.etree import XMLSyntaxError
from lxml.etree import _Element as Element

from mapsite.document import Document
from mapsite.errors import UnreadableError
from mapsite.sources.archives import open_office_file
from mapsite.sources.file import BinaryFile, tidy
from mapsite.sources.front_page import described
from mapsite.sources.markup import footnote, numbered_item, read_fragment
from mapsite.sources.paragraphs import TABBED_NUMBER, numbered
from mapsite.sources.word_numbering import Numbering, W, value

_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "instrText", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_TAGS = {"tbl": "table", "tr": "tr", "tc": "td"}
_NOTES = {"footnoteReference": RELATIONSHIP_TYPE.FOOTNOTES, "endnoteReference": RELATIONSHIP_TYPE.ENDNOTES}


class _Typist:
    """Word's markup as HTML, for the reader that web pages go through."""

    def __init__(self, parts: dict[str, Element]) -> None:
        self.numbering = Numbering(
            parts.get(RELATIONSHIP_TYPE.NUMBERING), parts.get(RELATIONSHIP_TYPE.STYLES)
        )
        self.uncited = {
            (reference, note.get(f"{W}id")): note
            for reference, part in _NOTES.items()
            for note in parts.get(part, ())
        }
        self.notes: list[Element] = []
        self.style: str | None = None  # of the paragraph in hand

    def is_on(self, run: Element, switch: str) -> bool:
        """By the run's own word, or else by its style's or its paragraph's."""
        setting = value(run, "rPr", switch)
        for style in (value(run, "rPr", "rStyle"), self.style):
            setting = self.numbering.of_style(style, "rPr", switch) if setting is None else setting
        return setting not in (None, "0", "false", "off")

    def inside(self, node: Element) -> str:
        return "".join(map(self.html, node))

    def html(self, node: Element) -> str:
        tag = node.tag.rpartition("}")[2] if isinstance(node.tag, str) else "del"
        if tag in _UNSEEN:
            return ""
        if tag == "t":
            return escape(node.text or "")
        if tag == "r":
            return self.run(node)
        if tag == "p":
            return self.paragraph(node)
        if tag in _TAGS:
            return f"<{_TAGS[tag]}>{self.inside(node)}</{_TAGS[tag]}>"
        if (note := self.uncited.pop((tag, node.get(f"{W}id")), None)) is not None:
            self.notes.append(note)
            return f"<sup>{len(self.notes)}</sup>"
        return _CHARACTERS.get(tag) or self.inside(node)

    def run(self, node: Element) -> str:
        if self.is_on(node, "vanish"):
            return ""
        html = self.inside(node)
        if self.is_on(node, "strike") or self.is_on(node, "dstrike"):
            return f"<s>{html}</s>"
        return f"<sup>{html}</sup>" if value(node, "rPr", "vertAlign") == "superscript" else html

    def paragraph(self, node: Element) -> str:
        outer, self.style = self.style, value(node, "pPr", "pStyle")
        html = self.inside(node)
        # A style's id is in the author's language, and its name in English.
        style = (self.numbering.of_style(self.style, "name") or self.style or "").lower()
        self.style = outer
        if not html and node.find(f"{W}pPr/{W}rPr/{W}del") is not None:
            return ""
        number = self.numbering.next(node)
        is_heading = style == "title" or (style.startswith("heading") and len(html) < 200)
        tag = "h2" if is_heading else "p"
        if number and number.text:
            return numbered_item(number.text, f"<{tag}>{html}</{tag}>", number.level)
        if typed := TABBED_NUMBER.match(html):
            return numbered_item(typed[1], f"<{tag}>{html[typed.end() :]}</{tag}>")
        return f"<{tag}>{html}</{tag}>"


def read_word(file: BinaryFile) -> Iterator[Document]:
    open_office_file(file.data, ".docx")
    wanted = (RELATIONSHIP_TYPE.NUMBERING, RELATIONSHIP_TYPE.STYLES, *_NOTES.values())
    try:
        document = docx.Document(io.BytesIO(file.data))
        related = (link for link in document.part.rels.values() if link.reltype in wanted)
        parts = {link.reltype: parse_xml(link.target_part.blob) for link in related}
        title = tidy(document.core_properties.title)
    except (
        KeyError,
        ValueError,
        EOFError,
        RuntimeError,
        XMLSyntaxError,
        zipfile.BadZipFile,
        zlib.error,
    ) as e:
        raise UnreadableError("damaged, or not a .docx file") from e
    typist = _Typist(dict(parts))
    body = typist.inside(document.element)
    notes = (footnote(str(number), typist.inside(note)) for number, note in enumerate(typist.notes, 1))
    yield described(file, numbered(read_fragment(body + "".join(notes))), title)
