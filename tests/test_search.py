import random
import re
import unicodedata
from collections import Counter
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from libraries import build_records, exported, write_records

import mapsite
from mapsite import MapsiteError
from mapsite.catalogue import intake
from mapsite.search import folding, index, inversion, shards, texts, tokens
from mapsite.search.inversion import COUNT_BITS, MOST_COUNTED, Inversion
from mapsite.text import passages

WORDS = ["the", "of", "the", "of", "a", "tenant", "tenants", "café", "rent", "court", "sea", "1984"]


def search(page, site, query, **filters):
    """The number found, by way of the address."""
    page.goto(f"{(site / 'search.html').as_uri()}?{urlencode({'q': query, **filters})}")
    return int(page.locator("#results[data-total]").get_attribute("data-total"))


def titles(page):
    return page.locator("#results li > a").all_inner_texts()


def found_by_script(page, site, queries):
    page.goto((site / "search.html").as_uri())
    script = """async (queries) => {
        const [description] = JSON.parse(document.getElementById("search").dataset.collections);
        const collection = await mapsite.Collection.open(description);
        const found = await Promise.all(queries.map((query) => collection.search(query)));
        return found.map(({ hits }) => hits.map((hit) => hit.document));
    }"""
    return [set(documents) for documents in page.evaluate(script, queries)]


@pytest.fixture
def small_pieces(monkeypatch):
    """So that a small collection has heavy words, and several of every piece that a large one has."""
    monkeypatch.setattr(tokens, "HEAVY_USES", 180)
    monkeypatch.setattr(inversion, "PART_SIZE", 1000)
    monkeypatch.setattr(inversion, "_SAMPLING", 10)
    monkeypatch.setattr(passages, "_WORDS_AT_ONCE", 700)
    monkeypatch.setattr(shards, "_SHARD_BYTES", 300)
    monkeypatch.setattr(texts, "_CHUNK_WORDS", 15)
    monkeypatch.setattr(intake, "CRATE_BYTES", 2000)


def build_in_two_goes(folder, rows):
    """So that the index has a segment of recent documents."""
    build_records(folder, rows[:-6], workers=1)
    build_records(folder, rows, workers=1)
    assert (folder / "site/search/cases/recent").is_dir()


def test_phrases_find_what_a_scan_finds(page, tmp_path, small_pieces):
    random_source = random.Random(1)
    documents = [[" ".join(random_source.choices(WORDS, k=9)) + " ." for _ in range(5)] for _ in range(40)]
    rows = [
        {"id": f"{n:02}", "title": "x", "language": "en", "text": "\n\n".join(lines)}
        for n, lines in enumerate(documents)
    ]
    build_in_two_goes(tmp_path, rows)
    phrases = [" ".join(random_source.choices(WORDS, k=random_source.randint(1, 5))) for _ in range(300)]
    expected = [
        {n for n, lines in enumerate(documents) if any(f" {phrase} " in f" {line}" for line in lines)}
        for phrase in phrases
    ]
    assert found_by_script(page, tmp_path / "site", [f'"{phrase}"' for phrase in phrases]) == expected
    assert sum(map(bool, expected)) > 100


def test_chinese_finds_what_a_substring_scan_finds_in_either_script(page, tmp_path, small_pieces):
    random_source = random.Random(2)
    documents = [
        ["".join(random_source.choices("竊盜機車覆藉1a，𠀀", k=12)) + "。" for _ in range(4)]
        for _ in range(40)
    ]
    rows = [
        {"id": f"{n:02}", "title": "題", "language": "zh", "text": "\n".join(lines)}
        for n, lines in enumerate(documents)
    ]
    build_in_two_goes(tmp_path, rows)
    strings = [
        "".join(random_source.choices("竊盜機車覆藉1a，𠀀。", k=random_source.randint(1, 4)))
        for _ in range(300)
    ]
    expected = [{n for n, lines in enumerate(documents) if string in "\n".join(lines)} for string in strings]
    retyped = [string.translate(str.maketrans("竊盜機車1a，", "窃盗机车１A,")) for string in strings]
    assert found_by_script(page, tmp_path / "site", strings + retyped) == expected * 2
    assert sum(map(bool, expected)) > 100


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    rows = [
        {
            "title": "Ash",
            "date": "2020-01-01",
            "court": "High",
            "text": "The tenant paid the rent to the café.",
        },
        {
            "title": "Elm",
            "date": "2021-01-01",
            "court": "Low",
            "text": "It is so.\n\nThe tenants paid no rent.",
        },
        {"title": "Rent case [2020] XYZ 7", "text": "It is about a kite, and <b>not</b> about dismissal."},
        *({"title": f"Filler {n}", "text": "The ship was at sea."} for n in range(12)),
    ]
    build_records(folder, rows, '[words]\neveryday = { "boat" = ["ship"] }')
    return folder / "site"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("tenant rent", {"Ash", "Elm"}),
        ("TENANTS ＲＥＮＴ", {"Ash", "Elm"}),
        ("renting tenant", {"Ash", "Elm"}),
        ('"tenants"', {"Elm"}),
        ("“paid the rent”", {"Ash"}),
        ('"so the tenants"', set()),
        ("tenant -cafe", {"Elm"}),
        ('tenant -"no rent"', {"Ash"}),
        ("tenant kite", set()),
        ("-tenant", set()),
        ("constructor __proto__", set()),
    ],
)
def test_queries(page, site, query, expected):
    assert search(page, site, query) == len(expected)
    assert set(titles(page)) == expected


def test_a_word_in_the_title_ranks_first(page, site):
    assert search(page, site, "rent") == 3
    assert titles(page)[0].startswith("Rent case")


def test_a_hit_opens_at_its_passage_with_the_words_marked(page, site):
    search(page, site, '"paid no" tenant')
    assert page.locator("#results mark").all_inner_texts() == ["tenants", "paid no"]
    with page.expect_navigation():
        page.locator("#results a").click()
    assert page.locator(":target mark").all_inner_texts() == ["tenants", "paid no"]


def test_an_excerpt_is_text(page, site):
    search(page, site, "kite")
    assert "<b>not</b>" in page.locator(".excerpt").inner_text()


def test_filters_live_in_the_address(page, site):
    assert search(page, site, "tenant", year="2021") == 1
    assert search(page, site, "tenant") == 2
    page.select_option("[name=court]", "High")
    page.locator("#results[data-total='1']").wait_for()
    assert (titles(page), page.url.partition("?")[2]) == (["Ash"], "q=tenant&court=High")


def test_hits_light_up_the_map_and_more_can_be_shown(page, site):
    assert search(page, site, "ship") == 12
    assert page.locator(".lights circle").count() == page.locator("#shelves li").count() > 0
    page.click("#more")
    page.locator("#more").wait_for(state="hidden")
    assert len(set(titles(page))) == 12


@pytest.mark.parametrize(
    ("query", "offer", "words"),
    [("tennant", "spelling", "tenant"), ("sacked", "terms", "dismissal"), ("boat", "terms", "ship")],
)
def test_other_words_are_offered_beside_the_exact_result(page, site, query, offer, words):
    assert search(page, site, query) == 0
    assert page.locator(f"#{offer} a").first.inner_text() == words


@pytest.mark.parametrize(
    ("query", "title"), [("[2015] vca 7", "[2015] VCA 7"), ("112年度上易字第305號", "上易字第305號")]
)
def test_a_citation_goes_straight_to_its_document(page, entrance, query, title):
    page.goto(entrance)
    page.fill("[name=q]", query)
    page.keyboard.press("Enter")
    page.wait_for_url("**/documents/**")
    assert title in page.locator("h1").inner_text()


def test_typing_searches_every_collection(page, entrance):
    page.goto(entrance.replace("index.html", "search.html"))
    for query, language in (("landlord", "en"), ("窃盗", "zh-Hant")):
        page.fill("[name=q]", query)
        page.locator(f"#results .excerpt[lang={language}] mark").first.wait_for()
    page.fill("[name=q]", "機車被偷")
    assert "機車 竊" in page.locator("#terms a").first.inner_text()
    page.fill("[name=q]", "Grimsallow")
    assert "Grimsallow" in page.locator("#pages a").first.inner_text()


@pytest.mark.parametrize("damage", ["missing", "silent", "garbled"])
def test_a_damaged_shard_is_an_error_and_not_an_empty_result(page, tmp_path, damage):
    build_records(tmp_path, [{"text": "The tenant paid."}])
    (shard,) = (tmp_path / "site/search/cases/settled").glob("d0-*.js")
    shard.write_text("" if damage == "silent" else 'mapsite.deliver(4,"#####")')
    if damage == "missing":
        shard.unlink()
    page.goto((tmp_path / "site/search.html").as_uri() + "?q=tenant")
    page.get_by_text("could not be loaded").wait_for()
    assert page.locator("#results").get_attribute("data-total") is None
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]


def test_a_partys_name_is_found_but_not_previewed(page, tmp_path):
    text = "臺灣雲岬地方法院刑事判決\n被　　　告　王小明\n上列被告王小明因竊盜案件，竊取機車。"
    build_records(tmp_path, [{"JID": "X,1", "JFULL": text}])
    assert search(page, tmp_path / "site", "王小明") == len(exported(tmp_path / "site"))
    assert "小明" not in page.locator("#results").inner_text()


@pytest.mark.parametrize("setting", ["", "full_text = false"])
def test_the_end_of_a_long_judgment_is_searched(page, tmp_path, monkeypatch, setting):
    monkeypatch.setattr("mapsite.catalogue.acquire.ABRIDGED_ABOVE", 0)
    start = "臺灣雲岬地方法院刑事判決\n主　文\n某甲無罪。\n理　由\n" + "本院查無實據。" * 300
    rows = [{"id": name, "text": f"{start}扣案{name}發還。"} for name in ("機車", "汽車")]
    write_records(tmp_path / "cases.jsonl", rows)
    (tmp_path / "mapsite.toml").write_text(f'[[collections]]\nsources = ["cases.jsonl"]\n{setting}')
    mapsite.build(tmp_path / "mapsite.toml", tmp_path / "site")
    assert list(map(len, found_by_script(page, tmp_path / "site", ["機車", "發還", "火車"]))) == [1, 2, 0]


# Characters that Unicode had long before any Python or browser that mapsite runs in.
OLD = st.characters(max_codepoint=0xFFFF, exclude_categories=["Cs"]).filter(
    lambda c: unicodedata.ucd_3_2_0.category(c) != "Cn"
)


def test_python_and_javascript_split_and_fold_alike(page, sample_site):
    page.goto((sample_site / "search.html").as_uri())
    page.evaluate("""async () => {
        const descriptions = JSON.parse(document.getElementById("search").dataset.collections);
        [window.english, window.chinese] = await Promise.all(descriptions.map(mapsite.Collection.open));
    }""")

    @given(st.text(OLD | st.sampled_from("ßẞİΣς'’-_ ²½ﬁéŒ竊１第号7"), max_size=60))
    def agree(text):
        words = [folding.fold_word(word) or word for word in folding.written_words(text)]
        references = [folding.reference_key(text, is_chinese) for is_chinese in (False, True)]
        assert page.evaluate(
            """(text) => [mapsite.words(text).map((word) => word.form), chinese.fold(text),
                [english, chinese].map((collection) => mapsite.referenceKey(collection.fold(text)))]""",
            text,
        ) == [words, folding.fold_characters(text), references]

    agree()
    assert re.fullmatch("[a-z]+", page.evaluate("mapsite.foldWord('Straßé')"))


def test_a_collection_too_large_for_the_index_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "MOST_PLACES", 5000)
    with pytest.raises(MapsiteError, match="Split it"):
        build_records(tmp_path, [{"text": "It is so. " * 2000}])


@given(st.lists(st.tuples(st.sampled_from([0, 1, 7, 2**16, 2**31]), st.integers(5, 900)), min_size=1))
def test_a_terms_uses_are_counted_in_each_chunk(tmp_path_factory, uses):
    uses.sort(key=lambda use: use[1])
    inversion = Inversion(tmp_path_factory.mktemp("inversion") / "runs")
    inversion.count(*np.array(uses, np.uint32).T)
    pairs = [
        pair
        for terms, bounds, places in (part.load() for part in inversion.parts())
        for pair in zip(np.repeat(terms, np.diff(bounds)), places, strict=True)
    ]
    counted = {(term, place >> COUNT_BITS): place & MOST_COUNTED for term, place in pairs}
    assert counted == Counter(use for use in uses if use[0])
