"""Styles and scripts. Their small sources are joined, so that a page names few files and loads fast."""

import json
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from mapsite.render.colours import legible
from mapsite.render.templating import TEMPLATES, interface_language, translations
from mapsite.render.theme import Theme


def _sources(pattern: str, names: str) -> list[str]:
    return [pattern.format(name) for name in names.split()]


_STYLES = _sources("assets/{}.css", "page lists map document subject search estimates describe about print")
_OWN_STYLE = "assets/own.css"
_SHARED = ["search/shards.js", "scripts/dom.js"]
_EVERY_PAGE = [*_SHARED, *_sources("scripts/{}.js", "mark reading passages lists")]
_BUNDLES = {
    "assets/map.js": _sources("scripts/{}.js", "camera gestures lenses preview map"),
    "assets/charts.js": ["scripts/charts.js"],
    "assets/describe.js": [
        *_SHARED,
        "search/folding.js",
        *_sources("describe/{}.js", "terms charges likeness answer page"),
    ],
    "assets/search.js": [
        *_SHARED,
        *_sources("search/{}.js", "folding phrases collection excerpts advice view page"),
    ],
}
# The highlight of page.css, light and dark: of all that links stand on, it gives the least contrast.
_GROUNDS = ("#f6e9bd", "#463d1e")


def _script_words(language: str) -> dict[str, str]:
    """Here, and not in each of thousands of pages."""
    _ = translations(language).gettext
    return {
        "copy": _("Copy citation"),
        "copied": _("Copied"),
        "print": _("Print"),
        "goTo": _("Go to paragraph"),
        "noParagraph": _("No paragraph has this number."),
        "paragraphLink": _("Link to this paragraph"),
        "sort": _("Sort by"),
        "newest": _("Newest"),
        "oldest": _("Oldest"),
        "title": _("Title"),
        "cited": _("Most cited"),
        "pages": _("Pages"),
        "previous": _("Previous"),
        "next": _("Next"),
        "failed": _("The whole list could not be loaded."),
    }


def _colour_rules(colour: str) -> bytes:
    light, dark = (legible(colour, ground) for ground in _GROUNDS)
    return (
        f":root {{ --link: {light}; --brand: {colour}; }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ --link: {dark}; }} }}\n"
    ).encode()


def _plotly() -> bytes:
    """Found without importing plotly, which is slow."""
    spec = find_spec("plotly")
    assert spec
    assert spec.origin
    return (Path(spec.origin).parent / "package_data/plotly.min.js").read_bytes()


def write_assets(folder: Path, theme: Theme, colour: str, languages: Iterable[str]) -> None:
    def joined(names: Iterable[str]) -> bytes:
        return b"\n".join(theme.files[n] if n in theme.files else (TEMPLATES / n).read_bytes() for n in names)

    loose = {f"assets/{file.name}" for file in (TEMPLATES / "assets").iterdir()}
    loose |= {name for name in theme.files if name.startswith("assets/")}
    files = {name: joined([name]) for name in loose - {*_STYLES, _OWN_STYLE}}
    files |= {name: joined(sources) for name, sources in _BUNDLES.items()}
    files["assets/site.css"] = (
        joined(_STYLES) + (_colour_rules(colour) if colour else b"") + joined([_OWN_STYLE])
    )
    files["assets/plotly.min.js"] = _plotly()
    for language in set(map(interface_language, languages)):
        words = json.dumps(_script_words(language), ensure_ascii=False)
        files[f"assets/{language}.js"] = f'"use strict";\nconst WORDS = {words};\n'.encode() + joined(
            _EVERY_PAGE
        )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
