"""The timed limits; then every test at its full size, other browsers and the installs; then their figures.

    uv run python benchmarks/reliability.py              # everything
    uv run python benchmarks/reliability.py -k install   # any of pytest's options

The figures are those in docs/measurements.md, which lists the programs that it needs.
"""

import os
import sys
import time
from pathlib import Path

import pytest

from gin_core.app.compiling import compile_engine

HERE = Path(__file__).resolve().parent
TIMED = (HERE / "limits.py", HERE / "steadiness.py")
PLACES = (
    HERE.parent / "tests",
    *(HERE / f"{name}.py" for name in ("browsers", "orphans", "installs", "upgrades")),
)
# Each file goes to one process. These start first, so that none of them is left running alone at the end.
LONGEST = (
    "tests/browser/test_jupyterlab.py",
    "tests/browser/test_screens.py",
    "tests/browser/test_monkey.py",
    "benchmarks/",
    "tests/browser/",
    "tests/test_released_programs.py",
    "tests/test_typed_fuzz.py",
    "tests/test_monkey.py",
    "tests/test_training.py",
    "tests/test_notebooks.py",
    "tests/review/",
)


def pytest_collection_modifyitems(items):
    def place(item):
        return next((at for at, path in enumerate(LONGEST) if item.nodeid.startswith(path)), len(LONGEST))

    items.sort(key=place)


class Results:
    """Collects what failed, and what the tests that passed gave to `record_property`."""

    def __init__(self):
        self.figures, self.failed = [], []

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failed.append(f"FAILED {report.nodeid}")
        elif report.passed and report.when == "call":
            self.figures += [f"{name}: {value}" for name, value in report.user_properties]


def main(options):
    began, results = time.monotonic(), Results()
    compile_engine("en")
    alone = [*TIMED, "-p", "conftest", "--numprocesses=1"]
    # A browser's test spends much of its time waiting, so there is one process more than there are cores.
    together = [*PLACES, "-p", "reliability", f"--numprocesses={(os.cpu_count() or 1) + 1}"]
    together += ["--dist=loadfile", "--no-loadscope-reorder", "--durations=20"]
    codes = []
    for part in (alone, together):
        if pytest.ExitCode.INTERRUPTED not in codes:
            codes.append(pytest.main([*map(str, part), "--full", *options], plugins=[results]))
    code = max((each for each in codes if each != pytest.ExitCode.NO_TESTS_COLLECTED), default=codes[0])
    verdict = f"{'Failed' if code else 'Passed'} in {(time.monotonic() - began) / 60:.0f} minutes"
    print("", *sorted(results.figures), "", *results.failed, verdict, sep="\n")
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
