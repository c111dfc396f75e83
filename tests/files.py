"""Small files in the formats that librarians have, and a way to take them in without building a site."""

import io
import tarfile
import tempfile
import zipfile
from html import escape
from pathlib import Path
from typing import NamedTuple

from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.body import KINDS
from mapsite.document import Block, Document, Severity
from mapsite.law.rulings import read_rulings
from mapsite.progress import silent
from mapsite.settings import CollectionSettings, Settings
from mapsite.workers import Workers


class Intake(NamedTuple):
    documents: dict
    entries: dict
    notices: list

    def reasons(self, severity=Severity.SKIPPED):
        """By place."""
        return {n.place.removeprefix(": "): n.reason for n in self.notices if n.severity is severity}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def blocks_of(entry):
    (body,) = entry.crate.bodies([entry.position])
    return tuple(
        Block(KINDS[code], line, body.numbers.get(place, ""), body.depths.get(place, 0))
        for place, (code, line) in enumerate(zip(body.kinds, body.lines, strict=True))
    )


def take(files, sources=(".",), library=None, **collection):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "in")
        write(folder, files)
        settings = CollectionSettings(sources=sources, **collection)
        collections, notices = acquire(
            settings, Settings(**library or {}), folder, Path(temporary, "scratch"), Workers(1), silent
        )
        entries = {entry.card.id: entry for collection in collections for entry in collection.entries}
        documents = {name: Document(e.card, blocks_of(e)) for name, e in entries.items()}
    return Intake(documents, entries, notices)


def lines(document):
    return [f"{block.number} {block.text}".strip() for block in document.blocks]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            data = data.encode() if isinstance(data, str) else data
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return content.getvalue()


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"


def pdf(*pages, is_locked=False):
    """A page is a list of PICTURE or (left, distance from the top, text), with a size if it isn't 10."""

    def drawn(left, top, text, size=10):
        return f"BT /F {size} Tf {left} {792 - top} Td <{text.encode('cp1252').hex()}> Tj ET"

    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = "\n".join(item if item == PICTURE else drawn(*item) for item in page)
        objects += (
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        )
    objects.append(f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    lock = f"/Encrypt {len(objects)} 0 R /ID [<00> <00>]" if is_locked else ""
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {lock} >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + trailer).encode()


_OFFICE = "http://schemas.openxmlformats.org"
_LINKS = f"{_OFFICE}/officeDocument/2006/relationships"


def _relationships(targets):
    links = (
        f'<Relationship Id="r{number}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for number, (target, kind) in enumerate(targets.items())
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{"".join(links)}</Relationships>'


def docx(body, doctype="", **parts):
    """`parts` are numbering, styles or footnotes."""
    namespace = f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main"'
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
            '<Default Extension="xml" ContentType="application/xml"/>'
            f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
            "_rels/.rels": _relationships({"word/document.xml": "officeDocument"}),
            "word/_rels/document.xml.rels": _relationships({f"{name}.xml": name for name in parts}),
            "word/document.xml": f"{doctype}<w:document {namespace}><w:body>{body}</w:body></w:document>",
        }
        | {f"word/{name}.xml": f"<w:{name} {namespace}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def xlsx(hidden=(), **sheets):
    """A sheet is a list of rows, or its cells' own XML."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is></c>'
        kind = "" if isinstance(value, int | float) else ' t="d"'
        return f'<c r="{place}"{kind}><v>{value}</v></c>'

    def sheet(rows):
        rows = rows if isinstance(rows, str) else "".join(
            f'<row r="{y}">{"".join(cell(f"{chr(65 + x)}{y}", value) for x, value in enumerate(row))}</row>'
            for y, row in enumerate(rows, 1)
        )  # fmt: skip
        return f"<worksheet {namespace}><sheetData>{rows}</sheetData></worksheet>"

    namespace = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
    states = dict.fromkeys(hidden, "hidden")
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}" state="{states.get(name, "visible")}"/>'
        for n, name in enumerate(sheets)
    )
    workbook = f'<workbook {namespace} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    paths = {f"worksheets/{name}.xml": rows for name, rows in sheets.items()}
    return zipped(
        {
            "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
            "xl/workbook.xml": workbook,
            "xl/_rels/workbook.xml.rels": _relationships(dict.fromkeys(paths, "worksheet")),
        }
        | {f"xl/{path}": sheet(rows) for path, rows in paths.items()}
    )


def read_ruling(document):
    (ruling,) = read_rulings([document])
    return ruling
