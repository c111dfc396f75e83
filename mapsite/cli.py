"""The commands: parse, call, print. Each imports what it needs, so that --help is quick."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from mapsite.errors import MapsiteError
from mapsite.garbage import seldom_collecting_garbage

app = typer.Typer(
    help="Turn a pile of judgments or statutes into a static library.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the site.")]
Processes = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one per core.")]
Source = Annotated[Path, typer.Argument(metavar="SOURCE", help="A file, a folder or a mapsite.toml.")]
Task = Annotated[str, typer.Option(metavar="T", help="charge, articles, sentence or treatment.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="A parameter of the method.")
]
# On Linux: huge pages, and a job's memory kept for the next. Only processes that start later read it.
_WORKERS_HEAP = ("hugetlb=1", f"mmap_threshold={2**25}", f"trim_threshold={2**26}", f"top_pad={2**24}")
_METHODS = "auto, rules, case-based, two-phase, sammon-qda or chunked-bert"


@app.command()
def build(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SOURCE]...", help="Files, folders or a mapsite.toml. Default: ./mapsite.toml."
        ),
    ] = None,
    output: Output = Path("site"),
    remap: Annotated[
        bool, typer.Option("--remap", help="Draw the map afresh instead of using the saved one.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail if anything is skipped.")] = False,
    workers: Processes = None,
    address: Annotated[
        str, typer.Option(metavar="URL", help="Where it will be published, unless mapsite.toml says.")
    ] = "",
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Read everything again, and keep nothing for the next build.")
    ] = False,
    scheduler: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster, which shares the disk.")
    ] = "",
) -> None:
    """Build a library."""
    from mapsite import pipeline, summary

    with summary.progress_bars() as progress:
        report = pipeline.build(
            sources or (),
            output,
            remap=remap,
            strict=strict,
            workers=workers,
            address=address,
            cache=not no_cache,
            scheduler=scheduler,
            progress=progress,
        )
    summary.print_summary(report)


@app.command()
def demo(output: Output = Path("site")) -> None:
    """Build the bundled sample of fictional judgments."""
    from mapsite import pipeline, summary

    with summary.progress_bars() as progress:
        report = pipeline.build_sample(output, progress)
    summary.print_summary(report)


@app.command()
def sample(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Copy the sample's documents and settings, to practise on."""
    from mapsite.starter import copy_sample

    copy_sample(folder)
    typer.echo(f"Copied the sample's fictional judgments to {folder}.")


@app.command()
def init(
    sources: Annotated[
        list[Path] | None, typer.Argument(metavar="[SOURCE]...", help="Files or folders.")
    ] = None,
    github_pages: Annotated[
        bool, typer.Option("--github-pages", help="Also write a workflow that publishes on GitHub Pages.")
    ] = False,
) -> None:
    """Write a commented mapsite.toml. With one, the map stays put from build to build."""
    from mapsite.publish.github import set_up_pages
    from mapsite.starter import existing_settings, write_starter

    path = existing_settings(sources or []) if github_pages else None
    if path:
        typer.echo(f"Kept {path} as it is. It says which documents are published.")
    else:
        path = write_starter(sources or [])
        advice = "Edit it if you like" if sources else "Name your documents in it"
        typer.echo(f"Wrote {path}. {advice}, then run: mapsite build")
    if github_pages:
        typer.echo("\n".join(set_up_pages(path)))


@app.command()
def serve(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="A built site.")] = Path("site"),
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8000, or any free one.")
    ] = None,
) -> None:
    """Preview a site on this computer."""
    from mapsite.publish.preview import preview_server

    with preview_server(folder, port) as server, suppress(KeyboardInterrupt):
        typer.echo(f"Serving {folder} at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)")
        server.serve_forever()


@app.command()
def pack(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A built site.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .zip or .zim file.")],
) -> None:
    """Pack a site into one file, to read without a network."""
    from rich.filesize import decimal

    from mapsite.publish import packing
    from mapsite.publish.built import other_files

    others = other_files(folder)
    checksum = packing.pack(folder, output)
    if others:
        typer.echo(f"Left out what mapsite didn't write: {', '.join(others)}")
    typer.echo(f"Wrote {output}; {decimal(output.stat().st_size)}.\nSHA-256: {checksum}")


def _named(options: list[str] | None) -> dict[str, str]:
    pairs = [option.partition("=") for option in options or ()]
    if not all(sign for _, sign, _ in pairs):
        raise typer.BadParameter("write it as NAME=VALUE", param_hint="--option")
    return {name.strip(): value.strip() for name, _, value in pairs}


@app.command()
def train(
    source: Source,
    task: Task,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model's file.")],
    method: Annotated[str, typer.Option(metavar="M", help=f"{_METHODS}. Default: auto.")] = "",
    options: Options = None,
    workers: Processes = None,
) -> None:
    """Learn from the answers that documents state, and save the model."""
    from mapsite import learning, scores

    training = learning.train(source, task, output, method=method, options=_named(options), workers=workers)
    scores.print_skipped(training.skipped)
    scores.print_training(training, output)


@app.command()
def predict(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file from `mapsite train`.")],
    source: Source,
    workers: Processes = None,
) -> None:
    """Print a model's estimate for each document, as JSON Lines."""
    from mapsite import learning, scores

    prediction = learning.predict(model, source, workers=workers)
    scores.print_skipped(prediction.skipped)
    scores.print_json(*prediction.rows)


@app.command()
def evaluate(
    source: Source,
    task: Task,
    methods: Annotated[
        list[str] | None, typer.Option("--method", metavar="M", help=f"{_METHODS}. May be repeated.")
    ] = None,
    test: Annotated[
        Path | None, typer.Option(metavar="SOURCE", help="Test on this. Default: four-fold cross-validation.")
    ] = None,
    classes: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Keep only the N commonest classes.")
    ] = None,
    options: Options = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    workers: Processes = None,
) -> None:
    """Measure methods on cases that they have not seen, beside the trivial answer."""
    from mapsite import learning, scores

    evaluation = learning.evaluate(
        source, task, methods or (), test=test, classes=classes, options=_named(options), workers=workers
    )
    scores.print_skipped(evaluation.skipped)
    (scores.print_json if as_json else scores.print_measures)(evaluation.measures)


@seldom_collecting_garbage()
def main() -> None:
    # A Windows console or a pipe may have no way to spell a file's name.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    os.environ.setdefault("GLIBC_TUNABLES", ":".join(f"glibc.malloc.{own}" for own in _WORKERS_HEAP))
    try:
        app(prog_name="mapsite")
    except MapsiteError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
    finally:
        gc.freeze()  # the process is about to end, and need not look through what a build has left
