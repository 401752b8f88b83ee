"""How far each screen's layout jumps by itself. Run through reliability.py.

Chromium's own measure excuses what moves within half a second of a click, so it needs an idle machine.
"""

from itertools import cycle

import pytest
from browser.tour import near_the_end, run_in_jupyterlab, tour
from harness import Server, Visitor, chromium
from screens import at_rest, speak

from gin_core.app.store import Store

MOST_SHIFT = 0.1
# A person's choice from a menu excuses as a click does, but Chromium does not count Playwright's.
WATCH_SHIFTS = """() => {
  window.shifted = 0;
  let chosen = -Infinity;
  addEventListener("change", () => (chosen = performance.now()), true);
  const excused = (shift) =>
    shift.hadRecentInput || (shift.startTime > chosen && shift.startTime < chosen + 500);
  const add = (shift) => (window.shifted += excused(shift) ? 0 : shift.value);
  new PerformanceObserver((list) => list.getEntries().forEach(add)).observe({ type: "layout-shift" });
}"""


def shifts_on_tour(page):
    """Return each stop's shift. The ways there are taken at each width and in each language by turns."""
    page.evaluate(WATCH_SHIFTS)
    shifts = {}
    for stop, (lang, width) in zip(tour(page), cycle([("en", 390), ("zh", 1440)])):
        at_rest(page, quiet=2)
        shifts[stop] = page.evaluate("shifted")
        speak(page, lang)
        page.set_viewport_size({"width": width, "height": 900})
        at_rest(page)
        page.evaluate("shifted = 0")
    return shifts


def walk(host, folder):
    near_the_end(Store(folder))
    with Server(folder, *["lab"] * (host != "Voila")) as server, chromium() as browser:
        visitor = Visitor(browser, server)
        shifts = shifts_on_tour(visitor.open() if host == "Voila" else run_in_jupyterlab(visitor))
        visitor.close()
    return shifts


@pytest.mark.parametrize("host", ["Voila", "JupyterLab"])
def test_no_screen_jumps(host, tmp_path, record_property):
    """One hiccup of the machine's can make an answer late, so a jump has to be seen on two walks."""
    shifts, walks = walk(host, tmp_path / "first"), "one walk"
    if max(shifts.values()) > MOST_SHIFT:
        again, walks = walk(host, tmp_path / "second"), "the better of two walks"
        shifts = {stop: min(shift, again[stop]) for stop, shift in shifts.items()}

    assert not {stop: shift for stop, shift in shifts.items() if shift > MOST_SHIFT}
    record_property(
        f"Worst layout shift in {host}", f"{max(shifts.values()):.2f} of {len(shifts)} screens, in {walks}"
    )
