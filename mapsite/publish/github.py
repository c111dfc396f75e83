"""What a repository needs for GitHub to build its library and publish it on Pages."""

import json
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from mapsite.errors import OutputError
from mapsite.project import read_settings
from mapsite.publish.wheel import pinned_dependencies, write_wheel

WORKFLOW = Path(".github/workflows/mapsite.yml")
PROGRAM = Path(".github/mapsite")

_IGNORED = ("/site/", "/site-*report.txt", "/.site.*", "/.venv/")
_NEXT_STEPS = """\
Commit this folder and push it to GitHub. There, in Settings > Pages, set Source to "GitHub Actions".
Whoever can read the repository can read your sources as they are, with nothing masked or withheld."""


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def _write_workflow(settings_file: Path) -> str:
    if WORKFLOW.exists():
        return f"Kept {WORKFLOW} as it is."
    template = (files("mapsite.publish") / "files/pages.yml").read_text("utf-8")
    _write(WORKFLOW, template.replace("@SETTINGS@", json.dumps(settings_file.as_posix(), ensure_ascii=False)))
    return f"Wrote {WORKFLOW}."


def _write_program() -> str:
    _write(PROGRAM / ".python-version", f"{sys.version_info.major}.{sys.version_info.minor}\n")
    wheel = write_wheel(PROGRAM)
    for earlier in set(PROGRAM.glob("mapsite-*.whl")) - {wheel}:
        earlier.unlink()
    heading = "# Written by `mapsite init --github-pages`. Run that again after upgrading mapsite."
    lines = (heading, f"./{wheel.as_posix()}", *pinned_dependencies())
    _write(PROGRAM / "requirements.txt", "\n".join(lines) + "\n")
    # A repository's own rules often ignore wheels and .python-version.
    _write(PROGRAM / ".gitignore", "!*\n")
    return f"Put a copy of this mapsite in {PROGRAM}, for the workflow to install."


def _ignore_builds() -> None:
    with Path(".gitignore").open("a+b") as file:
        file.seek(0)
        present = file.read()
        if missing := [line for line in map(str.encode, _IGNORED) if line not in present.splitlines()]:
            file.write(b"\n".join([b""] * bool(present) + missing) + b"\n")


def _obstacles(settings_file: Path) -> Iterator[str]:
    """What builds here and won't on GitHub."""
    here, settings = Path.cwd().resolve(), read_settings(settings_file)
    sources = [source for collection in settings.collections for source in collection.sources]
    withheld = settings.withhold if isinstance(settings.withhold, str) else ""
    for name in filter(None, (*sources, *settings.statutes, settings.logo, settings.templates, withheld)):
        if PureWindowsPath(name).anchor or not (settings_file.parent / name).resolve().is_relative_to(here):
            yield f"GitHub won't find {name}. Move it into this folder, and give a relative path."
        elif "\\" in name:
            yield f"GitHub won't find {name}. Write it with / in {settings_file}."
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    if top != here:
        yield (
            f"GitHub runs workflows only from the top of a repository. Run `git init` here, or run this "
            f"in {top} as `mapsite init --github-pages {here.relative_to(top).as_posix()}`."
        )


def set_up_pages(settings_file: Path) -> list[str]:
    """Make the current folder ready to push, and say what was done. It may be run again."""
    here = Path.cwd().resolve()
    if not settings_file.resolve().is_relative_to(here):
        raise OutputError(f"{settings_file} is outside this folder. Run this at the top of its repository.")
    settings_file = settings_file.resolve().relative_to(here)
    obstacles = [f"Warning: {obstacle}" for obstacle in _obstacles(settings_file)]
    try:
        _ignore_builds()
        return [_write_workflow(settings_file), _write_program(), _NEXT_STEPS, *obstacles]
    except OSError as error:
        raise OutputError(f"Can't write {error.filename}: {error.strerror}.") from error
