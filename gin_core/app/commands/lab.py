"""`gin-tutor lab`: JupyterLab on the user's own copy of the notebooks."""

import argparse
import os
from contextlib import suppress
from dataclasses import replace

from gin_core.app.notebooks import copy_notebooks
from gin_core.app.server import launch
from gin_core.app.session import Session
from gin_core.app.store import StoreError
from gin_core.text import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # SUPPRESS lets these stand before the command's name as well.
    parser.add_argument("--port", type=launch.port, metavar="N", default=argparse.SUPPRESS, help="cli.port")
    parser.add_argument("--no-browser", action="store_true", default=argparse.SUPPRESS, help="cli.no_browser")


def run(args: argparse.Namespace) -> int:
    session = Session.current()
    launch.prepare(session, remember_language=args.lang_given)
    folder = session.data_dir / "notebooks"
    kept = copy_notebooks(folder)
    print(say("server.lab_folder", args.lang, path=str(folder)), flush=True)
    if kept:
        print(say("server.lab_kept", args.lang, names=kept), flush=True)
    # Values draw themselves without opening the store, so their kernels are told the language saved there.
    with suppress(StoreError):
        session = replace(session, language=session.store().setting("language", session.language))
    os.environ.update(session.environment())

    from gin_core.app.server.lab import serve_lab

    serve_lab(folder, port=args.port, lang=args.lang, open_browser=not args.no_browser)
    return 0
