"""Jinja, with the interface in the collection's language."""

import gettext
import html
import io
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

import jinja2
from babel import Locale
from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent
from markupsafe import Markup

TEMPLATES = files("mapsite.templates")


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


def _prose(text: str) -> Markup:
    """Escaped for use between tags, where quotation marks are harmless and, escaped, cost megabytes."""
    return text if isinstance(text, Markup) else Markup(html.escape(text, quote=False))


@cache
def environment(language: str) -> jinja2.Environment:
    language = interface_language(language)
    locale = Locale.parse("en-GB" if language == "en" else language, sep="-")
    result = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (TEMPLATES / name).read_text(encoding="utf-8")),
        extensions=["jinja2.ext.i18n"],
        auto_reload=False,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    result.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    result.filters["date"] = cache(partial(format_date, format="long", locale=locale))
    result.filters["number"] = cache(partial(format_decimal, locale=locale))
    result.filters["prose"] = _prose
    result.filters["percent"] = partial(format_percent, locale=locale)
    result.globals["interface"] = language
    return result


def write_page(folder: Path, url: str, template: str, language: str, **context: object) -> None:
    """`root` leads from the page back to the site's root, so that every link is relative."""
    page = environment(language).get_template(template).render(root="../" * url.count("/"), **context)
    (folder / url).write_bytes(page.encode())
