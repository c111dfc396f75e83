import csv
import json
import random

import pytest
from labelled import cases, unlabelled
from libraries import broken_links, build_records, exported, parsed

import mapsite
from mapsite import pipeline
from mapsite.annotations import Estimate, Task
from mapsite.classifiers.records import Estimates, Trial, Verification
from mapsite.render import schema


def test_an_undecided_text_gets_estimates_that_are_set_apart_with_evidence_and_a_record(estimated_site):
    rows = exported(estimated_site)
    page = parsed(estimated_site / rows["open-0"]["url"])
    charge, articles, sentence = page.css(".estimate")
    assert not page.css(".decision")
    assert charge.css_first(".counted a").text() == "Theft"
    assert "320" in articles.css_first(".counted a").text()
    assert sentence.text().index("Imprisonment") < sentence.text().index("months")
    for panel in (charge, articles, sentence):
        assert all(words in panel.text() for words in ("Estimate", "Telling words", "trials", "No court"))
        nearest = [link.attributes["href"].removesuffix(".html") for link in panel.css(".documents a")]
        assert {rows[other]["charges"][0] for other in nearest} == {"Theft"}
    assert not broken_links(estimated_site)


def test_a_decided_case_shows_only_what_like_facts_received(estimated_site):
    page = parsed(estimated_site / exported(estimated_site)["case-0"]["url"])
    assert [node.text() for node in page.css(".estimate h2")] == ["Estimate What like facts received"]


def test_estimates_are_exported_apart_from_facts(estimated_site):
    row = exported(estimated_site)["open-2"]
    assert row["charges"] == row["articles"] == row["sentences"] == []
    assert [set(own) for own in row["estimates"]] == 3 * [set(schema.EstimateRecord.model_fields)]
    documents = mapsite.read_library(estimated_site).documents
    charge, _, sentence = next(own for own in documents if own.id == "open-2").estimates
    assert (charge.task, charge.labels, charge.origin) == ("charge", ("Robbery",), "model")
    assert 40 < sentence.months_low <= sentence.months_median <= sentence.months_high < 100
    with (estimated_site / "data/estimates.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert len(table) == sum(len(own.estimates) for own in documents)
    first = next(own for own in table if own["document"] == "open-2")
    assert (first["labels"], float(first["probability"])) == ("Robbery", charge.probabilities[0])


def test_the_methods_give_the_figures_of_a_method_that_shows_nothing(tmp_path):
    rows, draw = cases(150), random.Random(0)
    rows = [{"id": row["id"], "text": row["text"], "charge": draw.choice("AAB")} for row in rows]
    build_records(tmp_path, rows + unlabelled(cases(3, prefix="open")), workers=1)
    (row,) = parsed(tmp_path / "site/about/cases-en/methods.html").css(".trial")
    assert "none is shown" in row.text()
    trivial = sum(own["charge"] == "A" for own in rows) / len(rows)
    tried, shown, _, without_reading = (cell.text().strip() for cell in row.css("td"))
    assert (tried, shown, without_reading) == ("150", "0", f"{trivial:.0%}")
    assert not any(own["estimates"] for own in exported(tmp_path / "site").values())


@pytest.fixture
def guessing_overruled(monkeypatch):
    estimate = Estimate(Task.TREATMENT, ("overruled",), (0.999,), None, ("<b>wrong",), (), citation=0)
    verification = Verification("auto", Trial(1000, 500, 0.996, 0.5), is_here=False)
    found = Estimates({1: [estimate]}, {Task.TREATMENT: verification})
    monkeypatch.setattr(pipeline.Estimating, "run", lambda *arguments: found)


def test_an_estimated_treatment_is_no_flag_on_the_cited_case(tmp_path, guessing_overruled):
    rows = [
        {"id": "ash", "title": "Ash v Elm [2020] VHC 1", "text": "The fence fell."},
        {"id": "oak", "text": "Counsel spoke of Ash v Elm [2020] VHC 1 at length."},
    ]
    build_records(tmp_path, rows, workers=1)
    site = tmp_path / "site"
    assert [path.name for path in site.rglob("*.html") if b"overruled" in path.read_bytes()] == ["oak.html"]
    text = parsed(site / "documents/cases/oak.html").css_first(".estimate").text()
    assert all(
        words in text for words in ("Ash v Elm", "<b>wrong", "right in 99% of 500", "another collection")
    )
    assert "100%" not in text
    assert "overruled" not in json.dumps(exported(site)["oak"]["citations"])
