"""Leaving documents out: by court, kind and date, and by `withhold`."""

import json

import pytest
from files import take, write, xlsx
from libraries import build_records, contents, exported, records, write_records

import mapsite
from mapsite import report
from mapsite.document import Severity, digest
from mapsite.topics.plan import passage_key


def judgment(code, heading, date):
    return json.dumps({"JID": f"{code},1", "JDATE": date, "JFULL": f"{heading}\n本院判決如下。"})


MIXED = {
    "a.jsonl": "\n".join(
        [
            judgment("YJDM", "臺灣雲岬地方法院刑事判決", "20230105"),
            judgment("YJDV", "臺灣雲岬地方法院宣示判決筆錄", "20231231"),
            judgment("YJHM", "臺灣高等法院刑事裁定", "20240101"),
            '{"id": "stated", "text": "Pay.", "kind": "Civil ruling", "court": "Harbour Court"}',
        ]
    ),
    "act.html": '<p class="doc-ti">Regulation of 2 January 2020</p><p>Kites need string.</p>',
}


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"courts": ["台灣雲岬"]}, "YJDM YJDV"),
        ({"courts": ["YJHM", "harbour"]}, "YJHM stated"),
        ({"kinds": ["criminal"]}, "YJDM YJHM"),
        ({"kinds": ["criminal", "judgment"]}, "YJDM"),
        ({"kinds": ["civil", "legislation"]}, "YJDV act stated"),
        ({"kinds": ["ruling"]}, "YJHM stated"),
        ({"kinds": ["legislation"]}, "act"),
        ({"since": 2023, "until": 2023}, "YJDM YJDV"),
        ({"since": "2023-12-31"}, "YJDV YJHM"),
        ({"until": "2023-01"}, "YJDM act"),
    ],
)
def test_settings_select_documents_and_the_rest_are_counted(settings, kept):
    found = take(MIXED, **settings)
    assert sorted(name.removesuffix(",1") for name in found.documents) == kept.split()
    assert sum(int(notice.place.split()[1]) for notice in found.notices) == 5 - len(found.documents)


def test_a_selection_of_nothing_is_an_error():
    with pytest.raises(mapsite.MapsiteError, match=r"leave nothing .*`courts`"):
        take(MIXED, courts=["Moon"])


def test_a_revision_that_is_left_out_does_not_bring_back_the_earlier_text():
    revised = MIXED | {"b.json": judgment("YJDM", "臺灣雲岬地方法院刑事裁定", "20230105")}
    assert list(take(revised, kinds=["judgment"]).documents) == ["YJDV,1"]


def test_a_site_near_the_limit_of_github_pages_is_told_what_shrinks_it(tmp_path, monkeypatch):
    first = build_records(tmp_path, records(3))
    monkeypatch.setattr(report, "PAGES_LIMIT", first.size * 1.05)
    (advice,) = set(build_records(tmp_path, records(3)).notices) - set(first.notices)
    assert all(word in advice.reason for word in ("close to", "`courts`", "`kinds`", "`since`", "`full_text"))


def test_a_withheld_document_leaves_the_site_and_the_saved_map_as_if_it_had_never_been(tmp_path):
    odd = [{"id": f"odd-{n}", "text": f"It is an unicorn, and the unicorn is {n} unicorn."} for n in range(4)]
    size = "title = 'T'\n[map]\nsize = [1, 1]"
    build_records(tmp_path / "a", records(12) + odd, size)
    assert "unicorn" in (tmp_path / "a/mapsite.map.json").read_text("utf-8")
    build_records(tmp_path / "a", records(12) + odd, f"withhold = {[row['id'] for row in odd]}\n{size}")
    build_records(tmp_path / "b", records(12) + odd, size)
    build_records(tmp_path / "b", records(12), size)
    assert contents(tmp_path / "a/site") == contents(tmp_path / "b/site")
    left = repr(contents(tmp_path / "a/site")) + (tmp_path / "a/mapsite.map.json").read_text("utf-8")
    assert not any(trace in left for trace in ("unicorn", "odd-1", digest("odd-1"), passage_key("odd-1", 0)))


def test_a_map_whose_only_documents_are_withheld_is_not_kept(tmp_path):
    rows = [*records(9), {"id": "fr", "text": "Le locataire ne paie pas le loyer du logement."}]
    build_records(tmp_path, rows)
    assert passage_key("fr", 0) in (tmp_path / "mapsite.map.json").read_text("utf-8")
    build_records(tmp_path, rows, "withhold = ['fr']")
    assert list(json.loads((tmp_path / "mapsite.map.json").read_text("utf-8"))["maps"]) == ["cases/en"]


JID = "YJDM,112,易,1,20230504,1"
LISTS = {
    "ids.txt": f"\ufeff{JID} \r\n\r\n7\r\n".encode("utf-16-le"),
    "bare.csv": f"{JID}\n7\n",
    "court.csv": f'Withdrawn\nday;ID\n1 May;"{JID}"\n2 May;7\n',
    "ids.json": json.dumps([JID, 7]),
    "ids.xlsx": xlsx(A=[["id"], [JID], [7]]),
}


@pytest.mark.parametrize("name", LISTS)
def test_ids_may_come_from_a_file_which_is_itself_no_document(name):
    cases = "\n".join(json.dumps({"id": own, "text": f"Case {own}."}) for own in (JID, 7, 8))
    found = take({"a.jsonl": cases, name: LISTS[name]}, library={"withhold": name})
    assert (list(found.documents), found.reasons()) == (["8"], {})


def test_a_missing_file_of_ids_is_an_error():
    with pytest.raises(mapsite.MapsiteError, match=r"`withhold`: .*gone\.txt can't be opened"):
        take(MIXED, library={"withhold": "gone.txt"})


def test_an_id_is_reported_only_if_no_collection_has_it(tmp_path):
    for name in "ab":
        write_records(tmp_path / f"{name}.jsonl", records(4, prefix=name))
    collections = "".join(f"[[collections]]\nsources = ['{name}.jsonl']\n" for name in "ab")
    write(tmp_path, {"mapsite.toml": f"withhold = ['a-1', 'b-1', 'c-1']\n{collections}"})
    notices = mapsite.build(tmp_path, tmp_path / "site", strict=True).notices
    assert [notice.place for notice in notices if "no document has this id" in notice.reason] == ["c-1"]
    assert len(exported(tmp_path / "site")) == 6


def test_documents_that_share_an_id_are_withheld_by_it_or_by_their_longer_ones():
    files = {"a.txt": "One.", "a.md": "Two.", "b.txt": "Three."}
    first, second, _ = take(files).documents
    assert list(take(files, library={"withhold": [first]}).documents) == [second, "b"]
    assert list(take(files, library={"withhold": ["a"]}).documents) == ["b"]


def test_duplicates_are_reported_and_so_is_the_twin_of_a_withheld_document():
    files = {"a.txt": "Joined cases.", "b.txt": "Joined cases."}
    found = take(files)
    assert (len(found.documents), list(found.reasons(Severity.NOTE))) == (2, ["b.txt (id b, like a)"])
    assert list(take(files, library={"withhold": ["a"]}).reasons(Severity.ADVICE)) == ["id b, like a"]
