"""Invented orders, and what is read from them."""

import datetime

import pytest
from files import read_ruling

from mapsite.annotations import Outcome, PartKind, Ruling, Sentence
from mapsite.document import Card, Document
from mapsite.law.taiwan.heading import people_in
from mapsite.law.taiwan.layout import unwrap

TWO = "被告　甲○○\n乙○○"
THEFT = "甲○○竊盜，處有期徒刑參月。"
BY_TABLE = "甲○○犯如附表所示之罪，各處如附表所示之刑。"


def judgment(
    order: str,
    parties: str = "被告　甲○○",
    *,
    title: str = "臺灣雲岬地方法院刑事判決　112年度易字第9號",
    introduction: str = "上列被告因竊盜案件，本院判決如下：",
    reasons: str = "理由\n一、事證明確。",
    annex: str = "",
    year: int = 2023,
) -> Document:
    text = "\n".join([title, parties, introduction, "主　　文", order, reasons, "中華民國112年5月1日", annex])
    # Short lines, so that none is taken for a wrapped one.
    blocks = tuple(block for line in text.split("\n") for block in unwrap(line))
    return Document(Card("a", "", datetime.date(year, 5, 1), "zh-Hant"), blocks)


def brief(sentence: Sentence) -> str:
    size = sentence.months or sentence.days or sentence.amount
    flags = [flag for flag in ("commutable", "suspended", "combined") if getattr(sentence, flag)]
    return " ".join(
        map(str, filter(None, [sentence.defendant, sentence.kind, size, sentence.currency, *flags]))
    )


def sentences(ruling: Ruling) -> list[str]:
    return [brief(sentence) for sentence in ruling.sentences]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("甲○○竊盜，累犯，處有期徒刑壹年貳月。", ["1 imprisonment 14"]),
        ("甲○○竊盜，處拘役伍拾日，如易科罰金，以新臺幣壹仟元折算壹日。", ["1 detention 50 commutable"]),
        ("甲○○犯賭博罪，處罰金新臺幣3,000元。緩刑貳年。", ["1 fine 3000 TWD suspended"]),
        ("甲○○殺人，處無期徒刑，褫奪公權終身。乙○○殺人，處死刑。", ["1 life", "2 death"]),
        ("甲○○、乙○○共同竊盜，各處拘役拾日。", ["1 detention 10", "2 detention 10"]),
        ("甲○○、乙○○共同竊盜，乙○○累犯，各處拘役拾日。", ["1 detention 10", "2 detention 10"]),
        (
            "甲○○、乙○○共同竊盜，甲○○處拘役拾日、乙○○處拘役伍日，如易科罰金，均以壹仟元折算，各緩刑貳年。",
            ["1 detention 10 commutable suspended", "2 detention 5 commutable suspended"],
        ),
        ("甲○○、乙○○共同竊盜，各處拘役拾日，乙○○緩刑貳年。", ["1 detention 10", "2 detention 10 suspended"]),
        (
            "甲○○竊盜，處有期徒刑柒月，扣案鑰匙沒收；又故買贓物，處有期徒刑參月。應執行有期徒刑玖月。",
            ["1 imprisonment 7", "1 imprisonment 3", "1 imprisonment 9 combined"],
        ),
        (
            "甲○○幫助犯洗錢罪，處有期徒刑貳月，併科罰金新臺幣壹萬元，罰金如易服勞役，以新臺幣壹仟元折算壹日。",
            ["1 imprisonment 2", "1 fine 10000 TWD"],
        ),
        (
            "甲○○竊盜，處有期徒刑捌月，減為有期徒刑肆月，如易科罰金，以壹仟元折算壹日。",
            ["1 imprisonment 4 commutable"],
        ),
        ("甲○○竊盜，處拘役拾日。緩刑貳年，並應向公庫支付新臺幣伍萬元。", ["1 detention 10 suspended"]),
        ("原判決關於甲○○處有期徒刑參年部分撤銷。\n甲○○無罪。", []),
        # What is unclear is left out.
        ("甲○○、乙○○共同竊盜，各處有期徒刑參月、肆月。", []),
        ("甲○○、乙○○共同竊盜，某丙處拘役拾日。", []),
        ("甲○○竊盜，處拘役參參拾日。", []),
        ("甲○○竊盜，處有期徒刑壹年半。", []),
    ],
)
def test_sentences_are_read_for_each_defendant(order: str, expected: list[str]) -> None:
    assert sentences(read_ruling(judgment(order, TWO))) == expected


@pytest.mark.parametrize(
    ("order", "outcome", "verdicts"),
    [
        (THEFT, Outcome.CONVICTED, [(1, "convicted")]),
        ("甲○○竊盜，免刑。", Outcome.CONVICTED, [(1, "convicted")]),
        ("甲○○、乙○○均無罪。", Outcome.ACQUITTED, [(1, "acquitted"), (2, "acquitted")]),
        (THEFT + "\n乙○○無罪。", Outcome.MIXED, [(1, "convicted"), (2, "acquitted")]),
        (THEFT + "其餘被訴部分免訴。", Outcome.MIXED, [(1, "convicted"), (1, "dismissed")]),
        ("乙○○部分：\n本件公訴不受理。", Outcome.DISMISSED, [(2, "dismissed")]),
        ("本件公訴不受理。", Outcome.DISMISSED, [(None, "dismissed")]),
        ("上訴駁回。", Outcome.APPEAL_DISMISSED, [(None, "appeal dismissed")]),
        ("原判決撤銷，發回臺灣高等法院。", Outcome.QUASHED, [(None, "quashed")]),
        ("原判決關於乙○○部分撤銷。\n乙○○無罪。", Outcome.QUASHED, [(2, "quashed"), (2, "acquitted")]),
        ("原判決關於竊盜無罪部分；及侵占部分，均撤銷。", Outcome.QUASHED, [(None, "quashed")]),
        ("甲○○之緩刑宣告撤銷。", None, []),
    ],
)
def test_outcomes(order: str, outcome: Outcome | None, verdicts: list[tuple[int | None, str]]) -> None:
    ruling = read_ruling(judgment(order, TWO))
    assert (ruling.outcome, [verdict[:2] for verdict in ruling.verdicts]) == (outcome, verdicts)


def test_an_appeal_says_what_it_set_aside_and_whether_wholly() -> None:
    introduction = "上列上訴人因竊盜案件，不服本院中華民國111年3月2日111年度簡字第70號判決，提起上訴："
    whole = read_ruling(judgment("原判決撤銷。\n" + THEFT, "上訴人\n即被告　甲○○", introduction=introduction))
    assert whole.case_keys == ("臺灣雲岬地方法院 112年度易字第9號",)
    assert whole.appeal_from == ("臺灣雲岬地方法院 111年度簡字第70號",)
    assert not whole.quashed_in_part
    assert read_ruling(judgment("原判決關於刑之部分撤銷。")).quashed_in_part


def test_an_old_fine_without_a_currency_is_in_silver_yuan() -> None:
    assert sentences(read_ruling(judgment("甲○○賭博，處罰金伍佰元。", year=2005))) == [
        "1 fine 500 silver yuan"
    ]


@pytest.mark.parametrize("heading", ["理由", "本院的看法"])
def test_a_prior_conviction_is_not_the_sentence(heading: str) -> None:
    reasons = f"{heading}\n甲○○前因搶奪，經法院判決，處有期徒刑壹年確定。"
    assert sentences(read_ruling(judgment(THEFT, reasons=reasons))) == ["1 imprisonment 3"]


@pytest.mark.parametrize("kind", ["民事判決", "刑事附帶民事訴訟判決", "刑事裁定"])
def test_civil_cases_and_rulings_have_no_outcome(kind: str) -> None:
    ruling = read_ruling(judgment("上訴駁回。\n" + THEFT, title=f"臺灣雲岬地方法院{kind}"))
    assert (ruling.outcome, ruling.charges, ruling.sentences) == (None, (), ())
    assert not ruling.is_criminal


def test_a_pseudonym_is_matched_only_when_one_defendant_is_left_for_it() -> None:
    parties = "被告　林雲岬\n陳南汐"
    one = read_ruling(judgment("林雲岬無罪。\n" + THEFT, parties))
    assert sentences(one) == ["2 imprisonment 3"]
    both = read_ruling(judgment("乙○○無罪。\n" + THEFT, parties))
    assert (sentences(both), both.defendants_in_heading) == (["4 imprisonment 3"], 2)


BOXED = """附表：
┌──┬────────┐
│編號│主文            │
├──┼────────┤
│一  │甲○○犯竊盜罪，│
│    │處有期徒刑壹年  │
│    │貳月。          │
├──┼────────┤
│二  │甲○○犯侵占罪，│
│    │處拘役拾日。    │
└──┴────────┘"""
FLAT = "附表：\n編號事實主文1取走單車甲○○犯竊盜罪，處有期徒刑壹年貳月。2未還相機甲○○犯侵占罪，處拘役拾日。"


@pytest.mark.parametrize("annex", [BOXED, FLAT, FLAT.replace("。", "")])
def test_sentences_in_a_table(annex: str) -> None:
    document = judgment(BY_TABLE, annex=annex)
    ruling = read_ruling(document)
    assert sentences(ruling) == ["1 imprisonment 14", "1 detention 10"]
    assert [charge.name for charge in ruling.charges] == ["竊盜", "侵占"]
    assert document.text[slice(*ruling.sentences[1].span or (0, 0))] == "處拘役拾日"
    assert ruling.parts[-1].kind is PartKind.TABLE


@pytest.mark.parametrize(
    "annex",
    [
        FLAT.replace("主文", "原審主文本院主文"),
        FLAT.replace("附表", "附表二"),
        "附表：\n編號事實1共犯丙○○（業經判處有期徒刑壹年）取走單車",
    ],
)
def test_a_table_of_other_sentences_is_not_read(annex: str) -> None:
    assert not read_ruling(judgment(BY_TABLE, annex=annex)).sentences


def test_a_name_in_the_next_column_does_not_share_the_sentence() -> None:
    order = BY_TABLE.replace("甲○○", "甲○○、乙○○")
    annex = "附表：\n編號收款人主文1乙○○甲○○犯竊盜罪，處拘役拾日。"
    assert sentences(read_ruling(judgment(order, TWO, annex=annex))) == ["1 detention 10"]


def test_an_address_is_no_defendant() -> None:
    parties = "被告　甲○○\n大陸地區\n雲岬市南.\n乙○○"
    assert sentences(read_ruling(judgment("乙○○竊盜，處拘役拾日。", parties))) == ["2 detention 10"]


def test_a_companys_representative_may_be_a_defendant_too() -> None:
    parties = "被告　雲岬有限公司\n被告　兼\n代表人　甲○○\n被告　乙○○"
    assert sentences(read_ruling(judgment("乙○○竊盜，處拘役拾日。", parties))) == ["3 detention 10"]


def test_articles_come_from_the_courts_own_finding() -> None:
    reasons = (
        "理由\n公訴意旨認被告係犯刑法第325條之罪。\n核被告所為，係犯刑法第320條第1項之竊盜罪。\n"
        "依刑事訴訟法第299條，判決如主文。"
    )
    ruling = read_ruling(judgment(THEFT, reasons=reasons))
    assert [article[:2] for article in ruling.articles] == [("刑法", "320"), ("刑事訴訟法", "299")]


@pytest.mark.parametrize("lead", ["本法所稱暴力犯罪，係指", "所謂重罪，所指包含", "該公司疑"])
def test_an_article_in_a_definition_or_a_suspicion_is_not_applied(lead: str) -> None:
    reasons = f"理由\n{lead}觸犯刑法第271條之罪。\n被告係指揮之人，所為觸犯刑法第320條第1項之竊盜罪。"
    ruling = read_ruling(judgment(THEFT, reasons=reasons))
    assert [article[:2] for article in ruling.articles] == [("刑法", "320")]


def test_names_that_are_spaced_out_or_run_on_are_found() -> None:
    blocks = unwrap("臺灣雲岬地方法院刑事判決\n被　　告　林　岬\n　　　　　陳南汐原名陳北汐\n上列被告，")
    assert {"林岬", "陳南汐", "陳北汐"} <= set(people_in(blocks))
