"""The publishers' own topics for the collections that the map is scored on."""

import csv
import json
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mapsite.document import Card

Topic = Callable[[Card], str | None]

AREAS = {
    "migration": r"migration",
    "corporations": r"corporations",
    "trade practices": r"trade practices",
    "bankruptcy": r"bankruptcy",
    "native title": r"native title",
    "industrial": r"industrial|workplace relations",
    "tax": r"taxation|income tax",
    "intellectual property": r"intellectual property|patents?|trade marks?|copyright",
    "extradition": r"extradition",
    "social security": r"social security",
    "admiralty": r"admiralty",
    "veterans": r"veterans",
}
TAIWAN_SAMPLE = 2777


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    side: int
    topic: Topic


def area(card: Card) -> str | None:
    """The one area that a whole catchphrase names; "taxation of costs" names none."""
    phrases = "\n".join(card.keywords).lower()
    ending = "(?: law| relations|'? affairs|'? entitlements)?"
    named = [name for name, words in AREAS.items() if re.search(rf"^(?:{words}){ending}$", phrases, re.M)]
    return named[0] if len(named) == 1 else None


def category(card: Card) -> str | None:
    return re.sub(r"^違反|[等罪案件]+$", "", card.keywords[0]) if card.keywords else None


def from_table(path: Path, key: str, column: str) -> Topic:
    with path.open(encoding="utf-8", newline="") as file:
        topics = {row[key].removesuffix(".md"): row[column] for row in csv.DictReader(file)}
    return lambda card: topic if (topic := topics.get(card.id)) and "|" not in topic else None


def _sample(source: Path, target: Path, seed: int) -> Path:
    lines = source.read_text(encoding="utf-8").split("\n")
    chosen = random.Random(seed).sample([line for line in lines if line], TAIWAN_SAMPLE)
    target.write_text("\n".join(chosen), encoding="utf-8")
    return target


def main_cases(corpora: Path, scratch: Path) -> Iterator[Case]:
    chapter = from_table(corpora / "eurlex/labels.csv", "celex", "directory_chapters")
    yield Case("fca", corpora / "fca/fulltext", 12, area)
    yield Case("eurlex/en", corpora / "eurlex/en", 6, chapter)
    yield Case("eurlex/fr", corpora / "eurlex/fr", 6, chapter)
    yield Case(
        "swiss", corpora / "swiss/laws", 11, from_table(corpora / "swiss/labels.csv", "file", "sr_chapter")
    )
    criminal = _sample(corpora / "taiwan-2005/criminal.jsonl", scratch / "criminal.jsonl", seed=0)
    yield Case("taiwan-2005 criminal", criminal, 11, category)


def unseen_cases(corpora: Path, scratch: Path) -> Iterator[Case]:
    """Collections that played no part in choosing the defaults."""
    yield Case(
        "taiwan-2005 civil",
        _sample(corpora / "taiwan-2005/civil.jsonl", scratch / "civil.jsonl", 0),
        11,
        category,
    )
    yield Case("taipei-2025", corpora / "taipei-2025", 8, category)
    yield Case(
        "cail",
        corpora / "cail/c_valid.json",
        10,
        lambda card: json.dumps(card.metadata["meta"]["accusation"]),
    )
