import json

import pytest
from libraries import broken_links, build_records, exported, parsed

import mapsite
from mapsite.document import Card
from mapsite.render.excerpts import KnownNames


def judgment(number, order, court="臺灣雲岬地方法院", opening="上列被告因竊盜案件，本院判決如下：", day="01"):
    text = (
        f"{court}刑事判決\n112年度易字第{number}號\n被　　　告　甲○○\n{opening}\n　　主　　文\n{order}\n"
        f"　　理　　由\n一、第{number}案。核被告所為，係犯刑法第320條第1項之竊盜罪。"
    )
    fields = {"JYEAR": "112", "JCASE": "易", "JNO": str(number), "JDATE": f"202305{day}", "JTITLE": "竊盜"}
    return {"JID": f"j{number}", "JFULL": text, **fields}


def appeal_from(number):
    below = f"臺灣雲岬地方法院112年度易字第{number}號第一審判決"
    return f"上列上訴人因竊盜案件，不服{below}，提起上訴，本院判決如下："


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("annotated")
    statute = {"法規名稱": "中華民國刑法", "最新異動日期": "20300101"}
    statute["法規內容"] = [{"條號": "第 320 條", "條文內容": "取走他人之物者，處九年以下有期徒刑。"}]
    (folder / "code.json").write_text(json.dumps(statute))
    joined = judgment(2, "甲○○犯竊盜罪，處有期徒刑肆月，如易科罰金，以新臺幣壹仟元折算壹日。")
    rows = [
        judgment(1, "甲○○犯竊盜罪，處有期徒刑參年。"),
        joined,
        joined | {"JID": "joined"},
        judgment(3, "甲○○犯竊盜罪，處有期徒刑貳月。緩刑貳年。"),
        judgment(4, "甲○○犯竊盜罪，處拘役拾日。"),
        judgment(5, "甲○○無罪。"),
        judgment(6, "原判決撤銷。\n甲○○無罪。", "臺灣高等法院", appeal_from(1), "20"),
    ]
    build_records(folder, rows, 'statutes = ["code.json"]')
    return folder / "site"


def listed(site, title):
    """What every list in the site says of a document."""
    items = (item for page in site.rglob("*.html") for item in parsed(page).css(".documents li"))
    return {item.css_first("p").text() for item in items if title in item.css_first("a").text()}


def test_a_sentence_is_exported_and_linked_to_its_passage(site):
    row = exported(site)["j2"]
    assert (row["outcome"], row["charges"]) == ("convicted", ["竊盜"])
    assert {"law": "刑法", "article": "320", "origin": "text"} in row["articles"]
    wanted = {"defendant": 1, "kind": "imprisonment", "months": 4, "commutable": True, "suspended": False}
    assert wanted.items() <= row["sentences"][0].items()
    page = parsed(site / row["url"])
    (link,) = (link for link in page.css(".decision a") if link.text() == "有期徒刑 4個月")
    assert "處有期徒刑肆月" in page.css_first(link.attributes["href"]).text()
    assert not broken_links(site)


def test_an_acquittal_and_a_quashing_stand_beside_the_charge_in_every_list(site):
    assert [("無罪" in details, "有罪" in details) for details in listed(site, "第5號")] == [(True, False)]
    assert {"已經上訴審撤銷" in details for details in listed(site, "第1號")} == {True}


def test_a_quashed_judgment_is_headed_with_its_appeal(site):
    row = exported(site)["j1"]
    assert row["appeals"] == [{"id": "j6", "outcome": "quashed", "partial": False}]
    banner = parsed(site / row["url"]).css_first(".later")
    assert "無罪" in banner.text()
    assert banner.css_first("a").attributes["href"].endswith("j6.html")


def test_statistics_leave_out_quashed_sentences_count_joined_cases_once_and_keep_kinds_apart(site):
    (path,) = (site / "charges/cases-zh").glob("x--*.html")
    prison, detention = (section.text() for section in parsed(path).css(".distribution"))
    assert all(words in prison for words in ("2 件判決", "2023", "緩刑 50%", "得易科罰金 50%"))
    assert "3年" not in prison
    assert "10日" in detention


def test_an_articles_text_is_dated_and_not_passed_off_as_the_one_applied(site):
    (path,) = (site / "articles/cases-zh").glob("320--*.html")
    text = parsed(path).css_first(".provision").text()
    assert all(words in text for words in ("2030年1月1日", "可能是其他版本", "處九年以下有期徒刑"))


def test_citations_link_both_ways_and_an_outside_authority_gets_a_page(tmp_path):
    cites = "I follow Ash v Elm [2020] VHC 1 at [2]. See <b> Oak v Yew (1999) 5 CLR 10."
    rows = [{"id": "ash", "title": "Ash v Elm [2020] VHC 1", "text": "1. The fence fell.\n\n2. It is so."}]
    rows += (
        {"id": n, "title": f"Fir v Box [2021] VHC {n}", "text": f"{cites} That is {n}."} for n in range(2, 10)
    )
    build_records(tmp_path, rows)
    site = tmp_path / "site"
    inside, outside = exported(site)["2"]["citations"]
    assert (inside["target"], inside["treatment"], inside["origin"], outside["target"]) == (
        "ash",
        "followed",
        "text",
        None,
    )
    page = parsed(site / "documents/cases/2.html")
    assert page.css_first("article").text().strip() == f"{cites} That is 2."
    to_paragraph, to_authority = (link.attributes["href"] for link in page.css("article a"))
    assert to_paragraph.endswith("ash.html#b1")
    assert len(parsed((site / "documents/cases" / to_authority).resolve()).css(".documents li")) == 8
    assert "I follow Ash" in parsed(site / "documents/cases/ash.html").css_first(".citing").text()
    assert not broken_links(site)


def test_an_authority_keeps_its_address_when_its_neutral_citation_turns_up(tmp_path):
    rows = [{"id": n, "text": f"See Oak v Yew (1999) 5 CLR 10. That is {n}."} for n in range(8)]
    build_records(tmp_path, rows)
    (page,) = (tmp_path / "site/authorities/cases-en").glob("5-clr*")
    rows += ({"id": n, "text": f"See Oak v Yew [1999] HCA 3; (1999) 5 CLR 10. That is {n}."} for n in (8, 9))
    build_records(tmp_path, rows)
    onward = page.parent / parsed(page).css_first("a").attributes["href"]
    assert len(parsed(onward).css(".documents li")) == 10


def test_a_records_charge_alone_is_not_shown_as_decided(tmp_path):
    build_records(tmp_path, [{"id": "a", "text": "He is said to have taken it.", "charge": "theft"}])
    assert (
        parsed(tmp_path / "site/documents/cases/a.html").css_first(".decision h2").text()
        == "No outcome is stated"
    )
    assert not any("Convict" in page.read_text("utf-8") for page in (tmp_path / "site").rglob("*.html"))


def test_a_conviction_read_from_the_order_is_not_credited_to_the_source(tmp_path):
    row = judgment(1, "共同犯竊盜罪，處拘役拾日。")
    row["JFULL"] = row["JFULL"].replace("甲○○\n", "甲○○\n被　　　告　乙○○\n")
    build_records(tmp_path, [row])
    row = exported(tmp_path / "site")["j1"]
    assert (row["outcome"], row["verdicts"]) == ("convicted", [])
    panel = parsed(tmp_path / "site" / row["url"]).css_first(".decision")
    assert "依來源所載" not in panel.text()
    assert panel.css_first("a[href^='#b']").text() == "有罪"


def test_a_uci_citation_list_merges_with_its_case(tmp_path):
    opening = "<case><name>Fir v Box [2021] VHC 2</name>"
    files = {
        "fulltext": '<sentences><sentence id="s0">It is in Ash v Elm [2020] VHC 1.</sentence></sentences>',
        "citations_class": "<citations><class>notfollowed</class>"
        "<tocase>Ash v Elm [2020] VHC 1</tocase></citations>",
    }
    for folder, content in files.items():
        (tmp_path / "in" / folder).mkdir(parents=True)
        (tmp_path / "in" / folder / "1.xml").write_text(opening + content)
    mapsite.build(tmp_path / "in", tmp_path / "site", strict=True)
    (row,) = exported(tmp_path / "site").values()
    assert [(c["treatment"], c["origin"], c["mentions"]) for c in row["citations"]] == [
        ("not followed", "source", 1)
    ]


def test_a_shelf_and_the_statistics_show_the_sentences_that_stand(site):
    shelf = parsed(site / f"shelves/{exported(site)['j4']['shelf']}.html")
    assert "10日" in shelf.css_first(".penalties").text()
    table = parsed(site / "about/cases-zh/statistics.html").css_first("[data-shape=shares] table")
    assert [cell.text() for cell in table.css("th, td")] == ["罪名", "拘役", "有期徒刑", "竊盜", "1", "2"]


def test_a_name_that_another_judgment_gives_is_struck_from_an_excerpt():
    names = KnownNames([Card("a", "a", language="zh-Hant", names=("雲小岬", "雲岬"))])
    assert names.struck_from("在雲岬足以貶損雲小岬之名譽") == "在雲岬足以貶損○○○之名譽"
