"""Who stands accused, numbered in the order of the heading, and where the order names them."""

import re

_ROLE = re.compile(
    r"(?P<accused>(?:上訴人)?(?:即|兼)?被告(?:兼\w{0,4}代表人)?|(?:上一人)?兼?代表人兼被告)"
    r"|(?P<appellant>上訴人)(?!即)"
    r"|[\w（(]{0,8}?(?:公訴|聲請|自訴|辯護|代理|代表|輔佐|參與|告訴|被害|負責|第三|保佐)人|原告|[上右].{0,3}人|共同"
)
_INTRODUCTION = re.compile(r"[上右][列開揭]|[上右](?:被告|上訴人)|.*(?:案件|判決如)")
_SPACE = re.compile(r"\s+")
_LATIN_NAME = re.compile(r"[A-Za-z][A-Za-z .,'’-]{3,60}")
_HAN_NAME = re.compile(r"[^\W\d_a-z](?:[^\W\d_]|[○〇Ｏ．‧·•・\ue000-\uf8ff]){1,29}|[\ue000-\uf8ff]\w{1,3}")
_NO_NAME = re.compile(
    r"[號樓巷弄室]|檢察|律師|監獄|看守所|執行|羈押|身分|統一|民國|護照|國籍|^[住居籍設另現男女即（(]"
)
_ALIAS = re.compile(r"(?:中文(?:姓|譯)?名|原名|即)[：:]?([\u3400-\u9fff]{2,4})(?![\u3400-\u9fff])")
_JOINER = re.compile(r"\0*(?:[、及與和]|，(?=\S○))?(?:被告)?")
_LONGEST_PERSONAL_NAME = 5


def _name_in(line: str) -> str:
    if latin := _LATIN_NAME.match(line):
        return latin[0].strip(" ,.")
    words = line.split()
    # A name of two characters is spaced out to the width of three.
    word = "".join(words[:2]) if words and len(words[0]) == 1 else "".join(words[:1])
    name = _HAN_NAME.match(word)
    if not name:
        return ""
    text = name[0]
    if len(text) > 3 and text[-1] in "男女":
        text = text[:-1]
    if pseudonym := re.match(r"\w{1,2}○+(?=[男女住]|$)", text):
        return pseudonym[0]
    is_company = re.search("(?:公司|商行|企業社|工程行|協會|診所|工廠)$", text)
    is_personal = len(text) <= _LONGEST_PERSONAL_NAME or re.search("[．‧·•・即]", text)
    return text if is_company or (is_personal and not _NO_NAME.search(text)) else ""


def _accused_lines(heading: str) -> list[str]:
    """What follows each label of a defendant, and the unlabelled lines below it."""
    lines: list[str] = []
    appellants: list[str] = []  # defendants, unless the next label says that they prosecuted
    current: list[str] | None = None
    is_private_prosecution = "自訴" in heading
    for line in heading.split("\n"):
        compact = _SPACE.sub("", line)
        if _INTRODUCTION.match(compact):
            break
        if role := _ROLE.match(compact):
            if appellants and (
                compact.startswith("即被告") or not (compact.startswith("即") or is_private_prosecution)
            ):
                lines += appellants
            appellants = []
            current = lines if role["accused"] else appellants if role["appellant"] else None
            for _ in role[0]:
                line = line.lstrip()[1:]
        if current is not None:
            current.append(_SPACE.sub(" ", line).strip(" ：:"))
    return lines if is_private_prosecution else lines + appellants


class Defendants:
    def __init__(self, heading: str) -> None:
        self.numbers: dict[str, int] = {}
        self.count = 0
        for line in _accused_lines(heading):
            name = _name_in(line)
            if name and name not in self.numbers:
                self.count += 1
                spellings = [name, name.replace(" ", ""), *name.split("即"), *_ALIAS.findall(line)]
                self.numbers = dict.fromkeys(filter(None, spellings), self.count) | self.numbers
                if self.count > 500:
                    break
        self._lengths = sorted({len(name) for name in self.numbers}, reverse=True)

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
        while name := self._at(text, position):
            numbers.append(self.numbers[name])
            end = position + len(name)
            joiner = _JOINER.match(text, end)
            position = joiner.end() if joiner else end
        return tuple(dict.fromkeys(numbers)), end

    def named_in(self, text: str) -> tuple[int, ...]:
        found = (self.numbers.get(self._at(text, position)) for position in range(len(text)))
        return tuple(dict.fromkeys(number for number in found if number))
