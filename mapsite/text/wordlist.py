"""The lists of words that ship with mapsite."""

from functools import cache
from importlib.resources import files


@cache
def wordlist(name: str) -> tuple[str, ...]:
    """The words of `wordlists/NAME.txt`; none for a language that has no such list."""
    file = files("mapsite.text") / "wordlists" / f"{name}.txt"
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return tuple(word for line in lines if not line.startswith("#") for word in line.split())
