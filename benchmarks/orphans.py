"""How soon a lost tab's kernel goes. Run through reliability.py.

It waits on the server's own timer, so unlike limits.py it needs no idle machine.
"""

import time

from harness import Server, Visitor, chromium, wait_until

from gin_core.app.server.app import ORPHAN_SECONDS


def test_the_kernel_of_a_tab_that_vanishes_goes_and_that_of_an_idle_tab_stays(tmp_path, record_property):
    with Server(tmp_path) as server, chromium() as browser:
        visitor = Visitor(browser, server)
        idle, vanishing = visitor.open(), visitor.open()
        kept, orphan = server.kernel_of(idle), server.kernel_of(vanishing)
        vanishing.evaluate("navigator.sendBeacon = () => true")
        vanishing.close()
        began = time.perf_counter()

        wait_until(lambda: not orphan.is_running(), 2 * ORPHAN_SECONDS)

        seconds = time.perf_counter() - began
        assert seconds > ORPHAN_SECONDS / 2 and kept.is_running()
        record_property("The kernel of a tab that vanished", f"gone after {seconds:.0f} s")
