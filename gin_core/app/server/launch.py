"""What happens before a page opens: check the store, start the compile, find a port, say where it is."""

import errno
import ipaddress
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

from gin_core.app.compiling import Compilation
from gin_core.app.server.addresses import lan_addresses
from gin_core.app.session import Session
from gin_core.app.store import StoreError, UnusableStore
from gin_core.kernels.kept import cache_folder
from gin_core.message import GinError
from gin_core.text import say, word

LOOPBACK = "127.0.0.1"
NEARBY_PORTS = 20
KNOCK_SECONDS = 0.2  # Windows takes two seconds to refuse a connection, and an instant to accept one.


def port(text: str) -> int:
    """Parse a port number for argparse; 0 asks for any free port."""
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def prepare(session: Session, *, remember_language: bool) -> StoreError | None:
    """Check the store and start the compile. Return a fault that the first visitor should also be told."""
    notice = None
    store = session.store()
    try:
        store.check()
        if remember_language:
            store.set_setting("language", session.language)
    except UnusableStore:
        raise  # Serving a table that can never save would only hide the fault.
    except StoreError as error:
        print(word(error, session.language), file=sys.stderr, flush=True)
        notice = error
    if cache_folder() is None:
        print(say("server.no_cache", session.language), file=sys.stderr, flush=True)
    elif Compilation.shared().poll() is not None:
        print(say("server.compiling_behind", session.language), file=sys.stderr, flush=True)
    return notice


def check_host(host: str) -> None:
    """Refuse an address that this machine cannot listen on."""
    try:
        if not host.strip():
            raise OSError
        _bind(host, 0).close()
    except (OSError, UnicodeError):
        raise GinError("server.bad_host", host=host) from None


def listen(host: str, wanted: int, lang: str) -> socket.socket:
    """Listen on the port wanted or, saying so, on the nearest that is free."""
    for candidate in (*range(wanted, min(wanted + NEARBY_PORTS, 65536)), 0):
        try:
            if candidate:
                _check_unused(host, candidate)
            listener = _bind(host, candidate)
            break
        except OSError as error:
            if candidate == 0 or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    if candidate != wanted:
        print(say("server.port_busy", lang, wanted=wanted, port=listener.getsockname()[1]), flush=True)
    return listener


def _check_unused(host: str, number: int) -> None:
    """Raise as a busy port does if anything answers there.

    Windows and macOS let 127.0.0.1 and 0.0.0.0 share a port, and a browser would then reach the other server.
    """
    with _bind(host, number) as trial:
        address = trial.getsockname()[0]
    address = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(address, address)
    try:
        socket.create_connection((address, number), KNOCK_SECONDS).close()
    except OSError:
        return
    raise OSError(errno.EADDRINUSE, "another server answers")


def _bind(host: str, number: int) -> socket.socket:
    # IPv4 first: it is what a browser on another machine most surely reaches.
    family, *_, address = min(socket.getaddrinfo(host, number, type=socket.SOCK_STREAM))
    listener = socket.create_server(address, family=family, backlog=128)
    listener.setblocking(False)
    return listener


def link(listener: socket.socket, token: str) -> str:
    """Return the address to open, with the token if there is one."""
    return links(listener, token)[0]


def links(listener: socket.socket, token: str) -> list[str]:
    """Return every address that may reach the listener, the likeliest first."""
    host, number = listener.getsockname()[:2]
    hosts = [f"[{host}]" if ":" in host else host]
    if ipaddress.ip_address(host).is_unspecified:
        # Phones seldom resolve a computer's name. An IPv6 listener hears no IPv4, so there it has to do.
        hosts = [socket.gethostname()] if ":" in host else (lan_addresses() or [LOOPBACK])
    return [f"http://{each}:{number}/" + (f"?token={token}" if token else "") for each in hosts]


def announce(key: str, url: str, lang: str, *, open_browser: bool) -> None:
    """Print where the page is, and open it."""
    print(say(key, lang), f"\n    {url}\n", say("server.how_to_stop", lang), sep="\n", flush=True)
    if open_browser:
        browse(url)


def browse(url: str) -> None:
    # Some browsers' launchers return only when their window closes.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def on_interrupt(stop: Callable[[], None]) -> None:
    """Call `stop` on Ctrl-C, on being asked to end, and when the terminal's window closes."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        under_nohup = number and name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if number and not under_nohup:
            signal.signal(number, lambda *_: stop())
