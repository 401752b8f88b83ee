"""`gin-tutor review`: grade both players of a recorded match, or find their habits across several."""

import argparse
from typing import TYPE_CHECKING

from gin_core.formats.files import read_text
from gin_core.message import GinError, Message

if TYPE_CHECKING:
    from gin_core.formats.record import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", metavar="RECORD", nargs="+", help="habits.help_records")
    parser.add_argument("--json", action="store_true", help="review.help_json")


def run(args: argparse.Namespace) -> int:
    several = len(args.records) > 1
    records = {path: _read(path, named=several) for path in dict.fromkeys(args.records)}

    from gin_core.app import habit_report, review_report
    from gin_core.app.compiling import compile_engine

    compile_engine(args.lang)
    reviewed = {path: (each, review_report.review_both(each, args.lang)) for path, each in records.items()}
    if several:
        print(
            habit_report.habits_json(reviewed) if args.json else habit_report.habits_text(reviewed, args.lang)
        )
    else:
        (only,) = reviewed.values()
        print(review_report.as_json(*only) if args.json else review_report.as_text(*only, args.lang))
    return 0


def _read(path: str, *, named: bool) -> "Record":
    text = read_text(path)

    from gin_core.formats.record import parse_record

    try:
        return parse_record(text)
    except GinError as error:
        if not named:
            raise
        raise GinError("habits.in_file", file=path, cause=Message(error.key, **error.facts)) from None
