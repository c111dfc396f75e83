"""The articles that a court applies: in its finding of the offence, its last paragraph and its appendix."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from mapsite.annotations import Article, Origin, Part, PartKind, Span, one_each
from mapsite.law.numerals import NUMBER, article_number
from mapsite.law.taiwan.law_names import law_at_end
from mapsite.law.taiwan.order import without_asides

_ARTICLE = re.compile(
    rf"第?(?P<listed>(?:{NUMBER}、){{0,8}})(?P<number>{NUMBER})(?:[之-](?P<inner>{NUMBER}))?條"
    rf"(?:之(?P<suffix>{NUMBER})(?![人級項款]|般))?"
)
_SAME_LAW = re.compile(r"(?:同|該|本|上開|前開|前揭|上揭)(法|條例)\Z")
# Between two articles of one law stand only paragraphs, punctuation and the name of an offence.
_SAME_LIST = re.compile(r"(?:.*[、，,；及與暨和或]|.*[項款段書])?(?:修正[前後]之?|現行)?", re.DOTALL)
_OTHER_LAW = re.compile("法(?!定|院|官)|條例|規則|要點|事項")
# Found from its last character, which is rarer than its first.
_FINDING = re.compile(
    r"[犯:：](?:(?<=[係觸]犯)|(?<=所為犯)|(?<=所為[，均各]犯)|(?<=所為，[均各]犯)"
    r"|(?:(?<=被告犯)|(?<=被告均犯)|(?<=被告\w人犯)|(?<=被告\w人均犯))(?=[^，。罪]{2,14}第)"
    r"|(?:(?<=處罰條文[:：])|(?<=適用法[條律][:：])|(?<=適用之法[條律][:：]))\n?)"
)
_NOT_THE_COURTS_VIEW = re.compile(
    "公訴|起訴|聲請|檢察官|意旨|原審|原判決|嫌|辯|如|倘|若|前因|曾|縱"
    r"|(?:[係所]指[^，；）]{0,12}|疑)觸\Z"  # a definition or a suspicion: 所稱性侵害犯罪，係指觸犯…
)
_ALLEGED = re.compile("罪嫌|涉犯|非屬|云云|等語|[容尚]有(?:誤會|未洽)")
_IN_ORDER = re.compile(r"(?<!所)犯([^\n，。；]{2,50}?)罪，")
_APPENDED = re.compile(r"\n([^\n，。]{2,30}?條[^\n，。]{0,16})(?=\n|$)")
_LONGEST_PASSAGE = 1200

_Mention = tuple[str, str, tuple[int, int]]  # the law, the number, and where in the passage


def articles_in(passage: str) -> Iterator[_Mention]:
    """Every article of a passage whose law is clear."""
    passage = without_asides(passage)
    laws: list[str] = []
    law, position = None, 0
    for match in _ARTICLE.finditer(passage):
        before = passage[position : match.start()].replace("\0", "").rstrip(" 」》")
        position = match.end()
        if same := _SAME_LAW.search(before[-4:]):
            law = next((name for name in reversed(laws[-20:]) if name.endswith(same[1])), law)
        elif named := law_at_end(before[-40:]):
            law = named
            laws.append(law)
        elif _OTHER_LAW.search(before[-8:]) or not _SAME_LIST.fullmatch(before[-40:]):
            law = None
        if not law:
            continue
        listed, last, inner, suffix = match.groups()
        for number in (*map(article_number, listed.split("、")[:-1]), article_number(last, suffix or inner)):
            if number:
                yield law, number, match.span()


@lru_cache(maxsize=4096)  # half of them are a formula that came before
def _remembered_in(passage: str) -> list[_Mention]:
    return list(articles_in(passage))


def _sentence_start(text: str, floor: int, position: int) -> int:
    floor = max(floor, position - _LONGEST_PASSAGE)
    return max(floor, text.rfind("。", floor, position) + 1, text.rfind("\n", floor, position) + 1)


def _passages(text: str, parts: Iterable[Part], is_conviction: bool) -> Iterator[Span]:
    for kind, (start, end) in parts:
        if kind in (PartKind.FACTS, PartKind.REASONS):
            floor = start
            for finding in _FINDING.finditer(text, start, end) if is_conviction else ():
                if finding.start() < floor:
                    continue
                opening = _sentence_start(text, start, finding.start())
                stop = text.find("。", finding.end(), min(end, finding.end() + _LONGEST_PASSAGE))
                floor = max(stop, finding.end())
                is_own = not _NOT_THE_COURTS_VIEW.search(text, opening, finding.start())
                if is_own and stop > 0 and not _ALLEGED.search(text, finding.end(), stop):
                    yield Span(finding.end(), stop)
            if (last := text.rfind("如主文", start, end)) > 0:
                yield Span(_sentence_start(text, start, last), last)
        elif kind is PartKind.ORDER and is_conviction:
            yield from (Span(*offence.span(1)) for offence in _IN_ORDER.finditer(text, start, end))
        elif kind is PartKind.STATUTES and is_conviction:
            yield from (Span(*line.span(1)) for line in _APPENDED.finditer(text, start, end))


def articles_applied(text: str, parts: Iterable[Part], is_conviction: bool) -> tuple[Article, ...]:
    return one_each(
        Article(law, number, Origin.TEXT, Span(offset + start, offset + end))
        for offset, stop in _passages(text, parts, is_conviction)
        for law, number, (start, end) in _remembered_in(text[offset:stop])
    )
