"""The numbers that Word shows beside paragraphs. The file holds only the rules for counting them."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LONGEST_SPELLED = 1000
_LONGEST_INHERITANCE = 20


def value(parent: Element | None, *path: str) -> str | None:
    """The `val` of the element at this path."""
    node = parent
    for step in path:
        node = None if node is None else next(node.iterchildren(W + step), None)
    return None if node is None else node.get(f"{W}val", "")


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 7 else default


def _roman(number: int) -> str:
    letters = ""
    for symbol, worth in _ROMAN.items():
        count, number = divmod(number, worth)
        letters += symbol * count
    return letters


def _letter(number: int) -> str:
    return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)


def _chinese(digits: str) -> Callable[[int], str]:
    def spell(number: int) -> str:
        tens, units = divmod(number, 10)
        if tens > 9:
            return str(number)
        return digits[tens - 1] * (tens > 1) + digits[9] * (tens > 0) + digits[units - 1] * (units > 0)

    return spell


_STYLES: dict[str, Callable[[int], str]] = {
    "lowerLetter": _letter,
    "upperLetter": lambda number: _letter(number).upper(),
    "lowerRoman": _roman,
    "upperRoman": lambda number: _roman(number).upper(),
    "decimalZero": "{:02}".format,
    "none": lambda _: "",
    "ideographTraditional": lambda number: "甲乙丙丁戊己庚辛壬癸"[number - 1 : number] or str(number),
    "ideographLegalTraditional": _chinese("壹貳參肆伍陸柒捌玖拾"),
} | dict.fromkeys(
    ("taiwaneseCounting", "taiwaneseCountingThousand", "chineseCounting", "chineseCountingThousand"),
    _chinese("一二三四五六七八九十"),
)


class Number(NamedTuple):
    text: str
    level: int


def _by(root: Element | None, tag: str, attribute: str) -> dict[str | None, Element]:
    return {} if root is None else {node.get(W + attribute): node for node in root.iterfind(W + tag)}


class Numbering:
    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self.styles = _by(styles, "style", "styleId")
        self.lists = _by(numbering, "num", "numId")
        self.schemes = _by(numbering, "abstractNum", "abstractNumId")
        # Lists of one scheme count on from each other, unless one says where to start.
        self.counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self.properties: dict[tuple[str | None, tuple[str, ...]], str | None] = {}
        self.begun: set[tuple[str, int]] = set()

    def of_style(self, name: str | None, *path: str) -> str | None:
        """A property of the style, or of one that it is based on."""
        if (name, path) not in self.properties:
            found, style = None, self.styles.get(name)
            for _ in range(_LONGEST_INHERITANCE):
                if found is not None or style is None:
                    break
                found, style = value(style, *path), self.styles.get(value(style, "basedOn"))
            self.properties[name, path] = found
        return self.properties[name, path]

    def inherited(self, paragraph: Element, *path: str) -> str | None:
        """A property of the paragraph, or else of its style."""
        own = value(paragraph, "pPr", *path)
        return self.of_style(value(paragraph, "pPr", "pStyle"), "pPr", *path) if own is None else own

    def _scheme_of(self, listed: Element) -> str | None:
        scheme = value(listed, "abstractNumId")
        linked = self.styles.get(value(self.schemes.get(scheme), "numStyleLink"))
        return value(self.lists.get(value(linked, "pPr", "numPr", "numId")), "abstractNumId") or scheme

    def next(self, paragraph: Element) -> Number | None:
        """Counts the paragraph, so each must be asked for once, in order."""
        name = self.inherited(paragraph, "numPr", "numId") or ""
        if (listed := self.lists.get(name)) is None:
            return None
        scheme, overrides = self._scheme_of(listed), _by(listed, "lvlOverride", "ilvl")
        rules = _by(self.schemes.get(scheme), "lvl", "ilvl")
        for override in overrides.values():
            rules |= _by(override, "lvl", "ilvl")
        level = min(_integer(self.inherited(paragraph, "numPr", "ilvl"), 0), 8)
        counts, rule = self.counts[scheme], rules.get(str(level))

        def start(at: int) -> int:
            stated = value(overrides.get(str(at)), "startOverride") or value(rules.get(str(at)), "start")
            return _integer(stated, 0)

        def spelled(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            style = value(rules.get(str(at)), "numFmt") if value(rule, "isLgl") is None else None
            count = counts.setdefault(at, start(at))
            return _STYLES.get(style or "", str)(count) if 0 < count < _LONGEST_SPELLED else str(count)

        if (name, level) not in self.begun and value(overrides.get(str(level)), "startOverride"):
            counts.pop(level, None)
        self.begun.add((name, level))
        counts[level] = counts[level] + 1 if level in counts else start(level)
        for deeper in [at for at in counts if at > level and value(rules.get(str(at)), "lvlRestart") != "0"]:
            del counts[deeper]
        if value(rule, "numFmt") == "bullet":
            return Number("•", level)
        return Number(re.sub("%([1-9])", spelled, (value(rule, "lvlText") or "")[:100]), level)
