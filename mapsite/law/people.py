"""The people whom a Chinese judgment names, and the ways in which their names are kept out of sight."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from msgspec import structs

from mapsite.document import Card, Document, Kind, without_names
from mapsite.text import chinese
from mapsite.text.language import family

MOST_NAMES = 2000  # in one document

_SURNAMES = (
    "陳陈林黃黄張张李王吳吴劉刘蔡楊杨鄭郑郭洪邱廖賴赖徐周葉叶蘇苏莊庄呂吕江蕭萧羅罗潘朱鍾钟鐘彭游詹胡沈余盧卢梁"
    "趙赵顏颜柯翁魏孫孙戴范宋鄧邓杜傅侯曹薛丁卓阮馬马董溫温唐藍蓝蔣蒋石古紀纪姚馮冯歐欧程湯汤田康姜白汪鄒邹尤巫"
    "黎涂龔龚韓韩袁金童陸陆夏柳邵錢钱伍倪譚谭駱骆熊甘秦顧顾毛章史官俞雷粘饒饶闕凌崔尹孔辛武辜陶段龍龙韋韦葛池孟"
    "褚殷麥麦賀贺賈贾莫管包丘梅裴樊房佘花安魯鲁塗穆柴鄺聶聂喬乔郝閻阎岳齊齐耿焦覃翟苗牛邢卜祝舒靳鮑鲍龐庞兰蒲"
    "凃谷練繆佟蘭糜苑卞甯鄔邬岑冉滕閔"
)
_DOUBLE_SURNAMES = ("歐陽", "欧阳", "司馬", "諸葛", "上官", "張簡", "范姜")
# These are everyday words as well, as in 被告曾施用 and 證人何時.
_DOUBTFUL_SURNAMES = "曾許许謝谢何高簡简施方連连嚴严任于萬万文"
_RELATIVES = [whose + who + end for whose in "之其" for who in "妻夫子女父母兄弟姊妹" for end in ("", "親")]
_PARTIES = (
    "被告|被告人|被 告|原告|原 告|原告人|原 告人|告訴人|被害人|證人|证人|上訴人|上诉人|聲請人|相對人"
    "|自訴人|自诉人|受刑人|債權人|債務人|代理人|共犯|同案犯|同伙|少年|訴外人|案外人|友人|員警|警員"
    "|失主|車主|店主|店员|店員|店長|死者|配偶|男友|女友|戶名|負責人|代表人|代表人為"
)
_ROLES = [*_PARTIES.split("|"), *_RELATIVES]
_HAN = "[\u3400-\u9fff\ue000-\uf8ff]"
_NAME = rf"(?:{'|'.join(_DOUBLE_SURNAMES)}|[{_SURNAMES}{_DOUBTFUL_SURNAMES}]){_HAN}{{1,2}}"
# Nine people in ten bear one of these, and few words start with one.
_USUAL_SURNAMES = _SURNAMES[: _SURNAMES.index("阮")]
_TAKES_PART = r"[（(]有?(?:提告|告訴|未提告|另|由本院|由檢)|等?訴由"
_LIKE_A_NAME = re.compile(f"[{_USUAL_SURNAMES}{_DOUBTFUL_SURNAMES}](?<=(?=(.{_HAN}{{2}})({_TAKES_PART})?).)")
_JOINER = "(?:（[^（）]{1,20}）)?[、及與和]"
_GAPS = "：: \u3000"
_AFTER_A_ROLE = "|".join(
    f"(?<=(?:{'|'.join(role for role in _ROLES if len(role) == length)}){gap}.)"
    for gap in ("", f"[{_GAPS}]")
    for length in sorted(set(map(len, _ROLES)))
)
# Found from the surname, which is rarer than a role's first character.
_INTRODUCED = re.compile(
    f"[{_SURNAMES}{_DOUBTFUL_SURNAMES}{''.join(name[0] for name in _DOUBLE_SURNAMES)}]"
    f"(?<=[{_GAPS}{''.join(role[-1] for role in _ROLES)}].)(?:{_AFTER_A_ROLE})"
    f"(?<=(?=({_NAME}(?:{_JOINER}{_NAME}){{0,40}})).)"
)
_LISTED = re.compile(rf"({_NAME})(?:{_JOINER})?")
_TESTIFIES = "於警詢|於偵[查訊]|於本院|之證述|之指[訴述]"
# 證人即房東王小明於警詢時, and a rare surname where only a name can stand.
_TESTIFYING = re.compile(
    rf"人(?:(?<=證人)即[^，。、\n]{{1,16}}?(?=({_NAME})(?:於|在|證[述稱]|到庭|結證|{_TESTIFIES}))"
    rf"|(?<=[證訴害]人)(?=({_HAN}{{3}})(?:{_TESTIFIES})))"
)
# Where the sentence goes on. Few names hold one of these.
_GOES_ON = re.compile(
    "[於于之的所在等及與与並并係系是將将把被因就均亦則则即對对稱称述證证供某犯受遭後后前時时曾已未無无不"
    "部具到處处報报指提坦辯辩另既雖虽確确共持以或且而但乃該该其此為为由從从至給给向說说借使人]"
)
# Words that the dictionary lacks, or takes for names.
_NO_NAMES = {"陳明", "陳報", "陳述", "陳稱", "陳列", "簡式", "方值", "施用", "施暴", "施詐", "曾有", "曾施"}
_NO_NAMES |= {"曾透", "張貼", "钱包", "高雄", "周轉", "金融", "房內", "之父", "之母", "之子", "之女"}
_COUNTS = "一二三四五六七八九十兩两該该每多數数幾几"
_PLACES_AND_POSTS = "縣县鎮镇鄉乡區区村街路巷港長"
_TITLES = {
    "先生",
    "小姐",
    "太太",
    "女士",
    "經理",
    "律師",
    "醫師",
    "警官",
    "專員",
    "大哥",
    "支票",
    "发票",
    "發票",
}
_DEFENDANT_FIELDS = {"criminals", "defendant", "defendants", "accused", "被告", "被告人"}
_PEOPLE_FIELDS = _DEFENDANT_FIELDS | {"victim", "victims", "witness", "witnesses", "plaintiff", "parties"}
_PEOPLE_FIELDS |= {"原告", "被害人", "告訴人", "證人", "证人", "當事人", "当事人"}


def _name_at(letters: str, text: str) -> str:
    """The name that these letters start with, if any. A name is the same each time, and a word is not."""
    surname = 2 if letters.startswith(_DOUBLE_SURNAMES) else 1
    if "某" in letters or letters[:2] in _NO_NAMES:
        return ""
    is_doubtful = letters[0] in _DOUBTFUL_SURNAMES
    is_word = not letters.startswith(_DOUBLE_SURNAMES) and chinese.is_common_word(letters[:2])
    ending = _GOES_ON.search(letters, surname)
    if not (ending or is_doubtful or is_word):
        return letters
    uses = text.count(letters)
    if ending and (uses < 3 or uses < text.count(letters[:-1]) or is_word or letters[-1] in "於于之的等"):
        name = letters[: ending.start()]
        is_unlikely = len(name) <= surname or is_word or (is_doubtful and text.count(name) < 2)
        return "" if is_unlikely else name
    if is_word:
        is_steady = uses >= max(2, text.count(letters[:2]) / 2) and not chinese.is_common_word(letters)
        return letters if is_steady and not is_doubtful else ""
    return "" if is_doubtful and chinese.is_common_word(letters[1:]) and uses < 3 else letters


def _with_married_name(name: str, text: str) -> str:
    """A husband's surname before her own makes four characters."""
    if len(name) != 3 or name[1] not in _SURNAMES:
        return name
    start = text.find(name)
    longer = text[start : start + 4]
    is_steady = 2 <= text.count(longer) == text.count(name)
    return longer if is_steady and longer.isalpha() and not _GOES_ON.match(longer, 3) else name


def _could_be_a_name(letters: str) -> bool:
    return not (
        _GOES_ON.search(letters, 1)
        or letters[:2] in _NO_NAMES - {"陳明"}
        or letters[1:] in _TITLES
        or letters[-1] in _PLACES_AND_POSTS
        or "某" in letters
        or chinese.is_common_word(letters[:2])
        or chinese.is_common_word(letters)
    )


def _unintroduced(text: str) -> Iterator[str]:
    """Victims are often listed only in a table. Unlike a piece of a phrase, a name has varied neighbours."""
    places, shown = defaultdict(list), set()
    for match in _LIKE_A_NAME.finditer(text):
        places[match[1]].append(match.start())
        if match[2]:
            shown.add(match[1])
    for letters, starts in places.items():
        is_shown = letters in shown
        if not is_shown and (len(starts) < 2 or letters[0] in _DOUBTFUL_SURNAMES):
            continue
        before = {text[start - 1 : start] for start in starts}
        after = {text[start + 3 : start + 4] for start in starts}
        is_free = all(len(side) > 1 or not "".join(side).isalpha() for side in (before, after))
        is_count = letters[0] in "張张" and not before.isdisjoint(_COUNTS)  # 兩張發票 are two invoices
        is_in_table = is_shown and not "".join(before).isalpha() and "某" not in letters
        if is_in_table or ((is_shown or is_free) and not is_count and _could_be_a_name(letters)):
            yield letters


def names_in(text: str) -> list[str]:
    """Those that follow a word such as 被告, 告訴人 or 證人, alone or in a list, and those that recur."""
    lists = dict.fromkeys(_INTRODUCED.findall(text))
    candidates = list(dict.fromkeys(letters for listed in lists for letters in _LISTED.findall(listed)))
    names = dict.fromkeys(_name_at(letters, text) for letters in candidates[:MOST_NAMES])
    for described, bare in list(dict.fromkeys(_TESTIFYING.findall(text)))[:MOST_NAMES]:
        if described:
            names[_name_at(described, text)] = None
        elif bare[0] in _SURNAMES or not (_GOES_ON.search(bare) or chinese.is_common_word(bare[:2])):
            names["" if bare[-1] in "等均亦" else bare] = None
    names |= dict.fromkeys(name for name in islice(_unintroduced(text), MOST_NAMES) if name[:2] not in names)
    # 王明 is followed by one word here and another there.
    shortened = (name[:2] if name[:2] in names and text.count(name) < 2 else name for name in names if name)
    return list(dict.fromkeys(_with_married_name(name, text) for name in shortened))


def _listed(value: object) -> list[str]:
    items = (
        value if isinstance(value, list) else re.split("[;；、|]", value) if isinstance(value, str) else []
    )
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def _names_in_fields(fields: Mapping[str, object]) -> Iterator[str]:
    for key, value in fields.items():
        if isinstance(value, Mapping):
            yield from _names_in_fields(value)
        elif key.strip().lower() in _PEOPLE_FIELDS:
            yield from (name for name in _listed(value) if len(name) > 1)


def with_people(document: Document) -> Document:
    """Its card lists the people of a Chinese judgment, and its title names none of them."""
    card = document.card
    if card.is_legislation or family(card.language) != "zh":
        return document
    stated = (name for name in card.names if name not in _NO_NAMES)
    found = (*stated, *_names_in_fields(card.metadata), *names_in(document.text))
    card = replace(card, names=tuple(dict.fromkeys(found))[:MOST_NAMES])
    if not (card.court and card.title.startswith(card.court) and card.title.endswith(("號", "号"))):
        card = replace(card, title=without_names(card.title, card))
    return document.with_card(card)


def _anonymous(key: str, value: object, card: Card) -> object:
    if isinstance(value, Mapping):
        return {name: _anonymous(str(name), inner, card) for name, inner in value.items()}
    if key.strip().lower() in _DEFENDANT_FIELDS and (names := _listed(value)):
        return list(range(1, len(names) + 1))
    if isinstance(value, list):
        return [_anonymous(key, inner, card) for inner in value]
    return without_names(value, card) if isinstance(value, str) else value


def with_anonymous_fields(card: Card) -> Card:
    """Fields are exported in bulk, so defendants are numbered there and other people struck out."""
    if not card.metadata or card.is_legislation:
        return card
    return replace(card, metadata={key: _anonymous(key, value, card) for key, value in card.metadata.items()})


def with_names_masked(document: Document) -> Document:
    """At the same length, so that annotations still point at their words."""
    card = document.card
    if not card.names:
        return document
    lines = without_names(document.text, card).split("\n")
    blocks = [structs.replace(block, text=line) for block, line in zip(document.blocks, lines, strict=True)]
    for index, block in enumerate(blocks):
        # Headings and tables space a name out: 王　小　明.
        if block.kind in (Kind.FORMALITY, Kind.PREFORMATTED) or len(block.text) < 40:
            compact = "".join(block.text.split())
            if (hidden := without_names(compact, card)) != compact:
                letters = iter(hidden)
                blocks[index] = structs.replace(
                    block, text="".join(c if c.isspace() else next(letters) for c in block.text)
                )
    return Document(card, tuple(blocks))
