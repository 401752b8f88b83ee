"""The grader's version, by which stored grades are known to be out of date."""

import hashlib
from functools import cache
from pathlib import Path

from gin_core.analysis.weights import weights_version

ROOT = Path(__file__).parents[1]
# A test holds these to everything that a review imports.
SOURCES = (
    "kernels/**/*.py",
    "message.py",
    "rules/*.py",
    "analysis/*.py",
    "tutor/grading.py",
    "tutor/review.py",
    "tutor/yardstick.py",
)


def source_files() -> list[Path]:
    return sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))


@cache
def grader_version() -> str:
    """Return a short digest of the weights, and of all the code that has a part in a grade."""
    digest = hashlib.sha256(weights_version().encode())
    for path in source_files():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
