"""`gin-tutor` with no command: serve the app."""

import argparse
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from gin_core.app.server import launch
from gin_core.app.server.machine import room_for_tabs
from gin_core.app.session import Session
from gin_core.app.store import StoreError
from gin_core.app.store.codes import kept_secret
from gin_core.message import GinError
from gin_core.text import say

if TYPE_CHECKING:
    from gin_core.app.server.visitors import Site

DEFAULT_PORT = 8866


def add_arguments(parser: argparse.ArgumentParser, **default: Any) -> None:
    parser.add_argument("--port", type=launch.port, metavar="N", help="cli.port", **default)
    parser.add_argument("--no-browser", action="store_true", help="cli.no_browser", **default)
    parser.add_argument("--host", metavar="ADDRESS", help="cli.host", **default)
    parser.add_argument("--token", help="cli.token", **default)
    parser.add_argument("--max-tabs", type=count, metavar="N", help="server.max_tabs", **default)


def count(text: str) -> int:
    """Parse a number from 1 for argparse."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def run(args: argparse.Namespace) -> int:
    """Serve on loopback to anyone, and with `--host` only to those who show a token."""
    if args.host is None and args.token is not None:
        raise GinError("server.token_without_host")
    token = "" if args.host is None else given_token(args) or secrets.token_hex(10)

    def announce(site: "Site") -> None:
        key, url = "server.ready_shared" if token else "server.ready", launch.link(site.listener, token)
        launch.announce(key, url, args.lang, open_browser=not args.no_browser)

    return serve(args, launch.LOOPBACK if args.host is None else args.host, lambda _: token, announce)


def given_token(args: argparse.Namespace) -> str | None:
    if args.token is not None and not re.fullmatch(r"[\w-]{8,200}", args.token, re.ASCII):
        raise GinError("server.weak_token")
    return args.token


def serve(
    args: argparse.Namespace, host: str, token: Callable[[Session], str], announce: Callable[["Site"], None]
) -> int:
    """Serve until Ctrl-C. `token` is asked once the store has been checked."""
    launch.check_host(host)
    session = Session.current()
    notice = launch.prepare(session, remember_language=args.lang_given)
    listener = launch.listen(host, DEFAULT_PORT if args.port is None else args.port, args.lang)

    from gin_core.app.server import app
    from gin_core.app.server.visitors import Site

    site = Site(session, listener, token(session), secrets.token_hex(16), notice)
    if site.token:
        with suppress(StoreError):  # `prepare` has reported it.
            site.host_key = kept_secret(session.store(), "host_key")
    tabs = room_for_tabs(args.max_tabs)
    if tabs < (args.max_tabs or 0):
        print(say("server.fewer_tabs", args.lang, most=tabs), flush=True)
    app.serve(site, most_tabs=tabs, on_ready=lambda: announce(site))
    return 0
