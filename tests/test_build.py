import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from libraries import broken_links, build_records, contents, exported, parsed, records, write_records

import mapsite
from mapsite.catalogue import intake
from mapsite.catalogue.entry import file_name
from mapsite.document import Severity
from mapsite.sources import discovery


def test_the_sample_has_every_document_on_a_shelf_and_no_broken_link(sample_site):
    documents, shelves = exported(sample_site), exported(sample_site, "shelves")
    assert len(documents) == sum(shelf["size"] for shelf in shelves.values()) == 112
    for row in documents.values():
        assert row["url"] in (sample_site / shelves[row["shelf"]]["url"]).read_text("utf-8")
    assert not broken_links(sample_site)


def test_every_page_of_the_sample_says_that_it_is_fiction(sample_site):
    assert all("Fiction" in parsed(page).css_first(".notice").text() for page in sample_site.rglob("*.html"))


def test_similar_documents_share_their_subject(tmp_path):
    build_records(tmp_path, records(60))
    similar = parsed(tmp_path / "site/documents/cases/case-1.html").css(".similar a")
    assert {int(link.text().split()[1]) % 3 for link in similar} == {1}


def test_the_site_is_the_same_whatever_the_number_of_workers(tmp_path, monkeypatch):
    source = write_records(tmp_path / "cases.jsonl", records(90))
    mapsite.build(source, tmp_path / "one", workers=1)
    monkeypatch.setattr(intake, "CRATE_BYTES", 9000)
    monkeypatch.setattr("mapsite.render.site._WORTH_A_WORKER", 0)
    for _ in ("a build", "a rebuild"):
        mapsite.build(source, tmp_path / "two", workers=2)
        assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_each_folder_and_each_language_gets_its_own_map(tmp_path):
    french = [{"id": f"fr-{n}", "text": "Le locataire ne paie pas le loyer du logement."} for n in range(3)]
    write_records(tmp_path / "mixed/a.jsonl", records(9) + french)
    write_records(tmp_path / "other/a.jsonl", records(4, prefix="other"))
    mapsite.build([tmp_path / "mixed", tmp_path / "other"], tmp_path / "site")
    documents = exported(tmp_path / "site")
    assert {row["collection"] for row in documents.values()} == {"mixed-en", "mixed-fr", "other"}
    assert parsed(tmp_path / "site" / documents["fr-0"]["url"]).css_first("html").attributes["lang"] == "fr"
    assert len(parsed(tmp_path / "site/index.html").css("svg.map")) == 3
    assert not broken_links(tmp_path / "site")


def test_what_is_skipped_is_reported_outside_the_site_and_fails_a_strict_build(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "LARGEST_FILE", 50)
    write_records(tmp_path / "in/good.JSONL", records(3))
    for name, content in {"empty.txt": "", "song.mp3": "x", "huge.txt": "x" * 51, "Thumbs.db": "x"}.items():
        (tmp_path / "in" / name).write_text(content)
    report = mapsite.build(tmp_path / "in", tmp_path / "site")
    assert (report.documents, report.skipped) == (3, 3)
    assert "empty.txt: holds no text" in (tmp_path / "site-report.txt").read_text()
    with pytest.raises(mapsite.MapsiteError, match="3 skipped"):
        mapsite.build(tmp_path / "in", tmp_path / "site", strict=True)


def test_two_documents_with_one_name_both_survive(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a.txt", "a.md", "A.html"):
        (tmp_path / "in" / name).write_text(f"This is {name}.")
    mapsite.build(tmp_path / "in", tmp_path / "site")
    assert len({row["url"].lower() for row in exported(tmp_path / "site").values()}) == 3
    assert "a" not in exported(tmp_path / "site")


def test_octobers_revision_is_later_than_septembers(tmp_path):
    for month in (9, 10):
        write_records(
            tmp_path / f"in/2025-{month}/a.jsonl", [{"JID": "X", "JFULL": "判決。", "month": month}]
        )
    mapsite.build(tmp_path / "in", tmp_path / "site")
    assert exported(tmp_path / "site")["X"]["metadata"] == {"month": 10}


def test_a_later_record_with_a_courts_id_replaces_the_earlier(tmp_path):
    report = build_records(
        tmp_path, [{"JID": "X,1", "JFULL": text} for text in ("王小明竊取機車。", "甲○○竊取機車。")]
    )
    assert [notice.severity for notice in report.notices] == [Severity.SET_ASIDE]
    assert not any("小明".encode() in content for content in contents(tmp_path / "site").values())


def test_text_stays_text_and_no_path_of_the_builder_appears(tmp_path):
    markup = '"><img src=x onerror=alert(1)></title><script>alert(1)</script>'
    fields = ("id", "title", "text", "court", "charge")
    build_records(
        tmp_path, [dict.fromkeys(fields, markup), {"id": "../../up", "text": "x"}], f"title = '{markup}'"
    )
    site = tmp_path / "site"
    pages = (page for page in site.rglob("*.html") if page.name != "404.html")  # it has a script of its own
    assert not any(parsed(page).css("img, script:not([src])") for page in pages)
    assert parsed(site / exported(site)[markup]["url"]).css_first("h1").text() == markup
    assert not any(str(tmp_path).encode() in content for content in contents(site).values())
    assert not broken_links(site)


def test_a_taiwanese_party_is_not_named_on_a_shelf(tmp_path):
    text = "臺灣雲岬地方法院刑事判決\n被　　　告　王小明\n上列被告王小明因竊盜案件，王小明竊取機車。"
    build_records(tmp_path, [{"JID": "X,1", "JFULL": text}])
    (shelf,) = (tmp_path / "site/shelves").iterdir()
    assert "○○○竊取機車" in shelf.read_text("utf-8")
    assert "小明" not in shelf.read_text("utf-8")


@pytest.mark.parametrize(("settings", "is_asked"), [("", True), ("allow_indexing = true", False)])
def test_search_engines_are_asked_to_keep_off_judgments(tmp_path, settings, is_asked):
    build_records(tmp_path, records(3), settings)
    assert bool(parsed(tmp_path / "site/documents/cases/case-0.html").css("meta[name=robots]")) == is_asked


NAMES = st.text(max_size=80) | st.sampled_from(["con", "CON", "a", "A", "a.", "..", "x--0"])


@given(NAMES, NAMES)
def test_file_names_are_safe_and_distinct(one, other):
    assert re.fullmatch(r"(?!con$)[a-z0-9][a-z0-9_-]{0,59}", file_name(one))
    assert (file_name(one) == file_name(other)) == (one == other)
