import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from labelled import CHINESE, ENGLISH, cases, unlabelled
from libraries import write_records
from test_commands import run  # noqa: F401

import mapsite
from mapsite.annotations import Task
from mapsite.classifiers.cases import Case
from mapsite.classifiers.evaluation import splits
from mapsite.errors import ModelError, OutputError
from mapsite.learning import read_cases
from mapsite.workers import Workers

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def known(tmp_path):
    return write_records(tmp_path / "known.jsonl", cases(120))


@pytest.fixture
def unseen(tmp_path):
    return write_records(tmp_path / "unseen.jsonl", unlabelled(cases(6, prefix="new")))


def test_train_then_predict_gives_labels_as_they_were_written(run, known, tmp_path):  # noqa: F811
    write_records(
        tmp_path / "new.jsonl", [*unlabelled(cases(3, prefix="new")), {"id": "z", "text": "Zebras."}]
    )
    code, printed, _ = run("train", "known.jsonl", "--task", "charge", "-o", "m")
    assert code == 0
    assert "Learnt from 120 cases" in printed
    rows = list(map(json.loads, run("predict", "m", "new.jsonl")[1].splitlines()))
    assert [(row["id"], row["label"]) for row in rows] == [
        *zip(("new-0", "new-1", "new-2"), ENGLISH, strict=True),
        ("z", None),
    ]
    assert all(0.5 < row["probability"] <= 1 for row in rows[:3])


def test_articles_and_months_come_back_as_written(tmp_path):
    source = write_records(tmp_path / "a.jsonl", cases(120, CHINESE))
    new = write_records(tmp_path / "b.jsonl", unlabelled(cases(3, CHINESE, "new")))
    mapsite.train(source, "articles", tmp_path / "m")
    labels = [row["label"] for row in mapsite.predict(tmp_path / "m", new).rows]
    assert labels == [[article] for article, _, _ in CHINESE.values()]
    mapsite.train(source, "sentence", tmp_path / "m")
    for row, (_, terms, _) in zip(mapsite.predict(tmp_path / "m", new).rows, CHINESE.values(), strict=True):
        assert row["months"] in terms
        assert row["range"][0] <= row["months"] <= row["range"][1]


def test_evaluate_prints_each_method_beside_the_trivial_answer(run, tmp_path):  # noqa: F811
    rare = [{**row, "charge": "Piracy"} for row in cases(3, prefix="rare")]
    write_records(tmp_path / "known.jsonl", cases(90) + rare)
    arguments = ("evaluate", "known.jsonl", "--task", "charge", "--method", "auto", "--workers", "1")
    results = json.loads(run(*arguments, "--method", "case-based", "--option", "ordered=false", "--json")[1])
    assert list(results) == ["auto", "case-based", "trivial"]
    assert results["trivial"]["accuracy"] < 0.4 < 0.9 < results["auto"]["macro_f1"]
    table = run(*arguments)[1]
    assert all(word in table for word in ("trivial", "WF", "rejection rate", "seconds", "Piracy"))


def test_a_text_in_both_sources_is_not_learnt_before_it_is_tested(tmp_path):
    tested = [{**row, "charge": "Robbery"} for row in cases(90, prefix="new") if row["charge"] == "Theft"]
    source = write_records(tmp_path / "a.jsonl", cases(60) + tested)
    test = write_records(tmp_path / "b.jsonl", tested)
    assert mapsite.evaluate(source, "charge", test=test).measures["auto"]["accuracy"] == 0


def test_the_citations_of_one_judgment_are_never_parted():
    citations = [Case(n // 5, f"passage {n}", f"{n // 5:08x}") for n in range(100)]
    for learnt, tested in splits(citations, 4):
        assert tested
        assert not {case.document for case in learnt} & {case.document for case in tested}


def test_treatments_are_learnt_from_lists_of_citations_alone(tmp_path):
    for number, row in enumerate(cases(45)):
        followed, doubted = f"Ash v Elm [2010] VHC {number + 1}", f"Fir v Box [2011] VHC {number + 1}"
        passage = f"I follow {followed}. {row['text']} The facts were unlike those of {doubted}."
        listed = "".join(
            f"<citation><class>{kind}</class><tocase>{case}</tocase><text>{passage}</text></citation>"
            for kind, case in (("followed", followed), ("distinguished", doubted))
        )
        name = f"<name>Oak v Yew [2020] VHC {number + 1}</name>"
        (tmp_path / f"{number}.xml").write_text(f"<case>{name}<citations>{listed}</citations></case>")
    measures = mapsite.evaluate(tmp_path, "treatment", workers=1).measures
    assert (measures["auto"]["cases"], measures["auto"]["accuracy"]) == (90, 1)


def test_a_model_reads_the_facts_and_not_the_order_or_the_reasons(tmp_path):
    facts = (
        "某甲於民國九十四年一月二日，在某商店內，趁店員不注意之際，徒手拿取貨架上之商品一批，得手後隨即離去。"
    )
    text = (
        "臺灣臺北地方法院刑事判決　94年度易字第1號\n被　告　某甲\n上列被告因竊盜案件，本院判決如下：\n"
        f"主　文\n某甲竊盜，處有期徒刑參月。\n事　實\n{facts}\n"
        "理　由\n核被告所為，係犯刑法第320條第1項之竊盜罪。\n"
    )
    source = write_records(tmp_path / "a.jsonl", [{"text": text}])
    (case,) = read_cases(source, Task.CHARGE, Workers(1)).cases("zh")
    assert (case.text, case.charge, case.months) == (facts, "竊盜", 3)


@pytest.mark.parametrize(
    ("task", "method", "options", "message"),
    [
        ("verdict", "auto", {}, "no task. Choose from: charge"),
        ("articles", "rules", {}, "no method for the task articles"),
        ("charge", "auto", {"chunks": 2}, "option `chunks`"),
        ("charge", "case-based", {"pi": "much"}, "`pi` can't be"),
        ("treatment", "auto", {}, "Too little to learn from"),
    ],
)
def test_a_mistake_is_named(known, tmp_path, task, method, options, message):
    with pytest.raises(ModelError, match=message):
        mapsite.train(known, task, tmp_path / "m", method=method, options=options)


def test_a_model_never_replaces_another_kind_of_file(known):
    with pytest.raises(OutputError, match="is no model"):
        mapsite.train(known, "charge", known)


@pytest.mark.parametrize(
    ("task", "method"),
    [("charge", "case-based"), ("charge", "sammon-qda"), ("charge", "rules"), ("sentence", "two-phase")],
)
def test_the_papers_methods_survive_saving_and_name_no_path(tmp_path, task, method):
    source = write_records(tmp_path / "a.jsonl", cases(90, CHINESE))
    (tmp_path / "r.txt").write_text("竊盜\n1\nevent\n貨架 店員 皮包 得手: 1", "utf-8")
    options = {"rules": tmp_path / "r.txt"} if method == "rules" else {"k": 1} if task == "sentence" else {}
    mapsite.train(source, task, tmp_path / "m", method=method, options=options)
    assert mapsite.predict(tmp_path / "m", source).rows[0]["label"] in ("竊盜", "under 6 months")
    assert tmp_path.name.encode() not in zipfile.ZipFile(tmp_path / "m").read("model.json")


@pytest.mark.parametrize("chunks", [1, 3])
def test_a_tiny_bert_learns_from_its_later_chunks(tmp_path, chunks):
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "so", "left", "right"]
    transformers.BertTokenizer({word: place for place, word in enumerate(words)}).save_pretrained(
        tmp_path / "b"
    )
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    transformers.set_seed(0)
    configuration = transformers.BertConfig(
        vocab_size=len(words), max_position_embeddings=12, initializer_range=0.3, **sizes
    )
    transformers.BertModel(configuration).save_pretrained(tmp_path / "b")
    rows = [
        {"id": f"{number:02}", "text": f"{'so ' * 10}{f'{side} ' * 20}{number}", "charge": side}
        for number, side in enumerate(["left", "right"] * 24)
    ]
    source = write_records(tmp_path / "a.jsonl", rows)
    options = {"bert": tmp_path / "b", "chunks": chunks, "epochs": 5, "learning_rate": 0.01}
    mapsite.train(source, "charge", tmp_path / "m", method="chunked-bert", options=options)
    labels = [row["label"] for row in mapsite.predict(tmp_path / "m", source).rows]
    assert (labels == [row["charge"] for row in rows]) == (chunks == 3)


def rewritten(model, name, change):
    with zipfile.ZipFile(model) as archive:
        entries = {own: archive.read(own) for own in archive.namelist()}
    with zipfile.ZipFile(model, "w") as archive:
        for own, data in entries.items():
            archive.writestr(own, change(data) if own == name else data)


def test_loading_a_model_unpickles_nothing(known, unseen, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    mapsite.train(known, "charge", tmp_path / "m")
    np.save(pickled := io.BytesIO(), np.array([Trap()]))
    rewritten(tmp_path / "m", "0.npy", lambda _: pickled.getvalue())
    with pytest.raises(ModelError, match="is damaged"):
        mapsite.predict(tmp_path / "m", unseen)
    assert not (tmp_path / "sprung").exists()


def test_a_model_of_a_newer_format_asks_for_an_upgrade(known, unseen, tmp_path):
    mapsite.train(known, "charge", tmp_path / "m")
    rewritten(tmp_path / "m", "model.json", lambda data: data.replace(b'"format": 1', b'"format": 2'))
    with pytest.raises(ModelError, match="newer mapsite"):
        mapsite.predict(tmp_path / "m", unseen)


@pytest.mark.parametrize(
    ("task", "labels"),
    [
        ("charge", list(ENGLISH)),
        ("articles", [["320"], ["185-3"], ["328"]]),
        ("sentence", ["under 6 months", "6 to 12 months", "5 years or more"]),
    ],
)
def test_models_of_format_1_still_open(unseen, task, labels):
    rows = mapsite.predict(STORED / f"format-1.{task}.model", unseen).rows
    assert [row["label"] for row in rows] == labels * 2
