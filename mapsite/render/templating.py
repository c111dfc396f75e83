"""Jinja, with the interface in the collection's language and the librarian's templates before ours."""

import gettext
import io
import traceback
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from babel import Locale
from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent
from markupsafe import Markup

from mapsite.document import digest
from mapsite.errors import SettingsError
from mapsite.render.addresses import folder_of, seen_from
from mapsite.render.compiling import PlainCompiler
from mapsite.render.frame import Frame, Override

TEMPLATES = files("mapsite.templates")
_ORIGINAL = "mapsite/"  # before a name, it asks for our template even if the librarian has replaced it

Overrides = tuple[Override, ...]


@cache
def templates_version() -> str:
    """Changes with mapsite's own templates and translations."""
    own = (*TEMPLATES.iterdir(), *(TEMPLATES / "translations").iterdir())
    return digest(repr(sorted(file.read_bytes() for file in own if file.name.endswith((".html", ".po")))), 32)


@cache
def interface_language(tag: str) -> str:
    return tag if (TEMPLATES / "translations" / f"{tag}.po").is_file() else "en"


@cache
def translations(language: str) -> gettext.NullTranslations:
    language = interface_language(language)
    if language == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (TEMPLATES / "translations" / f"{language}.po").open("rb") as catalogue:
        write_mo(compiled, read_po(catalogue))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _source(overrides: Overrides, name: str) -> tuple[str, str, None] | None:
    for override in overrides:
        if override.name == name:
            return override.source, override.path, None
    own = TEMPLATES / name.removeprefix(_ORIGINAL)
    return (own.read_text(encoding="utf-8"), str(own), None) if own.is_file() else None


def _lang(interface: str, language: str) -> Markup:
    """The attribute, for a text that is not in the page's own language."""
    return Markup() if language == interface else Markup(' lang="{}"').format(language)


def _counted(catalogue: gettext.NullTranslations, one: str, many: str, num: int, **values: object) -> Markup:
    return Markup(catalogue.ngettext(one, many, num)) % {"num": num, **values}


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of maps, which is slow to copy for every page, import and include."""
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=32)
def environment(language: str, overrides: Overrides = ()) -> jinja2.Environment:
    language = interface_language(language)
    locale = Locale.parse("en-GB" if language == "en" else language, sep="-")
    result = _Environment(
        loader=jinja2.FunctionLoader(partial(_source, overrides)),
        extensions=["jinja2.ext.i18n"],
        auto_reload=False,
        cache_size=-1,  # a plain dict, which needs no lock
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    if not overrides:
        result.code_generator_class = PlainCompiler
    catalogue = translations(language)
    result.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
    # Jinja's own look their messages up through the context, dozens of times on every page.
    result.globals["_"] = lru_cache(4096)(lambda text, **values: Markup(catalogue.gettext(text)) % values)
    result.globals["ngettext"] = lru_cache(4096)(partial(_counted, catalogue))
    result.filters["date"] = cache(partial(format_date, format="long", locale=locale))
    result.filters["number"] = cache(partial(format_decimal, locale=locale))
    result.filters["percent"] = lru_cache(1024)(partial(format_percent, locale=locale))
    result.filters["lang"] = cache(partial(_lang, language))
    result.filters["dotted"] = " · ".join
    result.filters["seen_from"] = seen_from
    result.globals["interface"] = language
    result.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return result


@contextmanager
def explained(overrides: Overrides) -> Iterator[None]:
    """Turns a failure in the librarian's templates into a message with the file and the line."""
    try:
        yield
    except Exception as error:
        paths = [override.path for override in overrides]
        steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename in paths]
        if not steps and not (paths and isinstance(error, jinja2.TemplateError)):
            raise
        place = f"{steps[-1].filename}, line {steps[-1].lineno}" if steps else " or ".join(paths)
        reason = getattr(error, "message", None) or str(error)
        if isinstance(error, jinja2.TemplateNotFound):
            reason = f"there is no template called {error.name}"
        elif isinstance(error, RecursionError):
            reason = f'it extends or includes itself; ours is called "{_ORIGINAL}NAME.html"'
        raise SettingsError(f"{place}: {reason.rstrip('.')}. Correct the template, or remove it.") from error


def _html(url: str, template: str, frame: Frame, context: Mapping[str, object]) -> str:
    """For the page at `url`. `root` leads from it back to the site's root, so that every link is relative."""
    with explained(frame.overrides):
        own = environment(frame.language, frame.overrides).get_template(template)
        return own.render(context, url=url, here=folder_of(url), root="../" * url.count("/"), frame=frame)


def render(url: str, template: str, frame: Frame, **context: object) -> Markup:
    return Markup(_html(url, template, frame, context))


def page_bytes(url: str, template: str, frame: Frame, **context: object) -> bytes:
    return _html(url, template, frame, context).encode()


def write_page(folder: Path, url: str, template: str, frame: Frame, **context: object) -> None:
    (folder / url).write_bytes(page_bytes(url, template, frame, **context))
