"""The records under `data/`. Their descriptions make data/README.txt, and `read_library` gives them back."""

import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

_COLLECTION = "The collection's id"
_DEFENDANT = "A number, counted from 1 in the order of the heading"
_ORIGIN = "source for a field of the input, text for the document's own words"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class VerdictRecord(Record):
    defendant: int | None = Field(default=None, description=f"{_DEFENDANT}; none if the order names nobody")
    outcome: str = Field(description="convicted, acquitted, dismissed, appeal dismissed or quashed")


class AppealRecord(Record):
    id: str = Field(description="The later judgment, in the same collection")
    outcome: str | None = Field(description="Its outcome; quashed means that it set a judgment aside")
    partial: bool = Field(description="Some or all of the earlier judgment may still stand")


class ArticleRecord(Record):
    law: str = Field(description="The law, by one name however the document writes it")
    article: str = Field(description="Its number, such as 320 or 185-3")
    origin: str = Field(description=_ORIGIN)


class SentenceRecord(Record):
    defendant: int = Field(description=_DEFENDANT)
    kind: str = Field(description="death, life, imprisonment, detention, surveillance or fine")
    months: float | None = Field(default=None, description="The term, if it is in years or months")
    days: int | None = Field(default=None, description="The term, if it is in days")
    amount: float | None = Field(default=None, description="Of a fine")
    currency: str | None = Field(default=None, description="A code such as TWD, or silver yuan")
    suspended: bool = Field(description="The court suspended it")
    commutable: bool = Field(description="It may be paid off as a fine")
    combined: bool = Field(description="The total for several offences; don't add it to their own terms")
    charge: str | None = Field(default=None, description="The offence that it is for")
    counts: int = Field(description="How many offences each drew this sentence")
    origin: str = Field(description=_ORIGIN)


class CitationRecord(Record):
    text: str = Field(description="The name and the references")
    authority: str | None = Field(description="What is cited, by one reference throughout the collection")
    target: str | None = Field(description="The cited document's id, if it is in the collection")
    treatment: str | None = Field(description="Such as followed or distinguished, where that is stated")
    origin: str = Field(description=f"Of the treatment if there is one, else of the citation: {_ORIGIN}")
    mentions: int = Field(description="How often the text refers to it")


class EstimateRecord(Record):
    task: str = Field(description="charge, articles, sentence or treatment")
    labels: tuple[str, ...] = Field(
        description="A charge, a treatment, articles, or the kinds of penalty that like facts received; "
        "the likeliest first"
    )
    probabilities: tuple[float, ...] = Field(description="One for each label; for articles, their mean")
    months_low: float | None = Field(description="The low end of the terms of custody for like facts")
    months_median: float | None = Field(description="Their median")
    months_high: float | None = Field(description="Their high end")
    citation: str | None = Field(description="The text of the citation whose treatment it is")
    words: tuple[str, ...] = Field(description="Words of the document that speak for it")
    nearest: tuple[str, ...] = Field(description="The ids of the cases most like it")
    origin: str = Field(description="Always model: a classifier's guess")


class DocumentRecord(Record):
    id: str = Field(description="Unique within its collection")
    collection: str = Field(description=_COLLECTION)
    title: str = Field(description="As on its page")
    url: str = Field(description="Its page, from the site's root")
    language: str = Field(description="A code such as en or zh-Hant")
    date: datetime.date | None = Field(description="Year, month and day, as in 2024-03-25")
    shelf: str = Field(description="The id of the shelf that holds most of it")
    shelves: tuple[str, ...] = Field(description="The ids of all shelves that hold a passage of it")
    court: str | None = Field(description="The court that gave it")
    keywords: tuple[str, ...] = Field(description="The publisher's catchphrases, or the case's category")
    original_url: str | None = Field(description="The publisher's copy")
    outcome: str | None = Field(
        description="convicted, acquitted, dismissed, appeal dismissed, mixed, "
        "or quashed if it set aside the judgment below"
    )
    verdicts: tuple[VerdictRecord, ...] = Field(description="How each defendant fared")
    appeals: tuple[AppealRecord, ...] = Field(
        description="Later judgments in the case. Check these before using a charge or a sentence"
    )
    charges: tuple[str, ...] = Field(description="Offences of conviction, or the source's labels")
    articles: tuple[ArticleRecord, ...] = Field(description="The articles that it applies")
    sentences: tuple[SentenceRecord, ...] = Field(description="The sentences that it imposes")
    citations: tuple[CitationRecord, ...] = Field(description="What it cites: the citation graph")
    estimates: tuple[EstimateRecord, ...] = Field(description="A classifier's guesses, never facts")
    metadata: dict[str, Any] = Field(description="The source record's other fields, as JSON")


class ShelfRecord(Record):
    id: str = Field(description="Unique within the site")
    collection: str = Field(description=_COLLECTION)
    url: str = Field(description="Its page, from the site's root")
    name: str = Field(description="The librarian's name for it, else one made of its labels")
    labels: tuple[str, ...] = Field(description="Words that mark its documents, best first")
    section: str = Field(description="The id of its section")
    section_name: str = Field(description="The name of its section")
    parent: str | None = Field(description="The shelf whose inner map it is on")
    x: int = Field(description="Its column on that map, from 0 at the left")
    y: int = Field(description="Its row on that map, from 0 at the top")
    size: int = Field(description="Its documents, those of inner shelves included")


def descriptions(record: type[Record]) -> dict[str, str]:
    return {name: field.description or "" for name, field in record.model_fields.items()}
