"""Compiled code is kept whole, and a page is usable while it is being made."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from filelock import FileLock
from harness import wait_until
from stacked import MAY_KNOCK, stacked_match

from gin_core.analysis import warmup
from gin_core.analysis.pacing import cores
from gin_core.app import compiling
from gin_core.app.compiling import Compilation, compile_engine
from gin_core.kernels import jit
from gin_core.kernels.table.bits import card_points
from gin_core.text import say
from gin_widgets.shell import App

DAMAGE = {
    "cut short": lambda code: code[: len(code) // 2],
    "emptied": lambda code: b"",
    "zeroed": lambda code: bytes(len(code)),
    "one bit flipped": lambda code: code[:300] + bytes([code[300] ^ 1]) + code[301:],
}
NOVICE_DEAL = """
from gin_core import STANDARD
from gin_core import Deal
from gin_core import bot
from gin_core.kernels.policy import learned, players
from gin_core.rules.match import shuffled_deck
deal = Deal.from_deck(STANDARD, shuffled_deck(1))
while not deal.result:
    deal = deal.play(bot("novice")(deal.view(deal.to_move)))
assert not learned.rank_moves.signatures and not players.policy_move.signatures
"""
# With no compiler and no kernel's body, only the wrappers that the compile has left can answer.
FROM_WRAPPERS = """
import inspect, pkgutil, re
from importlib import import_module
from gin_core.analysis import warmup
from gin_core.kernels.jit import Kernel
Kernel._body = None
for step in (warmup.for_the_table, *warmup.FOR_SEARCHES, warmup.for_later):
    step()
missed = set()
for package in (import_module(f"gin_core.{name}") for name in ("rules", "analysis", "reasons", "tutor")):
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        module = import_module(found.name)
        for first, second in re.findall(r"(\\w+)(?:\\.(\\w+))?", inspect.getsource(module)):
            named = getattr(module, first, None)
            named = getattr(named, second, None) if inspect.ismodule(named) else named
            if isinstance(named, Kernel) and not named.signatures:
                missed.add(named.__name__)
assert not missed, missed
"""
COMPILE = (sys.executable, "-m", "gin_core.app.compiling")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, which `_compile` fills with one small kernel."""
    for module in (jit, compiling):
        monkeypatch.setattr(module, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(compiling, "_compile", lambda: jit.kernel(card_points.py_func)(0))
    return tmp_path


@pytest.fixture
def compile_at(monkeypatch):
    """Holds the compile at `.percent`, until that is set to None."""
    state = SimpleNamespace(percent=40)
    monkeypatch.setattr(Compilation, "poll", lambda self: state.percent)
    monkeypatch.setattr("gin_widgets.kit.runner.POLL_SECONDS", 0.01)
    yield state
    state.percent = None


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_of_compiled_code_is_made_again(cache, damage):
    assert jit.kernel(card_points.py_func)(12) == 10
    body, wrapper = cache.glob("*.code")
    for file in (body, wrapper):
        file.write_bytes(DAMAGE[damage](file.read_bytes()))

    mending, later = jit.kernel(card_points.py_func), jit.kernel(card_points.py_func)

    assert (mending(12), later(12)) == (10, 10)
    assert (len(mending.stats.cache_hits), len(later.stats.cache_hits)) == (0, 1)


@pytest.mark.parametrize("spoil", [os.remove, lambda file: os.truncate(file, 9)])
def test_the_compile_shows_again_only_when_a_file_is_lost_or_cut_short(cache, capsys, spoil):
    def announced():
        compile_engine("en")
        return say("server.compiling", "en") in capsys.readouterr().err

    assert [announced(), announced()] == [True, False]
    spoil(*cache.glob("wrapper*.code"))
    assert [announced(), announced()] == [True, False]


def test_a_page_follows_the_compile_of_another_process_and_starts_none(cache, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    following = Compilation()

    with FileLock(cache / "lock"):
        assert following.poll() == 0
    compile_engine("en")

    assert following.poll() is None


def test_nobody_waits_for_a_compile_that_has_failed(cache, monkeypatch):
    start, started = subprocess.Popen, []

    def failing(command, **streams):
        started.append(start([sys.executable, "-c", "raise SystemExit(1)"], **streams))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", failing)
    compilation = Compilation()

    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda _: wait_until(lambda: compilation.poll() is None), range(4)))

    assert len(started) == 1


@pytest.fixture
def lead(cache, monkeypatch):
    """Runs the leader's steps on so many cores, and returns what happened. A helper takes a part and dies."""
    events = []

    def step(name):
        def run():
            events.append(f"{name}, page let go" if Compilation().poll() is None else name)

        run.__name__ = name
        return run

    def helper(*_arguments):
        events.append(f"helper takes {next(compiling._untaken(cache)).__name__}")
        return SimpleNamespace(wait=lambda: 1)

    def run(cores):
        monkeypatch.setattr(compiling, "cores", lambda: cores)
        with FileLock(cache / "lock"):
            for each in compiling._steps(cache):
                each()
        return events

    monkeypatch.setattr(warmup, "for_the_table", step("table"))
    monkeypatch.setattr(warmup, "FOR_SEARCHES", tuple(map(step, "abc")))
    monkeypatch.setattr(warmup, "for_later", step("later"))
    monkeypatch.setattr(compiling, "import_module", lambda name: None)
    monkeypatch.setattr(compiling, "_spawn", helper)
    return run


@pytest.mark.parametrize(
    ("cores", "shared"),
    [
        (1, ["table", "a", "b", "c"]),
        (2, ["table", "helper takes a", "b", "c"]),
        (3, ["helper takes a", "table", "helper takes b", "c"]),
        (64, ["helper takes a", "helper takes b", "table", "c"]),
    ],
)
def test_the_table_comes_first_the_cores_share_the_searches_and_no_page_awaits_the_rest(lead, cores, shared):
    assert lead(cores) == [*shared, "a", "b", "c", "later, page let go"]


def test_the_compile_leaves_whole_code_for_every_kernel_that_play_and_analysis_call():
    compile_engine("en")

    subprocess.run([sys.executable, "-c", FROM_WRAPPERS], check=True)


@pytest.mark.full_only
@pytest.mark.skipif(sys.platform != "linux" or cores() < 2, reason="needs XDG_CACHE_HOME, and a helper")
def test_a_killed_compile_takes_its_helpers_with_it_and_two_more_at_once_finish_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    leader = psutil.Popen(COMPILE)
    wait_until(lambda: list(tmp_path.rglob("_worlds")), 600)
    helpers = leader.children()
    assert helpers

    leader.kill()
    leader.wait()
    _, left = psutil.wait_procs(helpers, timeout=3)
    assert [each.status() for each in left] == [psutil.STATUS_ZOMBIE] * len(left)
    assert not list(tmp_path.rglob("receipt"))

    assert [each.wait() for each in [subprocess.Popen(COMPILE), subprocess.Popen(COMPILE)]] == [0, 0]
    subprocess.run([sys.executable, "-c", FROM_WRAPPERS], check=True)


def test_a_deal_against_novice_does_not_need_the_policy():
    subprocess.run([sys.executable, "-c", NOVICE_DEAL], check=True)


def waiting_at(percent):
    return say("shell.compiling", "en", percent=percent)


def test_novice_plays_during_the_compile_and_what_waits_says_so(context, store, compile_at):
    store.start(stacked_match(MAY_KNOCK), level="novice")
    context.prefer(pace="fast")
    play = App(context).screens["play"]

    play.coach.hint()
    compile_at.percent = 70
    wait_until(lambda: waiting_at(70) in play.coach.state["html"])
    assert waiting_at(70) in play.panels.knock.status.value
    play.table.press("discard", "Kd")
    wait_until(lambda: not play.game.opponent_to_move)

    compile_at.percent = None
    context.wait()
    assert not play.panels.knock.status.value.count("First run")


def test_a_stronger_opponent_waits_for_the_compile_and_then_moves(context, store, compile_at):
    store.set_setting("side_panels", False)
    store.start(stacked_match(MAY_KNOCK), level="strong")
    context.prefer(pace="fast")
    play = App(context).screens["play"]

    play.table.press("discard", "Kd")
    compile_at.percent = 70
    wait_until(lambda: waiting_at(70) in play.table.state["prompt"])
    assert play.game.opponent_to_move

    compile_at.percent = None
    context.wait()
    assert not play.game.opponent_to_move


@pytest.mark.parametrize(("last", "opened"), [("review", {"play", "review"}), ("play", {"play"})])
def test_a_screen_that_needs_the_engine_opens_when_it_is_there_unless_left(
    context, store, compile_at, last, opened
):
    store.set_setting("side_panels", False)
    app = App(context)

    app.go("analyze")
    app.go("review", tab="practice")
    assert set(app.screens) == {"play"}
    if last == "play":
        app.go("play")
    compile_at.percent = None
    context.wait()

    assert (set(app.screens), app.current) == (opened, last)
    assert [name for name, screen in app.screens.items() if screen.layout.display is None] == [last]
