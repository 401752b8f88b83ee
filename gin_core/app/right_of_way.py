"""Who gets the cores: clicks first, then the searches that someone is waiting for, then background work.

A server's kernels map one small file, in which each says until when it is answering a click, and until when
it is searching. A search looks there before each block of worlds. The times run out by themselves, so a
kernel that is killed holds nobody up.

The system's priorities would not do. Linux ignores them between sessions, and each kernel has its own; and a
thread that is put behind while it holds the GIL stalls the clicks of its own kernel.
"""

import mmap
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from gin_core.analysis.pacing import PACE, Pace, cores

BOARD = "GIN_TUTOR_BOARD"  # the file's path, in the kernels of a server
SLOTS = 251  # A prime, since Windows counts process ids in fours. Two kernels in one slot count as one.
BOARD_BYTES = 2 * SLOTS * 8

LONGEST_CLICK = 0.5  # seconds; a handler that takes longer goes on without the right of way
PRESS = 0.2  # from a finger's touch to the click that its lifting makes
REPAINT = 0.08  # for a handler's changes to pass through the server and be drawn
BETWEEN_BLOCKS = 0.1  # A search that has begun no block for this long is taken to be over.
LOOK_AGAIN = 0.01
# However many people click, a search waits no longer than this many seconds and this share of its time.
GRACE, MOST_WAITING = 0.25, 0.75


def make_board(folder: Path) -> Path:
    """Return the file for a server's kernels to share. It is made anew if the system has cleared it away."""
    path = folder / "right-of-way"
    if not path.exists():
        path.write_bytes(bytes(BOARD_BYTES))
    return path


class RightOfWay:
    """One kernel's place on the board. Without a file, the kernel is alone on it."""

    def __init__(self, board: str | Path | None, process: int) -> None:
        if board:
            with Path(board).open("r+b") as file:
                memory = mmap.mmap(file.fileno(), BOARD_BYTES)
        else:
            memory = mmap.mmap(-1, BOARD_BYTES)
        times = memoryview(memory).cast("d")
        self._clicks, self._searches = times[:SLOTS], times[SLOTS:]
        self._slot = process % SLOTS
        self._playing: set[int] = set()  # this kernel's threads that are within a block

    @staticmethod
    @cache
    def shared() -> "RightOfWay":
        """Return this process's own."""
        return RightOfWay(os.environ.get(BOARD), os.getpid())

    @property
    def idle_seconds(self) -> float:
        """How long ago this kernel last answered a click."""
        return time.monotonic() - self._clicks[self._slot]

    def expect_click(self) -> None:
        """Clear the way for a click that has not come yet. Blocks already begun then end before it does."""
        self._clicks[self._slot] = time.monotonic() + PRESS

    @contextmanager
    def click(self) -> Iterator[None]:
        """Hold back other kernels' searches, and all background work, until this has been drawn."""
        self._clicks[self._slot] = time.monotonic() + LONGEST_CLICK
        try:
            yield
        finally:
            self._clicks[self._slot] = time.monotonic() + REPAINT

    @contextmanager
    def working(self, *, background: bool) -> Iterator[Callable[[], None]]:
        """Have this thread's searches give way. Yield a function by which its other work does so too."""
        pace = _Background(self) if background else _Awaited(self)

        def give_way() -> None:
            with pace.block():
                pass

        token = PACE.set(pace)
        try:
            yield give_way
        finally:
            PACE.reset(token)

    def is_quiet(self) -> bool:
        """Return whether no kernel is answering a click or searching."""
        return max(max(self._clicks), max(self._searches)) <= time.monotonic()

    def ask_for_core(self) -> bool:
        """Say that this kernel is searching, and return whether one more block would delay no click.

        Its own clicks do not count: a lone user's search goes as fast as it can.
        """
        now = time.monotonic()
        self._searches[self._slot] = now + BETWEEN_BLOCKS
        if max(0, *self._clicks[: self._slot], *self._clicks[self._slot + 1 :]) <= now:
            return True
        searching = sum(until > now for until in self._searches)
        return len(self._playing) < (cores() - 1) // searching  # The searches share all cores but one.

    def let_clicks_pass(self) -> None:
        """Wait a moment at most for others' clicks, before a change to the page that nobody clicked for."""
        due = time.monotonic() + GRACE
        while not self.ask_for_core() and time.monotonic() < due:
            time.sleep(LOOK_AGAIN)

    @contextmanager
    def on_core(self) -> Iterator[None]:
        self._playing.add(threading.get_ident())
        try:
            yield
        finally:
            self._playing.discard(threading.get_ident())


class _Awaited(Pace):
    """The pace of a search that a person is waiting for."""

    def __init__(self, way: RightOfWay) -> None:
        self._way, self._began, self._waited = way, time.monotonic(), 0.0
        self._gate = threading.Lock()  # One worker at a time looks, and counts the wait.

    @contextmanager
    def block(self) -> Iterator[None]:
        with self._gate:
            while not self._way.ask_for_core() and self._is_patient():
                asleep = time.monotonic()
                time.sleep(LOOK_AGAIN)
                self._waited += time.monotonic() - asleep
        with self._way.on_core():
            yield

    def _is_patient(self) -> bool:
        return self._waited < GRACE + MOST_WAITING * (time.monotonic() - self._began)


class _Background(Pace):
    """One core, while nothing else wants any."""

    workers = 1

    def __init__(self, way: RightOfWay) -> None:
        self._way = way

    @contextmanager
    def block(self) -> Iterator[None]:
        while not (self._way.is_quiet() or self.kept_waiting):
            time.sleep(4 * LOOK_AGAIN)
        yield
