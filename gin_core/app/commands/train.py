"""`gin-tutor train`: every weight file, from a seed."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from gin_core.message import GinError
from gin_core.text import say

MOST_SCALE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("weights"), metavar="DIR", help="train.help_out")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="train.help_seed")
    parser.add_argument("--scale", type=float, default=1.0, metavar="X", help="train.help_scale")
    parser.add_argument("--start", type=Path, metavar="DIR", help="train.help_start")


def run(args: argparse.Namespace) -> int:
    if not 0 < args.scale <= MOST_SCALE:
        raise GinError("train.bad_scale", text=str(args.scale), most=MOST_SCALE)
    if args.seed < 0:
        raise GinError("engine.too_few", name="--seed", text=str(args.seed), least=0)
    if not (find_spec("jax") and find_spec("optax")):
        raise GinError("engine.needs_extra", extra="train")

    from gin_core.lab.training.pipeline import train

    train(
        args.out,
        seed=args.seed,
        scale=args.scale,
        start=args.start,
        label=lambda stage: say(f"train.stage_{stage}", args.lang),
    )
    print(say("train.done", args.lang, path=str(args.out)))
    return 0
