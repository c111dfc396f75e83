"""How alike one judgment reads in several formats, and how long each format takes to read.

python benchmarks/formats.py agreement FOLDER    with the subfolders akn, docx, html, pdf and rtf
python benchmarks/formats.py times
"""

import csv
import io
import json
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from rapidfuzz.distance import Indel

from mapsite.catalogue.loads import opened
from mapsite.document import Document, Notice
from mapsite.settings import CollectionSettings
from mapsite.sources.discovery import Found, discover
from mapsite.sources.formats import read_file

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import files

PROSE = "The tenant paid her rent on the first day of every month, and the landlord never came to see. " * 4


def read(path: Path) -> Iterator[Document]:
    with tempfile.TemporaryDirectory() as unpacked:
        for found in discover(path, Path(unpacked)):
            for file in opened(found, CollectionSettings(sources=(".",))) if isinstance(found, Found) else ():
                items = () if isinstance(file, Notice) else read_file(file)
                yield from (item for item in items if isinstance(item, Document))


def words(document: Document) -> list[str]:
    """With the paragraphs' numbers, of which 12. and 12 are one."""
    return [word.rstrip(".") for block in document.blocks for word in f"{block.number} {block.text}".split()]


def openings(document: Document) -> list[str]:
    return [" ".join(words(Document(document.card, (block,)))[:3]) for block in document.blocks]


def agreement(folder: Path) -> None:
    pairs = [(folder / "docx" / f"{path.stem}.docx", path) for path in sorted(folder.glob("akn/*"))]
    others = (*sorted(folder.glob("html/*")), *folder.glob("pdf/Lawlis*"))
    pairs += [(folder / "rtf/183.rtf", path) for path in others]
    print("| Files | Words | Paragraph breaks | Title | Date |\n|---|---|---|---|---|")
    for paths in pairs:
        a, b = (next(read(path)) for path in paths)
        shares = (f"{Indel.normalized_similarity(of(a), of(b)):.1%}" for of in (words, openings))
        same = (
            "same" if x == y else "differs"
            for x, y in [(a.card.title, b.card.title), (a.card.date, b.card.date)]
        )
        print("|", " | ".join([", ".join(path.name[:24] for path in paths), *shares, *same]), "|")


def rows(count: int) -> list[list[str]]:
    return [["id", "date", "text"], *([f"c{n}", "2031-03-05", f"{n} {PROSE}"] for n in range(count))]


def as_csv(count: int) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows(count))
    return text.getvalue()


def as_json_lines(count: int) -> str:
    header, *body = rows(count)
    return "\n".join(json.dumps(dict(zip(header, row, strict=True))) for row in body)


def as_pdf(count: int) -> bytes:
    lines = [(72, 80 + 12 * n, line) for n, line in enumerate(textwrap.wrap(PROSE * 10, 75))]
    return files.pdf(*([*lines, (300, 760, str(page + 1))] for page in range(count)))


def paragraphs(opening: str, each: str, closing: str = "") -> Callable[[int], str]:
    return lambda count: opening + "".join(each.replace("#", f"{n} {PROSE}") for n in range(count)) + closing


# The suffix, the size of the large input, its unit, and how to make one.
INPUTS: list[tuple[str, int, str, Callable[[int], str | bytes]]] = [
    ("csv", 100_000, "rows", as_csv),
    ("xlsx", 100_000, "rows", lambda count: files.xlsx(Cases=rows(count))),
    ("jsonl", 100_000, "lines", as_json_lines),
    ("zip", 20_000, "files", lambda count: files.zipped({f"{n}.txt": PROSE for n in range(count)})),
    ("pdf", 500, "pages", as_pdf),
    (
        "docx",
        10_000,
        "paragraphs",
        lambda n: files.docx(paragraphs("", "<w:p><w:r><w:t>#</w:t></w:r></w:p>")(n)),
    ),
    ("rtf", 10_000, "paragraphs", paragraphs(r"{\rtf1 ", r"{\f1\fs24 #}\par ", "}")),
    (
        "xml",
        10_000,
        "paragraphs",
        paragraphs("<akomaNtoso><judgment>", "<p>#</p>", "</judgment></akomaNtoso>"),
    ),
    ("html", 10_000, "paragraphs", paragraphs("", "<p>#</p>")),
    ("md", 10_000, "paragraphs", paragraphs("", "#\n\n")),
    ("txt", 10_000, "paragraphs", paragraphs("", "#\n")),
]


def seconds(name: str, content: str | bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        files.write(Path(folder), {name: content})
        started = time.process_time()
        assert sum(1 for _ in read(Path(folder, name)))
        return time.process_time() - started


def times() -> None:
    print("| Format | Input | CPU seconds | For a tenth of it |\n|---|---|---|---|")
    for suffix, count, unit, make in INPUTS:
        _, small, large = (seconds(f"a.{suffix}", make(size)) for size in (1, count // 10, count))
        print(f"| .{suffix} | {count:,} {unit} | {large:.2f} | {small:.2f} |", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["agreement", folder]:
            agreement(Path(folder))
        case ["times"]:
            times()
        case _:
            sys.exit(__doc__)
