"""Time mapsite's cold build and its rebuild beside the tools that each do a part of its work.

python benchmarks/speed.py SOURCE [--runs N] [--tools NAME...] [--peers DIR]

SOURCE is a folder of files, or of JSON Lines. The peers get the text as mapsite has cleaned it, in the form
that suits each, and making that is not timed. They are installed from PyPI into --peers.
"""

import argparse
import filecmp
import html
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from search import read_texts
from stopwatch import MAPSITE, Reading, measure

from mapsite.output import erase

PEERS = ("pagefind_bin==1.6.0", "pagefind_bin_extended==1.5.2", "mkdocs==1.6.1", "mkdocs-material==9.8.4")
TOOLS = ("mapsite", "pagefind", "mkdocs", "minisom")
MINISOM = """import pathlib, sys, baseline
texts = [path.read_text("utf-8") for path in sorted(pathlib.Path(sys.argv[1]).iterdir())]
baseline.shelve(baseline.vectors(texts, sys.argv[2]), 12, 0)"""


def peers_python(folder: Path) -> Path:
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not folder.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True, capture_output=True)
    return python


def write_texts(texts: list[str], language: str, folder: Path) -> None:
    for name in ("html", "docs"):
        (folder / name).mkdir()
    for number, text in enumerate(texts):
        title, *lines = text.split("\n")
        body = "".join(f"<p>{html.escape(line, False)}</p>\n" for line in lines)
        head = f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        page = f"{head}<body><h1>{html.escape(title)}</h1>\n{body}</body></html>"
        (folder / f"html/{number}.html").write_text(page, "utf-8")
        (folder / f"docs/{number}.md").write_text("\n\n".join([f"# {title}", *lines]), "utf-8")
    # With all pages in the navigation of each, the site would take gigabytes.
    (folder / "mkdocs.yml").write_text("site_name: Peer\ntheme: {name: material}\nnav: [0.md]\n")


def copy_source(source: Path, copy: Path, percent_missing: int) -> None:
    """Without so many of every hundred documents, so that the additions are spread through it."""
    for number, path in enumerate(sorted(path for path in source.rglob("*") if path.is_file())):
        target = copy / path.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".jsonl":
            with path.open("rb") as lines, target.open("wb") as kept:
                kept.writelines(line for n, line in enumerate(lines) if n % 100 >= percent_missing)
        elif number % 100 >= percent_missing and not target.exists():
            shutil.copy(path, target)


def stamps(site: Path) -> dict[Path, os.stat_result]:
    return {path.relative_to(site): path.stat() for path in site.rglob("*") if path.is_file()}


def rebuild(library: Path) -> Reading:
    before = stamps(library / "site")
    reading = measure([*MAPSITE, "build"], library)
    after = stamps(library / "site")
    fresh = [
        own for path, own in after.items() if path not in before or before[path].st_mtime != own.st_mtime
    ]
    sizes = [sum(stamp.st_size for stamp in group) / 1e6 for group in (fresh, after.values())]
    print(f"A rebuild changed {len(fresh):,} of {len(after):,} files, {sizes[0]:.0f} of {sizes[1]:.0f} MB.")
    return reading


def compare_with_uncached(library: Path) -> None:
    measure([*MAPSITE, "build", "--no-cache", "-o", "uncached"], library)
    sites = library / "site", library / "uncached"
    names = stamps(sites[0]).keys() | stamps(sites[1]).keys()
    same, _, _ = filecmp.cmpfiles(*sites, names, shallow=False)
    print(f"{len(names) - len(same)} files differ from those of a build without the cache.")


def time_mapsite(source: Path, library: Path, output: Path, runs_left: int) -> Iterator[tuple[str, Reading]]:
    """The library grows by one percent in every run, and is whole in the last."""
    yield "mapsite, cold", measure([*MAPSITE, "build", source, "-o", output / "site"])
    if not library.exists():
        copy_source(source, library / "documents", runs_left + 1)
        (library / "mapsite.toml").write_text('[[collections]]\nsources = ["documents"]\n')
        measure([*MAPSITE, "build"], library)
    copy_source(source, library / "documents", runs_left)
    yield "mapsite, after adding 1%", rebuild(library)
    if not runs_left:
        # Every page says when the collection ends.
        (library / "documents/later.json").write_text('{"text": "Later.", "date": "2099-01-01"}')
        yield "mapsite, after adding a later date (one run)", rebuild(library)
        compare_with_uncached(library)


def time_peer(tool: str, python: Path, language: str, texts: Path, output: Path) -> tuple[str, Reading]:
    if tool == "pagefind":
        package = "pagefind_bin_extended" if language == "zh" else "pagefind_bin"
        ask = f"import {package}; print({package}.get_executable())"
        program = subprocess.run(
            [python, "-c", ask], check=True, capture_output=True, text=True
        ).stdout.strip()
        name = "Pagefind (extended)" if language == "zh" else "Pagefind"
        return name, measure([program, "--site", texts / "html", "--output-path", output])
    if tool == "mkdocs":
        return "MkDocs with Material", measure([python, "-m", "mkdocs", "build", "-q", "-d", output], texts)
    command = [sys.executable, "-c", MINISOM, texts / "docs", language]
    return "scikit-learn and MiniSom", measure(command, Path(__file__).parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.add_argument("--peers", type=Path, default=Path(tempfile.gettempdir()) / "mapsite-peers")
    arguments = parser.parse_args()
    source, python = arguments.source.absolute(), peers_python(arguments.peers.absolute())
    readings = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        texts, library, output = (Path(name, part) for part in ("texts", "library", "output"))
        texts.mkdir()
        cleaned, language = read_texts(source, texts)
        write_texts(cleaned, language, texts)
        # The tools take turns, so that a slow minute of the machine falls on all of them.
        for runs_left, tool in product(reversed(range(arguments.runs)), arguments.tools):
            output.mkdir()
            for label, reading in (
                time_mapsite(source, library, output, runs_left)
                if tool == "mapsite"
                else [time_peer(tool, python, language, texts, output)]
            ):
                print(f"{label}: {reading.cells()}", flush=True)
                readings[label].append(reading)
            erase(output)
    print("| Tool | Time | Memory |\n|---|---|---|")
    for label, own in readings.items():
        print(f"| {label} | {Reading.median(own).cells()} |")


if __name__ == "__main__":
    main()
