"""The title, date and court that a judgment's front page states, for files that have no fields for them."""

import datetime
import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from mapsite.document import Block, Card, Document, Kind
from mapsite.settings import DateOrder
from mapsite.sources.file import NamedFile
from mapsite.sources.paragraphs import stated_date
from mapsite.sources.plain import text_document
from mapsite.text.dates import find_date
from mapsite.text.language import is_chinese

_FRONT_LINES = 80
_PROSE = 300  # characters, beyond any line of a heading
_CASE_NAME = re.compile(r"case name ?: ?(.+)", re.IGNORECASE)
_NEUTRAL_CITATION = re.compile(
    r"(?i:(?:(?:medium )?neutral citation(?: number| no\.?)?|NCN) ?:? ?)?"
    r"(\[\d{4}\] [A-Z]{2,8}(?: [A-Z][a-z]+)? \d{1,5}(?: \(\w+\))?)"
)
_DATED = re.compile(
    r"(?:(?:(?:decision|judgment) date|date(?: of (?:judgment|decision))?|decided|filed) ?:?"
    r"|(?:judgment )?(?:given|delivered|handed down)(?: on)?:?|(?:mon|tues|wednes|thurs|fri)day,?) ?(.{6,30})"
    r"|.*[ —](?:Decided|Filed:) (.{6,20})|(\d\d?\w{0,2} \w{3,9},? \d{4})",
    re.IGNORECASE,
)
_SITTING = re.compile(r"\bam (.{6,20})\s(?:beschlossen|für Recht erkannt)")
_BULLET = re.compile(r"[•·.\uf0b7] (?=\w)")
_HEARING = re.compile(r"hear(?:d|ing)|under appeal", re.IGNORECASE)
_VERSUS = re.compile(r"[-–— ]{0,4}(?:v|vs|versus|and)\.?[-–— ]{0,4}", re.IGNORECASE)
_PARTIES = re.compile(r"[A-Z(].{0,100} vs?\.? [A-Z(].{0,100}")
_ROLE = re.compile(
    r"(?:^|,? )(?:\(?(?:claimant|defendant|appellant|respondent|applicant|plaintiff|petitioner)"
    r"s?[ /,.)]{0,3}){1,3}$",
    re.I,
)
_BRACKET_COLUMN = re.compile(r"(?:^| )\)")
_LONE_VERSUS = re.compile(r"(?<= )vs?\.(?= \))")
_UNFINISHED = re.compile(r"\b(?:for|of|and|the|&)$", re.IGNORECASE)
_SOLE_PARTY = re.compile(r"(?:appellant|applicant|claimant)s?: (.{3,100})", re.IGNORECASE)
_COURT = re.compile(
    r"(?i:in the )?(?!(?i:before|(?:on )?appeal from|(?:decision|opinion|order|judgment|judge|member) of))"
    r"((?:[\w-]+ ){0,3}(?:Court|COURT|Tribunal|TRIBUNAL)(?! (?i:judge|member))(?: [\w’']+){0,8}?"
    r"|(?:\w+ )?\w*(?i:gericht(?:shof)?))(?: (?:Appeal|Case|Claim) No\b.*)?"
)


def _front_lines(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks[:_FRONT_LINES]:
        if block.number.strip("[].") == "1" and len(block.text) > _PROSE / 2:
            return
        if block.kind is Kind.ROW and not block.text.partition("\t")[0].endswith(":"):
            yield from filter(None, block.text.split("\t"))
        else:
            yield block.text.replace("\t", " ")


def _first(pattern: re.Pattern[str], lines: Sequence[str]) -> str:
    return next((match[match.lastindex or 0] for match in map(pattern.fullmatch, lines) if match), "")


def _left_of_brackets(lines: Sequence[str]) -> Sequence[str]:
    """An American caption has its parties to the left of a column of closing brackets."""
    if sum(line == ")" for line in lines) < 2:
        return lines
    lefts = [_BRACKET_COLUMN.split(line)[0] for line in lines]
    return [
        part for left, line in zip(lefts, lines, strict=True) for part in (left, *_LONE_VERSUS.findall(line))
    ]


def _parties(lines: Sequence[str]) -> str:
    lines = [name for line in _left_of_brackets(lines) if (name := _ROLE.sub("", line).strip(" ,"))]
    for index, (above, line, below) in enumerate(zip(lines, lines[1:], lines[2:], strict=False)):
        # A bare "and" joins judges too.
        if _VERSUS.fullmatch(line) and line.lower() != "and":
            below = " ".join(lines[index + 2 : index + 3 + bool(_UNFINISHED.search(below))])
            return " v ".join(
                n.replace(" ", "") if re.fullmatch(r"(?:\w )+\w", n) else n for n in (above, below)
            )
    return next((line for line in lines if _PARTIES.fullmatch(line) and not re.search(r"\d{3}|:", line)), "")


def _date(lines: Sequence[str], order: DateOrder) -> datetime.date | None:
    for above, line in zip(["", *lines], lines, strict=False):
        if "under appeal" in line.lower():
            break
        if _HEARING.search(above) and above.endswith((":", " on")):
            continue
        is_announced = re.fullmatch(r"judgment (?:given|delivered) on", above, re.IGNORECASE)
        if date := find_date(line if is_announced else _first(_DATED, [line]), order):
            return date
    return None


def neutral_citation(blocks: Sequence[Block]) -> str:
    lines = (line for line in _front_lines(blocks) if len(line) <= _PROSE)
    return next((match[1] for match in map(_NEUTRAL_CITATION.match, lines) if match), "")


def front_card(file: NamedFile, blocks: Sequence[Block], stated_title: str = "") -> Card:
    """`stated_title` is from the file's properties, which often hold a template's or a draft's name."""
    lines = [line for line in _front_lines(blocks) if len(line) <= _PROSE]
    citation = neutral_citation(blocks)
    # Courts that give neutral citations write the day first.
    date = _date(lines, "day-first" if citation and file.date_order == "unknown" else file.date_order)
    if not date and (sitting := _SITTING.search("\n".join(_front_lines(blocks)))):
        date = find_date(sitting[1])
    if stated_title in lines or _PARTIES.fullmatch(stated_title):
        title = stated_title if citation in stated_title else f"{stated_title} {citation}"
    elif name := _first(_CASE_NAME, lines):
        title = f"{name} {citation}".strip() + (f" ({date.day} {date:%B %Y})" if date else "")
    elif parties := _parties(lines) or _first(_SOLE_PARTY, lines):
        title = parties if citation in parties else f"{parties} {citation}"
    else:
        is_headed = bool(blocks) and blocks[0].kind is Kind.HEADING
        title = f"{file.stem} {citation}" if citation not in file.stem else file.stem
        title = blocks[0].text if is_headed and not citation else title
    return Card(file.id, title, date or stated_date(title, []), court=_first(_COURT, lines))


def _bulleted(block: Block) -> Block:
    """A bullet from a symbol font comes out as a dot of some kind, or as a private character."""
    match = None if block.number else _BULLET.match(block.text)
    return structs.replace(block, number="•", text=block.text[match.end() :]) if match else block


def described(file: NamedFile, blocks: Sequence[Block], stated_title: str = "") -> Document:
    text = "\n".join(f"{block.number}{block.text}" for block in blocks)
    if is_chinese(text):
        return text_document(Card(file.id, ""), text, untitled=file.stem)
    return Document(front_card(file, blocks, stated_title), tuple(map(_bulleted, blocks)))
