"""Build a national court's worth of judgments, and a tenth of them, and time three pages in Chromium.

python benchmarks/speed_scale.py SOURCE FOLDER [--judgments N] [--runs N]

SOURCE is a folder of JSON Lines in the Judicial Yuan's keys. FOLDER keeps the made judgments between runs,
and needs about 100 kB of free disk for each.
"""

import argparse
import json
import random
import re
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright
from stopwatch import MAPSITE, Reading, measure

from mapsite.output import erase

SURNAMES = "陳林黃張李王吳劉蔡楊鄭郭洪邱廖賴徐周葉蘇莊呂江蕭羅潘朱鍾彭游詹胡沈余盧梁"
QUERIES = ("詐欺 帳戶", "安非他命", "酒後駕車", "離婚", "被告")
FOUND = 'document.querySelector("#results[data-total]") && performance.now()'


def varied(record: dict, other: dict, round_: int, draw: random.Random) -> dict:
    """Under another number, with other surnames, and with part of its middle from a judgment of its kind."""
    lines, others = record["JFULL"].splitlines(), other["JFULL"].splitlines()
    start, lent = (draw.randint(len(own) // 3, len(own) // 2) for own in (lines, others))
    lines[start : start + len(lines) // 5] = others[lent : lent + len(lines) // 5]
    surnames = str.maketrans(SURNAMES, "".join(draw.sample(SURNAMES, len(SURNAMES))))
    number = str(int(record["JNO"]) + 100_000 * round_)
    court, year, series, _, *rest = record["JID"].split(",")
    text = "\n".join([lines[0], *(line.translate(surnames) for line in lines[1:])])
    text = re.sub("字第[^號]{1,12}號", f"字第{number}號", text, count=1)
    return record | {"JID": ",".join([court, year, series, number, *rest]), "JNO": number, "JFULL": text}


def make_judgments(source: Path, whole: Path, tenth: Path, count: int) -> None:
    """One file of them all, and one of every tenth."""
    lines = (line for path in sorted(source.glob("*.jsonl")) for line in path.read_bytes().splitlines())
    records, kinds, draw = list(map(json.loads, lines)), defaultdict(list), random.Random(0)
    for record in records:
        kinds[record["JTITLE"]].append(record)
    with whole.open("w", encoding="utf-8") as all_of_them, tenth.open("w", encoding="utf-8") as some:
        for number in range(count):
            round_, place = divmod(number, len(records))
            if not place:
                draw.shuffle(records)
            made = varied(records[place], draw.choice(kinds[records[place]["JTITLE"]]), round_, draw)
            for file in (all_of_them, some) if number % 10 == 0 else (all_of_them,):
                file.write(json.dumps(made, ensure_ascii=False) + "\n")


def time_pages(site: Path) -> None:
    """From the disk, each in a fresh browser context: the median of three."""
    shelf = max((site / "shelves").glob("*.html"), key=lambda path: path.stat().st_size)
    visits = {"the entrance": (site / "index.html").as_uri(), "the longest shelf": shelf.as_uri()}
    visits |= {f"search for {q}": f"{(site / 'search.html').as_uri()}?{urlencode({'q': q})}" for q in QUERIES}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def visit(address: str) -> float:
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(address)
                return page.wait_for_function(FOUND if "?" in address else "performance.now()").json_value()

        for name, address in visits.items():
            print(f"{name}: {median(visit(address) for _ in range(3)):,.0f} ms")


def build(source: Path, site: Path) -> Reading:
    for folder in (site, site.with_name(f".{site.name}.cache")):
        if folder.exists():
            erase(folder)
    return measure([*MAPSITE, "build", source, "-o", site])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--judgments", type=int, default=218_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    count, folder = arguments.judgments, arguments.folder.absolute()
    whole, tenth = folder / f"{count}.jsonl", folder / f"tenth-of-{count}.jsonl"
    if not whole.exists():
        folder.mkdir(parents=True, exist_ok=True)
        make_judgments(arguments.source, whole, tenth, count)
    print("| Judgments | Time | Memory |\n|---|---|---|")
    for source, size in ((tenth, count // 10), (whole, count)):
        reading = Reading.median(build(source, folder / "site") for _ in range(arguments.runs))
        print(f"| {size:,} | {reading.cells()} |", flush=True)
    time_pages(folder / "site")


if __name__ == "__main__":
    main()
