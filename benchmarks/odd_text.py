"""How the time to read a judgment grows on runs of one repeated piece.

python benchmarks/odd_text.py
"""

import time

from mapsite.document import Block, Card, Document, Kind
from mapsite.law.citations import find_citations
from mapsite.law.facts import facts_of
from mapsite.law.masking import masked
from mapsite.law.people import with_people
from mapsite.law.rulings import read_rulings

OPENINGS = {
    "en": "Orrin v Pell [2031] HCA 12 ('Orrin'). The defendant is sentenced to 3 years' imprisonment. ",
    "zh-Hant": "臺灣臺北地方法院刑事判決 94年度易字第1號\n被告 甲○○\n主文\n甲○○犯",
    "zh-Hans": "某县人民法院刑事判决书\n判决如下：\n被告人张某犯",
}
PIECES = [
    *("I follow Orrin{0} v Pell [2031] HCA {0} at [4], ", "(2031) {0} CLR 1; ", "C‑{0}/30, ", "I follow it "),
    *("Directives 2004/{0}/EC, ", "Orrin is distinguishable. ", "He is fined £5. ", "judge ", "Aa, ", "1 A "),
    *("(", "1/", "0", "A", " ", "a@", "一、", "撤销", "犯", "處有期徒刑", "第{0}條", "│\n", "附表\n", "被告"),
]


def seconds(language: str, piece: str, length: int) -> float:
    text = OPENINGS[language] + "".join(piece.format(n) for n in range(length // len(piece)))
    blocks = tuple(Block(Kind.PARAGRAPH, line) for line in text.split("\n") if line)
    start = time.process_time()
    document = masked(with_people(Document(Card("odd", "Odd", language=language), blocks)))
    find_citations(document)
    facts_of(document.text, *read_rulings([document]))
    return time.process_time() - start


if __name__ == "__main__":
    rows = []
    for language in OPENINGS:
        seconds(language, " ", 100)  # compiles the patterns
        for piece in PIECES:
            short, long = (seconds(language, piece, length) for length in (20_000, 160_000))
            rows.append((long, long / short, language, piece))
    for long, growth, language, piece in sorted(rows, reverse=True)[:10]:
        print(f"{long:.2f} s, {growth:4.1f} times that of an eighth: {language} {piece!r}")
