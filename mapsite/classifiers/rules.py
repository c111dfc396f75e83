"""`rules`: keyword rules and ordered cases that people write."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from rapidfuzz import fuzz

from mapsite.classifiers.base import Classifier, Floats, Texts
from mapsite.classifiers.circumstances import deed_and_record
from mapsite.errors import ModelError, UnreadableError
from mapsite.sources.file import read_text
from mapsite.text.chinese import fold

_MATCH = 75  # per cent of a phrase's characters


class Rule(NamedTuple):
    charge: str
    threshold: float
    taboos: list[str]
    events: list[tuple[list[str], float]]  # phrases, and the weight of each


def _number(line: int, text: str) -> float:
    try:
        if np.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise ModelError(f'line {line}: "{text}" should be a number')


def _phrases(text: str) -> list[str]:
    """Commas part phrases. So do spaces, between Chinese ones."""
    text = fold(text).lower().replace("，", ",").replace("、", ",")
    parts = text.split(",") if text.isascii() or "," in text else text.split()
    return [part.strip() for part in parts if part.strip()]


def _rule(lines: list[tuple[int, str]]) -> Rule:
    words = [text.lower() for _, text in lines]
    if "event" not in words[2:-1] or words[2] not in ("no", "event"):
        raise ModelError(
            f"line {lines[0][0]}: a rule is a charge, a threshold, `no` if it has taboos, then `event`"
        )
    events_at = words.index("event", 2)
    events = []
    for line, text in lines[events_at + 1 :]:
        phrases, colon, weight = text.replace("：", ":").rpartition(":")
        if not colon:
            raise ModelError(
                f"line {line}: write `phrases: weight`, or leave an empty line before the next rule"
            )
        events.append((_phrases(phrases), _number(line, weight.strip())))
    taboos = [phrase for _, text in lines[3:events_at] for phrase in _phrases(text)]
    return Rule(lines[0][1], _number(*lines[1]), taboos, events)


def parse_rules(text: str) -> Iterator[Rule]:
    lines: list[tuple[int, str]] = []
    for number, line in enumerate([*text.splitlines(), ""], 1):
        if line.strip() and not line.lstrip().startswith("#"):
            lines.append((number, line.strip()))
        elif lines and not line.strip():
            yield _rule(lines)
            lines = []


def first_match(phrase: str, text: str, start: int = 0) -> int | None:
    """The end of the first stretch of the phrase's length with three quarters of its characters in order."""
    if len(phrase) < 4:
        return text.find(phrase, start) + len(phrase) if phrase in text[start:] else None
    padding, end, found = "\0" * len(phrase), len(text), None
    while match := fuzz.partial_ratio_alignment(
        phrase, padding + text[start:end] + padding, score_cutoff=_MATCH
    ):
        found = min(end, start + match.dest_end - len(padding))
        end = found - len(phrase)
        if end <= start:
            break
    return found


def score(rule: Rule, text: str, is_ordered: bool) -> float:
    """Each phrase counts once. In a case, lines count only in their order; the best choice is taken."""
    best = {0: 0.0}  # by where the last credited line ended
    for phrases, weight in rule.events:
        for start, so_far in list(best.items()):
            ends = [end for phrase in phrases if (end := first_match(phrase, text, start)) is not None]
            if ends:
                end = min(ends) if is_ordered else 0
                best[end] = max(best.get(end, 0), so_far + weight * len(ends))
    total = max(best.values())
    fires = total >= rule.threshold and all(first_match(taboo, text) is None for taboo in rule.taboos)
    return total if fires else 0


class RuleClassifier(Classifier):
    def __init__(self, rules: str = "", ordered: bool = True) -> None:
        self.rules = rules
        self.ordered = ordered

    def _winners(self, texts: Texts) -> list[str | None]:
        rules = list(parse_rules(self.rules_))
        winners = []
        for text in texts:
            deed = deed_and_record(text)[0].lower()
            scores = [score(rule, deed, self.ordered) for rule in rules]
            winners.append(rules[np.argmax(scores)].charge if max(scores) > 0 else None)
        return winners

    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        """Learns only what the labels call each rule's charge, and how often the rule is right."""
        path = Path(self.rules or str(files("mapsite.classifiers") / "tables/taiwan-rules.txt"))
        try:
            self.rules_ = read_text(path)
            if not list(parse_rules(self.rules_)):
                raise ModelError("holds no rule")
        except OSError as error:
            raise ModelError(f"{path} can't be opened: {error.strerror}.") from error
        except (ModelError, UnreadableError) as error:
            raise ModelError(f"{path}: {error}.") from error
        codes = self._encode(y).tolist()
        met: dict[str, Counter[int]] = defaultdict(Counter)
        for winner, code in zip(self._winners(X), codes, strict=True):
            if winner:
                met[winner][code] += 1
        self.labels_ = {
            charge: np.bincount(list(counts.elements()), minlength=len(self.classes_))
            for charge, counts in met.items()
        }
        return self

    def _support(self, texts: Texts) -> Floats:
        nothing = np.zeros(len(self.classes_))
        return np.array([self.labels_.get(winner or "", nothing) for winner in self._winners(texts)], float)
