"""The named fields of a record or of front matter, as a catalogue card."""

from collections.abc import Mapping

from mapsite.document import Card, Notice, Severity
from mapsite.law.caption import spelled_date
from mapsite.settings import DateOrder
from mapsite.sources.file import tidy, web_address
from mapsite.text.dates import find_date
from mapsite.text.language import language_tag

TEXT_FIELDS = ("text", "fact", "jfull", "jfullx")  # CAIL2018 has `fact`, and the Judicial Yuan the last two


def by_name(fields: Mapping[str, object]) -> dict[str, str]:
    """The keys as written, by their lower-case names."""
    return {key.strip().lower(): key for key in fields}


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # a spreadsheet's 12.0 is the id 12
    return tidy(str(value)) if isinstance(value, str | int | float) else ""


def read_card(
    fields: Mapping[str, object], default_id: str, place: str, order: DateOrder
) -> tuple[Card, list[Notice]]:
    """A card, and a note for each field that had to stay off it. Such fields are kept as metadata."""
    keys = by_name(fields)
    metadata = dict(fields)
    notices = []

    def take(name: str) -> str:
        if name not in keys:
            return ""
        text = as_text(fields[keys[name]])
        if text or not fields[keys[name]]:
            del metadata[keys[name]]
        return text

    def keep(name: str, value: str, reason: str) -> None:
        metadata[keys[name]] = value
        notices.append(Notice(Severity.NOTE, f"{place} ({name} {value[:40]!r})", reason))

    written_date, written_url, written_language = take("date"), take("url"), take("language")
    date = find_date(written_date, order) or spelled_date(written_date)
    url = written_url and web_address(written_url)
    language = written_language and language_tag(written_language)
    if written_date and not date:
        is_ambiguous = find_date(written_date, "day-first")
        why = "ambiguous; set `date_order` in mapsite.toml, or" if is_ambiguous else "unclear;"
        if len(written_date) == 5 and written_date.isdigit():
            why = "a spreadsheet's count of days; format its column as dates, or"
        keep("date", written_date, f"left undated: the date is {why} write it as YYYY-MM-DD")
    if written_url and not url:
        keep("url", written_url, "not linked: `url` must start with http:// or https://")
    if written_language and not language:
        keep("language", written_language, "language detected instead: give a code such as en or zh-Hant")

    def given(name: str) -> object:
        return fields[keys[name]] if name in keys else None

    card = Card(
        id=take("id") or default_id,
        title=take("title"),
        date=date or (None if written_date else find_date(as_text(given("publication_date")), order)),
        language=language,
        original_url=url or web_address(as_text(given("source"))),
        court=take("court"),
        metadata=metadata,
    )
    return card, notices
