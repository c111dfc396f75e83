import re
import subprocess
import sys
import tomllib
import urllib.request

import pytest
from libraries import exported, records, write_records

from mapsite import cli
from mapsite.settings import Settings


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mapsite", *arguments])
        with pytest.raises(SystemExit) as exit:
            cli.main()
        return exit.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    write_records(tmp_path / "my cases/a.jsonl", records(12))
    return run


def test_build_ends_with_a_summary(run, tmp_path):
    (tmp_path / "my cases/scan.tiff").touch()
    code, printed, _ = run("build", "my cases", "-o", "out")
    assert code == 0
    assert "scan.tiff" in printed
    assert re.search(
        r"Read 12 documents, skipped 1\.\n\d shelves on 1 map; [\d.]+ [kM]B\.\nOpen .*out.index\.html\n$",
        printed,
    )


def test_init_writes_settings_that_build_and_is_never_run_twice(run, tmp_path):
    assert run("init", "my cases")[0] == run("build")[0] == 0
    assert len(exported(tmp_path / "site")) == 12
    assert (tmp_path / "mapsite.map.json").exists()
    assert "here already" in run("init")[2]


def test_every_commented_setting_of_init_works_when_uncommented(run, tmp_path):
    run("init", "my cases")
    text = (tmp_path / "mapsite.toml").read_text("utf-8")
    text = re.sub(r"^# (\w+ = |\[shelves\.ID\]$)", r"\1", text, flags=re.MULTILINE)
    settings = Settings.model_validate(tomllib.loads(text))
    assert (settings.map.size, list(settings.shelves)) == ((8, 6), ["ID"])


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["build"], None, "No mapsite.toml here"),
        (["build", "missing"], None, "missing: no such file"),
        (["build", "my cases", "-o", "."], None, "in use"),
        (["build", "my cases", "-o", "my cases/a.jsonl"], None, "is a file"),
        (["serve"], None, "No site in site"),
        (["pack", "my cases", "-o", "a.zip"], None, "No site in my cases"),
        (["build"], "titel = 'x'", "did you mean `title`?"),
        (["build"], "trainer = 'online'", "under another [heading]"),
        (["build"], "[map]\ntrainer = 'fast'", "`map.trainer`"),
        (["build"], "title = ", "line 1"),
        (["build"], "title = 'x'", "names no documents"),
        (["build"], "[[collections]]\nsources = ['my cases']\nencoding = 'runes'", "not an encoding"),
        (["build"], "[[collections]]\nsources = ['my cases']\n" * 2, "Two collections"),
        (["build"], "[[collections]]\nsources = ['mapsite.toml']", "Nothing to read"),
    ],
)
def test_a_mistake_gets_one_clear_message(run, tmp_path, arguments, settings, message):
    if settings:
        (tmp_path / "mapsite.toml").write_text(settings + "\n")
    code, _, error = run(*arguments)
    assert (code, error.count("\n")) == (1, 1)
    assert message in error


def test_serve_shows_the_site(sample_site):
    command = [sys.executable, "-m", "mapsite", "serve", str(sample_site), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert opener.open(address).read() == (sample_site / "index.html").read_bytes()
        finally:
            server.terminate()
