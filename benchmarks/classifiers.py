"""One table for each task, with every method that applies, the trivial answer and the paper's figure.

    python benchmarks/classifiers.py CORPORA [TABLE...] [--bert CASES] [--only METHOD]

CORPORA holds taiwan-2005/criminal.jsonl, taipei-2025, cail, fca and reference. `--bert` fine-tunes
chunked-bert once, for the first table, on that many cases, and tests it on as many.
"""

import argparse
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from stock_svm import StockSetSvm, StockSvm

from mapsite.annotations import Outcome, Penalty, Task
from mapsite.classifiers.base import OTHER
from mapsite.classifiers.cases import principal_sentence
from mapsite.classifiers.crossfit import sample
from mapsite.classifiers.evaluation import FOLDS, compare, splits
from mapsite.classifiers.methods import make_estimator
from mapsite.classifiers.model import answered
from mapsite.learning import read_cases
from mapsite.workers import Workers

TEN = [
    "傷害",
    "竊盜",
    "妨害性自主",
    "公共危險",
    "詐欺",
    "妨害名譽",
    "過失傷害",
    "賭博",
    "偽造文書",
    "過失致死",
]
# By the courts' own category. Negligent injury has a category of its own, and counts as another.
TWELVE = {
    "公共危險": "公共危險", "妨害風化": "妨害風化", "賭博": "賭博",
    "傷害": "(?<!過失)(?<!過失重)(?<!性)傷害", "竊盜": "竊盜",
    "侵占": "侵占", "贓物": "贓物", "動產擔保": "動產擔保", "毒品": "毒品", "電子遊戲場": "電子遊戲",
    "兒少性交易": "少年性交易", "兩岸關係": "大陸地區|兩岸",
}  # fmt: skip
CLASS_COLUMNS = ["accuracy", "ap", "ar", "af", "wp", "wr", "wf", "correct_rate", "rejection_rate"]


@cache
def casebook(name, task=Task.CHARGE):
    ((collection, cases),) = read_cases(ARGUMENTS.corpora / name, task, Workers()).parts
    return [(collection.entries[case.document], case) for case in cases]


def taiwan():
    return casebook("taiwan-2005/criminal.jsonl")


def category(entry):
    return re.sub("^違反|罪$", "", "".join(entry.card.keywords))


def methods(task, *names, **variants):
    """A variant is (method, options)."""
    reference = ARGUMENTS.corpora / "reference"
    given = {"ntusd": reference / "ntusd", "statutes": reference / "statutes-taiwan"}
    chosen = {**{name: (name, {}) for name in names}, **variants}
    return {name: make_estimator(task, method, given | options) for name, (method, options) in chosen.items()}


def table(title, paper, task, estimators, cases, columns, test=None, most_classes=None):
    estimators = {name: own for name, own in estimators.items() if ARGUMENTS.only in (None, name)}
    results = compare(task, methods(task, "trivial") | estimators, cases, test, Workers(), most_classes)
    first = results["trivial"]
    left_out = ", ".join(first["left_out"]) or "none"
    print(f"\n### {title}\n\n{first['cases']:,} cases. Paper: {paper}. Left out: {left_out}.\n")
    print("| method |", " | ".join([*columns, "seconds"]), "|\n" + "|---" * (len(columns) + 2) + "|")
    for name, measures in results.items():
        cells = (" ".join(f"{value:.3f}" for value in np.ravel(measures[column])) for column in columns)
        print(f"| {name} |", " | ".join(cells), f"| {measures['seconds']:.0f} |", flush=True)


def ten_charges(book):
    return [
        case._replace(charge=category(entry))
        for entry, case in book
        if category(entry) in TEN and entry.ruling.charges
    ]


def ten():
    cases, paper = ten_charges(taiwan()), "98.95% from the start of the judgment, which names the charge"
    every = methods(Task.CHARGE, "auto", "rules", "case-based", "sammon-qda") | {"TF-IDF and SVM": StockSvm()}
    columns = ["accuracy", "macro_f1", "rejection_rate", "calibration_error"]
    if ARGUMENTS.bert:
        known, tested = next(splits(answered(Task.CHARGE, cases), FOLDS))
        bert = methods(
            Task.CHARGE,
            **{"chunked-bert": ("chunked-bert", {"epochs": 2, "batch": 4, "learning_rate": 5e-5})},
        )
        known, tested = (sample(own, ARGUMENTS.bert) for own in (known, tested))
        table(
            f"Ten charges, from {len(known)} cases", paper, Task.CHARGE, every | bert, known, columns, tested
        )
        return
    table("Ten charges", paper, Task.CHARGE, every, cases, columns)
    table(
        "Ten charges, tested on taipei-2025",
        paper,
        Task.CHARGE,
        every,
        cases,
        columns,
        ten_charges(casebook("taipei-2025")),
    )


def twelve():
    cases = [
        case._replace(
            charge=next((name for name, words in TWELVE.items() if re.search(words, category(entry))), OTHER)
        )
        for entry, case in taiwan()
        if case.charge and entry.ruling.defendants_in_heading == 1 and category(entry)[-1:] not in ("", "等")
    ]
    variants = {
        "rules, unordered": ("rules", {"ordered": False}),
        "case-based, unordered": ("case-based", {"ordered": False}),
        "case-based, prototypes": ("case-based", {"prototypes": "only"}),
        "case-based, prototypes with recovery": ("case-based", {"prototypes": "recovered"}),
        "case-based, π 0.7": ("case-based", {"pi": 0.7}),
        **{
            f"case-based, π 0.7, τ 0.5, {order}": ("case-based", {"pi": 0.7, "tau": 0.5, "order": order})
            for order in ("merge-prune", "merge-count-prune", "prune-merge")
        },
    }
    every = methods(Task.CHARGE, "auto", "sammon-qda", "rules", "case-based", **variants) | {
        "TF-IDF and SVM": StockSvm()
    }
    paper = "WF 0.86 for generated cases, 0.88 merged; 0.93 for cases and 0.79 for rules by people"
    table("Twelve charges and the rest", paper, Task.CHARGE, every, cases, CLASS_COLUMNS)


def offences():
    every = methods(Task.CHARGE, "auto") | {"TF-IDF and SVM": StockSvm()}
    columns = ["accuracy", "macro_f1", "rejection_rate", "calibration_error"]
    table("The offence of conviction", "none", Task.CHARGE, every, [case for _, case in taiwan()], columns)


def sentences():
    ablations = {
        "two-phase, no sentiment": ("two-phase", {"sentiment": False}),
        "two-phase, no ranges": ("two-phase", {"punishment": False}),
        "two-phase, neither": ("two-phase", {"sentiment": False, "punishment": False}),
    }
    every = methods(Task.SENTENCE, "auto", "case-based", "sammon-qda", "two-phase", **ablations)
    columns = ["macro_f1", "accuracy", "partial_hit", "level_differences", "log_error", "coverage"]
    cases = [case for _, case in taiwan()]
    table("Sentences in six bands", "partial hit 0.806, exact 0.331", Task.SENTENCE, every, cases, columns)
    errors = []
    for known, tested in splits(answered(Task.SENTENCE, cases), FOLDS):
        by_charge = defaultdict(list)
        for case in known:
            by_charge[case.charge].append(case.months)
        medians = {charge: np.median(months) for charge, months in by_charge.items()}
        errors += (
            abs(np.log1p(own.months) - np.log1p(medians.get(own.charge, medians[None]))) for own in tested
        )
    print(f"\nThe median term for the true offence of conviction has a log error of {np.mean(errors):.3f}.")


def bert_sentences():
    """The paper leaves out commutable terms, but in 2005 nearly every short term is one."""
    for name, bounds, paper in (
        ("傷害", [2.01], "0.724, trivial 0.636"),
        ("公共危險", [4, 6], "0.809, trivial 0.570"),
    ):
        for keeps_commutable in (False, True):
            cases = []
            for entry, case in taiwan():
                own = principal_sentence(entry.ruling)
                is_plain = (
                    own and case.months and not own.suspended and (keeps_commutable or not own.commutable)
                )
                is_fined = any(sentence.kind is Penalty.FINE for sentence in entry.ruling.sentences)
                if re.fullmatch(f"(家暴)?{name}等?", category(entry)) and (
                    (is_plain and not is_fined) or entry.ruling.outcome is Outcome.ACQUITTED
                ):
                    cases.append(case._replace(charge=f"class {np.digitize(case.months or 0, bounds)}"))
            title = f"Sentences for {name}, commutable terms {'kept' if keeps_commutable else 'left out'}"
            every = methods(Task.CHARGE, "auto", "case-based", "sammon-qda") | {"TF-IDF and SVM": StockSvm()}
            if (
                sum(size >= 20 for size in np.unique([case.charge for case in cases], return_counts=True)[1])
                < 2
            ):
                print(f"\n### {title}\n\n{len(cases)} cases, and fewer than two classes of 20.")
            else:
                table(title, paper, Task.CHARGE, every, cases, ["accuracy", "macro_f1"])


def articles():
    every = methods(Task.ARTICLES, "auto", "two-phase", **{"two-phase, k 1": ("two-phase", {"k": 1})})
    cases = [case for _, case in casebook("cail")]
    columns = ["accuracy", "micro_f1", "macro_f1", "wr"]
    table(
        "Articles in CAIL2018",
        "none",
        Task.ARTICLES,
        every | {"TF-IDF and SVM": StockSetSvm()},
        cases,
        columns,
    )


def treatments():
    book = casebook("fca", Task.TREATMENT)
    known, tested = (
        [case for entry, case in book if (entry.card.date.year == 2009) == own] for own in (False, True)
    )
    every = methods(Task.TREATMENT, "auto", "case-based", "sammon-qda") | {"TF-IDF and SVM": StockSvm()}
    paper = "91% accuracy, from two-class counts"
    table(
        "Treatments of 2009",
        paper,
        Task.TREATMENT,
        every,
        known,
        ["macro_f1", "accuracy", "calibration_error"],
        tested,
        7,
    )


if __name__ == "__main__":
    TABLES = {
        own.__name__: own for own in (ten, twelve, offences, sentences, bert_sentences, articles, treatments)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--bert", type=int, metavar="CASES")
    parser.add_argument("--only", metavar="METHOD")
    ARGUMENTS = parser.parse_args()
    for name in ARGUMENTS.tables or TABLES:
        TABLES[name]()
