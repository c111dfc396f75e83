"""References that stand together, with their case's name, pinpoint and short name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.law.citations.names import Name, european_name_before, name_before
from mapsite.law.citations.reference import Form, Reference

_PLACE = r"(?:\[(?!(?:19|20)\d\d\] ?(?:\d+ )?[A-Z]{2})\d{1,4}\]|\d{1,5}(?![\d/]| [A-Z]))"
PINPOINT = re.compile(
    rf"(?: (?:\d{{1,3}}|\[\d{{4}}\]) [A-Z][\w.]{{1,8}}(?=,? at ))? ?,? ?\(?(?:(?:esp(?:ecially|\.)? )?at |"
    r"(?=\[|\d|para|point|Rn))(?:pp?\.? ?|pages? )?"
    rf"(?P<unit>para(?:graph)?s?\.? ?|points? |Rn\. ?)?(?P<first>{_PLACE})"
    rf"(?:(?: ?(?:-{{1,3}}|[–—,]|and|to) ?| ){_PLACE}){{0,8}}+"
)
_FIRST_PARAGRAPH = re.compile(r"\[(\d+)\]")
_SHORT_NAME = re.compile(
    r" ?,? ?\( ?(?:hereafter |hereinafter )?(?:the )?(?P<quote>['\"‘“] ?)?(?:the )?"
    r"(?P<name>[A-Z][^()\n\"“”]{1,50}?(?:\(No\.? ?\d{1,2}\))?) ?['\"’”]? ?\)"
)
_NOT_A_SHORT_NAME = re.compile(
    r"\b(?:[CL]?JJ?A?|FM|Court|per|Lord|[Uu]nreported|Note)\b|\d{4}|^[A-Z.]{2,3}$|,"
)
_BETWEEN_PARALLELS = re.compile(r" ?[;,:]? ?\(?")
_BETWEEN_JOINED_CASES = re.compile(r" ?(?:,|and|to|et|à|und|bis) ")
_BEFORE_ECLI = re.compile(r" ?,? ?(?:(?:not published|non publié|nicht veröffentlicht), )?[(\[]?")
_NAME_BEFORE_REPORT = re.compile(r",? (?P<name>[^\W\d_a-z][^;\[\]\n]{1,160}?),? ")
_JOINED = re.compile(r"(?i:joined cases|affaires jointes|verbundenen? rechtssachen) \Z")
_OTHER_THAN_JUDGMENT = re.compile(
    r"\b(?:Opinion|View|[Oo]rders? of|[Oo]rdonnance|[Cc]onclusions de|Schlussanträge|Beschluss vom)\b"
    r"(?!.*(?:[Jj]udgment|[Aa]rrêt|Urteil))"
)
_YEARS_TO_REPORT = 4
_LONGEST_GAP = 170


class Occurrence(NamedTuple):
    """One citing of one authority in full."""

    start: int
    end: int  # of its last reference
    reach: int  # past the pinpoint and the short name
    references: tuple[Reference, ...]
    name: Name | None = None
    pinpoint: str = ""
    short_name: str = ""


def paragraph_of(pinpoint: re.Match[str]) -> str:
    """A bare number is a page of a report, which the site has no anchor for."""
    if pinpoint["unit"]:
        return pinpoint["first"].strip("[]")
    paragraph = _FIRST_PARAGRAPH.search(pinpoint.string, pinpoint.start("first"), pinpoint.end())
    return paragraph[1] if paragraph else ""


def _is_parallel(text: str, run: list[Reference], following: Reference) -> bool:
    if len(run) > 6 or following.form not in (Form.NEUTRAL, Form.REPORT):
        return False
    for earlier in run:
        if earlier.series == following.series or earlier.form is following.form is Form.NEUTRAL:
            return False
        if earlier.year and following.year:
            delay = (
                following.year - earlier.year
                if earlier.form <= following.form
                else earlier.year - following.year
            )
            if not -1 - _YEARS_TO_REPORT * (earlier.form is following.form) <= delay <= _YEARS_TO_REPORT:
                return False
    pinpoint = PINPOINT.match(text, run[-1].end, following.start)
    return bool(
        _BETWEEN_PARALLELS.fullmatch(text, pinpoint.end() if pinpoint else run[-1].end, following.start)
    )


def _continues(text: str, run: list[Reference], following: Reference) -> bool:
    last = run[-1]
    gap = (text, last.end, following.start)
    if following.start - last.end > _LONGEST_GAP:
        return False
    if last.form is Form.EU_CASE:
        if following.form is Form.EU_CASE:
            return bool(_BETWEEN_JOINED_CASES.fullmatch(*gap))
        if following.form is Form.ECLI and _BEFORE_ECLI.fullmatch(*gap):
            return True
        is_own_report = following.series == "ECR" or following.key.startswith("ECLI:EU")
        between = _NAME_BEFORE_REPORT.fullmatch(*gap) if is_own_report else None
        return bool(between and len(between["name"].split(" v ")) < 3 and ". " not in between["name"])
    if last.form is Form.ECLI:
        return following.series == "ECR" and bool(_BETWEEN_PARALLELS.fullmatch(*gap))
    return last.form in (Form.NEUTRAL, Form.REPORT) and _is_parallel(text, run, following)


def _runs(text: str, references: list[Reference]) -> Iterator[list[Reference]]:
    runs: list[list[Reference]] = []
    for reference in references:
        if runs and _continues(text, runs[-1], reference):
            runs[-1].append(reference)
        else:
            runs.append([reference])
    for run in runs:
        start = run[0].start
        # Case numbers in a row are separate cases, unless they were joined or share a decision.
        if run[-1].form is Form.EU_CASE and not _JOINED.search(text, max(0, start - 30), start):
            yield from ([reference] for reference in run)
        else:
            yield run


def _name(text: str, run: list[Reference], floor: int) -> Name | None:
    start = run[0].start
    if run[0].form in (Form.NEUTRAL, Form.REPORT):
        return name_before(text, start, floor)
    if run[0].form not in (Form.EU_CASE, Form.ECLI):
        return None
    numbers = [reference for reference in run if reference.form is Form.EU_CASE]
    if 0 < len(numbers) < len(run):
        between = _NAME_BEFORE_REPORT.fullmatch(text, numbers[-1].end, run[len(numbers)].start)
        if between:
            return Name(start, between["name"], is_full=True)
    return european_name_before(text, start, floor)


def _with_trailing_words(text: str, occurrence: Occurrence, ceiling: int) -> Occurrence:
    reach, paragraph, short_name = occurrence.end, "", ""
    if pinpoint := PINPOINT.match(text, reach, ceiling):
        reach, paragraph = pinpoint.end(), paragraph_of(pinpoint)
    if (defined := _SHORT_NAME.match(text, reach, ceiling)) and occurrence.name:
        name = defined["name"]
        is_from_name = name.split(" ")[0] in occurrence.name.text
        if (defined["quote"] or is_from_name) and (is_from_name or not _NOT_A_SHORT_NAME.search(name)):
            reach, short_name = defined.end(), name
            if not paragraph and (pinpoint := PINPOINT.match(text, reach, ceiling)):
                reach, paragraph = pinpoint.end(), paragraph_of(pinpoint)
    for reference in occurrence.references[:-1] if not paragraph else ():
        if pinpoint := PINPOINT.match(text, reference.end, occurrence.references[-1].start):
            paragraph = paragraph or paragraph_of(pinpoint)
    return Occurrence(
        occurrence.start, occurrence.end, reach, occurrence.references, occurrence.name, paragraph, short_name
    )


def find_occurrences(text: str, references: list[Reference]) -> list[Occurrence]:
    runs = list(_runs(text, references))
    occurrences: list[Occurrence] = []
    for index, run in enumerate(runs):
        start, end = run[0].start, run[-1].end
        if run[0].form in (Form.ACT, Form.TAIWANESE):
            occurrences.append(Occurrence(start, end, end, tuple(run)))
            continue
        floor = occurrences[-1].reach if occurrences else 0
        floor = max(floor, text.rfind("\n", max(floor, start - 1000), start) + 1)
        name = _name(text, run, floor)
        if all(reference.needs_name for reference in run) and not (name and name.is_full):
            continue
        if run[0].form is Form.EU_CASE and _OTHER_THAN_JUDGMENT.search(text, max(floor, start - 200), start):
            # An opinion or an order shares its case's number with the judgment, and must not link to it.
            run = [reference for reference in run if reference.form is not Form.EU_CASE]
        if run:
            occurrence = Occurrence(name.start if name else start, end, end, tuple(run), name)
            ceiling = runs[index + 1][0].start if index + 1 < len(runs) else len(text)
            occurrences.append(_with_trailing_words(text, occurrence, ceiling))
    return occurrences
