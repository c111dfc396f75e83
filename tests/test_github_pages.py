import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml
from libraries import exported, records, write_records
from typer.testing import CliRunner

from mapsite.cli import app
from mapsite.publish.github import PROGRAM, WORKFLOW


def init(*arguments):
    return CliRunner().invoke(app, ["init", "--github-pages", *arguments], catch_exceptions=False).output


def git(*arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
    return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    write_records(tmp_path / "project/my cases/a.jsonl", records(12))
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    git("init", "--initial-branch=trunk")


def test_what_is_there_is_kept():
    settings = "[[collections]]\nsources = ['my cases']\n"
    Path("mapsite.toml").write_text(settings)
    Path(".gitignore").write_text("*.whl")
    assert "Warning" not in init()
    if shutil.which("actionlint"):
        subprocess.run(["actionlint", WORKFLOW], check=True)
    WORKFLOW.write_text("# edited")
    ignored = Path(".gitignore").read_text()
    init()
    assert (Path("mapsite.toml").read_text(), WORKFLOW.read_text()) == (settings, "# edited")
    assert Path(".gitignore").read_text() == ignored
    assert ignored.startswith("*.whl\n/site/\n")
    assert ".whl" in git("add", "--dry-run", ".")


@pytest.mark.parametrize("source", ["../elsewhere", "C:/cases", "/cases", r"my cases\a.jsonl"])
def test_a_path_that_github_wont_find_is_named(source):
    Path("mapsite.toml").write_text(f"[[collections]]\nsources = ['{source}']\n")
    assert f"GitHub won't find {source}" in init()


def test_a_folder_below_the_top_of_the_repository_is_pointed_out(monkeypatch):
    monkeypatch.chdir("my cases")
    assert "only from the top of a repository" in init("a.jsonl")


def test_the_workflow_builds_with_the_kept_mapsite_and_saves_the_map(tmp_path, monkeypatch):
    init(str(Path("my cases").absolute()))
    git("add", ".")
    git("commit", "-m", "Start")
    git("clone", "--bare", ".", tmp_path / "github")
    git("clone", "--depth=1", (tmp_path / "github").as_uri(), tmp_path / "runner")
    shutil.rmtree("my cases")
    monkeypatch.chdir(tmp_path / "runner")

    wheel, *pins = (PROGRAM / "requirements.txt").read_text().splitlines()[1:]
    assert all("==" in pin and not pin.startswith("mapsite") for pin in pins)
    shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    workflow = yaml.safe_load(WORKFLOW.read_text())
    _, build, save = (step["run"] for step in workflow["jobs"]["build"]["steps"] if "run" in step)
    # -S leaves out the hook by which an editable install would lead back to the checkout.
    script = f'mapsite() {{ "{sys.executable}" -S -m mapsite "$@"; }}\n{build}\n{save}\n{save}'
    environment = {
        "PYTHONPATH": os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib")]),
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_REF": "refs/heads/trunk",
        "ADDRESS": "https://example.org/library",
    }
    subprocess.run(["bash", "-ec", script], check=True, env=os.environ | workflow["env"] | environment)
    assert len(exported(tmp_path / "site")) == 12
    assert "https://example.org/library/" in (tmp_path / "site/sitemap.xml").read_text("utf-8")
    history = git("-C", tmp_path / "github", "log", "--format=%s", "--", "mapsite.map.json")
    assert history == "Save the map\n"
