"""Reading on a real cluster of worker processes on loopback."""

import os

import pytest

import pocherk
from pocherk.present.wording import wording_in
from pocherk.reading import loader, workers

distributed = pytest.importorskip("distributed")
ANY_PORT = "127.0.0.1:0"


@pytest.fixture(scope="module")
def client():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": ANY_PORT}
    with distributed.LocalCluster(n_workers=2, **options) as local, local.get_client() as client:
        yield client


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(loader, "BATCH_BYTES", 25_000)


def test_the_command_gives_the_local_result(client, cli, examples):
    command = ("delta", examples / "known", "--json")
    remote = cli(*command, "--scheduler", client.scheduler.address)
    assert (remote.exit_code, remote.stdout) == (0, cli(*command).stdout)


def test_a_worker_killed_midway_loses_nothing(client, examples, tmp_path):
    mark, home = tmp_path / "killed", os.getpid()
    trigger = (examples / "known/Gossip_Market.txt").read_text("utf-8")[:60]

    def split(text):
        if os.getpid() != home and text.startswith(trigger) and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), 9)
        return text.split()

    remote = pocherk.load(examples / "known", tokenizer=split, scheduler=client)
    local = pocherk.load(examples / "known", tokenizer=split)
    assert mark.exists() and (remote, remote.entries) == (local, local.entries)


def test_bad_files_are_named_from_the_workers(client, tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(pocherk.PocherkError, match=r"empty\.txt: is empty") as caught:
        pocherk.load(tmp_path, scheduler=client)
    assert wording_in("ru").text(caught.value.errors[0].problem).startswith("файл пуст")


def test_a_scheduler_without_workers_is_an_error(examples, monkeypatch):
    monkeypatch.setattr(workers, "WAIT_FOR_WORKER_SECONDS", 0.2)
    with (
        distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address=ANY_PORT
        ) as empty,
        pytest.raises(pocherk.PocherkError, match="No Dask scheduler with a worker"),
    ):
        pocherk.load(examples / "known", scheduler=empty.scheduler_address)
