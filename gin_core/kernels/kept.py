"""Where compiled code is kept. This imports no Numba, so that asking costs nothing."""

import hashlib
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
from llvmlite.binding import get_host_cpu_name

BODY, WRAPPER, SUFFIX = "body", "wrapper", ".code"  # how a file's name begins, and ends


def sources() -> list[Path]:
    return sorted(Path(__file__).parent.rglob("*.py"))


@cache
def source_hash() -> str:
    """Return a digest of all kernel sources."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources())).hexdigest()[:16]


@cache
def cache_folder() -> Path | None:
    """Return a writable folder for these kernels, Python, Numba and processor, or None if there is none."""
    # Numba's own key is per file, so a cached caller would keep an edited callee's old code.
    name = f"{source_hash()}-{sys.implementation.cache_tag}-{version('numba')}-{get_host_cpu_name()}"
    folder = platformdirs.user_cache_path("gin-tutor", appauthor=False) / "kernels" / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
