"""Courts and report series. Those not listed are still read, by the general rules in `reports.py`."""

import importlib.util
import json
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Numbering(Enum):
    COURT = auto()  # [2019] HCA 12
    YEARLY = auto()  # [1990] 2 AC 605: volumes start again each year
    RUNNING = auto()  # (1990) 170 CLR 1: the volume is enough
    EITHER = auto()  # it changed over time, or two series share the letters; the brackets tell
    JOURNAL = auto()  # articles, not cases


class Series(NamedTuple):
    name: str
    numbering: Numbering


# Other spellings follow "=". Stops, spaces and capitals never matter.
_LISTS = {
    Numbering.COURT: """
        HCA, HCATrans, HCASL, FCA, FCAFC, FMCA, FMCAfam, FCCA, FamCA, FamCAFC, AATA, AIRC, FWC, FWCFB,
        ACompT, NNTTA, RRTA, MRTA, HREOCA, IRCA, ATMO, APO, NSWSC, NSWCA, NSWCCA, NSWDC, NSWLEC, NSWADT,
        NSWIRComm, VSC, VSCA, VCAT, QSC, QCA, QDC, WASC, WASCA, SASC, SASCFC, SADC, TASSC, ACTSC, ACTCA,
        NTSC, NTCA, UKHL, UKSC, UKPC, UKUT, UKFTT, UKEAT, EWHC, EWHC Admin, EWHC Ch, EWCA Civ, EWCA Crim,
        EWFC, EWCOP, CSIH, CSOH, HCJAC, NICA, NIQB, IESC, IECA, IEHC, NZSC, NZCA, NZHC, SCC, ONCA, ONSC,
        BCCA, BCSC, ABCA, QCCA, SGCA, SGHC, HKCFA, HKCA, HKCFI, ZACC, ZASCA, INSC, EngR""",
    Numbering.YEARLY: """
        AC, QB, KB, Ch, Fam, P, WLR, All ER, All ER (Comm), All ER (D), All ER Rep, ICR, IRLR, FSR, BCLC,
        BCC, STC, CMLR, Lloyd's Rep = Lloyd's LR = Lloyd's Law Rep, Qd R, St R Qd, QWN, NSWR, NZAR, ECR,
        Crim LR, EGLR, HKLRD, SLT, AR (NSW), Imm AR""",
    Numbering.RUNNING: """
        CLR, ALJR, ALD, ALN = ALN N, AAR, ACSR, ACLR, ACLC, IPR, ATR, ATD, LGERA, LGRA, A Crim R,
        ACTR, NTR, NTLR, Fam LR, MVR, BPR, BCL, VAR, LSJS, SR (NSW), WN (NSW), ABC, ABC (NS),
        App Cas = App Case = App Cases,
        Ch D, QBD, PD, CPD, Ex D, Ch App, HLC = HL Cas, ER, TLR, LT, TC, Ll L Rep = Ll LR, EHRR,
        ATC, ATPR, AIPC, EOC, FLC, ANZ Ins Cas = ANZ Ins Cases = ANZ Insurance Cases,
        Aust Torts Reports = Aust Torts Rep = Aust Tort Rep, Aust Contract Reports = Aust Contract R""",
    Numbering.EITHER: """
        ALR, FCR, FLR, NSWLR, VR, VLR, SASR, WAR, Tas R, Tas SR, IR, RPC, NZLR, SCR, DLR, CCC, WWR,
        Cr App R, Cr App R (S)""",
    Numbering.JOURNAL: """
        ALJ, LQR, MLR, CLJ, MULR, UNSWLJ, ABLR, AJLL, OJLS, ICLQ, LMCLQ, EIPR, AIPJ, TPLJ, ATS, UNTS""",
}
# Loose-leaf services number their cases by paragraph, and their volumes by year: (1994) ATPR 41-318.
LOOSE_LEAF = frozenset(
    {"ATC", "ATPR", "AIPC", "EOC", "FLC", "ANZ Ins Cas", "Aust Torts Reports", "Aust Contract Reports"}
)
_PUNCTUATION = str.maketrans("", "", ". '’()")


def compact(spelling: str) -> str:
    return spelling.translate(_PUNCTUATION).upper()


SERIES = {
    compact(spelling.strip()): Series(entry.partition("=")[0].strip(), numbering)
    for numbering, entries in _LISTS.items()
    for entry in entries.split(",")
    for spelling in entry.split("=")
}


@cache
def us_reporters() -> dict[str, str]:
    """Compact spellings to editions. Importing `reporters_db` would parse all its files, and every date."""
    package = importlib.util.find_spec("reporters_db")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'reporters_db'")
    table = json.loads((Path(package.origin).parent / "data" / "reporters.json").read_bytes())
    reporters = [reporter for namesakes in table.values() for reporter in namesakes]
    meanings: dict[str, set[str]] = {}
    for reporter in reporters:
        for spelling, edition in reporter["variations"].items():
            meanings.setdefault(compact(spelling), set()).add(edition)
    # A variation that could mean two reporters stands for itself, so that it joins neither.
    variations = {
        spelling: found.pop() if len(found) == 1 else spelling for spelling, found in meanings.items()
    }
    return variations | {
        compact(edition): edition for reporter in reporters for edition in reporter["editions"]
    }
