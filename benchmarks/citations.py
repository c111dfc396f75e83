"""Measure the reading of citations on real collections: python benchmarks/citations.py CORPORA

The checks compare plain strings and file names, and use none of the patterns that they measure.
"""

import argparse
import html
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from mapsite.annotations import Citation
from mapsite.document import Document
from mapsite.law.citations import find_citations, own_keys, with_source_treatments
from mapsite.sources.file import SourceFile, read_text
from mapsite.sources.formats import read_file

Cases = list[tuple[Document, tuple[Citation, ...]]]

_LISTED = re.compile(r"<class>([^<]*)</class>\s*<tocase>([^<]*)")
_FROM_YEAR = re.compile(r"[\[(]\d{4}[\])].*\d")
_ACCEPTING = {"followed", "applied"}


def read(folder: Path) -> Iterator[Document]:
    for path in sorted(folder.iterdir()):
        yield from (
            found
            for found in read_file(SourceFile(path.name, read_text(path)))
            if isinstance(found, Document)
        )


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def listed_in(folder: Path, document: Document) -> list[tuple[str, str]]:
    path = folder / f"{document.card.id}.xml"
    pairs = _LISTED.findall(read_text(path)) if path.exists() else []
    return [(" ".join(html.unescape(reference).split()), source_class) for source_class, reference in pairs]


def positions(text: str, words: str) -> list[int]:
    return [found.start() for found in re.finditer(re.escape(words) + r"(?!\d)", text)]


def covering(citations: tuple[Citation, ...], position: int) -> Citation | None:
    return next(
        (each for each in citations if any(m.span.start <= position < m.span.end for m in each.mentions)),
        None,
    )


def report_listed(cases: Cases, folder: Path) -> None:
    """A listed reference appears if its words from the year on do; failing a year, all its words."""
    counts: Counter[str] = Counter()
    for document, citations in cases:
        text = document.text
        for reference, _ in listed_in(folder, document):
            dated = _FROM_YEAR.search(reference)
            parts = [part.strip() for part in dated[0].split(";")] if dated else [reference]
            # Six characters in is just past the year; without one, the reference could be anywhere.
            places = [
                place + offset
                for part in filter(None, parts)
                for place in positions(text, part)
                for offset in ((min(6, len(part) - 1),) if dated else range(len(part)))
            ]
            if places:
                found = next(filter(None, (covering(citations, place) for place in places)), None)
                counts.update(
                    appear=1, found=bool(found), dated=bool(dated), dated_found=bool(dated and found)
                )
                name = reference[: dated.start()].strip(" ,") if dated else ""
                if found and name and name in text:
                    counts.update(named=1, same_name=found.text.startswith((f"{name} [", f"{name} (")))
    print("  listed references found:", share(counts["found"], counts["appear"]))
    print("    of those with a year in brackets:", share(counts["dated_found"], counts["dated"]))
    print("  names cut exactly as listed:", share(counts["same_name"], counts["named"]))


def report_links(cases: Cases, everything: Cases) -> None:
    """AustLII's address for a case gives its year and number."""
    owners = defaultdict(set)
    addresses = set()
    for document, _ in everything:
        address = tuple(document.card.original_url.removesuffix(".html").split("/")[-2:])
        addresses.add(address)
        for key in own_keys(document):
            owners[key].add(address)
    right = total = 0
    for document, citations in cases:
        for found in re.finditer(r"[\[(](\d{4})[\])]\s*FCA\s*(\d+)", document.text):
            is_itself = document.card.original_url.endswith(f"/{found[1]}/{found[2]}.html")
            if found.groups() in addresses and not is_itself:
                citation = covering(citations, found.start())
                reached = {address for key in (citation.keys if citation else ()) for address in owners[key]}
                total += 1
                right += reached == {found.groups()}
    print("  neutral citations that reach their case and no other:", share(right, total))


def report_treatments(cases: Cases, folder: Path) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    stated = 0
    for document, citations in cases:
        merged = with_source_treatments(citations, listed_in(folder, document))
        for read_here, listed in zip(citations, merged, strict=False):
            stated += bool(read_here.treatment)
            if read_here.treatment and listed.treatment_origin == "source":
                pairs[str(read_here.treatment), str(listed.treatment)] += 1
    same = sum(count for (ours, theirs), count in pairs.items() if ours == theirs)
    alike = sum(count for pair, count in pairs.items() if pair[0] == pair[1] or set(pair) == _ACCEPTING)
    print(f"  treatments read from wording: {stated}; same class as fca:", share(same, pairs.total()))
    print("    with followed and applied as one:", share(alike, pairs.total()))
    print(
        "    the rest:",
        {" / ".join(pair): count for pair, count in pairs.most_common() if pair[0] != pair[1]},
    )


def report_acts(folder: Path) -> None:
    links = {}
    for language in ("en", "fr"):
        acts = list(read(folder / language))
        owners = {key: act.card.id for act in acts for key in own_keys(act)}
        links[language] = {
            (act.card.id, owners[key])
            for act in acts
            for citation in find_citations(act)
            for key in citation.keys
            if key in owners
        }
        citing = len({source for source, _ in links[language]})
        print(
            f"eurlex/{language}: acts that cite another:",
            share(citing, len(acts)),
            f"{len(links[language]):,} links",
        )
    print(
        "links found in both languages:",
        share(len(links["en"] & links["fr"]), len(links["en"] | links["fr"])),
    )


def print_sample(cases: Cases, size: int) -> None:
    treated = [(document, each) for document, citations in cases for each in citations if each.treatment]
    for document, citation in random.Random(0).sample(treated, min(size, len(treated))):
        passage = document.text[slice(*citation.passage or (0, 0))]
        print(document.card.id, citation.treatment, citation.text, passage, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "--sample", type=int, metavar="N", help="only print N treatments of 2008-09, to be read"
    )
    arguments = parser.parse_args()
    documents = list(read(arguments.corpora / "fca/fulltext"))
    started = time.process_time()
    cases = [(document, find_citations(document)) for document in documents]
    seconds = time.process_time() - started
    held_out = [case for case in cases if case[0].card.id >= "08"]
    if arguments.sample:
        print_sample(held_out, arguments.sample)
        return
    print(f"fca: {sum(len(citations) for _, citations in cases):,} citations in {seconds:.1f} CPU seconds")
    for name, chosen in (("2008-09", held_out), ("2006-09", cases)):
        print(f"fca {name}, {len(chosen):,} cases")
        report_listed(chosen, arguments.corpora / "fca/citations_class")
        report_links(chosen, cases)
        report_treatments(chosen, arguments.corpora / "fca/citations_class")
    report_acts(arguments.corpora / "eurlex")


if __name__ == "__main__":
    main()
