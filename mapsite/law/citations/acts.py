"""Acts of the European Union, in English, French and German. The key is the CELEX number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mapsite.law.citations.reference import Form, Reference


class ActKind(NamedTuple):
    letter: str  # of the CELEX number
    words: str
    example: str
    key: str


_FRENCH_QUALIFIER = r"(?: (?:déléguée?s?|d['’]exécution))?"
KINDS = (
    ActKind("F", r"framework decisions?", "Framework Decision 2008/9912/JHA", "32008F9912"),
    ActKind("F", r"décisions?[- ]cadres?", "décision-cadre 2008/9912/JAI", "32008F9912"),
    ActKind("F", r"rahmenbeschl[uü]ss(?:es|en?)?", "Rahmenbeschlusses 2008/9912/JI", "32008F9912"),
    ActKind("R", r"regulations?", "Regulation (EEC) No 9912/71", "31971R9912"),
    ActKind("R", rf"r[èe]glements?{_FRENCH_QUALIFIER}", "règlement délégué (UE) 2031/912", "32031R0912"),
    ActKind("R", r"(?:durchführungs)?verordnung(?:en)?|vo", "Verordnung (EG) Nr. 9912/2003", "32003R9912"),
    ActKind("L", rf"directives?{_FRENCH_QUALIFIER}", "Directive 93/912/EEC", "31993L0912"),
    ActKind("L", r"(?:durchführungs)?richtlinien?|rl", "Richtlinie (EU) 2031/912", "32031L0912"),
    ActKind("D", rf"d[ée]cisions?{_FRENCH_QUALIFIER}", "Decision No 9912/2009/EC", "32009D9912"),
    ActKind(
        "D",
        r"(?:durchführungs)?beschl[uü]ss(?:es|en?)?|entscheidung(?:en)?",
        "Beschluss 2010/912/EU",
        "32010D0912",
    ),
    ActKind("H", r"recomm[ae]ndations?|empfehlung(?:en)?", "Recommendation 2003/912/EC", "32003H0912"),
)
_TREATY = r"(?:EU|UE|EC|CE|EG|EEC|CEE|EWG|(?i:Euratom)|JHA|JAI|JI|CFSP|PESC|GASP)"
_TREATIES = rf"{_TREATY}(?:, ?{_TREATY}){{0,2}}"
_NUMBER_SIGN = r"(?:[Nn](?:os?|r|rn|[°º]s?| [o°º])\.? ?)"
_LEAD = (
    rf"(?:\( ?(?P<treaty>{_TREATIES}) ?\) ?|(?P<bare>{_TREATY}) )?(?P<sign>{_NUMBER_SIGN})?"
    rf"(?P<first>\d{{1,4}}) ?\Z"
)
_KIND = "|".join(f"({kind.words})" for kind in KINDS)
_AUTHOR = (
    r"(?: (?:of the (?:European Parliament and of the )?Council|du (?:Parlement européen et du )?Conseil"
    r"|des (?:Europäischen Parlaments und des )?Rates|de la Commission|der Kommission))?"
)
_NOTE = r"(?: ?\( ?\*?\d{0,3} ?\))?"
_YEARLESS_ITEM = rf"(?: {_NUMBER_SIGN}\d{{1,3}}{_NOTE},)?"
_ANCHOR = re.compile(rf"/ ?(?P<second>\d{{1,4}})(?:/ ?(?P<suffix>{_TREATIES})\b|(?![\d/]))", re.ASCII)
_FIRST_ITEM = re.compile(rf"\b(?i:{_KIND}){_AUTHOR}(?P<skipped>{_YEARLESS_ITEM}) ?(?P<item>){_LEAD}")
_NEXT_ITEM = re.compile(
    rf"{_NOTE}{_AUTHOR}{_NOTE}(?: ?,? (?:and|or|et|ou|und|oder|sowie) | ?, )(?P<item>){_LEAD}"
)
_LONGEST_LEAD = 80
_LONGEST_GAP = 110
_PLURAL = re.compile(r"(?<=[ent])s\b|(?<=ung)en$|(?<=linie)n$")
# Until 1963 a regulation's number did not include its year.
_EARLY_NAMES = ("Regulation", "Règlement", "règlement", "Verordnung")
_EARLY_REGULATION = re.compile(rf"(?:{'|'.join(_EARLY_NAMES)}) {_NUMBER_SIGN}(\d{{1,3}})(?![\d/]| /)")
_EARLY_DATE = re.compile(
    rf"{_AUTHOR}{_NOTE},? (?:of|du|vom) \d\d?(?:\.|er)? \w{{3,9}} (19(?:5[89]|6[012]))\b"
)
_FIRST_YEAR = 1952
_YEAR_FIRST_SINCE = 2015


def _year(digits: str) -> int | None:
    year = int(digits)
    if len(digits) == 2:
        year += 1900 if year >= _FIRST_YEAR % 100 else 2000
        return year if year < _YEAR_FIRST_SINCE else None
    return year if _FIRST_YEAR <= year < 2100 else None


def _celex(letter: str, first: str, second: str, has_sign: bool, treaty: str) -> str | None:
    """Regulations, and whatever had "No", put the year last until 2015. All else puts it first."""
    leading, trailing = _year(first), _year(second)
    if trailing and (trailing >= _YEAR_FIRST_SINCE or (treaty in ("EU", "UE") and trailing < 2009)):
        trailing = None
    if letter == "R" and leading and leading < _YEAR_FIRST_SINCE:
        leading = None
    was_community = treaty[:2] in ("EC", "CE", "EG", "EE", "EW")
    prefers_trailing = (has_sign and letter != "L") or (letter == "R" and was_community)
    if trailing and (prefers_trailing or (not leading and letter in "RD")):
        return f"3{trailing}{letter}{int(first):04}"
    return f"3{leading}{letter}{int(second):04}" if leading else None


def _numbered_acts(text: str) -> Iterator[tuple[Reference, bool]]:
    """Each with whether it names a treaty, which nothing but an act of the Union does."""
    letter = word = ""
    floor = 0
    for anchor in _ANCHOR.finditer(text):
        at = anchor.start()
        if not text[max(0, at - 2) : at].rstrip(" ")[-1:].isdigit():
            continue
        if lead := (_NEXT_ITEM.match(text, floor, at) if word and at - floor < _LONGEST_GAP else None):
            start = lead.start("item")
        elif lead := _FIRST_ITEM.search(text, max(floor, at - _LONGEST_LEAD), at):
            start = lead.start("item") if lead["skipped"] else lead.start()
            letter, word = next(
                (kind.letter, lead[group]) for group, kind in enumerate(KINDS, 1) if lead[group]
            )
        else:
            continue
        floor = anchor.end()
        label = f"{_PLURAL.sub('', word)} {text[lead.start('item') : floor]}"
        treaty = lead["treaty"] or lead["bare"] or anchor["suffix"] or ""
        if key := _celex(letter, lead["first"], anchor["second"], bool(lead["sign"]), treaty):
            yield (
                Reference(start, floor, key, Form.ACT, letter, label=label[0].upper() + label[1:]),
                bool(treaty),
            )


def _early_regulations(text: str) -> Iterator[Reference]:
    # Looking for plain words is many times faster than the pattern.
    may_cite_one = any(name in text and (f"{name} N" in text or f"{name} n" in text) for name in _EARLY_NAMES)
    found = list(_EARLY_REGULATION.finditer(text)) if may_cite_one else []
    years = {act[1]: date[1] for act in found if (date := _EARLY_DATE.match(text, act.end()))}
    for act in found:
        if year := years.get(act[1]):
            yield Reference(*act.span(), f"3{year}R{int(act[1]):04}", Form.ACT, "R")


def find_acts(text: str, is_bare: bool = False) -> Iterator[Reference]:
    """`is_bare` says that the text is nothing but a reference, so that no more proof can be asked of it."""
    acts = list(_numbered_acts(text))
    certain = {reference.key for reference, names_treaty in acts if names_treaty}
    for reference, _ in acts:
        # Every country has regulations, and every joint committee its "Decision No 1/80".
        if reference.key in certain or ((certain or is_bare) and reference.series in "RLF"):
            yield reference
    yield from _early_regulations(text)
