"""`gin-tutor share`: serve the app to the phones on this network, by a link that outlasts a restart."""

import argparse
import os
import sys
import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import segno

from gin_core.app.commands import serve
from gin_core.app.reach import is_local
from gin_core.app.server import launch
from gin_core.app.session import Session
from gin_core.app.store import codes
from gin_core.text import say

if TYPE_CHECKING:
    from gin_core.app.server.visitors import Site

EVERY_ADDRESS = "0.0.0.0"
TOKEN = "share_token"  # a setting of the computer's own profile
TOKEN_LENGTH = 16  # Any longer, and the QR code is a size larger.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # SUPPRESS lets these stand before the command's name as well.
    serve.add_arguments(parser, default=argparse.SUPPRESS)
    parser.add_argument("--codes", action="store_true", help="share.codes_help")


def run(args: argparse.Namespace) -> int:
    if args.codes:
        _list_codes(Session.current(), args.lang)
        return 0
    host, token = EVERY_ADDRESS if args.host is None else args.host, serve.given_token(args)
    return serve.serve(args, host, partial(_token, token), partial(_announce, args))


def _token(given: str | None, session: Session) -> str:
    if given:
        session.store().set_setting(TOKEN, given)
    return codes.kept_secret(session.store(), TOKEN, TOKEN_LENGTH)


def _announce(args: argparse.Namespace, site: "Site") -> None:
    link, *others = launch.links(site.listener, site.token)
    # Half blocks make it half as tall, but Chinese consoles lack them or draw them double width.
    compact = os.name != "nt" and sys.stdout.encoding == "utf-8"
    segno.make_qr(link, error="l").terminal(border=2, compact=compact)
    launch.announce("share.ready", link, args.lang, open_browser=False)
    if others:
        print(say("share.other_links", args.lang), *others, sep="\n    ", flush=True)
    if is_local(link):
        print(say("share.offline", args.lang), flush=True)
    if not args.no_browser:
        # Loopback, where it is listened on, keeps the host's own profile when the network's address changes.
        address, port = site.listener.getsockname()[:2]
        own = f"http://{launch.LOOPBACK}:{port}/" if address == EVERY_ADDRESS else link.partition("?")[0]
        launch.browse(f"{own}share{site.query}&host={site.host_key}")


def _list_codes(session: Session, lang: str) -> None:
    holders = codes.holders(session.store())
    for holder in holders:
        code = codes.code_of(replace(session, profile=holder.profile).store())
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(holder.last_played))
        key = "share.own_holder" if holder.profile == session.profile else "share.holder"
        print(say(key, lang, code=code, when=when, deals=holder.deals))
    if not holders:
        print(say("share.no_holders", lang))
