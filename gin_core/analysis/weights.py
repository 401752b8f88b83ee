"""The learned weights: where they are kept, and their version."""

import hashlib
import os
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from gin_core.rules.message import GinError

FORMAT = 1
FILES = ("policy", "sampler", "results")
SHIPPED = Path(__file__).parents[1] / "kernels" / "weights"


def folder() -> Path:
    """Return the shipped weights' folder, or the one that GIN_TUTOR_WEIGHTS names."""
    return Path(os.environ.get("GIN_TUTOR_WEIGHTS") or SHIPPED)


def aligned(values: np.ndarray) -> np.ndarray:
    """Return a float32 copy that starts on a cache line; vector loads across two lines cost double."""
    buffer = np.empty(values.size + 16, np.float32)
    start = -buffer.ctypes.data % 64 // 4
    copy = buffer[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy


def write(path: Path, arrays: dict[str, np.ndarray], *, seed: int, scale: float) -> None:
    """Save one weight file, with the seed and the amount of training that made it."""
    np.savez_compressed(path, allow_pickle=False, format=FORMAT, seed=seed, scale=scale, **arrays)


def read(path: Path) -> dict[str, np.ndarray]:
    try:
        with np.load(path) as arrays:
            if arrays["format"] != FORMAT:
                raise GinError("engine.weights_format", path=str(path), found=int(arrays["format"]))
            return {name: aligned(arrays[name]) for name in arrays if arrays[name].ndim}
    except GinError:
        raise
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise GinError("engine.weights_missing", path=str(path)) from error


@cache
def load(name: str) -> dict[str, np.ndarray]:
    return read(folder() / f"{name}.npz")


def policy() -> tuple[np.ndarray, np.ndarray]:
    """Return the policy network and its helpers' tables, as every playing kernel takes them."""
    return load("policy")["policy"], load("policy")["reader"]


def sampler() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return load("sampler")["proposer"], load("sampler")["judge"], load("sampler")["pile_odds"]


@cache
def weights_version() -> str:
    """Return a short digest of the weights."""
    contents = b"".join(array.tobytes() for name in FILES for array in load(name).values())
    return hashlib.sha256(contents).hexdigest()[:12]
