"""The words in which a court states its own treatment of a case.

Rules read one sentence in which every mention has been replaced by `CASE`.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from mapsite.annotations import Treatment

CASE = "\ufffc"

# Adverbs and asides that change nothing. "Not", "arguably" and "perhaps" are rightly missing.
_WEIGHT = (
    r"(?:(?:respectfully|therefore|thus|also|accordingly|gratefully|now|simply|clearly|plainly|readily|easily"
    r"|quite|of course|however|nevertheless|properly|equally|directly|entirely|immediately|relevantly|hereby"
    r"|factually|with (?:great |all due )?respect|in my (?:respectful )?(?:view|opinion)|I think),? |, ){0,4}"
)
_WE = rf"\b(?:I|[Ww]e|[Tt]his [Cc]ourt) ?{_WEIGHT}"
_RESOLVE = (
    rf"(?:(?:will|shall|would|should|must|ought to|propose to|intend to|prefer to|have decided to"
    rf"|(?:am|are|is) {_WEIGHT}(?:bound|obliged|required|content|prepared|constrained) to) {_WEIGHT})?"
)
_HOLDING = (
    r"(?:decisions?|judgments?|reasoning|reasons|approach(?:es)?|principles?|tests?|authority|analysis|views?"
    r"|dict(?:um|a)|observations?|statements?|construction|interpretation|conclusions?|rule|ruling|guidance"
    r"|guidelines|ratio|holding|requirements|criteria|formulation|remarks|comments|course|standard|case|words"
    r"|language|summary|definition|steps|factors|considerations|propositions?|passages?|formula|method)"
)
# "the reasoning of Quill J in", "what the Full Court said in"
_SUBJECT_MATTER = (
    rf"(?:(?:(?:the|that|those|these|this|\w+ \w+['’]s) (?:[\w'’-]+ ){{0,3}}?)?{_HOLDING}"
    r"|what|[A-Z]\w+ [CL]?JA?|the (?:\w+ ){0,2}Court)"
    r"(?:(?! (?:but|not|to the|than|because|rather|unlike|which differs|which was rejected))"
    rf"[^;:(){CASE}]){{0,110}}? (?:in|of|from)"
)
# A short name may stand before the reference without being part of the mention.
_MENTION = rf"(?:(?!In )[A-Z][a-z]+ ){{0,2}}(?P<case>{CASE})"
_NAMED = rf"(?:{_SUBJECT_MATTER} |the )?{_MENTION}(?! ?by )"
# "it", "that approach"
_UNNAMED = (
    r"(?P<last>it\b(?! (?:is|was|to be)\b)|(?:that|this|those|these|the same|his Honour['’]s"
    rf"|her Honour['’]s) {_HOLDING}\b(?! (?:of|in|that|which|by) (?!this|the present|these)))"
)
_OBJECT = rf"(?:{_NAMED}|{_UNNAMED})"
_ASIDE = rf"(?: ?, [^,;:{CASE}]{{1,70}},| ?\([^(){CASE}]{{1,50}}\))?"
# The case as the subject, which it is only at the start of a clause.
_CLAUSE = (
    r"(?:^|[,;:] |\b(?:that|but|and|think|consider|view|opinion|reasons?|[Hh]owever|[Bb]ut|Thus|So|respect"
    r"|regard|event|basis|extent|Accordingly|Similarly) )"
)
_SUBJECT = (
    rf"{_CLAUSE}(?:(?:(?i:the) (?:\w+ ){{0,2}}?(?:{_HOLDING}|facts|circumstances|situation|position)"
    rf"(?: [^,;:(){CASE}]{{0,60}}?)? (?:in|of) |(?i:the) )?{_MENTION}(?: case| decision)?"
    rf"|(?P<last>(?:[Tt]hat (?:case|decision|authority)|[Ii]ts facts))){_ASIDE} ?{_WEIGHT}"
)
_DISTINGUISHABLE = (
    rf"(?:(?:is|are) {_WEIGHT}distinguishable|(?:can|may|must|should|is to|are to) {_WEIGHT}be "
    rf"{_WEIGHT}distinguished)"
)
_PRESENT_CASE = (
    r"\b(?:[Tt]his|[Tt]he (?:present|instant)) (?:case|matter|appeal|situation|facts|circumstances)"
)
_OTHER_CASE = (
    rf"(?:(?:that|those|the \w+|cases such as)(?: [^,;:(){CASE}]{{0,50}}?)??(?: in| of)? |the )?{_MENTION}"
)
# "Applying Orrin, the Tribunal found" reports what another body did.
_SOMEBODY_ELSE = (
    r"[^;:]{0,120}?\b(?:Tribunal|Magistrate|[Hh](?:is|er) Honour|[Tt]heir Honours|judge|delegate|Court"
    r"|[CL]?JJ?A?|FM|s?he|they) (?:\w+ly |then |also )?(?:held|found|\w{3,}ed|said|was|took|made)\b"
)
_CONCLUDING = r"(?:(?:I|we) (?!asked|invited|received|gave|heard)|in my (?:view|opinion))"
_OPENING = (
    r"^(?:(?:Accordingly|Therefore|Thus|However|In my (?:view|opinion)|In "
    r"(?:these|those|the) circumstances),? )?"
)


@dataclass(frozen=True)
class Rule:
    treatment: Treatment
    cue: str  # a sentence without it is not tried
    source: str  # its group `case` is a mention; its group `last` points back to one
    example: str  # {} stands for a citation

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiling them all would delay the start of every process by a tenth of a second."""
        return re.compile(self.source)


RULES = (
    Rule(Treatment.OVERRULED, "overrul", rf"{_WE}{_RESOLVE}overrules? {_OBJECT}", "We overrule {}."),
    Rule(
        Treatment.OVERRULED,
        "overrul",
        rf"{_SUBJECT}(?:was wrongly decided,? and (?:it )?)?(?:is|(?:should|must) {_WEIGHT}be) "
        rf"{_WEIGHT}overruled(?! (?:by|in) )",
        "{} was wrongly decided and is overruled.",
    ),
    Rule(
        Treatment.NOT_FOLLOWED,
        "follow",
        rf"{_WE}(?:(?:must|would|will) {_WEIGHT})?(?:(?:declines?|refuses?|(?:am|are) "
        r"(?:unable|not prepared)|do not (?:propose|intend))"
        rf" ?{_WEIGHT}to|(?:do|will|shall|would|should) not|cannot) {_WEIGHT}follow {_OBJECT}",
        "I respectfully decline to follow the reasoning in {}.",
    ),
    Rule(
        Treatment.NOT_FOLLOWED,
        "follow",
        rf"{_SUBJECT}(?:(?:was|is) (?:\w+ ){{1,2}}and )?(?:should|ought|must|will) (?:not|no longer) "
        r"(?:now |to )?be followed",
        "In our view {} should not be followed.",
    ),
    Rule(Treatment.NOT_FOLLOWED, "depart", rf"{_WE}{_RESOLVE}depart from {_OBJECT}", "We depart from {}."),
    Rule(
        Treatment.DISTINGUISHED,
        "istinguish",
        rf"{_WE}{_RESOLVE}distinguish {_OBJECT}",
        "He cites {}. I distinguish that case.",
    ),
    Rule(
        Treatment.DISTINGUISHED,
        "istinguish",
        rf"{_SUBJECT}{_DISTINGUISHABLE}",
        "{}, on which she relies, is clearly distinguishable.",
    ),
    Rule(
        Treatment.DISTINGUISHED,
        "istinguish",
        r"\b(?:[Tt]his|[Tt]he present|[Tt]he instant|[Tt]he current|[Tt]he(?= case is| position "
        rf"(?:is|here)| (?:facts|situation|circumstances) (?:here|before me))) [^,;:{CASE}]{{1,30}}? "
        rf"{_DISTINGUISHABLE}"
        rf"(?: on (?:its|the) facts)? from {_OTHER_CASE}",
        "The present case is distinguishable from {}.",
    ),
    Rule(
        Treatment.DISTINGUISHED,
        "istinguish",
        r"\bdistinguishes (?:this|the present) (?:case|matter|appeal) from (?:(?:that|the \w+) "
        rf"(?:\w+ )?in )?(?P<case>{CASE})",
        "The delay distinguishes this case from {}.",
    ),
    Rule(
        Treatment.DISTINGUISHED,
        "different",
        rf"{_PRESENT_CASE} (?:is|are) {_WEIGHT}(?:very |materially |significantly )?different (?:from|to) "
        rf"{_OTHER_CASE}",
        "The facts of this case are very different from those in {}.",
    ),
    Rule(
        Treatment.DISTINGUISHED,
        "nlike",
        rf"{_PRESENT_CASE}(?: is {_WEIGHT}|, | )unlike {_OTHER_CASE}",
        "This case is quite unlike {}.",
    ),
    Rule(
        Treatment.DISTINGUISHED,
        "nlike",
        rf"^Unlike (?:in )?{_OTHER_CASE}(?= ?,[^;:{CASE}]{{0,80}}?\b(?:here|(?:this|the present) "
        r"(?:case|matter|appeal))\b)",
        "Unlike the position in {}, there was no notice in this case.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "follow",
        rf"{_WE}{_RESOLVE}(?:(?:agree with|adopt|accept),? and {_WEIGHT}{_RESOLVE})?follows?,? "
        rf"(?:and (?:apply|adopt) )?{_OBJECT}",
        "I am bound to follow the decision of the Full Court in {}.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "follow",
        rf"(?P<case>{CASE}) ?,? which {_WE}{_RESOLVE}follow\b",
        "The test is in {}, which I must follow.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "follow",
        rf"{_SUBJECT}(?:should|must|ought to) {_WEIGHT}be followed",
        "{} should be followed.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "ollowing",
        rf"(?:^|, |\band )[Ff]ollowing {_NAMED}{_ASIDE} ?,? {_CONCLUDING}",
        "Following {}, I hold that the notice was bad.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "adopt",
        rf"{_WE}{_RESOLVE}(?:(?:agree with|accept),? and {_WEIGHT}{_RESOLVE})?adopt,? {_WEIGHT}"
        r"(?!it\b|(?:th(?:at|is|[eo]se)|the same) (?:course|summary|words|language"
        rf"|definition)){_OBJECT}",
        "I respectfully adopt the analysis of Quill J in {}.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "bound",
        rf"{_WE}(?:am|are|is) {_WEIGHT}bound by(?:,? and {_RESOLVE}follow,?)? {_NAMED}",
        "I am bound by {}.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "bind",
        rf"{_SUBJECT}(?:which )?(?:(?:is|are|remains) {_WEIGHT}binding (?:up)?on|binds?) (?:me|us)\b",
        "The decision in {} is binding on me.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "bind",
        rf"\bauthority (?:which is |that is )?binding (?:up)?on (?:me|us),? is {_NAMED}",
        "The authority binding on me is the decision in {}.",
    ),
    Rule(
        Treatment.FOLLOWED,
        "agree",
        rf"{_WE}agree,? {_WEIGHT}with (?=(?:the|\w+ \w+['’]s) (?:reasoning|reasons|approach|analysis"
        rf"|construction|conclusion|decision)\b){_NAMED}",
        "I respectfully agree with the reasoning of Quill J in {}.",
    ),
    Rule(
        Treatment.APPLIED,
        "apply",
        rf"(?P<case>{CASE}) ?,? which {_WE}{_RESOLVE}apply\b",
        "The standard is laid down in {}, which I apply.",
    ),
    Rule(
        Treatment.APPLIED,
        "apply",
        rf"\b[Tt]he (?:law|{_HOLDING}) (?:which|that) {_WE}{_RESOLVE}apply\b[^;:{CASE}]{{0,30}}? "
        r"(?:is|are|have been|has been) "
        rf"(?:that |those )?(?:stated|set out|laid down)[^;:{CASE}]{{0,60}}? in (?P<case>{CASE})",
        "The test which I must apply is that stated by the Full Court in {}.",
    ),
    Rule(
        Treatment.APPLIED,
        "pplying",
        rf"(?:, |\b(?:and|by|In) )applying {_NAMED}{_ASIDE} ?,? {_CONCLUDING}",
        "On those facts, and applying the test in {}, I find for the tenant.",
    ),
    Rule(
        Treatment.APPLIED,
        "ccordance with",
        rf"\b[Ii]n accordance with (?=the (?:principles?|tests?|approach|reasoning|decision)\b){_NAMED}"
        rf"{_ASIDE} ?,? {_CONCLUDING}",
        "In accordance with the principles in {}, I refuse leave.",
    ),
    Rule(
        Treatment.APPLIED,
        "onsistent",
        rf"{_OPENING}[Cc]onsistent(?:ly)? with {_NAMED}{_ASIDE} ?,? {_CONCLUDING}",
        "Consistently with {}, I refuse leave.",
    ),
    Rule(
        Treatment.APPLIED,
        "appl",
        rf"{_WE}(?:have applied|{_RESOLVE}(?:(?:adopt|accept|agree with) and {_WEIGHT})?apply) {_OBJECT}",
        "I apply the three requirements in {}.",
    ),
    Rule(
        Treatment.APPLIED,
        "pplying",
        rf"{_OPENING}[Aa]pplying {_OBJECT}(?!{_SOMEBODY_ELSE})",
        "Applying {}, the occupier owed a duty of care.",
    ),
    Rule(
        Treatment.APPLIED,
        "appl",
        rf"{_SUBJECT}(?:appl(?:y|ies)|(?:is|are) {_WEIGHT}applicable) {_WEIGHT}(?:with equal force )?"
        r"(?:here|(?:to|in) (?:this|the present) (?:case|matter|appeal|proceeding|situation|application"
        r"|circumstances))",
        "The reasoning in {} applies equally here.",
    ),
)
CUES = tuple(dict.fromkeys(rule.cue for rule in RULES))
