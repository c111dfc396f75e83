"""Measure "Describe what happened" in Chromium, from file://.

python benchmarks/describing.py sections SITE NAME [DESCRIPTIONS.toml]
python benchmarks/describing.py charges SITE SOURCE UNSEEN

NAME is fca or taiwan-2005, as built in SITE. `charges` builds SOURCE into SITE; UNSEEN holds other judgments.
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
from unittest import mock
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Page, sync_playwright
from topics import area, category

import mapsite
from mapsite.annotations import Task
from mapsite.classifiers.base import OTHER
from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.records import Trial
from mapsite.document import Card
from mapsite.learning import read_cases
from mapsite.render import describing
from mapsite.workers import Workers

FACTS = 200
COLD = 20
TOP_CLASS = """async (text) => {
    const { model } = await mapsite.library();
    return model.ranked(text)[0]?.name ?? null;
}"""
TIMED_CLICK = """async () => {
    const start = performance.now();
    document.getElementById("ask").click();
    const { dataset } = document.getElementById("status");
    do await new Promise((drawn) => requestAnimationFrame(drawn));
    while (dataset.state === "loading");
    return (performance.now() - start) / 1000;
}"""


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


def cold_visit(browser: Browser, site: Path, text: str) -> tuple[float, float, float]:
    """Seconds to load the page and all its data, seconds from the click to the answer, and megabytes."""
    with browser.new_context() as context:
        page, loaded = context.new_page(), set()
        page.on("request", lambda request: loaded.add(Path(url2pathname(urlsplit(request.url).path))))
        start = time.perf_counter()
        page.goto(address(site))
        page.evaluate("mapsite.library().then(() => {})")
        loading = time.perf_counter() - start
        page.fill("#story", text)
        answering = page.evaluate(TIMED_CLICK)
        return loading, answering, sum(path.stat().st_size for path in loaded) / 1e6


def built(source: Path, site: Path) -> tuple[LinearClassifier, Trial]:
    """Builds the site, and returns the very model that went into it."""
    with mock.patch.object(describing, "charge_model", wraps=describing.charge_model) as export:
        mapsite.build(source, site)
    return export.call_args.args


def charges(site: Path, source: Path, unseen: Path) -> None:
    model, trial = built(source, site)
    facts = {case.text for case in read_cases(unseen, Task.CHARGE, Workers()).cases("zh")}
    texts = random.Random(0).sample(sorted(facts), FACTS)
    same_class = same_answer = declined = 0
    with chromium() as browser:
        page = browser.new_page()
        page.goto(address(site))
        for text, shares, (label, probability) in zip(
            texts, model.shares(texts), model.answer(texts), strict=True
        ):
            top = model.classes_[shares.argmax()] if shares.any() else OTHER
            expected = label if trial.admits(Task.CHARGE, label, probability) else None
            ask(page, text)
            same_class += (page.evaluate(TOP_CLASS, text) or OTHER) == top
            same_answer += shown(page, "#likely h3 span") == expected
            declined += not expected
        loading, answering, sizes = zip(
            *(cold_visit(browser, site, text) for text in texts[:COLD]), strict=True
        )
    print(f"Of {FACTS}: the same top class, {same_class}; the same answer on the page, {same_answer}.")
    print(f"For {declined}, Python's answer is too unsure to show, and the page must give none.")
    for name, values in {"Loading, s": loading, "Answering, s": answering, "MB": sizes}.items():
        print(f"{name}: median {median(values):.2f}, at most {max(values):.2f}, in {COLD} first visits.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    first, second = commands.add_parser("sections"), commands.add_parser("charges")
    first.add_argument("site", type=Path)
    first.add_argument("name", choices=["fca", "taiwan-2005"])
    first.add_argument(
        "descriptions", type=Path, nargs="?", default=Path(__file__).with_name("descriptions-blind.toml")
    )
    first.set_defaults(measure=sections)
    for name in ("site", "source", "unseen"):
        second.add_argument(name, type=Path)
    second.set_defaults(measure=charges)
    arguments = vars(parser.parse_args())
    arguments.pop("measure")(**arguments)


if __name__ == "__main__":
    main()
