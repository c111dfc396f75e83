"""What a librarian makes their own, and what a site tells other programs."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2.compiler import CodeGenerator
from labelled import cases, unlabelled
from libraries import broken_links, build_records, contents, parsed, records
from lxml import etree

from mapsite import MapsiteError
from mapsite.catalogue import intake
from mapsite.pipeline import build_sample
from mapsite.render import assets, sitemap, templating
from mapsite.render.colours import contrast, legible
from mapsite.render.templating import TEMPLATES

ADDRESS = "https://example.org/a&b/"
EXTENDS = '{% extends "mapsite/page.html" %}'


def own_files(folder, files):
    for name, text in files.items():
        (folder / "own" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "own" / name).write_text(text, "utf-8-sig")
    return 'templates = "own"'


@pytest.mark.parametrize("source", ["sample", "estimates"])
def test_our_quicker_templates_give_the_same_pages_as_jinjas_own(tmp_path, monkeypatch, source):
    def pages(name):
        templating.environment.cache_clear()
        if source == "sample":
            build_sample(tmp_path / name / "site")
        else:
            rows = cases(150) + unlabelled(cases(3, prefix="open"))
            rows[0]["title"] = '<Ash> & "Elm\'s"'
            build_records(tmp_path / name, rows, workers=1)
        return contents(tmp_path / name / "site")

    with monkeypatch.context() as patch:
        patch.setattr(templating, "PlainCompiler", CodeGenerator)
        by_jinja = pages("jinja")
    assert pages("ours") == by_jinja


def test_the_logo_colour_source_and_licence_reach_the_pages(tmp_path):
    (tmp_path / "Crest.SVG").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    settings = (
        'logo = "Crest.SVG"\ncolour = "#7a2e1d"\nsource = "<b>Court, https://example.org"\nlicence = "CC0"'
    )
    build_records(tmp_path, records(6), settings)
    for name in ("index.html", "search.html", "documents/cases/case-0.html"):
        page = parsed(tmp_path / "site" / name)
        assert page.css_first("img").attributes["src"].endswith("assets/logo.svg")
        assert all(words in page.css_first("footer").text() for words in ("<b>Court", "CC0"))
    assert "--link: #7a2e1d" in (tmp_path / "site/assets/site.css").read_text("utf-8")
    assert not broken_links(tmp_path / "site")


@given(st.binary(min_size=3, max_size=3))
def test_any_colour_can_be_read_on_every_ground(channels):
    grounds = re.findall(r"--(?:paper|raised|highlight): (#\w+)", (TEMPLATES / "assets/page.css").read_text())
    for worst, own in zip(assets._GROUNDS, (grounds[:3], grounds[3:]), strict=True):
        assert min(contrast(legible(f"#{channels.hex()}", worst), ground) for ground in own) >= 4.5


def test_templates_reach_the_workers_and_an_edit_shows_in_the_next_build(tmp_path, monkeypatch):
    monkeypatch.setattr(intake, "CRATE_BYTES", 9000)
    for words in ("Büro", "Office"):
        files = {
            "page.html": EXTENDS + '{% block footer %}{% include "desk.html" %}{% endblock %}',
            "desk.html": words,
            "assets/own.css": "h1 { color: teal; }",
            "assets/fonts/a.txt": "kept",
        }
        build_records(tmp_path, records(30), own_files(tmp_path, files), workers=2)
        pages = (tmp_path / "site/documents/cases").iterdir()
        assert {parsed(page).css_first("footer").text().strip() for page in pages} == {words}
    assert (tmp_path / "site/assets/site.css").read_bytes().endswith(b"\nh1 { color: teal; }")
    assert (tmp_path / "site/assets/fonts/a.txt").is_file()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"margin.html": "\n{% if %}"}, r"margin\.html, line 2: Expected an expression"),
        ({"margin.html": "\n\n{{ card.judge }}"}, r"margin\.html, line 3: .*judge"),
        ({"margin.html": '{% include "gone.html" %}'}, "no template called gone.html"),
        ({"page.html": '{% extends "page.html" %}'}, "extends or includes itself"),
        ({"documnet.html": ""}, "Did you mean document.html"),
        ({}, "own is not a folder"),
    ],
)
def test_a_mistake_in_a_template_names_its_place(tmp_path, files, message):
    with pytest.raises(MapsiteError, match=message):
        build_records(tmp_path, records(3), own_files(tmp_path, files))


@pytest.mark.parametrize(
    ("logo", "message"), [("gone.png", "gone.png can't be opened"), ("a.bmp", "must be a PNG")]
)
def test_a_logo_that_cannot_be_used_is_refused(tmp_path, logo, message):
    with pytest.raises(MapsiteError, match=message):
        build_records(tmp_path, records(3), f'logo = "{logo}"')


def listed(path):
    return [node.text.removeprefix(ADDRESS) for node in etree.parse(path).iter("{*}loc")]


def test_the_sitemap_leaves_out_pages_that_may_name_people(tmp_path):
    build_records(tmp_path, records(6), f'address = "{ADDRESS}"')
    urls = listed(tmp_path / "site/sitemap.xml")
    assert {url.split("/")[0] for url in urls} == {"index.html", "sections", "about"}
    for url in urls:
        assert (
            parsed(tmp_path / "site" / url).css_first("[rel=canonical]").attributes["href"] == ADDRESS + url
        )
    assert parsed(tmp_path / "site/404.html").css_first("a").attributes["href"] == f"{ADDRESS}index.html"


def test_a_long_sitemap_comes_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(sitemap, "MOST_ADDRESSES", 5)
    build_records(tmp_path, records(6), f'address = "{ADDRESS}"\nallow_indexing = true')
    site = tmp_path / "site"
    parts = [listed(site / name) for name in listed(site / "sitemap.xml")]
    assert max(map(len, parts)) == 5
    pages = {path.relative_to(site).as_posix() for path in site.rglob("*.html")}
    assert sorted(url for part in parts for url in part) == sorted(pages - {"404.html"})


def test_a_page_gives_zotero_its_kind_title_date_and_court(tmp_path):
    case = {"id": "a", "title": "Ash v Elm", "date": "2020-03-01", "court": "High Court", "text": "It fell."}
    build_records(tmp_path, [case, {"id": "b", "text": "It is a note."}])
    one, other = (parsed(tmp_path / f"site/documents/cases/{name}.html") for name in "ab")
    found = {meta.attributes["name"]: meta.attributes["content"] for meta in one.css("head > meta[name]")}
    wanted = {"z:itemType": "case", "dc.title": "Ash v Elm", "dc.date": "2020-03-01", "z:court": "High Court"}
    assert wanted.items() <= found.items()
    assert other.css_first("[name='z:itemType']").attributes["content"] == "document"
    assert not (tmp_path / "site/sitemap.xml").exists()


def test_a_language_without_a_catalogue_is_marked_inside_the_english_interface(tmp_path):
    rows = [
        {"id": n, "title": "Affitto", "text": "Il conduttore paga il canone.", "language": "it"}
        for n in range(3)
    ]
    build_records(tmp_path, rows)
    page = parsed(tmp_path / "site/documents/cases/0.html")
    tags = [page.css_first(part).attributes["lang"] for part in ("html", "h1", "article", ".standings a")]
    assert tags == ["en", "it", "it", "it"]
