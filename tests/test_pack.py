import hashlib
import os
import shutil
import struct
import subprocess
import sys
import zipfile

import pytest
from libraries import contents

import mapsite
from mapsite.publish.built import other_files


@pytest.fixture
def site(sample_site, tmp_path):
    """A copy of the sample, with other people's files in it."""
    site = shutil.copytree(sample_site, tmp_path / "copy")
    (site / ".git").mkdir()
    for name in (".git/config", "data/notes.txt"):
        (site / name).write_text("private")
    return site


@pytest.fixture(scope="module")
def unzipped(sample_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    mapsite.pack(sample_site, folder / "library.zip")
    shutil.unpack_archive(folder / "library.zip", folder)
    return (folder / "library").rename(folder / "隨身碟 my copy")


def test_the_zip_holds_the_site_and_a_checksum_for_every_file(unzipped, sample_site):
    found = {path.as_posix(): content for path, content in contents(unzipped).items()}
    listed = dict(line.split("  ")[::-1] for line in found.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in found.items()}
    del found["START-HERE.html"]
    assert found == {path.as_posix(): content for path, content in contents(sample_site).items()}


def test_the_zip_is_the_same_whatever_the_names_times_and_strangers(site, sample_site, tmp_path):
    os.utime(site / "index.html", (0, 0))
    (site / "search.html").chmod(0o600)
    checksum = mapsite.pack(site, site / "a.zip")
    assert checksum == mapsite.pack(sample_site, tmp_path / "new/b.ZIP")
    assert checksum == hashlib.sha256((site / "a.zip").read_bytes()).hexdigest()
    assert {member.date_time[0] for member in zipfile.ZipFile(site / "a.zip").infolist()} == {1980}
    assert other_files(site) == [".git", "a.zip", "data/notes.txt"]


def test_the_start_page_leads_to_a_library_whose_search_works(page, unzipped):
    page.goto((unzipped / "START-HERE.html").as_uri(), wait_until="commit")
    page.wait_for_url("**/index.html")
    page.locator("input[name=q]").first.fill("tenant")
    page.keyboard.press("Enter")
    assert int(page.locator("#results[data-total]").get_attribute("data-total")) > 0


@pytest.mark.parametrize("is_link", [False, True])
def test_a_damaged_site_is_refused_and_the_last_archive_kept(site, tmp_path, is_link):
    (tmp_path / "a.zip").write_text("last month's")
    (site / "search.html").unlink()
    if is_link:
        (site / "search.html").symlink_to(site / ".git/config")
    with pytest.raises(mapsite.MapsiteError, match=r"search\.html is missing"):
        mapsite.pack(site, tmp_path / "a.zip")
    assert (tmp_path / "a.zip").read_text() == "last month's"


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="libzim has no build for it")
def test_the_zim_holds_the_site_and_lists_every_entry_by_title(site, tmp_path):
    from libzim.reader import Archive

    path = tmp_path / "圖書館.zim"
    mapsite.pack(site, path)
    zim = Archive(path)
    assert zim.check()
    assert bytes(zim.main_entry.get_item().content) == (site / "index.html").read_bytes()
    assert zim.get_entry_by_path("assets/site.css").get_item().mimetype == "text/css"
    assert (zim.get_metadata("Title"), zim.get_metadata("Language")) == (b"A sample library", b"zho,eng")
    assert not any(map(zim.has_entry_by_path, (".git/config", "data/notes.txt")))
    data = path.read_bytes()
    order = struct.unpack_from(f"<{zim.all_entry_count}I", data, *struct.unpack_from("<Q", data, 40))
    titles = [zim._get_entry_by_id(number).title.encode() for number in order[: zim.entry_count]]
    assert titles == sorted(titles)
    if shutil.which("zimcheck"):
        subprocess.run(["zimcheck", path], check=True)


def test_a_zim_without_libzim_says_what_to_install(sample_site, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "mapsite.publish.zim", raising=False)
    monkeypatch.setitem(sys.modules, "libzim.writer", None)
    with pytest.raises(mapsite.MapsiteError, match="pip install libzim"):
        mapsite.pack(sample_site, tmp_path / "a.zim")
    assert not list(tmp_path.iterdir())
