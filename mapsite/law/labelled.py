"""Labels that come with a record: CAIL2018's `meta`, or plain `charge`, `articles` and `months`."""

import re
from collections.abc import Iterator, Mapping

from mapsite.annotations import Article, Charge, Origin, Outcome, Penalty, Ruling, Sentence
from mapsite.law.china.articles import CRIMINAL_LAW
from mapsite.law.numerals import NUMBER, article_number

_BRACKETS = str.maketrans("", "", "[]【】'\"")
_ARTICLE = re.compile(
    rf"(?P<law>.*?)\s*第?\s*(?P<number>{NUMBER})\s*(?:[-之]({NUMBER}))?\s*(?:[條条](?:之({NUMBER}))?(?:第.*)?)?"
)
_LONGEST_LABEL = 200
_LEAST_QUANTITY = 0.01
_MOST_MONTHS = 1200
_LARGEST_FINE = 10**11


def _fields(record: object) -> dict[str, object]:
    items = record.items() if isinstance(record, Mapping) else ()
    return {str(key).strip().lower(): value for key, value in items}


def _labels(value: object, separators: str) -> list[str]:
    """A list, or a table's cell that holds one."""
    values = value if isinstance(value, list | tuple) else [value]
    texts = (
        f"{item:g}" if isinstance(item, float) else str(item)
        for item in values
        if isinstance(item, str | int | float) and not isinstance(item, bool)
    )
    labels = (label.translate(_BRACKETS).strip() for text in texts for label in re.split(separators, text))
    return list(dict.fromkeys(label for label in labels if 0 < len(label) <= _LONGEST_LABEL))


def _quantity(value: object, ceiling: int) -> float | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        number = float(re.sub(r",(?=\d\d?$)", ".", value) if isinstance(value, str) else value)
    except ValueError, OverflowError:
        return None
    if not _LEAST_QUANTITY <= number <= ceiling:
        return None
    return int(number) if number.is_integer() else number


def _articles(value: object, law: str) -> Iterator[Article]:
    for label in _labels(value, "[;；,，、|]"):
        match = _ARTICLE.fullmatch(label)
        number = match and article_number(match["number"], match[3] or match[4])
        if match and number:
            named = match["law"].strip("《》 ").removeprefix("中華民國")
            yield Article(named or law, number, Origin.SOURCE, None)
        else:
            yield Article(law, label, Origin.SOURCE, None)


def _cail_sentences(meta: Mapping[str, object], charge: str | None) -> Iterator[Sentence]:
    criminals = meta.get("criminals")
    if isinstance(criminals, list) and len(criminals) > 1:
        return  # one term, and no telling whose
    term = _fields(meta.get("term_of_imprisonment"))
    if term.get("death_penalty") is True:
        yield Sentence(1, Penalty.DEATH, Origin.SOURCE, None, charge=charge)
    elif term.get("life_imprisonment") is True:
        yield Sentence(1, Penalty.LIFE, Origin.SOURCE, None, charge=charge)
    elif months := _quantity(term.get("imprisonment"), _MOST_MONTHS):
        yield Sentence(1, Penalty.IMPRISONMENT, Origin.SOURCE, None, months=months, charge=charge)
    if fine := _quantity(meta.get("punish_of_money"), _LARGEST_FINE):
        yield Sentence(1, Penalty.FINE, Origin.SOURCE, None, amount=fine, currency="CNY", charge=charge)


def read_labels(metadata: Mapping[str, object]) -> Ruling:
    """A plain record's bare article number has no law, and its charge alone proves no conviction."""
    fields = _fields(metadata)
    meta = _fields(fields.get("meta"))
    names = _labels(meta.get("accusation") or fields.get("charge"), "[;；|]|(?<=['\"]),")
    only_charge = names[0] if len(names) == 1 else None
    sentences = list(_cail_sentences(meta, only_charge))
    if not sentences and (months := _quantity(fields.get("months"), _MOST_MONTHS)):
        sentences = [
            Sentence(1, Penalty.IMPRISONMENT, Origin.SOURCE, None, months=months, charge=only_charge)
        ]
    articles = [*_articles(meta.get("relevant_articles"), CRIMINAL_LAW)]
    return Ruling(
        outcome=Outcome.CONVICTED if sentences or meta.get("accusation") else None,
        charges=tuple(Charge(name, None, Origin.SOURCE, None) for name in names),
        sentences=tuple(sentence._replace(combined=len(names) > 1) for sentence in sentences),
        articles=tuple(dict.fromkeys(articles or _articles(fields.get("articles"), ""))),
    )
