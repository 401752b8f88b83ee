"""What the server asks of the computer: room for tabs, and two settings that Voila omits."""

import mimetypes
import sys
from contextlib import suppress

import psutil

TAB_BYTES = 150_000_000  # a kernel's private memory: midway between one that plays and one that analyses
FEWEST_TABS = 2
OPEN_FILES = 10_240  # the most that macOS grants; a tab takes 14
# Voila's loop on Windows stops dead at 512 sockets, and a new visitor holds 12.
WINDOWS_TABS = 35


def room_for_tabs(wanted: int | None = None) -> int:
    """Return `wanted`, by default as many kernels as fit in half of the memory, if the system can take it."""
    tabs = wanted or max(FEWEST_TABS, int(psutil.virtual_memory().total) // 2 // TAB_BYTES)
    return min(tabs, WINDOWS_TABS) if sys.platform == "win32" else tabs


def suit_the_system() -> None:
    """Apply the two remedies that Jupyter's own server does, and Voila does not."""
    # Windows' registry may call scripts plain text, and browsers then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    if sys.platform != "win32":
        import resource

        # macOS starts at 256.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
