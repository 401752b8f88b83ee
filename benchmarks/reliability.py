"""Every test at its full size, the timed limits and the installs; then the figures they measured.

    uv run python benchmarks/reliability.py              # everything
    uv run python benchmarks/reliability.py -k install   # any of pytest's options

The figures are those in docs/measurements.md, which lists the programs that it needs.
"""

import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PLACES = (HERE / "limits.py", HERE.parent / "tests", HERE / "browsers.py", HERE / "installs.py")


class Figures:
    """Prints what the tests that passed gave to `record_property`."""

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.section("figures")
        for report in terminalreporter.getreports("passed"):
            for name, value in report.user_properties:
                terminalreporter.line(f"{name}: {value}")


if __name__ == "__main__":
    # In one process, so that the timed limits have the machine to themselves.
    arguments = [*map(str, PLACES), "--full", "--numprocesses=0", *sys.argv[1:]]
    sys.exit(pytest.main(arguments, plugins=[Figures()]))
