"""What the terminal shows during a build and after it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console
from rich.filesize import decimal

from mapsite.document import Severity
from mapsite.progress import Progress
from mapsite.report import Report, report_path

_REASONS_SHOWN = 8
_PLACES_SHOWN = 3


@contextmanager
def progress_bars() -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeElapsedColumn(),
    )
    tasks: dict[str, rich.progress.TaskID] = {}
    with rich.progress.Progress(*columns, console=console, disable=not console.is_terminal) as bars:

        def update(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)

        yield update


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _notice_lines(report: Report) -> Iterator[str]:
    for severity in Severity:
        places = defaultdict(list)
        for notice in report.notices:
            if notice.severity is severity:
                places[notice.reason].append(notice.place)
        for reason, named in list(places.items())[:_REASONS_SHOWN]:
            more = f" and {len(named) - _PLACES_SHOWN:,} more" if len(named) > _PLACES_SHOWN else ""
            yield f"{severity.capitalize()}: {reason}\n  {'; '.join(named[:_PLACES_SHOWN])}{more}"
        if len(places) > _REASONS_SHOWN:
            yield f"{severity.capitalize()}: {len(places) - _REASONS_SHOWN:,} more reasons"
    if report.notices:
        yield f"The full list is in {report_path(report.entrance.parent)}\n"


def print_summary(report: Report) -> None:
    for line in _notice_lines(report):
        print(line)
    print(f"Read {_counted(report.documents, 'document', 'documents')}, skipped {report.skipped:,}.")
    shelves, maps = _counted(report.shelves, "shelf", "shelves"), _counted(report.maps, "map", "maps")
    print(f"{shelves} on {maps}; {decimal(report.size)}.")
    print(f"Open {report.entrance.absolute()}")
