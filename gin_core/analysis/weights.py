"""The learned weights: where they are kept, their shapes and their version."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from gin_core.kernels.hidden.endings import ENDING_SIZE
from gin_core.kernels.hidden.features import PLACE_SIZE, PROGRESS_SIZE, SCENE_SIZE, WHOLE_SIZE
from gin_core.kernels.hidden.sampler import FORGOTTEN_KINDS
from gin_core.kernels.network import NARROW, OUTPUTS, TAIL, WIDE
from gin_core.kernels.policy.card_odds import HEADS, TABLE_ROWS
from gin_core.kernels.policy.features import CONTEXT_SIZE, ITEM_SIZE
from gin_core.kernels.policy.first_look import TABLES_SIZE
from gin_core.kernels.policy.learned import LIKELY
from gin_core.kernels.stakes import MOST_RESULT
from gin_core.message import GinError

from .opponents import MODELS, NUMBERS

FORMAT = 2
FILES = ("policy", "sampler", "results", "styles")
SHIPPED = Path(__file__).parents[1] / "kernels" / "weights"

Arrays = dict[str, np.ndarray]
Shapes = dict[str, tuple[int, ...]]

# Each network's context and item inputs, in today's format and in version 1.
INPUTS = {
    "policy": (CONTEXT_SIZE, ITEM_SIZE),
    "proposer": (PLACE_SIZE, PROGRESS_SIZE),
    "judge": (SCENE_SIZE, WHOLE_SIZE),
}
_FIRST_INPUTS = {"policy": (34, 58), "proposer": (102, 26), "judge": (42, 54)}
# The style reader's layers. The last row of each is its bias.
READER_SHAPES: Shapes = {
    "deal": (ENDING_SIZE + 1, 64),
    "clues": (64 + 1, 16),
    "player": (2 * 16 + 2, 64),
    "shares": (64 + 1, len(NUMBERS)),
}
_FIRST_ROWS = 8484  # of the card odds' tables, which had two heads
_SHAPES: Shapes = {
    **READER_SHAPES,
    **{name: (sum(inputs) * WIDE + TAIL,) for name, inputs in INPUTS.items()},
    "reader": (TABLES_SIZE,),
    "pile_odds": (FORGOTTEN_KINDS,),
    "counts": (2, len(MODELS), 2, 2 * MOST_RESULT + 1),
}
_FIRST_SHAPES: Shapes = {
    **_SHAPES,
    **{name: (sum(inputs) * WIDE + TAIL,) for name, inputs in _FIRST_INPUTS.items()},
    "reader": (2 * _FIRST_ROWS + TABLES_SIZE - HEADS * TABLE_ROWS - 1,),
    "counts": (2, 3, 2, 501),
}
_CONTENTS = {
    "policy": ("policy", "reader"),
    "sampler": ("proposer", "pile_odds", "judge"),
    "results": ("counts",),
    "styles": tuple(READER_SHAPES),
}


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


def _layout(name: str) -> tuple[int, ...]:
    """A network is one flat array, so its file also says how that divides into inputs and layers."""
    return (*INPUTS[name], WIDE, NARROW, OUTPUTS)


def write(path: Path, arrays: Arrays, *, seed: int, scale: float) -> None:
    """Save one weight file, with its networks' shapes, and the seed and amount of training that made it."""
    shapes = {f"{name}_shape": np.array(_layout(name)) for name in arrays if name in INPUTS}
    np.savez_compressed(path, allow_pickle=False, format=FORMAT, seed=seed, scale=scale, **arrays, **shapes)


def read(path: Path) -> Arrays:
    """Return a file's arrays in today's format. The kernels check no bounds, so other shapes are refused."""
    try:
        with np.load(path) as file:
            version = int(file["format"])
            if version not in (1, FORMAT):
                raise GinError("engine.weights_format", path=str(path), found=version)
            arrays = {name: file[name] for name in _CONTENTS[path.stem]}
            for name, array in arrays.items():
                _require(path, name, array.shape, (_FIRST_SHAPES if version == 1 else _SHAPES)[name])
                if name in INPUTS and version > 1:
                    _require(path, name, tuple(file[f"{name}_shape"].tolist()), _layout(name))
            return {name: aligned(_upgraded(name, a) if version == 1 else a) for name, a in arrays.items()}
    except GinError:
        raise
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise GinError("engine.weights_missing", path=str(path)) from error


def _require(path: Path, name: str, found: tuple[int, ...], wanted: tuple[int, ...]) -> None:
    if found != wanted:
        raise GinError(
            "engine.weights_shape", path=str(path), name=name, found=str(found), wanted=str(wanted)
        )


def _upgraded(name: str, array: np.ndarray) -> np.ndarray:
    """Pad an array of version 1 with zeros, so that it plays as it did and ignores every later input."""
    if name in INPUTS:
        context, item, tail = np.split(array, np.cumsum(_FIRST_INPUTS[name]) * WIDE)
        padded = (
            np.pad(rows, (0, size * WIDE - len(rows)))
            for rows, size in zip((context, item), INPUTS[name], strict=True)
        )
        return np.concatenate([*padded, tail])
    if name == "counts":
        points, counts = np.arange(-250, 251), np.zeros(_SHAPES[name])
        counts[:, :3, :, MOST_RESULT + points + np.sign(points)] = array
        return counts
    if name == "reader":
        odds = np.zeros((TABLE_ROWS, HEADS))
        odds[:_FIRST_ROWS, :2] = array[: 2 * _FIRST_ROWS].reshape(-1, 2)
        # Its first look had a margin of 2.
        return np.concatenate([odds.ravel(), array[2 * _FIRST_ROWS :] * (LIKELY / 2), [0]])
    return array


@cache
def load(name: str) -> Arrays:
    path = folder() / f"{name}.npz"
    # Version 1 had no style reader.
    return read(SHIPPED / path.name if name == "styles" and not path.exists() else path)


def policy() -> tuple[np.ndarray, np.ndarray]:
    """Return the policy network and its helpers' tables, as every playing kernel takes them."""
    return load("policy")["policy"], load("policy")["reader"]


def sampler() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return load("sampler")["proposer"], load("sampler")["judge"], load("sampler")["pile_odds"]


@cache
def weights_version() -> str:
    """Return a short digest of the weights."""
    return digest(array for name in FILES for array in load(name).values())


def digest(arrays: Iterable[np.ndarray]) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:12]
