import json
import shutil
from pathlib import Path

import pytest
from libraries import build_records, contents, exported, parsed, records

import mapsite

STORED = Path(__file__).parent / "stored"


def advice(report):
    return " ".join(notice.reason for notice in report.notices)


def shelves_by_document(folder):
    return {name: (row["shelf"], row["url"]) for name, row in exported(folder / "site").items()}


def names_on_the_map(folder):
    return [
        (shelf["labels"], shelf["section_name"]) for shelf in exported(folder / "site", "shelves").values()
    ]


def test_a_rebuild_from_the_saved_map_changes_nothing(tmp_path):
    build_records(tmp_path, records(60))
    first = contents(tmp_path)
    build_records(tmp_path, records(60))
    assert contents(tmp_path) == first


def test_documents_stay_recent_until_they_pass_a_fifth(tmp_path):
    def recent_after(count, **options):
        build_records(tmp_path, records(count), **options)
        (plan,) = json.loads((tmp_path / "mapsite.map.json").read_text("utf-8"))["maps"].values()
        return len(plan["recent"])

    assert [recent_after(count) for count in (20, 22, 25, 26, 27)] == [0, 2, 5, 0, 1]
    assert recent_after(27, remap=True) == 0


def test_new_documents_join_their_like_and_move_no_old_one(tmp_path):
    build_records(tmp_path, records(60))
    before, pages = shelves_by_document(tmp_path), set(contents(tmp_path / "site"))
    names = names_on_the_map(tmp_path)
    report = build_records(tmp_path, records(6, prefix="added") + records(60))
    after = exported(tmp_path / "site")
    assert before.items() <= shelves_by_document(tmp_path).items()
    assert names == names_on_the_map(tmp_path)
    assert pages <= set(contents(tmp_path / "site"))
    assert len({(row["shelf"], row["metadata"]["subject"]) for row in after.values()}) == len(
        set(dict(before.values()))
    )
    assert not advice(report)


def test_a_new_subject_prompts_a_remap_which_keeps_every_documents_address(tmp_path):
    build_records(tmp_path, records(60))
    grown = records(60) + records(15, ["farming"], "added")
    assert "fit no shelf well; build with --remap" in advice(build_records(tmp_path, grown))
    before = {name: url for name, (_, url) in shelves_by_document(tmp_path).items()}
    assert not advice(build_records(tmp_path, grown, remap=True))
    assert {name: url for name, (_, url) in shelves_by_document(tmp_path).items()} == before


def test_recent_documents_on_a_new_subject_are_similar_to_each_other(tmp_path):
    build_records(tmp_path, records(60))
    build_records(tmp_path, records(60) + records(8, ["farming"], "added"))
    similar = parsed(tmp_path / "site/documents/cases/added-0.html").css(".similar a")
    assert len(similar) == 5
    assert all(link.attributes["href"].startswith("added-") for link in similar)


def test_a_recent_document_changes_only_the_pages_that_list_it(tmp_path):
    build_records(tmp_path, records(60))
    before = contents(tmp_path / "site/documents")
    build_records(tmp_path, records(60) + records(1, prefix="added"))
    after = contents(tmp_path / "site/documents")
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {name for name in before if b"added-0.html" in after[name]} != set()


def test_a_changed_size_redraws_the_map_and_says_so(tmp_path):
    build_records(tmp_path, records(60))
    assert "drawn afresh" in advice(build_records(tmp_path, records(60), "[map]\nsize = [3, 1]"))
    assert len(exported(tmp_path / "site", "shelves")) == 3


def test_a_removed_document_leaves_the_site_and_the_saved_map(tmp_path):
    build_records(tmp_path, records(30))
    build_records(tmp_path, records(30)[1:])
    (plan,) = json.loads((tmp_path / "mapsite.map.json").read_text("utf-8"))["maps"].values()
    assert sum(len(shelf["founders"]) for shelf in plan["floor"]["shelves"]) == 29
    assert not (tmp_path / "site/documents/cases/case-0.html").exists()


def test_a_removed_documents_words_leave_the_labels(tmp_path):
    odd = [{"id": n, "text": "It is an unicorn, and the unicorn is the unicorn."} for n in range(4)]
    build_records(tmp_path, records(12) + odd, "[map]\nsize = [1, 1]")
    assert "unicorn" in (tmp_path / "mapsite.map.json").read_text("utf-8")
    build_records(tmp_path, records(12), "[map]\nsize = [1, 1]")
    assert "unicorn" not in (tmp_path / "mapsite.map.json").read_text("utf-8").lower()


def test_names_follow_their_documents_through_a_remap_or_are_reported(tmp_path):
    size = "[map]\nsize = [3, 1]\n"
    build_records(tmp_path, records(60), size)
    shelf = exported(tmp_path / "site")["case-1"]["shelf"]
    names = f'[shelves.{shelf}]\nname = "Ships"\ndescription = "All at sea."\n'
    build_records(tmp_path, records(66), f"{size}seed = 5\n{names}", remap=True)
    assert exported(tmp_path / "site")["case-64"]["shelf"] == shelf
    page = parsed(tmp_path / f"site/shelves/{shelf}.html")
    assert (page.css_first("h1").text(), page.css_first(".introduction").text()) == ("Ships", "All at sea.")

    no_ships = [row for row in records(66) if row["subject"] != "shipping"]
    assert '"Ships" no longer fits' in advice(build_records(tmp_path, no_ships, size + names, remap=True))


def test_a_section_can_be_renamed(tmp_path):
    build_records(tmp_path, records(30))
    section = next(iter(exported(tmp_path / "site", "shelves").values()))["section"]
    build_records(tmp_path, records(30), f'[sections.{section}]\nname = "Homes"')
    assert "Homes" in parsed(tmp_path / "site/index.html").css_first(".sections").text()


@pytest.mark.parametrize(("content", "message"), [("{", "damaged"), ('{"format": 99}', "newer mapsite")])
def test_a_saved_map_that_cannot_be_read_is_not_overwritten(tmp_path, content, message):
    (tmp_path / "mapsite.map.json").write_text(content)
    with pytest.raises(mapsite.MapsiteError, match=message):
        build_records(tmp_path, records(9))
    assert (tmp_path / "mapsite.map.json").read_text() == content


def test_a_map_saved_in_format_1_still_opens(tmp_path):
    shutil.copy(STORED / "format-1.map.json", tmp_path / "mapsite.map.json")
    assert not advice(build_records(tmp_path, records(6)))
    stored = json.loads((STORED / "format-1.map.json").read_text())["maps"]["cases/en"]["floor"]["shelves"]
    sizes = {name: shelf["size"] for name, shelf in exported(tmp_path / "site", "shelves").items()}
    assert sizes == {shelf["id"]: len(shelf["founders"]) for shelf in stored}
    assert set(sizes) == {"first", "second", "third"}
