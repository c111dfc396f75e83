"""The words by which an order ends a case without a sentence."""

import re
from functools import lru_cache
from typing import NamedTuple

from mapsite.annotations import Outcome


class Formula(NamedTuple):
    outcome: Outcome
    pattern: str  # at the end of a clause
    example: str


FORMULAS = (
    Formula(Outcome.QUASHED, "撤銷之?", "原判決撤銷"),
    Formula(Outcome.APPEAL_DISMISSED, "上訴(?:部分)?[均皆]?(?:應予)?駁回", "其他上訴駁回"),
    Formula(Outcome.ACQUITTED, "無罪", "甲○○無罪"),
    Formula(Outcome.DISMISSED, "不受理|免訴", "本件公訴不受理"),
    Formula(Outcome.CONVICTED, "免刑|免除其刑", "甲○○竊盜，免刑"),
)
_FORMULA = re.compile("(?:" + "|".join(f"({formula.pattern})" for formula in FORMULAS) + r")\0*\Z")
_JUDGMENT_BELOW = re.compile("原[審判]|[一二]審.{0,4}判決")
_WHOLE_JUDGMENT = re.compile(r"(?!.*(?:關於|部分|除)).*判決[均應予\0]*撤銷")


@lru_cache(maxsize=4096)  # most clauses are formulas
def outcome_of(clause: str) -> Outcome | None:
    formula = _FORMULA.search(clause.rstrip("\0")[-12:])
    return FORMULAS[(formula.lastindex or 1) - 1].outcome if formula else None


def is_of_judgment_below(statement: str) -> bool:
    """Courts also set aside suspensions and their own rulings."""
    return bool(_JUDGMENT_BELOW.search(statement))


def quashes_whole(statement: str) -> bool:
    return bool(_WHOLE_JUDGMENT.match(statement))
