"""`gin-tutor arena`: two players against each other, over mirrored deals."""

import argparse
import json
import sys
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from gin_core.app.cli import BAD_INPUT
from gin_core.app.compiling import compile_engine
from gin_core.message import GinError
from gin_core.rules.variants import Variant, as_variant, format_rules
from gin_core.text import say, word

if TYPE_CHECKING:
    from gin_core.lab.arena import ArenaResult


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="arena.help_level")
    parser.add_argument("b", metavar="B", help="arena.help_level")
    parser.add_argument("--matches", type=int, default=1000, metavar="N", help="arena.help_matches")
    parser.add_argument("--rules", default="standard", metavar="RULES", help="arena.help_rules")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="arena.help_seed")
    parser.add_argument("--workers", type=int, metavar="N", help="arena.help_workers")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="arena.help_scheduler")
    parser.add_argument("--record", type=Path, metavar="DIR", help="arena.help_record")
    parser.add_argument("--json", action="store_true", help="arena.help_json")


def run(args: argparse.Namespace) -> int:
    from gin_core.formats.position import format_position
    from gin_core.lab.seats import PlayerError

    rules = as_variant(args.rules)
    try:
        result = _play(args, rules)
    except PlayerError as error:
        # Unlike other refusals this takes several lines, so that the position can be pasted as it is.
        position = format_position(error.view, args.lang)
        print(f"{error.trace}gin-tutor: {word(error, args.lang)}\n{position}", end="", file=sys.stderr)
        return BAD_INPUT
    if args.json:
        print(
            json.dumps(
                {"a": args.a, "b": args.b, "rules": format_rules(rules), "seed": args.seed, **asdict(result)}
            )
        )
    else:
        low, high = result.interval
        print(say("arena.result", args.lang, a=args.a, b=args.b, low=low, high=high, **asdict(result)))
        print(say("arena.size", args.lang, a=args.a, **asdict(result)))
    return 0


def _play(args: argparse.Namespace, rules: Variant) -> "ArenaResult":
    from tqdm import tqdm

    from gin_core.analysis.race import require_count
    from gin_core.app.player_files import read_player
    from gin_core.lab.arena import arena
    from gin_core.lab.executors import open_executor

    require_count("--matches", args.matches)
    require_count("--workers", 1 if args.workers is None else args.workers)
    a, b = read_player(args.a), read_player(args.b)
    if args.record:
        if args.record.exists() and not args.record.is_dir():
            raise GinError("arena.not_a_folder", path=str(args.record))
        args.record.mkdir(parents=True, exist_ok=True)
    with nullcontext() if args.scheduler is None else open_executor(scheduler=args.scheduler) as executor:
        compile_engine(args.lang)
        with tqdm(total=args.matches, unit=say("arena.unit", args.lang), file=sys.stderr, leave=False) as bar:
            return arena(
                a,
                b,
                matches=args.matches,
                variant=rules,
                seed=args.seed,
                workers=args.workers,
                executor=executor,
                record=args.record,
                progress=bar.update,
            )
