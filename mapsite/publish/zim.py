"""A site as a ZIM, for Kiwix."""

import datetime
import mimetypes
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from babel.core import get_global
from libzim.writer import Creator, FileProvider, Hint, Item
from selectolax.lexbor import LexborHTMLParser

from mapsite.catalogue.entry import file_name
from mapsite.publish.library import Library, read_library
from mapsite.publish.zim_titles import add_title_list

_FOR_WEB_HOSTS = (".", "404.html", "sitemap", "robots.txt")
# Python's own table, since the Windows registry may call a script plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".jsonl": "text/plain", ".webp": "image/webp"}
# Libraries' codes for languages that ISO 639-3 calls otherwise.
_BIBLIOGRAPHIC = "alb arm baq bur chi cze dut fre geo ger gre ice mac mao may per rum scc scr slo tib wel"


class _File(Item):  # type: ignore[misc]
    def __init__(self, site: Path, name: str, title: str) -> None:
        super().__init__()
        self.source, self.name, self.heading = site / name, name, title

    def get_path(self) -> str:
        return self.name

    def get_title(self) -> str:
        return self.heading

    def get_mimetype(self) -> str:
        return _TYPES.get(self.source.suffix.lower(), "application/octet-stream")

    def get_contentprovider(self) -> FileProvider:
        return FileProvider(self.source)

    def get_hints(self) -> dict[Hint, int]:
        return {Hint.FRONT_ARTICLE: bool(self.heading)}  # those that Kiwix suggests by title


def _languages(library: Library) -> str:
    """In ISO 639-3, the commonest first."""
    aliases = sorted(get_global("language_aliases").items())
    codes = {short: long for long, short in aliases if len(long) == 3 and long not in _BIBLIOGRAPHIC}
    counts = Counter(document.language.partition("-")[0] for document in library.documents)
    return ",".join(codes.get(tag, tag if len(tag) == 3 else "und") for tag, _ in counts.most_common())


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _metadata(title: str, library: Library) -> dict[str, str]:
    """What the format requires, within its lengths."""
    return {
        "Name": file_name(title),
        "Title": _cut(title, 30),
        "Description": _cut(title, 80),
        "Language": _languages(library),
        "Creator": title,
        "Publisher": title,
        "Date": datetime.date.today().isoformat(),
        "Scraper": "mapsite",
    }


def write_zim(site: Path, names: Iterable[str], path: Path) -> None:
    library = read_library(site)
    heading = LexborHTMLParser((site / "index.html").read_bytes()).css_first("title")
    title = (heading.text(strip=True) if heading else "") or site.resolve().name
    titles = {
        "index.html": title,
        **{shelf.url: shelf.name for shelf in library.shelves},
        **{document.url: document.title for document in library.documents},
    }
    # No full-text index of Kiwix's: the site brings its own.
    with Creator(path).config_indexing(False, "").set_mainpath("index.html") as creator:
        for name, value in _metadata(title, library).items():
            creator.add_metadata(name, value)
        creator.add_illustration(48, (files("mapsite.publish") / "files/icon.png").read_bytes())
        for name in names:
            if not name.startswith(_FOR_WEB_HOSTS):
                creator.add_item(_File(site, name, titles.get(name, "")))
    add_title_list(path)
