"""One name for each Taiwanese law."""

import re
from functools import lru_cache

ALIASES = {
    "刑訴法": "刑事訴訟法",
    "民訴法": "民事訴訟法",
    "毒品條例": "毒品危害防制條例",
    "毒品危害防治條例": "毒品危害防制條例",
    "槍砲條例": "槍砲彈藥刀械管制條例",
    "槍炮彈藥刀械管制條例": "槍砲彈藥刀械管制條例",
    "兩岸人民關係條例": "臺灣地區與大陸地區人民關係條例",
    "個資法": "個人資料保護法",
    "家暴法": "家庭暴力防治法",
    "證交法": "證券交易法",
    "勞基法": "勞動基準法",
    "洗錢防治法": "洗錢防制法",
}
_ENDINGS = ("法", "條例", "通則", "細則", "規則")
# Names that hold a word by which the start of a name is otherwise found, or that often follow no such word.
_KNOWN = re.compile(
    "(?:陸海空軍刑法|監獄行刑法|刑法施行法|刑法|刑事訴訟法|民事訴訟法|民法|詐欺犯罪危害防制條例|組織犯罪防制條例"
    "|毒品危害防制條例|罰金罰鍰提高標準條例|臺灣地區與大陸地區人民關係條例|入出國及移民法|犯罪被害人(?:權益保障|保護)法"
    r"|性侵害犯罪防治法|兒童及少年\w{2,8}(?:法|條例)|[九七八]十\w?年罪犯減刑條例|96年罪犯減刑條例)\Z"
)
_BEFORE_NAME = re.compile(
    r".*(?:\W|依據?|依照|[係另均觸所]犯|^犯|違反|適用|修正[前後]之?|廢止前之?|行為時之?|現行|以及|[及暨與按]|[條項款段]之?(?!例))"
)
_NO_LAW = re.compile(r"^(?:[同該本上前新舊之]|.{0,1}$)|(?:方|無|違|不|合|非|依|修|立|司|適)法$|[\d第]")


def law_name(name: str) -> str:
    """中華民國刑法 as 刑法."""
    name = name.strip().replace("台", "臺").removeprefix("中華民國").replace("96年", "九十六年")
    return ALIASES.get(name, name)


@lru_cache(maxsize=4096)
def law_at_end(words: str) -> str | None:
    """The law whose name ends these few words."""
    if not words.endswith(_ENDINGS):
        return None
    words = words.replace("台", "臺")
    if known := _KNOWN.search(words):
        return law_name(known[0])
    before = _BEFORE_NAME.match(words)
    name = law_name(words[before.end() if before else 0 :])
    return None if len(name) > 20 or _NO_LAW.search(name) else name
