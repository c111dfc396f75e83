"""Collections with `full_text = false`."""

import json
import re
import shutil
from importlib.resources import files

import pytest
from libraries import broken_links, exported, parsed, records, unpacked, write_records
from test_search import found_by_script, search, titles

import mapsite

SECRET = "the heron stood quietly behind a purple wheelbarrow"


def readable(site):
    """Every file, with the shards unpacked."""
    for path in site.rglob("*.*"):
        data = path.read_bytes() if path.is_file() and path.name != "plotly.min.js" else b""
        yield unpacked(data).decode(errors="replace")


def build(folder, full_text):
    rows = [{"id": "ash", "title": "Ash v Elm [2020] VHC 1", "text": "1. A fence fell.\n\n2. It was old."}]
    for row in records(12):
        text = f"As {SECRET}, I follow Ash v Elm [2020] VHC 1 at [2]. {row['text']}"
        rows.append(
            row | {"text": text, "headnote": SECRET, "keywords": [SECRET], "url": "https://example.org/a"}
        )
    write_records(folder / "cases.jsonl", rows)
    shutil.copytree(files("mapsite.sample") / "taiwanese", folder / "taiwanese")
    tables = (
        f'[[collections]]\nsources = ["{source}"]\nfull_text = {json.dumps(full_text)}\n'
        for source in ("cases.jsonl", "taiwanese")
    )
    (folder / "mapsite.toml").write_text("".join(tables))
    mapsite.build(folder / "mapsite.toml", folder / "site", workers=1)
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("textless"), full_text=False)


def test_no_passage_is_in_any_file_and_no_positions_could_rebuild_one(site, tmp_path):
    whole = build(tmp_path, full_text=True)
    judgments = (parsed(path).css_first("article").text() for path in whole.glob("documents/taiwanese/*"))
    clauses = {clause for text in judgments for clause in re.findall(r"[一-鿿]{14,}，", text)}
    passages = re.compile("|".join(["purple wheelbarrow", "It is said that", *clauses]))
    assert len(clauses) > 50
    assert sum(bool(passages.search(text)) for text in readable(whole)) > 100
    assert not [found[0] for text in readable(site) if (found := passages.search(text))]
    assert list(whole.glob("search/*/*/p[0-9]*"))
    assert not list(site.glob("search/*/*/p[0-9]*"))


def test_a_page_keeps_its_facts_and_leads_to_the_original(site):
    page = parsed(site / exported(site)["case-1"]["url"])
    assert page.css_first("article a").attributes["href"] == "https://example.org/a"
    assert "Ash v Elm" in page.css_first(".facts").text()
    assert "gives no address" in parsed(site / exported(site)["ash"]["url"]).css_first("article").text()
    convicted = next(row for row in exported(site).values() if row["sentences"])
    assert convicted["charges"][0] in parsed(site / convicted["url"]).css_first(".decision").text()
    assert not broken_links(site)


def test_search_still_finds_words_phrases_and_chinese(page, site, sample_site):
    queries = ["wheelbarrows", '"purple wheelbarrow"', '"purple fence"', "fence -heron"]
    assert list(map(len, found_by_script(page, site, queries))) == [12, 12, 0, 1]
    assert search(page, site, "fell") == 1
    assert titles(page) == ["Ash v Elm [2020] VHC 1"]
    for query in ("竊盜", "酒精浓度", "不能安全駕駛"):
        assert search(page, site, query) == search(page, sample_site, query) > 0
