"""Everybody here is fictional."""

import json

import pytest
from files import take
from hypothesis import given
from hypothesis import strategies as st
from libraries import build_records, contents, exported

from mapsite.law.people import names_in

TEXT = (
    "臺灣雲岬地方法院刑事判決\n被　　　告　王　小　明\n被　　　告　林大同\n"
    "上列被告因竊盜案件，本院判決如下：\n"
    "　　主　　文\n王小明犯竊盜罪，處有期徒刑參月。\n林大同犯竊盜罪，處有期徒刑伍月。\n　　理　　由\n"
    "被告竊取告訴人陳美麗之機車，業據證人即店員張志強於警詢證述。"
)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("告訴人陳美麗之機車", "陳美麗"),
        ("被害人李明於警詢時", "李明"),
        ("證人林大同、張志強及黃雅婷均證稱", "林大同 張志強 黃雅婷"),
        ("證人即房東歐陽志遠於偵查中", "歐陽志遠"),
        ("證人區志豪於警詢時", "區志豪"),
        ("被害人陳林阿滿到庭，陳林阿滿稱", "陳林阿滿"),
        ("被告人张大伟盗窃被害人李某的手机", "张大伟"),
        ("編號1吳其隆（提告）匯款", "吳其隆"),
        ("1黃雅婷匯款。款項由黃雅婷領回。", "黃雅婷"),
        ("傳訊給陳明耀，陳明耀匯款", "陳明耀"),
        ("其陳述之內容，該陳述之效力。自稱「李小姐」，李小姐說。林森北路、往林森北路", ""),
        ("一张光碟，该张光碟。住楊梅鎮，在楊梅鎮。", ""),
        ("被告曾施用毒品，被告連續竊盜，被告高雄住處，證人何時到場，被告陳稱，被告甲○○", ""),
    ],
)
def test_names_are_found_after_their_roles(text, names):
    assert names_in(text) == names.split()


@given(
    st.lists(
        st.sampled_from(["被告", "證人", "即", "王", "小", "明", "、", "於警詢", "（", "）", "\n", "曾"])
    )
)
def test_any_name_found_stands_in_the_text(pieces):
    text = "".join(pieces)
    assert all(name in text and 2 <= len(name) <= 4 for name in names_in(text))


def published(site):
    return {
        path: data.decode()
        for path, data in contents(site).items()
        if path.suffix in (".html", ".jsonl", ".csv")
    }


def test_victims_and_witnesses_are_named_on_their_documents_page_alone(tmp_path):
    text = "告訴人陳美麗之機車遭竊，業據證人張志強於警詢證述。"
    build_records(tmp_path, [{"id": "a", "title": "陳美麗機車失竊案", "text": text, "note": "張志強到庭"}])
    naming = [
        path.name for path, page in published(tmp_path / "site").items() if "美麗" in page or "志強" in page
    ]
    assert naming == ["a.html"]
    assert exported(tmp_path / "site")["a"]["title"] == "○○○機車失竊案"


def test_masked_names_are_nowhere_and_the_defendants_are_still_told_apart(tmp_path):
    build_records(tmp_path, [{"JID": "X", "JFULL": TEXT}], "mask_names = true")
    pages = "".join("".join(published(tmp_path / "site").values()).split())
    assert not any(name in pages for name in ("小明", "大同", "美麗", "志強"))
    sentences = exported(tmp_path / "site")["X"]["sentences"]
    assert [(sentence["defendant"], sentence["months"]) for sentence in sentences] == [(1, 3), (2, 5)]


def test_fields_are_masked_and_their_defendants_numbered():
    fields = {
        "meta": {"criminals": ["艾一凡", "张某"]},
        "Defendant": "艾一凡",
        "victim": "欧文",
        "id_no": "A123456789",
    }
    fields |= {"contact": {"phone_number": "0400 123 456", "mail": ["a@example.org"]}, "row": 13800138000}
    files = {"a.json": json.dumps(fields | {"fact": "艾一凡盗窃财物。"})}
    assert take(files).entries["a"].card.metadata == {
        "meta": {"criminals": [1, 2]},
        "Defendant": [1],
        "victim": "○○",
        "id_no": "A*********",
        "contact": {"phone_number": "**** *** ***", "mail": ["*************"]},
        "row": 13800138000,
    }
    assert take(files, library={"mask": False}).entries["a"].card.metadata == fields
