"""One name for each Taiwanese law."""

import re
from difflib import get_close_matches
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
# Laws that courts often apply. They are found whatever precedes them, and in spite of a slip of the pen.
KNOWN = """
刑法 刑法施行法 陸海空軍刑法 監獄行刑法 刑事訴訟法 刑事訴訟法施行法 民法 民事訴訟法 行政訴訟法 家事事件法
罰金罰鍰提高標準條例 現行法規所定貨幣單位折算新臺幣條例 九十六年罪犯減刑條例 竊盜犯贓物犯保安處分條例
毒品危害防制條例 槍砲彈藥刀械管制條例 組織犯罪防制條例 詐欺犯罪危害防制條例 洗錢防制法 貪污治罪條例
懲治走私條例 懲治盜匪條例 妨害國幣懲治條例 妨害兵役治罪條例 替代役實施條例 國家安全法 入出國及移民法
臺灣地區與大陸地區人民關係條例 護照條例 戶籍法 公職人員選舉罷免法 總統副總統選舉罷免法 政府採購法
家庭暴力防治法 性騷擾防治法 性侵害犯罪防治法 跟蹤騷擾防制法 兒童及少年福利法 兒童及少年福利與權益保障法
兒童及少年性交易防制條例 兒童及少年性剝削防制條例 犯罪被害人保護法 個人資料保護法 電腦處理個人資料保護法
商標法 著作權法 公司法 商業會計法 稅捐稽徵法 銀行法 證券交易法 期貨交易法 動產擔保交易法 票據法
電子遊戲場業管理條例 道路交通管理處罰條例 道路交通安全規則 藥事法 電信法 森林法 水土保持法 廢棄物清理法
野生動物保育法 就業服務法 勞動基準法 職業安全衛生法 勞工安全衛生法 社會秩序維護法
""".split()  # noqa: SIM905
_KNOWN = re.compile(f"(?:{'|'.join(KNOWN)})\\Z")
_SLIP = 0.8  # how much of a known name must be there
_BEFORE_NAME = re.compile(
    r".*(?:\W|依據?|依照|[係另均觸所]犯|^犯|違反|適用|修正[前後]之?|廢止前之?|行為時之?|現行|以及|[及暨與按屬且而]|構成|論以|修正為|[條項款段]之?(?!例))"
)
_NO_LAW = re.compile(
    r"^(?:[同該本上前新舊之]|.{0,1}$)|(?:方|無|違|不|合|非|依|修|立|司|適)法$|[\d第]|新法|舊法|^[^憲]法$|^.條例"
)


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
    if len(name) > 20 or _NO_LAW.search(name):
        return None
    meant = get_close_matches(name, KNOWN, 2, _SLIP) if len(name) >= 4 and name not in KNOWN else [name]
    return name if not meant else meant[0] if len(meant) == 1 else None
