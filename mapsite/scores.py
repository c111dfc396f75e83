"""What `train`, `predict` and `evaluate` print."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from mapsite.annotations import Task
from mapsite.classifiers.measures import Measures
from mapsite.classifiers.model import FEWEST_CASES
from mapsite.document import Notice
from mapsite.learning import Training

_SHARES = {
    "accuracy": "accuracy",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    **{name: name.upper() for name in ("ap", "ar", "af", "wp", "wr", "wf")},
    "correct_rate": "correct rate",
    "rejection_rate": "rejection rate",
    "calibration_error": "calibration error",
    "partial_hit": "partial hit",
    "log_error": "error of log(1 + months)",
    "coverage": "within the 80% range",
}


def print_skipped(notices: Iterable[Notice]) -> None:
    for notice in notices:
        print(f"Skipped {notice.place}: {notice.reason}", file=sys.stderr)


def print_json(*values: object) -> None:
    """One to a line, in UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.writelines(json.dumps(value, ensure_ascii=False).encode() + b"\n" for value in values)
    sys.stdout.flush()


def _print_left_out(classes: list[str], why: str) -> None:
    if classes:
        print(f"Left out, {why}: {', '.join(classes)}.")


def print_training(training: Training, output: Path) -> None:
    trial = training.trial
    print(f"Learnt from {training.cases:,} cases, and wrote {output}.")
    _print_left_out(training.left_out, f"for having under {FEWEST_CASES} cases")
    right = "within the range" if training.task is Task.SENTENCE else "right"
    which = (
        f"the {trial.shown:,} that a site would show" if trial.shown else "all, and a site would show none"
    )
    print(f"Tried on {trial.cases:,} held back: {trial.right:.0%} {right} of {which}.")
    print(f"The trivial answer: {trial.trivial:.0%}.")


def _cells(measures: Measures) -> Iterator[tuple[str, str]]:
    yield from ((title, f"{measures[name]:.3f}") for name, title in _SHARES.items() if name in measures)
    for bands, share in enumerate(measures.get("level_differences", ())):
        yield f"level difference {bands}", f"{share:.3f}"
    yield "seconds", f"{measures['seconds']:.1f}"


def print_measures(results: Mapping[str, Measures]) -> None:
    columns = {method: dict(_cells(measures)) for method, measures in results.items()}
    first = next(iter(results.values()))
    titles = [title for title, _ in _cells(first)]
    margin = max(map(len, titles))
    print(" " * margin, *(f"{method:>12}" for method in columns))
    for title in titles:
        print(title.ljust(margin), *(f"{column[title]:>12}" for column in columns.values()))
    print(f"\nTested on {first['cases']:,} cases.")
    _print_left_out(first["left_out"], f"for having under {FEWEST_CASES} cases or by --classes")
