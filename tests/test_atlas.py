"""The map on the page: its lettering, its colours, and moving about on it."""

import re
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from libraries import SUBJECTS, broken_links, build_records, exported, parsed, records, write_records
from playwright.sync_api import expect

import mapsite
from mapsite.render import entrance
from mapsite.render.colours import hues
from mapsite.render.lettering import wrap
from mapsite.topics.seams import Seams

CLASHES = """(svg) => {
  const texts = [...svg.querySelectorAll("text")].filter((text) => text.getBoundingClientRect().width);
  // A text's box is taller than its letters.
  const boxes = texts.map((text) => text.getBBox())
    .map((box) => [box.x, box.y + box.height / 4, box.x + box.width, box.y + box.height * 0.8]);
  const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  const sticksOut = (text, [left, top, right, bottom]) => {
    const shelf = text.closest(".shelf")?.querySelector("path");
    return shelf && [left, right].some((x) => !shelf.isPointInFill(new DOMPoint(x, (top + bottom) / 2)));
  };
  const clashes = texts.filter((text, at) => sticksOut(text, boxes[at])
    || boxes.some((box, other) => other !== at && meet(box, boxes[at])));
  return [texts.length, clashes.map((text) => text.textContent)];
}"""


@pytest.fixture
def english(page, sample_site):
    page.goto((sample_site / "index.html").as_uri())
    page.locator("#english .map").scroll_into_view_if_needed()
    return page.locator("#english .explorer")


def view(figure):
    return [float(number) for number in figure.locator(".map").get_attribute("viewBox").split()]


def assert_legible(page):
    for svg, layer in product(page.locator(".map").all(), ("far", "mid", "near")):
        svg.evaluate("(svg, layer) => svg.dataset.layer = layer", layer)
        shown, clashes = svg.evaluate(CLASHES)
        assert shown
        assert not clashes


def test_no_label_of_the_sample_meets_another_or_leaves_its_shelf(page, english):
    assert_legible(page)


@pytest.mark.parametrize("size", ["[2, 1]", "[12, 3]"])
def test_nor_does_a_long_german_word(page, tmp_path, size):
    words = ["Grenzabfertigungsstellenverordnung", "Wohnungsmietwesen"]
    rows = [{"id": n, "text": f"Die {words[n % 2]} ist nicht die {words[n % 2]}."} for n in range(10)]
    build_records(tmp_path, rows, f"[map]\nsize = {size}")
    page.goto((tmp_path / "site/index.html").as_uri())
    assert_legible(page)


@pytest.mark.parametrize(
    ("word", "lines"),
    [
        ("Umweltschutzgesetz", ["Umwelt-", "schutz-", "gesetz"]),
        ("Arbeitsgesetz", ["Arbeits-", "gesetz"]),
        ("Wohnungsbau", ["Wohnungsbau"]),
        ("Haftungsklage", ["Haftungs-", "klage"]),
    ],
)
def test_a_compound_breaks_only_where_its_parts_meet(word, lines):
    known = ["umwelt", "schutz", "gesetz", "arbeit", "umweltschutz"]
    assert wrap(Seams(known, [9] * len(known), ("", "s")).marked(word), 6) == lines


def test_a_chinese_label_breaks_between_words_where_that_takes_no_further_line():
    assert wrap("所有權移轉登記", 5) == ["所有權移轉", "登記"]
    assert wrap("毒品危害防制條例", 6) == ["毒品危害", "防制條例"]


def test_a_section_fits_a_phone_and_every_shelf_is_lettered(page, tmp_path):
    build_records(tmp_path, records(60, subjects=tuple(SUBJECTS)), "[map]\nsize = [24, 1]")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(max((tmp_path / "site/sections").iterdir(), key=lambda path: path.stat().st_size).as_uri())
    assert page.locator(".map").bounding_box()["width"] <= 360
    assert page.locator(".shelf .far:visible").count() == page.locator(".shelves li").count() > 1
    assert min(text.bounding_box()["height"] for text in page.locator(".map text:visible").all()) >= 9
    assert not page.locator(".map").evaluate(CLASHES)[1]


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=2, max_size=15, unique=True))
def test_sections_that_share_a_border_never_share_a_colour(capitals):
    owners = {capital: number for number, capital in enumerate(capitals)}
    for x, y in (growing := list(capitals)):
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell not in owners and min(cell) >= 0 and max(cell) < 12:
                owners[cell] = owners[x, y]
                growing.append(cell)
    colours = hues(
        [SimpleNamespace(id=n, cells={c for c in owners if owners[c] == n}) for n in range(len(capitals))]
    )
    for (x, y), owner in owners.items():
        for other in {owners.get(cell, owner) for cell in ((x + 1, y), (x, y + 1))} - {owner}:
            assert 45 < abs(colours[owner] - colours[other]) < 315


def test_the_keyboard_reaches_every_shelf_zooms_and_opens(page, english):
    english.get_by_label("Zoom in").focus()
    page.keyboard.press("Tab")
    focused = english.locator(".shelf:focus")
    name = english.locator(".preview strong").inner_text()
    expect(focused).to_have_accessible_name(re.compile(f"^{re.escape(name)}."))
    reached = [focused.get_attribute("href")]
    for href in reached:
        for key in ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"):
            english.locator(f'.shelf[href="{href}"]').press(key)
            reached += {focused.get_attribute("href")} - set(reached)
    assert len(reached) == english.locator(".shelf").count()
    whole = view(english)
    page.keyboard.press("+")
    assert view(english)[2] < whole[2]
    page.keyboard.press("0")
    assert view(english) == whole
    href = focused.get_attribute("href")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{href}")


def test_the_mouse_previews_zooms_and_drags_and_the_address_keeps_the_view(page, english):
    english.locator(".shelf circle").first.hover()
    expect(english.locator(".preview")).to_contain_text("document")
    assert not english.locator(".shelf .near").first.is_visible()
    english.get_by_label("Zoom in").click()
    assert english.locator(".shelf .near").first.is_visible()
    zoomed = view(english)
    english.locator(".map").hover()
    page.mouse.wheel(0, 100)
    expect(english.locator(".map")).not_to_have_attribute("viewBox", re.compile(f" {zoomed[2]:g} "))
    before, box = view(english), english.locator(".map").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 - 60, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
    moved = view(english)
    assert moved[0] > before[0]
    page.wait_for_function(
        "x => Math.abs(mapsite.recall('view.english').split('_')[1] - x) < 1", arg=moved[0] + moved[2] / 2
    )
    page.reload()
    assert view(english) == pytest.approx(moved, abs=5)


def test_a_tap_previews_a_pinch_zooms_and_a_second_tap_opens(page, english):
    shelf = english.locator(".shelf").first
    shelf.locator("circle").tap()
    expect(english.get_by_text("Open this shelf")).to_be_visible()
    whole, box = view(english), shelf.locator("circle").bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 10), ("touchMove", 30), ("touchMove", 40), ("touchEnd", 0)):
        fingers = [{"x": box["x"] + side * reach, "y": box["y"]} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert view(english)[2] < whole[2]
    shelf.locator("circle").tap()
    english.get_by_text("Open this shelf").tap()
    page.wait_for_url("**/shelves/*")


def test_a_recoloured_map_has_a_legend_and_writes_each_value(page, tmp_path):
    years = {"tenancy": 1990, "shipping": 2005, "patents": 2020}
    rows = [row | {"date": f"{years[row['subject']]}-06-01"} for row in records(30)]
    build_records(tmp_path, rows, "[map]\nsize = [3, 1]")
    page.goto((tmp_path / "site/index.html").as_uri() + "?view=nonsense")
    assert not page.get_by_label("Typical sentence").count()
    page.get_by_label("Year").check()
    page.reload()
    expect(page.locator(".legend li")).to_have_text(["1 1990", "2 2005", "3 2020"])
    ships = exported(tmp_path / "site")["case-1"]["shelf"]
    expect(page.locator(f".shelf[href*='{ships}'] .value")).to_have_text("2005")
    assert (
        len(set(page.locator(".shelf path").evaluate_all("all => all.map(p => getComputedStyle(p).fill)")))
        == 3
    )


def test_maps_too_many_for_one_entrance_get_pages_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr(entrance, "_MOST_CELLS", 40)
    sources = [write_records(tmp_path / name / "a.jsonl", records(9)).parent for name in ("one", "two")]
    mapsite.build(sources, tmp_path / "site")
    page = parsed(tmp_path / "site/index.html")
    assert not page.css(".map")
    assert [
        len(parsed(tmp_path / "site" / a.attributes["href"]).css(".map")) for a in page.css(".collections a")
    ] == [1, 1]
    assert not broken_links(tmp_path / "site")


def test_one_map_too_large_for_the_entrance_has_a_page_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(entrance, "_MOST_CELLS", 1)
    build_records(tmp_path, records(12))
    site = tmp_path / "site"
    assert not parsed(site / "index.html").css(".map")
    assert parsed(site / parsed(site / "index.html").css_first(".pictured a").attributes["href"]).css(
        ".shelf"
    )
    assert not broken_links(site)


@pytest.mark.parametrize(
    ("limit", "annex", "is_read"),
    [(10**8, "附表", True), (0, "附表", False), (0, "附件：\n臺灣雲岬地方檢察署檢察官起訴書", True)],
)
def test_a_large_collections_map_reads_openings_and_indictments(tmp_path, monkeypatch, limit, annex, is_read):
    monkeypatch.setattr("mapsite.catalogue.acquire.ABRIDGED_ABOVE", limit)
    start = "臺灣雲岬地方法院刑事判決\n主　文\n某甲無罪。\n理　由\n" + "本院查無實據。" * 300
    things = ("機車", "啤酒", "賭博") * 8
    rows = [
        {"id": f"{number}", "text": f"{start}\n中華民國99年1月2日\n{annex}\n{f'{thing}，' * 9}{number}。"}
        for number, thing in enumerate(things)
    ]
    build_records(tmp_path, rows, workers=1)
    labels = {label for shelf in exported(tmp_path / "site", "shelves").values() for label in shelf["labels"]}
    assert ("啤酒" in "".join(labels)) == is_read
