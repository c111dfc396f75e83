import os
import pickle
import shutil

import pytest
from libraries import build_records, contents, exported, records, write_records

import mapsite
from mapsite.cache import Cache, write_sealed
from mapsite.catalogue import intake, stock
from mapsite.render import documents
from mapsite.search import tokens

ODD = {"id": "odd", "title": "Re Quagga", "text": "The zebroid was in the harbour. Mobile 0400 123 456."}


@pytest.fixture
def read(monkeypatch):
    """The ids of the documents that builds have read. Crates are small, so that lines are cached apart."""
    ids = []
    annotate = intake.annotate
    monkeypatch.setattr(intake, "CRATE_BYTES", 9000)
    monkeypatch.setattr(
        intake, "annotate", lambda own, *rest: ids.extend(one.card.id for one in own) or annotate(own, *rest)
    )
    return ids


def build(folder, rows, settings="", **options):
    return build_records(folder, rows, settings, workers=1, **options)


def cached(folder):
    return b"".join(contents(folder / ".site.cache").values()).lower()


def is_as_without_the_cache(folder):
    mapsite.build(folder / "mapsite.toml", folder / "plain", workers=1, cache=False)
    return contents(folder / "site") == contents(folder / "plain")


def test_a_rebuild_reads_only_what_is_new_or_changed(tmp_path, read):
    rows = records(40)
    build(tmp_path, rows)
    read.clear()
    rows[7] = {**rows[7], "title": "Corrected"}
    build(tmp_path, [*rows[:20], ODD, *rows[21:]])
    assert read == ["case-7", "odd"]
    assert is_as_without_the_cache(tmp_path)
    read.clear()
    build(tmp_path, [*rows[:20], ODD, *rows[21:]])
    assert not read
    assert is_as_without_the_cache(tmp_path)


def test_a_file_is_known_by_its_content_and_not_its_time(tmp_path, read):
    paths = [write_records(tmp_path / f"cases/{row['id']}.json", [row]) for row in records(5)]
    mapsite.build(tmp_path / "cases", tmp_path / "site", workers=1)
    read.clear()
    stamp = paths[1].stat()
    paths[0].touch()
    paths[1].write_text(paths[1].read_text().replace("Case 1", "Case X"))
    os.utime(paths[1], ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    mapsite.build(tmp_path / "cases", tmp_path / "site", workers=1)
    assert read == ["case-1"]
    assert exported(tmp_path / "site")["case-1"]["title"] == "Case X"


@pytest.mark.parametrize("key", ["case-2", "2.json"])
def test_a_changed_row_of_the_librarians_table_reaches_its_document(tmp_path, read, key):
    for number, row in enumerate(records(5)):
        write_records(tmp_path / f"cases/{number}.json", [row])
    for title in ("First", "Second"):
        read.clear()
        (tmp_path / "cases/titles.csv").write_text(f"id,title\n{key},{title}\n")
        mapsite.build(tmp_path / "cases", tmp_path / "site", workers=1)
        assert exported(tmp_path / "site")["case-2"]["title"] == title
    assert read == ["case-2"]


def test_unchanged_files_keep_their_times(tmp_path):
    build(tmp_path, records(30))
    before = contents(tmp_path / "site")
    for name in before:
        os.utime(tmp_path / "site" / name, (0, 1_000_000))
    build(tmp_path, records(31))
    after = contents(tmp_path / "site")
    old = {name for name in after if (tmp_path / "site" / name).stat().st_mtime == 1_000_000}
    assert old == {name for name in after if before.get(name) == after[name]}
    assert set() < old < set(after)


def test_recent_documents_leave_the_settled_ones_index_and_texts_alone(tmp_path, monkeypatch):
    def index():
        return {
            name: data for name, data in contents(tmp_path / "site/search").items() if len(name.parts) > 2
        }

    monkeypatch.setattr(tokens, "HEAVY_USES", 400)
    rows = [*records(30), {"id": "a", "text": "The résumés are the resumes of the tenant, and résumés."}]
    build(tmp_path, rows)
    before = index()
    build(
        tmp_path, [{"id": "b", "text": "It is that " * 900 + "resumes, resumes, resumes, aardvark."}, *rows]
    )
    assert before.items() < index().items()
    assert is_as_without_the_cache(tmp_path)


@pytest.fixture
def rendered(monkeypatch):
    """The titles of the documents whose pages builds have made."""
    titles, html = [], documents._html
    monkeypatch.setattr(documents, "_html", lambda *own: titles.append(own[2].page.card.title) or html(*own))
    return titles


def test_a_page_is_made_again_only_if_something_on_it_has_changed(tmp_path, read, rendered):
    rows = records(40)
    build(tmp_path, rows)
    rendered.clear()
    build(tmp_path, rows)
    assert not rendered
    build(tmp_path, [*rows, ODD])
    assert "Re Quagga" in rendered
    assert len(rendered) < 20
    assert is_as_without_the_cache(tmp_path)


@pytest.mark.parametrize("change", ["date", "notice", "own template", "our template"])
def test_a_change_to_every_page_reaches_them_all(tmp_path, read, rendered, monkeypatch, change):
    rows, settings, template = records(40), 'templates = "own"', tmp_path / "own/decision.html"
    template.parent.mkdir()
    template.write_text("before")
    build(tmp_path, rows, settings)
    rendered.clear()
    if change == "date":
        rows = [*rows, {**ODD, "date": "2099-01-01"}]
    elif change == "notice":
        settings += '\nnotice = "Closed on Sundays"'
    elif change == "own template":
        template.write_text("after")
    else:
        monkeypatch.setattr(documents, "templates_version", lambda: "another")
    build(tmp_path, rows, settings)
    assert len(rendered) == len(rows)


@pytest.mark.parametrize("folder", ["search/cases/settled", "search/cases/texts", "documents/cases"])
def test_an_edited_file_is_not_carried_over(tmp_path, folder):
    build(tmp_path, records(9))
    before = contents(tmp_path / "site")
    one, other, *_ = (tmp_path / "site" / folder).iterdir()
    one.write_bytes(other.read_bytes())
    other.write_bytes(other.read_bytes() + b"alert(1)")
    build(tmp_path, records(9))
    assert contents(tmp_path / "site") == before


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        ([], ""),
        ([ODD], 'withhold = ["odd"]'),
        ([{**ODD, "title": "Re A", "text": "The tenant has left."}], ""),
    ],
    ids=["deleted", "withheld", "redacted"],
)
def test_what_leaves_the_site_leaves_the_cache(tmp_path, read, rows, settings):
    build(tmp_path, [ODD, *records(30)])
    assert b"zebroid" in cached(tmp_path)
    build(tmp_path, [*rows, *records(30)], settings)
    assert b"zebroid" not in cached(tmp_path)
    assert b"quagga" not in cached(tmp_path)
    read.clear()
    build(tmp_path, [*rows, *records(30)], settings)
    assert set(read) <= {"odd"}
    assert is_as_without_the_cache(tmp_path)


def test_the_cache_holds_nothing_that_is_masked(tmp_path, read):
    named = {"id": "named", "text": "被告陳大文於民國九十四年間竊取他人之機車。陳大文坦承不諱。"}
    build(tmp_path, [ODD, named], "mask = false")
    assert b"0400" in cached(tmp_path)
    assert "陳大文".encode() in cached(tmp_path)
    build(tmp_path, [ODD, named, *records(30)], "mask_names = true")
    assert b"zebroid" in cached(tmp_path)
    assert b"0400 " not in cached(tmp_path)
    assert "陳大文".encode() not in cached(tmp_path)


def test_no_masked_name_can_be_guessed_from_a_pages_hash(tmp_path, read):
    build(tmp_path, [{"id": "named", "text": "被告王小明於警詢時坦承竊盜。"}], "mask_names = true")
    assert b"named.html" not in cached(tmp_path)
    build(tmp_path, [{"id": "named", "text": "被告王小明於警詢時坦承竊盜。"}])
    assert b"named.html" in cached(tmp_path)


def test_another_version_of_mapsite_reads_everything_again(tmp_path, read, monkeypatch):
    build(tmp_path, records(9))
    monkeypatch.setattr(stock, "code_version", lambda: "next")
    build(tmp_path, records(9))
    assert len(read) == 18


@pytest.mark.parametrize("suffix", ["texts", "words", "receipts"])
@pytest.mark.parametrize("harm", [os.remove, lambda path: path.write_bytes(path.read_bytes()[:-1] + b"x")])
def test_a_damaged_cache_only_costs_time(tmp_path, read, suffix, harm):
    build(tmp_path, records(30))
    before = contents(tmp_path / "site")
    harm(next((tmp_path / ".site.cache").glob(f"*.{suffix}")))
    build(tmp_path, records(30))
    assert 30 < len(read) < 60
    assert contents(tmp_path / "site") == before


def test_a_pickle_in_the_cache_is_not_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    build(tmp_path, records(9))
    for path in (tmp_path / ".site.cache").iterdir():
        write_sealed(path, pickle.dumps(Trap()))
    assert build(tmp_path, records(9)).documents == 9
    assert not (tmp_path / "ran").exists()


def test_a_link_in_the_caches_place_is_replaced_and_its_folder_spared(tmp_path):
    thesis = write_records(tmp_path / "mine/thesis.txt", [])
    (tmp_path / ".site.cache").symlink_to(thesis.parent)
    build(tmp_path, records(3))
    assert list(thesis.parent.iterdir()) == [thesis]


def test_a_build_without_the_cache_deletes_it(tmp_path):
    build(tmp_path, records(3))
    build(tmp_path, records(3), cache=False)
    assert not (tmp_path / ".site.cache").exists()


def test_a_result_is_remembered_for_as_long_as_builds_ask_for_it(tmp_path):
    def one_build(key, result):
        (tmp_path / "scratch").mkdir()
        cache = Cache(tmp_path / "cache", tmp_path / "scratch")
        answer = cache.remembered(key, bytes, lambda: result)
        cache.renew()
        shutil.rmtree(cache.scratch)
        return answer

    steps = [("a", b"1"), ("a", b"2"), ("b", b"3"), ("a", b"4")]
    assert [one_build(*step) for step in steps] == [b"1", b"1", b"3", b"4"]


def test_a_withheld_judgments_list_of_citations_leaves_the_cache(tmp_path, read):
    for name in ("Quagga", "Okapi"):
        head = f"<case><name>Re {name} [2031] FCA {len(name)}</name>"
        cited = f"<citations><class>applied</class><tocase>{name} v Elk [2030] FCA 9</tocase></citations>"
        (tmp_path / f"list-{name}.xml").write_text(head + cited)
        text = '<sentence id="s0">The appeal is dismissed.</sentence>' * 200
        (tmp_path / f"{name}.xml").write_text(f"{head}<sentences>{text}</sentences>")
    (tmp_path / "mapsite.toml").write_text('withhold = ["Quagga"]\n[[collections]]\nsources = ["."]')
    mapsite.build(tmp_path, tmp_path / "site", workers=1)
    assert b"okapi v elk" in cached(tmp_path)
    assert b"quagga" not in cached(tmp_path)
