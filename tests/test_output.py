import errno
import subprocess
import sys

import pytest
from libraries import build_records, contents, records, write_records

import mapsite
from mapsite import pipeline
from mapsite.output import staged


def test_a_folder_that_mapsite_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/thesis.txt").write_text("mine")
    with pytest.raises(mapsite.MapsiteError, match="didn't make"):
        build_records(tmp_path, records(3))
    assert list(contents(tmp_path / "site").values()) == [b"mine"]


def test_files_added_to_a_site_survive_a_rebuild(tmp_path):
    build_records(tmp_path, records(3))
    added = [tmp_path / "site" / name for name in (".git/HEAD", "CNAME", "data/my notes.csv")]
    for path in added:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    build_records(tmp_path, records(4))
    assert [path.read_text() for path in added] == ["mine"] * 3


def test_a_full_disk_leaves_the_previous_site_and_map_whole(tmp_path, monkeypatch):
    def fill_disk(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    build_records(tmp_path, records(3))
    write_records(tmp_path / "cases.jsonl", records(6))
    before = contents(tmp_path)
    monkeypatch.setattr(pipeline, "write_site", fill_disk)
    with pytest.raises(mapsite.MapsiteError, match="No space left"):
        mapsite.build(tmp_path / "mapsite.toml", tmp_path / "site")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("new_site_is_in_place", [False, True])
def test_the_next_build_repairs_an_interrupted_swap(tmp_path, new_site_is_in_place):
    build_records(tmp_path, records(3))
    (tmp_path / "site/CNAME").write_text("mine")
    (tmp_path / ".site.building").mkdir()
    (tmp_path / "site").rename(tmp_path / ".site.building/old")
    if new_site_is_in_place:
        mapsite.build(tmp_path / "cases.jsonl", tmp_path / "new")
        (tmp_path / "new").rename(tmp_path / "site")
    build_records(tmp_path, records(3))
    assert (tmp_path / "site/CNAME").read_text() == "mine"
    assert not (tmp_path / ".site.building").exists()


def test_two_builds_cannot_write_one_folder(tmp_path):
    with staged(tmp_path / "site"), pytest.raises(mapsite.MapsiteError, match="Another build"):
        build_records(tmp_path, records(3))


def test_a_site_inside_its_source_is_not_read_back(tmp_path):
    write_records(tmp_path / "cases.jsonl", records(3))
    (tmp_path / "song.mp3").touch()
    assert [mapsite.build(tmp_path, tmp_path / "site").documents for _ in range(2)] == [3, 3]


def test_a_part_of_a_site_is_no_source(tmp_path):
    build_records(tmp_path, records(3))
    with pytest.raises(mapsite.MapsiteError, match="site that mapsite built"):
        mapsite.build(tmp_path / "site/documents", tmp_path / "other")


def test_a_killed_build_leaves_the_previous_site_whole_and_blocks_no_other(tmp_path):
    build_records(tmp_path, records(3))
    before = contents(tmp_path / "site")
    dying = (
        "import os, pathlib, sys; from mapsite.output import staged\n"
        "with staged(pathlib.Path(sys.argv[1])) as stage: (stage.site / 'half.html').touch(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", dying, tmp_path / "site"]).returncode == 9
    assert contents(tmp_path / "site") == before
    build_records(tmp_path, records(3))
    assert contents(tmp_path / "site") == before
