"""What one document cites, and how it treats it. Documents are linked elsewhere, by equal keys."""

from mapsite.law.citations.identity import keys_in, own_keys
from mapsite.law.citations.reading import find_citations
from mapsite.law.citations.source_classes import with_source_treatments

__all__ = ["find_citations", "keys_in", "own_keys", "with_source_treatments"]
