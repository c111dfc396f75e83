import random
from collections import defaultdict

import numpy as np
import pytest
from libraries import SUBJECTS, broken_links, build_records, exported, parsed, prose, records, write_records
from scipy import ndimage
from sklearn.base import clone

import mapsite
from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.corpus import assemble
from mapsite.progress import silent
from mapsite.settings import CollectionSettings, Settings
from mapsite.text.boilerplate import Boilerplate
from mapsite.text.passages import cut
from mapsite.text.weighting import unit_rows
from mapsite.topics import filing, neighbours
from mapsite.topics.grid import Grid
from mapsite.topics.sections import group_sections
from mapsite.workers import Workers


def clusters(count, size, spread=0.2):
    random_source = np.random.default_rng(0)
    kinds = np.arange(size) % count
    return unit_rows(
        random_source.normal(size=(count, 16))[kinds] + random_source.normal(0, spread, (size, 16))
    ), kinds


@pytest.mark.parametrize("trainer", ["batch", "online"])
def test_no_shelf_mixes_subjects_and_labels_name_them(tmp_path, trainer):
    build_records(tmp_path, records(60), f'[map]\ntrainer = "{trainer}"\nsize = [4, 3]')
    subjects = defaultdict(set)
    for row in exported(tmp_path / "site").values():
        subjects[row["shelf"]].add(row["metadata"]["subject"])
    shelves = exported(tmp_path / "site", "shelves")
    assert max(shelf["x"] for shelf in shelves.values()) == 3
    for name, shelf in shelves.items():
        (subject,) = subjects[name]
        assert shelf["labels"]
        assert set(shelf["labels"]) <= set(SUBJECTS[subject].split())


def test_the_map_is_a_scikit_learn_estimator_that_keeps_order():
    angles = np.linspace(0, 2.5, 200)
    arc = np.column_stack([np.cos(angles), np.sin(angles)])
    som = clone(mapsite.SelfOrganisingMap(size=(8, 1))).fit(arc)
    steps = np.diff(som.predict(arc))
    assert len(set(som.labels_)) == 8
    assert (steps >= 0).all() or (steps <= 0).all()


def test_sections_are_connected():
    grid = Grid(12, 12)
    sections = group_sections(clusters(5, 144)[0], np.arange(144) % 7, grid).reshape(12, 12)
    assert sections.max() + 1 == 15
    assert all(ndimage.label(sections == section)[1] == 1 for section in range(15))


def test_in_a_small_collection_the_neighbours_are_the_most_alike_in_order():
    vectors, _ = clusters(5, 500)
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, -1)
    found = neighbours.nearest(vectors, 5, len(vectors))
    assert np.allclose(found.similarities, -np.sort(-likeness)[:, :5], atol=1e-5)
    assert np.allclose(found.similarities, np.take_along_axis(likeness, found.indices, 1), atol=1e-5)


def test_neighbours_found_by_cells_are_nearly_the_exact_ones(monkeypatch):
    vectors, _ = clusters(30, 3000)
    exact = neighbours.nearest(vectors, 5, len(vectors)).indices
    monkeypatch.setattr(neighbours, "_CANDIDATES", 600)
    monkeypatch.setattr(neighbours, "_CELL", 50)
    found = neighbours.nearest(vectors, 5, len(vectors)).indices
    assert (found == exact).mean() > 0.95
    assert not (found == np.arange(3000)[:, None]).any()


@pytest.mark.parametrize("texts", [["One word."], ["1", "2"], ["The same."] * 5, ["竊盜"], ["?"] * 30])
def test_the_smallest_and_emptiest_collections_build(tmp_path, texts):
    build_records(tmp_path, [{"id": n, "text": text} for n, text in enumerate(texts)])
    assert sum(shelf["size"] for shelf in exported(tmp_path / "site", "shelves").values()) == len(texts)
    assert not broken_links(tmp_path / "site")


def test_a_crowded_shelf_gets_a_map_of_its_own_even_if_its_documents_are_alike(tmp_path, monkeypatch):
    monkeypatch.setattr(filing, "FULLEST_SHELF", 30)
    monkeypatch.setattr(filing, "_INNER_SHELF", 10)
    copies = [
        {"id": f"copy-{n}", "text": "The cheque is void, and the bank is not liable."} for n in range(80)
    ]
    build_records(tmp_path, records(90) + copies, "[map]\nsize = [2, 2]")
    shelves = exported(tmp_path / "site", "shelves")
    homes = [shelves[row["shelf"]] for row in exported(tmp_path / "site").values()]
    assert max(home["size"] for home in homes) <= 30
    assert sum(shelf["size"] for shelf in shelves.values() if not shelf["parent"]) == 170
    assert not broken_links(tmp_path / "site")


@pytest.mark.parametrize("cutting", ["sections", "paragraphs"])
def test_a_document_on_two_subjects_stands_on_two_shelves_at_its_passages(tmp_path, cutting):
    random_source = random.Random(0)
    (tmp_path / "long.md").write_text(
        "# Long\n\n"
        + "".join(f"## Part\n\n{prose(s, random_source, 35)}\n\n" for s in ("tenancy", "shipping"))
    )
    settings = (
        f'[map]\npassages = "{cutting}"\n[[collections]]\nname = "all"\nsources = ["long.md", "cases.jsonl"]'
    )
    build_records(tmp_path, records(45), settings)
    site = tmp_path / "site"
    homes = exported(site)["long"]["shelves"]
    links = {
        a.attributes["href"]
        for home in homes
        for a in parsed(site / f"shelves/{home}.html").css("a[href*=long]")
    }
    assert links == {"../documents/all/long.html", "../documents/all/long.html#b2"}


def labels_of(folder):
    return {label for shelf in exported(folder / "site", "shelves").values() for label in shelf["labels"]}


def with_opening(rows, subject, opening):
    return [row | {"text": f"{opening} {row['text']}"} if row["subject"] == subject else row for row in rows]


def test_labels_are_whole_phrases_and_never_names(tmp_path):
    opening = "Mr Quillfeather had a bill of lading. Then Quillfeather lost the bill of lading. "
    build_records(tmp_path, with_opening(records(30), "shipping", opening * 2), "[labels]\ncount = 20")
    labels = labels_of(tmp_path)
    assert "bill of lading" in labels
    assert not labels & {"bill", "lading", "Quillfeather", "quillfeather"}


def test_a_german_judge_is_no_label(tmp_path):
    texts = [
        "Richter Dr. Hollerbusch prüft die Kündigung, und Dr. Hollerbusch prüft die Miete.",
        "Das Schiff ist mit der Ladung im Hafen.",
    ]
    build_records(tmp_path, [{"id": n, "text": texts[n % 2] * 3} for n in range(12)])
    assert "Kündigung" in labels_of(tmp_path)
    assert "Hollerbusch" not in " ".join(labels_of(tmp_path))


@pytest.mark.parametrize("settings", ['[labels]\nbarred = ["Vessels"]', '[words]\nstop = ["vessels"]'])
def test_the_librarian_can_keep_a_word_off_a_saved_map(tmp_path, settings):
    rows = with_opening(records(30), "shipping", "It is a vessel, and the vessel is a vessel.")
    build_records(tmp_path, rows)
    assert "vessel" in labels_of(tmp_path)
    build_records(tmp_path, rows, settings)
    assert "vessel" not in labels_of(tmp_path)


def test_a_dictionary_word_stays_in_one_piece(tmp_path):
    rows = [
        {"id": n, "text": ["他偷了霧燈罩，賣了霧燈罩。", "她喝酒後開車，酒測超標。"][n % 2]}
        for n in range(12)
    ]
    build_records(tmp_path, rows)
    assert "霧燈罩" not in labels_of(tmp_path)
    build_records(tmp_path, rows, '[words]\ndictionary = ["霧燈罩"]')
    assert "霧燈罩" in labels_of(tmp_path)


@pytest.mark.parametrize("threshold", ["max_deviation = 0.05", "min_weight = 0.95"])
def test_a_stricter_threshold_leaves_fewer_labels(tmp_path, threshold):
    def count(settings):
        build_records(tmp_path, records(45), f"[labels]\n{settings}")
        return sum(len(shelf["labels"]) for shelf in exported(tmp_path / "site", "shelves").values())

    assert count(threshold) < count("")


def test_a_formula_is_found_from_the_collection_itself(tmp_path):
    formula = "Sealed copies remain available upon payment, registry staff confirm."
    write_records(
        tmp_path / "cases.jsonl", [row | {"text": f"{row['text']} {formula}"} for row in records(30)]
    )
    source = CollectionSettings(sources=("cases.jsonl",), name="cases")
    (collection,), _ = acquire(source, Settings(), tmp_path, tmp_path / "scratch", Workers(1), silent)
    corpus = assemble(collection, tmp_path / "words")
    passages = cut(corpus.stream)
    terms = corpus.lexicon.term_of[passages.openings(np.array([0]), 10_000).words]
    covered = Boilerplate.of(passages, corpus.lexicon, len(passages)).covers(terms[terms >= 0])
    assert covered[-8:].all()
    assert not covered[:-8].any()


def test_the_samples_sections_have_distinct_names(sample_site):
    names = {shelf["section"]: shelf["section_name"] for shelf in exported(sample_site, "shelves").values()}
    assert all(names.values())
    assert len(set(names.values())) == len(names) > 8
