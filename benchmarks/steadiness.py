"""How far each screen's layout jumps by itself. Run through reliability.py.

Chromium's own measure excuses what moves within half a second of a click, so it needs an idle machine.
"""

import pytest
from browser.audit import EVERY_VIEW
from browser.tour import near_the_end, run_in_jupyterlab, tour
from harness import Server, Visitor, chromium
from screens import at_rest, speak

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


def worst_shift(page, stops, views):
    """Take the way to each stop in the next of `views`."""
    page.evaluate(WATCH_SHIFTS)
    shifts = {}
    for number, stop in enumerate(stops):
        at_rest(page, quiet=2)
        shifts[stop] = page.evaluate("shifted")
        lang, width = views[number % len(views)]
        speak(page, lang)
        page.set_viewport_size({"width": width, "height": 900})
        at_rest(page)
        page.evaluate("shifted = 0")
    assert not {stop: shift for stop, shift in shifts.items() if shift > MOST_SHIFT}
    return f"{max(shifts.values()):.2f}, of {len(shifts)} screens"


@pytest.mark.parametrize("host", ["Voila", "JupyterLab"])
def test_no_screen_jumps(host, store, record_property):
    near_the_end(store)
    with Server(store.path.parent, *["lab"] * (host != "Voila")) as server, chromium() as browser:
        visitor = Visitor(browser, server)
        page = visitor.open() if host == "Voila" else run_in_jupyterlab(visitor)

        worst = worst_shift(page, tour(page), [EVERY_VIEW[-1], EVERY_VIEW[0]])

        visitor.close()
    record_property(f"Worst layout shift in {host}", worst)
