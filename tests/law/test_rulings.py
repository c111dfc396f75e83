"""Mainland and English orders, labelled records, and what must hold for any text."""

import re
from collections.abc import Mapping

import pytest
from files import read_ruling
from hypothesis import given, settings
from hypothesis import strategies as st

from mapsite.annotations import Origin, Outcome, Ruling
from mapsite.document import Block, Card, Document, Kind
from mapsite.law.china.order import WORDINGS, Wording
from mapsite.law.common_law.sentencing import FORMS, Form
from mapsite.law.rulings import READERS

TAIWANESE = (
    "臺灣雲岬地方法院刑事判決\n被告　甲○○\n乙○○\n上列被告因案\n"
    "主文\n{}\n理由\n{}\n中華民國99年1月2日\n附表\n{}"
)
MAINLAND = (
    "云岬市人民法院\n刑事判决书\n{}\n经审理查明，张某曾因犯抢夺罪被判处有期徒刑九年。\n"
    "本院认为，罪名成立。依照《中华人民共和国刑法》第一百三十三条之一、第五十二条之规定，判决如下：\n"
    "{}\n如不服本判决，可提出上诉。\n审判员　王某"
)


def document(text: str, language: str, metadata: Mapping[str, object] | None = None) -> Document:
    blocks = tuple(Block(Kind.PARAGRAPH, line) for line in text.split("\n"))
    return Document(Card("a", "", language=language, metadata=metadata or {}), blocks)


def mainland(order: str, parties: str = "被告人张某，男。\n被告人李某，女。") -> Ruling:
    return read_ruling(document(MAINLAND.format(parties, order), "zh-Hans"))


def sentences(ruling: Ruling) -> list[str]:
    return [
        f"{s.defendant} {s.kind} {s.months or s.amount}{' suspended' * s.suspended}{' combined' * s.combined}"
        for s in ruling.sentences
    ]


@pytest.mark.parametrize("wording", WORDINGS)
def test_each_mainland_wording(wording: Wording) -> None:
    assert [s.kind for s in mainland(f"被告人张某犯盗窃罪，{wording.example}。").sentences] == [wording.kind]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (
            "被告人李某犯盗窃罪，判处有期徒刑一年零六个月，缓刑二年，并处罚金人民币5,000元（已缴纳）。",
            ["2 imprisonment 18 suspended", "2 fine 5000"],
        ),
        (
            "一、被告人张某犯盗窃罪，判处有期徒刑一年；犯诈骗罪，判处有期徒刑二年，数罪并罚，决定执行有期徒刑二年六个月。"
            "二、被告人李某犯窝藏罪，判处拘役一个月十五日。",
            ["1 imprisonment 12", "1 imprisonment 24", "1 imprisonment 30 combined", "2 detention 1.5"],
        ),
        ("被告人张某犯故意杀人罪，判处死刑，缓期二年执行。", ["1 death None suspended"]),
        (
            "被告人张某犯盗窃罪，判处有期徒刑一年，与前罪判处的有期徒刑三年，并处罚金一千元并罚，决定执行有期徒刑四年。",
            ["1 imprisonment 12", "1 imprisonment 48 combined"],
        ),
        ("被告人张某犯盗窃罪，免予刑事处罚。", []),
    ],
)
def test_mainland_sentences(order: str, expected: list[str]) -> None:
    assert sentences(mainland(order)) == expected


def test_a_mainland_judgment_has_parts_charges_and_articles() -> None:
    ruling = mainland("一、被告人张某犯危险驾驶罪，判处拘役二个月。\n二、被告人李某无罪。")
    assert [part.kind for part in ruling.parts] == ["heading", "facts", "reasons", "order", "closing"]
    assert (ruling.outcome, [c[:2] for c in ruling.charges]) == (Outcome.MIXED, [("危险驾驶", 1)])
    assert [article.article for article in ruling.articles] == ["133-1", "52"]


def test_a_quashed_mainland_sentence_is_not_the_sentence() -> None:
    order = (
        "一、撤销云岬区人民法院刑事判决第一项，即被告人张某犯盗窃罪，判处有期徒刑五年；\n"
        "二、上诉人（原审被告人）张某犯盗窃罪，判处有期徒刑三年。"
    )
    ruling = mainland(order, "上诉人（原审被告人）张某，男。")
    assert (ruling.outcome, ruling.quashed_in_part) == (Outcome.QUASHED, True)
    assert sentences(ruling) == ["1 imprisonment 36"]
    assert mainland("驳回上诉，维持原判。").outcome is Outcome.APPEAL_DISMISSED


def test_a_mainland_civil_appeal_has_no_outcome() -> None:
    text = MAINLAND.format("上诉人（原审被告）张某。", "驳回上诉，维持原判。").replace("刑事", "民事")
    assert read_ruling(document(text, "zh-Hans")).outcome is None


@pytest.mark.parametrize("form", FORMS)
def test_each_english_form(form: Form) -> None:
    ruling = read_ruling(document(f"The defendant is sentenced to {form.example}.", "en"))
    assert [sentence.kind for sentence in ruling.sentences] == [form.kind]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I sentence you to twenty-one months' imprisonment, suspended.", ["1 imprisonment 21 suspended"]),
        ("On count 2 the second defendant is fined £1,500.", ["2 fine 1500"]),
        ("The applicant was sentenced to four years' imprisonment.", []),
        ("If the defendant is sentenced to two years' imprisonment, he loses his visa.", []),
        ("The judge said: “That is all. You are sentenced to two years' imprisonment.”", []),
        ("The judge said this:\nYou are sentenced to two years' imprisonment.", []),
        ("He is sentenced to two years' imprisonment.", []),
        ("The defendant is fined $2 million.", []),
    ],
)
def test_english_sentences(text: str, expected: list[str]) -> None:
    assert sentences(read_ruling(document(text, "en"))) == expected


def test_cail_labels_are_read_with_or_without_brackets() -> None:
    meta = {
        "accusation": ["[走私、贩卖]毒品"],
        "relevant_articles": ["347"],
        "punish_of_money": 2000,
        "term_of_imprisonment": {"death_penalty": False, "life_imprisonment": False, "imprisonment": 8},
    }
    ruling = read_ruling(document("经审理查明。", "und", {"Meta": meta}))
    assert [(c.name, c.origin) for c in ruling.charges] == [("走私、贩卖毒品", Origin.SOURCE)]
    assert [article[:2] for article in ruling.articles] == [("中华人民共和国刑法", "347")]
    assert sentences(ruling) == ["1 imprisonment 8", "1 fine 2000"]


def test_plain_labels() -> None:
    labels = {"CHARGE": "['theft', 'fraud']", "Articles": "刑法第185條之3; 320", "months": "6"}
    ruling = read_ruling(document("Text.", "de", labels))
    assert [charge.name for charge in ruling.charges] == ["theft", "fraud"]
    assert [article[:2] for article in ruling.articles] == [("刑法", "185-3"), ("", "320")]
    assert sentences(ruling) == ["1 imprisonment 6 combined"]
    assert read_ruling(document("Text.", "de", {"charge": "theft"})).outcome is None


WORDS = re.split(
    " ",
    "甲○○ 乙○○ 、 ， 。 ； \n （ ） 又 各 犯 竊盜 罪 處 有期徒刑 拘役 罰金 壹 拾 年 月 日 元 "
    "減為 併科 應執行 緩刑 如易科罰金 "
    "原判決 撤銷 無罪 免刑 如附表 所示之刑 │ ─ 係犯 刑法 第 條 之 如主文 字第 號 "
    "被告人张某 判处 并处 罚金 维持 即 《 》 条 1 .",
)
PHRASES = st.lists(st.sampled_from(WORDS), max_size=40).map("".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PHRASES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["accusation", "term_of_imprisonment", "imprisonment"]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(PHRASES, PHRASES, PHRASES)
def test_spans_are_in_range(order: str, reasons: str, table: str) -> None:
    texts = {"zh-Hant": TAIWANESE.format(order, reasons, table), "zh-Hans": MAINLAND.format(reasons, order)}
    for language, text in texts.items():
        ruling = read_ruling(document(text, language))
        records = (*ruling.parts, *ruling.verdicts, *ruling.charges, *ruling.sentences, *ruling.articles)
        assert all(
            record.span and 0 <= record.span.start < record.span.end <= len(text) for record in records
        )


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.sampled_from(["meta", "charge", "articles", "months"]), JSON), st.text())
def test_no_label_or_text_is_fatal(metadata: dict[str, object], text: str) -> None:
    for language in READERS:
        read_ruling(document(text, language, metadata))


@pytest.mark.parametrize(
    "unit",
    [
        "壹",
        "（",
        "“",
        "甲○○、",
        "\n",
        "處拘役壹日，",
        "緩刑貳年。",
        "係犯",
        "第1、",
        "│\n",
        "判决如下",
        "犯",
        "附表\n",
    ],
)
def test_long_odd_text_invents_no_sentence(unit: str) -> None:
    filler = unit * (20_000 // len(unit))
    by_table = "甲○○犯如附表所示之罪，各處如附表所示之刑。"
    assert not read_ruling(document(TAIWANESE.format(by_table, filler, filler), "zh-Hant")).sentences
    assert not read_ruling(document(filler + TAIWANESE, "zh-Hant")).sentences
    assert not read_ruling(document(MAINLAND.format(filler, "被告人张某犯"), "zh-Hans")).sentences


# Orders and labels that invite a wrong reading.
THEFT = "被告人张某犯盗窃罪，判处有期徒刑三年"
TERM = "The defendant is sentenced to 12 months imprisonment"
YOU = "You are sentenced to 9 years imprisonment."


def english(text: str) -> Ruling:
    return read_ruling(document(text, "en"))


@pytest.mark.parametrize(
    "opening", ["主文：\n", "，即\n", "，即：\n", "。\n", "主文\n", "：", "，内容如下：\n"]
)
def test_a_quashed_order_on_its_own_line_is_not_the_order(opening: str) -> None:
    ruling = mainland(
        f"一、撤销云岬区人民法院刑事判决{opening}{THEFT}。\n二、上诉人张某无罪。",
        "上诉人（原审被告人）张某，男。",
    )
    assert [verdict.outcome for verdict in ruling.verdicts] == [Outcome.QUASHED, Outcome.ACQUITTED]
    assert not ruling.sentences
    assert not ruling.charges


@pytest.mark.parametrize(
    "order",
    [
        f"一、撤销原判，即：\n一、被告人李某犯窝藏罪，判处拘役一个月；\n二、{THEFT}。\n二、发回重审。",
        f"一、撤销原判第一、二项，即被告人李某犯窝藏罪，判处拘役一个月；二、{THEFT}。\n二、发回重审。",
        f"撤销原判，即被告人李某犯窝藏罪，判处拘役一个月。\n{THEFT}。",
        f"撤销原判主文\n{THEFT}。",
        f"撤销原判。\n{THEFT}。\n上诉人张某无罪。",
        f"{THEFT}，并处罚金人民币二千元，上缴国库。上述判决予以撤销。",
        f"原审判决：{THEFT}。",
        f"公诉机关建议，{THEFT}。",
        f"「{THEFT}。」",
        f"“甲。\n{THEFT}。",
        "被告人张某曾犯盗窃罪，判处有期徒刑三年。",
        "被告人张某和李某犯盗窃罪，判处有期徒刑三年。",
        "被告人张某犯盗窃罪，证据不足，指控不能成立。",
        "被告人张某无罪的辩解不予采纳。",
    ],
)
def test_mainland_words_that_decide_nothing(order: str) -> None:
    ruling = mainland(order)
    assert (ruling.verdicts, ruling.charges, ruling.sentences) == ((), (), ())


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (f"{THEFT}，\n缓刑四年。", ["1 imprisonment 36 suspended"]),
        (f"{THEFT}。\n缓\n刑四年。", ["1 imprisonment 36 suspended"]),
        (f"{THEFT}（缓刑四年）。", ["1 imprisonment 36 suspended"]),
        (f"{THEFT}，缓刑考验期为四年。", ["1 imprisonment 36 suspended"]),
        (f"{THEFT}，不适用缓刑四年。", ["1 imprisonment 36"]),
        (f"{THEFT}\n六个月。", ["1 imprisonment 42"]),
        (f"{THEFT} 六个月。", ["1 imprisonment 42"]),
        (f"{THEFT}至五年。", []),
        (f"{THEFT}，改判有期徒刑一年。", []),
        (f"{THEFT}。李某犯窝藏罪，判处拘役一个月；犯诈骗罪，判处拘役二个月。", ["1 imprisonment 36"]),
        (f"{THEFT}。对李某，判处拘役一个月，缓刑二个月。", ["1 imprisonment 36"]),
        (f"{THEFT}\n被告人李某犯窝藏罪，判处拘役一个月。", ["1 imprisonment 36", "2 detention 1"]),
        (f"{THEFT}；撤销缓刑，决定执行有期徒刑四年。", ["1 imprisonment 36", "1 imprisonment 48 combined"]),
    ],
)
def test_mainland_terms(order: str, expected: list[str]) -> None:
    assert sentences(mainland(order)) == expected


def test_a_span_crosses_a_line_break() -> None:
    order = f"{THEFT}\n六个月。"
    span = mainland(order, "").sentences[0].span
    assert span
    assert MAINLAND.format("", order)[span.start : span.end] == "判处有期徒刑三年\n六个月"


@pytest.mark.parametrize(
    "text",
    [
        f"John Smith, stand up. {YOU}\nMary Jones, stand up. You are sentenced to 6 months imprisonment.",
        f"Smith, stand up. You are discharged.\nJones, stand up. {YOU}",
        "Smith\nOn count 1 you are fined £5.\nJones\nOn count 2 you are fined £6.",
        f"{YOU} I turn to Mr Jones. You are fined £50.",
        f"Both of you pleaded guilty.\n{YOU}",
        f"The second defendant is fined £5. {TERM}.",
        f"He pleaded guilty.\nThe trial judge said this to him.\n{YOU}\n"
        "The appeal is allowed and the conviction is quashed.",
        f"The magistrate addressed him. {TERM}.",
        f"The order under review was in these terms.\n{TERM}.",
        f"The prosecutor seeks an order.\n{TERM}.",
        f"{TERM}.\nThat order is set aside.",
        f"{TERM}.\nThe appeal is dismissed.",
        f"“I have heard enough.\n{TERM}.”",
        f"{TERM}, the newspaper reported.",
        f"{TERM} if he fails to pay.",
        f"{TERM}, of which 6 months is suspended.",
        f"{TERM}, suspended after 3 months.",
        f"{TERM}, suspended for two years, after he has served 3 months.",
        f"{TERM}.\nHalf of that term is suspended.",
        f"{TERM}. I suspend it for two years.",
        f"The sentence will be suspended.\n{TERM}.",
        "The defendant is sentenced to imprisonment for 2 years to 5 years.",
        "The defendant is sentenced to imprisonment for 2 years, 3 months and 5 days.",
        "The defendant is fined £2 billion.",
        "The defendant is fined £2.5bn.",
        "The defendant is fined £20k.",
        "The defendant is fined €2 000.",
        "The defendant is fined £50 for each day of default.",
        "The defendant is fined £500, wholly suspended.",
    ],
)
def test_unclear_english_gives_nothing(text: str) -> None:
    assert english(text) == Ruling()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{TERM}. That sentence is suspended for two years.", ["1 imprisonment 12 suspended"]),
        (f"{TERM}.\nThe term will be wholly suspended.", ["1 imprisonment 12 suspended"]),
        (f"{TERM}. It will not be suspended.", ["1 imprisonment 12"]),
        (f"{TERM} and his licence is suspended.", ["1 imprisonment 12"]),
        (f"{TERM}. His brother helped. He is fined £5.", ["1 imprisonment 12"]),
        (f"John Smith, stand up. {YOU}", ["1 imprisonment 108"]),
        ("The first defendant is fined £5.\nThe second defendant is fined £6.", ["1 fine 5", "2 fine 6"]),
    ],
)
def test_clear_english_is_read(text: str, expected: list[str]) -> None:
    assert sentences(english(text)) == expected


@pytest.mark.parametrize(
    ("history", "outcome"),
    [
        ("The respondent has pleaded guilty.", Outcome.CONVICTED),
        ("The respondent has never been convicted of any offence.", None),
        ("The respondent was convicted of theft as a boy.", None),
        ("In 1998 the respondent pleaded guilty to theft.", None),
        ("His driver pleaded guilty.", None),
        ("If the respondent is convicted, he will appeal.", None),
        ("The respondent pleaded guilty to contempt.", None),
    ],
)
def test_a_conviction_must_be_stated(history: str, outcome: Outcome | None) -> None:
    ruling = english(f"{history}\nThe respondent is fined $5,000.")
    assert (ruling.outcome, sentences(ruling)) == (outcome, ["1 fine 5000"])


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (
            TAIWANESE.replace("甲○○", "王大明")
            .replace("乙○○", "李小美")
            .format("王大明無罪。李小美犯竊盜罪，處拘役參拾日。", "", ""),
            "zh-Hant",
        ),
        (MAINLAND.format("被告人李某，女。\n被告人张某，男。", f"{THEFT}。"), "zh-Hans"),
        ("王大明無罪。李小美犯竊盜罪，處拘役參拾日。", "zh-Hant"),
        ("I find the defendant not guilty.", "en"),
        ("The defendants pleaded guilty.", "en"),
    ],
)
def test_a_label_cannot_say_whose_it_is(text: str, language: str) -> None:
    assert read_ruling(document(text, language, {"months": 1})) == read_ruling(document(text, language))


@pytest.mark.parametrize("value", [1e300, 1e-300, "1e12", "nan", 10**400])
def test_implausible_labels_are_ignored(value: object) -> None:
    meta = {"punish_of_money": value, "term_of_imprisonment": {"imprisonment": value}}
    assert not read_ruling(document("Text.", "de", {"months": value, "meta": meta})).sentences


@pytest.mark.parametrize(
    "unit", ["judge ", "A", "Aa, ", " ", f"{TERM}. ", "He is fined £5. ", "撤销", "一、"]
)
def test_a_long_odd_run_after_an_order_adds_no_charge(unit: str) -> None:
    filler = unit * (40_000 // len(unit))
    assert not english(f"{TERM}. {filler}. The defendant is fined £5.").charges
    assert mainland(f"{THEFT}\n{filler}").charge_names in ([], mainland(THEFT).charge_names)
