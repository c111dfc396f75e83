"""Everyday words, and the terms that the law uses for them."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from mapsite.text.language import family


def everyday_words(language: str, own: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The table that ships for the language, with the librarian's terms first."""
    file = files("mapsite.search") / "tables" / f"{family(language)}.txt"
    table = {word: list(terms) for word, terms in own.items()}
    for line in file.read_text(encoding="utf-8").splitlines() if file.is_file() else ():
        if not line.startswith("#"):
            words, terms = line.split(" = ")
            for word in words.split(", "):
                table.setdefault(word, []).extend(terms.split(", "))
    return table
