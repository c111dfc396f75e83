"""A judgment's outline, from its headings."""

import re
from typing import NamedTuple

from mapsite.annotations import Part, PartKind, Span


class Opening(NamedTuple):
    kind: PartKind
    pattern: str  # from the start of a line
    example: str


_NUMBER = r"(?:[一二三四五壹貳參叁肆甲乙丙][、.．] ?)?"
_END = r"(?:[:：]|$)"

BODY_OPENINGS = (
    Opening(PartKind.ORDER, rf"{_NUMBER}主\s?文{_END}", "一、主文："),
    Opening(
        PartKind.REASONS,
        rf"{_NUMBER}(?:犯罪之?)?事實[及與暨、]?(?:理由|證據)[\w、]{{0,12}}{_END}",
        "事實及理由",
    ),
    Opening(PartKind.FACTS, rf"{_NUMBER}(?:犯罪)?事\s?實(?:要[旨領]|摘要)?{_END}", "犯罪事實"),
    Opening(PartKind.REASONS, rf"(?:判決)?理\s?由(?:要[旨領])?{_END}", "理由"),
    Opening(
        PartKind.CLOSING, r"中\s?華\s?民\s?國[\w○ ]{1,7}年[\w ]{1,5}月[\w ]{1,5}日$", "中華民國99年1月2日"
    ),
)
ANNEX_OPENINGS = (
    Opening(
        PartKind.STATUTES,
        r"[【（(]?(?:附[錄記][^\n]{0,14}(?:法條|條文|法規)|附錄[:：]?$|(?:本案)?(?:論罪|所犯)\w{0,6}(?:法條|條文))",
        "附錄本案論罪科刑法條全文：",
    ),
    Opening(
        PartKind.INDICTMENT,
        r"(?:[【]?附件[^\n]{0,6}\n?)?[^\n，。]{0,16}檢察官(?:追加)?(?:起訴書|聲請簡易判決處刑書)",
        "附件：\n臺灣雲岬地方檢察署檢察官起訴書",
    ),
    Opening(PartKind.TABLE, r"[【（(]?(?:本判決|本院)?附\s?表(?![^\n]{0,12}所示)", "附表一："),
)


def _any_of(openings: tuple[Opening, ...]) -> re.Pattern[str]:
    # A literal line break to start with lets the search skip ahead, which ^ does not.
    return re.compile("\n(?:" + "|".join(f"({opening.pattern})" for opening in openings) + ")", re.MULTILINE)


_BODY, _ANNEX = _any_of(BODY_OPENINGS), _any_of(ANNEX_OPENINGS)
_SEQUENCE = [PartKind.HEADING, PartKind.ORDER, PartKind.FACTS, PartKind.REASONS, PartKind.CLOSING]


def find_parts(text: str) -> tuple[Part, ...]:
    """Parts that follow one another without a gap; none for a text without an order."""
    lines = "\n" + text  # so a match starts where its line does in `text`
    starts = [(PartKind.HEADING, 0)]
    for match in _BODY.finditer(lines):
        kind, current = BODY_OPENINGS[(match.lastindex or 1) - 1].kind, starts[-1][0]
        if _SEQUENCE.index(kind) > _SEQUENCE.index(current) and (len(starts) > 1 or kind is PartKind.ORDER):
            starts.append((kind, match.start()))
            if kind is PartKind.CLOSING:
                break
    if len(starts) == 1:
        return ()
    last_kind, last_start = starts[-1]
    if last_kind is PartKind.CLOSING:
        for match in _ANNEX.finditer(lines, last_start):
            kind, current = ANNEX_OPENINGS[(match.lastindex or 1) - 1].kind, starts[-1][0]
            # An indictment has tables and statutes of its own.
            if kind is not current and current is not PartKind.INDICTMENT:
                starts.append((kind, match.start()))
    ends = [start - 1 for _, start in starts[1:]] + [len(text)]
    return tuple(
        Part(kind, Span(start, end)) for (kind, start), end in zip(starts, ends, strict=True) if end > start
    )
