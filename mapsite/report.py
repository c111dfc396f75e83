"""What a build did, and the files beside the site that list what it left out or doubted."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mapsite.document import Notice, Severity

_HEADING = "mapsite: what the last build skipped, set aside or noticed\n"
_ON_PROOFREADING = "mapsite: judgments to proofread. These are a model's guesses; the site shows none\n"

PAGES_LIMIT = 10**9  # bytes, of a site on GitHub Pages
_NEAR_THE_LIMIT = 0.9


@dataclass(frozen=True, slots=True)
class Report:
    entrance: Path
    documents: int
    shelves: int
    maps: int
    size: int  # in bytes
    notices: tuple[Notice, ...]

    @property
    def skipped(self) -> int:
        return sum(notice.severity is Severity.SKIPPED for notice in self.notices)


def size_advice(size: int) -> list[Notice]:
    if size < _NEAR_THE_LIMIT * PAGES_LIMIT:
        return []
    reason = (
        f"the site is {'over' if size > PAGES_LIMIT else 'close to'} GitHub Pages' limit of 1 GB. "
        "To shrink it, select documents with `courts`, `kinds`, `since` and `until`, or set "
        "`full_text = false` so that pages link to the original; all go under [[collections]]"
    )
    return [Notice(Severity.ADVICE, f"{size / 10**6:,.0f} MB", reason)]


def report_path(output: Path) -> Path:
    output = output.resolve()
    return output.with_name(f"{output.name}-report.txt")


def proofreading_path(output: Path) -> Path:
    return report_path(output).with_name(f"{output.resolve().name}-proofreading-report.txt")


def is_report(path: Path) -> bool:
    if not (path.name.endswith("-report.txt") and path.is_file()):
        return False
    with path.open("rb") as file:
        return file.readline(200).decode(errors="replace") in (_HEADING, _ON_PROOFREADING)


def _write(path: Path, heading: str, lines: Sequence[str]) -> None:
    """A stranger's file of that name is left alone."""
    if path.exists() and not is_report(path):
        return
    if lines:
        path.write_bytes("\n".join([heading, *lines, ""]).encode(errors="backslashreplace"))
    else:
        path.unlink(missing_ok=True)


def write_report(output: Path, notices: Sequence[Notice]) -> None:
    """Outside the site, since it names the builder's files."""
    by_severity = sorted(notices, key=lambda notice: list(Severity).index(notice.severity))
    lines = [f"{notice.severity}: {notice.place}: {notice.reason}" for notice in by_severity]
    _write(report_path(output), _HEADING, lines)


def write_proofreading(output: Path, doubts: Sequence[str]) -> None:
    _write(proofreading_path(output), _ON_PROOFREADING, doubts)
