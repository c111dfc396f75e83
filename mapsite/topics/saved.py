"""The saved map: every collection's plan, as JSON beside mapsite.toml."""

import json
from collections.abc import Container, Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from mapsite.errors import OutputError, SettingsError
from mapsite.topics.plan import Plan, keys_on, passage_key

FORMAT = 1


class _SavedMap(BaseModel):
    format: int
    maps: dict[str, Plan]


def load_plans(path: Path) -> dict[str, Plan]:
    if not path.exists():
        return {}
    try:
        content = json.loads(path.read_bytes())
        if content["format"] > FORMAT:
            raise SettingsError(f"{path} was saved by a newer mapsite. Upgrade mapsite to use it.")
        return _SavedMap.model_validate(content).maps
    except (ValueError, ValidationError, LookupError, TypeError) as error:
        raise SettingsError(
            f"{path} is damaged. Restore it from a copy, or delete it to draw the map afresh."
        ) from error


def without_withheld(plans: dict[str, Plan], built: Container[str], ids: Iterable[str]) -> dict[str, Plan]:
    """The plan of a collection that wasn't built is kept, unless a withheld document is still on it."""
    withheld = {passage_key(name, 0) for name in ids}
    return {
        key: plan
        for key, plan in plans.items()
        if key in built or all(withheld.isdisjoint(keys_on(shelf)) for shelf in plan.floor.shelves)
    }


def save_plans(path: Path, plans: dict[str, Plan]) -> None:
    content = _SavedMap(format=FORMAT, maps=dict(sorted(plans.items()))).model_dump_json(exclude_none=True)
    # A line for each shelf keeps diffs readable. Inside a string the quotation marks would be escaped.
    data = (content.replace('{"id":', '\n{"id":') + "\n").encode()
    if path.exists() and path.read_bytes() == data:
        return
    unfinished = path.with_name(f".{path.name}.new")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        raise OutputError(f"Can't save the map as {path}: {error.strerror}.") from error
