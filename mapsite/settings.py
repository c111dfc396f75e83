"""mapsite.toml as one typed model. Each setting's description is its documentation."""

import codecs
import datetime
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

FILE_NAME = "mapsite.toml"
LARGEST_SIDE = 30

Trainer = Literal["batch", "online"]
Cutting = Literal["off", "sections", "paragraphs"]
Method = Literal["auto", "rules", "case-based", "two-phase", "sammon-qda", "chunked-bert", "off"]
Form = Literal["legislation", "judgment", "ruling"]
Branch = Literal["criminal", "civil", "administrative", "constitutional", "disciplinary"]
DateOrder = Literal["unknown", "day-first", "month-first"]
Side = Annotated[int, Field(ge=1, le=LARGEST_SIDE)]


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except LookupError:
        raise ValueError("not an encoding; try utf-8, cp1252, cp950 or gb18030") from None


def _hex_colour(colour: str) -> str:
    if not re.fullmatch("(?:#?(?:[0-9a-fA-F]{3}){1,2})?", colour):
        raise ValueError('not a colour; write it as "#7a2e1d"')
    digits = colour.removeprefix("#").lower()
    return digits and "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def _site_address(address: str) -> str:
    if address and not re.fullmatch(r"(?i:https?)://[^\s/?#]+[^\s?#]*", address):
        raise ValueError('not a web address; write it as "https://example.org/library/"')
    return address and address.removesuffix("index.html").rstrip("/") + "/"


def _period(value: object) -> str:
    """A year, a month or a day, with or without quotation marks, as the start of an ISO date."""
    written = str(value)
    try:
        if written and not re.fullmatch("[0-9]{4}(?:-[0-9]{2}){0,2}", written):
            raise ValueError(written)
        datetime.date.fromisoformat(written + "2000-01-01"[len(written) :])
    except ValueError:
        raise ValueError('not a date; write it as 2024, "2024-03" or 2024-03-25') from None
    return written


def _ids_or_file(value: object) -> object:
    if isinstance(value, list | tuple):
        return tuple(map(str, value))
    if not isinstance(value, str):
        raise ValueError('write ids as ["a", "b"], or a file of them as "ids.txt"')
    return value


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class CollectionSettings(_Table):
    sources: tuple[str, ...] = Field(min_length=1, description="Files and folders, relative to this file.")
    name: str = Field(
        default="", description="Part of every document's address. Default: the first source's name."
    )
    title: str = Field(default="", description="The collection's heading. Default: its name.")
    language: str = Field(
        default="", description="A code such as en or zh-Hant. Default: detected per document."
    )
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = Field(
        default=None, description="The encoding of all its files, such as cp950. Default: detected per file."
    )
    date_order: DateOrder = Field(
        default="unknown", description='How to read 01/02/2024: "day-first" or "month-first".'
    )
    courts: tuple[str, ...] = Field(
        default=(), description="Keep only documents whose court's name holds one of these."
    )
    kinds: tuple[Literal[Form, Branch], ...] = Field(
        default=(), description='Keep only these kinds of document, such as ["criminal", "judgment"].'
    )
    since: Annotated[str, BeforeValidator(_period)] = Field(
        default="", description='Keep only documents of this year, month or day and later, such as "2020".'
    )
    until: Annotated[str, BeforeValidator(_period)] = Field(
        default="", description="Keep only documents of this year, month or day and earlier."
    )
    full_text: bool = Field(
        default=True, description="If false, pages link to the original instead of holding the text."
    )


class MapSettings(_Table):
    size: tuple[Side, Side] | None = Field(
        default=None,
        description="Shelves across and down, such as [8, 6]. Default: sized from the collection.",
    )
    trainer: Trainer = Field(default="batch", description='"batch", or "online" for MiniSom.')
    seed: int = Field(default=0, ge=0, lt=2**31, description="Another seed draws another map.")
    passages: Cutting = Field(
        default="off", description='Shelve the parts of a document apart: "off", "sections" or "paragraphs".'
    )


class LabelSettings(_Table):
    max_deviation: float = Field(
        default=1.5,
        gt=0,
        le=2,
        description="LabelSOM's t1: how unevenly a shelf's documents may use a label.",
    )
    min_weight: float = Field(
        default=0.15,
        ge=0,
        le=1,
        description="LabelSOM's t2: a label's least weight, against the shelf's heaviest word.",
    )
    count: int = Field(default=6, ge=1, le=20, description="The most labels on a shelf.")
    barred: tuple[str, ...] = Field(
        default=(), description="Words and phrases that no label may hold, in any inflection."
    )


class WordSettings(_Table):
    stop: tuple[str, ...] = Field(default=(), description="More words for the map to ignore.")
    dictionary: tuple[str, ...] = Field(default=(), description="More Chinese words to keep in one piece.")
    everyday: dict[str, tuple[str, ...]] = Field(
        default={}, description="More everyday words, and the legal terms that search offers for them."
    )


class EstimateSettings(_Table):
    charge: Method = Field(default="auto", description="The method that estimates charges.")
    articles: Method = Field(default="auto", description="The method that estimates articles.")
    sentence: Method = Field(default="auto", description="The method that estimates sentences.")
    treatment: Method = Field(default="auto", description="The method that estimates citations' treatments.")
    models: tuple[str, ...] = Field(
        default=(), description="Files from `mapsite train`, used instead of learning from the collection."
    )
    rules: str = Field(default="", description='A rule file for "rules".')
    ntusd: str = Field(default="", description='The folder of the NTUSD word lists, for "two-phase".')
    bert: str = Field(
        default="", description='A model\'s name on the hub, or its folder, for "chunked-bert".'
    )
    options: dict[str, bool | int | float | str] = Field(
        default={}, description="The chosen methods' own parameters, such as { chunks = 3 }."
    )


class Curation(_Table):
    name: str = Field(default="", description="Shown instead of the automatic name.")
    description: str = Field(default="", description="Shown below the name.")


class Settings(_Table):
    title: str = Field(default="", description="The library's name. Default: that of its collection.")
    introduction: str = Field(default="", description="A few sentences for the entrance.")
    notice: str = Field(default="", description="A line shown on every page.")
    source: str = Field(default="", description="Where the documents come from. Shown on every page.")
    licence: str = Field(default="", description="The terms of reuse. Shown on every page.")
    logo: str = Field(default="", description="A PNG, JPEG, WebP or SVG file for the top of every page.")
    colour: Annotated[str, AfterValidator(_hex_colour)] = Field(
        default="", description='The colour of links and buttons, such as "#7a2e1d".'
    )
    templates: str = Field(default="", description="A folder of templates that replace mapsite's own.")
    address: Annotated[str, AfterValidator(_site_address)] = Field(
        default="", description="Where the site will be published, for its sitemap and canonical links."
    )
    allow_indexing: bool = Field(
        default=False, description="Let search engines index pages that may name people."
    )
    mask: bool = Field(default=True, description="Mask identity numbers, phone numbers and e-mail addresses.")
    mask_names: bool = Field(
        default=False,
        description="Mask the names of parties, victims and witnesses in Chinese judgments too.",
    )
    withhold: Annotated[str | tuple[str, ...], BeforeValidator(_ids_or_file)] = Field(
        default=(),
        description='Documents to leave out: their ids, as ["a", "b"], or a file of ids, as "ids.txt".',
    )
    statutes: tuple[str, ...] = Field(
        default=(), description="Statute files or folders for article pages to quote."
    )
    collections: tuple[CollectionSettings, ...] = ()
    map: MapSettings = MapSettings()
    labels: LabelSettings = LabelSettings()
    words: WordSettings = WordSettings()
    estimates: EstimateSettings = EstimateSettings()
    sections: dict[str, Curation] = {}
    shelves: dict[str, Curation] = {}
