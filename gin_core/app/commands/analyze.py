"""`gin-tutor analyze`: the analyzer's findings for one position, as text, JSON or a chart."""

import argparse
import json
from pathlib import Path

from gin_core.analysis.opponents import NAMES
from gin_core.app.compiling import compile_engine
from gin_core.formats.files import read_text
from gin_core.message import GinError

LEAST_WORLDS, MOST_WORLDS = 100, 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="analyzer.help_file")
    parser.add_argument("--json", action="store_true", help="analyzer.help_json")
    parser.add_argument("--chart", metavar="OUT.png", type=Path, help="analyzer.help_chart")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="analyzer.help_seed")
    parser.add_argument("--opponent", choices=NAMES, default="strong", help="analyzer.help_opponent")
    parser.add_argument("--worlds", metavar="N", type=int, help="analyzer.help_worlds")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    text = read_text(args.file)
    # Imported late, so that --help and bad input do not wait for the engine.
    from gin_core.formats.position import parse_position

    view = parse_position(text)
    if args.chart and not view.my_turn:
        raise GinError("analyzer.nothing_to_chart")
    compile_engine(args.lang)
    from gin_core.app.position_report import Report, as_json, as_text, save_chart

    report = Report.of(view, opponent=args.opponent, seed=args.seed, worlds=args.worlds)
    if args.chart:
        save_chart(report, args.chart, args.lang)
    if args.json:
        print(json.dumps(as_json(report), indent=2))
    else:
        print(as_text(report, args.lang, chart=args.chart))
    return 0


def _check_options(args: argparse.Namespace) -> None:
    if args.worlds is not None and not LEAST_WORLDS <= args.worlds <= MOST_WORLDS:
        raise GinError("analyzer.bad_worlds", least=LEAST_WORLDS, most=MOST_WORLDS)
    if args.chart is None:
        return
    if args.chart.suffix.lower() not in (".png", ".svg") or args.chart.is_dir():
        raise GinError("chart.bad_format", path=str(args.chart))
    if not args.chart.parent.is_dir():
        raise GinError("analyzer.no_folder", path=str(args.chart.parent))
