import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po

from mapsite.render.templating import translations
from mapsite.settings import Settings

ROOT = Path(__file__).parent.parent


def test_every_setting_is_in_the_manual():
    schema = Settings.model_json_schema()
    tables = (schema, *schema["$defs"].values())
    settings = {
        name for table in tables for name, field in table["properties"].items() if "description" in field
    }
    assert settings <= set(
        re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text("utf-8"), re.MULTILINE)
    )


@pytest.mark.parametrize("language", ["de", "fr", "zh-Hant", "zh-Hans"])
def test_each_catalogue_translates_exactly_the_interface(language):
    templates = (io.BytesIO(path.read_bytes()) for path in (ROOT / "templates").glob("*.html"))
    wanted = {message for file in templates for _, message, _, _ in extract("jinja2.ext:babel_extract", file)}
    for module in (ROOT / "mapsite/render").glob("*.py"):
        wanted |= {message for _, message, _, _ in extract("python", io.BytesIO(module.read_bytes()))}
    with (ROOT / f"templates/translations/{language}.po").open("rb") as file:
        catalogue = read_po(file)
    assert {message.id for message in catalogue if message.id and message.string} == wanted
    assert not list(catalogue.check())
    assert all(all(message.string) for message in catalogue if message.pluralizable)
    assert "shel" not in translations(language).ngettext("%(count)s shelf", "%(count)s shelves", 56)
