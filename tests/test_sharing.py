"""The address that phones are given, the settings that other systems need, and profile codes."""

import mimetypes
import socket
from types import SimpleNamespace

import psutil
import pytest
from stacked import MAY_KNOCK, stacked_match

from gin_core.app import cli
from gin_core.app.reach import LINK, Reach
from gin_core.app.server import launch, machine
from gin_core.app.store import Store, codes
from gin_core.text import say


def connect(monkeypatch, adapters, down=()):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in adapters.items()}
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


@pytest.mark.parametrize(("gigabytes", "tabs"), [(0.5, 2), (4, 13), (16, 53)])
def test_tabs_may_take_half_of_the_memory(monkeypatch, gigabytes, tabs):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 1e9))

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
