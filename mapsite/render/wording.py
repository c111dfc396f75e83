"""Outcomes, sentences and treatments in the reader's language. Pages and search results share them."""

from collections.abc import Iterator, Sequence

from mapsite.annotations import Outcome, PartKind, Penalty, Ruling, Sentence
from mapsite.catalogue.appeals import Appeal
from mapsite.render.templating import environment, translations
from mapsite.text.language import family
from mapsite.text.lexicon import language_of


class Wording:
    def __init__(self, language: str) -> None:
        _, self.ngettext = translations(language).gettext, translations(language).ngettext
        self.number = environment(language).filters["number"]
        self.percent = environment(language).filters["percent"]
        self.date = environment(language).filters["date"]
        self.comma = language_of(language).comma
        self.is_chinese = family(language) == "zh"
        self.outcomes = {
            Outcome.CONVICTED: _("Convicted"),
            Outcome.ACQUITTED: _("Acquitted"),
            Outcome.DISMISSED: _("Prosecution dismissed"),
            Outcome.APPEAL_DISMISSED: _("Appeal dismissed"),
            Outcome.QUASHED: _("Set aside the judgment appealed to it"),
            Outcome.MIXED: _("Outcomes differ by defendant or count"),
        }
        self.penalties = {
            Penalty.DEATH: _("Death"),
            Penalty.LIFE: _("Life imprisonment"),
            Penalty.IMPRISONMENT: _("Imprisonment"),
            Penalty.DETENTION: _("Short-term detention"),
            Penalty.SURVEILLANCE: _("Public surveillance"),
            Penalty.FINE: _("Fine"),
        }
        self.parts = {
            PartKind.HEADING: _("Heading"),
            PartKind.ORDER: _("Order"),
            PartKind.FACTS: _("Facts"),
            PartKind.REASONS: _("Reasons"),
            PartKind.CLOSING: _("Signatures"),
            PartKind.INDICTMENT: _("Attached indictment"),
            PartKind.STATUTES: _("Appended statutes"),
            PartKind.TABLE: _("Table"),
        }
        self.treatments = {
            "followed": _("followed"),
            "applied": _("applied"),
            "distinguished": _("distinguished"),
            "not followed": _("not followed"),
            "overruled": _("overruled"),
        }
        self.currencies = {"TWD": _("NT$%s"), "CNY": _("CN¥%s"), "silver yuan": _("%s silver yuan")}
        self.phrases = {
            "suspended": _("suspended"),
            "category": _("Filed under: %(category)s"),
            "charge": _("Charge given by the source: %s"),
            "convicted": _("Convicted: %s"),
            "article": _("article %s"),
            "no currency": _("%s (currency not stated)"),
            "in part": _("Partly set aside the judgment appealed to it"),
            "quashed": _("Set aside on appeal"),
            "partly quashed": _("An appeal in this case set aside all or part of a judgment"),
            "upheld": _("An appeal in this case was dismissed"),
            "appealed": _("There was an appeal in this case"),
        }

    def article(self, law: str, number: str) -> str:
        main, _, sub = number.partition("-")
        if self.is_chinese:
            return f"{law}{self.phrases['article'] % main}{sub and '之'}{sub}"
        return f"{law}{law and ', '}{self.phrases['article'] % number}"

    def quantity(self, kind: Penalty, value: float, currency: str | None) -> str:
        ngettext = self.ngettext
        if kind is Penalty.FINE:
            unknown = f"%s {currency}" if currency else self.phrases["no currency"]
            return str(self.currencies.get(currency or "", unknown) % self.number(value))
        years, months = divmod(value, 12)
        pieces = [
            years and ngettext("%s year", "%s years", int(years)) % self.number(years),
            months and ngettext("%s month", "%s months", 1 if months == 1 else 2) % self.number(months),
        ]
        return ("" if self.is_chinese else " ").join(str(piece) for piece in pieces if piece)

    def cases(self, count: int) -> str:
        ngettext = self.ngettext
        return str(ngettext("%s case", "%s cases", count) % self.number(count))

    def days(self, days: float) -> str:
        ngettext = self.ngettext
        return str(ngettext("%s day", "%s days", int(days)) % self.number(days))

    def sentence(self, sentence: Sentence) -> str:
        return f"{self.penalties[sentence.kind]} {self.size(sentence)}".rstrip()

    def sentence_in_full(self, sentence: Sentence) -> str:
        """Where it stands alone, a suspended sentence must not read as one that was served."""
        return self.sentence(sentence) + f" ({self.phrases['suspended']})" * sentence.suspended

    def size(self, sentence: Sentence) -> str:
        size = sentence.amount or sentence.months
        pieces = [
            size and self.quantity(sentence.kind, size, sentence.currency),
            sentence.days and self.days(sentence.days),
        ]
        return " ".join(str(piece) for piece in pieces if piece)

    def verdict(self, outcome: Outcome, ruling: Ruling) -> str:
        is_partial = outcome is Outcome.QUASHED and ruling.quashed_in_part
        return self.phrases["in part"] if is_partial else self.outcomes[outcome]

    def appeal(self, appeal: Appeal) -> str:
        if appeal.outcome is Outcome.QUASHED:
            return self.phrases["partly quashed" if appeal.is_partial else "quashed"]
        return self.phrases["upheld" if appeal.outcome is Outcome.APPEAL_DISMISSED else "appealed"]

    def summary(self, keywords: Sequence[str], ruling: Ruling, appeals: Sequence[Appeal]) -> Iterator[str]:
        """What a list says of a document. A charge never stands without its outcome."""
        # A lone keyword is the court's category for the case, which its bare number doesn't give.
        if len(keywords) == 1:
            yield self.phrases["category"] % {"category": keywords[0]}
        names = ruling.charge_names
        charges = self.comma.join(names[:3]) + "…" * (len(names) > 3)
        outcomes = dict.fromkeys(verdict.outcome for verdict in ruling.verdicts)
        if ruling.outcome is Outcome.MIXED or (ruling.outcome and not outcomes):
            outcomes = {ruling.outcome: None} | outcomes
        for outcome in outcomes:
            is_named = outcome is Outcome.CONVICTED and charges
            yield self.phrases["convicted"] % charges if is_named else self.verdict(outcome, ruling)
        if charges and not ruling.outcome:
            yield self.phrases["charge"] % charges
        yield from dict.fromkeys(map(self.appeal, appeals))
