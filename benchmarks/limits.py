"""How soon oversized input is refused and a long history opens. Run through reliability.py."""

import subprocess
import time
from statistics import median

import pytest
from harness import COMMAND
from played import played_match

from gin_core.app.store import Store
from gin_core.app.store.reviews import catch_up
from gin_core.formats import decoding, record
from gin_core.typed import moves
from gin_widgets.kit.context import Context
from gin_widgets.review import ReviewScreen

LIMITS = {"analyze": moves.MOST_CHARACTERS, "review": record.MOST_CHARACTERS}
OPENINGS = {"analyze": "hand: ", "review": "gin-tutor record 1\nrules: "}


@pytest.mark.parametrize("command", LIMITS)
def test_input_at_and_past_the_limits_is_refused_within_two_seconds(command, tmp_path, record_property):
    opening, limit = OPENINGS[command], LIMITS[command]
    sizes = (limit - len(opening), limit + 1, decoding.MOST_BYTES // 3, 100 * decoding.MOST_BYTES)
    path, times = tmp_path / "input.txt", []
    for size in sizes:
        for filler in ("As ", "黑桃", " ", "\n", "1", ":"):
            path.write_text(opening + filler * (size // len(filler)), encoding="utf-8")
            began = time.perf_counter()
            done = subprocess.run([*COMMAND, command, path], capture_output=True, encoding="utf-8")
            times.append(time.perf_counter() - began)
            assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    path.unlink()

    assert max(times) < 2
    record_property(f"Slowest refusal by `{command}`", f"{max(times):.1f} s, of {len(times)} files")


def grow(store, count):
    """Copy the first match, with its deals and its review, until there are `count`."""
    with store.transaction(write=True) as db:
        columns = ", ".join(row["name"] for row in db.execute("PRAGMA table_info(matches)") if not row["pk"])
        for _ in range(count - db.execute("SELECT count(*) FROM matches").fetchone()[0]):
            new = db.execute(
                f"INSERT INTO matches ({columns}) SELECT {columns} FROM matches LIMIT 1"
            ).lastrowid
            for table in ("deals", "reviews", "decisions", "tallies"):
                rest = ", ".join(
                    row["name"] for row in db.execute(f"PRAGMA table_info({table})") if row["cid"]
                )
                db.execute(f"INSERT INTO {table} SELECT ?, {rest} FROM {table} WHERE match_id = 1", (new,))


def seconds_to_open(store, tab):
    """Return the time from the click until the page, charts included, is ready to send."""
    context = Context(store)
    screen = ReviewScreen(context)
    began = time.perf_counter()
    with context.lock:
        screen.tabs.value = tab
        screen.enter()
    context.wait()
    seconds = time.perf_counter() - began
    assert not context.page.notice
    return seconds


def test_history_and_progress_open_about_as_fast_with_5000_matches_as_with_500(tmp_path, record_property):
    store = Store(tmp_path)
    store.start(played_match(1), level="novice")
    assert list(catch_up(store))[-1] == 0
    times = {}
    for count in (500, 5000):
        grow(store, count)
        for tab in ("matches", "progress"):
            times[tab, count] = median(seconds_to_open(store, tab) for _ in range(9))

    for tab, name in (("matches", "History"), ("progress", "Progress")):
        few, many = times[tab, 500], times[tab, 5000]
        record_property(
            f"{name} opens in", f"{few * 1000:.0f} ms with 500 matches, {many * 1000:.0f} with 5,000"
        )
        assert many < 1.25 * few + 0.02
    began = time.perf_counter()
    store.check()
    megabytes = store.path.stat().st_size / 1e6
    record_property(
        "5,000 reviewed matches", f"{megabytes:.0f} MB, checked in {time.perf_counter() - began:.1f} s"
    )
