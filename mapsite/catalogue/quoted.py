"""Lists of citations without their judgments. The passages that they quote are enough to learn treatments."""

import json
from pathlib import Path

from mapsite.catalogue.loads import opened
from mapsite.settings import CollectionSettings
from mapsite.sources.discovery import Found, discover
from mapsite.sources.file import SourceFile, suffix_of
from mapsite.sources.uci import quoted_passages, title_of


def with_quoted_texts(settings: CollectionSettings, folder: Path, scratch: Path) -> CollectionSettings:
    """If the sources are such lists and nothing else, one more source holds each list's passages."""
    records = []
    for source in settings.sources:
        for found in discover(folder / source, scratch / "lists", set()):
            if not isinstance(found, Found):
                continue
            file = opened(found, settings)[0] if suffix_of(found.name) == ".xml" else None
            if not isinstance(file, SourceFile) or "<citations>" not in file.text:
                return settings
            if passages := quoted_passages(file):
                records.append({"id": file.id, "title": title_of(file), "text": "\n\n".join(passages)})
    if not records:
        return settings
    path = scratch / "passages.jsonl"
    path.write_text("\n".join(map(json.dumps, records)), "utf-8")
    return settings.model_copy(update={"sources": (*settings.sources, str(path))})
