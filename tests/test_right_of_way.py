"""Clicks go before other kernels' searches, and both before background work. The clock is simulated."""

import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest
from harness import wait_until
from stacked import MAY_KNOCK, stacked_match

from gin_core.analysis.assess import assess, forget
from gin_core.analysis.pacing import PACE
from gin_core.app import right_of_way
from gin_core.app.right_of_way import GRACE, LONGEST_CLICK, MOST_WAITING, REPAINT, RightOfWay, make_board

pytestmark = pytest.mark.few_worlds
VIEW = stacked_match(MAY_KNOCK).deal.view(0)


class Clock:
    """Moves only when it is slept on."""

    def __init__(self):
        self.now, self.on_sleep = 1000.0, lambda: None

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        self.on_sleep()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(right_of_way, "time", clock := Clock())
    monkeypatch.setattr(right_of_way, "cores", lambda: 1)
    return clock


@pytest.fixture
def kernels(tmp_path):
    board = make_board(tmp_path)
    return [RightOfWay(board, process) for process in range(3)]


def click(kernel):
    with kernel.click():
        pass


def wait_of(kernel, clock, *, background=False):
    began = clock.now
    with kernel.working(background=background) as give_way:
        give_way()
    return clock.now - began


def test_a_search_waits_for_anothers_click_to_be_drawn_and_gives_the_same_answer(clock, kernels):
    forget()
    alone, began = assess(VIEW).candidates, clock.now
    forget()
    click(kernels[1])

    with kernels[0].working(background=False):
        assert assess(VIEW).candidates == alone
    assert clock.now - began == pytest.approx(REPAINT, abs=0.02)


def test_a_lone_users_search_never_waits(clock, kernels):
    with kernels[0].click():
        assert wait_of(kernels[0], clock) == 0


def test_background_work_waits_for_its_own_pages_clicks_and_for_any_search(clock, kernels):
    click(kernels[0])
    assert wait_of(kernels[0], clock, background=True) >= REPAINT
    for searching in kernels[:2]:
        searching.ask_for_core()
        assert wait_of(kernels[0], clock, background=True) > 0
    assert wait_of(kernels[0], clock, background=True) == 0


def test_a_class_that_never_stops_clicking_cannot_starve_a_search(clock, kernels):
    clock.on_sleep, began = lambda: click(kernels[1]), clock.now

    with kernels[0].working(background=False) as give_way:
        for _ in range(100):
            clock.sleep(0.01)
            give_way()

    assert 2 < clock.now - began < 1 / (1 - MOST_WAITING) + 1.1


def test_cores_that_a_click_does_not_need_are_shared_among_the_searches(clock, kernels, monkeypatch):
    monkeypatch.setattr(right_of_way, "cores", lambda: 3)
    click(kernels[2])

    with kernels[0].on_core():
        assert kernels[0].ask_for_core() and kernels[1].ask_for_core()
        assert not kernels[0].ask_for_core()


def test_a_kernel_that_dies_in_a_click_is_seen_from_another_process_and_holds_nobody_for_long(
    tmp_path, clock
):
    board = make_board(tmp_path)
    code = f"""if True:
        import os, time
        from gin_core.app.right_of_way import RightOfWay
        time.monotonic = lambda: {clock.now}
        with RightOfWay({str(board)!r}, 1).click():
            os._exit(0)"""
    subprocess.run([sys.executable, "-c", code], check=True)

    assert wait_of(RightOfWay(board, 2), clock, background=True) == pytest.approx(LONGEST_CLICK, abs=0.05)


def test_background_work_hurries_when_its_own_page_wants_the_same_search(kernels, monkeypatch):
    forget()
    paces, answers = [], []
    monkeypatch.setattr(kernels[0], "is_quiet", lambda: paces.append(PACE.get()) or bool(answers))

    def grade():
        with kernels[0].working(background=True):
            assess(VIEW, worlds=32)

    with ExitStack() as stack:
        (thread := threading.Thread(target=grade)).start()
        stack.callback(thread.join)
        wait_until(lambda: paces)
        answers.append(assess(VIEW, worlds=32))

    assert answers[0].done and paces[0].workers == 1


def test_a_move_of_alins_waits_for_anothers_click_but_only_a_moment(context, clock, kernels, monkeypatch):
    monkeypatch.setattr(RightOfWay, "shared", lambda: kernels[0])
    clock.on_sleep, began, shown = lambda: click(kernels[1]), clock.now, []
    click(kernels[1])

    context.runner().start(lambda: None, lambda _move: shown.append(clock.now - began), light=True)
    context.wait()

    assert shown == [pytest.approx(GRACE, abs=0.02)]


def test_a_handler_or_a_fingers_touch_is_a_click_and_a_heartbeat_is_not(context, clock, kernels, monkeypatch):
    monkeypatch.setattr(RightOfWay, "shared", lambda: kernels[0])

    context.page.receive({"type": "ping"})
    assert kernels[1].ask_for_core()
    for act in (context.guard(lambda: None), lambda: context.page.receive({"type": "press"})):
        act()
        assert not kernels[1].ask_for_core()
        clock.sleep(LONGEST_CLICK)
        assert kernels[1].ask_for_core()
