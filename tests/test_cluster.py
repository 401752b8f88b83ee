"""Studies, the arena and experiments give the same results here and on a Dask cluster."""

import json
import threading

import pytest
from distributed import Client, LocalCluster

from gin_core import bot, compare, simulate
from gin_core.app.cli import main


@pytest.fixture(scope="module")
def scheduler():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster:
        yield cluster.scheduler_address


def printed(capsys, *arguments):
    assert main([*arguments, "--seed", "5", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.full_only
def test_a_study_is_the_same_in_one_thread_in_processes_and_on_a_cluster(capsys, scheduler):
    study = ("study", "--deals", "60")
    here = printed(capsys, *study, "--workers", "1")

    assert here["measures"]["outs/all"] and here["measures"]["cost/strong/rule"]
    assert printed(capsys, *study, "--workers", "2") == here
    assert printed(capsys, *study, "--scheduler", scheduler) == here


def test_the_arena_is_the_same_here_and_on_a_cluster(capsys, scheduler):
    arena = ("arena", "strong", "casual", "--matches", "120", "--rules", "oklahoma")
    here, there = printed(capsys, *arena), printed(capsys, *arena, "--scheduler", scheduler)

    assert here["matches"] == 120
    assert {**there, "seconds": 0} == {**here, "seconds": 0}


def test_a_lambda_is_measured_the_same_here_and_on_a_cluster(scheduler):
    mine, lock = bot("casual", knock=lambda view: view.turn < 6), threading.Lock()

    with Client(scheduler, set_as_default=False) as client:
        assert compare(mine, "casual", deals=70, executor=client) == compare(mine, "casual", deals=70)
        assert simulate(mine, deals=50, executor=client.get_executor()).equals(simulate(mine, deals=50))
        with pytest.raises(ValueError, match=r"(?s)<lambda> returned None.*手牌："):
            simulate(lambda view: None, deals=1, executor=client)
        with pytest.raises(ValueError, match="cannot be copied"):
            simulate(lambda view: lock, deals=1, executor=client)
