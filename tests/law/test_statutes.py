import datetime
import json

import pytest

from mapsite.law.statutes import Provision, read_statute


def test_a_taiwanese_statute() -> None:
    words = "擅自熄燈者，處一年以下有期徒刑，得併科三萬元以下罰金。\r\n前項之未遂犯罰之。"
    entries = [{"編章節": "第 一 章"}, {"條號": "第 9-1 條", "條文內容": words}]
    record = {"法規名稱": "中華民國燈塔法", "最新異動日期": "20200102", "法規內容": entries}
    statute = read_statute(json.dumps(record), ".JSON")
    assert statute
    assert (statute.law, statute.date) == ("燈塔法", datetime.date(2020, 1, 2))
    penalty = "處一年以下有期徒刑，得併科三萬元以下罰金"
    assert statute.articles == {"9-1": Provision(words.replace("\r", ""), (penalty,))}


def test_a_mainland_statute_is_dated_by_its_last_amendment() -> None:
    text = (
        "# 中华人民共和国灯塔法\n\n1990年1月2日 通过\n\n2001年3月4日 修正\n\n## 第一章\n\n"
        "第一条 灯塔归国家所有。\n\n"
        "第十条之一 擅自熄灯的，处拘役，并处罚金：\n\n（一）在夜间的。\n\n## 附件\n\n废止的规定"
    )
    statute = read_statute(text, ".md")
    assert statute
    assert (statute.law, statute.date) == ("中华人民共和国灯塔法", datetime.date(2001, 3, 4))
    assert statute.articles["1"].penalties == ()
    assert statute.articles["10-1"] == (
        "擅自熄灯的，处拘役，并处罚金：\n（一）在夜间的。",
        ("处拘役，并处罚金",),
    )


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("", ".md"),
        ("# Notes", ".md"),
        ("[1]", ".json"),
        ("{", ".json"),
        ('{"法規名稱": 1}', ".json"),
        ("", ".txt"),
    ],
)
def test_other_files_are_no_statutes(text: str, suffix: str) -> None:
    assert read_statute(text, suffix) is None
