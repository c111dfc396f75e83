"""Check search against a brute-force scan, and time it in Chromium beside Pagefind.

python benchmarks/search.py SOURCE SITE [--pagefind]

SITE is SOURCE as mapsite built it. --pagefind needs `pip install 'pagefind[bin]'`.
"""

import argparse
import gzip
import mimetypes
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles
from threading import Thread
from urllib.parse import unquote, urlencode, urlsplit

import Stemmer
from playwright.sync_api import Browser, sync_playwright

from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.entry import by_crate
from mapsite.progress import silent
from mapsite.search.folding import fold_characters, fold_word, written_words
from mapsite.settings import CollectionSettings, Settings
from mapsite.text.language import family
from mapsite.workers import Workers

QUERIES = 200
TIMED = 60

FIND = """async (query) => {
    window.opened ??= await mapsite.Collection.open(JSON.parse(search.dataset.collections)[0]);
    return (await opened.search(query)).hits.map((hit) => hit.document);
}"""
# Pagefind's own interface would add its script and styles, so it gets the barest page with ten excerpts.
PAGEFIND_PAGE = """<!doctype html><html lang="en"><ol id="results"></ol><script type="module">
const pagefind = await import("./pagefind/pagefind.js");
const found = await pagefind.search(new URLSearchParams(location.search).get("q"));
const shown = await Promise.all(found.results.slice(0, 10).map((result) => result.data()));
results.innerHTML = shown.map((result) => `<li>${result.excerpt}</li>`).join("");
results.dataset.total = found.results.length;
</script>"""
STOPWATCH = """new MutationObserver(() => {
    if (document.querySelector("#results[data-total]")) window.finished ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-total"]})"""


def read_texts(source: Path, scratch: Path) -> tuple[list[str], str]:
    settings = CollectionSettings(sources=(str(source),), name="searched")
    collection = acquire(settings, Settings(), Path(), scratch, Workers(), silent)[0][0]
    texts = [""] * len(collection.entries)
    for crate, documents in by_crate(collection.entries).items():
        bodies = crate.bodies(collection.entries[document].position for document in documents)
        for document, body in zip(documents, bodies, strict=True):
            card = collection.entries[document].card
            texts[document] = "\n".join([card.title, "; ".join(card.keywords), *body.lines])
    return texts, family(collection.language)


def scan_chinese(texts: list[str], draw: random.Random) -> Iterator[tuple[str, set[int]]]:
    folded = [fold_characters(text) for text in texts]
    while True:
        text = draw.choice(texts)
        string = text[draw.randrange(len(text)) :][: draw.randint(1, 8)]
        if string == string.strip() and not set(string) & set('\n"“”「」＂'):
            wanted = fold_characters(string)
            yield f'"{string}"', {number for number, text in enumerate(folded) if wanted in text}


def scan_words(texts: list[str], language: str, draw: random.Random) -> Iterator[tuple[str, set[int]]]:
    """In turn a word, two words and a phrase of two to four, each from a random place in the text."""
    fold, stem = cache(fold_word), cache(Stemmer.Stemmer(language).stemWord)
    folded = [
        "\n".join(f" {' '.join(map(fold, written_words(line)))} " for line in text.split("\n"))
        for text in texts
    ]
    stems = [frozenset(map(stem, set(text.split()))) for text in folded]
    while True:
        words = draw.choice(draw.choice(folded).split("\n")).split()
        long_words = sorted({word for word in words if len(word) > 3 and word.isalpha()})
        if len(long_words) < 6:
            continue
        for count in (1, 2):
            chosen = draw.sample(long_words, count)
            yield " ".join(chosen), {n for n, own in enumerate(stems) if own >= set(map(stem, chosen))}
        phrase = " ".join(words[draw.randrange(len(words) - 4) :][: draw.randint(2, 4)])
        yield f'"{phrase}"', {number for number, text in enumerate(folded) if f" {phrase} " in text}


@contextmanager
def served(folder: Path) -> Iterator[tuple[str, list[int]]]:
    """The folder's address, and the gzipped size of every response."""
    sizes: list[int] = []

    @cache
    def packed(path: Path) -> bytes:
        return gzip.compress(path.read_bytes())

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path = folder / unquote(urlsplit(self.path).path).lstrip("/")
            if not path.is_file():
                return self.send_error(404)
            sizes.append(len(packed(path)))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(packed(path))))
            self.end_headers()
            self.wfile.write(packed(path))
            return None

        def log_message(self, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sizes
        server.shutdown()


def cold_query(browser: Browser, address: str, sizes: list[int], query: str) -> tuple[float, float]:
    """Kilobytes and milliseconds from an empty cache. The first of two runs warms the server's gzip."""
    for _ in range(2):
        with browser.new_context() as context:
            page = context.new_page()
            page.add_init_script(STOPWATCH)
            sizes.clear()
            page.goto(f"{address}/search.html?{urlencode({'q': query})}", wait_until="commit")
            elapsed = page.wait_for_function("window.finished", polling=100, timeout=120_000).json_value()
            time.sleep(0.05)  # what loads after the results counts too
    return sum(sizes) / 1000, elapsed


def index_with_pagefind(site: Path, folder: Path) -> None:
    options = [
        "--site",
        site / "documents",
        "--root-selector",
        "article",
        "--output-path",
        folder / "pagefind",
    ]
    subprocess.run([sys.executable, "-m", "pagefind", "--silent", *options], check=True)
    (folder / "search.html").write_text(PAGEFIND_PAGE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("site", type=Path)
    parser.add_argument("--pagefind", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        texts, language = read_texts(arguments.source, Path(name))
        draw = random.Random(0)
        scan = scan_chinese(texts, draw) if language == "zh" else scan_words(texts, language, draw)
        expected = [next(scan) for _ in range(QUERIES)]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.goto((arguments.site / "search.html").absolute().as_uri())
        wrong = [query for query, documents in expected if set(page.evaluate(FIND, query)) != documents]
        page.close()
        print(f"{QUERIES - len(wrong)} of {QUERIES} queries find what a scan finds.", *wrong, flush=True)
        if not arguments.pagefind:
            return
        index_with_pagefind(arguments.site, Path(name))
        with served(arguments.site) as ours, served(Path(name)) as theirs:
            runs = [
                [cold_query(browser, *tool, query) for tool in (ours, theirs)]
                for query, _ in expected[:TIMED]
            ]
    print("| Tool | Median kB | 95th percentile kB | Median ms |\n|---|---|---|---|")
    for tool, results in zip(("mapsite", "Pagefind"), zip(*runs, strict=True), strict=True):
        sizes, times = zip(*results, strict=True)
        print(f"| {tool} | {median(sizes):,.0f} | {quantiles(sizes, n=20)[-1]:,.0f} | {median(times):,.0f} |")


if __name__ == "__main__":
    main()
