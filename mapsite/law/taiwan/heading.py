"""What a judgment's heading and signatures say: the court and the people."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse

from mapsite.document import Block, Kind
from mapsite.law.taiwan.defendants import Defendants

_COURT = re.compile(r"\w{2,12}?法院(?:\w{2,3}(?:分院|簡易庭))?")
_PERSON = re.compile(
    r"(?:^|\u3000|原名[：:]?)([\u3400-\u9fff\ue000-\uf8ff]{2,4}?)(?:律師)?(?=$|[\u3000（(）)])"
)
_NOT_A_PERSON = re.compile(
    r"(?:[訴請理表護告對加佐刑權務害]人|[原被]告|[法記察]官|共同|律師|法院|判決|裁定|法庭|號)$|^(?:[上兼即住設]|國民|身分|民國)"
)
_LONGEST_HEADING = 400  # lines


def court_of(blocks: Iterable[Block]) -> str:
    first = next(iter(blocks), None)
    court = first and first.kind is Kind.FORMALITY and _COURT.match(first.text.replace("\u3000", ""))
    return court[0] if court else ""


@lru_cache(maxsize=4096)  # judges, clerks and prosecutors recur
def _people_in_line(line: str) -> list[str]:
    return list(filterfalse(_NOT_A_PERSON.search, _PERSON.findall(line)))


def people_in(blocks: Iterable[Block]) -> tuple[str, ...]:
    """The parties, counsel, judges and clerks who are named in full."""
    lines = [block.text for block in blocks if block.kind is Kind.FORMALITY]
    names = (name for line in lines for name in _people_in_line(line))
    # A defendant's name may be spaced out, in Latin letters, or run into what follows it.
    accused = (name for name in Defendants("\n".join(lines[:_LONGEST_HEADING])).numbers if "○" not in name)
    return tuple(dict.fromkeys([*names, *filterfalse(_NOT_A_PERSON.search, accused)]))
