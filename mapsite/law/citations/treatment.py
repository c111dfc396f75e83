"""How the deciding court says that it treats a case."""

from collections.abc import Sequence
from typing import NamedTuple

from mapsite.annotations import Span, Treatment
from mapsite.document import Block
from mapsite.law.citations.authorities import Authority, Sighting


class Finding(NamedTuple):
    treatment: Treatment
    passage: Span


def read_treatments(
    text: str, blocks: Sequence[Block], sightings: list[Sighting]
) -> dict[Authority, Finding]:
    return {}
