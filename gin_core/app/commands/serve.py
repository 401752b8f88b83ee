"""`gin-tutor` with no command: serve the app."""

import argparse
import re
import secrets

from gin_core.app.server import launch
from gin_core.app.session import Session
from gin_core.rules.message import GinError

DEFAULT_PORT = 8866


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=launch.port, metavar="N", help="cli.port")
    parser.add_argument("--no-browser", action="store_true", help="cli.no_browser")
    parser.add_argument("--host", metavar="ADDRESS", help="cli.host")
    parser.add_argument("--token", help="cli.token")


def run(args: argparse.Namespace) -> int:
    token = _token(args)
    host = launch.LOOPBACK if args.host is None else args.host
    launch.check_host(host)
    session = Session.current()
    notice = launch.prepare(session, remember_language=args.lang_given)
    listener = launch.listen(host, DEFAULT_PORT if args.port is None else args.port, args.lang)

    from gin_core.app.server.app import serve

    serve(session, listener, token=token, notice=notice, open_browser=not args.no_browser)
    return 0


def _token(args: argparse.Namespace) -> str:
    """Return what visitors must show: nothing on the default loopback, always something with `--host`."""
    if args.token is None:
        return "" if args.host is None else secrets.token_hex(10)
    if args.host is None:
        raise GinError("server.token_without_host")
    if not re.fullmatch(r"[\w-]{8,200}", args.token, re.ASCII):
        raise GinError("server.weak_token")
    return str(args.token)
