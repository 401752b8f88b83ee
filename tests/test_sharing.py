"""The address that phones are given, the settings that other systems need, and profile codes."""

import mimetypes
import socket
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import psutil
import pytest
from stacked import MAY_KNOCK, stacked_match

from gin_core.app import cli
from gin_core.app.reach import LINK, Reach
from gin_core.app.server import addresses, launch, machine
from gin_core.app.store import Store, codes
from gin_core.text import say

# `route print -4` on a Chinese Windows. The VPN and the hotspot have names as plain as the Wi-Fi's.
WINDOWS = """接口列表
 12...00 05 9a 3c 7a 00 ......Cisco AnyConnect Virtual Miniport Adapter for Windows x64
 15...0a 00 27 00 00 0f ......VirtualBox Host-Only Ethernet Adapter
  7...3c 21 9c 11 22 33 ......Intel(R) Wi-Fi 6 AX201 160MHz
活动路由:
网络目标        网络掩码          网关       接口   跃点数
          0.0.0.0          0.0.0.0     192.168.0.1      192.168.0.9      2
          0.0.0.0          0.0.0.0            在链路上      192.168.2.2      0
          0.0.0.0        128.0.0.0     192.168.3.1      192.168.3.2      1
          0.0.0.0          0.0.0.0      198.18.0.2       198.18.0.1      0
          0.0.0.0          0.0.0.0     192.168.4.1      192.168.4.2    281
          0.0.0.0          0.0.0.0        10.2.0.1         10.2.3.4     35
永久路由:
          0.0.0.0          0.0.0.0     192.168.4.1     默认
""".replace("\n", "\r\n")
WINDOWS_ADAPTERS = {
    "以太网 2": "192.168.56.1 0A-00-27-00-00-0F",
    "以太网 3": "192.168.0.9 00-05-9A-3C-7A-00",
    "以太网 4": "192.168.4.2",
    "本地连接* 2": "192.168.137.1",
    "本地连接": "192.168.3.2",
    "公司": "192.168.2.2",
    "Meta": "198.18.0.1",
    "WLAN": "10.2.3.4 3C-21-9C-11-22-33",
}
MAC = """Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.9.0.1           UGScIg                en0
default            192.168.1.1        UGScIg                en7
"""
LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000
br-lan\t00000000\t0100090A\t0003\t0\t0\t100\t00000000
"""


def connect(monkeypatch, adapters, down=(), routes=""):
    """An adapter has an address, and then perhaps its hardware's."""
    families = socket.AF_INET, psutil.AF_LINK
    entries = {
        name: [SimpleNamespace(family=x, address=at) for x, at in zip(families, both.split(), strict=False)]
        for name, both in adapters.items()
    }
    monkeypatch.setattr(addresses, "route_table", lambda: routes)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {x: SimpleNamespace(isup=x not in down) for x in entries}
    )


@pytest.mark.parametrize(
    ("adapters", "address"),
    [
        ({"vEthernet (WSL)": "192.168.0.1", "以太网": "192.168.1.2", "WLAN": "192.168.31.7"}, "192.168.31.7"),
        ({"VMware Network Adapter VMnet8": "192.168.5.1", "Wi-Fi": "10.2.3.4"}, "10.2.3.4"),
        ({"Clash": "198.18.0.1", "WLAN": "172.20.10.2"}, "172.20.10.2"),
        ({"lo0": "127.0.0.1", "utun3": "10.8.0.2", "en5": "169.254.1.1", "en0": "10.9.0.3"}, "10.9.0.3"),
        ({"docker0": "172.17.0.1", "eth0": "203.0.113.5"}, "203.0.113.5"),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_the_link_has_the_address_that_a_phone_on_the_same_network_reaches(monkeypatch, adapters, address):
    connect(monkeypatch, adapters, down=["以太网"])
    everywhere = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8866))

    assert launch.link(everywhere, "secret") == f"http://{address}:8866/?token=secret"


@pytest.mark.parametrize(
    ("routes", "adapters", "address"),
    [
        (WINDOWS, WINDOWS_ADAPTERS, "10.2.3.4"),
        (MAC, {"utun4": "192.168.0.2", "en7": "192.168.1.2", "en0": "10.9.0.3"}, "10.9.0.3"),
        (LINUX, {"wlan0": "192.168.1.2", "tun0": "10.8.0.2", "br-lan": "10.9.0.3"}, "10.9.0.3"),
        (
            "",
            {"以太网 2": "192.168.56.1", "本地连接* 2": "192.168.137.1", "WLAN": "192.168.99.7"},
            "192.168.99.7",
        ),
        ("", {"以太网 2": "192.168.100.1", "WLAN": "192.168.31.7"}, "192.168.31.7"),
    ],
    ids=["Windows", "macOS", "Linux", "no table", "in order of number"],
)
def test_the_default_route_has_the_qr_code_unless_it_is_a_tunnels(monkeypatch, routes, adapters, address):
    connect(monkeypatch, adapters, routes=routes)

    found = addresses.lan_addresses()

    assert (found[0], len(found)) == (address, len(adapters))


def test_a_table_of_routes_reads_in_any_code_page_and_may_be_missing(monkeypatch):
    read = addresses.route_table
    connect(monkeypatch, WINDOWS_ADAPTERS)
    monkeypatch.setattr(addresses, "route_table", read)
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("subprocess.run", Mock(return_value=SimpleNamespace(stdout=WINDOWS.encode("gbk"))))
    assert addresses.lan_addresses()[0] == "10.2.3.4"

    monkeypatch.setattr("subprocess.run", Mock(side_effect=FileNotFoundError))

    assert len(addresses.lan_addresses()) == len(WINDOWS_ADAPTERS)


@pytest.mark.parametrize("host", ["0.0.0.0", launch.LOOPBACK])
def test_a_port_that_windows_would_share_with_another_server_is_passed_over(monkeypatch, host):
    def bind_whatever_is_there(host, number):
        return MagicMock(**{"getsockname.return_value": (host, number), "__enter__": lambda self: self})

    with socket.create_server((launch.LOOPBACK, 0)) as other:
        there, reach = other.getsockname(), socket.create_connection
        refuse = Mock(side_effect=ConnectionRefusedError)
        monkeypatch.setattr(socket, "create_connection", lambda to, _: reach(to) if to == there else refuse())
        monkeypatch.setattr(launch, "_bind", bind_whatever_is_there)

        assert launch.listen(host, there[1], "en").getsockname() == (host, there[1] + 1)


@pytest.mark.parametrize(("wanted", "tabs"), [(None, 35), (60, 35), (5, 5)])
def test_windows_is_given_no_more_tabs_than_its_512_sockets_allow(monkeypatch, wanted, tabs):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=16 * 2**30))
    monkeypatch.setattr(machine, "sys", SimpleNamespace(platform="win32"))

    assert machine.room_for_tabs(wanted) == tabs and 12 * tabs < 512


@pytest.mark.parametrize(("gigabytes", "tabs"), [(0.5, 2), (4, 13), (16, 53)])
def test_tabs_may_take_half_of_the_memory(monkeypatch, gigabytes, tabs):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 1e9))
    monkeypatch.setattr(machine, "sys", SimpleNamespace(platform="linux"))

    assert machine.room_for_tabs() == tabs


def test_scripts_are_served_as_scripts_whatever_the_registry_says():
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)

    machine.suit_the_system()

    assert [mimetypes.guess_type(name)[0] for name in ("a.js", "a.css")] == ["text/javascript", "text/css"]


def test_a_macs_limit_of_open_files_is_raised():
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        machine.suit_the_system()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= 1024
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.mark.parametrize(
    "typed", ["01234567", " 0123 4567\n", "0123-4567", "０１２３　４５６７", "0123\u200b4567。"]
)
def test_a_code_reads_however_it_is_typed(typed):
    assert codes.digits_in(typed) == "01234567"


@pytest.mark.parametrize("typed", ["", "1234567", "012345678", "O1234567", "x01234567", "٠١٢٣٤٥٦٧"])
def test_anything_else_is_no_code(typed):
    assert codes.digits_in(typed) is None


def test_a_code_never_changes_and_is_one_profiles_alone(data_dir, monkeypatch):
    drawn = iter([7, 7, 8])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(drawn))
    first, second = Store(data_dir, "first"), Store(data_dir, "second")

    assert [codes.code_of(each) for each in (first, second, first)] == ["0000 0007", "0000 0008", "0000 0007"]
    assert [codes.profile_with(first, f"0000000{n}") for n in (7, 8, 9)] == ["first", "second", None]


def test_the_host_can_look_up_a_lost_code(data_dir, store, capsys):
    assert cli.main(["share", "--codes", "--lang", "en"]) == 0
    assert capsys.readouterr().out.strip() == say("share.no_holders", "en")
    visitor = Store(data_dir, "visitor")
    for each in (store, visitor):
        each.start(stacked_match(MAY_KNOCK), level="novice")

    cli.main(["share", "--codes", "--lang", "en"])

    latest, own = capsys.readouterr().out.splitlines()
    assert latest.startswith(codes.code_of(visitor))
    assert own.startswith(codes.code_of(store)) and "own" in own


@pytest.mark.parametrize(
    ("link", "shared", "local", "invitation"),
    [
        ("http://192.168.1.5:8866/?token=t", True, False, "http://192.168.1.5:8866/?token=t&invite=a+b"),
        ("http://127.0.0.1:8866/", False, True, "http://127.0.0.1:8866/?invite=a+b"),
    ],
)
def test_a_kernel_knows_how_its_server_is_reached(monkeypatch, link, shared, local, invitation):
    monkeypatch.setenv(LINK, link)

    reach = Reach.current()

    assert (reach.shared, reach.local, reach.link_with(invite="a b")) == (shared, local, invitation)
