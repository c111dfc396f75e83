"""Each guide, followed in an empty folder."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from libraries import exported
from typer.testing import CliRunner

from mapsite.cli import app

DOCS = Path(__file__).parent.parent / "docs"
BLOCK = re.compile(r"(.*?)^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)  # with the text that leads to it
# These need a network, or never end.
NOT_RUN = (
    "python3 -m venv",
    "source ",
    "pip install",
    "mapsite serve",
    "kiwix-serve",
    "git remote",
    "git push",
)


def run(line):
    program, *arguments = shlex.split(line)
    if program == "mapsite":
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0, line
    elif program == "cd":
        os.chdir(*arguments)
    elif program == "python" and arguments[0].endswith(".py"):
        runpy.run_path(*arguments)
    elif program in ("python", "mkdocs"):
        subprocess.run([sys.executable, *["-m", program] * (program != "python"), *arguments], check=True)
    elif program not in ("zimcheck", "sha256sum") or shutil.which(program):
        subprocess.run([program, *arguments], check=True)


@pytest.fixture
def follow(tmp_path, monkeypatch):
    def follow(guide):
        for lead, language, block in BLOCK.findall((DOCS / guide).read_text("utf-8")):
            if language == "sh":
                for line in block.splitlines():
                    if not line.startswith(NOT_RUN):
                        run(line)
            elif saved := re.search(r"[Ss]ave\sthis\sas\s`(.+)`", lead):
                Path(saved[1]).write_text(block, "utf-8")
            else:
                place, name = re.search(r"to the (top|end) of `(.+?)`", lead).groups()
                block = block.replace(".ID]", f".{next(iter(exported(Path('site'), 'shelves')))}]")
                text = Path(name).read_text("utf-8")
                Path(name).write_text(block + text if place == "top" else text + block, "utf-8")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "A reader")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "reader@example.org")
    return follow


def test_the_first_library(follow):
    follow("index.md")
    assert 0 < len(exported(Path("my-library"))) < len(exported(Path("site")))


def test_the_librarians_guide(follow):
    follow("librarian.md")
    shelves = exported(Path("site"), "shelves")
    assert "deposit" in shelves[exported(Path("site"))["2025-vhc-1"]["shelf"]]["labels"]
    assert "Getting a deposit back" in {shelf["name"] for shelf in shelves.values()}
    assert Path("practice/english/2015-vhc-3.md").exists()
    assert "2015-vhc-3" not in exported(Path("site"))


def test_the_researchers_guide(follow, capsys):
    follow("researcher.md")
    printed = capsys.readouterr().out
    assert printed.count(": median ") == printed.count(": cited by ") == 3
    committed = subprocess.check_output(["git", "ls-files"], text=True).splitlines()
    assert {"study/mapsite.map.json", ".github/workflows/mapsite.yml"} <= set(committed)
    assert not any(name.startswith("site") for name in committed)


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="libzim has no build for it")
def test_the_archivists_guide(follow):
    follow("archivist.md")
    assert Path("copy/library/START-HERE.html").is_file()
    assert Path("library.zim").is_file()


def test_the_page_on_publishing(follow):
    follow("publishing.md")
    assert 'href="library/index.html"' in Path("site/index.html").read_text("utf-8")
    assert exported(Path("site/library"))


def test_the_page_on_python(follow, capsys):
    follow("python.md")
    assert re.fullmatch(r"\d+ documents on \d+ shelves\n.+\n(  .+\n)+[0-9a-f]{64}\n", capsys.readouterr().out)
