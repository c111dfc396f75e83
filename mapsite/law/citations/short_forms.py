"""Later mentions of a case by a short name: one that the document defines, or a party's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mapsite.law.citations.authorities import Authority, Sighting
from mapsite.law.citations.names import word_set
from mapsite.law.citations.occurrences import PINPOINT, paragraph_of

_VERSUS = re.compile(r" (?:v|vs)\.? |; [Ee]x [Pp]arte:? ")
_LEADING = re.compile(r"(?:In [Rr]e|Re|Ex [Pp]arte|The|Applicants?):? ")
# Parties to so many cases that their names identify none.
_COMMON_WORDS = word_set(
    """Minister Commissioner Commonwealth Australia Australian Federal Deputy State Queen King Regina Rex
    Crown Republic Secretary Director Attorney-General Attorney Commission Council Registrar United New South
    National Department Chief Official Repatriation People Refugee Administrative Victoria Queensland Western
    Northern Tasmania Police Court Tribunal Applicant Bank General Public Trade Inspector-General The Full
    High Lord Germany France Italy Spain Poland Parliament"""
)
_MOST_WORDS = 6
_SHORTEST = 3
_PART_OF_LONGER_NAME = re.compile(
    r" (?:v\.? |(?!I\b)[A-Z](?!\w* (?:[A-Z]\w+ |and )?(?:C?JJ?|FM|JA)\b)|\(No|& |of \d|and \w+ JJ)|, \w+ "
    r"(?:and \w+ )?JJ"
)
_OF_THE_CASE = re.compile(r" ?(?:[.,;:)]|(?:[Cc]ase|decision|judgment|principle|test|is|was|at)\b)")
_AFTER_OTHER_NAME = re.compile(
    r"(?:\b(?!(?:In|See|Cf|But|As|And|Both|Applying|Following|Unlike|Like|Although|Since|If|While)\b)"
    r"[A-Z][\w-]*|\bv\.?|&|\b[Mm][rs]s?\.|\bparte) \Z"
)


class Rule(NamedTuple):
    """Words beside a party's name which show that the case is meant, and not the party."""

    before: str
    after: str
    example: str


RULES = (
    Rule(
        "",
        r" ?,? \(?at (?:\[|para|pp?\.? ?\d|\d{1,4}\b(?![.:]\d| ?[ap]\.?m| [A-Z][a-z]+ (?!C?J)|%| per cent))",
        "Orrin at [12]",
    ),
    Rule("", r" ?['’]s? [Cc]ase\b(?! (?:is|was) that)", "as Orrin's case shows"),
    Rule("", r" ?,? \(?(?:supra|above,? (?:at|n)\b)", "Orrin (supra)"),
    Rule("", r" (?:\d{1,3}|\[\d{4}\]) [A-Z][\w.]{1,8}(?: \dd)?,? at [\d\[]", "Orrin 912 CLR at 40"),
    Rule(
        r"\b(?:decisions?|judgments?|reasoning|reasons|principles?|approach|test|majority|Court|[CL]?JJ?A?"
        r"|Honours?"
        r"|said|held|stated|decided|observed|explained|out|facts) in ",
        "",
        "the reasoning in Orrin",
    ),
    Rule(
        r"(?:^|\. )In ",
        r" ?,? (?:the (?:\w+ ){0,2}(?:Court|majority)|\w+ [CL]?JA?\b)",
        "In Orrin the Court said so",
    ),
    Rule(
        r"\b(?:[Ff]ollow(?:ing)?|[Aa]pply(?:ing)?|distinguish|overrule|distinguish(?:able|ed) from) ",
        "",
        "I follow Orrin",
    ),
    Rule(
        "",
        r" (?:is|was|can|may|should|must) (?:\w+ ){0,3}(?:distinguish|authority|overruled|followed|decided)",
        "Orrin is authority",
    ),
)
_BEFORE = [
    (re.compile(rf"(?:{rule.before})\Z", re.MULTILINE), re.compile(rule.after))
    for rule in RULES
    if rule.before
]
_AFTER = re.compile("|".join(rule.after for rule in RULES if not rule.before))
_CONTEXT = 24


class ShortName(NamedTuple):
    authority: Authority
    defined_at: int | None = None


def _party_names(name: str) -> Iterator[str]:
    yield name
    parties = _VERSUS.split(name)
    for party in parties:
        for words in {party, _LEADING.sub("", party, count=1)}:
            first = words.split(" ")[:_MOST_WORDS]
            for count in range(1, len(first) + 1):
                if first[count - 1][:1].isupper() and not _COMMON_WORDS.issuperset(first[:count]):
                    yield " ".join(first[:count]).rstrip(",;")
                elif count > 1 and not first[count - 1][:1].isupper():
                    break


def _short_names(authorities: list[Authority]) -> dict[str, ShortName]:
    """A name that could mean two authorities means neither."""
    implied: dict[str, ShortName | None] = {}
    defined: dict[str, ShortName | None] = {}
    for authority in authorities:
        for name in {occurrence.name.text for occurrence in authority.occurrences if occurrence.name}:
            for short in _party_names(name):
                known = implied.setdefault(short, ShortName(authority))
                if known and known.authority is not authority:
                    implied[short] = None
        for occurrence in authority.occurrences:
            if short := occurrence.short_name:
                known = defined.setdefault(short, ShortName(authority, occurrence.end))
                if known and known.authority is not authority:
                    defined[short] = None
    return {short: known for short, known in (implied | defined).items() if known and len(short) >= _SHORTEST}


def _one_byte_each(text: str) -> bytes:
    return text.encode("latin-1", "replace")


def _likely_starts(text: str, names: Iterable[str]) -> list[int]:
    """Where a word begins as one of the names does. A search for each name would be quadratic."""
    data = _one_byte_each(f" {text}    ")
    letters = np.frombuffer(data, np.uint8)
    capitals = np.flatnonzero(letters - np.uint8(ord("A")) < 26)
    capitals = capitals[letters[capitals - 1] < ord("A")]
    openings = np.ndarray((len(data) - 3,), "<u4", data, strides=(1,))[capitals]
    wanted = np.array(
        sorted({int.from_bytes(_one_byte_each(name[:4]), "little") for name in names}), np.uint32
    )
    is_likely = np.zeros(len(capitals), bool)
    for opening in (openings, openings & 0xFFFFFF):
        is_likely |= wanted.take(wanted.searchsorted(opening), mode="clip") == opening
    starts: list[int] = (capitals[is_likely] - 1).tolist()
    return starts


def _means_the_case(text: str, start: int, end: int, is_enough: bool) -> bool:
    floor = max(0, start - _CONTEXT)
    # "The Orrin people" and "the Orrin site" are not the case called "Orrin".
    is_enough = is_enough and (not text.endswith("he ", 0, start) or bool(_OF_THE_CASE.match(text, end)))
    is_shown = is_enough or bool(_AFTER.match(text, end))
    if not is_shown and text.endswith(("n ", "ow ", "ng ", "ly ", "sh ", "le ", "om "), floor, start):
        is_shown = any(
            after.match(text, end) and before.search(text, floor, start) for before, after in _BEFORE
        )
    return bool(
        is_shown
        and not _PART_OF_LONGER_NAME.match(text, end)
        and not _AFTER_OTHER_NAME.search(text, floor, start)
    )


def find_short_forms(
    text: str, title: str, authorities: list[Authority], in_full: list[Sighting]
) -> Iterator[Sighting]:
    """`in_full` is in order. No short form overlaps one of them."""
    names = _short_names(authorities)
    if not names:
        return
    lengths: dict[str, set[int]] = {}
    for name in names:
        lengths.setdefault(name[:_SHORTEST], set()).add(len(name))
    longest_first = {opening: sorted(found, reverse=True) for opening, found in lengths.items()}
    floor = following = 0
    for start in _likely_starts(text, names):
        while following < len(in_full) and in_full[following].start <= start:
            floor = max(floor, in_full[following].reach)
            following += 1
        if start < floor:
            continue
        ceiling = in_full[following].start if following < len(in_full) else len(text)
        for length in longest_first.get(text[start : start + _SHORTEST], ()):
            end = start + length
            if (
                end > ceiling
                or (known := names.get(text[start:end])) is None
                or text[end : end + 1].isalnum()
            ):
                continue
            is_defined = known.defined_at is not None and known.defined_at < start
            # A party to this very case is named all the time, and its earlier rounds are cited too.
            is_party = text[start:end] in title
            if (is_defined or not is_party) and _means_the_case(
                text, start, end, (is_defined or " v " in text[start:end]) and not is_party
            ):
                pinpoint = PINPOINT.match(text, end, ceiling)
                floor = pinpoint.end() if pinpoint else end
                yield Sighting(start, end, floor, paragraph_of(pinpoint) if pinpoint else "", known.authority)
            break
