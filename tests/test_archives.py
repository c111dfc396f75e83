import io
import json
import tarfile

import pytest
from files import pdf, take, tarred, write, zipped
from libraries import contents, exported

import mapsite
from mapsite.document import Severity

GOOD = {"good.txt": "The fence fell."}
FOLDER = {
    "2025-10/a.json": json.dumps({"JID": "X", "JFULL": "甲○○無罪。"}),
    "2025-9/a.json": json.dumps({"JID": "X", "JFULL": "王小明無罪。"}),
    "deep/er/b.PDF": pdf([(72, 100, "The wall fell.")]),
    "labels.csv": "file,title\nb.PDF,Wall",
    "__MACOSX/deep/._b.PDF": "x",
    "deep/Thumbs.db": "x",
    "song.mp3": "x",
}


@pytest.mark.parametrize(("name", "pack"), [("a.ZIP", zipped), ("a.tar.gz", tarred)])
def test_an_archive_reads_like_the_folder(name, pack):
    packed, unpacked = take({name: pack(FOLDER)}, [name]), take(FOLDER)
    assert (packed.documents, packed.notices) == (unpacked.documents, unpacked.notices)
    assert (packed.documents["X"].text, packed.documents["deep/er/b"].card.title) == ("甲○○無罪。", "Wall")
    assert list(packed.reasons()) == ["song.mp3"]


def test_archives_nest_up_to_a_limit():
    archive = zipped(GOOD)
    for _ in range(4):
        archive = zipped(GOOD | {"z.zip": archive})
    found = take({"z.zip": archive})
    assert list(found.documents) == ["z.zip/" * depth + "good" for depth in range(1, 5)]
    assert list(found.reasons().values()) == ["archives nested more than 4 deep; unpack it yourself"]


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_an_archive_that_swells_is_refused(name, pack):
    found = take(GOOD | {name: pack({"first.txt": "Words.", "a.txt": bytes(65 * 2**20)})})
    assert (list(found.documents), found.reasons()[name][:15]) == (["good"], "unpacks to over")


@pytest.mark.parametrize("encoding", ["utf-8", "cp950"])
def test_names_from_a_mac_or_a_taiwanese_windows_are_read(encoding):
    name = "臺灣地方法院刑事判決".encode(encoding)
    archive = zipped({"x" * len(name) + ".txt": "Words."}).replace(b"x" * len(name), name)
    assert list(take({"a.zip": archive}, ["a.zip"]).documents) == ["臺灣地方法院刑事判決"]


def test_no_entry_is_written_where_its_name_points_and_no_link_is_followed(tmp_path):
    names = ["../" * 4 + "up.txt", str(tmp_path / "absolute.txt"), "..\\..\\back.txt"]
    linked = io.BytesIO()
    with tarfile.open(fileobj=linked, mode="w") as archive:
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "private.txt")
        archive.addfile(link)
    files = {"a.zip": zipped({name: name[-6:] for name in names}), "b.tar": linked.getvalue()}
    write(tmp_path, {f"in/{name}": content for name, content in files.items()} | {"private.txt": "Mine."})
    report = mapsite.build(tmp_path / "in", tmp_path / "site")
    assert (report.documents, report.skipped) == (3, 1)
    assert {path.name for path in tmp_path.iterdir() if path.name[0] != "."} == {
        *("in", "private.txt", "site", "site-report.txt")
    }


def test_a_locked_or_cut_archive_is_reported():
    locked = bytearray(zipped({"a.txt": "Words."}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    reasons = take(GOOD | {"locked.zip": bytes(locked), "cut.zip": zipped(FOLDER)[:-40]}).reasons()
    assert "password" in reasons["locked.zip/a.txt"]
    assert "incomplete" in reasons["cut.zip"]


def test_a_packed_site_among_the_sources_is_not_read_back(tmp_path):
    write(tmp_path, {"cases.tar.gz": tarred(GOOD)})
    mapsite.build(tmp_path / "cases.tar.gz", tmp_path / "site")
    assert exported(tmp_path / "site")["good"]["url"] == "documents/cases/good.html"
    site = {f"library/{path.as_posix()}": data for path, data in contents(tmp_path / "site").items()}
    found = take(GOOD | {"library.zip": zipped(site)})
    assert (list(found.documents), list(found.reasons(Severity.SET_ASIDE))) == (["good"], ["library.zip"])


def test_a_pdf_put_beside_a_text_does_not_move_the_texts_page():
    documents = take(GOOD | {"good.pdf": pdf([(72, 100, "The wall fell.")])}).documents
    assert (len(documents), documents["good"].text) == (2, "The fence fell.")
