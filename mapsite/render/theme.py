"""The librarian's own logo, templates and assets, read and checked once."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from jinja2 import meta

from mapsite.errors import SettingsError, UnreadableError
from mapsite.render.frame import Override
from mapsite.render.templating import TEMPLATES, Overrides, environment, explained
from mapsite.settings import Settings
from mapsite.sources.file import read_text

_LOGO_TYPES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
_LITTER = ("thumbs.db", "desktop.ini")


class Theme(NamedTuple):
    overrides: Overrides
    files: Mapping[str, bytes]  # in the place of mapsite's styles and scripts, or beside them
    logo: str  # its address in the site, if there is one


def _own_names() -> Iterator[str]:
    yield from (file.name for file in TEMPLATES.iterdir() if file.name.endswith(".html"))
    for folder in ("assets", "scripts", "search"):
        yield from (f"{folder}/{file.name}" for file in (TEMPLATES / folder).iterdir())


def _read(path: Path) -> str:
    try:
        return read_text(path) if path.stat().st_size else ""
    except UnreadableError as error:
        raise SettingsError(f"{path} is not text. Save it as UTF-8.") from error


def _in_folder(folder: Path) -> tuple[Overrides, dict[str, bytes]]:
    if not folder.is_dir():
        raise SettingsError(f"`templates`: {folder} is not a folder. Give its path from mapsite.toml.")
    found = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
    }
    found = {n: p for n, p in found.items() if "/." not in f"/{n}" and p.name.lower() not in _LITTER}
    pages = [name for name in found if name.endswith(".html") and not name.startswith("assets/")]
    overrides = tuple(Override(name, str(found[name]), _read(found[name])) for name in pages)
    own = list(_own_names())
    used: set[str | None] = set(own)
    with explained(overrides):
        jinja = environment("en", overrides)
        for name, _, source in overrides:
            jinja.get_template(name)
            used.update(meta.find_referenced_templates(jinja.parse(source)))
    for name, path in found.items():
        if name not in used and not name.startswith("assets/"):
            hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name.lower(), own, 1))
            raise SettingsError(
                f"{path} replaces none of mapsite's files, and no template includes it.{hint} "
                "Files of your own go in the folder's assets/."
            )
    return overrides, {
        name: _read(path).encode() if path.suffix in (".css", ".js") else path.read_bytes()
        for name, path in found.items()
        if name not in pages
    }


def load_theme(settings: Settings, home: Path) -> Theme:
    """The settings' paths are relative to `home`."""
    try:
        overrides, files = _in_folder(home / settings.templates) if settings.templates else ((), {})
        if not settings.logo:
            return Theme(overrides, files, "")
        path = home / settings.logo
        if path.suffix.lower() not in _LOGO_TYPES:
            raise SettingsError(f"`logo`: {path} must be a PNG, JPEG, WebP or SVG file.")
        logo = f"assets/logo{path.suffix.lower()}"
        return Theme(overrides, files | {logo: path.read_bytes()}, logo)
    except OSError as error:
        raise SettingsError(
            f"{error.filename} can't be opened: {error.strerror}. Check `logo` and `templates`."
        ) from error
