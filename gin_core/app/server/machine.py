"""What the server asks of the computer: its addresses, room for tabs, and two settings that Voila omits."""

import mimetypes
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address, ip_network

import psutil

TAB_BYTES = 150_000_000  # a kernel's private memory: midway between one that plays and one that analyses
FEWEST_TABS = 2
OPEN_FILES = 10_240  # the most that macOS grants; a tab takes 14

# Adapters of virtual machines, containers and VPNs, which a phone cannot reach.
_VIRTUAL = re.compile(
    r"docker|veth|br-|bridge|virbr|vmnet|vmware|vbox|virtual|wsl|tun|tap|wg|tailscale|zerotier|^zt", re.I
)
_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, first the one that a phone on its Wi-Fi most likely reaches."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(_VIRTUAL.search(name)), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        (virtual, [address not in network for network in _HOME_NETWORKS], str(address))
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    )
    return [address for *_, address in ranked]


def room_for_tabs() -> int:
    """Return how many kernels fit in half of the memory."""
    return max(FEWEST_TABS, int(psutil.virtual_memory().total) // 2 // TAB_BYTES)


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
