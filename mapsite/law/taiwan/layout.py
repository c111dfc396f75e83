"""Paragraphs from Chinese text that was hard-wrapped through words and numbers, as the courts do."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from mapsite.document import Block, Kind

_HAN = "\u3400-\u9fff"
_NUMERALS = "一二三四五六七八九十"
# Lines of prose are about 56 columns wide; outside this range a line was not ended by wrapping.
_WRAP_WIDTHS = range(40, 91)
_FULL_LINE = 0.8
_NEVER_WRAPPED = 1.6

_HEADING = re.compile(
    r"(?:主文|(?:犯罪)?事實(?:[及與]理由|及證據|、證據及理由)?(?:要[旨領])?|理由(?:要[旨領])?"
    r"|證據(?:並所犯法條|及所犯法條|名稱)?|所犯法條|附[件錄記].{0,16}|附表.{0,3})[:：]?"
)
_ROLE = re.compile(
    r"(?:[反再]?[審訴]?(?:公訴|聲請|上訴|被上訴|自訴|抗告|相對|參加|告訴|受刑|債[權務]|被害)人"
    r"|(?:反訴|再審|即)?[原被]告|(?:法定|訴訟|特別|自訴|複)?代[理表]人|(?:選任|指定)?辯護人|輔佐人"
    r"|(?:審判長|受命|陪席)?法官|(?:法院)?書記官|檢察官)"
)
_DATE_LINE = re.compile(rf"中華民國[\d{_NUMERALS}○〇零百]{{1,5}}年.{{1,3}}月.{{1,3}}日")
_OFFICE = re.compile("法官|書記官|檢察官")
_SIGNATURE = re.compile(rf".{{0,16}}(?:{_OFFICE.pattern})[^，。、；：]{{2,4}}")
_CLOSING = re.compile(r"(?:以上|上|右)[為]?正本|本件正本|如不服本|如對本判決|上列")
_ENDS_THE_HEADING = re.compile("^[上右]列|[，。]")
_MARKER = re.compile(
    rf"[{_NUMERALS}壹貳參叁肆伍陸柒捌玖拾甲乙丙丁]{{1,3}}、|[(（][{_NUMERALS}\d]{{1,3}}[)）]"
    r"|\d{1,2}[.、．](?!\d)|[\u2460-\u249b\u3220-\u3229\ue000-\uf8ff]"
)
_BOX = frozenset(map(chr, range(0x2500, 0x2580)))
_OPENS_A_ROW = _BOX - set("─━")  # a single ─ is the dash of a number plate
_TABLE_LINE = re.compile("[\u2502-\u257f]|[─━]{2}")
# How a heading, a date or a table's line starts. A signature has 官 and spaces; no other line is set apart.
_OPENS_A_BLOCK = _BOX | set("主犯事理證所附中")
_BRACKETS = "」）)"
_MAY_END_A_PARAGRAPH = frozenset("。：；" + _BRACKETS)
_PADDING = re.compile(rf" (?:(?=[{_HAN}，。、；：）」])|(?<=[{_HAN}，。、；：（「] ))")
_PRIVATE_NUMERALS = {"\ue372": "叁", "\ue373": "叁", "\uf7af": "〇"}  # the courts' own code points


def _widths(lines: Iterable[str]) -> list[int]:
    # A full-width character takes two columns and three bytes.
    return [(len(line) + len(line.encode())) // 2 for line in lines]


def _padding(line: str, bare: str) -> int:
    whole, own = _widths((line, bare))
    return whole - own


def _wrap_width(letters: list[str], widths: list[int]) -> int:
    narrowest, too_wide = _WRAP_WIDTHS.start, _WRAP_WIDTHS.stop
    prose = widths if _BOX.isdisjoint(letters) else compress(widths, [own not in _BOX for own in letters])
    ranked = sorted(prose)
    first, end = bisect_left(ranked, narrowest), bisect_left(ranked, too_wide)
    return ranked[(first + end) // 2] if first < end else too_wide


def is_hard_wrapped(text: str) -> bool:
    """Whether enough lines stop in mid-sentence at the margin."""
    lines = [line for line in map(str.rstrip, text.split("\n")) if line]
    pairs = zip(lines, _widths(lines), strict=True)
    cut = [line for line, width in pairs if width in _WRAP_WIDTHS and line[-1] not in "。：；！？」"]
    return len(cut) >= max(1, len(lines) / 8)


def _unspaced(line: str, label: re.Match[str]) -> str:
    """被　　告　甲○○ as 被告　甲○○."""
    letters = [index for index, character in enumerate(line) if not character.isspace()]
    rest = line[letters[label.end() - 1] + 1 :]
    return "\u3000".join([label[0], *rest.split()])


def _standalone(line: str, compact: str, in_heading: bool) -> Block | None:
    """The line as a block of its own, if it is no part of running text."""
    if len(compact) > 30 and not in_heading:
        return None
    if _HEADING.fullmatch(compact) and not re.search("[，。）)]", compact):
        return Block(Kind.HEADING, compact)
    if _DATE_LINE.fullmatch(compact):
        return Block(Kind.FORMALITY, compact)
    if in_heading and (role := _ROLE.match(compact)):
        return Block(Kind.FORMALITY, _unspaced(line, role))
    if in_heading:
        return Block(Kind.FORMALITY, "\u3000".join(line.split()))
    is_spaced_out = "官" in compact and len(line.split()) > 1 and _padding(line, compact) > 6
    if is_spaced_out and _SIGNATURE.fullmatch(compact):
        return Block(Kind.FORMALITY, _OFFICE.sub(lambda office: f"{office[0]}\u3000", compact, count=1))
    return None


@lru_cache(maxsize=4096)  # headings, parties, dates and signatures recur
def _set_apart(line: str, in_heading: bool) -> tuple[Block | None, bool]:
    """Also whether the heading goes on."""
    compact = "".join(line.split())
    in_heading = in_heading and not _ENDS_THE_HEADING.search(compact)
    if _TABLE_LINE.match(compact):
        return Block(Kind.PREFORMATTED, line), in_heading
    block = _standalone(line, compact, in_heading)
    return block, in_heading and not (block and block.kind is Kind.HEADING)


def _paragraph(first_line: str, starts: list[str]) -> Block:
    text = "".join(starts)
    if len(words := text.split()) > 1:
        text = _PADDING.sub("", " ".join(words))
    is_indented = first_line != starts[0] and _MARKER.match(text)
    indent = _padding(first_line, starts[0]) if is_indented else 0
    return Block(Kind.PARAGRAPH, text, "", min(indent // 2, 3))


def _goes_on_after(mark: str, line: str, start: str, is_at_margin: bool) -> bool:
    """Whether the line continues a full one that ends in this punctuation mark."""
    if mark in _BRACKETS:
        return not _MARKER.match(start)
    hangs = start != line
    return hangs and is_at_margin and not (_MARKER.match(start) or _CLOSING.match(start))


def unwrap(text: str) -> list[Block]:
    """The blocks of a hard-wrapped text."""
    for private, numeral in _PRIVATE_NUMERALS.items():
        text = text.replace(private, numeral)
    lines = list(filter(None, map(str.rstrip, text.splitlines())))
    starts, widths = list(map(str.lstrip, lines)), _widths(lines)
    letters = [start[0] for start in starts]
    margin = _wrap_width(letters, widths)
    narrowest, widest = math.ceil(_FULL_LINE * margin), int(_NEVER_WRAPPED * margin)
    blocks: list[Block] = []
    first = 0  # of the lines that are in no block yet
    # The court, the case number and the parties come before the first sentence.
    in_heading = bool(lines) and "法院" in lines[0] and "，" not in lines[0]
    for place, start in enumerate(starts):
        block = None
        if in_heading or ("官" in start and (" " in start or not start.isprintable())):
            block, in_heading = _set_apart(lines[place], in_heading)
        elif (letter := letters[place]) in _OPENS_A_BLOCK:
            if letter in _OPENS_A_ROW:
                block = Block(Kind.PREFORMATTED, lines[place])
            elif letter in _BOX or "，" not in start:
                block, in_heading = _set_apart(lines[place], in_heading)
        if first < place:
            width, mark = widths[place - 1], starts[place - 1][-1]
            if (
                block
                or not narrowest <= width <= widest
                or (
                    mark in _MAY_END_A_PARAGRAPH
                    and not _goes_on_after(mark, lines[place], start, abs(width - margin) <= 2)
                )
            ):
                blocks.append(_paragraph(lines[first], starts[first:place]))
                first = place
        if block:
            blocks.append(block)
            first = place + 1
    return [*blocks, _paragraph(lines[first], starts[first:])] if first < len(lines) else blocks
