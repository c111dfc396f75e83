import os
from pkgutil import resolve_name

import pytest
from distributed import Client, LocalCluster
from libraries import contents, records, write_records

import mapsite
from mapsite import cluster
from mapsite.catalogue import intake


@pytest.fixture(scope="module")
def scheduler():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        yield local.scheduler_address


def test_a_cluster_builds_the_same_site(tmp_path, scheduler, monkeypatch):
    monkeypatch.setattr(intake, "CRATE_BYTES", 9000)
    monkeypatch.chdir(tmp_path)  # where the workers don't stand
    for row in records(40):
        write_records(tmp_path / f"cases/{row['id']}.json", [row])
    mapsite.build("cases", "here", workers=1)
    mapsite.build("cases", "there", scheduler=scheduler)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")
    with Client(scheduler) as client:
        for step in ("sources.formats:_imported", "render.templating:environment"):
            uses = client.run(lambda name: resolve_name(name).cache_info().currsize, f"mapsite.{step}")
            assert any(uses.values())


def test_workers_with_another_mapsite_are_refused(tmp_path, scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "code_version", os.getpid)
    with pytest.raises(mapsite.MapsiteError, match="another version"):
        mapsite.build(
            write_records(tmp_path / "cases.jsonl", records(3)), tmp_path / "site", scheduler=scheduler
        )


def test_workers_that_do_not_see_the_folder_are_refused(tmp_path, scheduler):
    with (
        pytest.raises(mapsite.MapsiteError, match="shared disk"),
        cluster.cluster_workers(scheduler, tmp_path / "elsewhere"),
    ):
        pass
