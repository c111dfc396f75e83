"""Articles as mainland courts cite them: 《中华人民共和国刑法》第二百六十四条、第六十七条第三款."""

import re
from collections.abc import Iterator

from mapsite.annotations import Article, Origin, Span
from mapsite.law.numerals import NUMBER, article_number

_STATE = "中华人民共和国"
CRIMINAL_LAW = f"{_STATE}刑法"
_LAW_OR_ARTICLE = re.compile(
    r"《(?P<law>[^《》\n]{2,80}(?:《[^《》\n]{2,40}》[^《》\n]{0,40})?)》|(?P<unnamed>解释|规定|意见|条例|办法|[^同该本]法)(?=第)"
    rf"|第(?P<listed>(?:{NUMBER}、){{0,8}})(?P<number>{NUMBER})条(?:之(?P<suffix>{NUMBER})(?!般))?"
)


def law_name(name: str) -> str:
    """With the state's name, which keeps 刑法 apart from Taiwan's."""
    name = "".join(name.split())
    return (
        name
        if name.startswith(_STATE) or not name.endswith(("法", "法典")) or "办法" in name
        else _STATE + name
    )


def articles_in(text: str, span: Span) -> Iterator[Article]:
    law = None
    for match in _LAW_OR_ARTICLE.finditer(text, *span):
        if match["law"]:
            law = law_name(match["law"])
        elif match["unnamed"]:
            law = CRIMINAL_LAW if match["unnamed"] == "刑法" else None
        elif law:
            numbers = [article_number(number) for number in match["listed"].split("、")[:-1]]
            numbers.append(article_number(match["number"], match["suffix"]))
            yield from (
                Article(law, number, Origin.TEXT, Span(*match.span())) for number in numbers if number
            )
