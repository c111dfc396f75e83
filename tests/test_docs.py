import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po
from typer.main import get_command

import mapsite
from mapsite.cli import app
from mapsite.project import read_settings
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


def test_every_command_and_option_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    for name, command in get_command(app).commands.items():
        assert f"`mapsite {name} " in manual
        options = {option for parameter in command.params for option in parameter.opts if option[0] == "-"}
        assert options <= set(re.findall(r"--?[a-z][-a-z]*", manual))


def test_every_public_name_is_in_the_manual():
    documented = re.findall(r"^\| `(\w+)", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE)
    assert {name for name in documented if getattr(mapsite, name)} == set(mapsite.__all__)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("corpora/*/mapsite.toml")), ids=lambda path: path.parent.name
)
def test_each_ready_collection_opens_and_credits_its_source(path):
    settings = read_settings(path)
    assert settings.collections
    if path.parent.name != "sample":
        assert settings.source
        assert f"`{path.parent.name}`" in (ROOT / "docs/collections.md").read_text("utf-8")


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
