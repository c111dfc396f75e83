"""What to build: the sources named on the command line, or a mapsite.toml."""

import os
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError

from mapsite.errors import SettingsError, SourceError, UnreadableError
from mapsite.settings import FILE_NAME, CollectionSettings, Settings
from mapsite.sources.archives import ARCHIVE
from mapsite.sources.file import read_text, tidy
from mapsite.sources.tables import describes_documents
from mapsite.text.language import LANGUAGES, language_tag

Place = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Project:
    settings: Settings  # every collection has a name
    folder: Path  # that the sources are relative to
    saved_map: Path | None


def _own_name(path: Path) -> str:
    path = Path(os.path.normpath(path.absolute()))
    stem = ARCHIVE.sub("", path.name) if ARCHIVE.search(path.name) else path.stem
    name = tidy(path.name if path.is_dir() else stem) or "collection"
    return tidy(f"{path.parent.name}-{name}") if name in LANGUAGES else name  # eurlex/fr is more than "fr"


def collections_for(sources: Sequence[Path]) -> Iterator[CollectionSettings]:
    """Each folder is a collection. Files named one by one make one more, together.

    A table without texts describes the documents of the others.
    """
    for source in sources:
        if not source.exists():
            raise SourceError(f"{source}: no such file or folder.")
    sources = list({source.resolve(): source for source in sources}.values())
    tables = [source for source in sources if len(sources) > 1 and describes_documents(source)]
    tables = tables if len(tables) < len(sources) else []
    groups = [[source] for source in sources if source.is_dir()]
    if files := [source for source in sources if not source.is_dir() and source not in tables]:
        groups.append(files)
    named_after = [group[0] if len(group) == 1 else group[0].absolute().parent for group in groups]
    uses = Counter(map(_own_name, named_after))
    for group, path in zip(groups, named_after, strict=True):
        name = _own_name(path)
        name = f"{_own_name(path.absolute().parent)}-{name}" if uses[name] > 1 else name
        yield CollectionSettings(name=name, sources=tuple(source.as_posix() for source in (*group, *tables)))


def _explain(error: ValidationError) -> Iterator[str]:
    schema = Settings.model_json_schema()
    known = [key for table in (schema, *schema["$defs"].values()) for key in table["properties"]]
    for problem in error.errors():
        where = ".".join(str(step) for step in problem["loc"] if not isinstance(step, int))
        message = (
            problem["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list in [brackets]")
        )
        if problem["type"] == "extra_forbidden":
            key = str(problem["loc"][-1])
            close = get_close_matches(key.lower(), known, 1)
            hint = (
                "it belongs under another [heading]"
                if key in known
                else close and f"did you mean `{close[0]}`?"
            )
            message = f"no such setting here; {hint}" if hint else "no such setting"
        yield f"`{where}`: {message}"


def read_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(read_text(path)))
    except OSError as error:
        raise SettingsError(f"{path} can't be opened: {error.strerror}.") from error
    except (UnreadableError, tomllib.TOMLDecodeError) as error:
        hint = (
            " Write Windows paths with / or in 'single quotes'."
            if "\\" in str(error) or "hex" in str(error)
            else ""
        )
        raise SettingsError(f"{path}: {error}.{hint}") from error
    except ValidationError as error:
        raise SettingsError(f"{path}: " + "; ".join(_explain(error))) from error


def _named(project: Project) -> Project:
    collections = tuple(
        collection.model_copy(
            update={"name": collection.name or _own_name(project.folder / collection.sources[0])}
        )
        for collection in project.settings.collections
    )
    for name, uses in Counter(collection.name for collection in collections).items():
        if uses > 1:
            raise SettingsError(
                f'Two collections are called "{name}". Give each its own `name` in {FILE_NAME}.'
            )
    settings = project.settings.model_copy(update={"collections": collections})
    return Project(settings, project.folder, project.saved_map)


def published_at(project: Project, address: str) -> Project:
    if project.settings.address or not address:
        return project
    try:
        checked = Settings(address=address).address
    except ValidationError as error:
        raise SettingsError("; ".join(_explain(error))) from error
    return replace(project, settings=project.settings.model_copy(update={"address": checked}))


def open_project(sources: Sequence[Path]) -> Project:
    if not sources and not Path(FILE_NAME).exists():
        raise SettingsError(f"No {FILE_NAME} here. Name the documents, as in `mapsite build FOLDER`.")
    sources = sources or [Path(FILE_NAME)]
    if len(sources) == 1 and (sources[0] / FILE_NAME).is_file():
        sources = [sources[0] / FILE_NAME]
    if all(source.suffix.lower() != ".toml" for source in sources):
        return _named(Project(Settings(collections=tuple(collections_for(sources))), Path(), None))
    if len(sources) > 1:
        raise SettingsError("Name either one .toml file or the documents themselves, not both.")
    settings = read_settings(sources[0])
    if not settings.collections:
        raise SettingsError(
            f'{sources[0]} names no documents. Add [[collections]] with sources = ["FOLDER"].'
        )
    for collection in settings.collections:
        if collection.language and not language_tag(collection.language):
            raise SettingsError(
                f'{sources[0]}: `language`: "{collection.language}" is no code such as "en" or "zh-Hant".'
            )
    return _named(Project(settings, sources[0].parent, sources[0].with_suffix(".map.json")))
