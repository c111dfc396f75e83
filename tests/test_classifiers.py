import random

import numpy as np
import pytest
from labelled import CHINESE, ENGLISH, cases
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

import mapsite
from mapsite.annotations import Citation, Mention, Span, Task
from mapsite.classifiers import instances, linear, rules, sammon, sentiment, terms, two_phase
from mapsite.classifiers.bands import band_of
from mapsite.classifiers.base import OTHER
from mapsite.classifiers.case_based import ORDERS, without_time_and_place
from mapsite.classifiers.circumstances import deed_and_record
from mapsite.classifiers.measures import measure
from mapsite.classifiers.model import Guess
from mapsite.classifiers.passages import citation_passages
from mapsite.classifiers.trial import try_out
from mapsite.errors import ModelError


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("auto", {}),
        ("sammon-qda", {"dimensions": 4}),
        ("case-based", {}),
        ("case-based", {"ordered": False}),
        ("case-based", {"prototypes": "only"}),
        ("case-based", {"prototypes": "recovered"}),
        *(("case-based", {"pi": 0.7, "tau": 0.3, "order": order, "ordered": False}) for order in ORDERS),
    ],
)
@pytest.mark.parametrize("kinds", [ENGLISH, CHINESE], ids=["English", "Chinese"])
def test_each_method_learns_charges_and_declines_what_it_never_saw(method, options, kinds):
    known, unseen = cases(90, kinds), cases(30, kinds, "new")
    estimator = clone(mapsite.classifier("charge", method, **options))
    estimator.fit(column(known, "text"), column(known, "charge"))
    assert estimator.score(column(unseen, "text"), column(unseen, "charge")) >= 0.8
    assert np.allclose(estimator.predict_proba(column(unseen, "text")).sum(axis=1), 1)
    assert estimator.predict(["", "Zebras quietly graze. 斑馬吃草"]).tolist() == [None, None]


def test_an_estimator_works_in_scikit_learns_own_cross_validation():
    rows = cases(60)
    scores = cross_val_score(mapsite.classifier("charge"), column(rows, "text"), column(rows, "charge"), cv=2)
    assert scores.min() > 0.9


def test_leaving_out_the_easy_cases_of_a_large_set_moves_no_boundary(monkeypatch):
    known, unseen = cases(300), column(cases(90, prefix="new"), "text")

    def margins():
        estimator = mapsite.classifier("charge").fit(column(known, "text"), column(known, "charge"))
        return estimator, estimator._margins(terms.term_sets(unseen, False))[0]

    _, whole = margins()
    monkeypatch.setattr(linear, "_LARGE", 100)
    estimator, sparing = margins()
    assert np.abs(whole - sparing).max() < 0.15
    targets = np.array(column(known, "charge"))[:, None] == estimator.classes_
    assert estimator._easy(terms.term_sets(column(known, "text"), False), targets).any()


def test_probabilities_stay_modest_where_the_labels_are_noise():
    known, unseen = cases(300), cases(90, prefix="new")
    labels = random.Random(0).choices("abc", k=len(known))
    estimator = mapsite.classifier("charge").fit(column(known, "text"), labels)
    assert estimator.predict_proba(column(unseen, "text")).max() < 0.6


@pytest.mark.parametrize(("method", "options"), [("auto", {}), ("two-phase", {"k": 1})])
def test_articles_are_learnt(method, options):
    known, unseen = cases(90, CHINESE), cases(30, CHINESE, "new")
    estimator = mapsite.classifier("articles", method, **options)
    estimator.fit(column(known, "text"), column(known, "articles"))
    assert estimator.score(column(unseen, "text"), column(unseen, "articles")) >= 0.9


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("auto", {}),
        ("case-based", {"ordered": False}),
        *(
            ("two-phase", {"k": 1, "sentiment": sentiment, "punishment": punishment})
            for sentiment in (True, False)
            for punishment in (True, False)
        ),
    ],
)
def test_terms_are_learnt_with_a_range(method, options):
    known, unseen = cases(120, CHINESE), cases(30, CHINESE, "new")
    estimator = mapsite.classifier("sentence", method, **options)
    estimator.fit(column(known, "text"), column(known, "months"), articles=column(known, "articles"))
    assert estimator.score(column(unseen, "text"), column(unseen, "months")) >= 0.9
    low, middle, high = estimator.predict_months(column(unseen, "text")).T
    assert ((low <= middle) & (middle <= high)).all()
    assert np.abs(np.log(middle / column(unseen, "months"))).mean() < 0.3


def test_a_term_on_a_boundary_belongs_to_the_band_above():
    assert list(map(band_of, (5.9, 6, 60))) == ["under 6 months", "6 to 12 months", "5 years or more"]


RULE = """
# A comment
theft
3
no
returned it
event
entered the shop: 1
took the goods, hid the goods: 2
"""


@pytest.mark.parametrize(
    ("text", "ordered", "unordered"),
    [
        ("he entered the shop and took the goods", 3, 3),
        ("he took the goods and entered the shop", 0, 3),
        ("he entered the ship and took the gxxds", 3, 3),
        ("he entered the shop", 0, 0),
        ("he entered the shop, took the goods and returned it", 0, 0),
    ],
)
def test_a_rule_has_a_threshold_taboos_weights_and_an_order(text, ordered, unordered):
    (rule,) = rules.parse_rules(RULE.replace(", hid the goods", ","))
    assert (rules.score(rule, text, True), rules.score(rule, text, False)) == (ordered, unordered)


@pytest.mark.parametrize(("text", "matches"), [("他不法之有", True), ("他不當之有", False), ("", False)])
def test_a_phrase_matches_with_three_quarters_of_its_characters(text, matches):
    assert (rules.first_match("不法所有", text) is not None) == matches


@pytest.mark.parametrize(
    ("text", "message"),
    [("theft\nthree\nevent\na: 1", 'line 2: "three"'), ("theft\n3\nevent\na b", "line 4"), ("", "no rule")],
)
def test_a_faulty_rule_file_is_refused_by_line(tmp_path, text, message):
    (tmp_path / "r.txt").write_text(text)
    with pytest.raises(ModelError, match=f"r.txt: .*{message}"):
        mapsite.classifier("charge", "rules", rules=tmp_path / "r.txt").fit(["a", "b"], ["x", "y"])


def test_the_shipped_rules_tell_theft_from_drunk_driving():
    texts = [
        "某甲意圖為自己不法之所有，趁無人注意之際，徒手竊取貨架上之商品，得手後離去。",
        "某乙飲用啤酒後，已不能安全駕駛動力交通工具，仍騎乘機車上路，經測得呼氣酒精濃度達每公升0.8毫克。",
    ]
    estimator = mapsite.classifier("charge", "rules").fit(texts, ["theft", "drink"])
    assert estimator.predict([*texts, "某丙在公園散步。"]).tolist() == ["theft", "drink", None]


def test_instances_that_share_enough_merge_into_their_common_part():
    assert instances.merged({0: ["abcdx", "abcdy", "mnopq"]}, 0.8) == {0: ["mnopq", "abcd"]}
    assert instances.merged({0: ["abcdx", "abcdy"]}, 0.9) == {0: ["abcdx", "abcdy"]}


def test_pruning_drops_words_that_are_rare_here_and_occur_elsewhere():
    base = {0: ["axq", "a", "a"], 1: ["bx", "bx"]}
    assert instances.pruned(base, instances.frequencies(base), 0.5) == {0: ["aq", "a", "a"], 1: ["bx", "bx"]}


def test_a_prototype_recovers_the_instances_that_it_describes_poorly():
    base = {0: ["abc", "abd", "abe", "xyz"]}
    assert instances.prototypes(base, False) == {0: ["ab"]}
    assert instances.prototypes(base, True) == {0: ["ab", "xyz"]}


def test_clauses_of_time_and_place_are_dropped():
    assert without_time_and_place("於94年1月2日，在某市某路，竊取機車") == "窃取机车"


def test_earlier_convictions_are_told_from_the_deed():
    deed, record = deed_and_record("某甲曾因竊盜案件，經判處有期徒刑五月，詎不知悔改，騎車撞傷某乙。")
    assert (deed, record) == ("讵不知悔改，骑车撞伤某乙。", "某甲曾因窃盗案件，经判处有期徒刑五月，")


def test_sammons_mapping_lowers_the_stress_and_places_unseen_points():
    points = np.random.default_rng(0).normal(size=(60, 5)) * [3, 2, 0.5, 0.5, 0.5]
    distances = cdist(points[:50], points[:50])
    start = sammon.classical_start(distances, 2)
    mapped = sammon.improved(distances, start, 30)
    assert sammon.stress(distances, mapped) < 0.8 * sammon.stress(distances, start)
    unseen = cdist(points[50:], points[:50])
    assert np.corrcoef(cdist(sammon.placed(unseen, mapped), mapped).ravel(), unseen.ravel())[0, 1] > 0.95


def test_a_word_of_one_article_has_less_entropy_than_a_word_of_all():
    counts = sparse.csr_array(np.array([[1, 1], [2, 1], [0, 1], [0, 1]]))
    labels = np.array([[1, 0], [1, 0], [0, 1], [0, 1]], bool)
    assert two_phase.multilabel_entropy(counts, labels) == pytest.approx([0, 2 * np.log(2)])


def test_a_word_is_as_dark_as_the_company_it_keeps():
    counts = sparse.csr_array(np.array([[1, 0, 0, 1], [0, 1, 1, 0]]))
    assert sentiment.word_scores(counts, [0, 1], [2], [3]) == pytest.approx([np.log(2), -np.log(2)])


def test_ntusd_is_read_from_its_folder(tmp_path):
    (tmp_path / "NTUSD_positive.txt").write_text("善良\r\n誠實\r\n", "utf-16")
    (tmp_path / "NTUSD_negative.txt").write_text("兇狠\r\n", "utf-16")
    assert sentiment.seed_words(str(tmp_path)) == [{"善良", "诚实"}, {"凶狠"}]


@pytest.mark.parametrize(
    ("penalty", "months"),
    [("處三年以上十年以下有期徒刑", (36, 120)), ("處五年以下有期徒刑、拘役", (2, 60)), ("處拘役", None)],
)
def test_a_statutory_range_is_read(penalty, months):
    assert two_phase.statutory_range([penalty]) == months


def test_a_passage_marks_the_case_that_is_meant_and_names_no_judge():
    text = "I follow Alpha v Beta, per Gamma J, and not Delta v Omega."
    citations = [
        Citation(name, (), (Mention(Span(text.index(name), text.index(name) + len(name))),))
        for name in ("Alpha v Beta", "Delta v Omega")
    ]
    first, second = (" ".join(own.split()) for own in citation_passages(text, citations, [0, 1]))
    assert first.startswith("I follow thiscase , per judge, and not anothercase .")
    assert second.startswith("I follow anothercase , per judge, and not thiscase .")


def test_the_papers_measures_of_charges():
    guesses = [Guess(label, label and 0.75) for label in ("a", "a", None, "a", None)]
    measures = measure(Task.CHARGE, ["a", "a", "a", "b", OTHER], guesses)
    expected = {
        "accuracy": 3 / 5,
        "ap": (2 / 3 + 0 + 1 / 2) / 3,
        "ar": (2 / 3 + 0 + 1) / 3,
        "wp": (2 + 1 / 2) / 5,
        "correct_rate": 2 / 3,
        "rejection_rate": 1 / 4,
        "calibration_error": 0.75 - 2 / 3,
    }
    assert {name: measures[name] for name in expected} == pytest.approx(expected)


def test_the_papers_measures_of_sentences():
    guesses = [Guess(band_of(3), 0.9, (2, 3, 4))] * 2
    measures = measure(Task.SENTENCE, [3, 15], guesses)
    assert measures["level_differences"] == [0.5, 0, 0.5, 0, 0, 0]
    assert (measures["partial_hit"], measures["coverage"]) == pytest.approx((5 / 6, 0.5))
    assert measures["log_error"] == pytest.approx(np.log(4) / 2)


def test_only_guesses_that_are_surely_right_often_enough_earn_a_place():
    truth = ["cited"] * 300 + ["followed"] * 60 + ["applied"] * 60
    given = (
        [("cited", 0.99)] * 240 + [("applied", 0.6)] * 60 + [("followed", 0.9)] * 60 + [("cited", 0.6)] * 60
    )
    trial = try_out(Task.TREATMENT, truth, [Guess(*own) for own in given])
    assert (trial.shown, trial.right, trial.labels) == (60, 1, ("followed",))
    assert not try_out(Task.CHARGE, truth, [Guess("cited", 0.9)] * len(truth)).shown
