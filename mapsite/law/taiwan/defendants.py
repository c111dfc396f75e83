"""Who stands accused, numbered in the order of the heading, and where the order names them."""

import re
from functools import lru_cache
from itertools import takewhile

_ROLE = re.compile(
    r"(?P<accused>(?:上訴人)?(?:即|兼)?被告(?:兼\w{0,4}代表人)?|(?:上一人)?代表人兼被告|兼\w{0,4}代表人)"
    r"|(?P<appellant>上訴人)(?!即)"
    r"|[\w（(]{0,8}?(?:公訴|聲請|自訴|辯護|代理|代表|輔佐|參與|告訴|被害|負責|第三|保佐)人"
    "|原告|[上右].{0,3}(?:人|被告)|共同|指定|選任|配偶"
)
_INTRODUCTION = re.compile(r"[上右][列開揭]|[上右](?:被告|上訴人)|.*(?:案件|判決如)|中華民國.{1,5}年")
_SPACED_OUT = re.compile(r"\S(?: \S(?!\S))+")
_HAN = "\u3400-\u9fff\ue000-\uf8ff\U00020000-\U0003ffff"
_PSEUDONYM = rf"[{_HAN}A-Za-zＡ-Ｚａ-ｚ]{{1,2}}?[○〇Ｏ]{{1,40}}"
_LATIN_NAME = re.compile(r"[A-Za-z][A-Za-zÀ-ɏ\u1e00-\u1eff .,'’-]{3,60}")
_HAN_NAME = re.compile(rf"[{_HAN}A-Za-zＡ-Ｚａ-ｚ][{_HAN}○〇Ｏ．‧·•・]{{1,29}}")
_AFTER_NAME = re.compile("原名|冒名|更名|又名|(?<=○)[男女住]|(?<=...)[男女]$")
_NO_NAME = re.compile(
    r"[號樓巷弄室衖]|檢察|律師|監獄|看守所|執行|羈押|身分|統一|民國|護照|居留|國民|.[籍國歲]$(?<=....)"
    "|^[住居籍設另現男女即之]|地區|[地住]址|送達|^(?:[臺台][灣北中南東]|大陸|中國|香港|澳門)|[縣省]"
)
_COMPANY = re.compile("(?:公司|商行|企業社|工程行|協會|診所|工廠)$")
_ALIAS = re.compile(rf"(?:中文(?:姓|譯)?名|原名|即)[：:]?([{_HAN}]{{2,4}})(?![{_HAN}.])")
_JOINER = re.compile(r"\0*(?:[、及]|，(?=\S○)) ?(?:被告)?")
# The people with whom a line of the order opens, whether or not the heading knows them.
_SUBJECTS = re.compile(
    rf"^(?:[一二三四五六七八九十\d]{{1,3}}、)?(?:被告)?((?:(?:{_PSEUDONYM}|[{_HAN}]{{2,3}})、){{0,30}}"
    rf"(?:[{_HAN}○]{{2,3}}?(?=\0*均?(?:共同|連續|幫助|犯|意圖|無罪))|{_PSEUDONYM}))",
    re.MULTILINE,
)
_NO_SUBJECT = re.compile(
    "^[又另均其被上前扣未本原如附偽]|共同|連續|幫助|成年|部分|所$|^[一二三四五六七八九十]+$"
)
_LONGEST_PERSONAL_NAME = 5
_MOST_DEFENDANTS = 500


@lru_cache(maxsize=4096)  # most are the same few pseudonyms
def _name_in(line: str) -> str:
    if latin := _LATIN_NAME.match(line):
        return latin[0].strip(" ,.")
    spaced = _SPACED_OUT.match(line)
    name = _HAN_NAME.match(spaced[0].replace(" ", "").rstrip("男女") if spaced else line)
    text = _AFTER_NAME.split(name[0])[0] if name else ""
    if line == f"{text}." and "○" not in text and not _COMPANY.search(text):
        return ""  # what is left of an address that the court cut short
    is_personal = len(text) <= _LONGEST_PERSONAL_NAME or re.search("[．‧·•・即○]", text)
    return text if _COMPANY.search(text) or (is_personal and not _NO_NAME.search(text)) else ""


@lru_cache(maxsize=4096)  # a heading is read for its people, and again for its order
def _labelled(line: str) -> tuple[re.Match[str] | None, str] | None:
    """Its role and what follows that; nothing if the parties end here."""
    compact = "".join(line.split())
    if _INTRODUCTION.match(compact):
        return None
    role = _ROLE.match(compact)
    for _ in role[0] if role else ():
        line = line.lstrip()[1:]
    return role, " ".join(line.split()).strip(" ：:")


def _accused_lines(heading: str) -> list[str]:
    """What follows each label of a defendant, and the unlabelled lines below it."""
    lines: list[str] = []
    appellants: list[str] = []  # defendants, unless the next label says that they prosecuted
    current: list[str] | None = None
    is_private_prosecution = "自訴" in heading
    for role, rest in filter(None, takewhile(bool, map(_labelled, heading.split("\n")))):
        if role:
            if role.string.startswith("即被告") or not (role[0].startswith("即") or is_private_prosecution):
                lines += appellants
            appellants = []
            # 被告兼 may be broken off before 代表人.
            is_accused = role["accused"] or (current is lines and lines[-1:] == ["兼"])
            current = lines if is_accused else appellants if role["appellant"] else None
        if current is not None:
            current.append(rest)
    return lines if is_private_prosecution else lines + appellants


class Defendants:
    """Courts mask names unevenly, so the order may say 甲○○ where the heading gives the name, or the reverse.

    One such stranger is the one defendant whom the order otherwise passes over. Several could be any of
    them, and are numbered after those of the heading.
    """

    def __init__(self, heading: str, order: str = "") -> None:
        self.numbers: dict[str, int] = {}
        self.count = 0
        for line in _accused_lines(heading)[: 4 * _MOST_DEFENDANTS]:
            if (name := _name_in(line)) and name not in self.numbers:
                self.count += 1
                for spelling in (name, name.replace(" ", ""), *name.split("即"), *_ALIAS.findall(line)):
                    if len(spelling) > 1:
                        self.numbers.setdefault(spelling, self.count)
        self.in_heading = self.count
        self._index()
        self._meet_strangers(order)

    def _index(self) -> None:
        self._lengths = sorted({len(name) for name in self.numbers}, reverse=True)
        self._initials = {name[0] for name in self.numbers}

    def _meet_strangers(self, order: str) -> None:
        names = dict.fromkeys(name for subjects in _SUBJECTS.findall(order) for name in subjects.split("、"))
        strangers = [
            name
            for name in list(names)[:_MOST_DEFENDANTS]
            if not (self._at(name, 0) or _NO_SUBJECT.search(name))
            and not any(known.startswith(name) and known[len(name)] != "○" for known in self.numbers)
        ]
        if not strangers:
            return
        passed_over = set(range(1, self.count + 1)) - set(self.named_in(order))
        if len(strangers) == len(passed_over) == 1:
            self.numbers[strangers[0]] = passed_over.pop()
        else:
            for name in strangers:
                if passed_over or not self.in_heading or "○" in name:
                    self.count += 1
                    self.numbers[name] = self.count
        self._index()

    def _at(self, text: str, position: int) -> str:
        for length in self._lengths:
            name = text[position : position + length]
            if name in self.numbers and not text.startswith("○", position + len(name)):
                return name
        return ""

    def listed_at(self, text: str, position: int) -> tuple[tuple[int, ...], int]:
        """The defendants named one after another from this position, and where the list ends."""
        numbers: list[int] = []
        end = position
        while text[position : position + 1] in self._initials and (name := self._at(text, position)):
            numbers.append(self.numbers[name])
            end = position + len(name)
            # In a table whose cells run together, names that merely touch are from different columns.
            if not (joiner := _JOINER.match(text, end)):
                break
            position = joiner.end()
        return tuple(dict.fromkeys(numbers)), end

    def named_in(self, text: str) -> tuple[int, ...]:
        if not any(map(text.__contains__, self._initials)):
            return ()
        names = (self._at(text, index) for index, initial in enumerate(text) if initial in self._initials)
        return tuple(dict.fromkeys(self.numbers[name] for name in names if name))
