"""`gin-tutor review`: grade both players of a recorded match."""

import argparse

from gin_core.formats.files import read_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="review.help_record")
    parser.add_argument("--json", action="store_true", help="review.help_json")


def run(args: argparse.Namespace) -> int:
    text = read_text(args.record)

    from gin_core.formats.record import parse_record

    record = parse_record(text)

    from gin_core.app import review_report
    from gin_core.app.compiling import compile_engine

    compile_engine(args.lang)
    reviews = review_report.review_both(record, args.lang)
    print(
        review_report.as_json(record, reviews)
        if args.json
        else review_report.as_text(record, reviews, args.lang)
    )
    return 0
