"""Text stays text, and what is private stays out, in every file of a site. Everybody here is fictional."""

import csv
import html
import json
from urllib.parse import quote

import pytest
from files import write, zipped
from libraries import build_records, contents, exported, parsed, records, unpacked, write_records

import mapsite

# Any element made from it has the attribute `hostile`.
MARKUP = "'\"></title></script></text><!-->"
MARKUP += "<img hostile src=x onerror=x()><a hostile href=javascript:1>{{7*7}}"
FORMULA = "=1+cmd|' /C calc'!A0"
IDS = ["../../../up", "/tmp/root", "C:\\drive", "..", "NUL", "a?b#c%2F", FORMULA, MARKUP]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("builder")
    rows = records(48)
    for number, row in enumerate(rows):
        row |= {
            "id": IDS[number] if number < len(IDS) else row["id"],
            "title": f"{FORMULA} {MARKUP} [2031] HCA {number + 1}",
            "text": f"{MARKUP} I follow Ash v Elm [2031] HCA 1. {row['text']}",
            "url": "https://example.org/" + MARKUP if number % 2 else "javascript:alert(1)",
            "date": f"{2020 + number % 9}-01-01",
            "months": 1 + number,
            MARKUP: MARKUP,
        } | dict.fromkeys(("court", "charge", "articles"), MARKUP)
    cases = zipped({"cases.json": json.dumps(rows), "song.mp3": ""})
    texts = "".join(
        f"{key} = {json.dumps(MARKUP)}\n" for key in ("title", "introduction", "notice", "source")
    )
    collection = f"sources = [{json.dumps(str(folder / 'in'))}]\ntitle = {json.dumps(MARKUP)}\n"
    collection += f"name = {json.dumps('../' + MARKUP)}\n"
    write(folder, {"in/cases.zip": cases, "mapsite.toml": f"{texts}[[collections]]\n{collection}"})
    mapsite.build(folder / "mapsite.toml", folder / "out/site")

    naming = {"name": MARKUP, "description": MARKUP}
    shelves = exported(folder / "out/site", "shelves").values()
    places = {("shelves", shelf["id"]) for shelf in shelves} | {("sections", s["section"]) for s in shelves}
    with (folder / "mapsite.toml").open("a") as settings:
        for kind, name in sorted(places):
            settings.write(f'[{kind}."{name}"]\n')
            settings.writelines(f"{key} = {json.dumps(value)}\n" for key, value in naming.items())
    mapsite.build(folder / "mapsite.toml", folder / "out/site")
    return folder


def holding(site, text):
    return {path.as_posix() for path, data in contents(site).items() if text.encode() in unpacked(data)}


def test_no_page_or_drawing_gains_an_element_or_a_script_link(folder):
    site = folder / "out/site"
    assert MARKUP in html.unescape(parsed(site / "index.html").css_first("svg:has(a)").html)
    for path in (*site.rglob("*.html"), *site.rglob("*.svg")):
        assert not parsed(path).css("[hostile], [href^=javascript]"), path


def test_no_script_makes_an_element_of_it(folder, page):
    site = folder / "out/site"
    kinds = {(path.parent, path.parent == site and path.name): path for path in sorted(site.rglob("*.html"))}
    for path in kinds.values():
        if path.name != "404.html":
            page.goto(f"{path.as_uri()}?q={quote(MARKUP)}")
            for link in page.locator("svg a").all()[:1]:
                link.dispatch_event("pointerover")
            assert not page.locator("[hostile], svg a[*|href^=javascript]").count(), path
    for query in ("hostile", MARKUP):
        page.goto(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
        page.wait_for_selector("#results[data-total]", state="attached")
        assert "<img hostile" in page.inner_text("main")
        assert not page.locator("[hostile]").count()


def test_no_cell_of_an_export_is_a_formula(folder):
    tables = list((folder / "out/site/data").glob("*.csv"))
    cells = [
        cell
        for path in tables
        for row in csv.reader(path.read_text("utf-8-sig").splitlines())
        for cell in row
    ]
    assert any(FORMULA in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)


def test_every_id_has_its_page_inside_the_site(folder):
    site = folder / "out/site"
    documents = exported(site)
    assert all((site / documents[name]["url"]).resolve().is_relative_to(site) for name in IDS)
    pages = folder.rglob("*.html")
    assert all(path.is_relative_to(site) for path in pages)


def test_no_file_holds_a_path_of_the_builder(folder):
    assert holding(folder / "out/site", "hostile")
    assert not holding(folder / "out/site", folder.name)


@pytest.mark.parametrize(
    ("settings", "secrets"),
    [("", ["0912345678", "198273645", "ming@example.org"]), ("mask_names = true", ["王小明", "陳美麗"])],
)
def test_what_is_masked_is_in_no_file_nor_inside_a_shard(tmp_path, settings, secrets):
    text = "被告王小明（A198273645）以0912345678號電話及ming@example.org詐騙告訴人陳美麗。"
    build_records(tmp_path, [{"id": "a", "title": text, "text": text, "note": text}], settings)
    assert any(name.endswith(".js") for name in holding(tmp_path / "site", "詐騙"))
    (tmp_path / "cases.jsonl").unlink()
    assert not {name for secret in secrets for name in holding(tmp_path, secret)}


def test_a_withheld_document_is_in_no_file_of_the_next_build(tmp_path):
    rows = [*records(12), {"id": "gone-1", "title": "Quagga", "text": "It is a quagga that the tenant kept."}]
    build_records(tmp_path, rows)
    assert any(name.endswith(".js") for name in holding(tmp_path / "site", "uagga"))
    build_records(tmp_path, rows, "withhold = ['gone-1']")
    assert holding(tmp_path, "uagga") == {"cases.jsonl"}
    assert not holding(tmp_path / "site", "gone-1")


@pytest.mark.parametrize("others", [[], [{"JID": "Y,2", "JFULL": "上訴駁回。"}]])
def test_a_redaction_in_a_later_folder_leaves_the_name_in_no_file(tmp_path, others):
    write_records(tmp_path / "in/january/a.jsonl", [{"JID": "X,1", "JFULL": "王小明竊取機車。"}, *others])
    write_records(tmp_path / "in/february/a.jsonl", [{"JID": "X,1", "JFULL": "甲○○竊取機車。"}])
    report = mapsite.build([tmp_path / "in/january", tmp_path / "in/february"], tmp_path / "out/site")
    assert report.documents == 1 + len(others)
    assert "in a later collection" in report.notices[0].reason
    assert not holding(tmp_path / "out", "小明")
