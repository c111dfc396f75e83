"""Neutral citations and law reports, which share one shape: year, volume, letters, number."""

import re
import string
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from mapsite.law.citations.reference import Form, Reference
from mapsite.law.citations.series import LOOSE_LEAF, SERIES, Numbering, compact, us_reporters
from mapsite.text.shapes import Shapes

_WORD = r"(?:[A-Z][A-Za-z'’]{0,11}+\.?|&|\((?:[A-Z][A-Za-z.]{0,5}|\d ?(?:d|st|nd|rd|th) ?)\)|\d(?:d|th)\b\.?)"
# The scan starts from the digit before the letters, as few digits have a capital after them.
_SHAPES = Shapes({"0": string.digits, "A": string.ascii_uppercase, ")": "])", " ": " "})
_BEFORE_LETTERS = re.compile(rb"0(?:\) ?| )(?=A)")
_LETTERS_AND_NUMBER = re.compile(
    rf"(?P<letters>{_WORD}(?: ?{_WORD}){{0,5}}+)"
    r"(?P<gap> ?(?:¶|\|P|§|SS|p|\[PP\]|para )? ?)"
    r"(?P<number>(?:I{1,2}[-‑])?[0-9]{1,7}+(?:,[0-9]{3}\b)?)(?!(?!at )\w|[./:][0-9])"
)
_YEAR_AND_VOLUME = re.compile(
    r"(?:(?P<bracket>[\[(])(?P<year>1[5-9]\d\d|20\d\d)(?:[-–/]\d{2,4})?[\])],? ?(?P<lr>L\.? ?R\.? )?)?"
    r"(?:(?<![\w.,/$§-])(?P<volume>\d{1,4}) )?\Z",
    re.ASCII,
)
# A slip of the first years of neutral citations: [1998] 912 FCA.
_NUMBER_THEN_COURT = re.compile(
    r"\](?<=\[(?P<year>199\d|200\d)\]) (?P<number>[1-9]\d{1,3}) (?P<court>[A-Z]{3,6})\b(?! ?\d)"
)
_LONGEST_YEAR_AND_VOLUME = 24
_PARAGRAPH_OF_SERVICE = re.compile(r" ?[-–] ?([0-9]{3})\b")
_DIVISION = re.compile(r" ?\((?:[A-Z]{2,5}|Ch|Admin|Fam|Comm|Pat|Admlty|Costs)\)")
_US_COURT_AND_YEAR = re.compile(r" \((?:[A-Z0-9][\w.,' ]{0,30} )?(?:1[789]|20)\d\d\)")
_COURT_LIKE = re.compile(r"[A-Z]{2}[A-Za-z]{0,8}(?: [A-Z][a-z]{1,4})?")
_US_LIKE = re.compile(r"\..*\.|\dd|\dth")
_NO_SERIES = re.compile(
    r"\b(?:Law|Review|Rev|Journal|Act|Part|Pt|Section|Schedule|Sch|Chapter|Article|Art|Vol|Volume|No|Order"
    r"|Rule"
    r"|January|February|March|April|May|June|July|August|September|October|November|December|In|On|At|The"
    r"|OJ)\b"
    r"|^L\.? ?R\.?$"  # "(1871) LR 7 Eq 1" is read from its volume
)
_FEW_VOLUMES = 12


class Parts(NamedTuple):
    bracket: str
    year: int
    volume: int
    letters: str
    number: str
    series: str  # its usual spelling
    numbering: Numbering | None  # None if the series is not listed


class Reading(NamedTuple):
    key: str
    series: str
    form: Form = Form.REPORT
    needs_name: bool = False


def _dated(parts: Parts) -> str:
    volume = f"{parts.volume} " if parts.volume else ""
    return f"[{parts.year}] {volume}{parts.series} {parts.number}"


def _listed_court(parts: Parts) -> Reading | None:
    if parts.numbering is Numbering.COURT and parts.year and not parts.volume:
        return Reading(_dated(parts), parts.series, Form.NEUTRAL)
    return None


def _court_without_brackets(parts: Parts) -> Reading | None:
    if parts.numbering is Numbering.COURT and not parts.year and 1990 < parts.volume < 2100:
        # Canada writes them so, and its Federal Court of Appeal is not Australia's Federal Court.
        key = f"{parts.volume} FCA {parts.number}" if parts.series == "FCA" else ""
        return Reading(key or _dated(parts._replace(year=parts.volume, volume=0)), parts.series, Form.NEUTRAL)
    return None


def _loose_leaf(parts: Parts) -> Reading | None:
    if parts.series in LOOSE_LEAF and "-" in parts.number:
        return Reading(f"{parts.series} {parts.number}", parts.series)
    return None


def _running_volume(parts: Parts) -> Reading | None:
    is_running = parts.numbering is Numbering.RUNNING or (
        parts.numbering is Numbering.EITHER and (parts.bracket != "[" or parts.volume > 4)
    )
    if parts.volume and is_running:
        is_slight = not parts.year and len(parts.letters) < 3
        return Reading(f"{parts.volume} {parts.series} {parts.number}", parts.series, needs_name=is_slight)
    return None


def _yearly_volume(parts: Parts) -> Reading | None:
    if parts.year and parts.numbering not in (None, Numbering.JOURNAL):
        return Reading(
            _dated(parts), parts.series, needs_name=parts.bracket != "[" and len(parts.letters) < 3
        )
    return None


def _unlisted_court(parts: Parts) -> Reading | None:
    if (
        parts.bracket == "["
        and not (parts.volume or parts.numbering)
        and _COURT_LIKE.fullmatch(parts.letters)
    ):
        is_report = parts.series.endswith("R")
        return Reading(_dated(parts), parts.series, Form.REPORT if is_report else Form.NEUTRAL)
    return None


def _us_reporter(parts: Parts) -> Reading | None:
    # "(1831) 2 Hill 34" is as likely to be English; a numbered series, such as "Cal.5th", is American.
    may_be_english = parts.year and parts.volume <= _FEW_VOLUMES and not re.search(r"\d", parts.letters)
    if not parts.volume or parts.bracket == "[" or may_be_english:
        return None
    if parts.numbering is not Numbering.JOURNAL and (edition := us_reporters().get(compact(parts.letters))):
        is_plain = not _US_LIKE.search(parts.letters)
        return Reading(f"{parts.volume} {edition} {parts.number}", edition, needs_name=is_plain)
    return None


def _unlisted_report(parts: Parts) -> Reading | None:
    if parts.year and not parts.numbering:
        return Reading(_dated(parts), parts.series, needs_name=True)
    return None


class Rule(NamedTuple):
    read: Callable[[Parts], Reading | None]
    example: str
    key: str


# The first rule that reads a reference decides its key.
RULES = (
    Rule(_listed_court, "[2031] EWCA Civ 9012", "[2031] EWCA Civ 9012"),
    Rule(_court_without_brackets, "2031 SCC 912", "[2031] SCC 912"),
    Rule(_loose_leaf, "(2031) ATPR ¶99-012", "ATPR 99-012"),
    Rule(_running_volume, "(2031) 912 C.L.R. 34", "912 CLR 34"),
    Rule(_yearly_volume, "[2031] 2 All E.R. 912", "[2031] 2 All ER 912"),
    Rule(_unlisted_court, "[2019] VHC 12", "[2019] VHC 12"),
    Rule(_us_reporter, "912 F. 4th 34", "912 F.4th 34"),
    Rule(_unlisted_report, "(1831) 2 Quill & Ink 34", "[1831] 2 QUILL&INK 34"),
)


@lru_cache(maxsize=4096)
def _series(letters: str) -> tuple[str, Numbering | None] | None:
    if listed := SERIES.get(compact(letters)):
        return listed
    # Canada's reports count their series: DLR (4th).
    stem, has_ordinal, _ = letters.partition("(")
    if has_ordinal and (listed := SERIES.get(compact(stem))):
        return compact(letters), listed.numbering
    return None if _NO_SERIES.search(letters) else (compact(letters), None)


def _read(text: str, found: re.Match[str], floor: int) -> Reference | None:
    letters, number = found["letters"], found["number"]
    series = _series(letters)
    if series is None or not (found["gap"] or series[1] or letters[-1] == "."):
        return None
    at = found.start("letters")
    before = _YEAR_AND_VOLUME.search(text, max(floor, at - _LONGEST_YEAR_AND_VOLUME), at)
    if before is None or not before[0]:
        return None
    end = found.end("number")
    if series[0] in LOOSE_LEAF and len(number) < 3 and (paragraph := _PARAGRAPH_OF_SERVICE.match(text, end)):
        number, end = f"{number}-{paragraph[1]}", paragraph.end()
    elif "," in number and series[1] is not Numbering.RUNNING:
        number, end = number.partition(",")[0], end - 4
    number = number.replace(",", "").replace("‑", "-").lstrip("0")
    if before["lr"]:
        series = (f"LR {series[0]}", Numbering.RUNNING)
    parts = Parts(
        before["bracket"] or "",
        int(before["year"] or 0),
        int(before["volume"] or 0),
        letters,
        number,
        *series,
    )
    for rule in RULES if number else ():
        if reading := rule.read(parts):
            suffix = _DIVISION if reading.form is Form.NEUTRAL else None if parts.year else _US_COURT_AND_YEAR
            if suffix and (closing := suffix.match(text, end)):
                end = closing.end()
            return Reference(
                before.start(), end, reading.key, reading.form, reading.series, parts.year, reading.needs_name
            )
    return None


def _number_before_court(text: str) -> Iterator[Reference]:
    for found in _NUMBER_THEN_COURT.finditer(text):
        court = SERIES.get(found["court"])
        if court and court.numbering is Numbering.COURT:
            key = f"[{found['year']}] {court.name} {found['number']}"
            yield Reference(
                found.start("year") - 1, found.end(), key, Form.NEUTRAL, court.name, int(found["year"])
            )


def find_reports(text: str) -> Iterator[Reference]:
    yield from _number_before_court(text)
    floor = 0
    for digit in _BEFORE_LETTERS.finditer(_SHAPES.of(text)):
        found = digit.start() >= floor and _LETTERS_AND_NUMBER.match(text, digit.end())
        if found and (reference := _read(text, found, floor)):
            floor = reference.end
            yield reference
