import json
import random
import shutil
from importlib.resources import files

import numpy as np
import pytest
from labelled import CHINESE, ENGLISH, cases, story
from libraries import build_records
from playwright.sync_api import expect

from mapsite.classifiers.linear import LinearClassifier
from mapsite.classifiers.records import Trial
from mapsite.classifiers.terms import NUMBER, term_sets
from mapsite.render.charge_model import charge_model

ODD_TEXTS = [
    "",
    "The Café's ÉTÉ (no. 12): naïveté; extraordinarily long_words\nİstanbul ß ３４ Ⅷ 𝐀b",
    "被告於民國94年十二月３日，竊取機車1台；一人乾杯○○𠀀後，ＡＢ0窃盗。",
]


def ask(page, text):
    page.fill("#story", text)
    page.click("#ask")
    return page.wait_for_selector("#status[data-state]:not([data-state=loading])").get_attribute("data-state")


def describing(site, collection):
    return (site / f"about/{collection}/describe.html").as_uri()


def test_the_script_finds_the_same_terms_as_python(page, sample_site):
    judgments = sorted((files("mapsite.sample") / "taiwanese").glob("*.json"))[:5]
    texts = [*ODD_TEXTS, *(json.loads(path.read_text("utf-8"))["JFULL"] for path in judgments)]
    page.goto(describing(sample_site, "taiwanese-zh"))
    script = """async ([texts, number]) => {
        const { foldCharacters } = (await mapsite.library()).likeness;
        const find = number ? mapsite.characterTerms : mapsite.wordTerms;
        return texts.map((text) => [...find(text, number, foldCharacters)].sort((one, other) => one - other));
    }"""
    for by_character in (False, True):
        expected = [term_sets([text], by_character).indices.tolist() for text in texts]
        assert page.evaluate(script, [texts, by_character and NUMBER]) == expected


@pytest.mark.parametrize("kinds", [ENGLISH, CHINESE], ids=["english", "chinese"])
def test_the_script_gives_the_same_probabilities_as_python(page, sample_site, tmp_path, kinds):
    rows, draw = cases(90, kinds), random.Random(1)
    model = LinearClassifier().fit([row["text"] for row in rows], [row["charge"] for row in rows])
    charge_model(model, Trial(0, 0, 0, 0)).write(tmp_path / "model.js")
    # Mixed and cut short, so that the answers are not all certain.
    texts = [
        "".join(story(own, draw, kinds) for own in draw.sample(list(kinds), 2))[-cut:]
        for cut in range(3, 200, 5)
    ]
    page.goto(describing(sample_site, "taiwanese-zh"))
    script = """async ([url, texts]) => {
        const { foldCharacters } = (await mapsite.library()).likeness;
        const model = new mapsite.ChargeModel(await mapsite.load(url, mapsite.asParcel), foldCharacters);
        return texts.map((text) => Object.fromEntries(model.ranked(text).map(Object.values)));
    }"""
    found = page.evaluate(script, [(tmp_path / "model.js").as_uri(), texts])
    shares = np.array([[own.get(name, 0) for name in model.classes_.tolist()] for own in found])
    assert shares == pytest.approx(model.shares(texts), abs=0.02)
    assert np.any((shares > 0.2) & (shares < 0.8))


def test_everyday_words_lead_to_cases_and_nothing_typed_leaves_the_page(page, entrance):
    page.goto(entrance)
    page.locator("#english .invitation a").click()
    page.wait_for_url("**/describe.html")
    page.evaluate("mapsite.library().then(() => {})")
    address, requests = page.url, []
    page.on("request", lambda request: request.url.endswith("icon.svg") or requests.append(request.url))
    assert ask(page, "My boss sacked me. <img src=x> </textarea>") != "unknown"
    expect(page.locator("#words")).to_contain_text("dismissal")
    assert not page.locator("#likely, #stated").filter(visible=True).count()
    assert (page.url, requests) == (address, [])
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0
    page.locator("#results a").first.click()
    expect(page.locator("article")).to_contain_text("dismiss")


@pytest.mark.parametrize("text", ["", "zzz qqq", "Penguins juggle pancakes.", "企鵝喜歡吃冰淇淋"])
def test_it_says_when_it_does_not_know(page, sample_site, text):
    page.goto(describing(sample_site, "english-en"))
    ask(page, "My landlord kept the deposit.")
    expect(page.locator("#results")).to_be_visible()
    assert ask(page, text) == "unknown"
    expect(page.get_by_role("status")).to_contain_text("can’t tell")
    expect(page.locator("#results")).to_be_hidden()


def test_without_a_model_it_counts_the_offences_of_like_cases_in_either_script(page, sample_site):
    page.goto(describing(sample_site, "taiwanese-zh"))
    for text in ("我喝了啤酒以後騎車，被警察酒測。", "我喝了啤酒以后骑车，被警察酒测。"):
        assert ask(page, text) == "found"
        expect(page.locator("#stated h3").first).to_contain_text("不能安全駕駛")
        expect(page.locator("#stated .counted").first).to_contain_text("刑法第185條之3")
        expect(page.locator("#likely")).to_be_hidden()


def test_a_likely_charge_comes_with_its_articles_and_what_such_cases_received(page, estimated_site):
    page.goto(describing(estimated_site, "cases-en"))
    ask(page, story("Robbery", random.Random(2)))
    likely = page.locator("#likely")
    expect(likely.locator("h3 span")).to_have_text("Robbery")
    expect(likely.locator(".counted a")).to_have_text("article 328")
    received = ["Imprisonment", "Cases: 50", "Mostly 5 years – 6 years"]
    expect(likely.locator("dt, dd")).to_contain_text(received)
    expect(likely).to_contain_text("trials")
    likely.get_by_text("All cases with this offence").click()
    expect(page.locator("h1")).to_have_text("Robbery")


def test_a_librarians_own_words_count_and_their_text_stays_text(page, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    rows = [
        row | {"title": markup, "charge": row["charge"] + markup, "articles": [markup]} for row in cases(30)
    ]
    build_records(
        tmp_path, rows, '[words.everyday]\n"stuck me up" = ["pistol", "masked", "knife"]', workers=1
    )
    page.goto(describing(tmp_path / "site", "cases-en"))
    assert ask(page, "He stuck me up.") == "found"
    expect(page.locator("#stated h3 span").first).to_contain_text("Robbery")
    expect(page.locator("#results a").first).to_have_text(markup)
    assert not page.locator("main img").count()


def test_a_missing_file_is_a_failure_and_not_an_unknown(page, estimated_site, tmp_path):
    for name in ("about", "assets"):
        shutil.copytree(estimated_site / name, tmp_path / name)
    (tmp_path / "about/cases-en/likeness.js").write_text("")
    page.goto(describing(tmp_path, "cases-en"))
    assert ask(page, "A masked man with a knife.") == "failed"
