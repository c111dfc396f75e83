"""European Case Law Identifiers, and the case numbers of the Court of Justice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.law.citations.reference import Form, Reference

_PROCEDURE = r"(?: (?:PPU|P\(R\)|P-DEP|RENV|DEP|RX|P|R)(?![\w-]))?"


class Rule(NamedTuple):
    anchor: re.Pattern[str]  # starts with a rare character, which is quick to look for
    opening: re.Pattern[str]  # what must stand just before the anchor
    key: str  # filled from the groups of both
    form: Form
    example: str
    example_key: str


RULES = (
    Rule(
        re.compile(r":(?<=EU:)(?P<rest>[CTF]:\d{4}:\d{1,5})\b"),
        re.compile(r"\b(?:ECLI:)?EU\Z"),
        "ECLI:EU:{rest}",
        Form.ECLI,
        "EU:C:2031:912",
        "ECLI:EU:C:2031:912",
    ),
    Rule(
        re.compile(
            r":(?<=ECLI:)(?!EU)(?P<rest>[A-Z]{2}:[A-Za-z0-9]{1,7}:\d{4}:[A-Za-z0-9.]{0,29}[A-Za-z0-9])"
        ),
        re.compile(r"ECLI\Z"),
        "ECLI:{rest}",
        Form.ECLI,
        "ECLI:DE:BVerwG:2031:010231B9C1.30.0",
        "ECLI:DE:BVERWG:2031:010231B9C1.30.0",
    ),
    Rule(
        re.compile(rf"/(?<=\d/)(?P<year>\d\d)(?![\w/]){_PROCEDURE}"),
        re.compile(r"(?<![\w/-])(?P<court>[CTF]) ?[-‑–‐] ?(?P<number>[1-9]\d{0,3})\Z"),
        "{court}-{number}/{year}",
        Form.EU_CASE,
        "C‑912/31 P",
        "C-912/31",
    ),
    # Until 1989 there was one court and no letter, so only the words around show a case number.
    Rule(
        re.compile(r"/(?<=\d/)(?P<year>[5-8]\d)(?=(?: (?:and|to|et|und) \d{1,3}/\d\d)? ?, (?:ECLI:)?EU:C:)"),
        re.compile(r"(?<![\w/‑–‐-])(?P<number>[1-9]\d{0,2})\Z"),
        "C-{number}/{year}",
        Form.EU_CASE,
        "912/81, EU:C:1982:9120",
        "C-912/81",
    ),
    Rule(
        re.compile(r"/(?<=\d/)(?P<year>[5-8]\d)(?![\w/])(?=[^\n]{0,120}?\b(?:ECR|Rec\.|Slg\.))"),
        re.compile(
            r"(?:(?<=Case )|(?<=Cases )|(?<=ffaire )|(?<=Rs\. )|(?<=sache ))(?P<number>[1-9]\d{0,2})\Z"
        ),
        "C-{number}/{year}",
        Form.EU_CASE,
        "Case 912/81 Orrin v Council [1982] ECR 9120",
        "C-912/81",
    ),
)
_LONGEST_OPENING = 10


def find_european_cases(text: str) -> Iterator[Reference]:
    for rule in RULES if "/" in text or ":" in text else ():
        for anchor in rule.anchor.finditer(text):
            at = anchor.start()
            if opening := rule.opening.search(text, max(0, at - _LONGEST_OPENING), at):
                key = rule.key.format(**opening.groupdict(), **anchor.groupdict()).upper()
                yield Reference(opening.start(), anchor.end(), key, rule.form)
