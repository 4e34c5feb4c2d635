"""Builds on a real Dask cluster, whose workers are processes on this machine."""

import json
import os
import socket
import time
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

import lexema
from lexema.cli import main
from lexema.corpus.errors import WorkerError
from lexema.derived import cluster as clusters
from lexema.extractor import parallel
from lexema.extractor.parallel import Shuffle

distributed = pytest.importorskip("distributed", reason="the extra `dask` is not installed")
SAMPLE = Path(__file__).parents[3] / "sample_corpus"
ALL = ["candidate", "predicted"]


def start_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=100,
    )


@pytest.fixture(scope="module")
def client():
    with start_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def address(client):
    """The work is cut so small that there are many blocks and partitions, and words are split."""
    client.wait_for_workers(2, timeout=60)
    with patch.multiple(parallel, BLOCK_SIZE=5000, PARTITION_SIZE=2000, HEAVY_FROM=0.5):
        yield client.scheduler.address


def outcome(laws):
    terms = [(t.term, t.frequency, t.score, t.status) for t in laws.terms.list(ALL, limit=0)]
    pages = [laws.search(query, limit=0) for query in ("crime", '"de contas"', "milit*")]
    return terms, [(page.hits, page.suggestions) for page in pages]


def tasks_run(client):
    """By function: how many of its tasks have ended."""
    return client.run_on_scheduler(
        lambda dask_scheduler: {
            name: prefix.state_counts["memory"]
            for name, prefix in dask_scheduler.task_prefixes.items()
        }
    )


def test_a_cluster_builds_what_one_machine_does(sample, address, client, tmp_path):
    done = CliRunner().invoke(main, ["-c", tmp_path, "index", str(SAMPLE), "--scheduler", address])
    assert done.exit_code == 0, done.output
    with lexema.Collection(tmp_path) as laws:
        assert outcome(laws) == outcome(sample)
    steps = """write_segment write_piece map_windows reduce_windows map_block reduce_partition
        observe update_segment"""
    ran = tasks_run(client)
    assert {step for step, count in ran.items() if count > 1} >= set(steps.split()), ran


@pytest.mark.parametrize("method", ["ranked", "senta"])
def test_a_cluster_extracts_what_one_machine_does(address, method):
    command = ["extract", str(SAMPLE / "leis"), "--method", method, "--json"]
    local, remote = (
        json.loads(CliRunner().invoke(main, command + more).stdout)
        for more in ([], ["--scheduler", address])
    )
    assert len(local) > 100
    assert remote == local


def test_the_terms_are_the_same_when_workers_are_killed(sample, address, client, tmp_path):
    def arm(flag=tmp_path / "died"):
        """On each worker: the first to send frequencies dies with its file half written."""
        send = Shuffle.send

        def dying(shuffle, sender, parcels):
            def watched():
                for parcel in parcels:
                    yield parcel
                    if "frequencies" in shuffle.folder.name and not flag.exists():
                        flag.write_text(str(os.getpid()), "ascii")
                        os._exit(1)

            send(shuffle, sender, watched())

        Shuffle.send = dying

    client.run(arm)
    before, killed = set(client.run(os.getpid).values()), []

    def progress(stage, done, total):
        if (stage, done) == ("Selecting n-grams", 1):
            killed.append(min(client.run(os.getpid).values()))
            os.kill(killed[0], 9)

    with lexema.Collection(tmp_path / "laws", progress=progress) as laws:
        laws.index(SAMPLE, scheduler=address)
        assert int((tmp_path / "died").read_text("ascii")) in before
        assert killed
        assert outcome(laws) == outcome(sample)


def test_workers_get_the_real_path_of_a_linked_cache(address, tmp_path):
    (tmp_path / "laws").mkdir()
    (tmp_path / "shared").mkdir()
    link = tmp_path / "laws" / "lexema-cache"
    link.symlink_to(tmp_path / "shared")

    def progress(stage, done, total):
        """The workers' machines have no such link."""
        if stage == "Indexing words":
            link.unlink(missing_ok=True)

    with lexema.Collection(tmp_path / "laws", progress=progress) as laws:
        laws.index(SAMPLE / "leis", scheduler=address)
        assert laws.search("crime").total > 0
    assert not link.exists()


def test_a_worker_without_the_folder_is_named(address, tmp_path):
    with clusters.open_cluster(address) as pool, pool(tmp_path) as (submit, _):
        with patch.object(Path, "write_bytes"):  # as if it were written where workers cannot see
            task = submit(abs, -1)
        with pytest.raises(WorkerError, match="Every worker needs that folder"):
            task.result()


def test_another_version_on_a_worker_is_refused(address, tmp_path):
    with clusters.open_cluster(address) as pool, pool(tmp_path) as (submit, _):
        assert submit(abs, -1).result() == 1
        with patch.object(clusters, "code_fingerprint", return_value=0):
            task = submit(abs, -1)
        with pytest.raises(WorkerError, match="another version"):
            task.result()


def test_a_cluster_that_loses_its_workers_or_scheduler_says_so(tmp_path):
    with (
        patch.multiple(clusters, PATIENCE_SECONDS=0.5, POLL_SECONDS=0.1, CONNECT_SECONDS=1),
        start_cluster(1) as cluster,
        clusters.open_cluster(cluster.scheduler_address) as pool,
        pool(tmp_path) as (submit, _),
    ):
        cluster.sync(cluster.workers[0].close)
        task = submit(time.sleep, 0)
        with pytest.raises(WorkerError, match="has no workers"):
            task.result()
        cluster.close()
        with pytest.raises(WorkerError, match="is gone"):
            task.result()


class OnlyInstalledHere:
    def __call__(self, fingerprint):
        pass

    def __reduce__(self):
        return exec, (f"import os; os.getpid() == {os.getpid()} or __import__('absent')",)


def test_a_worker_that_cannot_import_lexema_is_reported(address):
    with (
        patch.object(clusters, "_require_code", OnlyInstalledHere()),
        pytest.raises(WorkerError, match=r"Is it installed there.*absent"),
    ):
        lexema.extract(["crime militar"], scheduler=address)


@pytest.mark.parametrize("wrong", ["", "tcp://127.0.0.1:port", "what://127.0.0.1:1", None])
def test_a_wrong_address_is_reported_before_anything_changes(wrong, tmp_path):
    with socket.socket() as unused, patch.object(clusters, "CONNECT_SECONDS", 0.3):
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}" if wrong is None else wrong
        with lexema.Collection(tmp_path) as laws:
            with pytest.raises(lexema.LexemaError, match="scheduler"):
                laws.index(SAMPLE, scheduler=address)
            with pytest.raises(lexema.LexemaError, match="empty"):
                laws.search("crime")
