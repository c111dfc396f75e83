"""Identity numbers, phone numbers and e-mail addresses, masked before anything else reads a judgment."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from mapsite.document import Document
from mapsite.text.shapes import Shapes

MASK = "*"
_LOOK_BACK = 40
_SHORTEST = len("a@b.cd")


class Rule(NamedTuple):
    example: str  # with the masked part in ⟦brackets⟧
    pattern: str  # the whole of a run of digits
    before: str = ""  # what must come just before it


_PHONE_CUE = (
    r"(?i:\b(?:tel|tél|telephone|téléphone|telefon|phone|mobile|fax|facsimile)\b(?:(?!ACN|ABN)[^\d\n]){0,20})"
    r"|(?:電話|电话|門號|手機|手机|傳真)[^\d第\n]{0,6}"
)
# In Chinese text. Digits after 字第 are the number of an official letter, and after a Latin letter a code.
_NO_LETTERS_NUMBER = (
    r"[\u3400-\u9fff\u2502](?:[^\u3400-\u9fff]*[^\u3400-\u9fffA-Za-z.-])?(?<![字第])(?<![字第]\s)"
)
RULES = (
    Rule(
        "身分證統一編號：A⟦123456789⟧號",
        r"[1289]\d{8}",
        r"(?<![A-Za-z0-9字第])[A-ZＡ-Ｚ]|[證號碼][：:為]? ?[a-z]",
    ),
    Rule("公民身份号码⟦11010119900101123⟧X", r"\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4,5}"),
    Rule(
        "His social security number is ⟦078-05-1120⟧.",
        r"\d{3}-\d\d-\d{4}",
        r"(?i:social security|SSN)\D{0,20}",
    ),
    Rule("居留證號碼：AB⟦12345678⟧號", r"\d{8,9}", r"(?:居留證|統一證號|護照|护照)[^\d\n]{0,10}"),
    Rule("持用⟦0912345678⟧號聯絡", r"09\d\d[- ]?\d{3}[- ]?\d{3}|09\d\d[- ]\d{4}[- ]\d\d", _NO_LETTERS_NUMBER),
    Rule("改撥⟦02-2345-6789⟧號", r"0[2-8]\d?(?:-|\) ?)\d{3,4}-?\d{4}", _NO_LETTERS_NUMBER),
    Rule(
        "拨打⟦13800138000⟧联系", r"1[3-9]\d[- ]?\d{4}[- ]?\d{4}", r"[\u3400-\u9fff，、：（(「“](?<![第號]) ?"
    ),
    Rule("He rang +⟦44 20 7946 0000⟧ twice.", r"[1-9](?:[- ()]{0,2}\d){9,13}", r"(?<![\d)])[+＋]"),
    Rule("Her mobile number was ⟦0400 123 456⟧.", r"(?!\d{4}-\d\d-\d\d$)(?:\d[- )]{0,2}){8,13}", _PHONE_CUE),
)
_COMPILED = [(re.compile(rule.pattern), re.compile(f"(?:{rule.before})$")) for rule in RULES]
_SHAPES = Shapes({"0": "0123456789０１２３４５６７８９", "-": " )）－-"})
_DIGITS = re.compile(rb"0[0-]{6,}0")
_UNSPACED = re.compile(r"[0-9０-９][0-9０-９－-]{7,}[0-9０-９]")
_UNBROKEN = re.compile(r"[0-9０-９]{9,}")
_INSURANCE_CUES = ("National Insurance", "national insurance")
_INSURANCE_NUMBER = re.compile(r"\b[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b")
_NARROW = str.maketrans("０１２３４５６７８９）－", "0123456789)-")
_DOMAIN = re.compile(r"@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{2,63}){1,5}")
_MAILBOX = re.compile(r"[A-Za-z0-9._%+-]{1,64}$")


def _is_personal(text: str, start: int, end: int) -> bool:
    digits = text[start:end] if text[start:end].isascii() else text[start:end].translate(_NARROW)
    return any(
        pattern.fullmatch(digits) and before.search(text, max(0, start - _LOOK_BACK), start)
        for pattern, before in _COMPILED
    )


def _personal(text: str, start: int, end: int, finer: Sequence[re.Pattern[str]]) -> list[tuple[int, int]]:
    """A number may run on into a date, a list's number or the next number, so its parts are tried too."""
    parts = finer[0].finditer(text, start, end) if finer and not text[start:end].isdigit() else ()
    found = [number for part in parts for number in _personal(text, *part.span(), finer[1:])]
    return found or ([(start, end)] if _is_personal(text, start, end) else [])


def _starred(number: str) -> str:
    return re.sub(r"\d", MASK, number)


def _without_numbers(text: str) -> str:
    pieces: list[str] = []
    done = 0
    for run in _DIGITS.finditer(_SHAPES.of(text)):
        for start, end in _personal(text, *run.span(), (_UNSPACED, _UNBROKEN)):
            pieces += (text[done:start], _starred(text[start:end]))
            done = end
    text = "".join([*pieces, text[done:]])
    if any(cue in text for cue in _INSURANCE_CUES):
        return _INSURANCE_NUMBER.sub(lambda number: _starred(number[0]), text)
    return text


def _without_addresses(text: str) -> str:
    pieces: list[str] = []
    done = 0
    for domain in _DOMAIN.finditer(text):
        if mailbox := _MAILBOX.search(text, max(done, domain.start() - 64), domain.start()):
            pieces += (text[done : mailbox.start()], MASK * (domain.end() - mailbox.start()))
            done = domain.end()
    return "".join([*pieces, text[done:]])


def masked_text(text: str) -> str:
    """At the same length."""
    if text.isalpha():
        return text
    return _without_numbers(_without_addresses(text) if "@" in text else text)


def _masked_field(name: str, value: object) -> object:
    """The field's name is the context: `phone` or 字號."""
    if isinstance(value, Mapping):
        return {key: _masked_field(str(key), inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_masked_field(name, inner) for inner in value]
    if not isinstance(value, str | int) or len(written := str(value)) < _SHORTEST:
        return value
    # A bare number of ten or eleven digits is more often an id, unless its field says otherwise.
    is_bare = isinstance(value, int) or re.search("[字文]號", name)
    context = name.replace("_", " ") + (": " if is_bare else "：")
    hidden = masked_text(context + written)[len(context) :]
    return value if hidden == written else hidden


def masked(document: Document) -> Document:
    """Legislation keeps its official addresses."""
    if document.card.is_legislation:
        return document
    text = document.text
    lines = masked_text(text)
    card = document.card
    title, keywords = masked_text(card.title), tuple(map(masked_text, card.keywords))
    if card.metadata or (title, keywords) != (card.title, card.keywords):
        metadata = {name: _masked_field(name, value) for name, value in card.metadata.items()}
        card = replace(card, title=title, keywords=keywords, metadata=metadata)
    if lines == text:
        return document.with_card(card)
    pairs = zip(document.blocks, lines.split("\n"), strict=True)
    return Document(card, tuple(structs.replace(block, text=line) for block, line in pairs))
