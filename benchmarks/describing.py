"""Measure "Describe what happened" in Chromium, from file://.

python benchmarks/describing.py sections SITE NAME [DESCRIPTIONS.toml]
python benchmarks/describing.py charges SITE SOURCE UNSEEN

NAME is fca or taiwan-2005. SITE is SOURCE as mapsite built it, and UNSEEN holds other judgments.
"""

import argparse
import random
import re
import shutil
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Page, sync_playwright
from threadpoolctl import threadpool_limits
from topics import area, category

import mapsite
from mapsite.annotations import Task
from mapsite.classifiers.estimates import sample
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.model import answered, fit_model, learnable
from mapsite.document import Card
from mapsite.learning import read_cases
from mapsite.workers import Workers

FACTS = 200
COLD = 20
TOP_CLASS = """async (text) => {
    const { model } = await mapsite.library();
    return model.ranked(text)[0]?.name ?? null;
}"""
GATE = "async () => (({ bar, trusted }) => [bar, trusted])((await mapsite.library()).model)"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def address(site: Path) -> str:
    return next(site.absolute().glob("about/*/describe.html")).as_uri()


def ask(page: Page, text: str) -> str | None:
    """How sure the page says it is."""
    page.fill("#story", text)
    page.click("#ask")
    return page.wait_for_selector("#status[data-state]:not([data-state=loading])").get_attribute("data-state")


def shown(page: Page, selector: str) -> str | None:
    return next(iter(page.locator(f"{selector}:visible").all_inner_texts()), None)


def right_sections(labelled: list[tuple[str, str]], subject: str) -> set[str]:
    """From each labelled document's label and section."""
    sizes = Counter(section for _, section in labelled)
    counts = Counter(section for label, section in labelled if re.search(subject, label))
    return {own for own, count in counts.items() if count == max(counts.values()) or 2 * count > sizes[own]}


def sections(site: Path, name: str, descriptions: Path) -> None:
    library = mapsite.read_library(site)
    names = {shelf.id: shelf.section_name for shelf in library.shelves}
    topic = area if name == "fca" else category
    labels = ((topic(Card("", "", keywords=own.keywords)), names[own.shelf]) for own in library.documents)
    labelled = [(label, section) for label, section in labels if label]
    results = []
    with chromium() as browser:
        page = browser.new_page()
        page.goto(address(site))
        for subject, texts in tomllib.loads(descriptions.read_text("utf-8"))[name].items():
            for text in texts:
                state, section = ask(page, text), shown(page, "#sections strong")
                results.append(section in right_sections(labelled, subject))
                charge = shown(page, "#likely h3") or shown(page, "#stated h3")
                print("right" if results[-1] else "WRONG", subject, state, section, charge, sep=" | ")
    print(f"{sum(results)} of {len(results)} lead to a right section.")


def cold_visit(browser: Browser, site: Path, text: str) -> tuple[float, float]:
    """Seconds from opening the page to its answer, and megabytes on disk."""
    with browser.new_context() as context:
        page, loaded = context.new_page(), set()
        page.on("request", lambda request: loaded.add(Path(url2pathname(urlsplit(request.url).path))))
        start = time.perf_counter()
        page.goto(address(site))
        ask(page, text)
        return time.perf_counter() - start, sum(path.stat().st_size for path in loaded) / 1e6


def charges(site: Path, source: Path, unseen: Path) -> None:
    facts = answered(Task.CHARGE, read_cases(source, Task.CHARGE, Workers()).cases("zh"))
    others = {case.text for case in read_cases(unseen, Task.CHARGE, Workers()).cases("zh")}
    texts = random.Random(0).sample(sorted(others - {case.text for case in facts}), FACTS)
    with threadpool_limits(1):
        known = sample(facts)
        model = fit_model(
            Task.CHARGE, LinearClassifier(least_probability=0), known, learnable(Task.CHARGE, known)
        )
    same_class = same_answer = declined = 0
    with chromium() as browser:
        page = browser.new_page()
        page.goto(address(site))
        bar, trusted = page.evaluate(GATE)
        for text, guess in zip(texts, model.guess(texts), strict=True):
            expected = guess.label if guess.label in trusted and guess.probability >= bar else None
            ask(page, text)
            same_class += page.evaluate(TOP_CLASS, text) == guess.label
            same_answer += shown(page, "#likely h3 span") == expected
            declined += not expected
        seconds, sizes = zip(*(cold_visit(browser, site, text) for text in texts[:COLD]), strict=True)
    print(f"Of {FACTS}: the same top class, {same_class}; the same answer on the page, {same_answer}.")
    print(f"Python's is none, being below {bar:.2f} or of an untrusted class, for {declined}.")
    print(f"{COLD} first visits: median {median(seconds):.2f} s, at most {max(seconds):.2f} s.")
    print(f"At most {max(sizes):.2f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    first, second = commands.add_parser("sections"), commands.add_parser("charges")
    first.add_argument("site", type=Path)
    first.add_argument("name", choices=["fca", "taiwan-2005"])
    first.add_argument(
        "descriptions", type=Path, nargs="?", default=Path(__file__).with_name("descriptions.toml")
    )
    first.set_defaults(measure=sections)
    for name in ("site", "source", "unseen"):
        second.add_argument(name, type=Path)
    second.set_defaults(measure=charges)
    arguments = vars(parser.parse_args())
    arguments.pop("measure")(**arguments)


if __name__ == "__main__":
    main()
