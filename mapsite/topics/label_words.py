"""Which of a collection's words may stand in a label, and how they are put together."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from babel import Locale

from mapsite.text import chinese
from mapsite.text.language import family
from mapsite.text.lexicon import NO_TERM, Lexicon, folded, language_of, stems
from mapsite.text.wordlist import wordlist

_HONORIFICS = frozenset({"herr", "herrn", "frau", "dr", "prof", "richter", "richterin", "rechtsanwalt"})
_CHINESE_SUFFIXES = frozenset([*"单表法罪书费品器证卡车款权金案业场机", "条例"])
_LONGEST_LABEL = 42
_LONGEST_CHINESE_LABEL = 10


def _places(language: str) -> list[str]:
    """Countries say with whom a treaty was made, not what about. Elsewhere capitals give them away."""
    return (
        list(Locale(family(language)).territories.values())
        if language_of(language).capitals == "nouns"
        else []
    )


class LabelWords:
    def __init__(self, lexicon: Lexicon, names: Iterable[str], barred: Iterable[str]) -> None:
        self.lexicon = lexicon
        self.language = language = language_of(lexicon.language)
        self.is_chinese = family(lexicon.language) == "zh"
        self.folded = folded(lexicon.spellings, lexicon.language)
        self.is_capital = [spelling[0].isupper() for spelling in lexicon.spellings]
        self.is_joiner = [word in language.joiners for word in self.folded]
        self.barred = [self._stemmed(phrase) for phrase in barred if phrase.strip()]
        self.names = set(folded(names, lexicon.language))
        self.given_names = {name[1:] for name in self.names if len(name) > 2}

        # Where capitals mark names, labels come from lower-case uses alone: Justice Black stays out.
        is_name = np.array(self.is_capital) & (language.capitals == "names")
        has_capitals = (word[1:] != word[1:].lower() and "-" not in word for word in lexicon.spellings)
        is_abbreviation = lexicon.share_of(has_capitals, lexicon.frequencies) > 0.7
        self.term_of = np.where(
            is_name | np.append(is_abbreviation, False)[lexicon.term_of], NO_TERM, lexicon.term_of
        )
        vague_words = [*wordlist(f"{family(lexicon.language)}-vague"), *_places(lexicon.language)]
        vague = set(stems(folded(vague_words, lexicon.language), lexicon.language))
        self.starts_label = np.array([term not in vague for term in lexicon.terms], bool) & ~is_abbreviation

        # English builds its terms of art from vague words, as in "statement of claim"; elsewhere they dangle.
        may_extend = np.append(self.starts_label | language.modifiers_lead, False)[self.term_of]
        self.extension: list[int] = np.where(may_extend, self.term_of, NO_TERM).tolist()
        self.is_suffix = [word in _CHINESE_SUFFIXES for word in self.folded]
        self.numbers = {spelling: number for number, spelling in enumerate(lexicon.spellings)}

    def _stemmed(self, text: str) -> str:
        if self.is_chinese:
            return "".join(folded(text.split(), self.lexicon.language))
        words = folded([text], self.lexicon.language)[0].replace("'", "' ").replace("-", " ").split()
        return f" {' '.join(stems(words, self.lexicon.language))} "

    def text_of(self, words: Sequence[int]) -> str:
        spellings = [self.lexicon.spellings[word] for word in words]
        return (
            "".join(spellings)
            if self.is_chinese
            else " ".join(spellings).replace("' ", "'").replace("’ ", "’")
        )

    def uninflected(self, words: tuple[int, ...]) -> tuple[int, ...]:
        """A lone German noun out of the genitive, if the collection has it so."""
        spelling = self.lexicon.spellings[words[0]]
        if len(words) == 1 and self.language.capitals == "nouns" and spelling.endswith("s"):
            for base in (spelling.removesuffix("es"), spelling[:-1]):
                if base != spelling and base in self.numbers:
                    return (self.numbers[base],)
        return words

    def may_show(self, words: Sequence[int]) -> bool:
        text = self.text_of(words)
        if self.barred and any(phrase in self._stemmed(text) for phrase in self.barred):
            return False
        if not self.is_chinese:
            fits = len(text) <= _LONGEST_LABEL or len(words) == 1
            return fits and not (self.language.fragment and re.search(self.language.fragment, text))
        pieces = [self.folded[word] for word in words if not self.is_suffix[word]]
        return len(text) <= _LONGEST_CHINESE_LABEL and not any(
            piece in self.names or piece in self.given_names or not chinese.names_a_subject(piece)
            for piece in pieces
        )

    def follows_honorific(self, second_last: int, last: int) -> bool:
        return self.folded[second_last if self.folded[last] == "." else last] in _HONORIFICS

    def stands_as_noun(self, before: int, last: int, after: int) -> bool:
        """Whether a phrase that ends in `last` is used here as the name of a thing."""
        if self.language.capitals == "nouns":
            return self.is_capital[last]
        if not self.language.noun_cues:
            return True
        cue = self.folded[before]
        return (cue in self.language.noun_cues or cue == ";") and (
            self.lexicon.term_of[after] == NO_TERM or not self.language.modifiers_lead
        )
