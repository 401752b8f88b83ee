"""Remake every shipped file that derives from the weights or the grader.

uv run python benchmarks/remake.py [--all] [--list] [--folder FOLDER]

A file that today's weights and grader made is left alone, unless --all is given. Graded play is kept in
FOLDER, so a run that is stopped goes on from there.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gin_core.analysis.weights import weights_version
from gin_core.lab.tactics.results import playing_weights
from gin_core.tutor.habits.temptations import HABITS_VERSION
from gin_core.tutor.version import made_by

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Step:
    """A JSON file, what it records of its source when it is up to date, and Python's arguments to make it."""

    file: str
    source: Mapping[str, object]
    commands: tuple[str, ...]

    @property
    def stale(self) -> bool:
        path = ROOT / self.file
        stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        return any(stored.get(key) != value for key, value in self.source.items())


def steps() -> list[Step]:
    graded, play = {"made_by": made_by()}, "benchmarks/graded_play.py {folder}"
    return [
        Step(
            "gin_core/lab/studies/study.json",
            {"weights": weights_version()},
            ("-m gin_core study --out {file}",),
        ),
        Step(
            "gin_core/lab/tactics/tactics.json",
            {"weights": playing_weights()},
            ("-m gin_core study --tactics --out {file}",),
        ),
        Step("tests/cases/grades/decided.json", graded, ("tests/fixed_grades.py",)),
        Step(
            "gin_core/tutor/yardstick.json", graded, (play, "benchmarks/yardstick.py {folder} --write {file}")
        ),
        Step(
            "tests/cases/grades/other-play.json",
            graded,
            (
                f"{play}/other --seed 2 --decisions 200",
                "benchmarks/yardstick.py {folder}/other --write {file}",
            ),
        ),
        Step("gin_core/tutor/puzzles.json", graded, (play, "benchmarks/puzzles.py {folder}")),
        Step(
            "gin_core/tutor/habits/bank.json",
            {"made_by": made_by() | {"habits": HABITS_VERSION}},
            ("benchmarks/habit_bank.py",),
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--all", action="store_true", help="remake the files that are up to date too")
    parser.add_argument("--list", action="store_true", help="only say which files are stale")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/graded")
    options = parser.parse_args()
    for step in steps():
        print(f"{step.file}: {'stale' if step.stale else 'up to date'}", flush=True)
        for command in step.commands if (step.stale or options.all) and not options.list else ():
            words = [word.format(folder=options.folder.resolve(), file=step.file) for word in command.split()]
            subprocess.run([sys.executable, *words], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
