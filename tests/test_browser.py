import pytest
from libraries import build_records, exported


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
        follow(page, "#taiwanese svg .shelf")
        follow(page, ".documents a")
        assert page.locator("html").get_attribute("lang") == "zh-Hant"
        assert page.locator("article p").count() > 0


def test_the_offence_and_the_sentence_show_inside_their_panel(page, sample_site):
    url = next(row["url"] for row in exported(sample_site).values() if row["charges"] and row["sentences"])
    page.goto((sample_site / url).as_uri())
    left = page.locator(".decision").bounding_box()["x"]
    assert min(link.bounding_box()["x"] for link in page.locator(".decision a").all()) > left


def test_nothing_scrolls_sideways_on_a_phone(page, sample_site):
    page.set_viewport_size({"width": 360, "height": 700})
    documents = exported(sample_site)
    with_table = next(row["url"] for name, row in documents.items() if ",529," in name)
    others = (next(folder.glob("*.html")) for folder in sample_site.iterdir() if list(folder.glob("*.html")))
    for path in (*sample_site.glob("*.html"), sample_site / with_table, *others):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
