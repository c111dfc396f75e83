"""Every reference in a text, by all the finders."""

from collections.abc import Iterator

from mapsite.law.citations.acts import find_acts
from mapsite.law.citations.european_cases import find_european_cases
from mapsite.law.citations.reference import Form, Reference
from mapsite.law.citations.reports import find_reports
from mapsite.law.taiwan.case_numbers import find_case_numbers

# One character for one, so that offsets hold.
_ODD_SPACES = "\u00a0\u2009\u202f"


def with_plain_spaces(text: str) -> str:
    for space in _ODD_SPACES:
        text = text.replace(space, " ")
    return text


def _taiwanese(text: str, own_court: str) -> Iterator[Reference]:
    for span, key in find_case_numbers(text, own_court) if "字" in text else ():
        if "\n" not in text[span.start : span.end]:
            yield Reference(*span, key, Form.TAIWANESE, label=key)


def find_references(text: str, own_court: str = "", is_bare: bool = False) -> list[Reference]:
    """In order, none overlapping another."""
    found = [*find_reports(text), *find_european_cases(text), *find_acts(text, is_bare)]
    found += _taiwanese(text, own_court)
    references: list[Reference] = []
    for reference in sorted(found):
        if not references or reference.start >= references[-1].end:
            references.append(reference)
    return references
