import re

import pytest
from libraries import build_records, contents

from mapsite.law.masking import RULES, masked_text


@pytest.mark.parametrize("example", [*(rule.example for rule in RULES), "Write to ⟦a.b@example.org⟧ now."])
def test_each_rule_masks_its_example(example):
    before, secret, after = re.split("[⟦⟧]", example)
    assert masked_text(before + secret + after) == before + re.sub(r"\S", "*", secret) + after


@pytest.mark.parametrize(
    "text",
    [
        "府建字第0940012345號函",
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
