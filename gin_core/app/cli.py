"""The `gin-tutor` command: serves the app, or runs one of `gin_core.app.commands`."""

import argparse
import ctypes
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from typing import Any, NoReturn

from gin_core.app import session
from gin_core.app.streams import prepare_streams
from gin_core.message import GinError
from gin_core.text import LANGUAGES, say, word

COMMANDS = ("share", "analyze", "review", "workbook", "arena", "train", "study", "lab")
BAD_INPUT, INTERRUPTED = 2, 130

# argparse reports mistakes as English sentences; the common ones are recognised and worded again.
_MISTAKES = {
    "cli.bad_choice": r"argument (?P<option>\S+): invalid choice: (?P<value>.*) \(choose from (?P<all>.*)\)",
    "cli.bad_value": r"argument (?P<option>\S+): invalid \S+ value: (?P<value>.*)",
    "cli.no_value": r"argument (?P<option>\S+): expected one argument",
    "cli.missing": r"the following arguments are required: (?P<names>.*)",
    "cli.unknown": r"unrecognized arguments: (?P<names>.*)",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status. Bad input is one line on standard error."""
    argv = sys.argv[1:] if argv is None else argv
    prepare_streams()
    if _lacks_cpp_runtime():
        # In both languages, since whoever double-clicks a launcher has had no way to choose one.
        for each in LANGUAGES:
            _refuse(say("cli.no_cpp_runtime", each))
        return BAD_INPUT
    lang = session.Session.current().language
    try:
        lang = _language(argv) or lang
        args = _parser(argv, lang).parse_args(argv)
        args.lang_given, args.lang = _language(argv) is not None, lang
        os.environ[session.LANGUAGE] = lang
        if "data_dir" in args:
            os.environ[session.DATA_DIR] = args.data_dir
        status = int(args.run(args))
        sys.stdout.flush()
        return status
    except GinError as error:
        return _refuse(word(error, lang))
    except OSError as error:
        return _refuse(say("cli.os_error", lang, cause=str(error)))
    except KeyboardInterrupt:
        return INTERRUPTED


def _refuse(sentence: str) -> int:
    print("gin-tutor:", " ".join(sentence.splitlines()), file=sys.stderr)
    return BAD_INPUT


def _lacks_cpp_runtime() -> bool:
    """Numba's Windows wheel needs a library that neither it nor a new Windows brings."""
    if sys.platform != "win32":
        return False
    # Numba is slow to import, so it is asked only whether it has found the library somewhere else.
    for load in (lambda: ctypes.CDLL("msvcp140.dll"), lambda: import_module("numba")):
        with suppress(ImportError, OSError):
            load()
            return False
    return True


class _Parser(argparse.ArgumentParser):
    """Takes catalog keys as help text, and raises mistakes instead of printing the usage."""

    def __init__(self, *, lang: str, **options: Any) -> None:
        super().__init__(add_help=False, allow_abbrev=False, formatter_class=_formatter(lang), **options)
        self._positionals.title = say("cli.arguments", lang)
        self._optionals.title = say("cli.options", lang)
        self.set_defaults(lang=lang)
        self.add_argument("-h", "--help", action="help", help="cli.help")
        # SUPPRESS keeps a command's default from replacing an option given before the command's name.
        self.add_argument("--lang", choices=LANGUAGES, help="cli.lang")
        self.add_argument("--data-dir", metavar="DIR", default=argparse.SUPPRESS, help="cli.data_dir")

    def error(self, message: str) -> NoReturn:
        for key, pattern in _MISTAKES.items():
            if found := re.fullmatch(pattern, message, re.DOTALL):
                raise GinError(key, **{name: text[:80] for name, text in found.groupdict().items()})
        raise GinError("cli.bad_arguments", cause=message)


def _formatter(lang: str) -> type[argparse.HelpFormatter]:
    class Formatter(argparse.HelpFormatter):
        def _get_help_string(self, action: argparse.Action) -> str | None:
            if action.help and re.fullmatch(r"\w+\.\w+", action.help, re.ASCII):
                return say(action.help, lang).replace("%", "%%")
            return action.help

        def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
            super().add_usage(usage, actions, groups, say("cli.usage", lang) if prefix is None else prefix)

    return Formatter


def _language(argv: Sequence[str]) -> str | None:
    """Return the language asked for, which has to be known before help and errors can be worded."""
    asked = re.findall(rf"\0--lang[\0=]({'|'.join(LANGUAGES)})(?=\0)", "\0".join(["", *argv, ""]))
    return asked[-1] if asked else None


def _parser(argv: Sequence[str], lang: str) -> _Parser:
    # Not before `main` has looked for the C++ runtime, since this loads a part of Numba's compiler.
    from gin_core.app.commands import serve

    parser = _Parser(lang=lang, prog="gin-tutor", description=say("cli.about", lang))
    parser.add_argument("--version", action="version", version=version("gin-tutor"), help="cli.version")
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(metavar="COMMAND", title=say("cli.commands", lang))
    for name in COMMANDS:
        summary = say(f"cli.about_{name}", lang)
        command = commands.add_parser(name, lang=lang, help=summary, description=summary)
        if name in argv:  # Importing only the command named keeps the others' start-up cost away.
            module = import_module(f"gin_core.app.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
