"""Tiny collections to build, and ways to look at what was built."""

import codecs
import json
import random
import re
import zlib
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

import mapsite

SUBJECTS = {
    "tenancy": "landlord tenant rent deposit eviction lease dwelling repair arrears boiler ceiling keys",
    "shipping": "vessel cargo harbour charter freight crew salvage anchor voyage hull berth pilot",
    "patents": "patent invention novelty inventor prototype licence royalty design formula gear valve filing",
    "farming": "cattle pasture harvest tractor fence barley irrigation orchard shepherd dairy barn manure",
}


def prose(subject, random_source, sentences=14):
    words = SUBJECTS[subject].split()
    return " ".join(
        "It is said that the {} was near, and that the {} is not.".format(*random_source.sample(words, 2))
        for _ in range(sentences)
    )


def records(count, subjects=("tenancy", "shipping", "patents"), prefix="case"):
    random_source = random.Random(prefix)
    return [
        {
            "id": f"{prefix}-{n}",
            "title": f"Case {n}",
            "subject": subject,
            "text": prose(subject, random_source),
        }
        for n in range(count)
        for subject in [subjects[n % len(subjects)]]
    ]


def write_records(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def build_records(folder, rows, settings="", **options):
    """Build with a mapsite.toml, and so with a saved map. `settings` go before the collection."""
    write_records(folder / "cases.jsonl", rows)
    (folder / "mapsite.toml").write_text(f'{settings}\n[[collections]]\nsources = ["cases.jsonl"]\n', "utf-8")
    return mapsite.build(folder / "mapsite.toml", folder / "site", **options)


def exported(site, name="documents"):
    lines = (site / "data" / f"{name}.jsonl").read_text("utf-8").split("\n")
    return {row["id"]: row for row in map(json.loads, filter(None, lines))}


def parsed(path):
    return LexborHTMLParser(path.read_text("utf-8"))


def contents(site):
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


def unpacked(data):
    """A file's bytes, or if it is a shard of the index, those inside it, with any text in UTF-8."""
    shard = re.fullmatch(rb'mapsite\.deliver\((\d+),"(.*)"\)\n', data)
    if not shard:
        return data
    digits = [digit - ord("#") for digit in shard[2].replace(b"~", b"\\")]
    words = (
        sum(digit * 85**power for power, digit in enumerate(reversed(digits[start : start + 5])))
        for start in range(0, len(digits), 5)
    )
    data = zlib.decompress(b"".join(word.to_bytes(4) for word in words)[: int(shard[1])])
    return data.decode("utf-16").encode() if data.startswith(codecs.BOM_UTF16_LE) else data


def broken_links(site):
    """Links that are not relative, name no file of the site, or name no anchor in it."""
    pages = {path.resolve(): parsed(path) for path in site.rglob("*.html")}
    anchors = {path: {node.id for node in page.css("[id]")} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for node in page.css("[href], [src]"):
            link = node.attributes.get("href") or node.attributes["src"]
            parts = urlsplit(link)
            is_outward = node.tag == "a" or node.attributes.get("rel") == "canonical"
            if link == "data:," or (parts.scheme in ("http", "https") and is_outward):
                continue
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            is_there = not parts.scheme and target.is_relative_to(site.resolve()) and target.is_file()
            if not is_there or (parts.fragment and unquote(parts.fragment) not in anchors[target]):
                broken.append((path.name, link))
    return broken
