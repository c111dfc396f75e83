"""The keys of a bare reference, and those under which others cite a document."""

import re

from mapsite.document import Document
from mapsite.law.citations.finding import find_references, with_plain_spaces
from mapsite.law.citations.occurrences import find_occurrences
from mapsite.law.citations.reference import Form

_CELEX = re.compile(r"(?<![A-Z0-9])([03])(\d{4}[A-Z]\d{4})(R ?[(_]\d\d\)?|\(\d\d\)|-\d{8})?(?![A-Z0-9])")
_CELEX_OF_JUDGMENT = re.compile(r"(?<![A-Z0-9])6\d\d(\d\d)([CTF])J(\d{4})(?![A-Z0-9])")
_ECLI = re.compile(r"ECLI[_:-]([A-Z]{2})[_:-]([A-Z0-9]{1,7})[_:-](\d{4})[_:-]([0-9]+\b|[A-Z0-9.]{1,25})")
_NOT_THE_ACT = re.compile(
    r"corrigendum|rectificatif|berichtigung|consolid|konsolid|propos|vorschlag|draft", re.IGNORECASE
)
_CONSOLIDATED = re.compile(
    r"documentation tool|outil de documentation|Dokumentations(?:quelle|zwecken)|[►▼] ?B\b"
)
_ADOPTING_BODY = re.compile(
    r"(?:(?:council|commission|european|parliament|and|delegated|implementing|delegierter?|first|second|sixth"
    r"|\w+th|third|\w+ième|première) ){0,6}",
    re.IGNORECASE,
)
_NUMBER_THEN_KIND = re.compile(
    r"(\d{2,4}/\d{1,4}/[A-Za-z]{2,7}) ?: (?:(?:Council|Commission) )?((?:Framework )?[\w-]+)"
)
_NOT_THE_JUDGMENT = re.compile(
    r"\b(?:opinion|order of|ordonnance|conclusions|schlussanträge)\b", re.IGNORECASE
)
_OWN_CITATION = re.compile(r"(?i:(?:medium )?neutral citation(?: number| no\.?)?):?\s{0,3}(?=\[)(.{8,40})")
_OPENING_BLOCKS = 12


def keys_in(text: str) -> tuple[str, ...]:
    """The keys in a bare reference or a query, in the order in which they are written."""
    references = find_references(" ".join(text.split()), is_bare=True)
    celex = [found[0] for found in _CELEX.finditer(text) if found[1] == "3"]
    return tuple(dict.fromkeys([reference.key for reference in references] + celex))


def _act_keys(document: Document, name: str, title: str, opening: str) -> list[str]:
    celex = _CELEX.search(name) or _CELEX.match(title)
    if celex and (celex[1] == "0" or celex[3]):
        return [celex[0]]
    # An act's number has a stroke in it, unless the act is from before 1963.
    if not (celex or "/" in title or "19" in title):
        return []
    if _NOT_THE_ACT.match(title) or _CONSOLIDATED.search(opening):
        return []
    if celex:
        return [celex[0]]
    if reordered := _NUMBER_THEN_KIND.match(title):
        title = f"{reordered[2]} {reordered[1]}{title[reordered.end() :]}"
    first = next(iter(find_references(title, is_bare=True)), None)
    if not first or first.form is not Form.ACT or not _ADOPTING_BODY.fullmatch(title, 0, first.start):
        return []
    # An article or a note may be titled after an act too; the act's own title goes on to its date.
    return (
        [first.key]
        if document.card.is_legislation or re.search(r"\d\.? \w+ \d{4}", title[first.end :])
        else []
    )


def _case_keys(title: str) -> list[str]:
    """Those of the last citation outside brackets: any other is of the judgment under appeal."""
    keys: list[str] = []
    has_capitals = title != title.lower()  # as a Chinese title has not
    for occurrence in find_occurrences(title, find_references(title)) if has_capitals else ():
        start = occurrence.references[0].start
        # A title that was cut short may leave a bracket open for good.
        is_aside = title.count(")", start) > title.count("(", start)
        if occurrence.references[0].form is Form.EU_CASE:
            if not _NOT_THE_JUDGMENT.search(title):
                keys += [reference.key for reference in occurrence.references]
        elif occurrence.references[0].form not in (Form.ACT, Form.TAIWANESE) and not is_aside:
            keys = [
                reference.key for reference in sorted(occurrence.references, key=lambda found: found.form)
            ]
    return keys


def own_keys(document: Document) -> tuple[str, ...]:
    """The keys under which others cite this document, Taiwanese case numbers apart."""
    name = document.card.id.rpartition("/")[2].upper()
    title = with_plain_spaces(document.card.title[:1000])
    opening = "\n".join(block.text[:300] for block in document.blocks[:_OPENING_BLOCKS])
    if keys := _act_keys(document, name, title, opening):
        return tuple(keys)
    if ecli := _ECLI.search(name):
        keys.append(":".join(("ECLI", *ecli.groups())))
    if judgment := _CELEX_OF_JUDGMENT.search(name):
        keys.append(f"{judgment[2]}-{int(judgment[3])}/{judgment[1]}")
    if not document.card.is_legislation:
        keys += _case_keys(title)
        if not keys and "[" in opening and (stated := _OWN_CITATION.search(opening)):
            keys += keys_in(stated[1])[:1]
    return tuple(dict.fromkeys(keys))
