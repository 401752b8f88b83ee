"""Which of this computer's addresses a phone can reach, read from the system's tables. Nothing is sent."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, ip_network
from pathlib import Path

import psutil

# Adapters that a phone cannot reach. A bridge or a virtual switch may yet be the one that has the Wi-Fi.
_TUNNEL = re.compile(
    r"tun|tap|ppp|ipsec|vpn|wg|wireguard|tailscale|zerotier|^zt|anyconnect|pangp|fortinet|sangfor", re.I
)
_VIRTUAL = re.compile(r"docker|veth|br-|bridge|virbr|vmnet|vmware|vbox|virtual|wsl", re.I)
_PROXIES = ip_network("198.18.0.0/15")  # where Clash and its like put their tunnel
_HOSTED = [ip_network("192.168.137.0/24"), ip_network("192.168.56.0/24")]  # Windows' hotspot, VirtualBox
_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

# The default routes in each system's table, whatever its language. One with no gateway is a tunnel's.
_IP = r"\d+\.\d+\.\d+\.\d+"
_DEFAULT_ROUTES = [
    rf"^ *0\.0\.0\.0 +0\.0\.0\.0 +{_IP} +(?P<way>{_IP}) +(?P<metric>\d+)",  # Windows, by address
    rf"^default +{_IP} +\w+[ \d]+(?P<way>[a-z]+\d+)(?P<metric>)",  # macOS, by adapter, in order
    r"^(?P<way>\S+)\t0{8}\t(?!0{8})\w{8}\t\w+\t\d+\t\d+\t(?P<metric>\d+)\t0{8}",  # Linux, by adapter
]
# Windows names an adapter 以太网 2 or the like, and says what it is only beside its hardware address.
_DESCRIBED = re.compile(r"^ *\d+\.+(?P<hardware>(?:[0-9a-f]{2} ){6})\.+(?P<what>.+)", re.M)


def lan_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, first the one that a phone on its Wi-Fi most likely reaches."""
    table = route_table()
    routes = [found for pattern in _DEFAULT_ROUTES for found in re.finditer(pattern, table, re.M)]
    ways = [found["way"] for found in sorted(routes, key=lambda found: int(found["metric"] or 0))]
    described = {"-".join(x["hardware"].upper().split()): x["what"] for x in _DESCRIBED.finditer(table)}
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranks = {}
    for name, entries in psutil.net_if_addrs().items():
        what = " ".join([name, *(described.get(entry.address, "") for entry in entries)])
        for address in (IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET):
            if name in up and not (address.is_loopback or address.is_link_local):
                ranks[address] = (
                    bool(_TUNNEL.search(what)) or address in _PROXIES,
                    next((at for at, way in enumerate(ways) if way in (name, str(address))), len(ways)),
                    bool(_VIRTUAL.search(what)) or any(address in network for network in _HOSTED),
                    [address not in network for network in _HOME_NETWORKS],
                    address,
                )
    return [str(address) for address in sorted(ranks, key=ranks.__getitem__)]


def route_table() -> str:
    """Return the system's IPv4 routes as it prints them, or nothing if it will not."""
    command = ["route", "print", "-4"] if sys.platform == "win32" else ["/usr/sbin/netstat", "-rnf", "inet"]
    try:
        if sys.platform == "linux":
            printed = Path("/proc/net/route").read_bytes()
        else:
            printed = subprocess.run(command, capture_output=True, timeout=5, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return printed.decode("ascii", "replace")
