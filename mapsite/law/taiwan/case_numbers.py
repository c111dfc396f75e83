"""Court cases by number, in one spelling: 臺灣臺北地方法院 92年度訴字第2082號."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mapsite.annotations import Span
from mapsite.document import Card
from mapsite.law.numerals import to_number

_DISTRICTS = (
    "臺北|士林|新北|板橋|宜蘭|基隆|桃園|新竹|苗栗|臺中|彰化|南投|雲林|嘉義|臺南|高雄|橋頭|花蓮|臺東|屏東|澎湖"
)
_COURT = re.compile(
    f"(?=[{_DISTRICTS}福金連最智憲懲本])(?:"  # quicker than trying each name at each place
    rf"(?:臺灣)?(?P<district>{_DISTRICTS})(?:地方法院|地院)|(?:福建)?(?P<island>金門|連江)(?:地方法院|地院)"
    r"|(?:臺灣高等法院|臺灣高院|臺高院|高等法院)(?P<branch>(?:臺中|臺南|高雄|花蓮)分院)?"
    r"|(?P<city>臺中|臺南|高雄|花蓮)高分院|最高(?:行政)?法院|(?:臺北|臺中|高雄)高等行政法院|福建高等法院金門分院"
    r"|智慧財產(?:及商業)?法院|臺灣高雄少年(?:及家事)?法院|憲法法庭|懲戒法院|(?P<own>本院))"
)
_DIGITS = "0-9０-９一二三四五六七八九十百千零〇○Ｏ廿卅"
# Found from its end, 字第…號, which is rare and quick to look for.
_SERIAL = re.compile(
    rf"字第? ?([{_DIGITS}]{{1,8}})((?:[、，,及]第?[{_DIGITS}]{{1,8}}(?=[、，,及號])){{0,20}}) ?號"
)
_MORE_SERIALS = re.compile(rf"[{_DIGITS}]+")
_YEAR_AND_SERIES = re.compile(
    rf"(?<![{_DIGITS}])([{_DIGITS}]{{1,5}}) ?年度?(?!度)"
    r"([^\W\d年月日字第號]{1,7}(?:[(（][\w]{1,2}[)）]|[\u3220-\u3229\u2460-\u2473])?)\Z"
)
_SERIES_SPELLINGS = str.maketrans(
    {"台": "臺", **dict.fromkeys("()（）")}
    | {chr(0x3220 + index): numeral for index, numeral in enumerate("一二三四五六七八九十")}
)
_NOT_A_COURTS_SERIES = re.compile("偵|^(?:他|相|執|速|緩|撤緩偵|核|發查|蒞|上聲議|上職議|請上|警|檢)|函|署")
# What may stand between a court's name and the year, and between two cases of one court.
_AFTER_COURT = re.compile(
    r"(?:\w{0,4}?庭)?[，,]?(?:著有|亦著有|另案|前)?(?:於?(?:中華)?(?:民國)?\w{1,5}年\w{1,3}月\w{1,3}日)?"
    r"(?:所為之?|以|之)?[（(]?(?:民國)?"
)
_BETWEEN_CASES = re.compile(r"(?:[刑民]事)?(?:判決|判例|裁定)?(?:意旨)?(?:[、，,及與暨]|以及)(?:同院)?")
_REACH = 40


@lru_cache(maxsize=1000)
def court_name(text: str) -> str:
    """The court in full, without its division; a name that is not known is kept as it is."""
    text = "".join(text.split()).replace("台", "臺")
    court = _COURT.match(text)
    if not court:
        return text
    if court["district"]:
        return f"臺灣{court['district']}地方法院"
    if court["island"]:
        return f"福建{court['island']}地方法院"
    if court["city"]:
        return f"臺灣高等法院{court['city']}分院"
    if court[0].startswith(("臺灣高等", "臺灣高院", "臺高院", "高等")):
        return f"臺灣高等法院{court['branch'] or ''}"
    return court[0]


def case_key(court: str, year: int | str, series: str, number: int | str) -> str | None:
    """The same for every way of writing one case. The year and the number may be in Chinese numerals."""
    roc_year, serial = to_number(str(year)), to_number(str(number))
    if not (court and series and roc_year and serial and roc_year < 200):
        return None
    return f"{court_name(court)} {roc_year}年度{series.translate(_SERIES_SPELLINGS)}字第{serial}號"


def numbered_cases(text: str) -> Iterator[tuple[Span, str, str, str]]:
    """The span, year, series and serial number of each case, whether or not its court is named."""
    for serial in _SERIAL.finditer(text):
        start = _YEAR_AND_SERIES.search(text, max(0, serial.start() - 20), serial.start())
        if not start or _NOT_A_COURTS_SERIES.search(start[2]):
            continue
        yield Span(start.start(), serial.end(1) if serial[2] else serial.end()), start[1], start[2], serial[1]
        for more in _MORE_SERIALS.finditer(text, *serial.span(2)) if serial[2] else ():
            end = serial.end() if more.end() == serial.end(2) else more.end()
            yield Span(more.start(), end), start[1], start[2], more[0]


def find_case_numbers(text: str, own_court: str = "") -> Iterator[tuple[Span, str]]:
    """Each cited case whose court is clear, in order. 本院 is `own_court`, and left out without one."""
    court, previous_end = "", 0
    for span, year, series, serial in numbered_cases(text):
        start, reach = span.start, max(previous_end, span.start - _REACH)
        before = text[reach:start].replace("台", "臺")
        named = [match for match in _COURT.finditer(before) if _AFTER_COURT.fullmatch(before, match.end())]
        if named:
            court, start = own_court if named[-1]["own"] else named[-1][0], reach + named[-1].start()
        elif reach != previous_end or not _BETWEEN_CASES.fullmatch(before.removesuffix("第")):
            court = ""
        previous_end = span.end
        if key := case_key(court, year, series, serial):
            yield Span(start, span.end), key


_PARTIES_BEGIN = re.compile(r"\n[^\n]{0,6}?(?:人|原\s?告|被\s?告)|，")
_APPEAL = re.compile(
    "(?:不服|對於|對(?=本院)|案件，經(?=[臺台]灣高等))([^。]{0,400}?)(?:提起|管轄|處刑案號|上訴(?!\\w{0,4}字|更)|起訴案號|偵查案號|聲請案號|原聲請)"
)


def _keys_in_title(title: str, court: str) -> tuple[str, ...]:
    named = _COURT.match(title.replace("台", "臺")) or re.match(r"\w{2,12}?法院", title)
    keys = (case_key(named[0] if named else court, *number) for _, *number in numbered_cases(title))
    return tuple(dict.fromkeys(filter(None, keys)))


def own_keys(heading: str, card: Card) -> tuple[str, ...]:
    """The numbers at the top of a judgment, several if cases were joined. The catalogue's outranks them."""
    parties = _PARTIES_BEGIN.search(heading)
    top = heading[: parties.start() if parties else 200].replace("\u3000", "").replace("\n", "、")
    printed, catalogued = _keys_in_title(top, card.court), _keys_in_title(card.title[:300], card.court)
    return printed if set(catalogued) <= set(printed) else catalogued


def appealed_keys(heading: str, keys: tuple[str, ...]) -> tuple[str, ...]:
    """The judgments that the heading says are under appeal. Their number may stand far from their court."""
    appeal = _APPEAL.search(heading) if "上訴" in heading else None
    if not appeal or not keys:
        return ()
    words = appeal[1].replace("台", "臺")
    named = _COURT.search(words) or re.match(r"\w{2,12}?法院", words)
    if not named:
        return ()
    court = keys[0].split()[0] if named[0] == "本院" else named[0]
    below = (case_key(court, *number) for _, *number in numbered_cases(words))
    return tuple(dict.fromkeys(key for key in below if key and key not in keys))
