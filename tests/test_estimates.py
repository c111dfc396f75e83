"""Who gets an estimate in a build, and from which model."""

import random
import shutil

import pytest
from labelled import CHINESE, cases, story, unlabelled
from libraries import build_records, contents, exported, write_records

import mapsite
from mapsite import pipeline
from mapsite.classifiers import crossfit

OPEN = unlabelled(cases(3, prefix="open"))


def estimates(folder, rows, settings=""):
    build_records(folder, rows, settings, workers=1)
    return {
        name: {own["task"]: own for own in row["estimates"]}
        for name, row in exported(folder / "site").items()
    }


def judgment(name, number, order, kind="刑事", court="臺北地方法院", word="易", below=""):
    facts = "".join(story("竊盜", random.Random(f"{name}{part}"), CHINESE) for part in range(2))
    text = (
        f"臺灣{court}{kind}判決　94年度{word}字第{number}號\n被　告　某甲\n"
        f"上列被告因竊盜案件，{below}本院判決如下：\n主　文\n{order}\n事　實\n{facts}\n理　由\n如主文。\n"
    )
    return {"id": name, "text": text}


def test_who_gets_which_estimates(tmp_path):
    conviction = "某甲竊盜，處有期徒刑參月。"
    below = "不服臺灣臺北地方法院94年度易字第5號，中華民國94年3月1日第一審判決，提起上訴，"
    rows = [
        judgment("convicted", 1, conviction),
        judgment("acquitted", 2, "某甲無罪。"),
        judgment("dismissed", 3, "本件公訴不受理。"),
        judgment("civil", 4, "原告之訴駁回。", kind="民事"),
        judgment("quashed", 5, conviction),
        judgment("appeal", 6, "原判決撤銷。\n某甲無罪。", court="高等法院", word="上易", below=below),
    ]
    rows += unlabelled(cases(1, CHINESE, "open"))
    found = estimates(tmp_path, cases(150, CHINESE) + rows)
    assert {row["id"]: list(found[row["id"]]) for row in rows if found[row["id"]]} == {
        "convicted": ["sentence"],
        "open-0": ["charge", "articles", "sentence"],
    }
    assert all(word in rows[-1]["text"] for own in found["open-0"].values() for word in own["words"])
    assert set(found["open-0"]["charge"]["words"][0]) <= set(CHINESE["竊盜"][2])


def test_the_cases_behind_a_sentence_are_of_the_same_charge(tmp_path):
    rows = cases(150)
    rows[0]["text"] = story("Robbery", random.Random(0)) + " Then came the cashier."
    charges = {row["id"]: row["charge"] for row in rows}
    nearest = estimates(tmp_path, rows)["case-0"]["sentence"]["nearest"]
    assert [charges[name] for name in nearest] == ["Theft"] * 3


def test_a_documents_own_answer_has_no_say_in_its_estimate(tmp_path):
    rows = cases(150)
    before = estimates(tmp_path / "a", rows)
    after = estimates(tmp_path / "b", [{**rows[0], "months": 500}, *rows[1:]])
    assert before["case-0"]["sentence"] == after["case-0"]["sentence"]
    assert before != after


def test_a_very_large_collections_order_of_work_gives_the_same_site(tmp_path, monkeypatch):
    rows = cases(150) + OPEN
    estimates(tmp_path / "usual", rows)
    monkeypatch.setattr(pipeline, "_LARGE", 100)
    assert estimates(tmp_path / "large", rows)["open-0"]["charge"]
    assert contents(tmp_path / "large/site") == contents(tmp_path / "usual/site")


def test_too_few_answers_give_no_estimates_and_a_named_method_says_so(tmp_path):
    assert not any(estimates(tmp_path, cases(60) + OPEN, '[estimates]\ncharge = "case-based"').values())
    assert '"case-based" gave no estimates: it needs 100' in (tmp_path / "site-report.txt").read_text("utf-8")


def test_a_task_can_be_turned_off_or_given_another_method(tmp_path):
    settings = (
        '[estimates]\ncharge = "sammon-qda"\narticles = "off"\nsentence = "off"\noptions.dimensions = 4'
    )
    found = estimates(tmp_path, cases(150) + OPEN, settings)
    assert {task: own["labels"] for task, own in found["open-2"].items()} == {"charge": ["Robbery"]}


@pytest.mark.parametrize(
    ("setting", "message"),
    [('articles = "rules"', "no method for the task"), ('models = ["gone"]', "gone can't be opened")],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, setting, message):
    with pytest.raises(mapsite.MapsiteError, match=message):
        estimates(tmp_path, OPEN, f"[estimates]\n{setting}")


def test_a_trained_model_serves_another_collection_but_not_the_cases_it_learnt_from(tmp_path):
    mapsite.train(write_records(tmp_path / "old.jsonl", cases(150)), "charge", tmp_path / "charge.model")
    found = estimates(tmp_path, unlabelled(cases(1)) + OPEN, '[estimates]\nmodels = ["charge.model"]')
    assert not found["case-0"]
    assert found["open-1"]["charge"]["labels"] == ["Drunk driving"]


def test_a_doubtful_charge_is_for_the_librarian_alone(tmp_path):
    rows = cases(240)
    rows[0]["charge"] = "Robbery"
    assert "charge" not in estimates(tmp_path, rows)["case-0"]
    (line,) = (tmp_path / "site-proofreading-report.txt").read_text("utf-8").splitlines()[2:]
    assert line.startswith("case-0 (documents/cases/case-0.html): states Robbery; the facts read like Theft")


def test_a_few_more_documents_change_no_estimate_and_need_no_training(tmp_path, monkeypatch):
    rows = cases(150) + OPEN
    before = estimates(tmp_path, rows)
    rows += cases(3, prefix="added")
    with monkeypatch.context() as patch:
        patch.delattr(crossfit, "fit_model")
        after = estimates(tmp_path, rows)
    assert after["added-2"]["sentence"]["months_median"] >= 60
    assert {name: after[name] for name in before} == before
    cached = contents(tmp_path / "site")
    shutil.rmtree(tmp_path / ".site.cache")
    estimates(tmp_path, rows)
    assert contents(tmp_path / "site") == cached


def test_a_recent_appeal_needs_no_training_and_withdraws_what_it_quashes(tmp_path, monkeypatch):
    conviction = "某甲竊盜，處有期徒刑參月。"
    below = "不服臺灣臺北地方法院94年度易字第5號，中華民國94年3月1日第一審判決，提起上訴，"
    rows = [*cases(150, CHINESE), judgment("quashed", 5, conviction), judgment("standing", 7, conviction)]
    before = estimates(tmp_path, rows)
    assert "quashed" in before["standing"]["sentence"]["nearest"]
    assert before["quashed"]
    rows.append(judgment("appeal", 6, "原判決撤銷。\n某甲無罪。", court="高等法院", word="上易", below=below))
    with monkeypatch.context() as patch:
        patch.delattr(crossfit, "fit_model")
        after = estimates(tmp_path, rows)
    assert not after["quashed"]
    assert "quashed" not in after["standing"]["sentence"]["nearest"]
    cached = contents(tmp_path / "site")
    shutil.rmtree(tmp_path / ".site.cache")
    estimates(tmp_path, rows)
    assert contents(tmp_path / "site") == cached


@pytest.mark.parametrize(
    ("rows", "is_learnt"), [(OPEN, True), ([{"text": "The claim is dismissed."}], False)]
)
def test_articles_are_learnt_only_if_some_text_could_be_given_any(tmp_path, rows, is_learnt):
    estimates(tmp_path, cases(150) + rows)
    assert (
        "Likely articles" in (tmp_path / "site/about/cases-en/methods.html").read_text("utf-8")
    ) == is_learnt


def test_a_treatment_is_estimated_where_the_wording_earns_it(tmp_path):
    wordings = {"distinguished": "The facts were unlike those in", "cited": "See generally"}

    def write(folder, number, body):
        (tmp_path / "cases" / folder).mkdir(parents=True, exist_ok=True)
        name = f"<name>Oak v Yew [2020] VHC {number}</name>"
        (tmp_path / "cases" / folder / f"{number}.xml").write_text(f"<case>\n{name}\n{body}\n</case>")

    for number in range(1, 301):
        kind, cited = list(wordings)[number % 3 > 0], f"Ash v Elm [2010] VHC {number}"
        text = f"{story('Theft', random.Random(number))} {wordings[kind]} {cited}."
        write("text", number, f'<sentences><sentence id="s0">{text}</sentence></sentences>')
        if number < 299:
            listed = f'<citation "id=c0"><class>{kind}</class>\n<tocase>{cited}</tocase></citation>'
            write("classes", number, f"<citations>{listed}</citations>")
    mapsite.build(tmp_path / "cases", tmp_path / "site", workers=2)
    found = {
        row["title"]: row["estimates"] for row in exported(tmp_path / "site").values() if row["estimates"]
    }
    assert {title: own["labels"] for title, (own,) in found.items()} == {
        "Oak v Yew [2020] VHC 300": ["distinguished"]
    }
