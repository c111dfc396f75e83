"""Chinese numbers as courts write them: 一百八十五, 壹萬貳仟, 九四, 1,000, 3萬6千."""

import re
from functools import lru_cache

_SPELLINGS = (
    "零〇○Ｏ0０ 一壹1１ 二貳贰弍兩两2２ 三參叁叄参3３ 四肆4４ 五伍5５ 六陸陆6６ 七柒7７ 八捌8８ 九玖9９"
)
_DIGITS = {digit: value for value, digits in enumerate(_SPELLINGS.split()) for digit in digits}
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_MYRIADS = {"萬": 10**4, "万": 10**4, "億": 10**8, "亿": 10**8}
_SCORES = str.maketrans({"廿": "二十", "卅": "三十", ",": None})
_TOO_LARGE = 10**15  # no court means it, and a dozen times it must still fit 64 bits
_DECIMAL = re.compile(r"(\d+\.\d+)([萬万億亿]?)")

NUMERALS = "".join([*_DIGITS, *_UNITS, *_MYRIADS, "廿卅"])
NUMBER = rf"[{NUMERALS}](?:[{NUMERALS}]|[,.](?=\d)){{0,23}}+"


def _below_myriad(text: str) -> int | None:
    total, last_unit, digits = 0, 10_000, ""
    for character in text:
        if character in _DIGITS:
            digits += str(_DIGITS[character])
            continue
        unit = _UNITS.get(character, last_unit)
        if unit >= last_unit or int(digits or 0) > 9 or (not digits and unit > 10):
            return None
        total, last_unit, digits = total + (int(digits or 0) or 1) * unit, unit, ""
    # 一千五 is 1,500 in speech and 1,005 by the letter.
    if total and digits and (int(digits) >= last_unit or (last_unit > 10 and len(digits) == 1)):
        return None
    return total + int(digits or 0)


def _value(text: str) -> int | None:
    text = text.translate(_SCORES)
    if not 0 < len(text) <= 48:
        return None
    if text.isdecimal():
        return int(text)
    if decimal := _DECIMAL.fullmatch(text):
        value = round(float(decimal[1]) * _MYRIADS.get(decimal[2], 1), 4)
        return int(value) if value.is_integer() else None
    total, last_unit, start = 0, 10**12, 0
    for index, character in enumerate(text):
        if unit := _MYRIADS.get(character):
            count = _below_myriad(text[start:index])
            if not count or unit >= last_unit:
                return None
            total, last_unit, start = total + count * unit, unit, index + 1
    rest = _below_myriad(text[start:])
    return None if rest is None or (total and rest and len(text) - start == 1) else total + rest


@lru_cache(maxsize=10_000)
def to_number(text: str) -> int | None:
    """None for what is no well-formed whole number, such as a slip of the clerk's pen."""
    value = _value(text)
    return value if value is not None and value < _TOO_LARGE else None


@lru_cache(maxsize=10_000)
def article_number(number: str, suffix: str | None = None) -> str | None:
    """一百八十五 and 三 as 185-3."""
    values = [to_number(part) for part in (number, suffix) if part]
    return "-".join(map(str, values)) if values and all(values) else None


# 壹年陸月, 一年零六个月, 壹月又拾伍日
PERIOD = (
    rf"(?=[{NUMERALS}])(?:(?P<years>{NUMBER})年[又零]?)?"
    rf"(?:(?P<months>{NUMBER})[個个]?月[又零]?)?(?:(?P<days>{NUMBER})[日天])?(?<=[年月日天])"
)


def period_in_months(period: re.Match[str]) -> float | None:
    """The length of a match of `PERIOD`, at thirty days to the month."""
    years, months, days = (to_number(period[unit] or "0") for unit in ("years", "months", "days"))
    if years is None or months is None or days is None or (years and months > 11):
        return None
    return 12 * years + months + (round(days / 30, 2) if days else 0) or None
