"""The name of the offence that an order describes."""

import re
from functools import lru_cache

from mapsite.law.taiwan.offence_names import OFFENCES

_LONGEST_DESCRIPTION = 160  # which also bounds the work of the patterns
_RULES = [(re.compile(offence.pattern), offence.name) for offence in OFFENCES]
_SPELLINGS = str.maketrans("壹貳參叁肆台", "一二三三四臺", "\0 「」")
# Words that say how, or how often, and not what.
_CIRCUMSTANCE = re.compile(
    r"^[又另均各，]+|共同|連續|，?[均各為]{0,2}累犯|，?[均各]?(?:共計?)?[一二三四五伍六陸七柒八捌九玖十拾\d]{1,4}罪(?=，|$)"
    r"|，?足以?生損害於.*|意圖為[^，]{2,8}?不法之?所有，?而?"
)
_STAGE = re.compile(r"，?而?(未遂)犯?|(預備)(?=犯|殺|強盜|放火)")
_ACCESSORY = re.compile(r"幫助(?!他人逃漏|逃漏|納稅)|教唆")
_HABITUAL = re.compile(r"，?為常業|常業")
_STATUTE = re.compile(r"^.*[條項款段]之(?![一二三四五六七八九\d]+第)")
_NAMED_OFFENCE = re.compile(
    r"(?:成年人[^，犯]{0,12}|法人之?(?:行為)?負責人|[^犯]{0,16}因執行業務，?)?(?:犯|(?!.*犯))(.{2,70}?)者?罪"
)
_PLAIN_NAME = re.compile(r"[\u4e00-\u9fff、]{2,36}")
_NO_NAME = re.compile("附[表件]|所示|[上下前]開|[上下]列|第.{1,6}[條項]|罪，")
# An offence that is known by its bare name, without 犯…罪.
_BARE_NAMES = {offence.name for offence in OFFENCES}


@lru_cache(maxsize=4096)
def offence_name(description: str) -> str | None:
    """Aiding, inciting and attempting stay in the name: an attempt must never read as the deed."""
    if len(description) > _LONGEST_DESCRIPTION:
        return None
    text = _CIRCUMSTANCE.sub("", description.translate(_SPELLINGS)).strip("，")
    stages = {match[1] or match[2] for match in _STAGE.finditer(description)}
    accessory, habitual = _ACCESSORY.search(text), _HABITUAL.search(text)
    text = _HABITUAL.sub("", _ACCESSORY.sub("", _STAGE.sub("", text))).strip("，")
    named = _NAMED_OFFENCE.fullmatch(text.removeprefix("以") if habitual else text)
    if named:
        if "罪、" in named[1] or "罪及" in named[1]:
            return None
        text = _STATUTE.sub("", named[1])
    elif habitual:
        text = text.removeprefix("以")
    name = next((match.expand(name) for rule, name in _RULES if (match := rule.search(text))), None)
    text = text.replace("，", "")
    if not name and (named or text in _BARE_NAMES) and _PLAIN_NAME.fullmatch(text):
        name = None if _NO_NAME.search(text) else text
    if not name:
        return None
    prefix = (accessory[0] if accessory else "") + "預備" * ("預備" in stages) + "常業" * bool(habitual)
    return prefix + name + "未遂" * ("未遂" in stages)
