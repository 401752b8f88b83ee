"""How long `gin-tutor workbook` takes over 30 items, from the start of its process to the end.

    uv run python benchmarks/workbook.py [FOLDER]

The items come from seeded deals: a third each of draws, discards, and turns on which a knock is legal. Each
has a note, and every second one an answer. The workbook and what is made of it are left in FOLDER.
"""

import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gin_core import Workbook, bot, format_workbook
from gin_core.app.compiling import compile_engine
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_core.rules.view import View
from gin_core.rules.workbook import Item

ITEMS = 30
NOTE = "先数一数自己有几张散牌，再看他拿过什么、弃过什么。\n牌库越少，越要当心被反敲。"


def kind_of(view: View) -> int:
    return 2 if view.can_knock else len(view.hand) - 10


def workbook() -> Workbook:
    rng, players, items = Random(1), (bot("casual"), bot("strong")), list[Item]()
    for seed in count():
        match, seen = Match.start(STANDARD, seed=seed), []
        while not match.deal.result:
            view = match.deal.view(seat := match.deal.to_move)
            match = match.play(move := players[seat].choose(view))
            if kind_of(view) == len(items) % 3 and len(view.legal_moves()) > 1:
                seen.append((view, move))
        if seen:
            view, move = rng.choice(seen)
            items.append(Item(view, f"第 {seed + 1} 副", "", NOTE, move if len(items) % 2 else None))
        if len(items) == ITEMS:
            break
    return Workbook("三十道题", tuple(items))


def main(folder: Path) -> None:
    compile_engine("en")
    folder.mkdir(parents=True, exist_ok=True)
    (file := folder / "workbook.txt").write_text(format_workbook(workbook()), encoding="utf-8")
    program = [sys.executable, "-c", "from gin_core.app.cli import main; raise SystemExit(main())"]
    for option, out in (("--pdf", "worksheet.pdf"), ("--pictures", "pictures")):
        started, before = time.perf_counter(), os.times()
        subprocess.run([*program, "workbook", file, option, folder / out], check=True, capture_output=True)
        took, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
        print(f"{option}: {ITEMS} items in {took:.1f} s, with {cpu:.1f} s of CPU time", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
