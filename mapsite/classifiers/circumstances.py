"""What a sentencing court looks for in Chinese facts: the record, the sums, and how it was done."""

import re

from mapsite.law.numerals import NUMBER, NUMERALS, PERIOD, period_in_months, to_number
from mapsite.text.chinese import fold

# Patterns are in simplified characters and read folded text.
_SENTENCE = re.compile("[^。\n]+[。\n]*")
_RECORD = re.compile(  # each starts with a plain character, which lets the search skip ahead
    "判决(?<!简易判决)|判处|前科|执行完毕|勒戒|戒治|假释|不起诉|缓起诉|确定(?!故意|犯意)|有期徒刑"
)
_RELAPSE = re.compile("讵|犹|竟|仍不|不知|未知")
_UNITS = ("元", "公克", "克", "公斤", "毫克", "次", "包", "颗", "件", "张", "人")
_QUANTITY = re.compile(rf"({NUMBER})(?:[．点]([{NUMERALS}]{{1,6}}))?[多余]?({'|'.join(_UNITS)})")
_PAST_TERM = re.compile("有期徒刑" + PERIOD)
_MONTH = re.compile(rf"([{NUMERALS}]{{1,4}})年([{NUMERALS}]{{1,2}})月")
_CUES = [
    re.compile(pattern)
    for pattern in """
    未遂|未得逞|未果|未得手 常业|为生|维生|为业 连续|概括 自首|投案 贩卖|营利|贩售 运输|私运
    改造手枪|改造枪|杀伤力
    制式 伪造[^。]{0,8}(?:支票|本票|有价证券) 伪钞|币券|纸币 放火|纵火|点燃 凶器 夜间|侵入|入户 结伙|把风
    不能抗拒|无法抗拒 死亡 杀人 重伤 共同|犯意联络 帮助 海洛因 安非他命|冰毒 抢夺|抢劫 公务之人|公务员
    精神耗弱 性交 脱免逮捕|防护赃物 附表 报缴|缴交 谅解|和解|赔偿 简易判决 并案|并办 查获 时
    """.split()  # noqa: SIM905
]
_ANY_CUE = re.compile("|".join(cue.pattern for cue in _CUES))
CUES = len(_CUES)


def deed_and_record(facts: str) -> tuple[str, str]:
    """What was done this time, and the earlier convictions that the facts recite; both folded."""
    deed, record = [], []
    for sentence in _SENTENCE.findall(fold(facts)):
        marks = list(_RECORD.finditer(sentence))
        end = (sentence.find("，", marks[-1].end()) + 1 or len(sentence)) if marks else 0
        if marks and (relapse := _RELAPSE.search(sentence)):
            end = min(end, relapse.start()) if relapse.start() > marks[0].start() else 0
        record.append(sentence[:end])
        deed.append(sentence[end:])
    return "".join(deed), "".join(record)


def _amount(whole: str, decimals: str) -> float:
    if re.fullmatch(r"[0-9]+\.[0-9]+", whole):
        return float(whole)
    return (to_number(whole) or 0) + float("0.0" + "".join(str(to_number(d) or 0) for d in decimals)) * 10


def quantities(deed: str, record: str) -> list[float]:
    """The largest amount in each unit, the length of the record, and for how long the offending went on."""
    largest = dict.fromkeys(_UNITS, 0.0)
    for whole, decimals, unit in _QUANTITY.findall(deed):
        largest[unit] = min(max(largest[unit], _amount(whole, decimals)), 1e12)
    past = [period_in_months(term) or 0 for term in _PAST_TERM.finditer(record)] or [0]
    months = {12 * (to_number(year) or 0) + (to_number(month) or 0) for year, month in _MONTH.findall(deed)}
    return [
        *largest.values(),
        *(len(deed), len(record), sum(map(bool, past)), max(past), past[-1], sum(past)),
        *(record.count("假释"), record.count("执行完毕")),
        *(len(months), max(months, default=0) - min(months, default=0)),
    ]


def cues(deed: str) -> list[int]:
    found = "。".join(_ANY_CUE.findall(deed))  # one pass over the whole, and many over these few words
    return [len(cue.findall(found)) for cue in _CUES]
