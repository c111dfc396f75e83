import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from libraries import build_records, contents

from mapsite.law.masking import RULES, masked_text


@pytest.mark.parametrize(
    "example",
    [
        *(rule.example for rule in RULES),
        "Write to ⟦a.b@example.org⟧ now.",
        "Write to ⟦0912345678@example.org⟧ now.",
        "門號⟦０９１２３４５６７８⟧號",
        "申辦名義人1 ⟦0912-345-678⟧ 2機車",
        "門號如下\n⟦0912345678⟧",
        "手機(⟦0912345678⟧)",
        "Her National Insurance number is QQ ⟦12 34 56⟧ C.",
    ],
)
def test_each_rule_masks_its_example(example):
    before, secret, after = re.split("[⟦⟧]", example)
    assert masked_text(before + secret + after) == before + re.sub(r"[^ -]", "*", secret) + after


@pytest.mark.parametrize(
    "text",
    [
        "府建字第0940012345號函",
        "府建字第 0940012345 號函",
        "府建字0940012345號函",
        "府建字第A0940012345號函",
        "府建字第10-0940012345號函",
        "府建字第A123456789號函",
        "3+12345678901",
        "支票號碼AB123456789",
        "新臺幣123456789元",
        "ACN 108 455 410",
        "by phone on 2020-01-02",
        "10 shares @ 5.20 each",
    ],
)
def test_other_numbers_stay(text):
    assert masked_text(text) == text


@pytest.mark.parametrize(("settings", "is_published"), [("", False), ("mask = false", True)])
def test_a_number_is_nowhere_in_the_site_unless_masking_is_off(tmp_path, settings, is_published):
    build_records(tmp_path, [{"text": "被告持用0912345678號電話聯絡。"}], settings)
    assert any(b"0912345678" in content for content in contents(tmp_path / "site").values()) == is_published


@given(
    st.lists(
        st.sampled_from(["電話", "字第", "A", "09", "12345678", "1", "-", " ", "@", "a.org", "號", "\n"])
    )
)
def test_masking_only_ever_puts_stars_in_place_of_characters(pieces):
    text = "".join(pieces)
    assert all(new in (old, "*") for old, new in zip(text, masked_text(text), strict=True))
    assert masked_text(text).count("\n") == text.count("\n")
