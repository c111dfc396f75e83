"""What the finders hand on: a reference, before anything is known of the words around it."""

from enum import IntEnum
from typing import NamedTuple


class Form(IntEnum):
    """In the order in which an authority's keys are listed."""

    NEUTRAL = 0
    ECLI = 1
    EU_CASE = 2
    REPORT = 3
    ACT = 4
    TAIWANESE = 5


class Reference(NamedTuple):
    start: int
    end: int
    key: str
    form: Form
    series: str = ""  # the court or the report
    year: int = 0  # 0 if not given
    needs_name: bool = False  # it could be a journal or a stray number, unless a case is named before it
    label: str = ""  # for readers, where the words of the span would not stand alone
