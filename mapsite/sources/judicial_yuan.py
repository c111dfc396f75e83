"""A judgment in the JSON of Taiwan's Judicial Yuan."""

from collections.abc import Callable, Mapping

from mapsite.document import Card, Document
from mapsite.errors import UnreadableError
from mapsite.law.taiwan.heading import court_of, people_in
from mapsite.law.taiwan.layout import unwrap
from mapsite.settings import DateOrder
from mapsite.sources.fields import as_text
from mapsite.sources.file import visible, web_address
from mapsite.text.dates import find_date

TEXT_KEYS = ("jfull", "jfullx")
_READ_KEYS = {"JID", "JYEAR", "JCASE", "JNO", "JDATE", "JTITLE", "JFULL", "JFULLX", "JPDF"}


def read_judgment(record: Mapping[str, object], default_id: Callable[[], str], order: DateOrder) -> Document:
    fields = {key.strip().upper(): value for key, value in record.items()}
    nested = fields.get("JFULLX")  # the court's API, unlike its downloads, nests the text
    text = fields.get("JFULL") or (nested.get("JFULLCONTENT") if isinstance(nested, dict) else None)
    if not isinstance(text, str):
        raise UnreadableError("holds no text in JFULL")
    blocks = unwrap(visible(text))
    jid, year, case, number, date, category, pdf = (
        as_text(fields.get(key)) for key in ("JID", "JYEAR", "JCASE", "JNO", "JDATE", "JTITLE", "JPDF")
    )
    court = court_of(blocks)
    # Cited by court and number, so that no title names a party.
    citation = f"{court} {year}年度{case}字第{number}號".strip() if year and case and number else ""
    own_id = jid or default_id()
    card = Card(
        id=own_id,
        title=citation or own_id,
        date=find_date(date, order),
        original_url=web_address(pdf),
        court=court,
        keywords=(category,) if category else (),
        names=people_in(blocks),
        metadata={key: value for key, value in record.items() if key.strip().upper() not in _READ_KEYS},
        revisable=bool(jid),
    )
    return Document(card, tuple(blocks))
