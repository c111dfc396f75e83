"""Files to start from: a mapsite.toml commented with the settings' own descriptions, and the sample."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from pydantic import BaseModel

from mapsite.errors import OutputError
from mapsite.project import collections_for
from mapsite.settings import FILE_NAME, CollectionSettings, Curation, Settings

# For settings whose default can't be written in TOML, or shows nothing of their shape.
_EXAMPLES = {"size": "[8, 6]", "encoding": '"utf-8"', "everyday": '{ "let go" = ["dismissal"] }'}


def _lines(model: type[BaseModel], values: Mapping[str, object]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        if field.description:
            # These JSON values are TOML too.
            value = _EXAMPLES.get(name) or json.dumps(values.get(name, field.default), ensure_ascii=False)
            yield f"# {field.description}\n{'' if name in values else '# '}{name} = {value}\n"


def starter_text(collections: Sequence[CollectionSettings]) -> str:
    parts = ["# Remove the # before a setting to use it.\n", *_lines(Settings, {})]
    for collection in collections:
        parts += ("[[collections]]", *_lines(CollectionSettings, collection.model_dump(exclude_unset=True)))
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, BaseModel):
            parts += (f"[{name}]", *_lines(type(field.default), {}))
    parts.append(
        "# To name a section or shelf, take the id from its address: [sections.ID] or\n# [shelves.ID]"
    )
    return "\n".join([*parts, *_lines(Curation, {})])


def existing_settings(sources: Sequence[Path]) -> Path | None:
    """The settings that are named, as for `build`, or else those in the current folder."""
    named = [*sources, sources[0] / FILE_NAME] if len(sources) == 1 else []
    candidates = (*named, Path(FILE_NAME))
    return next((path for path in candidates if path.suffix.lower() == ".toml" and path.is_file()), None)


def write_starter(sources: Sequence[Path]) -> Path:
    # Relative where possible, so that the folder can move to another computer.
    here = Path.cwd()
    sources = [source.relative_to(here) if source.is_relative_to(here) else source for source in sources]
    text = starter_text(list(collections_for(sources)) or [CollectionSettings(sources=("documents",))])
    path = Path(FILE_NAME)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise OutputError(f"{path} is here already. Edit it, or move it away to start again.") from error
    except OSError as error:
        raise OutputError(f"Can't write {path}: {error.strerror}.") from error
    return path


def copy_sample(folder: Path) -> None:
    not_the_sample = shutil.ignore_patterns("__*", ".*", "*.map.json")
    try:
        shutil.copytree(str(files("mapsite.sample")), folder, ignore=not_the_sample)
    except FileExistsError as error:
        raise OutputError(f"{folder} is here already. Name a new folder.") from error
    except OSError as error:
        raise OutputError(f"Can't write {folder}: {error.strerror or error}.") from error
