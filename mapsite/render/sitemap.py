"""The sitemap: every page that doesn't ask search engines to keep off."""

from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import escape

from selectolax.lexbor import LexborHTMLParser

MOST_ADDRESSES = 50_000  # in one file, by the sitemaps.org protocol
_HEAD_BYTES = 8192


def _is_indexable(page: Path) -> bool:
    """By the page itself, so that it holds for a librarian's own templates too."""
    with page.open("rb") as file:
        head = LexborHTMLParser(file.read(_HEAD_BYTES).decode(errors="ignore"))
    return not head.css_first('meta[name="robots" i][content*="noindex" i]')


def _write(path: Path, outer: str, inner: str, addresses: Iterable[str]) -> None:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<{inner}><loc>{escape(address)}</loc></{inner}>" for address in addresses),
        f"</{outer}>\n",
    ]
    path.write_bytes("\n".join(lines).encode())


def write_sitemap(folder: Path, address: str) -> None:
    pages = filter(_is_indexable, folder.rglob("*.html"))
    addresses = sorted(address + page.relative_to(folder).as_posix() for page in pages)
    if len(addresses) <= MOST_ADDRESSES:
        _write(folder / "sitemap.xml", "urlset", "url", addresses)
        return
    parts = {f"sitemap-{1 + at // MOST_ADDRESSES}.xml": at for at in range(0, len(addresses), MOST_ADDRESSES)}
    for name, start in parts.items():
        _write(folder / name, "urlset", "url", addresses[start : start + MOST_ADDRESSES])
    _write(folder / "sitemap.xml", "sitemapindex", "sitemap", (address + name for name in parts))
