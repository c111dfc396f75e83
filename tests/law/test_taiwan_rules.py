"""Every rule's own example, and the small readers beneath the order."""

import re

import pytest

from mapsite.law.numerals import to_number
from mapsite.law.taiwan import parts, penalties, verdicts
from mapsite.law.taiwan.articles import articles_in
from mapsite.law.taiwan.case_numbers import find_case_numbers
from mapsite.law.taiwan.layout import unwrap
from mapsite.law.taiwan.offence_names import OFFENCES, Offence
from mapsite.law.taiwan.offences import offence_name


@pytest.mark.parametrize("offence", OFFENCES, ids=lambda offence: offence.example)
def test_each_offence_is_named_by_its_own_rule(offence: Offence) -> None:
    match = re.search(offence.pattern, offence.example.replace("貳", "二"))
    assert match
    assert offence_name(offence.example) == match.expand(offence.name)


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("共同連續竊盜，累犯", "竊盜"),
        ("犯竊盜罪，共貳罪", "竊盜"),
        ("殺人，未遂", "殺人未遂"),
        ("幫助犯詐欺取財罪", "幫助詐欺取財"),
        ("以犯竊盜罪為常業", "常業竊盜"),
        ("犯燈塔管理法第九條第一項之擅自熄燈罪", "擅自熄燈"),
        ("犯如附表所示之罪", None),
        ("違反不得靠近林雲岬之規定", None),
    ],
)
def test_offence_names(description: str, name: str | None) -> None:
    assert offence_name(description) == name


@pytest.mark.parametrize("wording", penalties.WORDINGS)
def test_each_penalty_wording(wording: penalties.Wording) -> None:
    pronouncement = penalties.PRONOUNCEMENT.match(wording.example)
    assert pronouncement
    assert [s.kind for s in penalties.penalties_after(pronouncement, len(wording.example))] == [wording.kind]


@pytest.mark.parametrize("formula", verdicts.FORMULAS)
def test_each_verdict_formula(formula: verdicts.Formula) -> None:
    assert verdicts.outcome_of(formula.example) is formula.outcome


@pytest.mark.parametrize("opening", parts.BODY_OPENINGS + parts.ANNEX_OPENINGS)
def test_each_opening_of_a_part(opening: parts.Opening) -> None:
    before = "主文\n無罪。\n" + "中華民國99年1月2日\n" * (opening in parts.ANNEX_OPENINGS)
    assert parts.find_parts(before + opening.example)[-1].kind is opening.kind


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("一百八十五", 185),
        ("拾貳", 12),
        ("壹萬零伍佰", 10500),
        ("二〇八一", 2081),
        ("3萬6千", 36000),
        ("1.5万", 15000),
        ("廿一", 21),
        ("一百零三", 103),
        ("一千五", None),
        ("參參拾", None),
        ("9" * 23, None),
        ("", None),
    ],
)
def test_numerals(text: str, number: int | None) -> None:
    assert to_number(text) == number


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("中華民國刑法第一百八十五條之三、第四十一條第一項前段", "刑法 185-3, 刑法 41"),
        ("刑法第185條之3第1項，陸海空軍刑法第54條", "刑法 185-3, 陸海空軍刑法 54"),
        ("刑法第28、55條", "刑法 28, 刑法 55"),
        ("刑法第11條，毒品危害防治條例第10條及同法第47條", "刑法 11, 毒品危害防制條例 10, 刑法 47"),
        ("刑法第339條之三人以上詐欺罪", "刑法 339"),
        ("依刑事訴訴法第449條", "刑事訴訟法 449"),
        ("應依燈塔管理法第9條", "燈塔管理法 9"),
        ("刑法第2條，契約第5條、第6條", "刑法 2"),
    ],
)
def test_articles(passage: str, expected: str) -> None:
    assert ", ".join(f"{law} {number}" for law, number, _ in articles_in(passage)) == expected


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("參照最高法院19年上字第9901號判例", ["最高法院 19年度上字第9901號"]),
        ("台灣台北地方法院九十二年度訴字第九九○一號", ["臺灣臺北地方法院 92年度訴字第9901號"]),
        (
            "最高法院88年度台上字第9901號、89年度台非字第9902號",
            ["最高法院 88年度臺上字第9901號", "最高法院 89年度臺非字第9902號"],
        ),
        ("臺灣臺北地方法院檢察署92年度偵字第9901號", []),
        ("內政部92年3月4日台內字第0920009901號函", []),
        ("另案92年度訴字第9901號", []),
    ],
)
def test_case_numbers(text: str, keys: list[str]) -> None:
    assert [key for _, key in find_case_numbers(text)] == keys


def test_the_courts_private_numerals_are_restored() -> None:
    assert unwrap("第二\uf7af八號，\ue372月")[0].text == "第二〇八號，叁月"
