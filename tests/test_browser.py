import gzip
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from labelled import ENGLISH
from libraries import build_records, exported, parsed, records
from playwright.sync_api import expect

# Without `preload`, which fetches style sheets in a way that file:// refuses.
WCAG = {
    "preload": False,
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}


def follow(page, selector):
    with page.expect_navigation():
        page.locator(selector).first.click()


def test_a_reader_clicks_from_the_map_to_a_document_and_on(page, entrance):
    page.goto(entrance)
    follow(page, "svg .country .mid text")
    follow(page, "svg .shelf")
    title = page.locator(".documents a").first.inner_text()
    follow(page, ".documents a")
    assert page.locator("h1").inner_text() == title
    follow(page, ".similar a")
    assert page.locator("h1").inner_text() != title
    follow(page, ".home")
    assert page.url == entrance
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(250, 246, 238)"


def test_the_library_works_without_javascript(browser, sample_site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((sample_site / "index.html").as_uri())
        assert not page.locator(".controls").first.is_visible()
        follow(page, "#taiwanese svg .country .mid text")
        follow(page, "svg .shelf")
        follow(page, ".documents a")
        assert page.locator("html").get_attribute("lang") == "zh-Hant"
        assert page.locator("article p").count() > 0


def test_the_offence_and_the_sentence_show_inside_their_panel(page, sample_site):
    url = next(row["url"] for row in exported(sample_site).values() if row["charges"] and row["sentences"])
    page.goto((sample_site / url).as_uri())
    left = page.locator(".decision").bounding_box()["x"]
    assert min(link.bounding_box()["x"] for link in page.locator(".decision a").all()) > left


def one_of_each_kind(site):
    with_table = next(row["url"] for name, row in exported(site).items() if ",529," in name)
    folders = [site / "sections", site / "shelves", *site.glob("[ac]*/*-zh"), *site.glob("authorities/*")]
    largest = (max(folder.glob("*.html"), key=lambda path: path.stat().st_size) for folder in folders)
    others = [
        "index.html",
        "404.html",
        with_table,
        "charges/taiwanese-zh/index.html",
        "about/english-en/methods.html",
        "about/taiwanese-zh/statistics.html",
        "about/taiwanese-zh/describe.html",
    ]
    return [path.as_uri() for path in (*largest, *(site / name for name in others))]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 360)])
def test_every_kind_of_page_is_accessible_and_fits_the_screen(
    page, sample_site, estimated_site, scheme, width
):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 700})
    root = sample_site.as_uri()
    estimated = ("documents/cases/open-0.html", "about/cases-en/methods.html", "about/cases-en/describe.html")
    others = [f"{root}/search.html?q=tenant", *((estimated_site / name).as_uri() for name in estimated)]
    for address in (*one_of_each_kind(sample_site), *others):
        page.goto(address + "?colour.taiwanese=sentence" * address.endswith(f"{root}/index.html"))
        if "search" in address:
            page.wait_for_selector("#results li")
        if "describe" in address:
            robbery = ENGLISH["Robbery"][2]  # so that the model is sure, whatever the map's sections
            page.fill("#story", f"喝了啤酒以後騎車，被警察酒測。{robbery}")
            page.click("#ask")
            page.wait_for_selector(".penalties")
        page.evaluate("document.querySelectorAll('.estimate details').forEach((own) => (own.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        found = Axe().run(page, options=WCAG)
        assert not found.violations_count, address + found.generate_report()


def test_the_entrance_is_light_and_only_the_statistics_load_plotly(page, sample_site):
    loaded = []
    page.on("request", lambda request: loaded.append(Path(url2pathname(urlsplit(request.url).path))))
    page.goto((sample_site / "index.html").as_uri())
    assert sum(len(gzip.compress(path.read_bytes())) for path in loaded) < 150_000
    with_plotly = {path.name for path in sample_site.rglob("*.html") if b"plotly" in path.read_bytes()}
    assert with_plotly == {"statistics.html"}


def test_each_chart_draws_its_table(page, sample_site):
    page.goto((sample_site / "about/taiwanese-zh/statistics.html").as_uri())
    expect(page.locator(".plot .plot-container")).to_have_count(page.locator(".chart table").count())
    totals = page.locator("[data-shape=periods] .annotation-text").all_text_contents()
    shelves = [row for row in exported(sample_site, "shelves").values() if row["collection"] == "taiwanese"]
    assert sum(int(text.split()[-1]) for text in totals) == sum(row["size"] for row in shelves)
    assert page.locator("[data-shape=shares] .point").count() > 1


@pytest.fixture(scope="module")
def much_cited(tmp_path_factory):
    """Ash v Elm has 30 paragraphs, and 210 judgments cite it."""
    folder = tmp_path_factory.mktemp("cited")
    text = "\n\n".join(["An opening.", *(f"{n}. The fence fell on day {n}." for n in range(1, 31))])
    rows = [{"id": "ash", "title": "Ash v Elm [2020] VHC 1", "text": text, "url": "https://example.org/ash"}]
    for n, row in enumerate(records(210)):
        cites = f"I follow Ash v Elm [2020] VHC 1 at [7]. {row['text']}"
        rows.append(row | {"text": cites, "date": f"{1800 + n}-01-01"})
    build_records(folder, rows, "[map]\nsize = [3, 1]")
    return folder / "site"


def test_a_citation_shows_the_cited_paragraph_and_the_citing_passage(page, much_cited):
    page.goto((much_cited / "documents/cases/case-1.html").as_uri())
    page.locator("article a[href*=ash]").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("The fence fell on day 7.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    page.locator(".facts p a").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("I follow Ash v Elm")


def test_a_copied_citation_has_only_a_paragraph_number_that_the_source_prints(page, much_cited):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto((much_cited / "documents/cases/ash.html").as_uri())

    def copied():
        page.get_by_text("Copy citation").click()
        expect(page.get_by_role("status")).to_have_text("Copied")
        return page.evaluate("navigator.clipboard.readText()")

    page.get_by_text("An opening.").hover()
    page.locator(".paragraph-link").click()
    assert page.url.endswith("#b0")
    assert copied() == "Ash v Elm [2020] VHC 1 <https://example.org/ash>"
    page.get_by_label("Go to paragraph").fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("day 12.")
    assert copied() == "Ash v Elm [2020] VHC 1 [12] <https://example.org/ash>"
    page.emulate_media(media="print")
    assert [page.locator(part).is_visible() for part in ("article", "aside", ".tools")] == [
        True,
        False,
        False,
    ]


def test_a_list_is_sorted_whole_and_not_just_its_first_page(page, much_cited):
    (first,) = (path for path in much_cited.glob("authorities/*/*.html") if parsed(path).css("[rel=next]"))
    page.goto(first.as_uri())
    titles = page.locator(".sortable li:visible > a")
    expect(titles.first).to_have_text("Case 209")
    page.get_by_label("Sort by").select_option("oldest")
    expect(titles.first).to_have_text("Case 0")
    page.get_by_text("Next").click()
    expect(page).to_have_url(re.compile("sort=oldest&page=2"))
    page.reload()
    expect(titles).to_have_text([f"Case {n}" for n in range(50, 100)])


def test_a_shelf_is_paged_and_sorted(page, much_cited):
    page.goto((much_cited / f"shelves/{exported(much_cited)['ash']['shelf']}.html").as_uri())
    titles = page.locator(".sortable li:visible > a")
    expect(titles).to_have_count(50)
    page.get_by_label("Sort by").select_option("cited")
    expect(titles.first).to_contain_text("Ash v Elm")


@pytest.mark.parametrize("missing", ["nothing.html", "documents/english/gone.html", "shelves/0.html"])
def test_the_404_page_stands_alone_and_leads_home_from_any_depth(page, sample_site, missing):
    requests = []
    page.route("**/*", lambda route: requests.append(route) or route.fulfill(path=sample_site / "404.html"))
    page.goto(f"http://127.0.0.1:8000/repo/{missing}")
    assert page.get_by_role("link").get_attribute("href") == "http://127.0.0.1:8000/repo/index.html"
    assert len(requests) == 1
